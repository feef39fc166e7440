"""The autopilot of Quest, the timed run, and the time for gold."""

import math
import zlib
from dataclasses import replace

from lib.motion import Spot, can_see, distance, middle, spot_of, tile_of
from lib.search import Tile, distances
from lib.seeds import make_rng
from sketches.common.play.game import Mode
from sketches.common.play.hero import SPEED
from sketches.common.play.medals import Race
from sketches.common.play.steering import follow
from sketches.quest.options import Options
from sketches.quest.rules import QuestControls, QuestGame
from sketches.quest.world.adventurer import Adventurer, Supply
from sketches.quest.world.lasers import Laser
from sketches.quest.world.village import village_map

SLACK = 0.12  # tiles
STRAYED = 1.6  # tiles from its route, at which it plans a new one
LOOK_AHEAD = 3  # tiles of its route
LOW_HEALTH = 0.6  # of the maximum
LOW_AMMO = 6
DETOUR = 4  # tiles that it goes out of its way for a supply that it could do without

TIMED_QUESTS = 5
QUEST_SECONDS = 2  # for reading each quest, and for shooting the traps on its way


class Pilot:
    """It follows the quest, shoots the traps in the way, and fetches supplies."""

    def __init__(self) -> None:
        self.route: list[Spot] = []
        self.supply: Supply | None = None  # the one that it is going to, or waiting on

    def controls(self, game: QuestGame) -> QuestControls:
        self.plan_route(game, self.goal(game))
        if trap := self.trap_ahead(game):
            return QuestControls() if game.shots else QuestControls(aim=spot_of(trap))
        return QuestControls(*follow(game.player, self.route, SLACK))

    def goal(self, game: QuestGame) -> Tile:
        hero = game.player
        useful = [each for each in self.supplies(game) if is_low(hero, each) or fits(hero, each)]
        if (
            self.supply not in useful
        ):  # keep the same target, or it would go back and forth between two
            near = [each for each in useful if is_low(hero, each) or distance(hero, each) < DETOUR]
            self.supply = min(near, key=lambda each: distance(hero, each), default=None)
        return tile_of(self.supply) if self.supply else game.destination()

    def supplies(self, game: QuestGame) -> list[Supply]:
        return list(game.area.pads)

    def plan_route(self, game: QuestGame, goal: Tile) -> None:
        here = tile_of(game.player)
        strayed = self.route and math.dist(spot_of(game.player), self.route[0]) > STRAYED
        if not self.route or self.route[-1] != middle(goal) or strayed:
            path = game.area.path(here, goal)
            self.route = [middle(tile) for tile in path[1:] or path]

    def trap_ahead(self, game: QuestGame) -> Laser | None:
        """A working trap on the next few tiles of the route, if it can be shot from here."""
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


def is_low(hero: Adventurer, supply: Supply) -> bool:
    """Whether the hero needs this kind of supply so much that it would wait for it."""
    if supply.kind == "health":
        return hero.health <= LOW_HEALTH * hero.max_health
    return supply.kind == "ammo" and hero.ammo <= LOW_AMMO


def fits(hero: Adventurer, supply: Supply) -> bool:
    return supply.get_is_visible() and hero.room_for(supply.kind) >= supply.amount / 2


def timed_run(plain: Mode, options: Options) -> Mode:
    def new_game(seed: str) -> QuestGame:
        game = QuestGame(seed, options.tables, TIMED_QUESTS)
        game.place_rng = make_rng(seed, "places")  # best times in records.json are for these places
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
