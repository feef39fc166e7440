"""Finding the way through a grid. The four searches differ in which tile they look at next.

Tile       a (row, col) square of a grid
Grid       a 2D numpy array of bools, True for a wall; off the grid counts as wall too
came_from  for each tile found, the tile that it was reached from
frontier   the tiles that have been found, and are waiting to be looked at
watch      a function that is told of each step; search_steps uses it
"""

from collections import deque
from collections.abc import Callable, Mapping
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "Grid",
    "Tile",
    "a_star",
    "breadth_first",
    "depth_first",
    "distances",
    "flood_fill",
    "greedy",
    "is_floor",
    "neighbours",
    "path_to",
    "search_steps",
    "shortest_path",
]

Tile = tuple[int, int]
Grid = NDArray[np.bool_]
CameFrom = dict[Tile, Tile | None]
Watcher = Callable[[Tile, list[Tile]], object]  # takes the tile looked at, and the frontier

MOST_STEPPED_TILES = 10_000  # of floor, since search_steps keeps a copy of every frontier
NOT_A_GRID = "the grid must be a 2D numpy array: use maze.grid, level.maze.grid or Maze(rows).grid"


def is_floor(grid: Grid, tile: Tile) -> bool:
    """Is this tile on the grid, and not a wall?"""
    if not isinstance(grid, np.ndarray):
        raise TypeError(NOT_A_GRID)
    row, col = tile
    rows, cols = grid.shape
    return 0 <= row < rows and 0 <= col < cols and not grid[row, col]


def neighbours(grid: Grid, tile: Tile) -> list[Tile]:
    """Return the floor tiles one step up, down, left or right of this one."""
    if not isinstance(grid, np.ndarray):
        raise TypeError(NOT_A_GRID)
    row, col = tile
    rows, cols = grid.shape
    found = []
    for next_row, next_col in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        # The same test as is_floor, written out for speed: monsters search as the game runs.
        if 0 <= next_row < rows and 0 <= next_col < cols and not grid.item(next_row, next_col):
            found.append((next_row, next_col))
    return found


def breadth_first(
    grid: Grid, start: Tile, goal: Tile | None = None, *, watch: Watcher | None = None
) -> CameFrom:
    """Explore outwards from start until goal is found; return came_from, nearest tile first."""
    start = _floor_tile(grid, start, "start")
    came_from: CameFrom = {start: None}
    frontier = deque([start])
    while frontier and goal not in came_from:
        current = frontier.popleft()
        for tile in neighbours(grid, current):
            if tile not in came_from:
                came_from[tile] = current
                frontier.append(tile)
        if watch:
            watch(current, list(frontier))
    return came_from


def depth_first(
    grid: Grid, start: Tile, goal: Tile | None = None, *, watch: Watcher | None = None
) -> CameFrom:
    """Always look at the newest tile next. The path that it finds may be a long one."""
    start = _floor_tile(grid, start, "start")
    came_from: CameFrom = {start: None}
    frontier = [start]
    while frontier and goal not in came_from:
        current = frontier.pop()
        for tile in neighbours(grid, current):
            if tile not in came_from:
                came_from[tile] = current
                frontier.append(tile)
        if watch:
            watch(current, frontier[::-1])
    return came_from


def greedy(
    grid: Grid, start: Tile, goal: Tile | None = None, *, watch: Watcher | None = None
) -> CameFrom:
    """Always look at the tile that seems nearest to the goal. Its path may not be the shortest."""
    start = _floor_tile(grid, start, "start")
    came_from: CameFrom = {start: None}
    frontier = [(_guess(start, goal), start)]  # a heap, which gives its smallest entry first
    while frontier and goal not in came_from:
        _, current = heappop(frontier)
        for tile in neighbours(grid, current):
            if tile not in came_from:
                came_from[tile] = current
                heappush(frontier, (_guess(tile, goal), tile))
        if watch:
            watch(current, [tile for _, tile in sorted(frontier)])
    return came_from


def a_star(
    grid: Grid, start: Tile, goal: Tile | None = None, *, watch: Watcher | None = None
) -> CameFrom:
    """Always look at the tile whose whole trip seems shortest. It finds a shortest path."""
    start = _floor_tile(grid, start, "start")
    came_from: CameFrom = {start: None}
    steps = {start: 0}
    frontier = [(_guess(start, goal), _guess(start, goal), start)]  # whole trip, steps to go, tile
    while frontier and goal not in came_from:
        trip, to_go, current = heappop(frontier)
        if trip > steps[current] + to_go:
            continue  # a shorter way to this tile was found while it waited
        for tile in neighbours(grid, current):
            if tile not in steps or steps[current] + 1 < steps[tile]:
                came_from[tile], steps[tile] = current, steps[current] + 1
                to_go = _guess(tile, goal)
                heappush(frontier, (steps[tile] + to_go, to_go, tile))
        if watch:
            waiting = sorted(frontier)
            watch(current, [tile for trip, to_go, tile in waiting if trip == steps[tile] + to_go])
    return came_from


def search_steps(
    search: Callable[..., CameFrom], grid: Grid, start: Tile, goal: Tile | None = None
) -> list[tuple[Tile, list[Tile]]]:
    """Return each tile that a search looks at, with the frontier after it, next tile first."""
    if not callable(search):
        raise TypeError("search_steps needs a search first: search_steps(a_star, grid, start)")
    start = _floor_tile(grid, start, "start")
    if np.count_nonzero(grid == 0) > MOST_STEPPED_TILES:
        raise ValueError(f"choose a smaller maze, with at most {MOST_STEPPED_TILES:,} floor tiles")
    steps = []
    search(grid, start, goal, watch=lambda current, frontier: steps.append((current, frontier)))
    return steps


def path_to(came_from: CameFrom, goal: Tile) -> list[Tile]:
    """Follow came_from back from a tile that was found; return the path, start first."""
    if not isinstance(came_from, Mapping):
        raise TypeError("path_to needs the dictionary that breadth_first returns")
    if goal not in came_from:
        raise ValueError(f"the search did not reach {goal}: choose a tile that it found")
    path = [goal]
    while (previous := came_from[path[-1]]) is not None:
        path.append(previous)
    return path[::-1]


def shortest_path(grid: Grid, start: Tile, goal: Tile) -> list[Tile]:
    """Return a shortest list of tiles from start to goal, both ends included."""
    goal = _floor_tile(grid, goal, "goal")
    came_from = breadth_first(grid, start, goal)
    if goal not in came_from:
        raise ValueError(f"there is no path from {start} to {goal}: walls separate them")
    return path_to(came_from, goal)


def distances(grid: Grid, start: Tile) -> dict[Tile, int]:
    """Return the number of steps to every tile that can be reached, nearest first."""
    steps: dict[Tile, int] = {}
    for tile, previous in breadth_first(grid, start).items():
        steps[tile] = 0 if previous is None else steps[previous] + 1
    return steps


def flood_fill(grid: Grid, start: Tile) -> set[Tile]:
    """Return every tile that can be reached from start."""
    return set(breadth_first(grid, start))


def tiles_where(mask: Grid, first: int = 0) -> list[Tile]:
    """Return the tiles at which the mask is true. The top row and left column are `first`."""
    rows, cols = np.nonzero(mask)
    return list(zip((rows + first).tolist(), (cols + first).tolist(), strict=True))


def _guess(tile: Tile, goal: Tile | None) -> int:
    """Return the steps from tile to goal if there were no walls, or 0 if there is no goal."""
    return 0 if goal is None else abs(tile[0] - goal[0]) + abs(tile[1] - goal[1])


def _floor_tile(grid: Grid, tile: Tile, name: str) -> Tile:
    """Return the tile as two plain ints, or explain why nobody can stand there."""
    if not isinstance(grid, np.ndarray) or grid.ndim != 2:
        raise TypeError(NOT_A_GRID)
    is_pair = isinstance(tile, tuple | list | np.ndarray) and len(tile) == 2
    if not is_pair or not all(isinstance(part, int | np.integer) for part in tile):
        raise TypeError(f"the {name} must be (row, col) in whole numbers, not {tile!r}")
    row, col = int(tile[0]), int(tile[1])
    rows, cols = grid.shape
    if not (0 <= row < rows and 0 <= col < cols):
        raise ValueError(f"the {name} {tile} is off the grid of {rows} rows and {cols} columns")
    if grid[row, col]:
        raise ValueError(f"the {name} {tile} is a wall: choose a floor tile")
    return row, col
