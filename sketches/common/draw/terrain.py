"""The land: the floor and walls of a grid as one mesh, with the shadows that the sun casts.

It is made once, and cut into chunks so that only nearby ones are drawn.
Like mesh.py, this is advanced numpy.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from lib.palette import Colour, mix
from lib.search import Grid
from sketches.common.draw.mesh import EAST, SOUTH, UP, WEST, Array, Mesh, join, mesh_blocks, patches
from sketches.common.draw.models import mesh_of

CHUNK = 5  # tiles along a side
WALL_HEIGHT = 0.42  # tiles; low enough for the hero to be seen over it
LAYERS = np.array([-1.2, 0, WALL_HEIGHT - 0.12, WALL_HEIGHT])  # the ground, a wall, and its cap
SEEN_SIDES = (UP, SOUTH, EAST, WEST)  # the camera always looks north
BOX_CORNERS = np.array(list(product([False, True], repeat=3)))  # low or high, in x, y and z

SLANT = np.array([0.7, 0.36])  # tiles east and south that a shadow reaches, for a tile of height
SHADE = np.array([0.7, 0.7, 0.82])  # the share of red, green and blue that is left in a shadow
CELLS = 8  # along the side of a tile
LOWEST = 0.2  # tiles; what is lower than this casts no shadow
LIFT = 0.008  # tiles above the floor, so that the floor does not show through


class Landscape(NamedTuple):
    name: str
    sky: Colour
    floor: Colour
    wall: Colour
    cap: Colour
    ornament: str = ""  # a model that stands on some of the walls
    accent: Colour = (0, 0, 0)  # its tint


def paint(walls: Grid, theme: Landscape) -> Array:
    """The colours of the blocks, as [row, col, layer]: a chessboard pattern, slightly varied."""
    rows, cols = np.indices(walls.shape)
    speckle = np.random.default_rng(0).uniform(0.975, 1.025, walls.shape)
    brightness = speckle - 0.04 * ((rows + cols) % 2)
    colours: Array = brightness[..., None, None] * [theme.floor, theme.wall, theme.cap]
    colours[walls, 0] = mix(theme.wall, theme.sky, 0.4)  # seen only as the cliff at the land's edge
    return colours


def terrain_mesh(
    walls: Grid, colours: Array, props: Sequence[Mesh] = (), land: Grid | None = None
) -> Mesh:
    """The floor, walls, props and shadows. Where `land` is false there is nothing at all."""
    land = np.ones_like(walls) if land is None else land
    ground = stacked([land, walls & land, walls & land], colours, LAYERS)
    shadows = cast_shadows(join([*props, ground]), colours[:, :, 0], land & ~walls)
    return join([*props, shadows, ground])


def stacked(layers: Sequence[Grid], colours: Array, levels: Array) -> Mesh:
    """Blocks on each layer's true tiles, between two levels. Colours are [row, col, layer]."""
    solid = np.stack([layer.T for layer in layers], axis=-1)
    edges = np.arange(solid.shape[0] + 1.0), np.arange(solid.shape[1] + 1.0), levels
    return mesh_blocks(solid, colours.swapaxes(0, 1), edges, SEEN_SIDES)


def copies(name: str, tint: Colour, tiles: Array, z: float = 0) -> Mesh:
    """A model in the middle of each (row, col) of tiles."""
    return repeated(mesh_of(name, tint, SEEN_SIDES), tiles, z)


def repeated(mesh: Mesh, tiles: Array, z: float = 0) -> Mesh:
    places = np.column_stack([tiles[:, ::-1] + 0.5, np.full(len(tiles), z)]).astype(np.float32)
    corners = (mesh.corners.ravel() + np.tile(places, 4 * len(mesh.corners))).reshape(-1, 4, 3)
    return Mesh(corners, np.tile(mesh.colours, (len(tiles), 1, 1)))


def some_of(tiles: Grid, share: float) -> Array:
    """The (row, col) of some of the true tiles, spread over the grid."""
    return np.argwhere(tiles & (np.random.default_rng(1).random(tiles.shape) < share))


def cut_into_chunks(mesh: Mesh) -> tuple[list[Array], Array]:
    """The numbers of the faces in each chunk, and the eight corners of a box round each."""
    cols, rows = (mesh.corners[:, 0, :2].clip(0) // CHUNK).astype(int).T
    numbers = rows * (cols.max() + 1) + cols
    order = np.argsort(numbers, kind="stable")
    starts = np.flatnonzero(np.diff(numbers[order], prepend=-1))
    corners = mesh.corners[order].reshape(-1, 3)
    low, high = np.minimum.reduceat(corners, starts * 4), np.maximum.reduceat(corners, starts * 4)
    return np.split(order, starts[1:]), np.where(BOX_CORNERS, high[:, None], low[:, None])


def cast_shadows(
    things: Mesh, floor_colours: Array, floor: Grid, feet: Array | None = None
) -> Mesh:
    """The shadows of the things, on the true tiles of `floor`, whose colours are [row, col].

    The floor is cut into small cells. Every roof darkens the cells that its shadow sweeps over,
    and the dark cells are then joined into a few rectangles.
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
    """The land with its shadows set into the floor, which is cut away there and under `feet`.

    With no graphics card every pixel of every face costs time, even a hidden one.
    """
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
