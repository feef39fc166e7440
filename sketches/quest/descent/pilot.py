"""The autopilot of the Descent: Quest's, which also fights, dodges and shops."""

import math
from dataclasses import replace

from lib.motion import Spot, along, can_see, distance, middle, slide, spot_of
from lib.search import Tile
from sketches.common.play.hero import RADIUS, SPEED
from sketches.quest.descent import shop
from sketches.quest.descent.combat import BOLT_REACH, SWIPE_REACH
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.monsters import ELBOW_ROOM, Monster
from sketches.quest.descent.rules import STEP_ON, Descent, DescentControls
from sketches.quest.descent.shop import entrances
from sketches.quest.pilot import Pilot
from sketches.quest.rules import QuestGame
from sketches.quest.world.adventurer import Supply

FIGHT_RANGE = 5  # tiles
MARGIN = 0.3  # tiles that it keeps between itself and harm
FORESIGHT = 0.1, 0.2, 0.35  # seconds ahead at which it imagines each move
MOVES = [(dx, dy) for dx in (0, -1, 1) for dy in (0, -1, 1)]


class DescentPilot(Pilot):
    # Its parent can play any QuestGame, and it plays only a Descent. mypy must be told to allow it.
    def controls(self, game: Descent) -> DescentControls:  # type: ignore[override]
        walk = DescentControls(**vars(super().controls(game)))
        if game.level:
            return self.dodge(game, self.fight(game, walk))
        depth = game.nearest_depth_to_quest() if game.destination() == entrances().stairs else 0
        return replace(
            walk,
            buy=wanted_ware(game) if game.stands_at(entrances().before_shop) else "",
            go_to_depth=depth if game.stands_at(entrances().stairs) else 0,
        )

    def goal(self, game: Descent) -> Tile:  # type: ignore[override]
        if game.level is None and wanted_ware(game):
            return entrances().before_shop
        goal = super().goal(game)
        if game.level and goal == game.standing_on and goal in game.level.stairs:
            return goal[0] + 1, goal[1]  # stairs only act when they are stepped onto
        return goal

    def supplies(self, game: QuestGame) -> list[Supply]:
        drops = game.area.drops if isinstance(game.area, DungeonLevel) else []
        return super().supplies(game) + [drop for drop in drops if drop.get_is_visible()]

    def fight(self, game: Descent, walk: DescentControls) -> DescentControls:
        """Stand and shoot, or keep walking if it is on its way to supplies."""
        foe = nearest_foe(game, game.level) if game.level else None
        if foe is None:
            return walk
        controls = DescentControls(walk.dx, walk.dy) if self.supply else DescentControls()
        can_hit = game.player.ammo > 0 or distance(game.player, foe) < SWIPE_REACH + foe.radius
        if can_hit and game.trigger.reload_left <= 0:
            return replace(controls, aim=spot_of(foe))
        return controls

    def dodge(self, game: Descent, wanted: DescentControls) -> DescentControls:
        """The wanted controls if they are safe, and otherwise those with the safest move."""
        level = game.level
        if (
            not (level and dangers(level, 0))
            or risk_of_move(game, level, wanted.dx, wanted.dy) == 0
        ):
            return wanted
        # If moves are equally safe, take the one nearest to the route, or a boss could block it.
        moves = sorted(MOVES, key=lambda move: math.dist(move, (wanted.dx, wanted.dy)))
        dx, dy = min(moves, key=lambda move: risk_of_move(game, level, *move))
        return replace(wanted, dx=dx, dy=dy)


def wanted_ware(game: Descent) -> str:
    return next((ware for ware in ("weapon", "health", "ammo") if not shop.refusal(game, ware)), "")


def nearest_foe(game: Descent, level: DungeonLevel) -> Monster | None:
    hero = game.player
    foes = [
        monster
        for monster in level.monsters
        if distance(hero, monster) < FIGHT_RANGE
        and can_see(level.is_blocked, spot_of(hero), spot_of(monster))
    ]
    return min(foes, key=lambda foe: distance(hero, foe), default=None)


def risk_of_move(game: Descent, level: DungeonLevel, dx: int, dy: int) -> float:
    risk, start = 0.0, spot_of(game.player)
    pace = SPEED / max(math.hypot(dx, dy), 1)
    for seconds in FORESIGHT:
        spot = slide(level.is_blocked, start, dx * pace * seconds, dy * pace * seconds, RADIUS)
        for centre, radius in dangers(level, seconds):
            risk += max(0, radius + MARGIN - math.dist(spot, centre))
        for monster in level.monsters:  # it cannot get away through one
            risk += max(0, monster.radius + ELBOW_ROOM - math.dist(spot, spot_of(monster)))
        if game.standing_on is None:
            risk += sum(math.dist(spot, middle(tile)) < STEP_ON + MARGIN for tile in level.stairs)
    return risk


def dangers(level: DungeonLevel, seconds: float) -> list[tuple[Spot, float]]:
    """The circles to keep out of, this many seconds from now."""
    bolts = [along(spot_of(bolt), bolt.angle, bolt.speed * seconds) for bolt in level.bolts]
    attacks = [monster.attack for monster in level.monsters if monster.attack]
    blows = [(attack.centre, attack.radius) for attack in attacks]
    return [(spot, BOLT_REACH) for spot in bolts] + blows
