"""`check --play`: Key Master's autopilot walks the student's paths."""

from classroom.assignments.grids import Grid, Tile, as_tile
from classroom.homework.in_a_game import replace
from classroom.homework.tools import Answer

GAME, OPTIONS = "keymaster", ["autopilot"]


def use(answer: Answer) -> None:
    def their_path(grid: Grid, start: Tile, goal: Tile) -> list[Tile]:
        return [as_tile(tile) for tile in answer.shortest_path(grid, start, goal)]

    replace("sketches.keymaster.pilot", "shortest_path", their_path)
