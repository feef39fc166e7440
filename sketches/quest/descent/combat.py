"""Quest with fighting added: monsters and their attacks, the weapon, and loot."""

import math
from itertools import combinations

from lib.motion import along, bearing, can_see, distance, middle, slide, spot_of, tile_of
from lib.palette import CREAM
from lib.points import Point
from sketches.common.play.game import STEP
from sketches.common.play.hero import RADIUS
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.monsters import ELBOW_ROOM, Attack, Bolt, Boss, Monster
from sketches.quest.rules import QuestGame
from sketches.quest.world.adventurer import Supply
from sketches.quest.world.lasers import Target

DAMAGE_PER_WEAPON = 0.5  # a shot does 1 damage, plus this much for each better weapon
SWIPE_SHARE = 0.5  # the share of a shot's damage that a swipe does
SWIPE_REACH = 1.0  # tiles from the hero to the edge of a target
SWIPE_SECONDS = 0.25  # between swipes, at least
BOLT_REACH = 0.42  # tiles
MERCY_SECONDS = 0.5  # after a hit, in which monsters cannot hurt again
JOSTLE_SPEED = 1.5  # tiles a second, at which crowded monsters spread out
BOSS_AMMO = 15  # dropped at half health, since a boss takes more shots than a new hero carries
LOOT = [("gold", 4), ("gold", 4), ("ammo", 6), ("ammo", 6), ("health", 8), None]


class Combat(QuestGame):
    depth = 0  # the village
    weapon = 1
    swiped_at = -math.inf  # the game's time

    @property
    def level(self) -> DungeonLevel | None:
        """The area, if the hero is below ground."""
        return self.area if isinstance(self.area, DungeonLevel) else None

    @property
    def power(self) -> float:
        return 1 + DAMAGE_PER_WEAPON * (self.weapon - 1)

    def run_monsters(self, level: DungeonLevel) -> None:
        for monster in level.monsters:
            was_awake = monster.awake
            if attack := monster.act(self.player, level):
                self.strike(level, monster, attack)
            if monster.awake and not was_awake:
                self.announce("growl")
        spread_out(level)
        for monster in level.monsters:
            self.keep_apart(level, monster)
        self.move_bolts(level)
        for drop in level.drops:
            self.pick_up_supply(drop)

    def keep_apart(self, level: DungeonLevel, monster: Monster) -> None:
        """A monster pushes the hero away. If a wall is behind the hero, the monster gives way."""
        hero, room = self.player, monster.radius + ELBOW_ROOM
        if distance(monster, hero) < room:
            away = bearing(spot_of(monster), spot_of(hero))
            dx, dy = along((0, 0), away, room - distance(monster, hero))
            hero.posx, hero.posy = slide(level.is_blocked, spot_of(hero), dx, dy, RADIUS)
            monster.move(away + math.pi, max(0, room - distance(monster, hero)), level)

    def strike(self, level: DungeonLevel, monster: Monster, attack: Attack) -> None:
        level.bolts += [Bolt(level, attack.centre, angle, monster.damage) for angle in attack.bolts]
        self.announce("thud", at=Point(*attack.centre, *monster.colour))
        hero = spot_of(self.player)
        in_range = math.dist(hero, attack.centre) < attack.radius
        if in_range and can_see(level.is_blocked, spot_of(monster), hero):
            self.wound(monster.damage)

    def move_bolts(self, level: DungeonLevel) -> None:
        for bolt in level.bolts:
            bolt.fly()
            if distance(bolt, self.player) < BOLT_REACH:
                self.wound(bolt.damage)
                bolt.range_left = 0
        level.bolts = [bolt for bolt in level.bolts if bolt.range_left > 0]

    def wound(self, damage: int) -> None:
        if self.time - self.player.hurt_at > MERCY_SECONDS:
            self.hurt(damage)

    def targets(self) -> list[Target]:
        return super().targets() + (list(self.level.monsters) if self.level else [])

    def shoot_without_ammo(self) -> None:
        """The hero hits with its tail. This is weak, and reaches only what is near."""
        if self.time - self.swiped_at < SWIPE_SECONDS:
            return
        self.swiped_at = self.time
        hero = spot_of(self.player)
        self.announce("swipe", at=Point(*along(hero, self.player.heading, 0.5), *CREAM))
        for target in self.targets():
            in_reach = distance(self.player, target) < SWIPE_REACH + target.radius
            if in_reach and can_see(self.area.is_blocked, hero, spot_of(target)):
                self.hit(target, SWIPE_SHARE)

    def hit(self, target: Target, share: float = 1) -> None:
        if not (self.level and isinstance(target, Monster)):
            super().hit(target)
            return
        before = target.health
        target.health -= self.power * share
        if isinstance(target, Boss) and before > target.max_health / 2 >= target.health:
            self.level.drops.append(Supply(middle(tile_of(target)), "ammo", BOSS_AMMO))
        target.hit_at, target.awake = self.time, True
        self.announce("hit", at=target)
        if target.health <= 0:
            self.defeat(self.level, target)

    def defeat(self, level: DungeonLevel, monster: Monster) -> None:
        level.monsters.remove(monster)
        if loot := self.rng.choice(LOOT):
            kind, amount = loot
            level.drops.append(Supply(middle(tile_of(monster)), kind, amount + self.depth))


def spread_out(level: DungeonLevel) -> None:
    """Push apart monsters that overlap, so that each can be seen."""
    hunters = [monster for monster in level.monsters if monster.awake]
    for first, second in combinations(hunters, 2):
        if distance(first, second) < first.radius + second.radius:
            angle = bearing(spot_of(first), spot_of(second))
            for monster, away in (first, angle + math.pi), (second, angle):
                if not monster.attack:  # or it would move away from its warning mark
                    monster.move(away, JOSTLE_SPEED * STEP, level)
