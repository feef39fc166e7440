"""The floor and walls of a grid as one mesh, cut into chunks so that only nearby ones are drawn."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from lib.palette import Colour, mix
from lib.search import Grid
from sketches.common.draw.mesh import EAST, SOUTH, UP, WEST, Array, Mesh, join, mesh_blocks
from sketches.common.draw.models import mesh_of
from sketches.common.draw.sun import cast_shadows

CHUNK = 5  # tiles along a side
WALL_HEIGHT = 0.42  # tiles; low enough for the hero to be seen over it
LAYERS = np.array([-1.2, 0, WALL_HEIGHT - 0.12, WALL_HEIGHT])  # the ground, a wall, and its cap
SEEN_SIDES = (UP, SOUTH, EAST, WEST)  # the camera always looks north
BOX_CORNERS = np.array(list(product([False, True], repeat=3)))  # low or high, in x, y and z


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
    rows, cols = walls.shape
    land = np.ones_like(walls) if land is None else land
    solid = np.stack([land, walls & land, walls & land], axis=-1)
    edges = np.arange(cols + 1.0), np.arange(rows + 1.0), LAYERS
    ground = mesh_blocks(solid.swapaxes(0, 1), colours.swapaxes(0, 1), edges, SEEN_SIDES)
    shadows = cast_shadows(join([*props, ground]), colours[:, :, 0], land & ~walls)
    return join([*props, shadows, ground])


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
