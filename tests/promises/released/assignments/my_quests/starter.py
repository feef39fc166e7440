"""My quests (hard)

Quest("helm", "glory", "gold", 5) reads "Find the helm of glory for 5 gold." Its item and its
attribute together are its prize. Write a class that deals quests as if from a deck of cards.

QuestGenerator(tables, rng)
    tables.items and tables.attributes are tuples of names. tables.rewards is a tuple of
    rewards, each with the fields kind, least and most.

generate()
    Return the next Quest(item, attribute, kind, amount). It may be called any number of times.
    - The item, the attribute and the kind of reward come from the tables.
    - The amount is a whole number from that reward's least to its most, both included.
      Every kind and every amount can come up.
    - Quests come in rounds. Each round has every possible prize once, in a random order.
    - No prize comes twice in a row, even from one round to the next, unless it is the only one.
    - Make every random choice with rng, as in rng.shuffle(deck), so that a seed always gives
      the same quests. Different seeds give different quests, and two generators share nothing.

"""

from random import Random

from lib.quests import Quest, Tables


class QuestGenerator:
    def __init__(self, tables: Tables, rng: Random):
        self.tables = tables
        self.rng = rng

    def generate(self) -> Quest:
        reward = self.tables.rewards[0]  # this makes the same quest every time
        return Quest(self.tables.items[0], self.tables.attributes[0], reward.kind, reward.least)
