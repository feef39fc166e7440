"""`check --play`: Quest gives the player the student's quests."""

import copy

from classroom.homework.in_a_game import replace
from classroom.homework.tools import Answer
from lib.quests import Quest, QuestGenerator, Tables
from lib.seeds import Seed, make_rng

GAME, OPTIONS = "quest", ["play"]


def use(answer: Answer) -> None:
    class TheirQuests:
        """A game is copied, to step back in time, but not every generator can be copied.

        So the copies share one generator and its quests, and each keeps its own place in them.
        """

        def __init__(self, seed: Seed, tables: Tables | None):
            self.tables = QuestGenerator(seed, tables).tables
            self.generator = answer.QuestGenerator(self.tables, make_rng(seed, "quests"))
            self.quests: list[Quest] = []
            self.given = 0

        def generate(self) -> Quest:
            if self.given == len(self.quests):
                self.quests.append(self.generator.generate())
            self.given += 1
            return self.quests[self.given - 1]

        def __deepcopy__(self, memo: object) -> "TheirQuests":
            return copy.copy(self)

    replace("sketches.quest.rules", "QuestGenerator", TheirQuests)
