"""What a save holds: from a Descent to plain data, and back. docs/quest.md has the format."""

from dataclasses import asdict, fields
from typing import Any

from lib.quests import Quest, Tables
from lib.rewards import REWARD_KINDS, Statistics
from sketches.common.backstage.stored import LARGEST, whole_number
from sketches.quest.descent.rules import Descent

VERSION = 1
LONGEST = 100  # characters of any text in a save
MOST_REPLAYED = 1000  # quests that are generated again on loading, so that new ones follow
STATISTICS = [field.name for field in fields(Statistics)]  # a student may have added some
ALWAYS_SAVED = "health", "max_health", "ammo", "max_ammo", "gold", "quests"
STAGES = "guarded", "unguarded", "carried"


def describe(game: Descent) -> dict[str, Any]:
    """The state worth keeping. Levels are left out: the seed and the depth make them again."""
    quest = None
    if game.quest:
        quest = capped(asdict(game.quest) | {"depth": game.quest_depth, "stage": stage_of(game)})
    data = {
        "version": VERSION,
        "seed": str(game.seed),
        "depth": game.depth,
        "deepest": game.deepest,
        "bosses": game.bosses,
        "weapon": game.weapon,
        "hero": capped({name: getattr(game.player, name) for name in STATISTICS}),
        "quest": quest,
    }
    return capped(data)


def capped(table: dict[str, Any]) -> dict[str, Any]:
    """A number that is too large for a save is saved as the largest one."""
    return {name: min(x, LARGEST) if type(x) is int else x for name, x in table.items()}


def stage_of(game: Descent) -> str:
    if game.carrying:
        return "carried"
    return "guarded" if game.guarded else "unguarded"


def check(data: dict[str, Any]) -> None:
    text(data, "seed")
    deepest = whole_number(data, "deepest", 0)
    whole_number(data, "depth", 0, deepest)
    whole_number(data, "bosses", 0)
    whole_number(data, "weapon", 1)
    hero = data.get("hero")
    for name in STATISTICS:
        if name in ALWAYS_SAVED or name in data["hero"]:
            whole_number(hero, name, 0)
    for name in "health", "ammo":
        whole_number(hero, name, 0, whole_number(hero, f"max_{name}", 1))
    if "quest" not in data:
        raise ValueError("quest is missing")
    if (quest := data["quest"]) is not None:
        text(quest, "item")
        text(quest, "attribute")
        whole_number(quest, "amount", 1)
        whole_number(quest, "depth", 1)
        for name, choices in ("reward", REWARD_KINDS), ("stage", STAGES):
            if text(quest, name) not in choices:
                raise ValueError(f"{name} should be one of {', '.join(choices)}")


def text(table: object, name: str) -> str:
    value = table.get(name) if isinstance(table, dict) else None
    if not isinstance(value, str) or not value.strip() or len(value) > LONGEST:
        raise ValueError(f"{name} should be text of 1 to {LONGEST} letters")
    value.encode()  # a ValueError for half a character, which JSON can spell
    return value


def restore(data: dict[str, Any], tables: Tables | None, quests_to_win: int | None) -> Descent:
    game = Descent(data["seed"], tables, quests_to_win)
    game.deepest, game.bosses, game.weapon = data["deepest"], data["bosses"], data["weapon"]
    for name in data["hero"].keys() & STATISTICS:
        setattr(game.player, name, data["hero"][name])
    if quest := data["quest"]:
        game.quest = Quest(quest["item"], quest["attribute"], quest["reward"], quest["amount"])
        game.quest_depth = quest["depth"]
        game.guarded, game.carrying = quest["stage"] == "guarded", quest["stage"] == "carried"
    for _ in range(min(game.player.quests + bool(quest), MOST_REPLAYED)):
        game.generator.generate()
    if data["depth"] > 0:
        game.enter(data["depth"])
    return game
