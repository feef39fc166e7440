"""Play one bot on one seed, with no window. The race runs this file as a program of its own."""

import json
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lib.locks import Level, make_level
from lib.saving import write_whole
from lib.search import Tile
from sketches.keymaster.bot_pilot import BotPilot
from sketches.keymaster.levels import LETTERS, LEVELS
from sketches.keymaster.rules import KeyMaster

SECONDS = 20  # of the processor's time for one seed, so other programs do not use it up
UNFINISHED = "It ended Python before the game was over."


class Run(NamedTuple):
    routes: list[list[Tile]]  # one for each level that the bot began
    problem: str = ""  # why it did not clear the last of them

    @property
    def cleared(self) -> list[list[Tile]]:
        return self.routes[:-1] if self.problem else self.routes

    @property
    def has_moved(self) -> bool:
        return any(len(set(route)) > 1 for route in self.routes)


def level_for(number: int, seed: str) -> Level:
    return make_level(number, seed, letters=LETTERS)


def play(file: Path, seed: str, last: int = len(LEVELS)) -> Iterator[Run]:
    """Yield the result so far as each level begins, and then the final result."""
    game = KeyMaster(lambda number: level_for(number, seed), first=1, last=last)
    mistakes: list[str] = []
    pilot = BotPilot(file, mistakes.append)
    routes: list[list[Tile]] = []
    deadline = time.process_time() + SECONDS
    while not (game.over or mistakes):
        if len(routes) < game.number:
            yield Run([*routes, []], UNFINISHED)
            routes.append([])
        controls = pilot.controls(game)
        routes[-1] = pilot.route
        if game.closed_doors() and not mistakes and time.process_time() > deadline:
            mistakes.append(f"{file.name} used up its {SECONDS} seconds for this seed.")
        game.step(controls)
    yield Run(routes, "".join(mistakes))


if __name__ == "__main__":
    bot, seed, results = sys.argv[1:]
    random.seed(seed)  # so that a bot that uses chance gets the same result in every race
    time.sleep = lambda seconds: None  # nobody is watching, so a bot need not wait
    for run in play(Path(bot), seed):  # a bot that has to be stopped keeps the levels it cleared
        write_whole(Path(results), json.dumps(run).encode())
