"""The shadows that the sun casts on the floor. They are worked out once, as part of the land.

The floor is cut into small cells. Every roof darkens the cells that its shadow sweeps over,
and the dark cells are then joined into a few rectangles. Like mesh.py, this is advanced numpy.
"""

import numpy as np

from lib.search import Grid
from sketches.common.draw.mesh import Array, Mesh, patches

SLANT = np.array([0.7, 0.36])  # tiles east and south that a shadow reaches, for a tile of height
SHADE = np.array([0.7, 0.7, 0.82])  # the share of red, green and blue that is left in a shadow
CELLS = 8  # along the side of a tile
LOWEST = 0.2  # tiles; what is lower than this casts no shadow
LIFT = 0.008  # tiles above the floor, so that the floor does not show through


def cast_shadows(things: Mesh, floor_colours: Array, floor: Grid) -> Mesh:
    """The shadows of the things, on the true tiles of `floor`, whose colours are [row, col]."""
    dark = dark_cells(things, floor.shape) & floor.repeat(CELLS, axis=0).repeat(CELLS, axis=1)
    bounds = rectangles(dark)
    colours = floor_colours[bounds[:, 1] // CELLS, bounds[:, 0] // CELLS]
    return patches(bounds / CELLS, LIFT, colours * SHADE)


def dark_cells(things: Mesh, tiles: tuple[int, ...]) -> Grid:
    heights = things.corners[..., 2]
    roofs = things.corners[(heights[:, 0] == heights[:, 2]) & (heights[:, 0] > LOWEST)]
    ends = np.array([roofs[:, 0, :2], roofs[:, 2, :2]])
    ends.sort(axis=0)
    size = np.array(tiles) * CELLS
    # Mark only the corners of each shadow. Adding up along both axes then fills it in.
    marks = np.zeros(size + 1, dtype=np.int32)
    for share in 0.35, 0.7, 1:
        cells = ((ends + roofs[:, 0, 2:] * SLANT * share) * CELLS).round().astype(int)
        (west, east), (north, south) = cells.clip(0, size[::-1]).transpose(2, 0, 1)
        np.add.at(marks, ([north, south], [west, east]), 1)
        np.add.at(marks, ([north, south], [east, west]), -1)
    return marks.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0


def rectangles(dark: Grid) -> Array:
    """The west, north, east and south of rectangles that cover the cells. Each is in one tile."""
    strips = np.pad(dark.reshape(-1, CELLS), ((0, 0), (1, 1)))
    strip, place = np.nonzero(strips[:, 1:] != strips[:, :-1])  # where each run starts and stops
    row, tile = np.divmod(strip[::2], dark.shape[1] // CELLS)
    west, east = tile * CELLS + place[::2], tile * CELLS + place[1::2]
    runs = np.stack([west, row, east, row + 1], axis=1)[np.lexsort((row, east, west))]
    # A run that lies right under one of the same width only makes that one taller.
    is_new = (runs - np.roll(runs, 1, axis=0) != (0, 1, 0, 1)).any(axis=1)
    is_new |= runs[:, 1] % CELLS == 0
    return np.column_stack([runs[is_new, :3], runs[np.roll(is_new, -1), 3]])
