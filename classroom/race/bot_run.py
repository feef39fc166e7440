"""Play one bot on one seed, with no window. The race does this in a child process."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

from classroom.running import inside
from classroom.running.advice import EndlessLoopError
from classroom.running.report import Part, Report
from classroom.running.watchdog import watchdog
from lib.locks import Level, make_level
from lib.motion import middle
from sketches.keymaster.bot import Bot, BotPilot, no_answer
from sketches.keymaster.levels import LETTERS, LEVELS
from sketches.keymaster.rules import KeyMaster, KeyMasterControls

SECONDS = 20  # of the processor's time for one seed, so other programs do not use it up
THINKING_SECONDS = 2  # the same, for one answer


def level_for(number: int, seed: str) -> Level:
    return make_level(number, seed, letters=LETTERS)


def play(file: Path, seed: str, last: int = len(LEVELS)) -> Iterator[Report]:
    """Yield the result so far as each level begins, and then the final result."""
    game = KeyMaster(lambda number: level_for(number, seed), first=1, last=last)
    mistakes: list[str] = []
    bot, report = Bot(file), Report()
    pilot = BotPilot(bot, mistakes.append)
    deadline = time.process_time() + SECONDS
    while not (game.over or mistakes):
        if len(report.parts) < game.number:
            report.parts.append(Part(f"Level {game.number}", 0, 1))
            yield report
        try:
            with watchdog.limit(THINKING_SECONDS):
                controls = pilot.controls(game)
        except EndlessLoopError as error:
            mistakes.append(no_answer(bot.place_of(error), THINKING_SECONDS))
            break
        if game.closed_doors() and not mistakes and time.process_time() > deadline:
            mistakes.append(f"{file.name} used up its {SECONDS} seconds for this seed.")
        level = report.parts[-1]
        if controls.dx or controls.dy:  # nobody is watching, so the hero jumps to its next tile
            game.player.posx, game.player.posy = middle(pilot.route[-1])
        game.step(KeyMasterControls(drop=controls.drop))
        level.route, level.mark = pilot.route, level.mark or int(not game.closed_doors())
    report.note = "".join(mistakes)
    yield report


def race(file: Path, seed: str) -> None:
    random.seed(seed)  # so that a bot that uses chance gets the same result in every race
    time.sleep = lambda seconds: None  # nobody is watching, so a bot need not wait
    for report in play(file, seed):  # a bot that has to be stopped keeps the levels it cleared
        inside.send(report.as_json())
