"""The autopilot of Collectibles, and the time for gold. Both always walk to the nearest dot."""

from lib.motion import Spot, spot_of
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
            self.route = route_to_nearest_dot(game)
        return Controls(*follow(game.player, self.route, SLACK))


def route_to_nearest_dot(game: Collectibles) -> list[Spot]:
    dots = {cell_at(*spot_of(dot)): spot_of(dot) for dot in game.visible_dots()}
    start = goal = cell_at(*spot_of(game.player))
    came_from = {}
    if start not in dots:
        for goal, previous in explore(game.seed, start):
            came_from[goal] = previous
            if goal in dots:
                break
    cells = [goal]
    while cells[-1] != start:
        cells.append(came_from[cells[-1]])
    return [*map(middle_of, reversed(cells)), dots[goal]]


def race_for(title: str, options: Options, threshold: float) -> Race:
    return Race(f"{title}, {options.count} dots, threshold {threshold}", par)


def par(game: Collectibles) -> float:
    waiting = {cell_at(*place) for place in game.places}
    here, cells_walked = (0, 0), 0
    while waiting := waiting - {here}:
        steps_to = {here: 0}
        for cell, previous in explore(game.seed, here):
            steps_to[cell] = steps_to[previous] + 1
            if cell in waiting:
                break
        here = cell
        cells_walked += steps_to[cell]
    return START_SECONDS + LEEWAY * CELL_SECONDS * cells_walked
