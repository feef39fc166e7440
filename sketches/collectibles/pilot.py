"""The autopilot of Collectibles: always walk to the dot that is the fewest cells away."""

from lib.motion import Spot, spot_of
from sketches.collectibles.rules import Collectibles, explore
from sketches.collectibles.walls import cell_at, middle_of
from sketches.common.game import Controls
from sketches.common.steering import follow

SLACK = 4  # pixels


class Pilot:
    def __init__(self) -> None:
        self.route: list[Spot] = []

    def controls(self, game: Collectibles) -> Controls:
        if not self.route:
            self.route = route_to_nearest_dot(game)
        return follow(game.player, self.route, SLACK)


def route_to_nearest_dot(game: Collectibles) -> list[Spot]:
    dots = {cell_at(*spot_of(dot)): spot_of(dot) for dot in game.visible_dots()}
    cell = cell_at(*spot_of(game.player))
    search = explore(game.seed, cell)
    came_from = {}
    while dots and cell not in dots:
        cell, previous = next(search)
        came_from[cell] = previous
    route = [dots.get(cell, middle_of(cell)), middle_of(cell)]
    while cell in came_from:
        cell = came_from[cell]
        route.append(middle_of(cell))
    return route[::-1]
