"""My search (medium)

A grid is a table of tiles. grid[row][col] is True for a wall, and grid.shape is (rows, cols).
A tile is (row, col). A step goes one tile up, down, left or right, onto floor. The grid may
have loops, open rooms and gaps in its border, but no step may leave it. Test for floor with
`not grid[row][col]`: `is False` does not work with numpy's values.

shortest_path(grid, start, goal)
    Return a list of the tiles from start to goal, both included, with as few steps as possible.
    - start and goal are floor tiles. If they are the same tile, return [start].
    - If walls separate them, return [].
    - If several paths are equally short, return any one of them.
    - Do not change the grid. It may have up to 41 x 41 tiles.

Hint: keep a queue of tiles to explore, oldest first, and a dict that says from which tile
each one was first reached. Then follow the dict back from the goal.

"""

import numpy as np
from numpy.typing import NDArray

Tile = tuple[int, int]
Grid = NDArray[np.bool_]


def shortest_path(grid: Grid, start: Tile, goal: Tile) -> list[Tile]:
    return [start, goal]  # right only when the goal is one step away
