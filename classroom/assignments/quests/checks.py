"""The checks of exercise 6: a quest generator."""

from itertools import pairwise, product
from numbers import Integral
from random import Random

from classroom.homework import expect, expect_names, step
from classroom.homework.tools import SEEDS, Answer, Cases, follows_the_seed, wrong_type
from lib.quests import Quest, Reward, Tables

STEP = "The generator"
REWARDS = (Reward("gold", 5, 7), Reward("health", 2, 3), Reward("ammo", 9, 9))
SIX_PRIZES = Tables(("helm", "boot", "fish"), ("glory", "doom"), REWARDS)
TWO_PRIZES = Tables(("crown",), ("wobble", "puns"), (Reward("health", 20, 40),))
ONE_PRIZE = Tables(("teapot",), ("peril",), REWARDS)
ROUNDS = 8
MANY_ROUNDS, LEAST_ORDERS = 100, 50  # a fair shuffle of six prizes gives about 93 orders
SHOWN = 8  # quests that are listed, up to the wrong one


def random_tables(seed: int) -> Tables:
    """Tables of any shape. Some names have spaces, and some are in both lists."""
    rng = Random(seed)
    names = ["bag of tricks", "old boot", "gold", "Fire", "ice", "épée", "luck"]
    items, attributes = rng.sample(names, rng.randint(2, 7)), rng.sample(names, rng.randint(1, 5))
    kinds = rng.sample([reward.kind for reward in REWARDS], rng.randint(1, 3))
    rewards = [Reward(kind, *sorted(rng.choices(range(1, 200), k=2))) for kind in kinds]
    return Tables(items, attributes, rewards)


# Each is some tables and a seed.
TRIALS = [
    *product([SIX_PRIZES, TWO_PRIZES], SEEDS),
    *((random_tables(seed), seed) for seed in SEEDS),
]


def describe(tables: Tables, seed: int) -> str:
    names = f"the items {list(tables.items)} and the attributes {list(tables.attributes)}"
    return f"generate() with seed {seed}, {names}"


def deal(answer: Answer, tables: Tables, seed: int, count: int) -> list[Quest]:
    generator = answer.QuestGenerator(tables, Random(seed))
    return [from_tables(generator.generate(), tables) for _ in range(count)]


def from_tables(quest: Quest, tables: Tables) -> Quest:
    expect(isinstance(quest, Quest), wrong_type(quest, "a Quest from lib.quests"))
    order = "A quest is Quest(item, attribute, kind, amount), from this generator's own tables."
    expect(quest.item in tables.items, f"{quest.item!r} is not one of the items. {order}")
    expect(
        quest.attribute in tables.attributes,
        f"{quest.attribute!r} is not one of the attributes. {order}",
    )
    rewards = {reward.kind: reward for reward in tables.rewards}
    expect(quest.reward in rewards, f"These tables never pay {quest.reward}. Use tables.rewards.")
    least, most = rewards[quest.reward].least, rewards[quest.reward].most
    expect(
        isinstance(quest.amount, Integral) and least <= int(quest.amount) <= most,
        f"It pays {quest.amount!r} {quest.reward}, but that must be a whole number from {least} "
        f"to {most}. Take the kind and the amount from the same reward.",
    )
    return quest


def listing(quests: list[Quest]) -> str:
    lines = [f"{number}. {quest}" for number, quest in enumerate(quests, start=1)]
    return "\n".join(lines[-SHOWN:])


@step(STEP, starter_passes=True)
def has_the_names(answer: Answer) -> None:
    """the file runs, and has the names that the task asks for"""
    expect_names(answer, "QuestGenerator")


@step(STEP, starter_passes=True)
def uses_the_tables(answer: Answer) -> Cases:
    """quests come from the tables, and never run out"""
    for tables, seed in TRIALS:
        yield describe(tables, seed)
        deal(answer, tables, seed, 20)


@step(STEP)
def pays_every_reward(answer: Answer) -> Cases:
    """every reward and every amount can come up"""
    yield describe(SIX_PRIZES, 1)
    paid = {(quest.reward, quest.amount) for quest in deal(answer, SIX_PRIZES, 1, 600)}
    for reward in REWARDS:
        for amount in range(reward.least, reward.most + 1):
            expect(
                (reward.kind, amount) in paid,
                f"None of 600 quests paid {amount} {reward.kind}, though the tables allow from "
                f"{reward.least} to {reward.most}. Choose a reward at random, and then an "
                "amount. rng.randint(least, most) includes both ends.",
            )


@step(STEP)
def deals_in_rounds(answer: Answer) -> Cases:
    """each round has every prize once"""
    for tables, seed in TRIALS:
        yield describe(tables, seed)
        size = len(tables.items) * len(tables.attributes)
        quests = deal(answer, tables, seed, ROUNDS * size)
        for index, quest in enumerate(quests):
            this_round = quests[index - index % size : index]
            expect(
                quest.prize not in [earlier.prize for earlier in this_round],
                f"The {quest.prize} came twice in one round of {size}. Keep a list of the "
                "prizes that are left, and fill it again only when it is empty.",
                listing(quests[: index + 1]),
            )


@step(STEP)
def never_repeats(answer: Answer) -> Cases:
    """no prize comes twice in a row"""
    for tables, seed in TRIALS:
        yield describe(tables, seed)
        quests = deal(answer, tables, seed, 25 * ROUNDS)
        for number, (earlier, quest) in enumerate(pairwise(quests), start=2):
            expect(
                quest.prize != earlier.prize,
                f"The {quest.prize} came twice in a row. Remember the last prize, and do not "
                "let a new round begin with it.",
                listing(quests[:number]),
            )


@step(STEP)
def shuffles_each_round(answer: Answer) -> Cases:
    """each round has a random order of its own"""
    yield describe(SIX_PRIZES, 1)
    prizes = [quest.prize for quest in deal(answer, SIX_PRIZES, 1, 6 * MANY_ROUNDS)]
    orders = {tuple(prizes[first : first + 6]) for first in range(0, len(prizes), 6)}
    expect(
        len(orders) >= LEAST_ORDERS,
        f"In {MANY_ROUNDS} rounds, the number of different orders was only {len(orders)}. "
        "Shuffle the whole list of prizes again for every round.",
    )


@step(STEP, starter_passes=True)
def copes_with_one_prize(answer: Answer) -> Cases:
    """tables with only one prize work too"""
    yield describe(ONE_PRIZE, 1)
    deal(answer, ONE_PRIZE, 1, 5)


@step(STEP)
def uses_the_seed(answer: Answer) -> Cases:
    """the seed decides the quests and their order"""
    call = "a new generator's first 9 quests"
    yield from follows_the_seed(call, lambda seed: deal(answer, SIX_PRIZES, seed, 9), "quests")
    yield from follows_the_seed(
        call, lambda seed: [quest.prize for quest in deal(answer, SIX_PRIZES, seed, 9)], "prizes"
    )


@step(STEP, starter_passes=True)
def shares_nothing(answer: Answer) -> Cases:
    """two generators share nothing"""
    for other_tables, seed in product([SIX_PRIZES, TWO_PRIZES], SEEDS):
        yield f"{describe(SIX_PRIZES, seed)}: first alone, and then in turn with another generator"
        alone = deal(answer, SIX_PRIZES, seed, 20)
        generator = answer.QuestGenerator(SIX_PRIZES, Random(seed))
        other = answer.QuestGenerator(other_tables, Random(seed + 1))
        in_turn = [(generator.generate(), other.generate())[0] for _ in alone]
        expect(
            in_turn == alone,
            "It gave different quests the second time. Keep the deck, the last prize, the tables "
            "and rng on self, not in a global or class variable.",
        )
