"""Tools for decorating the village and the dungeons, and for lighting them at night."""

import numpy as np

from lib.palette import Colour
from lib.search import Grid, Tile
from sketches.common.draw.mesh import SOUTH, Mesh
from sketches.common.draw.models import mesh_of
from sketches.common.draw.terrain import repeated, some_of

PAINT_HEIGHT = 0.012  # tiles; above the floor, and below the shadows

GLOOM = np.array([0.42, 0.44, 0.58])  # the share of red, green and blue that shows with no lamp
LAMP_REACH = 4.0  # tiles
LAMP_STRENGTH = 0.85


def tiles_of(grid: Grid, share: float = 1) -> list[Tile]:
    """The true tiles of a grid, or some of them spread over the grid."""
    return [(row, col) for row, col in some_of(grid, share).tolist()]


def beside(tiles: Grid) -> Grid:
    """The true tiles, and the eight neighbours of each."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(tiles, 1), (3, 3))
    return np.asarray(around.any(axis=(2, 3)))


def lying_flat(name: str, tint: Colour, tiles: list[Tile]) -> Mesh:
    """The front of a model, painted on the floor in the middle of each tile."""
    mesh = mesh_of(name, tint, [SOUTH]).laid_down()
    mesh.corners[..., 1] -= mesh.corners[..., 1].min() / 2
    mesh.corners[..., 2] = PAINT_HEIGHT
    return repeated(mesh, np.reshape(tiles, (-1, 2)))


def lit(mesh: Mesh, lamps: list[Tile], colour: Colour) -> Mesh:
    """The mesh at night. Each corner takes the light of the nearest corner of a tile."""
    x, y = mesh.corners[..., :2].round().clip(0).astype(int).transpose(2, 0, 1)
    rows, cols = np.indices((y.max() + 1, x.max() + 1), sparse=True)
    glow = np.zeros((rows.size, cols.size))
    for row, col in lamps:
        gap_squared = (rows - row - 1) ** 2 + (cols - col - 0.5) ** 2  # from the front of its tile
        glow += np.maximum(1 - gap_squared / LAMP_REACH**2, 0) ** 2
    light = GLOOM + glow.clip(0, 1)[..., None] * LAMP_STRENGTH * np.array(colour) / 255
    return mesh.lit(light[y, x])
