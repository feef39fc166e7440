"""Saving a Descent as a small JSON file, and loading it again. docs/descent.md has the format."""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from lib.quests import REWARD_WORDS, Quest, Tables
from lib.textfile import read_text
from sketches.quest.descent.rules import Descent

VERSION = 1
MAX_BYTES = 20_000
LARGEST = 10**9  # of any number in a save
LONGEST = 100  # characters of any text in a save
MOST_REPLAYED = 1000  # quests that are drawn again on loading, so that new ones follow
HERO_LOWEST = {"health": 0, "max_health": 1, "ammo": 0, "max_ammo": 1, "gold": 0, "quests": 0}
KEPT = "The old save is damaged or too new, so this game is not saved. The terminal says more."
STAGES = "guarded", "unguarded", "carried"


def default_path() -> Path:
    return user_data_path("game-sketchbook", appauthor=False) / "descent.json"


class SaveFile:
    """One save, and what is known of it. With no path, nothing is ever read or written."""

    contents: dict[str, Any] | None
    claimed: dict[str, Any] | None  # the contents that this game may replace

    def __init__(self, path: Path | None):
        self.path = path
        self.unfit = False  # it is damaged or newer, and must be left alone
        self.failed = False  # the latest try at writing it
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
        self.look()  # it may have changed since the game began
        self.failed = True
        if self.path is None or self.unfit:
            return KEPT
        if self.contents not in (None, self.claimed):
            return "Another game has saved since. Its save is kept, and this game is not saved."
        try:
            write_save(self.path, game)
        except OSError as problem:
            warning = f"Cannot save ({problem.strerror}). Start with save=FILE to save elsewhere."
            print(f"{self.path}: {warning}", file=sys.stderr)
            return warning
        self.contents = self.claimed = describe(game)
        self.failed = False
        return ""


def describe(game: Descent) -> dict[str, Any]:
    """The state worth keeping. Levels are left out: the seed and the depth make them again."""
    quest = None
    if game.quest:
        quest = asdict(game.quest) | {"depth": game.quest_depth, "stage": stage_of(game)}
    return {
        "version": VERSION,
        "seed": str(game.seed),
        "depth": game.depth,
        "deepest": game.deepest,
        "bosses": game.bosses,
        "weapon": game.weapon,
        "hero": {name: getattr(game.player, name) for name in HERO_LOWEST},
        "quest": quest,
    }


def stage_of(game: Descent) -> str:
    if game.carrying:
        return "carried"
    return "guarded" if game.guarded else "unguarded"


def write_save(path: Path, game: Descent) -> None:
    """Write beside the save and then swap, so that a crash leaves the old one or the new one."""
    path = path.resolve()  # a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8") as file:
            json.dump(describe(game), file, indent=2)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_save(path: Path) -> dict[str, Any] | None:
    """The checked contents of the save, or None if there is none. ValueError if it is unfit."""
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists() raises in a locked folder
        return None
    mend = "It is kept as it is: move it away, or use save=FILE, to save again."
    try:
        data = json.loads(read_text(path, MAX_BYTES))
        if whole_number(data, "version", 1) <= VERSION:
            check(data)
            return dict(data)
    except (ValueError, RecursionError) as problem:
        cause = str(problem).removeprefix(f"{path} ")
        raise ValueError(f"The save {path} is damaged ({cause}). {mend}") from None
    raise ValueError(f"The save {path} is from a newer version of the game. {mend}")


def check(data: dict[str, Any]) -> None:
    text(data, "seed")
    deepest = whole_number(data, "deepest", 0)
    whole_number(data, "depth", 0, deepest)
    whole_number(data, "bosses", 0)
    whole_number(data, "weapon", 1)
    hero = data.get("hero")
    for name, lowest in HERO_LOWEST.items():
        whole_number(hero, name, lowest)
    for name in "health", "ammo":
        whole_number(hero, name, HERO_LOWEST[name], whole_number(hero, f"max_{name}", 1))
    if "quest" not in data:
        raise ValueError("quest is missing")
    if (quest := data["quest"]) is not None:
        text(quest, "item")
        text(quest, "attribute")
        whole_number(quest, "amount", 1)
        whole_number(quest, "depth", 1)
        for name, choices in ("reward", REWARD_WORDS), ("stage", STAGES):
            if text(quest, name) not in choices:
                raise ValueError(f"{name} should be one of {', '.join(choices)}")


def whole_number(table: object, name: str, low: int, high: int = LARGEST) -> int:
    value = table.get(name) if isinstance(table, dict) else None
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} should be a whole number from {low} to {high}")
    return value


def text(table: object, name: str) -> str:
    value = table.get(name) if isinstance(table, dict) else None
    if not isinstance(value, str) or not value.strip() or len(value) > LONGEST:
        raise ValueError(f"{name} should be text of 1 to {LONGEST} letters")
    value.encode()  # a ValueError for half a character, which JSON can spell
    return value


def restore(data: dict[str, Any], tables: Tables | None, quests_to_win: int | None) -> Descent:
    game = Descent(data["seed"], tables, quests_to_win)
    game.deepest, game.bosses, game.weapon = data["deepest"], data["bosses"], data["weapon"]
    for name in HERO_LOWEST:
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
