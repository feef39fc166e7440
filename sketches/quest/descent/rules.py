"""The rules of the Descent: levels, bosses and the way home. Fighting is in combat.py."""

import math
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from lib.motion import clamp, middle, spot_of, tile_of
from lib.palette import GOLD, ICE
from lib.points import Point
from lib.quests import Tables
from lib.search import Grid, Tile
from lib.seeds import Seed
from sketches.quest.descent import shop
from sketches.quest.descent.combat import Combat
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.monsters import Boss, Monster, boss_kind, boss_name
from sketches.quest.descent.shop import entrances
from sketches.quest.rules import QuestControls
from sketches.quest.world.village import village_map

STEP_ON = 0.6  # tiles from the middle of stairs, a portal or the shop's front
DEPTH_SPREAD = 0.1  # a quest's level is the deepest reached, give or take this share
WIDEST_SPREAD = 1000  # levels
DEEPER_ODDS = 6  # times as likely as any other level, so that the game moves on
REWARD_PER_DEPTH = 0.3  # the share that each level down adds
FAINT_SECONDS = 1.3  # how long the hero lies where it fell
GOLD_LOST = 0.25  # the share that dying costs


@dataclass(frozen=True)
class DescentControls(QuestControls):
    buy: str = ""  # the thing to buy at the shop
    go_to_depth: int = 0  # at the village's stairs


def quest_depth_for(deepest: int, rng: Random) -> int:
    spread = int(clamp(deepest * DEPTH_SPREAD, 1, WIDEST_SPREAD))
    depths = range(max(1, deepest - spread), deepest + spread + 1)
    return rng.choices(depths, [DEEPER_ODDS if depth > deepest else 1 for depth in depths])[0]


class Descent(Combat):
    def __init__(self, seed: Seed, tables: Tables | None = None, quests_to_win: int | None = None):
        super().__init__(seed, tables, quests_to_win)
        self.village.walls[entrances().shop] = True
        self.village.signs = {"The Descent": entrances().stairs, "Shop": entrances().shop}
        self.deepest = 0
        self.bosses = 0
        self.quest_depth = 0
        self.guarded = False  # the quest's boss has not been beaten yet
        self.seen: dict[int, Grid] = {}  # for each depth
        self.standing_on: Tile | None = None  # stairs, the portal or the shop's front
        self.just_arrived = False  # it stepped onto that in the latest step

    def apply_rules(self, controls: DescentControls) -> None:  # type: ignore[override]
        if self.player.health == 0:
            if self.time - self.player.hurt_at > FAINT_SECONDS:
                self.wake_in_village()
            return
        super().apply_rules(controls)
        if self.level:
            self.run_monsters(self.level)
            self.player.look_around(self.seen[self.depth])
        self.use_doorways()
        if controls.buy and self.stands_at(entrances().before_shop):
            shop.buy(self, controls.buy)
        if controls.go_to_depth and self.stands_at(entrances().stairs):
            self.enter(int(clamp(controls.go_to_depth, 1, max(1, self.deepest))))

    @property
    def over(self) -> bool:
        return self.won  # here, dying does not end the game

    # Going up and down

    def enter(self, depth: int) -> None:
        """Arrive at a level, on the stairs that lead back to where the hero was."""
        came_from, self.depth = self.depth, depth
        self.deepest = max(self.deepest, depth)
        self.shots = []
        if depth == 0:
            self.area, arrival = self.village, entrances().stairs
        else:
            self.area = level = DungeonLevel(self.seed, depth)
            arrival = level.dungeon.stairs_down if came_from > depth else level.dungeon.stairs_up
        self.player.posx, self.player.posy = middle(arrival)
        self.standing_on, self.just_arrived = arrival, False
        if self.level:
            self.player.look_around(self.seen.setdefault(depth, np.zeros_like(self.level.walls)))
        self.place_item()
        self.announce("stairs", f"Level {depth}" if depth else "Back in the village.")

    def doorways(self) -> list[Tile]:
        if self.level is None:
            return [entrances().stairs, entrances().before_shop]
        return self.level.stairs + ([self.level.portal] if self.portal_is_open else [])

    @property
    def portal_is_open(self) -> bool:
        return self.quest is not None and self.depth == self.quest_depth and not self.guarded

    def use_doorways(self) -> None:
        """Stairs and portals act when they are stepped onto, and not again until stepped off."""
        hero, before = spot_of(self.player), self.standing_on
        underfoot = [tile for tile in self.doorways() if math.dist(hero, middle(tile)) < STEP_ON]
        self.standing_on = underfoot[0] if underfoot else None
        self.just_arrived = self.standing_on is not None and self.standing_on != before
        if self.level is None or not self.just_arrived:
            return
        if self.standing_on == self.level.dungeon.stairs_up:
            self.enter(self.depth - 1)
        elif self.standing_on == self.level.dungeon.stairs_down:
            self.enter(self.depth + 1)
        elif self.carrying:  # the portal
            self.go_home()
        else:
            self.announce("refuse", "Take the prize first!")

    def stands_at(self, entrance: Tile) -> bool:
        return self.level is None and self.standing_on == entrance

    def nearest_depth_to_quest(self) -> int:
        """The depth nearest to the quest's, among those that the village stairs offer."""
        return max(1, min(self.quest_depth, self.deepest))

    def go_home(self) -> None:
        self.enter(0)
        self.player.posx, self.player.posy = middle(village_map().start)
        self.announce("success", at=Point(*middle(village_map().start), *ICE))

    def wake_in_village(self) -> None:
        hero = self.player
        lost = math.ceil(hero.gold * GOLD_LOST)
        hero.gold -= lost
        hero.health = hero.max_health
        self.go_home()
        self.announce("drop", f"Knocked out! You lose {lost} gold and wake in the village.")

    # Quests

    def give_quest(self) -> None:
        quest = self.generator.generate()
        self.quest_depth = quest_depth_for(self.deepest, self.place_rng)
        amount = round(quest.amount * (1 + REWARD_PER_DEPTH * (self.quest_depth - 1)))
        self.quest = replace(quest, amount=amount)
        self.guarded = True
        self.announce("quest")

    def place_item(self) -> None:
        """On the quest's level, the item lies in the lair and the boss stands in front of it."""
        self.item.set_is_visible(False)
        if self.level and self.quest and self.depth == self.quest_depth and not self.carrying:
            x, y = middle(self.level.dungeon.lair.centre)
            self.item.set(x, y - 1, *GOLD, is_visible=True)
            if self.guarded:
                kind = boss_kind(self.seed, self.player.quests)
                self.level.monsters.append(kind((x, y + 1), self.depth, self.boss_name))

    @property
    def boss_name(self) -> str:
        return boss_name(self.seed, self.player.quests)

    def pick_up_item(self) -> None:
        if not self.guarded:
            super().pick_up_item()

    def defeat(self, level: DungeonLevel, monster: Monster) -> None:
        super().defeat(level, monster)
        if isinstance(monster, Boss):
            self.guarded = False
            self.bosses += 1
            level.bolts = []
            self.announce("win", f"{monster.name} is beaten! A portal opens.", at=monster)

    def destination(self) -> Tile:
        seeking = self.quest is not None and not self.carrying
        if self.level is None:
            return entrances().stairs if seeking else village_map().before_giver
        if boss := self.level.boss:  # it may have followed the hero, far from the item
            return tile_of(boss)
        if self.item.get_is_visible():
            return tile_of(self.item)
        if self.portal_is_open:
            return self.level.portal
        if seeking and self.depth < self.quest_depth:
            return self.level.dungeon.stairs_down
        return self.level.dungeon.stairs_up

    def directions(self) -> tuple[str, str]:
        if self.quest is None or self.carrying:
            return super().directions()
        task = f"Find the {self.quest.prize} on level {self.quest_depth} for {self.quest.pay}."
        return task, f"{self.boss_name} guards it." if self.guarded else "Nothing guards it now."

    def statistics(self) -> dict[str, int]:
        more = {"Deepest": self.deepest, "Bosses": self.bosses, "Weapon": self.weapon}
        return super().statistics() | more

    def counters(self) -> dict[str, int]:
        more = {"depth": self.depth, "deepest": self.deepest, "bosses": self.bosses}
        return super().counters() | more
