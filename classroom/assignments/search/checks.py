"""The checks of exercise 4: breadth-first search."""

from itertools import pairwise, product
from random import Random

import numpy as np

from classroom.assignments.grids import NO_WAY, Grid, Tile, as_tile, draw, steps_from, tiles_where
from classroom.homework import expect, expect_names, step
from classroom.homework.tools import SEEDS, Answer, Cases, as_list

STEP = "The search"
LEGEND = "S start, G goal"
LARGEST = 41  # tiles a side
RANDOM_ROOMS = 300


def expect_walkable(grid: Grid, path: list[Tile], start: Tile, goal: Tile, picture: str) -> None:
    expect(path, "It returned [], but there is a way. Does the search give up too soon?", picture)
    if start != goal:
        backwards = (path[0], path[-1]) == (goal, start)
        expect(not backwards, "The path runs from the goal to the start. Reverse it.", picture)
    expect(path[0] == start, f"The path begins at {path[0]}. Include the start.", picture)
    expect(path[-1] == goal, f"The path ends at {path[-1]}. Include the goal.", picture)
    for here, (row, col) in pairwise(path):
        inside = 0 <= row < grid.shape[0] and 0 <= col < grid.shape[1]
        advice = (
            f"{row, col} is outside the grid. Take care: to Python, the index -1 is the last one."
        )
        expect(inside, advice, picture)
        expect(not grid[row, col], f"The path goes through the wall {row, col}.", picture)
        expect(
            abs(row - here[0]) + abs(col - here[1]) == 1,
            f"The path goes straight from {here} to {row, col}. "
            "Each step must be one tile up, down, left or right.",
            picture,
        )


def solves(answer: Answer, grid: Grid, start: Tile, goal: Tile, where: str) -> Cases:
    ends = {goal: "G", start: "S"}
    yield f"shortest_path(grid, {start}, {goal}) {where}\n{draw(grid, ends, LEGEND)}"
    given = grid.copy()
    result = answer.shortest_path(given, start, goal)
    path = [as_tile(tile) for tile in as_list(result, "a list of tiles")]
    expect(
        np.array_equal(given, grid),
        "It changed the grid. Use a dict to remember where you have been.",
    )
    picture = draw(grid, dict.fromkeys(path, "o") | ends, f"{LEGEND}, o your path")
    fewest = steps_from(grid, start)[goal]
    if fewest == NO_WAY:
        expect(not path, "Walls separate the start from the goal, so return [].", picture)
        return
    expect_walkable(grid, path, start, goal, picture)
    expect(
        len(path) - 1 == fewest,
        f"The path has {len(path) - 1} steps, but {fewest} are enough. Explore the oldest tile "
        "in the queue first, and keep only the first way that you find to each tile.",
        picture,
    )


def solves_typed(answer: Answer, *maps: str) -> Cases:
    """Each map is rows with spaces between. With no G, the goal is the start."""
    for text in maps:
        rows = text.split()
        where = {sign: (row, col) for row, line in enumerate(rows) for col, sign in enumerate(line)}
        grid = np.array([[sign == "#" for sign in line] for line in rows])
        yield from solves(answer, grid, where["S"], where.get("G", where["S"]), "on a small map")


def random_maze(rows: int, cols: int, loops: float, rng: Random) -> Grid:
    """Each cell opens upwards or to the left, and a share of them open both ways."""
    grid = np.ones((2 * rows + 1, 2 * cols + 1), dtype=bool)
    grid[1::2, 1::2] = False
    for row, col in tiles_where(~grid)[1:]:
        walls = [wall for wall in ((row - 1, col), (row, col - 1)) if 0 not in wall]
        for wall in walls if rng.random() < loops else [rng.choice(walls)]:
            grid[wall] = False
    return grid[:: rng.choice([1, -1]), :: rng.choice([1, -1])]  # mirrored, or not


def solves_mazes(answer: Answer, rows: int, cols: int, loops: float) -> Cases:
    for rng in map(Random, SEEDS):
        grid = random_maze(rows, cols, loops, rng)
        start, goal = rng.sample(tiles_where(~grid), 2)
        yield from solves(answer, grid, start, goal, "in a random maze")


def solves_rooms(answer: Answer, count: int, wall_share: float, reachable: bool) -> Cases:
    """Rooms with scattered walls have many ways of nearly the same length. Small ones go first."""
    rng = Random(4)
    for number in range(count):
        rows, cols = (rng.randint(4, 6 + 12 * number // count) for _ in range(2))
        grid = np.array([[rng.random() < wall_share for _ in range(cols)] for _ in range(rows)])
        start = rng.randrange(rows), rng.randrange(cols)
        grid[start] = False
        steps = steps_from(grid, start)
        far = steps >= 0.7 * steps.max()
        if goals := tiles_where(far if reachable else ~grid & (steps == NO_WAY)):
            yield from solves(answer, grid, start, rng.choice(goals), "in a random room")


@step(STEP, starter_passes=True)
def has_the_names(answer: Answer) -> None:
    """the file runs, and has the names that the task asks for"""
    expect_names(answer, "shortest_path")


@step(STEP)
def finds_a_way(answer: Answer) -> Cases:
    """it finds the way through a maze"""
    yield from solves_typed(answer, "###### #S..G# ######", "##### #G#S# #...# #####")
    yield from solves_mazes(answer, 3, 5, loops=0)


@step(STEP)
def finds_the_shortest(answer: Answer) -> Cases:
    """it finds the shortest of several ways"""
    yield from solves_typed(answer, "###### #S...# #....# #..G.# #....# ######")
    yield from solves_mazes(answer, 4, 5, loops=0.4)
    yield from solves_mazes(answer, 6, 4, loops=0.4)
    yield from solves_rooms(answer, RANDOM_ROOMS, wall_share=0.25, reachable=True)
    ring = np.pad(np.ones((3, LARGEST - 2), dtype=bool), 1)
    where = "on a ring, where the shorter way begins by leading away from the goal"
    yield from solves(answer, ring, (0, 1), (4, LARGEST - 3), where)


@step(STEP)
def stays_put(answer: Answer) -> Cases:
    """the start may be the goal"""
    return solves_typed(answer, "##### #.S.# #####", "### #S# ###", "S")


@step(STEP)
def knows_when_to_stop(answer: Answer) -> Cases:
    """it returns [] when there is no way"""
    yield from solves_typed(answer, "####### #S.#.G# #..#..# #######", "#### #S## ##G# ####")
    yield from solves_rooms(answer, 20, wall_share=0.4, reachable=False)


@step(STEP)
def stays_on_the_grid(answer: Answer) -> Cases:
    """it stays on a grid that has no border"""
    return solves_typed(answer, "S#G .#. ...", "..S .## ..G", "G#S", "S # G", "S.. ... ..G", "SG")


@step(STEP)
def copes_with_size(answer: Answer) -> Cases:
    """it works on large mazes and open rooms"""
    yield from solves_mazes(answer, 20, 20, loops=0.2)
    room, last = np.zeros((LARGEST, LARGEST), dtype=bool), LARGEST - 1
    yield from solves(answer, room, (0, last), (last, 0), "in an open room")
    room[1::4, :-1] = room[3::4, 1:] = True
    yield from solves(answer, room, (0, 0), (last, last), "in one long winding corridor")


@step(STEP)
def keeps_nothing(answer: Answer) -> Cases:
    """it remembers nothing from earlier calls"""
    # The ends and the size stay the same, while the two ways open and close.
    for top, bottom in product(".#", repeat=2):
        yield from solves_typed(answer, *[f".{top}. S#G .{bottom}."] * 2)
