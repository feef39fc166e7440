"""The hero of Quest, with the statistics that quests and traps change."""

import math
import sys

from lib.motion import Spot
from lib.quests import Quest
from sketches.common.hero import Hero

START_HEALTH = 50
START_AMMO = 20


class Adventurer(Hero):
    def __init__(self, spot: Spot):
        super().__init__(spot)
        self.health = self.max_health = START_HEALTH
        self.ammo = self.max_ammo = START_AMMO
        self.gold = 0
        self.quests = 0
        self.hurt_at = -math.inf  # the game's time of the latest hit

    def be_paid(self, quest: Quest) -> None:
        """A larger capacity comes filled."""
        self.quests += 1
        if quest.reward == "gold":
            self.gold += quest.amount
        elif quest.reward == "health":
            self.max_health += quest.amount
            self.health += quest.amount
        else:
            self.max_ammo += quest.amount
            self.ammo += quest.amount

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
