"""Eleven ways to carve a perfect maze: one with exactly one route between any two cells.

Cell     a (row, col) square of the maze; at first every cell has four walls
Passage  two cells side by side, whose shared wall is knocked down

Each algorithm takes (rows, cols, rng) and yields its passages one at a time. Take them all
to make a maze, or one a frame to watch it grow. To try one of your own, write a function of
the same shape and pass it to `generate(rows, cols, algorithm=my_function)`.

Some can also follow a shape. They take `outside` too, which is the cells to leave alone.
"""

from array import array
from collections.abc import Callable, Iterator
from random import Random

from lib.cells import (
    NO_CELLS,
    Cell,
    Cells,
    all_cells,
    any_cell,
    beside,
    between,
    in_state,
    leader,
    merge,
    pop_any,
    random_step,
)

Passage = tuple[Cell, Cell]
Carver = Callable[[int, int, Random], Iterator[Passage]]

NEW, FRONTIER, CARVED, OUTSIDE = range(4)  # the states that a cell can be in
SIDEWAYS_CHANCE = 0.5  # of joining a cell to the next in its row (eller, sidewinder, binary_tree)
DOWNWARD_CHANCE = 0.3  # of a way down beyond the one that each group must have (eller)
NEWEST_CHANCE = 0.75  # of growing from the newest cell, not from a random one (growing_tree)
MOST_CELLS_TO_WALK = 40_000  # cells in the largest maze that aldous_broder will carve


def backtracker(rows: int, cols: int, rng: Random, outside: Cells = NO_CELLS) -> Iterator[Passage]:
    """Wander into new cells, and back up when stuck. Long, winding corridors."""
    start = any_cell(rows, cols, rng, outside)
    visited = {start, *outside}
    trail = [start]
    while trail:
        current = trail[-1]
        if choices := [other for other in beside(current, rows, cols) if other not in visited]:
            cell = rng.choice(choices)
            yield current, cell
            visited.add(cell)
            trail.append(cell)
        else:
            trail.pop()


def prim(rows: int, cols: int, rng: Random, outside: Cells = NO_CELLS) -> Iterator[Passage]:
    """Grow outwards by adding any cell on the frontier. Many short dead ends."""
    state = [[NEW] * cols for _ in range(rows)]
    for row, col in outside:
        state[row][col] = OUTSIDE
    frontier = [any_cell(rows, cols, rng, outside)]
    while frontier:
        row, col = cell = pop_any(frontier, rng)
        state[row][col] = CARVED
        around = beside(cell, rows, cols)
        if choices := in_state(around, state, CARVED):
            yield rng.choice(choices), cell
        for row, col in in_state(around, state, NEW):
            state[row][col] = FRONTIER
            frontier.append((row, col))


def kruskal(rows: int, cols: int, rng: Random, outside: Cells = NO_CELLS) -> Iterator[Passage]:
    """Take the walls in any order, and open each that separates two groups of cells."""
    count = rows * cols  # cells are numbered as you read: row * cols + col
    # Wall 2n is right of cell n and wall 2n + 1 is below it. With a million cells, arrays of
    # numbers take a third of the time that lists of (row, col) pairs do, and far less memory.
    walls = array("i", range(2 * count))
    rng.shuffle(walls)
    leaders = array("i", range(count))
    for wall in walls:
        number, is_below = divmod(wall, 2)
        other = number + cols if is_below else number + 1
        is_inside = other < count if is_below else other % cols != 0
        if outside and (divmod(number, cols) in outside or divmod(other, cols) in outside):
            continue
        if is_inside and merge(leaders, number, other):
            yield divmod(number, cols), divmod(other, cols)


def wilson(rows: int, cols: int, rng: Random, outside: Cells = NO_CELLS) -> Iterator[Passage]:
    """Walk at random until you meet the maze, then carve the walk without its loops.

    Every possible maze is exactly as likely as every other.
    """
    middle = rows // 2, cols // 2  # any first cell is fair; walks find the middle soonest
    carved = {any_cell(rows, cols, rng, outside) if middle in outside else middle, *outside}
    for start in all_cells(rows, cols):
        way_out = {}
        cell = start
        while cell not in carved:
            way_out[cell] = random_step(cell, rows, cols, rng, outside)  # overwriting erases a loop
            cell = way_out[cell]
        cell = start
        while cell not in carved:
            yield cell, way_out[cell]
            carved.add(cell)
            cell = way_out[cell]


def hunt_and_kill(rows: int, cols: int, rng: Random) -> Iterator[Passage]:
    """Wander until stuck, then hunt row by row for a new cell to go on from."""
    state = [[NEW] * cols for _ in range(rows)]
    # The hunt never looks back: all cells before it are carved, so each new cell touches one.
    for row, col in all_cells(rows, cols):
        if state[row][col] == CARVED:
            continue
        cell = row, col
        state[row][col] = CARVED
        if choices := in_state(beside(cell, rows, cols), state, CARVED):
            yield rng.choice(choices), cell
        while choices := in_state(beside(cell, rows, cols), state, NEW):
            row, col = rng.choice(choices)
            state[row][col] = CARVED
            yield cell, (row, col)
            cell = row, col


def eller(rows: int, cols: int, rng: Random) -> Iterator[Passage]:
    """Carve a row at a time, remembering only which of its cells are already joined."""
    leaders = list(range(cols))
    for row in range(rows):
        is_last = row == rows - 1
        for col in range(cols - 1):
            if (is_last or rng.random() < SIDEWAYS_CHANCE) and merge(leaders, col, col + 1):
                yield (row, col), (row, col + 1)
        if is_last:
            return
        groups: dict[int, list[int]] = {}
        for col in range(cols):
            groups.setdefault(leader(leaders, col), []).append(col)
        leaders = list(range(cols))
        for group in groups.values():
            sure_way_down = rng.choice(group)  # or the group would be cut off for good
            for col in group:
                if col == sure_way_down or rng.random() < DOWNWARD_CHANCE:
                    leaders[col] = sure_way_down
                    yield (row, col), (row + 1, col)


def sidewinder(rows: int, cols: int, rng: Random) -> Iterator[Passage]:
    """Carve runs to the right, each with one way up. The top row is one long corridor."""
    for row in range(rows):
        run_start = 0
        for col in range(cols):
            if col < cols - 1 and (row == 0 or rng.random() < SIDEWAYS_CHANCE):
                yield (row, col), (row, col + 1)
            elif row > 0:
                way_up = between(run_start, col + 1, rng)
                yield (row, way_up), (row - 1, way_up)
                run_start = col + 1


def division(rows: int, cols: int, rng: Random) -> Iterator[Passage]:
    """Cut the area in two, leave one gap in the cut, and do the same to both halves."""
    areas = [(0, 0, rows, cols)]  # top, left, and one past the bottom and the right
    while areas:
        top, left, bottom, right = areas.pop()
        if bottom - top == 1:  # every cut of a strip would be all gap, so it is a corridor
            for col in range(left + 1, right):
                yield (top, col - 1), (top, col)
        elif right - left == 1:
            for row in range(top + 1, bottom):
                yield (row - 1, left), (row, left)
        elif bottom - top > right - left:
            row, col = between(top + 1, bottom, rng), between(left, right, rng)
            yield (row - 1, col), (row, col)
            areas += [(row, left, bottom, right), (top, left, row, right)]
        else:
            row, col = between(top, bottom, rng), between(left + 1, right, rng)
            yield (row, col - 1), (row, col)
            areas += [(top, col, bottom, right), (top, left, bottom, col)]


def aldous_broder(
    rows: int, cols: int, rng: Random, outside: Cells = NO_CELLS
) -> Iterator[Passage]:
    """Walk at random, and carve whenever you step into a new cell.

    It is as fair as wilson, but slow, because the walk must find the last few cells by luck.
    """
    count = rows * cols - len(outside)
    if count > MOST_CELLS_TO_WALK:
        raise ValueError(
            f"aldous_broder is too slow for more than {MOST_CELLS_TO_WALK:,} cells: "
            "choose wilson, which makes the same kind of maze"
        )
    current = any_cell(rows, cols, rng, outside)
    visited = {current}
    while len(visited) < count:
        cell = random_step(current, rows, cols, rng, outside)
        if cell not in visited:
            yield current, cell
            visited.add(cell)
        current = cell


def binary_tree(rows: int, cols: int, rng: Random) -> Iterator[Passage]:
    """Join each cell to the one on its left or the one above. Two sides are long corridors."""
    for cell in all_cells(rows, cols):
        row, col = cell
        if col > 0 and (row == 0 or rng.random() < SIDEWAYS_CHANCE):
            yield (row, col - 1), cell
        elif row > 0:
            yield (row - 1, col), cell


def growing_tree(rows: int, cols: int, rng: Random, outside: Cells = NO_CELLS) -> Iterator[Passage]:
    """Grow from the newest cell, like backtracker, but now and then from any cell, like prim."""
    growing = [any_cell(rows, cols, rng, outside)]
    visited = {*growing, *outside}
    while growing:
        index = -1 if rng.random() < NEWEST_CHANCE else between(0, len(growing), rng)
        current = growing[index]
        if choices := [other for other in beside(current, rows, cols) if other not in visited]:
            cell = rng.choice(choices)
            yield current, cell
            visited.add(cell)
            growing.append(cell)
        elif index == -1:  # deleting from the middle of a long list is slow, so those cells wait
            growing.pop()


ALGORITHMS: dict[str, Carver] = {
    "backtracker": backtracker,
    "prim": prim,
    "kruskal": kruskal,
    "wilson": wilson,
    "hunt_and_kill": hunt_and_kill,
    "eller": eller,
    "sidewinder": sidewinder,
    "division": division,
    "aldous_broder": aldous_broder,
    "binary_tree": binary_tree,
    "growing_tree": growing_tree,
}
FOLLOW_A_SHAPE = "backtracker", "prim", "kruskal", "wilson", "aldous_broder", "growing_tree"
