"""What every reader of maze files returns, and the checks that they share."""

from dataclasses import dataclass

import numpy as np

from lib.maze import MAX_CELLS_A_SIDE, Maze
from lib.search import Grid, Tile, flood_fill, tiles_where

MAX_MAZE_SIDE = 2 * MAX_CELLS_A_SIDE + 1
OUTER_WALL_SHARE = 0.75  # at least this much of the edge is wall; the rest is ways in and out


@dataclass(frozen=True)
class MarkedMaze:
    """A maze from a file. The start and the goal are None unless the file marks them."""

    maze: Maze
    start: Tile | None = None
    goal: Tile | None = None

    def __post_init__(self) -> None:
        check_size(*self.maze.grid.shape)
        if self.maze.grid.all():
            raise ValueError("this maze is all wall: give it some floor")


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_MAZE_SIDE:
        raise ValueError(f"this maze is {rows} by {cols} tiles: use at most {MAX_MAZE_SIDE} a side")


def edge(grid: Grid) -> Grid:
    """Return the outermost tiles, clockwise from the top left corner."""
    return np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])


def pieces_of_floor(grid: Grid) -> list[set[Tile]]:
    """Return the pieces of floor that walls separate from each other, from the top down."""
    pieces: list[set[Tile]] = []
    seen: set[Tile] = set()
    for tile in tiles_where(~grid):
        if tile not in seen:
            pieces.append(flood_fill(grid, tile))
            seen |= pieces[-1]
    return pieces


def has_outer_wall(grid: Grid) -> bool:
    """Is most of the edge wall? Only that shows which number or colour means wall."""
    return min(grid.shape) > 2 and bool(edge(grid).mean() >= OUTER_WALL_SHARE)
