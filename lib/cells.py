"""Small jobs with cells and groups of cells, which the algorithms in carving.py share."""

from collections.abc import Iterator, MutableSequence
from itertools import product
from random import Random

Cell = tuple[int, int]
Cells = frozenset[Cell]

NO_CELLS: Cells = frozenset()
STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def between(start: int, stop: int, rng: Random) -> int:
    """Return a random number as rng.randrange(start, stop) does, in half the time."""
    return start + int(rng.random() * (stop - start))


def all_cells(rows: int, cols: int) -> Iterator[Cell]:
    """Return every cell, row by row."""
    return product(range(rows), range(cols))


def any_cell(rows: int, cols: int, rng: Random, outside: Cells) -> Cell:
    """Return a random cell. If it is outside the maze's shape, pick again."""
    while True:
        cell = rng.randrange(rows), rng.randrange(cols)
        if cell not in outside:
            return cell


def beside(cell: Cell, rows: int, cols: int) -> list[Cell]:
    """Return the cells of the maze that are one step up, down, left or right of this one."""
    row, col = cell
    cells = []
    if row > 0:
        cells.append((row - 1, col))
    if row < rows - 1:
        cells.append((row + 1, col))
    if col > 0:
        cells.append((row, col - 1))
    if col < cols - 1:
        cells.append((row, col + 1))
    return cells


def in_state(cells: list[Cell], state: list[list[int]], wanted: int) -> list[Cell]:
    """Return those of the cells that are in the wanted state."""
    return [(row, col) for row, col in cells if state[row][col] == wanted]


def random_step(cell: Cell, rows: int, cols: int, rng: Random, outside: Cells) -> Cell:
    """Return any cell next to this one. If a step would leave the maze, pick again."""
    row, col = cell
    while True:
        down, across = STEPS[rng.getrandbits(2)]  # two random bits make a number from 0 to 3
        other = row + down, col + across
        if 0 <= row + down < rows and 0 <= col + across < cols and other not in outside:
            return other


def pop_any(cells: list[Cell], rng: Random) -> Cell:
    """Remove and return any cell. Popping from the middle is slow, so swap it to the end first."""
    index = rng.randrange(len(cells))
    cells[index], cells[-1] = cells[-1], cells[index]
    return cells.pop()


def leader(leaders: MutableSequence[int], member: int) -> int:
    """Return the member that stands for this one's whole group (the 'find' of union-find)."""
    while leaders[member] != member:
        leaders[member] = leaders[leaders[member]]  # a short cut for next time
        member = leaders[member]
    return member


def merge(leaders: MutableSequence[int], first: int, second: int) -> bool:
    """Join two members' groups; return False if they were one group already."""
    first, second = leader(leaders, first), leader(leaders, second)
    leaders[second] = first
    return first != second
