"""What the checks of mazes share: reading tiles, counting steps, and drawing maps.

Nothing here comes from lib, because a hand-out must not hold the answer to its own task.
"""

from collections.abc import Mapping
from numbers import Integral
from reprlib import repr as brief  # like repr, but cuts long values short
from typing import Any

import numpy as np
from numpy.typing import NDArray

from classroom.homework.tools import as_list, expect

Tile = tuple[int, int]
Grid = NDArray[np.bool_]  # True for a wall
NO_WAY = -1


def is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list | np.ndarray) and len(value) == 2


def as_tile(value: Any) -> Tile:
    is_tile = is_pair(value) and all(isinstance(part, Integral) for part in value)
    expect(is_tile, f"Expected a (row, col) of two whole numbers, but found {brief(value)}.")
    return int(value[0]), int(value[1])


def as_pairs(result: object, pair: str) -> list[tuple[Tile, Tile]]:
    """Pairs of tiles or of cells. `pair` says what one looks like."""
    values = as_list(result, f"a list of pairs {pair}")
    for value in values:
        if not (is_pair(value) and all(map(is_pair, value))):
            expect(False, f"The list contains {brief(value)}, but each entry must be {pair}.")
    return [(as_tile(first), as_tile(second)) for first, second in values]


def tiles_where(table: Grid) -> list[Tile]:
    return [(row, col) for row, col in np.argwhere(table).tolist()]


def steps_from(grid: Grid, start: Tile) -> NDArray[np.int_]:
    """A table of the steps to each tile, or NO_WAY. It spreads a wave over the whole grid."""
    steps = np.full(grid.shape, NO_WAY)
    wave, dry = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), dtype=bool), ~grid
    crest = wave[1:-1, 1:-1]  # the wave without its empty border
    crest[start] = True
    count = 0
    while crest.any():
        steps[crest], dry[crest] = count, False
        crest[:] = (wave[:-2, 1:-1] | wave[2:, 1:-1] | wave[1:-1, :-2] | wave[1:-1, 2:]) & dry
        count += 1
    return steps


def draw(grid: Grid, marks: Mapping[Tile, str], legend: str) -> str:
    """A map in text, with a symbol on each marked tile."""
    lines = [
        " ".join(marks.get((row, col), "#" if wall else ".") for col, wall in enumerate(walls))
        for row, walls in enumerate(grid.tolist())
    ]
    return "\n".join([*lines, f"(# wall, {legend})"])


def middle_cell(grid: Grid) -> Tile:
    rows, cols = grid.shape
    return 2 * (rows // 4) + 1, 2 * (cols // 4) + 1
