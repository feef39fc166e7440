"""Can every level be won, and does the autopilot always win?"""

from functools import partial

from benchmarks.soak import soak
from benchmarks.tables import heading
from lib.level import LETTERS
from lib.locks import make_level
from lib.maze import ALGORITHMS
from tests.games.playing import start
from tests.level_checker import faults

TIME_LIMIT = 1200  # seconds of play


def judge_level(seed: int) -> list[str]:
    """The seeds take every algorithm with every level in turn."""
    number = 1 + seed % len(LETTERS)
    algorithm = list(ALGORITHMS)[seed // len(LETTERS) % len(ALGORITHMS)]
    return list(faults(str(make_level(number, seed, algorithm)), doors=number))


def let_the_pilot_play(name: str, seed: int) -> list[str]:
    session = start(name, f"seed={seed}")
    game = session.game
    while not game.over and game.time < TIME_LIMIT:
        game.step(session.pilot.controls(game))
    return [] if game.won else [f"the autopilot is stuck: {session.report()}"]


def main() -> None:
    heading("Trial", "Runs", "Failed")
    soak("A Key Master level, judged by a separate checker", judge_level, 100_000)
    soak("The autopilot wins Collectibles", partial(let_the_pilot_play, "collectibles"), 1000)
    soak("The autopilot wins all of Key Master", partial(let_the_pilot_play, "keymaster"), 1000)
