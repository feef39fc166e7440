"""My search. A model solution."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

Tile = tuple[int, int]
Grid = NDArray[np.bool_]


def shortest_path(grid: Grid, start: Tile, goal: Tile) -> list[Tile]:
    came_from = {start: start}
    frontier = deque([start])
    while frontier and goal not in came_from:
        current = frontier.popleft()  # the oldest, so near tiles are explored before far ones
        for tile in floor_beside(grid, current):
            if tile not in came_from:
                came_from[tile] = current
                frontier.append(tile)
    if goal not in came_from:
        return []
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    path.reverse()
    return path


def floor_beside(grid: Grid, tile: Tile) -> list[Tile]:
    """The tiles that are one step away."""
    rows, cols = grid.shape
    row, col = tile
    around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    inside = [(row, col) for row, col in around if 0 <= row < rows and 0 <= col < cols]
    return [(row, col) for row, col in inside if not grid[row][col]]
