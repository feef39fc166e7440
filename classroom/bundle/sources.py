"""The top of the zip: the source files of this copy, and a launcher for each game."""

import json
import re
from importlib import metadata
from pathlib import Path

from classroom import games
from classroom.bundle.archive import Contents, windows_text
from classroom.setup.copying import files_in, is_an_answer
from classroom.setup.environment import say

DATA = Path(__file__).parent / "data"
PROJECT = "game-sketchbook"  # the name that pip knows us by
SOURCES = (
    *("lib", "sketches", "classroom/exercises"),
    *("classroom/__init__.py", "classroom/launcher.py", "classroom/games.py", "classroom/running"),
    *("classroom/setup/__init__.py", "classroom/setup/machine.py"),
)
LONGEST_NAME = 130  # letters: half of what Windows allows in a path, the rest being the player's
WINDOWS_REFUSES = re.compile(
    r"""[<>:"|?*\\\x00-\x1f]                               # these characters,
      | [ .](/|$)                                          # a space or a dot at the end,
      | (^|/)(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|/|$)   # and the names of devices
    """,
    re.IGNORECASE | re.VERBOSE,
)


def contents() -> Contents:
    if not games.names():
        raise ValueError(f"There is no game in {games.ROOT}: add a sketches/NAME/NAME.py.")
    launcher = windows_text((DATA / "launcher.bat").read_text(encoding="utf-8"))
    return {
        **{f"{name}.bat": launcher for name in games.names()},
        "README.txt": windows_text((DATA / "README.txt").read_text(encoding="utf-8")),
        **our_licence(),
        **source_files(),
        "runtime/start.py": DATA / "start.py",
    }


def source_files() -> Contents:
    chosen: Contents = {}
    for file in [file for source in SOURCES for file in files_in(games.ROOT / source)]:
        name = file.relative_to(games.ROOT).as_posix()
        if kind := leftover(file):
            say(f"Leaving out {name}, which is {kind}.")
        elif not is_an_answer(file, games.ROOT):
            chosen[name] = file
    check_names(list(chosen))
    return chosen


def leftover(file: Path) -> str | None:
    """What this file is, if playing or bundling left it among the sources."""
    if file.match("hs_err_pid*.log"):
        return "Java's report of a crash"
    if file.suffix.lower() == ".zip":
        return "a zip"
    return "a saved game" if is_save(file) else None


def is_save(file: Path) -> bool:
    """The option save=FILE can give a save any name, so only its contents tell."""
    try:
        data = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return False
    return isinstance(data, dict) and data.keys() >= {"version", "seed", "depth", "hero"}


def check_names(names: list[str]) -> None:
    """Refuse now a name that Windows would refuse later, on someone else's computer."""
    seen: dict[str, str] = {}
    for name in names:
        if WINDOWS_REFUSES.search(name) or not name.isprintable():
            raise ValueError(f"Windows allows no file called {name!r}: rename it.")
        if len(name) > LONGEST_NAME:
            raise ValueError(
                f"{name} is too long for Windows: shorten it to {LONGEST_NAME} letters."
            )
        if (twin := seen.setdefault(name.lower(), name)) != name:
            raise ValueError(f"Windows treats {twin} and {name} as one file: rename one of them.")


def project_file(name: str) -> Path | None:
    """A file that a download of the project has, but an installed wheel does not."""
    file = games.ROOT / name
    return file if file.is_file() and (games.ROOT / "run.py").is_file() else None


def our_licence() -> Contents:
    if file := project_file("LICENSE"):
        return {"LICENSE.txt": file}
    for installed in metadata.distributions(name=PROJECT):
        if text := installed.read_text("licenses/LICENSE"):
            return {"LICENSE.txt": windows_text(text)}
    return {}
