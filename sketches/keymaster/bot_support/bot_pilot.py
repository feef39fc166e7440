"""An autopilot that asks a student's bot where to go, and presses the arrow keys to get there."""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from textwrap import wrap

from lib.motion import middle, tile_of
from lib.search import Tile
from sketches.common.play.menus import panel_menu
from sketches.common.play.session import Session
from sketches.common.play.steering import arrow
from sketches.keymaster.bot_support.bot_file import Bot, BotError
from sketches.keymaster.bot_support.bot_process import BotProcess
from sketches.keymaster.bot_support.bot_view import DIRECTIONS, can_enter, next_tile, view_of
from sketches.keymaster.rules import KeyMaster, KeyMasterControls

SLACK = 0.05  # tiles; a hero that is this near to the middle of a tile has reached it
STEPS_PER_TILE = 10  # a bot has this many steps for each floor tile of the level


class BotPilot:
    def __init__(self, bot: Bot | BotProcess, on_mistake: Callable[[str], None]):
        self.bot = bot
        self.on_mistake = on_mistake
        self.level = 0  # the level that self.bot was started on
        self.route: list[Tile] = []  # the level's first tile, and one more for each step

    def controls(self, game: KeyMaster) -> KeyMasterControls:
        if not game.closed_doors():  # the level is cleared
            return KeyMasterControls()
        try:
            if self.level != game.number:
                self.begin_level(game)
            walking = self.towards_tile(game)
            return walking if walking.dx or walking.dy else self.ask_bot(game)
        except BotError as mistake:
            self.on_mistake(str(mistake))
            return KeyMasterControls()

    def begin_level(self, game: KeyMaster) -> None:
        self.route = [tile_of(game.player)]
        self.facing = list(DIRECTIONS)[round(game.player.heading / (math.pi / 2)) % 4]
        self.most_steps = STEPS_PER_TILE * int((~game.level.maze.grid).sum())
        self.bot.restart()
        self.level = game.number

    def towards_tile(self, game: KeyMaster) -> KeyMasterControls:
        (x, y), hero = middle(self.route[-1]), game.player
        return KeyMasterControls(arrow(x - hero.posx, SLACK), arrow(y - hero.posy, SLACK))

    def ask_bot(self, game: KeyMaster) -> KeyMasterControls:
        if len(self.route) > self.most_steps:
            name = self.bot.file.name
            raise BotError(f"{name} did not clear the level in {self.most_steps} steps.")
        answer, tile = self.bot.choose(view_of(game, self.facing)), self.route[-1]
        if answer is None:  # it is still thinking
            return KeyMasterControls()
        if answer != "drop" and can_enter(game, next_tile(tile, answer)):
            self.facing, tile = answer, next_tile(tile, answer)
        self.route.append(tile)
        return KeyMasterControls(drop=True) if answer == "drop" else self.towards_tile(game)


def let_bot_play(session: Session, file: Path) -> None:
    """Make the bot this session's autopilot, and let it play."""

    def pause_and_tell(mistake: str) -> None:
        print(mistake, file=sys.stderr)
        lines, choices = wrap(mistake, 48, max_lines=8), [("Close", session.menus.close)]
        session.menus.open(lambda: panel_menu("Your bot has stopped", choices, lines))
        session.switches.paused = True
        session.pilot = session.mode.new_pilot()  # it will read the file again

    bot = BotProcess(file)
    session.mode.new_pilot = lambda: BotPilot(bot, pause_and_tell)
    session.begin(session.game)
    session.switches.autopilot = True
