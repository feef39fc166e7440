"""The hero of Quest, with the statistics that quests and traps change."""

import math
import sys

from lib.motion import Spot
from lib.quests import Quest
from lib.rewards import REWARD_KINDS, Statistics
from sketches.common.play.hero import Hero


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
