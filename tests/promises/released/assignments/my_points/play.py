"""`check --play`: Collectibles makes the player and the dots from the student's classes."""

from classroom.homework.in_a_game import replace
from classroom.homework.tools import Answer

GAME, OPTIONS = "collectibles", ["play"]


def use(answer: Answer) -> None:
    for name in "PlayerPoint", "CollectiblePoint":
        replace("sketches.collectibles.collectibles", name, getattr(answer, name))
