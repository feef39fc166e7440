"""The shadows that the sun casts on the floor. They are worked out once, as part of the land.

The floor is cut into small cells. Every roof darkens the cells that its shadow sweeps over,
and the dark cells are then joined into a few rectangles. With no graphics card every pixel of
every face costs time, even a hidden one, so the floor under them can be cut away.
Like mesh.py, this is advanced numpy.
"""

import numpy as np

from lib.search import Grid
from sketches.common.draw.mesh import Array, Mesh, join, patches

SLANT = np.array([0.7, 0.36])  # tiles east and south that a shadow reaches, for a tile of height
SHADE = np.array([0.7, 0.7, 0.82])  # the share of red, green and blue that is left in a shadow
CELLS = 8  # along the side of a tile
LOWEST = 0.2  # tiles; what is lower than this casts no shadow
LIFT = 0.008  # tiles above the floor, so that the floor does not show through


def cast_shadows(
    things: Mesh, floor_colours: Array, floor: Grid, feet: Array | None = None
) -> Mesh:
    """The shadows of the things, on the true tiles of `floor`, whose colours are [row, col].

    There is none under `feet`, whose rows are the west, north, east and south of solid things.
    """
    dark = cells_in(swept(things), floor.shape) & floor.repeat(CELLS, axis=0).repeat(CELLS, axis=1)
    if feet is not None:
        dark &= ~cells_in(inner(feet), floor.shape)
    bounds = rectangles(dark)
    colours = floor_colours[bounds[:, 1] // CELLS, bounds[:, 0] // CELLS]
    return patches(bounds / CELLS, LIFT, colours * SHADE)


def swept(things: Mesh) -> Array:
    """The west, north, east and south of the rectangles that the roofs' shadows sweep over."""
    roofs = things.only(heights(things) > LOWEST)
    reach = roofs.corners[:, 0, 2:] * np.tile(SLANT, 2)
    return np.vstack([bounds_of(roofs) + reach * share for share in (0.35, 0.7, 1)])


def without_covered_floor(land: Mesh, tiles: tuple[int, ...], feet: Array | None = None) -> Mesh:
    """The land with its shadows set into the floor, which is cut away there and under `feet`."""
    is_floor, is_shadow = heights(land) == 0, heights(land) == LIFT
    floor, shadows = land.only(is_floor), land.only(is_shadow)
    covers = [bounds_of(shadows)] if feet is None else [bounds_of(shadows), inner(feet)]
    covered = cells_in(np.vstack(covers), tiles).reshape(tiles[0], CELLS, tiles[1], CELLS)
    cols, rows = floor.corners[:, 0, :2].astype(int).T
    bounds = rectangles(~covered[rows, :, cols].reshape(-1, CELLS))  # the tiles in one column
    faces = bounds[:, 1] // CELLS
    bounds[:, 1::2] -= faces[:, None] * CELLS
    pieces = floor.only(faces)
    low, high = (np.pad(ends / CELLS, ((0, 0), (0, 1)))[:, None] for ends in np.hsplit(bounds, 2))
    first = pieces.corners[:, :1]
    pieces = join([pieces.cropped(first + low, first + high), shadows.moved(0, 0, -LIFT)])
    return join([land.only(~is_floor & ~is_shadow), pieces.sealed()])


def heights(mesh: Mesh) -> Array:
    """The height of each level face. The others get minus infinity."""
    z = mesh.corners[..., 2]
    return np.where(z[:, 0] == z[:, 2], z[:, 0], -np.inf)


def bounds_of(level_faces: Mesh) -> Array:
    """The west, north, east and south of each face."""
    return level_faces.corners[:, ::2, :2].reshape(-1, 4)


def inner(bounds: Array) -> Array:
    """The rectangles, made smaller so that they hold only whole cells."""
    return np.hstack([np.ceil(bounds[:, :2] * CELLS), np.floor(bounds[:, 2:] * CELLS)]) / CELLS


def cells_in(bounds: Array, tiles: tuple[int, ...]) -> Grid:
    """The cells that are in any of the rectangles."""
    size = np.array(tiles) * CELLS
    west, north, east, south = (
        (bounds * CELLS).round().astype(int).clip(0, np.tile(size[::-1], 2)).T
    )
    # Mark only the corners of each rectangle. Adding up along both axes then fills it in.
    marks = np.zeros(size + 1, dtype=np.int16)
    np.add.at(marks, ([north, south], [west, east]), np.int16(1))
    np.add.at(marks, ([north, south], [east, west]), np.int16(-1))
    return marks.cumsum(axis=0, out=marks).cumsum(axis=1, out=marks)[:-1, :-1] > 0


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
