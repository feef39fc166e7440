"""The hero of Quest with its statistics, and the health, ammo and gold that it picks up."""

import math
import sys
from random import Random

from lib.motion import Spot
from lib.palette import BLUE, GOLD, RED
from lib.points import CollectiblePoint
from lib.quests import Quest
from lib.rewards import REWARD_KINDS, Statistics
from sketches.common.play.game import STEP
from sketches.common.play.hero import Hero

COLOURS = {"health": RED, "ammo": BLUE, "gold": GOLD}
PAD_AMOUNTS = {"health": 15, "ammo": 10}
PAD_SECONDS = 4, 14  # the shortest and longest time that a pad stays empty


class Adventurer(Hero, Statistics):
    """It has two parents: it walks as a Hero does, and it has the fields of Statistics."""

    def __init__(self, spot: Spot):
        Hero.__init__(self, spot)
        Statistics.__init__(self)
        self.hurt_at = -math.inf  # the game's time of the latest hit

    def be_paid(self, quest: Quest) -> None:
        self.quests += 1
        for name in REWARD_KINDS[quest.reward].raises:
            setattr(self, name, getattr(self, name) + quest.amount)

    def room_for(self, kind: str) -> int:
        """How much more health or ammo fits. There is always room for gold."""
        rooms = {"health": self.max_health - self.health, "ammo": self.max_ammo - self.ammo}
        return rooms.get(kind, sys.maxsize)

    def take(self, kind: str, amount: int) -> None:
        """Take as much of the health, ammo or gold as there is room for."""
        amount = min(amount, self.room_for(kind))
        if kind == "health":
            self.health += amount
        elif kind == "ammo":
            self.ammo += amount
        else:
            self.gold += amount


class Supply(CollectiblePoint):
    def __init__(self, spot: Spot, kind: str, amount: int):
        super().__init__(*spot, *COLOURS[kind], is_visible=True)
        self.kind = kind
        self.amount = amount


class Pad(Supply):
    """A supply that comes back. It is visible while it lies there."""

    def __init__(self, spot: Spot, kind: str, rng: Random):
        super().__init__(spot, kind, PAD_AMOUNTS[kind])
        self.set_is_visible(False)
        self.wait = rng.uniform(*PAD_SECONDS)  # seconds until the next supply appears

    def tick(self, rng: Random) -> None:
        if not self.get_is_visible():
            self.wait -= STEP
            if self.wait <= 0:
                self.set_is_visible(True)
                self.wait = rng.uniform(*PAD_SECONDS)
