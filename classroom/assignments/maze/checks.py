"""The checks of exercise 3: a maze algorithm."""

from collections.abc import Callable, Iterable
from itertools import product
from random import Random

import numpy as np

from classroom.assignments.grids import NO_WAY, Grid, Tile, as_pairs, draw, steps_from, tiles_where
from classroom.homework import expect, expect_names, step
from classroom.homework.tools import SEEDS, Answer, Cases, follows_the_seed

STEP = "The maze"
Cell = tuple[int, int]
Passage = tuple[Cell, Cell]

SMALL = ((2, 2), (3, 4), (4, 3), (5, 5))  # the smallest first, as its map is the easiest to read
EXTREME = ((1, 1), (1, 5), (5, 1), (2, 20), (20, 3), (20, 20))
RANDOM_SIZES = 30

Rule = Callable[[int, int, list[Passage]], None]


def carved(answer: Answer, rows: int, cols: int, seed: int) -> list[Passage]:
    passages = as_pairs(answer.carve(rows, cols, Random(seed)), "((row, col), (row, col))")
    for first, second in passages:
        for row, col in first, second:
            expect(
                0 <= row < rows and 0 <= col < cols,
                f"The cell {row, col} is outside the maze. "
                f"Rows go from 0 to {rows - 1}, and columns from 0 to {cols - 1}.",
            )
        expect(
            abs(first[0] - second[0]) + abs(first[1] - second[1]) == 1,
            f"A passage joins {first} to {second}, which share no wall. "
            "Go one cell up, down, left or right.",
        )
    return passages


def grid_of(rows: int, cols: int, passages: list[Passage]) -> Grid:
    grid = np.ones((2 * rows + 1, 2 * cols + 1), dtype=bool)
    grid[1::2, 1::2] = False
    for passage in passages:
        grid[tile_between(*passage)] = False
    return grid


def tile_between(first: Cell, second: Cell) -> Tile:
    return first[0] + second[0] + 1, first[1] + second[1] + 1


def tile_of(cell: Cell) -> Tile:
    return 2 * cell[0] + 1, 2 * cell[1] + 1


def expect_connected(rows: int, cols: int, passages: list[Passage]) -> None:
    grid = grid_of(rows, cols, passages)
    steps = steps_from(grid, (1, 1))
    lost = [cell for cell in product(range(rows), range(cols)) if steps[tile_of(cell)] == NO_WAY]
    if lost:
        expect(
            False,
            f"There is no way from (0, 0) to {lost[0]}. Does the carving stop too soon? Joining "
            f"{rows * cols} cells takes {rows * cols - 1} passages, and you have {len(passages)}.",
            draw(grid, dict.fromkeys(map(tile_of, lost), "?"), "? a cell that is cut off"),
        )


def expect_no_loop(rows: int, cols: int, passages: list[Passage]) -> None:
    group_of = {cell: {cell} for cell in product(range(rows), range(cols))}  # all joined to it
    for index, (first, second) in enumerate(passages):
        if second in group_of[first]:
            before = grid_of(rows, cols, passages[:index])
            out, back = (steps_from(before, tile_of(cell)) for cell in (first, second))
            way_round = tiles_where(out + back == out[tile_of(second)])
            expect(len(way_round) > 3, f"The passage from {first} to {second} is listed twice.")
            marks = dict.fromkeys(way_round, "o")
            marks[tile_between(first, second)] = "!"
            expect(
                False,
                f"The passage from {first} to {second} makes a loop: they were joined already. "
                "Open a wall only between cells that are not connected yet.",
                draw(grid_of(rows, cols, passages), marks, "! that passage, o the other route"),
            )
        joined = group_of[first] | group_of[second]
        group_of.update(dict.fromkeys(joined, joined))


def try_mazes(answer: Answer, trials: Iterable[tuple[tuple[int, int], int]], *rules: Rule) -> Cases:
    """Each trial is a size and a seed."""
    for (rows, cols), seed in trials:
        yield f"carve({rows}, {cols}, rng) with seed {seed}"
        passages = carved(answer, rows, cols, seed)
        for rule in rules:
            rule(rows, cols, passages)


@step(STEP, starter_passes=True)
def has_the_names(answer: Answer) -> None:
    """the file runs, and has the names that the task asks for"""
    expect_names(answer, "carve")


@step(STEP, starter_passes=True)
def joins_neighbours(answer: Answer) -> Cases:
    """each passage joins two neighbouring cells"""
    return try_mazes(answer, product(SMALL, SEEDS))


@step(STEP)
def reaches_every_cell(answer: Answer) -> Cases:
    """every cell can be reached"""
    return try_mazes(answer, product(SMALL, SEEDS), expect_connected)


@step(STEP, starter_passes=True)
def has_no_loops(answer: Answer) -> Cases:
    """there are no loops"""
    return try_mazes(answer, product(SMALL, SEEDS), expect_no_loop)


@step(STEP)
def fits_any_size(answer: Answer) -> Cases:
    """tiny, thin and large mazes work too"""
    rng = Random(3)
    others = [((rng.randint(1, 20), rng.randint(1, 20)), seed) for seed in range(RANDOM_SIZES)]
    return try_mazes(answer, [*product(EXTREME, SEEDS), *others], expect_connected, expect_no_loop)


@step(STEP)
def uses_the_seed(answer: Answer) -> Cases:
    """the seed decides the maze"""

    def open_walls(seed: int) -> set[frozenset[Cell]]:
        return set(map(frozenset, carved(answer, 6, 6, seed)))

    return follows_the_seed("carve(6, 6, rng)", open_walls, "mazes", least=6)
