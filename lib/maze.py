"""Make, print and solve mazes.

    maze = generate(5, 8, algorithm="wilson", seed=7)
    print(maze)
    path = maze.solve((1, 1), (9, 15))

A maze is carved as cells but stored as tiles, because walls take up space too. Cell
(row, col) is tile (2 * row + 1, 2 * col + 1), and the tiles between are walls or passages.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from numbers import Integral, Real
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from lib import search
from lib.carving import ALGORITHMS, FOLLOW_A_SHAPE, Carver, Passage, aldous_broder, wilson
from lib.cells import Cells
from lib.search import Grid, Tile
from lib.seeds import Seed, make_rng
from lib.signs import Scene

__all__ = ["ALGORITHMS", "Maze", "carve", "generate"]

MAX_CELLS_A_SIDE = 1000
LONGEST_WALK = 16_000_000  # random steps: enough for 200x200 cells, or a corridor of 4,000
WALL, FLOOR = "#", "."


class Maze:
    """A grid of wall and floor tiles that never changes."""

    def __init__(self, grid: ArrayLike) -> None:
        """Copy any 2D array, or list of lists, in which the walls are true."""
        try:
            table = np.asarray(grid)
        except ValueError:
            raise ValueError("every row of a maze's grid must be the same length") from None
        if table.dtype != bool and not np.issubdtype(table.dtype, np.number):
            raise TypeError("a maze's grid must be rows of True (or 1) for wall, False for floor")
        if table.ndim != 2 or table.size == 0:
            raise ValueError(f"a maze's grid needs rows and columns, not the shape {table.shape}")
        self._grid: Grid = table.astype(bool)
        self._grid.flags.writeable = False

    @property
    def grid(self) -> Grid:
        """The tiles, True for a wall. Read-only: change a `maze.grid.copy()` instead."""
        return self._grid

    def solve(self, start: Tile, goal: Tile) -> list[Tile]:
        """Return a shortest list of tiles from start to goal, both ends included."""
        return search.shortest_path(self.grid, start, goal)

    def distances(self, start: Tile) -> dict[Tile, int]:
        """Return the number of steps to every tile that can be reached from start."""
        return search.distances(self.grid, start)

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in np.where(self.grid, WALL, FLOOR).tolist())

    def __repr__(self) -> str:
        rows, cols = self.grid.shape
        return f"<Maze of {rows} x {cols} tiles>"

    def scene(self) -> Scene:
        """Return what a picture of the maze shows."""
        return Scene(self.grid)

    def _repr_png_(self) -> bytes:
        """Return the picture that a notebook shows."""
        from lib.pictures import preview  # here, since only pictures need Pillow

        return preview(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and np.array_equal(self.grid, other.grid)

    def __hash__(self) -> int:
        return hash(self.grid.tobytes())


def generate(
    rows: int,
    cols: int,
    algorithm: str | Carver = "backtracker",
    seed: Seed | None = None,
    loops: float = 0.0,
    *,
    mask: ArrayLike | None = None,
) -> Maze:
    """Return a maze of rows x cols cells, each from 1 to 1000.

    `algorithm` is a name from ALGORITHMS, or a carving function of your own. `loops` is the
    share of dead ends to open: at 0 there is exactly one route between any two cells.
    `mask` gives the maze a shape: rows x cols of True for a cell to use, False for solid wall.
    """
    if not isinstance(loops, Real):
        raise TypeError(f"loops must be a number from 0 to 1, not {loops!r}")
    if not 0 <= loops <= 1:
        raise ValueError(f"loops is the share of dead ends to open, from 0 to 1, not {loops}")
    grid = _grid_with(carve(rows, cols, algorithm, seed, mask=mask), rows, cols)
    if mask is not None:
        grid[1::2, 1::2] = np.logical_not(mask)
    if loops > 0:
        _open_dead_ends(grid, loops, make_rng(seed, "loops"))
    return Maze(grid)


def carve(
    rows: int,
    cols: int,
    algorithm: str | Carver = "backtracker",
    seed: Seed | None = None,
    *,
    mask: ArrayLike | None = None,
) -> Iterator[Passage]:
    """Return the passages that `generate` opens, one at a time, for an animation."""
    check_whole_number("rows", rows, MAX_CELLS_A_SIDE)
    check_whole_number("cols", cols, MAX_CELLS_A_SIDE)
    if not callable(algorithm):
        if algorithm not in list(ALGORITHMS):
            raise ValueError(f"unknown algorithm {algorithm!r}: choose {', '.join(ALGORITHMS)}")
        algorithm = ALGORITHMS[algorithm]
    if mask is not None:
        if algorithm not in [ALGORITHMS[name] for name in FOLLOW_A_SHAPE]:
            name = getattr(algorithm, "__name__", "this algorithm")
            raise ValueError(f"{name} cannot follow a shape: choose {', '.join(FOLLOW_A_SHAPE)}")
        outside = _outside(mask, rows, cols, algorithm)
        algorithm = partial(algorithm, outside=outside)  # type: ignore[call-arg]
    return algorithm(int(rows), int(cols), make_rng(seed, "maze"))


def with_marks(text: str, marks: Mapping[Tile, str]) -> str:
    """Return a map in text with these symbols on it. A mark that is off the map is left out."""
    return "\n".join(
        "".join(marks.get((row, col), symbol) for col, symbol in enumerate(line))
        for row, line in enumerate(text.splitlines())
    )


def check_whole_number(name: str, value: object, largest: int) -> None:
    """Raise an error that names the argument unless it is a whole number from 1 to largest."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be a whole number from 1 to {largest}, not {value!r}")
    if not 1 <= int(value) <= largest:
        raise ValueError(f"{name} must be from 1 to {largest}, not {value}")


def _outside(mask: ArrayLike, rows: int, cols: int, algorithm: Carver) -> Cells:
    """Return the cells that a mask leaves out, or explain why this shape cannot be carved."""
    try:
        inside = Maze(mask).grid
    except (TypeError, ValueError):
        raise TypeError("a mask must be rows of True or False, all of the same length") from None
    if inside.shape != (rows, cols):
        raise ValueError(f"the mask must have {rows} rows and {cols} columns, not {inside.shape}")
    if not inside.any():
        raise ValueError("the mask is empty: put True for each cell that the maze should use")
    steps = search.distances(~inside, search.tiles_where(inside)[0])
    if len(steps) < inside.sum():
        raise ValueError("the mask is in separate pieces: join them with cells that share a side")
    # To cross a shape by luck can take as long as its cells times the steps from end to end.
    if algorithm in (wilson, aldous_broder) and len(steps) * max(steps.values()) > LONGEST_WALK:
        raise ValueError(
            f"{algorithm.__name__} would be too slow in a shape that is this large or this long "
            "and thin: choose backtracker, prim, kruskal or growing_tree"
        )
    return frozenset(search.tiles_where(~inside))


def _grid_with(passages: Iterable[Passage], rows: int, cols: int) -> Grid:
    """Return the tiles of rows x cols cells with these passages open."""
    numbers = np.fromiter(chain.from_iterable(chain.from_iterable(passages)), dtype=np.int32)
    row, col, other_row, other_col = numbers.reshape(-1, 4).T  # one entry for each passage
    # A student's own algorithm may be wrong, and numpy would take -1 as the last row.
    wrong = abs(row - other_row) + abs(col - other_col) != 1
    for indexes, limit in (row, rows), (col, cols), (other_row, rows), (other_col, cols):
        wrong |= (indexes < 0) | (indexes >= limit)
    if wrong.any():
        cell, other = map(tuple, numbers.reshape(-1, 2, 2)[wrong][0].tolist())
        raise ValueError(f"cannot join {cell} to {other}: they are not neighbours in the maze")
    grid = np.ones((2 * int(rows) + 1, 2 * int(cols) + 1), dtype=bool)
    grid[1::2, 1::2] = False
    grid[row + other_row + 1, col + other_col + 1] = False  # halfway between the two cells' tiles
    return grid


def _open_dead_ends(grid: Grid, share: float, rng: Random) -> None:
    """Knock through the walls of dead ends until that share of them is gone (braiding)."""
    height, width = grid.shape
    cell_tiles = ((row, col) for row in range(1, height, 2) for col in range(1, width, 2))
    dead_ends = [tile for tile in cell_tiles if len(search.neighbours(grid, tile)) == 1]
    rng.shuffle(dead_ends)
    remaining = set(dead_ends)
    to_keep = round(len(dead_ends) * (1 - share))
    for row, col in dead_ends:
        if len(remaining) <= to_keep:
            return
        around = ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
        inner = [tile for tile in around if 0 < tile[0] < height - 1 and 0 < tile[1] < width - 1]
        # A wall with solid wall behind it is the edge of the maze's shape, so it stays.
        walls = [(r, c) for r, c in inner if grid[r, c] and not grid[2 * r - row, 2 * c - col]]
        if (row, col) in remaining and walls:
            wall = rng.choice(walls)
            grid[wall] = False
            remaining.difference_update(search.neighbours(grid, wall))  # it may open two
