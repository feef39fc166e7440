"""Quest against the clock: the timed run, and the time that earns gold."""

import zlib
from dataclasses import replace

from lib.search import distances
from lib.seeds import make_rng
from sketches.common.play.hero import SPEED
from sketches.common.play.medals import Race
from sketches.quest.mode import QuestMode
from sketches.quest.options import Options
from sketches.quest.rules import QuestGame
from sketches.quest.village import village_map

TIMED_QUESTS = 5
QUEST_SECONDS = 2  # for reading each quest, and for shooting the traps on its way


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
    """A walk to each place and back that cuts no corner. A person who cuts them gains time."""
    village = village_map()
    steps_to = distances(game.village.walls, village.before_giver)
    tiles = sum(2 * steps_to[village.locations[name]] for name in game.places)
    return (steps_to[village.start] + tiles) / SPEED + QUEST_SECONDS * len(game.places)
