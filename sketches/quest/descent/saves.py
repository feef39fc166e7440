"""The Descent's save: what it holds, and its file. docs/quest.md has the format."""

import sys
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from lib.backstage import storage
from lib.backstage.storage import LARGEST, whole_number
from lib.quests import Quest, Tables
from lib.rewards import REWARD_KINDS, Statistics
from sketches.quest.descent.rules import Descent

MAX_BYTES = 20_000
UNFIT_WARNING = (
    "The old save is damaged or too new, so this game is not saved. The terminal says more."
)
CHANGED_WARNING = "Another game has changed the save file, so this game is not saved."

VERSION = 1
LONGEST = 100  # characters of any text in a save
MOST_REPLAYED = 1000  # quests that are generated again on loading, so that new ones follow
STATISTICS = [field.name for field in fields(Statistics)]  # a student may have added some
ALWAYS_SAVED = "health", "max_health", "ammo", "max_ammo", "gold", "quests"
STAGES = "guarded", "unguarded", "carried"


def default_path() -> Path:
    return storage.data_folder() / "descent.json"


class SaveFile:
    """One save, and what is known of it. With no path, nothing is ever read or written."""

    contents: dict[str, Any] | None
    claimed: dict[str, Any] | None  # the contents that this game may replace

    def __init__(self, path: Path | None):
        self.path = path
        self.unfit = False  # it is damaged or newer, and must be left alone
        self.failed = False  # the latest try at writing it
        if path:
            storage.clear_drafts(path.resolve())
        self.look()
        self.claimed = self.contents

    def claim(self) -> bool:
        """Agree to replace what the file holds now, and say whether it may be written at all."""
        self.claimed = self.contents
        return self.path is not None and not self.unfit

    def look(self) -> None:
        try:
            self.contents = read_save(self.path) if self.path else None
            self.unfit = False
        except ValueError as problem:
            if not self.unfit:
                print(problem, file=sys.stderr)
            self.contents, self.unfit = None, True

    def write(self, game: Descent) -> str:
        """Save the game. Returns a warning for the player if that could not be done."""
        self.failed = True
        if self.path is None:
            return UNFIT_WARNING
        try:
            with storage.my_turn(self.path):
                self.look()  # it may have changed since the game began
                if self.unfit:
                    return UNFIT_WARNING
                if self.contents not in (None, self.claimed):
                    print(f"{self.path}: {CHANGED_WARNING}", file=sys.stderr)
                    return CHANGED_WARNING
                write_save(self.path, game)
        except OSError as problem:
            warning = f"Cannot save ({problem.strerror}). Start with save=FILE to save elsewhere."
            print(f"{self.path}: {warning}", file=sys.stderr)
            return warning
        except ValueError as problem:  # a notebook, or a student's change, can do this
            return f"This game is not saved, because {problem}."
        self.contents = self.claimed = describe(game)
        self.failed = False
        return ""


def write_save(path: Path, game: Descent) -> None:
    """Raises ValueError, and keeps the old save, if the game could not be read back."""
    data = describe(game)
    check(data)
    storage.write_stored(path, data)


def read_save(path: Path) -> dict[str, Any] | None:
    """The checked contents of the save, or None if there is none. A bad one raises ValueError."""
    try:
        return storage.read_stored(path, VERSION, MAX_BYTES, check)
    except ValueError as problem:
        fix = "It was not changed. To save again, move it away or use save=FILE."
        raise ValueError(f"The save {path} {problem}. {fix}") from None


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
