"""My maze (medium)

A maze begins as rows x cols cells, each with four walls. A cell is (row, col), counted from
(0, 0) at the top left. A passage is a pair of cells whose shared wall is removed, such as
((0, 0), (0, 1)).

carve(rows, cols, rng)
    Return a list of passages, or yield them one at a time. rows and cols are from 1 to 20.
    - Each passage joins two cells of the maze that are side by side, or one above the other.
    - Every cell can be reached from every other.
    - There is only one route between any two cells: no loops, and no passage listed twice.
    - Make every random choice with rng, as in rng.choice(cells), so that a seed always gives
      the same maze. Different seeds give different mazes.

Use any algorithm. Hint: keep a list of the cells on your path. Step from the last to a random
neighbour that you have never visited, and when there is none, go back one cell.

"""

from random import Random

Cell = tuple[int, int]
Passage = tuple[Cell, Cell]


def carve(rows: int, cols: int, rng: Random) -> list[Passage]:
    passages = []
    for col in range(cols - 1):  # this opens only the top row
        passages.append(((0, col), (0, col + 1)))
    return passages
