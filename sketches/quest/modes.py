"""The ways to play Quest: what it adds to every game's Mode and Switches, and the timed run."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from lib.motion import Spot
from lib.search import distances
from lib.seeds import make_rng
from sketches.common.draw.camera import Camera
from sketches.common.play.game import Mode, do_nothing
from sketches.common.play.hero import SPEED
from sketches.common.play.keyboard import Switches
from sketches.common.play.medals import Race
from sketches.quest.options import Options
from sketches.quest.rules import QuestGame
from sketches.quest.world.village import village_map

TIMED_QUESTS = 5
QUEST_SECONDS = 2  # for reading each quest, and for shooting the traps on its way


@dataclass(kw_only=True)
class QuestMode(Mode):
    """The functions that draw a mode. The village and the Descent each have their own."""

    viewpoint: Callable[[Any], tuple[Spot, float]]  # viewpoint(game): where to look, how far off
    draw_place: Callable[[Any, Camera, bool], None]  # draw_place(game, view, calm)
    draw_xray: Callable[[Any, Camera], None]
    things_to_see: Callable[[Any], list[tuple[Spot, float]]]  # no panel may hide these
    draw_more_display: Callable[[Any, Camera], None] = do_nothing


@dataclass
class QuestSwitches(Switches):
    quest_shown: bool = True
    lasers_visible: bool = False
    laser_damage: bool = True

    def news_of(self, switch: str) -> str:
        """A player who is used to WASD presses D by accident, and should know what it did."""
        state = "on" if self.laser_damage else "off"
        return f"Laser damage {state}" if switch == "laser_damage" else ""

    def notes(self) -> list[str]:
        """The switches that are not as they began."""
        changed = {
            "Damage off (D)": not self.laser_damage,
            "Beams shown (L)": self.lasers_visible,
            "Quest hidden (Q)": not self.quest_shown,
        }
        return [note for note in changed if changed[note]]


def timed_run(plain: QuestMode, options: Options) -> QuestMode:
    def new_game(seed: str) -> QuestGame:
        game = QuestGame(seed, options.tables, TIMED_QUESTS)
        # The places have their own random generator, so they are the same for every player.
        game.place_rng = make_rng(seed, "places")
        return game

    goal = f"Finish {TIMED_QUESTS} quests quickly. You get no medal if you use L, D, X or Tab."
    return replace(plain, goal=goal, new_game=new_game, race=race_for("timed run", options))


def race_for(name: str, options: Options) -> Race:
    tables = f", tables {zlib.crc32(repr(options.tables).encode())}" if options.tables else ""
    return Race(f"Quest, {name}{tables}", par)


def par(game: QuestGame) -> float:
    """The time for gold: a walk to each place and back, with no diagonal steps."""
    village = village_map()
    steps_to = distances(game.village.walls, village.before_giver)
    tiles = sum(2 * steps_to[village.locations[name]] for name in game.places)
    return (steps_to[village.start] + tiles) / SPEED + QUEST_SECONDS * len(game.places)
