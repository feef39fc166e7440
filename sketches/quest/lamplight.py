"""Darkness with light round the lamps. It is part of a mesh's colours, so it costs no time."""

import numpy as np

from lib.palette import Colour
from lib.search import Tile
from sketches.common.draw.mesh import Mesh

GLOOM = np.array([0.42, 0.44, 0.58])  # the share of red, green and blue that shows with no lamp
LAMP_REACH = 4.0  # tiles
LAMP_STRENGTH = 0.85


def lit(mesh: Mesh, lamps: list[Tile], colour: Colour) -> Mesh:
    """The mesh at night. Each corner takes the light of the nearest corner of a tile."""
    x, y = mesh.corners[..., :2].round().clip(0).astype(int).transpose(2, 0, 1)
    rows, cols = np.indices((y.max() + 1, x.max() + 1))
    glow = np.zeros(rows.shape)
    for row, col in lamps:
        gap = np.hypot(rows - row - 1, cols - col - 0.5)  # from the front of the lamp's tile
        glow += (1 - (gap / LAMP_REACH) ** 2).clip(0) ** 2
    light = GLOOM + glow.clip(0, 1)[..., None] * LAMP_STRENGTH * np.array(colour) / 255
    colours = mesh.colours.astype(float)
    colours[..., :3] *= light[y, x]
    return Mesh(mesh.corners, colours.clip(0, 255))
