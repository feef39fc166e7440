"""The checks of exercise 5: placing doors and keys."""

from collections.abc import Callable
from itertools import product
from random import Random

from classroom.assignments.grids import as_pairs, draw
from classroom.homework import expect, expect_names, step
from classroom.homework.tools import SEEDS, Answer, Cases, follows_the_seed
from lib.maze import ALGORITHMS, Maze, generate
from lib.search import Tile, flood_fill, is_floor, neighbours

STEP = "The doors and keys"
Size = tuple[int, int, int]  # rows and columns of cells, and the number of doors
SMALL = ((3, 4, 1), (4, 5, 2), (5, 6, 3))
LARGE = ((7, 7, 5), (14, 14, 4), (20, 20, 5))
TIGHT = ((1, 3, 1), (2, 2, 1), (1, 5, 2), (3, 3, 2), (3, 3, 3), (4, 4, 4), (11, 1, 5), (4, 5, 5))
CARVERS = list(ALGORITHMS)[:8]  # always these, so that a new algorithm changes nobody's marks
LETTERS = "abcde"
STEPS_PER_DOOR = 4  # the room that the task promises


class Attempt:
    """A student's level, with the questions that can be asked of it."""

    def __init__(self, answer: Answer, maze: Maze, start: Tile, count: int, seed: int):
        self.maze, self.start = maze, start
        given = Maze(maze.grid)
        result = answer.place_doors(given, start, count, Random(seed))
        self.pairs = as_pairs(result, "((key_row, key_col), (door_row, door_col))")
        expect(given == maze, "It changed the maze. Work on maze.grid.copy() instead.")
        found = len(self.pairs)
        expect(found == count, f"The list's length is {found}, but count is {count}.")
        self.marks = {start: "@"}
        for letter, (key, door) in zip(LETTERS, self.pairs, strict=False):
            self.put(key, letter, f"Key {letter}")
            self.put(door, letter.upper(), f"Door {letter.upper()}")

    def put(self, tile: Tile, symbol: str, name: str) -> None:
        other = self.marks.get(tile)
        self.marks[tile] = symbol
        self.expect(is_floor(self.maze.grid, tile), f"{name} is at {tile}, which is not floor.")
        self.expect(not other, f"{name} shares {tile} with {other}. Give each a tile of its own.")

    def expect(self, condition: bool, advice: str, reach: set[Tile] | None = None) -> None:
        if not condition:
            legend = "@ start, a b c keys in order, A B C their doors"
            marks = dict.fromkeys(reach or (), "o") | self.marks
            expect(
                False, advice, draw(self.maze.grid, marks, legend + ", o in reach" * bool(reach))
            )

    def reach(self, opened: int) -> set[Tile]:
        """Where the hero can go once so many doors are open."""
        grid = self.maze.grid.copy()
        for _, door in self.pairs[opened:]:
            grid[door] = True
        return flood_fill(grid, self.start)


def expect_winnable(level: Attempt) -> None:
    for turn, (key, door) in enumerate(level.pairs):
        reach, letter = level.reach(turn), LETTERS[turn]
        level.expect(
            key in reach,
            f"The hero is stuck: key {letter} at {key} is behind a door that is still shut. "
            "Choose each key from the tiles that can be reached before its door opens, "
            "and write each pair with its key first.",
            reach,
        )
        level.expect(
            not reach.isdisjoint(neighbours(level.maze.grid, door)),
            f"The hero has key {letter}, but its door at {door} is behind a later door. "
            "List the doors in the order in which the hero comes to them.",
            reach,
        )


def expect_doors_matter(level: Attempt) -> None:
    for turn, (_, door) in enumerate(level.pairs):
        before, name = level.reach(turn), f"door {LETTERS[turn].upper()}"
        level.expect(
            bool(level.reach(turn + 1) - before - {door}),
            f"Opening {name} at {door} leads nowhere new. Leave some floor behind each door.",
        )
        for key, _ in level.pairs[turn + 1 : turn + 2]:
            level.expect(
                key not in before,
                f"Key {LETTERS[turn + 1]} at {key} can be reached while {name} is shut. "
                "Hide it among the tiles that this door opens up.",
                before,
            )


def try_levels(answer: Answer, sizes: tuple[Size, ...], *rules: Callable[[Attempt], None]) -> Cases:
    for (rows, cols, count), seed in product(sizes, SEEDS):
        algorithm = CARVERS[seed % len(CARVERS)]
        maze = generate(rows, cols, algorithm, seed)
        anywhere = Random(seed).choice(list(maze.distances((1, 1))))
        start = [anywhere, (1, 1), (rows | 1, cols | 1)][seed % 3]  # or a corner, or the middle
        if max(maze.distances(start).values()) >= STEPS_PER_DOOR * count:
            yield (
                f"place_doors(maze, {start}, {count}, rng) with seed {seed}, "
                f"in generate({rows}, {cols}, {algorithm!r}, {seed})"
            )
            level = Attempt(answer, maze, start, count, seed)
            for rule in rules:
                rule(level)


@step(STEP, starter_passes=True)
def has_the_names(answer: Answer) -> None:
    """the file runs, and has the names that the task asks for"""
    expect_names(answer, "place_doors")


@step(STEP, starter_passes=True)
def uses_free_floor(answer: Answer) -> Cases:
    """each key and door has a floor tile of its own"""
    return try_levels(answer, SMALL)


@step(STEP)
def can_be_won(answer: Answer) -> Cases:
    """the level can be won"""
    return try_levels(answer, SMALL, expect_winnable)


@step(STEP)
def doors_matter(answer: Answer) -> Cases:
    """each door guards some floor, and the next key"""
    return try_levels(answer, SMALL, expect_doors_matter)


@step(STEP)
def fits_five_doors(answer: Answer) -> Cases:
    """five doors and large mazes work too"""
    return try_levels(answer, LARGE, expect_winnable, expect_doors_matter)


@step(STEP)
def fits_tight_mazes(answer: Answer) -> Cases:
    """mazes with only just enough room work too"""
    return try_levels(answer, TIGHT, expect_winnable, expect_doors_matter)


@step(STEP, starter_passes=True)
def uses_the_seed(answer: Answer) -> Cases:
    """the seed decides the level"""
    maze = generate(8, 8, "wilson", 1)
    call = "place_doors(generate(8, 8, 'wilson', 1), (1, 1), 2, rng)"
    return follows_the_seed(
        call, lambda seed: Attempt(answer, maze, (1, 1), 2, seed).pairs, "levels"
    )
