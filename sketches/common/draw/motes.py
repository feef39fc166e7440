"""Small things that move: petals, dust, snow, fireflies and flames. They only decorate.

Where each one is depends on the time alone, so they stop for a pause and go back with a rewind.
Draw them in 3D, after the land. With `calm`, nothing twinkles or flickers.
"""

import numpy as np
import py5

from lib.palette import ORANGE, Colour
from sketches.common.backstage import java
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import Array
from sketches.common.draw.mote_kinds import Motes

FIELD = 20  # tiles along a side of the square, round the camera's spot, that the motes fill
LIFE = 4  # seconds; then a mote shrinks away, and starts again
RANDOM = np.random.default_rng(2).random((200, 4))  # for each mote: x, y, its age and its rhythm
DIAMOND = np.array([(-1, 0, 0), (0, -0.7, 0.7), (1, 0, 0), (0, 0.7, -0.7)])  # it faces the camera


def draw_motes(view: Camera, motes: Motes, time: float, calm: bool = False) -> None:
    x, y, born, rhythm = RANDOM[: motes.number].T
    age = (time + born * LIFE) % LIFE
    beat = time * (1 + rhythm) + rhythm * 50
    places = np.column_stack([x * FIELD, y * FIELD, 0 * x + motes.height])
    places += np.outer(age, motes.wind)
    places[:, :2] += motes.sway * np.column_stack([np.sin(beat), np.cos(beat * 0.7)])
    corner = view.x - FIELD / 2, view.y - FIELD * 0.6  # the camera sees further north than south
    places[:, :2] = (places[:, :2] - corner) % FIELD + corner  # out on one side, in on the other
    sizes = np.minimum(1, 2 * np.minimum(age, LIFE - age))
    if not calm:
        sizes *= 1 - motes.twinkle * np.sin(beat * 1.5) ** 2
    draw_diamonds(places, np.outer(sizes, motes.size), motes.colour)


def draw_flames(places: Array, time: float, calm: bool = False, colour: Colour = ORANGE) -> None:
    """A flame standing on each (x, y, z) of places."""
    beat = (0 if calm else time * 9) + places[:, 0] * 5 + places[:, 1] * 3
    flicker = np.sin(beat) * np.cos(beat * 0.37)
    sizes = np.column_stack([0.15 - 0.02 * flicker, 0.27 + 0.06 * flicker])
    draw_diamonds(places + np.array([0, 0, 0.16]), sizes, colour)
    draw_diamonds(places + np.array([0, 0.06, 0.15]), sizes * 0.55, (255, 240, 150))


def draw_diamonds(places: Array, sizes: Array, colour: Colour) -> None:
    """Many at once, since one call to Processing is much quicker than a hundred."""
    corners = places[:, None] + DIAMOND * sizes[:, None, [0, 1, 1]]
    py5.fill(*colour)
    py5.begin_shape(py5.QUADS)
    py5.vertices(java.array(corners.reshape(-1, 3).astype(np.float32)))
    py5.end_shape()
