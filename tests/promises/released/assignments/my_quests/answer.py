"""My quests. A model solution, which deals prizes from a shuffled deck."""

from random import Random

from lib.quests import Quest, Tables


class QuestGenerator:
    def __init__(self, tables: Tables, rng: Random):
        self.tables = tables
        self.rng = rng
        self.deck: list[tuple[str, str]] = []  # the prizes left in this round, the next one last
        self.last_prize: tuple[str, str] | None = None

    def generate(self) -> Quest:
        if not self.deck:
            self.start_round()
        item, attribute = self.last_prize = self.deck.pop()
        reward = self.rng.choice(self.tables.rewards)
        return Quest(item, attribute, reward.kind, self.rng.randint(reward.least, reward.most))

    def start_round(self) -> None:
        for item in self.tables.items:
            for attribute in self.tables.attributes:
                self.deck.append((item, attribute))
        self.rng.shuffle(self.deck)
        if self.deck[-1] == self.last_prize:
            self.deck.reverse()  # now it comes last in the round, not first
