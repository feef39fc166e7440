"""A maze as one mesh: its walls, the island that they stand on, and the sea round that.

Filling pixels is the slow part of a frame, so most of the floor is left out. The window's
background has the floor's colour, and shows through instead.
"""

from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lib.maze import Maze
from lib.palette import CREAM, Colour, mix
from lib.search import Grid
from sketches.common.backstage.window import remembered
from sketches.common.draw import terrain
from sketches.common.draw.mesh import (
    BRIGHTNESS,
    EAST,
    NORTH,
    SOUTH,
    UP,
    WEST,
    Array,
    Mesh,
    join,
    patches,
)
from sketches.common.draw.models import mesh_of
from sketches.keymaster.levels import Theme

SHORE = 2  # tiles of land round the maze, at the most
SEA_LEVEL = -0.4  # tiles
LAYERS = np.array([SEA_LEVEL, -0.1, 0])  # the cliff, and the ground on top of it
FOAM = 0.22  # tiles out from the cliff
PAVED_SHARE = 0.13  # the share of the tiles that are a little darker
NIGHT_LIGHT = np.array([0.66, 0.66, 0.84])  # the share of red, green and blue that is left at night
TORCHLIGHT = np.array([0.62, 0.42, -0.1])  # what a torch adds to those shares
TORCH_REACH = 2  # tiles
LIGHT_CELLS = 4  # along the side of a tile

ORNAMENT_SHARE = 0.4  # the share of suitable posts that get an ornament
ROOF_HEIGHT = 0.7  # tiles
OVERLAP = 0.01  # tiles that a wall reaches into its post, so that no crack shows
SUNLIGHT = {UP: 1.04, WEST: 0.92, SOUTH: 0.82, EAST: 0.64}  # harder than the light on figures
AS_DRAWN = {side: side for side in SUNLIGHT}
TURNED = {UP: UP, EAST: SOUTH, SOUTH: EAST, NORTH: WEST}  # where a side looks once x and y swap


def maze_mesh(maze: Maze, theme: Theme) -> Mesh:
    """The mesh is built with the shore's corner at (0, 0), and then moved into place."""
    land, scenery, ground = ground_of(maze, theme)
    ground = lit_up(ground, maze, theme)
    ground = ground.only((abs(ground.colours - (*floor_colour(theme), 255)) > 1).any(axis=(1, 2)))
    feet = wall_feet(standing(maze.grid), theme) + SHORE
    ground = terrain.without_covered_floor(ground, land.shape, feet)
    things = [walls_of(maze, theme), lit_up(scenery, maze, theme)]
    return join([*things, ground, foam(land, theme), sea(land.shape, theme)]).moved(-SHORE, -SHORE)


@remembered(1)
def walls_of(maze: Maze, theme: Theme) -> Mesh:
    return lit_up(join(wall_meshes(standing(maze.grid), theme)).moved(SHORE, SHORE), maze, theme)


@remembered(1)
def ground_of(maze: Maze, theme: Theme) -> tuple[Grid, Mesh, Mesh]:
    """The tiles that are land, the scenery on the shore, and the ground with its shadows."""
    rng = np.random.default_rng(3)
    sure_land = np.pad(np.pad(np.ones_like(maze.grid), 1, constant_values=True), SHORE - 1)
    land = sure_land | (rng.random(sure_land.shape) < 0.45)
    shore = land & ~np.pad(np.ones_like(maze.grid), SHORE)
    shore[-SHORE:] = False  # scenery on the near side would hide the hero
    scenery = terrain.copies(f"{theme.build} scenery", theme.tint, terrain.some_of(shore, 0.22))
    built = standing(maze.grid)
    roofs = join([plain_roofs(built).moved(SHORE, SHORE), scenery])

    colours = ground_colours(maze, theme)
    colours[np.pad(maze.grid & ~built, SHORE), 1] = theme.shore
    ground = terrain.stacked([land, land], colours, LAYERS)
    feet = wall_feet(built, theme) + SHORE
    return land, scenery, join([ground, terrain.cast_shadows(roofs, colours[:, :, 1], land, feet)])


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


@remembered(1)
def torchlight(maze: Maze, theme: Theme) -> Array:
    """How strong the light is at each [x, y], in cells: there is a pool of it round each torch."""
    torches = ornament_places(standing(maze.grid), theme) + SHORE
    tiles = np.array(maze.grid.shape) + 2 * SHORE
    reach = TORCH_REACH * LIGHT_CELLS
    pool = (1 - np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1]) / reach).clip(0)
    light = np.zeros(tiles[::-1] * LIGHT_CELLS + 2 * reach + 1)  # with a margin
    for x, y in (torches[:, :2] * LIGHT_CELLS).astype(int):
        light[x : x + len(pool), y : y + len(pool)] += pool
    return light[reach:, reach:].clip(0, 1)


def lit_up(mesh: Mesh, maze: Maze, theme: Theme) -> Mesh:
    if not theme.has_torches:
        return mesh
    x, y = ((mesh.corners[..., axis] * LIGHT_CELLS).astype(int) for axis in (0, 1))
    shares = NIGHT_LIGHT[:, None, None] + TORCHLIGHT[:, None, None] * torchlight(maze, theme)[x, y]
    return mesh.lit(np.moveaxis(shares, 0, -1))


def standing(grid: Grid) -> Grid:
    """The wall tiles to build on. A typed map may have a thick wall, which needs only its edge."""
    buried = sliding_window_view(np.pad(grid, 1), (3, 3)).all(axis=(2, 3))
    return np.asarray(grid & ~buried)


def wall_meshes(grid: Grid, theme: Theme) -> list[Mesh]:
    """They are put together from the walls and posts in data/maze_models.txt."""
    ornaments, has_post, wall = ornament_places(grid, theme), posts(grid), open_ended(theme)
    inside = length_in_a_post(part("wall", theme), part("post", theme))
    return [
        terrain.copies(theme.ornament, theme.accent, ornaments[:, 1::-1] - 0.5, post_height(theme)),
        terrain.repeated(in_the_sun(part("post", theme)), np.argwhere(has_post)),
        in_rows(in_the_sun(wall), grid, has_post, inside),
        in_rows(in_the_sun(wall, turned=True), grid.T, has_post.T, inside).mirrored(),
    ]


def part(name: str, theme: Theme) -> Mesh:
    """The theme's wall or post."""
    return mesh_of(f"{theme.build} {name}", theme.tint)


def open_ended(theme: Theme) -> Mesh:
    """The wall, without the faces at its ends that the next wall hides."""
    wall = part("wall", theme)
    middles = wall.corners.mean(axis=1).round(6)
    faces = set(map(tuple, middles.tolist()))
    return wall.only(np.array([abs(x) != 0.5 or (-x, y, z) not in faces for x, y, z in middles]))


def in_the_sun(mesh: Mesh, turned: bool = False) -> Mesh:
    """The sides of a model that we see. A turned one is lit to run from north to south."""
    facing = mesh.facing()
    return join(
        [
            mesh.only((facing == side).all(axis=1)).lit(SUNLIGHT[looks] / BRIGHTNESS[side])
            for side, looks in (TURNED if turned else AS_DRAWN).items()
        ]
    )


def in_rows(wall: Mesh, grid: Grid, has_post: Grid, inside: float) -> Mesh:
    """A wall from each wall tile to the one east of it, cut short by `inside` at a post."""
    joined, ends = grid[:, :-1] & grid[:, 1:], wall.corners[..., 0]
    meshes = []
    for post_before, post_after in product([False, True], repeat=2):
        west = -0.5 + inside if post_before and inside else -np.inf
        east = 0.5 - inside if post_after and inside else np.inf
        piece = wall.only((ends.max(axis=1) > west) & (ends.min(axis=1) < east))
        piece = piece.cropped(np.array([west, -np.inf, 0]), np.array([east, np.inf, np.inf]))
        tiles = joined & (has_post[:, :-1] == post_before) & (has_post[:, 1:] == post_after)
        meshes.append(terrain.repeated(piece.moved(0.5, 0), np.argwhere(tiles)))
    return join(meshes)


def length_in_a_post(wall: Mesh, post: Mesh) -> float:
    """How much of a wall its post hides. Only a plain block that is larger all round is trusted."""
    wide, deep, high = post.corners.max(axis=(0, 1))
    _, thick, tall = wall.corners.max(axis=(0, 1))
    is_block = np.isclose(abs(post.corners.mean(axis=1)), (wide, deep, high)).any(axis=1).all()
    hides = is_block and min(wide, deep) >= thick and high >= tall
    return float(min(wide, deep)) - OVERLAP if hides else 0


def stretches(grid: Grid, reach: float) -> Array:
    """The west, north, east and south of each wall, if it reaches this far from its middle line."""
    eastwards = np.argwhere(grid[:, :-1] & grid[:, 1:])[:, [1, 0, 1, 0]] + (0, 0, 1, 0)
    southwards = np.argwhere(grid[:-1] & grid[1:])[:, [1, 0, 1, 0]] + (0, 0, 0, 1)
    return np.asarray(np.vstack([eastwards, southwards]) + 0.5 + reach * np.array([-1, -1, 1, 1]))


def plain_roofs(grid: Grid) -> Mesh:
    """Flat tops to cast the walls' shadows. The real ones would cast many more little faces."""
    return patches(stretches(grid, 0.25), ROOF_HEIGHT, np.zeros(3))


def wall_feet(grid: Grid, theme: Theme) -> Array:
    """The rectangles of floor that the walls and posts stand on."""
    wall, post = part("wall", theme).corners, part("post", theme).corners
    _, thick, _ = wall[wall[..., 2] == 0].max(axis=0, initial=0)
    wide, deep, _ = post[post[..., 2] == 0].max(axis=0, initial=0)
    middles = np.argwhere(posts(grid))[:, [1, 0, 1, 0]] + 0.5
    return np.vstack([stretches(grid, thick), middles + np.array([-wide, -deep, wide, deep])])


def posts(grid: Grid) -> Grid:
    """The wall tiles at which a wall ends, turns or meets another."""
    around = np.pad(grid, 1)
    north, south = around[:-2, 1:-1], around[2:, 1:-1]
    west, east = around[1:-1, :-2], around[1:-1, 2:]
    return np.asarray(grid & ~((north == south) & (west == east) & (north != west)))


def post_height(theme: Theme) -> float:
    """How high the middle of a post is, where an ornament stands."""
    post = part("post", theme)
    tops = post.corners[post.facing()[:, 2] > 0].mean(axis=1)
    return float(tops[np.hypot(tops[:, 0], tops[:, 1]).argmin(), 2])


def ornament_places(grid: Grid, theme: Theme) -> Array:
    """The (x, y, z) of each ornament. None has a path right behind it, where the hero could be."""
    wall_behind = np.pad(grid, 1, constant_values=True)[:-2, 1:-1]
    tiles = terrain.some_of(posts(grid) & wall_behind, ORNAMENT_SHARE)
    return np.insert(tiles[:, ::-1] + 0.5, 2, post_height(theme), axis=1)
