"""`check --play`: Key Master's doors and keys are where the student puts them."""

from classroom.assignments.grids import as_pairs, middle_cell
from classroom.homework.in_a_game import replace
from classroom.homework.tools import Answer
from lib.locks import Level
from lib.maze import Maze
from lib.seeds import Seed, make_rng

GAME, OPTIONS = "keymaster", ["play"]
CLASHES = ("map",)  # with this option, the student's code would never be called


def use(answer: Answer) -> None:
    def their_level(maze: Maze, count: int, seed: Seed, letters: str) -> Level:
        start = middle_cell(maze.grid)
        placed = answer.place_doors(maze, start, count, make_rng(seed, "locks"))
        level = Level(maze, start, keys={}, doors={})
        for letter, (key, door) in zip(letters, as_pairs(placed, "(key, door)"), strict=False):
            level.keys[key] = level.doors[door] = letter
        return level

    replace("lib.locks", "place_doors", their_level)
