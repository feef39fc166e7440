"""Random quests, made by filling the gaps in one sentence from three tables.

>>> print(Quest("helm", "glory", "gold", 5))
Find the helm of glory for 5 gold.

A quest's *prize* is what you fetch (the helm of glory); its *pay* is what you get (5 gold).
"""

from dataclasses import dataclass

from lib.reading.tables import SHIPPED_TABLES, Reward, Tables, load_tables
from lib.rewards import REWARD_KINDS
from lib.seeds import Seed, make_rng

__all__ = ["Quest", "QuestGenerator", "Reward", "Tables", "load_tables"]


@dataclass(frozen=True)
class Quest:
    """Something to find, and the reward for bringing it back."""

    item: str
    attribute: str
    reward: str  # "gold", "health" or "ammo"
    amount: int

    def __post_init__(self) -> None:
        if self.reward not in REWARD_KINDS:
            raise ValueError(f"unknown reward {self.reward!r}: use {', '.join(REWARD_KINDS)}")

    @property
    def prize(self) -> str:
        """What to find, such as 'helm of glory'."""
        return f"{self.item} of {self.attribute}"

    @property
    def pay(self) -> str:
        """What it earns, such as '5 increased health'."""
        return f"{self.amount} {REWARD_KINDS[self.reward].words}"

    def __str__(self) -> str:
        return f"Find the {self.prize} for {self.pay}."


class QuestGenerator:
    """An endless supply of quests. The same seed and tables give the same ones, in order."""

    def __init__(self, seed: Seed | None = None, tables: Tables | None = None) -> None:
        if tables is None:
            tables = load_tables(SHIPPED_TABLES)
        if not isinstance(tables, Tables):
            raise TypeError(f"tables must come from load_tables(path), not be {tables!r:.60}")
        self.tables = tables
        self._rng = make_rng(seed, "quests")
        self._last: Quest | None = None

    def generate(self) -> Quest:
        """Return the next quest, which is never the same as the one before."""
        quest = self._draw()
        # Tables always hold two quests or more, so at worst half of all tries are repeats.
        while self._is_repeat(quest):
            quest = self._draw()
        self._last = quest
        return quest

    def _draw(self) -> Quest:
        """Pick one entry from each table, and an amount from the reward's range."""
        item = self._rng.choice(self.tables.items)
        attribute = self._rng.choice(self.tables.attributes)
        reward = self._rng.choice(self.tables.rewards)
        return Quest(item, attribute, reward.kind, self._rng.randint(reward.least, reward.most))

    def _is_repeat(self, quest: Quest) -> bool:
        """Is this too like the last quest? If there is only one prize, new pay is enough."""
        if self._last is None:
            return False
        if self.tables.has_one_prize:
            return quest == self._last
        return quest.prize == self._last.prize
