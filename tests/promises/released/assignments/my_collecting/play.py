"""`check --play`: Collectibles clamps and collects its dots with the student's functions."""

from classroom.homework.in_a_game import replace
from classroom.homework.tools import Answer

GAME, OPTIONS = "collectibles", ["play"]


def use(answer: Answer) -> None:
    for module in "sketches.collectibles.collectibles", "sketches.collectibles.walls":
        replace(module, "clamp", answer.clamp)
    replace("sketches.collectibles.rules", "collect", answer.collect)
