"""A maze as one mesh: its walls, the island that they stand on, and the sea round that.

Filling pixels is the slow part of a frame, so most of the floor is left out. The window's
background has the floor's colour, and shows through instead.
"""

import numpy as np

from lib.maze import Maze
from lib.palette import CREAM, Colour, mix
from lib.search import Grid
from sketches.common.draw.mesh import Array, Mesh, join, mesh_blocks, patches
from sketches.common.draw.sun import cast_shadows, without_covered_floor
from sketches.common.draw.terrain import SEEN_SIDES, copies, some_of
from sketches.keymaster.levels import Theme
from sketches.keymaster.look.walls import (
    ornament_places,
    plain_roofs,
    standing,
    wall_feet,
    wall_meshes,
)

SHORE = 2  # tiles of land round the maze, at the most
SEA_LEVEL = -0.4  # tiles
LAYERS = np.array([SEA_LEVEL, -0.1, 0])  # the cliff, and the ground on top of it
FOAM = 0.22  # tiles out from the cliff
PAVED_SHARE = 0.13  # the share of the tiles that are a little darker
NIGHT_LIGHT = np.array([0.66, 0.66, 0.84])  # the share of red, green and blue that is left at night
TORCHLIGHT = np.array([0.62, 0.42, -0.1])  # what a torch adds to those shares
TORCH_REACH = 2  # tiles
LIGHT_CELLS = 4  # along the side of a tile


def maze_mesh(maze: Maze, theme: Theme) -> Mesh:
    """The mesh is built with the shore's corner at (0, 0), and then moved into place."""
    rng = np.random.default_rng(3)
    sure_land = np.pad(np.pad(np.ones_like(maze.grid), 1, constant_values=True), SHORE - 1)
    land = sure_land | (rng.random(sure_land.shape) < 0.45)
    shore = land & ~np.pad(np.ones_like(maze.grid), SHORE)
    shore[-SHORE:] = False  # scenery on the near side would hide the hero
    scenery = copies(f"{theme.build} scenery", theme.tint, some_of(shore, 0.22))
    built = standing(maze.grid)
    walls = join(wall_meshes(built, theme)).moved(SHORE, SHORE)
    roofs = join([plain_roofs(built).moved(SHORE, SHORE), scenery])

    colours = ground_colours(maze, theme)
    colours[np.pad(maze.grid & ~built, SHORE), 1] = theme.shore
    edges = np.arange(land.shape[1] + 1.0), np.arange(land.shape[0] + 1.0), LAYERS
    solid = np.stack([land.T, land.T], axis=-1)
    ground = mesh_blocks(solid, colours.swapaxes(0, 1), edges, SEEN_SIDES)
    feet = wall_feet(built, theme) + SHORE
    ground = join([ground, cast_shadows(roofs, colours[:, :, 1], land, feet)])
    if theme.has_torches:
        light = torchlight(ornament_places(built, theme) + SHORE, land.shape)
        walls, scenery, ground = (at_night(mesh, light) for mesh in (walls, scenery, ground))
    ground = ground.only((abs(ground.colours - (*floor_colour(theme), 255)) > 1).any(axis=(1, 2)))
    ground = without_covered_floor(ground, land.shape, feet)
    whole = join([walls, scenery, ground, foam(land, theme), sea(land.shape, theme)])
    return whole.moved(-SHORE, -SHORE)


def floor_colour(theme: Theme) -> Colour:
    """The background for this theme's mazes."""
    red, green, blue = (theme.floor * (NIGHT_LIGHT if theme.has_torches else np.ones(3))).tolist()
    return round(red), round(green), round(blue)


def ground_colours(maze: Maze, theme: Theme) -> Array:
    """As [row, col, layer]: the cliff, and the shore or the floor on top of it."""
    floor = np.pad(~maze.grid, SHORE)
    colours = np.full((*floor.shape, 2, 3), [theme.cliff, theme.shore], dtype=float)
    inside = slice(SHORE + 1, -SHORE - 1)
    colours[inside, inside, 1] = colours[floor, 1] = theme.floor
    colours[np.random.default_rng(0).random(floor.shape) < PAVED_SHARE] *= 0.95
    return colours


def foam(land: Grid, theme: Theme) -> Mesh:
    coast = land.copy()
    coast[SHORE:-SHORE, SHORE:-SHORE] = False
    corners = np.argwhere(coast)[:, ::-1]
    bounds = np.hstack([corners - FOAM, corners + 1 + FOAM])
    return patches(bounds, SEA_LEVEL, np.array(mix(theme.sea, CREAM, 0.45)))


def sea(tiles: tuple[int, ...], theme: Theme) -> Mesh:
    """Four sheets of water, which leave a hole under the island."""
    south, east, far = tiles[0] - 1, tiles[1] - 1, 60 + 3 * max(tiles)
    bounds = [(-far, -far, far, 1), (-far, south, far, far), (-far, 1, 1, south)]
    bounds.append((east, 1, far, south))
    return patches(np.array(bounds), SEA_LEVEL - 0.02, np.array(theme.sea))


def torchlight(torches: Array, tiles: tuple[int, ...]) -> Array:
    """How strong the light is at each [x, y], in cells: there is a pool of it round each torch."""
    reach = TORCH_REACH * LIGHT_CELLS
    pool = (1 - np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) / reach).clip(0)
    light = np.zeros(np.array(tiles[::-1]) * LIGHT_CELLS + 2 * reach + 1)  # with a margin
    for x, y in (torches[:, :2] * LIGHT_CELLS).astype(int):
        light[x : x + len(pool), y : y + len(pool)] += pool
    return light[reach:, reach:].clip(0, 1)


def at_night(mesh: Mesh, light: Array) -> Mesh:
    x, y = ((mesh.corners[..., axis] * LIGHT_CELLS).astype(int) for axis in (0, 1))
    shares = NIGHT_LIGHT[:, None, None] + TORCHLIGHT[:, None, None] * light[x, y]
    return mesh.lit(np.moveaxis(shares, 0, -1))
