"""The autopilot of Collectibles, and the time for gold. Both always walk to the nearest dot."""

from lib.cells import Cell
from lib.motion import Spot, spot_of
from lib.search import CameFrom, path_to
from lib.seeds import Seed
from sketches.collectibles.options import Options
from sketches.collectibles.rules import SPEED, Collectibles, explore
from sketches.collectibles.walls import CELL, cell_at, middle_of
from sketches.common.play.game import STEP, Controls
from sketches.common.play.medals import Race
from sketches.common.play.steering import follow

SLACK = 4  # pixels

CELL_SECONDS = CELL / SPEED * STEP
LEEWAY = 1.25  # a person cuts corners, which this walk does not, but also takes wrong turns
START_SECONDS = 2  # for a first look round


class Pilot:
    def __init__(self) -> None:
        self.route: list[Spot] = []

    def controls(self, game: Collectibles) -> Controls:
        if not self.route and game.visible_dots():
            dots = {cell_at(*spot_of(dot)): spot_of(dot) for dot in game.visible_dots()}
            way = way_to_nearest(game.seed, cell_at(*spot_of(game.player)), set(dots))
            self.route = [*map(middle_of, way), dots[way[-1]]]
        return Controls(*follow(game.player, self.route, SLACK))


def way_to_nearest(seed: Seed, start: Cell, goals: set[Cell]) -> list[Cell]:
    """The cells from the start to the nearest of the goals, with both ends."""
    came_from: CameFrom = {start: None}
    cell, search = start, explore(seed, start)
    while cell not in goals:
        cell, previous = next(search)
        came_from[cell] = previous
    return path_to(came_from, cell)


def race_for(title: str, options: Options, threshold: float) -> Race:
    return Race(f"{title}, {options.count} dots, threshold {threshold}", par)


def par(game: Collectibles) -> float:
    waiting = {cell_at(*place) for place in game.places}
    here, cells_walked = (0, 0), 0
    while waiting := waiting - {here}:
        way = way_to_nearest(game.seed, here, waiting)
        here, cells_walked = way[-1], cells_walked + len(way) - 1
    return START_SECONDS + LEEWAY * CELL_SECONDS * cells_walked
