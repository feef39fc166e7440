"""The file of a save: reading it, and writing it without ever losing the old one."""

import sys
from pathlib import Path
from typing import Any

from lib.backstage.saving import clear_drafts
from sketches.common.backstage import stored
from sketches.quest.descent.rules import Descent
from sketches.quest.descent.save_format import VERSION, check, describe

MAX_BYTES = 20_000
UNFIT_WARNING = (
    "The old save is damaged or too new, so this game is not saved. The terminal says more."
)
CHANGED_WARNING = "Another game has changed the save file, so this game is not saved."


def default_path() -> Path:
    return stored.data_folder() / "descent.json"


class SaveFile:
    """One save, and what is known of it. With no path, nothing is ever read or written."""

    contents: dict[str, Any] | None
    claimed: dict[str, Any] | None  # the contents that this game may replace

    def __init__(self, path: Path | None):
        self.path = path
        self.unfit = False  # it is damaged or newer, and must be left alone
        self.failed = False  # the latest try at writing it
        if path:
            clear_drafts(path.resolve())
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
            with stored.my_turn(self.path):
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
    stored.write_stored(path, data)


def read_save(path: Path) -> dict[str, Any] | None:
    """The checked contents of the save, or None if there is none. A bad one raises ValueError."""
    try:
        return stored.read_stored(path, VERSION, MAX_BYTES, check)
    except ValueError as problem:
        fix = "It was not changed. To save again, move it away or use save=FILE."
        raise ValueError(f"The save {path} {problem}. {fix}") from None
