"""The autopilot of Key Master, and the time for gold. Both follow the solver's route."""

import zlib

from lib.motion import Spot, middle, tile_of
from lib.search import Grid, Tile, neighbours, shortest_path
from lib.solver import Errand, solve, with_walls
from sketches.common.play.hero import SPEED
from sketches.common.play.medals import Race
from sketches.common.play.steering import follow
from sketches.keymaster.options import Options
from sketches.keymaster.rules import CHEER_SECONDS, KeyMaster, KeyMasterControls

SLACK = 0.12  # tiles
CAREFUL_SLACK = 0.05  # tiles; keeps to the middle of the way, clear of the doors beside it

LEEWAY = 1.3  # for wrong turns, since a person cannot see the whole maze
LOOK_SECONDS = 2  # for a look round at the start of each level


class Pilot:
    def __init__(self) -> None:
        self.errand: Errand | None = None
        self.route: list[Spot] = []
        self.planned_for = (0, 0)  # the level, and the doors left in it

    def controls(self, game: KeyMaster) -> KeyMasterControls:
        if self.planned_for != (game.number, len(game.closed_doors())):
            self.planned_for = game.number, len(game.closed_doors())
            self.errand = next(iter(remaining_errands(game)), None)
            self.route = []
        if self.errand is None:
            return KeyMasterControls()
        has_key = game.held is not None and game.held.home == self.errand.key
        # Between two other keys, dropping one would only pick up the other: walk on first.
        between_others = sum(key.home != self.errand.key for key in game.keys_in_reach()) > 1
        if game.held and not has_key and not between_others:
            return KeyMasterControls(drop=True)  # drop a key that was picked up on the way
        if not self.route:
            goal = self.errand.door if has_key else self.errand.key
            if goal == tile_of(game.player):  # on a key that was just dropped: step off it first
                goal = neighbours(walls_and_doors(game), goal)[0]
            self.route = route_for(game, goal)
        # Where two doors take the same key, cutting a corner could open the wrong one.
        letters = [door.letter for door in game.closed_doors()]
        slack = SLACK if len(set(letters)) == len(letters) else CAREFUL_SLACK
        return KeyMasterControls(*follow(game.player, self.route, slack))


def remaining_errands(game: KeyMaster) -> list[Errand]:
    """The solver's plan from here on: none if keys were wasted and a door must stay shut."""
    try:
        return solve(game.what_is_left())
    except ValueError:
        return []


def walls_and_doors(game: KeyMaster) -> Grid:
    return with_walls(game.level.maze, [door.home for door in game.closed_doors()])


def route_for(game: KeyMaster, goal: Tile) -> list[Spot]:
    """The shortest way from the hero to a key or a door, with no closed door in the way."""
    grid = walls_and_doors(game)
    grid[goal] = False
    return [middle(tile) for tile in shortest_path(grid, tile_of(game.player), goal)]


def race_for(options: Options) -> Race:
    if options.map:  # a map is known by a number that is made from all its tiles
        return Race(f"Key Master, map {zlib.crc32(str(options.map).encode())}", par)
    return Race(f"Key Master, {options.algorithm}", par)


def par(game: KeyMaster) -> float:
    levels = [game.level_for(number) for number in range(1, game.last + 1)]
    errands = [errand for level in levels for errand in solve(level)]
    tiles = sum(len(errand.path) - 1 for errand in errands)
    return LEEWAY * tiles / SPEED + len(levels) * (LOOK_SECONDS + CHEER_SECONDS)
