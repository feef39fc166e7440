"""My maze. A model solution, which wanders and backs up when stuck."""

from random import Random

Cell = tuple[int, int]
Passage = tuple[Cell, Cell]


def carve(rows: int, cols: int, rng: Random) -> list[Passage]:
    passages = []
    trail = [(0, 0)]
    visited = {(0, 0)}
    while trail:
        choices = [cell for cell in beside(trail[-1], rows, cols) if cell not in visited]
        if choices:
            cell = rng.choice(choices)
            passages.append((trail[-1], cell))  # into a new cell, so it cannot close a loop
            visited.add(cell)
            trail.append(cell)
        else:
            trail.pop()
    return passages


def beside(cell: Cell, rows: int, cols: int) -> list[Cell]:
    """The cells of the maze that share a wall with this one."""
    row, col = cell
    around = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [(row, col) for row, col in around if 0 <= row < rows and 0 <= col < cols]
