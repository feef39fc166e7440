"""The time that earns gold in Key Master: the solver's route through every level, plus a little."""

import zlib

from lib.solver import solve
from sketches.common.play.hero import SPEED
from sketches.common.play.medals import Race
from sketches.keymaster.options import Options
from sketches.keymaster.rules import CHEER_SECONDS, KeyMaster

LEEWAY = 1.3  # for wrong turns, since a person cannot see the whole maze
LOOK_SECONDS = 2  # for a look round at the start of each level


def race_for(options: Options) -> Race:
    if options.map:  # a map is known by a number that is made from all its tiles
        return Race(f"Key Master, map {zlib.crc32(str(options.map).encode())}", par)
    return Race(f"Key Master, {options.algorithm}", par)


def par(game: KeyMaster) -> float:
    levels = [game.levels.get(n) or game.level_for(n) for n in range(1, game.last + 1)]
    errands = [errand for level in levels for errand in solve(level)]
    tiles = sum(len(errand.path) - 1 for errand in errands)
    return LEEWAY * tiles / SPEED + len(levels) * (LOOK_SECONDS + CHEER_SECONDS)
