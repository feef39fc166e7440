"""Endless walls. They are not stored: each is worked out from the seed and its place.

The plane is cut into square cells. The top left corner of each cell is a post, and a post has
a wall going east, a wall going south, or neither. A closed room would need both at its own
top left corner, so nothing is ever shut in.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from lib.cells import Cell
from lib.motion import Spot, clamp
from lib.seeds import Seed, make_rng
from sketches.common.window_size import HEIGHT, WIDTH

CELL = 100  # pixels
THICKNESS = 14  # pixels
WALL_CHANCE = 0.72  # how likely a post is to have a wall
# The post of cell (0, 0), placed so that the player starts in the middle of that cell.
FIRST_POST = (WIDTH - CELL) // 2, (HEIGHT - CELL) // 2


class Wall(NamedTuple):
    """A horizontal or vertical line."""

    left: int
    top: int
    right: int
    bottom: int

    def gap_to(self, x: float, y: float) -> float:
        """How far (x, y) is from the wall's surface."""
        nearest = clamp(x, self.left, self.right), clamp(y, self.top, self.bottom)
        return math.dist(nearest, (x, y)) - THICKNESS / 2


def cell_at(x: float, y: float) -> Cell:
    return int((y - FIRST_POST[1]) // CELL), int((x - FIRST_POST[0]) // CELL)


def post_of(cell: Cell) -> tuple[int, int]:
    row, col = cell
    return FIRST_POST[0] + col * CELL, FIRST_POST[1] + row * CELL


def middle_of(cell: Cell) -> Spot:
    x, y = post_of(cell)
    return x + CELL // 2, y + CELL // 2


@lru_cache(maxsize=4096)
def wall_of(seed: Seed, cell: Cell) -> Wall | None:
    row, col = cell
    rng = make_rng(seed, "wall", col, row)
    if rng.random() > WALL_CHANCE:
        return None
    x, y = post_of(cell)
    return Wall(x, y, x + CELL, y) if rng.random() < 0.5 else Wall(x, y, x, y + CELL)


def cells_in(left: float, top: float, right: float, bottom: float) -> Iterator[Cell]:
    """The cells that a rectangle touches."""
    (first_row, first_col), (last_row, last_col) = cell_at(left, top), cell_at(right, bottom)
    return product(range(first_row, last_row + 1), range(first_col, last_col + 1))


def walls_in(seed: Seed, left: float, top: float, right: float, bottom: float) -> list[Wall]:
    """All the walls that reach into a rectangle, and perhaps a few beside it."""
    cells = cells_in(left - THICKNESS, top - THICKNESS, right + THICKNESS, bottom + THICKNESS)
    return [wall for cell in cells if (wall := wall_of(seed, cell))]


def is_clear(seed: Seed, x: float, y: float, radius: float) -> bool:
    """Whether a circle at (x, y) touches no wall."""
    nearby = walls_in(seed, x - radius, y - radius, x + radius, y + radius)
    return all(wall.gap_to(x, y) >= radius for wall in nearby)


@lru_cache(maxsize=4096)
def open_neighbours(seed: Seed, cell: Cell) -> list[Cell]:
    """The cells next to this one with no wall between."""
    (row, col), (x, y) = cell, middle_of(cell)
    return [
        (row + dy, col + dx)
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        if is_clear(seed, x + dx * CELL / 2, y + dy * CELL / 2, 0)
    ]
