"""The autopilot of Quest: follow the quest, shoot the traps in the way, and fetch supplies."""

from lib.motion import Spot, can_see, distance, middle, spot_of, tile_of
from lib.search import Tile, shortest_path
from sketches.common.game import Controls
from sketches.common.steering import follow
from sketches.quest.adventurer import Adventurer
from sketches.quest.lasers import Laser
from sketches.quest.rules import QuestGame
from sketches.quest.supplies import Pad

SLACK = 0.12  # tiles
LOOK_AHEAD = 3  # tiles of its route
LOW_HEALTH = 0.6  # of the maximum
LOW_AMMO = 6
DETOUR = 4  # tiles that it goes out of its way for a supply that it could do without


class Pilot:
    def __init__(self) -> None:
        self.route: list[Spot] = []
        self.pad: Pad | None = None  # the one that it is going to, or waiting on

    def controls(self, game: QuestGame) -> Controls:
        self.plan_route(game, self.goal(game))
        if trap := self.trap_ahead(game):
            return Controls() if game.shots else Controls(aim=spot_of(trap))
        return follow(game.player, self.route, SLACK)

    def goal(self, game: QuestGame) -> Tile:
        hero = game.player
        useful = [pad for pad in game.area.pads if is_needed(hero, pad) or is_useful(hero, pad)]
        if self.pad not in useful:  # keeping to one pad stops it dithering between two
            worth_it = [
                pad for pad in useful if is_needed(hero, pad) or distance(hero, pad) < DETOUR
            ]
            self.pad = min(worth_it, key=lambda pad: distance(hero, pad), default=None)
        return tile_of(self.pad) if self.pad else game.destination()

    def plan_route(self, game: QuestGame, goal: Tile) -> None:
        here = tile_of(game.player)
        if not self.route or self.route[-1] != middle(goal):
            path = shortest_path(game.area.walls, here, goal)
            self.route = [middle(tile) for tile in path[1:] or path]

    def trap_ahead(self, game: QuestGame) -> Laser | None:
        """A live trap on the next few tiles of the route, if it can be shot from here."""
        hero = spot_of(game.player)
        for laser in game.area.lasers:
            if (
                game.player.ammo > 0
                and laser.is_on
                and any(laser.lies_across(spot, spot) for spot in self.route[:LOOK_AHEAD])
                and can_see(game.area.is_blocked, hero, spot_of(laser))
            ):
                return laser
        return None


def is_needed(hero: Adventurer, pad: Pad) -> bool:
    """Whether the hero is so low that it should go to this pad, and wait if it is empty."""
    if pad.kind == "health":
        return hero.health <= LOW_HEALTH * hero.max_health
    return hero.ammo <= LOW_AMMO


def is_useful(hero: Adventurer, pad: Pad) -> bool:
    room = hero.max_health - hero.health if pad.kind == "health" else hero.max_ammo - hero.ammo
    return pad.get_is_visible() and room >= pad.amount / 2
