"""Find the games. A game is any sketches/NAME/NAME.py.

Only the standard library may be imported here, since run.py uses this before set-up.
"""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING

from classroom import ROOT as ROOT

if TYPE_CHECKING:
    from sketches.common.backstage.options import CommonOptions


def names() -> list[str]:
    files = sorted(ROOT.glob("sketches/*/*.py"))
    return [file.stem for file in files if file.stem == file.parent.name]


def is_game(name: str) -> bool:
    return name.lower() in map(str.lower, names())


def sketch_file(name: str) -> Path:
    """The file that runs a game. The name may be in any case."""
    for known in names():
        if known.lower() == name.lower():
            return ROOT / "sketches" / known / f"{known}.py"
    raise ValueError(f"There is no game called {name!r}: choose from {', '.join(names())}.")


def file_to_open(word: str) -> Path:
    """The sketch file of the game with this name, or else the file with this name."""
    if is_game(word):
        return sketch_file(word)
    if Path(word).is_file():
        return Path(word).resolve()
    choices = ", ".join(names())
    raise ValueError(f"There is no game or file called {word!r}: the games are {choices}.")


def refuse_if_missing(file: Path) -> None:
    if not file.is_file():
        fix = "check its name, and the folder that you are in."
        games = f" For a game, give only its name: {', '.join(names())}." if names() else ""
        raise ValueError(f"There is no file {file}: {fix}{games}")


def summary(name: str) -> str:
    """The first line of a game's docstring. The file is not run, since that would start Java."""
    text = sketch_file(name).read_text(encoding="utf-8", errors="replace")
    return text.splitlines()[0].strip('"') if text.startswith('"""') else ""


def options_of(file: Path) -> "type[CommonOptions] | None":
    """The class Options in a finished game's options.py. Any other sketch has none."""
    name = file.stem
    is_a_game = is_game(name) and file.resolve() == sketch_file(name)
    if not (is_a_game and file.with_name("options.py").exists()):
        return None
    from sketches.common.backstage.options import CommonOptions

    kind = getattr(importlib.import_module(f"sketches.{name}.options"), "Options", None)
    return kind if kind and issubclass(kind, CommonOptions) else None
