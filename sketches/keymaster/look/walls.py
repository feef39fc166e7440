"""A maze's walls, put together from the walls and posts in data/maze_models.txt."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lib.search import Grid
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
from sketches.common.draw.terrain import copies, repeated, some_of
from sketches.keymaster.levels import Theme

ORNAMENT_SHARE = 0.4  # the share of suitable posts that get an ornament
ROOF_HEIGHT = 0.7  # tiles
SUNLIGHT = {UP: 1.04, WEST: 0.92, SOUTH: 0.82, EAST: 0.64}  # harder than the light on figures
AS_DRAWN = {side: side for side in SUNLIGHT}
TURNED = {UP: UP, EAST: SOUTH, SOUTH: EAST, NORTH: WEST}  # where a side looks once x and y swap


def standing(grid: Grid) -> Grid:
    """The wall tiles to build on. A typed map may have a thick wall, which needs only its edge."""
    buried = sliding_window_view(np.pad(grid, 1), (3, 3)).all(axis=(2, 3))
    return np.asarray(grid & ~buried)


def wall_meshes(grid: Grid, theme: Theme) -> list[Mesh]:
    wall = f"{theme.build} wall"
    eastwards = np.argwhere(grid[:, :-1] & grid[:, 1:])
    southwards = np.argwhere(grid[:-1] & grid[1:])
    ornaments = ornament_places(grid, theme)
    return [
        copies(theme.ornament, theme.accent, ornaments[:, 1::-1] - 0.5, post_height(theme)),
        repeated(piece(f"{theme.build} post", theme), np.argwhere(posts(grid))),
        repeated(piece(wall, theme).moved(0.5, 0), eastwards),
        repeated(piece(wall, theme, turned=True).moved(0, 0.5), southwards),
    ]


def piece(name: str, theme: Theme, turned: bool = False) -> Mesh:
    """A model in the sun. A turned one runs from north to south."""
    sides = [
        mesh_of(name, theme.tint, [side]).lit(SUNLIGHT[looks] / BRIGHTNESS[side])
        for side, looks in (TURNED if turned else AS_DRAWN).items()
    ]
    mesh = join(sides)
    at_an_end = abs(mesh.corners[..., 0].mean(axis=1)) == 0.5  # the next piece hides these
    mesh = mesh.only(~at_an_end)
    return Mesh(mesh.corners[..., [1, 0, 2]], mesh.colours) if turned else mesh


def plain_roofs(grid: Grid) -> Mesh:
    """Flat tops to cast the walls' shadows. The real ones would cast many more little faces."""
    eastwards = np.argwhere(grid[:, :-1] & grid[:, 1:])[:, [1, 0, 1, 0]] + (0, 0, 1, 0)
    southwards = np.argwhere(grid[:-1] & grid[1:])[:, [1, 0, 1, 0]] + (0, 0, 0, 1)
    bounds = np.vstack([eastwards, southwards]) + np.array([0.25, 0.25, 0.75, 0.75])
    return patches(bounds, ROOF_HEIGHT, np.zeros(3))


def posts(grid: Grid) -> Grid:
    """The wall tiles at which a wall ends, turns or meets another."""
    around = np.pad(grid, 1)
    north, south = around[:-2, 1:-1], around[2:, 1:-1]
    west, east = around[1:-1, :-2], around[1:-1, 2:]
    return np.asarray(grid & ~((north == south) & (west == east) & (north != west)))


def post_height(theme: Theme) -> float:
    """How high the middle of a post is, where an ornament stands."""
    tops = mesh_of(f"{theme.build} post", theme.tint, [UP]).corners.mean(axis=1)
    return float(tops[np.hypot(tops[:, 0], tops[:, 1]).argmin(), 2])


def ornament_places(grid: Grid, theme: Theme) -> Array:
    """The (x, y, z) of each ornament. None has a path right behind it, where the hero could be."""
    wall_behind = np.pad(grid, 1, constant_values=True)[:-2, 1:-1]
    tiles = some_of(posts(grid) & wall_behind, ORNAMENT_SHARE)
    return np.insert(tiles[:, ::-1] + 0.5, 2, post_height(theme), axis=1)
