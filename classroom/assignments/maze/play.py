"""`check --play`: Key Master uses the student's mazes."""

from classroom.assignments.grids import middle_cell
from classroom.homework.in_a_game import replace
from classroom.homework.tools import Answer
from lib.locks import Level, place_doors
from lib.maze import Maze, generate
from lib.seeds import Seed

GAME, OPTIONS = "keymaster", ["play"]
CLASHES = "map", "algorithm"  # with these options, the student's code would never be called


def any_level(maze: Maze, count: int, seed: Seed, letters: str) -> Level:
    """An unfinished maze may have no room for our doors, but it should still be seen."""
    try:
        return place_doors(maze, count, seed, letters=letters)
    except ValueError:
        last_cell = maze.grid.shape[0] - 2, maze.grid.shape[1] - 2
        return Level(maze, middle_cell(maze.grid), {(1, 1): letters[0]}, {last_cell: letters[0]})


def use(answer: Answer) -> None:
    def their_maze(rows: int, cols: int, algorithm: str, seed: Seed) -> Maze:
        return generate(rows, cols, answer.carve, seed)

    replace("lib.locks", "generate", their_maze)
    replace("lib.locks", "place_doors", any_level)
