"""Danger on the ground: where a blow will land, where bolts will fly, and the bolts.

Each mark has a pale line beside a dark one, so it shows on any floor, even without colour.
"""

import math

import numpy as np
import py5

from lib.motion import along, free_length, spot_of
from lib.palette import CREAM, INK, RED, Colour
from sketches.common.backstage.window import remembered
from sketches.common.draw.mesh import Array, Mesh, join
from sketches.common.draw.solid import draw_shape, model, shape_of
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.monsters import Attack, Bolt, Monster

SIGNAL_LENGTH = 2.6  # tiles of a bolt's path that are shown before it flies
ARROW_GAP = 0.55  # tiles between the arrows along that path
MARK_HEIGHT = 0.03  # tiles above the floor
LAYER = 0.004  # tiles between two colours that lie one on the other
BOLT_HEIGHT = 0.3  # tiles
PIECES = 24  # in a ring
STRIPES = 7  # across a blow


def flat(quads: Array, colour: Colour, layer: int = 0) -> Mesh:
    """Level faces of one colour. Each quad is four (x, y) corners."""
    corners = np.insert(quads.astype(float), 2, layer * LAYER, axis=-1)
    return Mesh(corners, np.tile([*colour, 255], (len(quads), 4, 1)))


def ring(inner: float, outer: float, colour: Colour, layer: int = 2) -> Mesh:
    angles = (np.arange(PIECES)[:, None] + [0, 1, 1, 0]) * math.tau / PIECES
    reach = np.array([inner, inner, outer, outer])
    return flat(np.stack([np.cos(angles) * reach, np.sin(angles) * reach], axis=-1), colour, layer)


def stripes(below: float, above: float, colour: Colour) -> Mesh:
    """Slanting bands that fill a circle. Each reaches from `below` to `above` its middle line."""
    y = np.linspace(-0.8, 0.8, STRIPES)[:, None] + np.array([below, below, above, above])
    x = np.sqrt(0.9**2 - y**2) * [-1, 1, 1, -1]
    return flat(np.stack([x + y, y - x], axis=-1) / math.sqrt(2), colour)


def blow_mesh() -> Mesh:
    """A striped circle of radius 1, with a pale rim between two dark ones."""
    rim = ring(0.85, 0.89, INK), ring(0.89, 0.96, CREAM), ring(0.96, 1, INK)
    return join([stripes(-0.05, 0.03, RED), stripes(0.03, 0.055, CREAM), *rim])


def arrow_mesh() -> Mesh:
    """A pale and red arrowhead with a dark edge. Like a model, it points south."""
    edge = np.array([(0, 0.24), (0.25, -0.01), (0.25, -0.36), (0, -0.12)])
    band = np.array([(0, 0.17), (0.2, -0.03), (0.2, -0.14), (0, 0.06)])
    mirror = np.array([[(1, 1)], [(-1, 1)]])
    bands = flat(band * mirror, CREAM, layer=1), flat(band * mirror - (0, 0.11), RED, layer=1)
    return join([flat(edge * mirror, INK), *bands])


def halo_mesh() -> Mesh:
    """Two rings of radius 1: a pale one inside a dark one."""
    return join([ring(0.66, 0.86, CREAM, layer=3), ring(0.86, 1, INK, layer=3)])


@remembered()
def blow_shape() -> py5.Py5Shape:
    return shape_of(blow_mesh())


@remembered()
def arrow_shape() -> py5.Py5Shape:
    return shape_of(arrow_mesh())


@remembered()
def halo_shape() -> py5.Py5Shape:
    return shape_of(halo_mesh())


@remembered()
def countdown_shape() -> py5.Py5Shape:
    return shape_of(join([ring(0.8, 0.94, RED, layer=1), ring(0.94, 1, CREAM, layer=1)]))


def draw_signal(level: DungeonLevel, monster: Monster, attack: Attack) -> None:
    """Mark where the attack will land. The ring and the arrows grow as the moment nears."""
    progress = 1 - max(0, monster.busy_for) / monster.wind_up
    if attack.radius:
        draw_shape(blow_shape(), attack.centre, MARK_HEIGHT, size=attack.radius)
        draw_shape(countdown_shape(), attack.centre, MARK_HEIGHT, size=attack.radius * progress)
    for angle in attack.bolts:
        length = free_length(level.is_blocked, attack.centre, angle, SIGNAL_LENGTH)
        for gap in np.arange(length, monster.radius, -ARROW_GAP).tolist():
            size = 1.1 if gap < length * progress else 0.75
            draw_shape(arrow_shape(), along(attack.centre, angle, gap), MARK_HEIGHT, angle, size)


def draw_bolt(bolt: Bolt, time: float) -> None:
    draw_shape(halo_shape(), spot_of(bolt), BOLT_HEIGHT + 0.1, size=0.36)
    draw_shape(model("bolt", RED), spot_of(bolt), BOLT_HEIGHT, angle=time * 9)
