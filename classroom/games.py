"""Find the games, and start them. A game is any sketches/NAME/NAME.py.

Only the standard library may be imported here, since run.py uses this before set-up.
"""

import ctypes
import importlib
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from classroom import ROOT as ROOT
from classroom.setup import machine

if TYPE_CHECKING:
    from sketches.common.backstage.options import CommonOptions

Variables = dict[str, str]
END_WITH_PARENT = 1  # Linux's PR_SET_PDEATHSIG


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


def summary(name: str) -> str:
    """The first line of a game's docstring. The file is not run, since that would start Java."""
    text = sketch_file(name).read_text(encoding="utf-8", errors="replace")
    return text.splitlines()[0].strip('"') if text.startswith('"""') else ""


def options_of(name: str) -> "type[CommonOptions] | None":
    """The class Options in a game's options.py. A student's own game may have none."""
    if not sketch_file(name).with_name("options.py").exists():
        return None
    from sketches.common.backstage.options import CommonOptions

    kind = getattr(importlib.import_module(f"sketches.{name}.options"), "Options", None)
    return kind if kind and issubclass(kind, CommonOptions) else None


def play(name: str, options: Sequence[str] = ()) -> int:
    """Run a game in the user's own folder, and return its exit code."""
    # Not py5-run-sketch, which reports success even for a sketch with a syntax error.
    return launch([str(sketch_file(name)), "--sketch-args", *options])


def play_file(file: Path, options: Sequence[str] = ()) -> int:
    """Run any sketch file, and return its exit code."""
    if not file.is_file():
        raise ValueError(
            f"There is no file {file}: check its name, and the folder that you are in."
        )
    return launch(["-P", "-m", "classroom.sketch_runner", str(file.resolve()), *options])


def launch(arguments: Sequence[str], choose: Callable[[Variables], Variables] = dict) -> int:
    """Run `python ARGUMENTS`, a program that opens a py5 window, and return its exit code.

    If no window can open here, say why and return 1. `choose` picks its environment variables.
    """
    prefix = Path(sys.prefix)
    if problem := machine.window_problem(prefix):
        print(problem, file=sys.stderr)
        return 1
    env = machine.importing_from(ROOT, choose(machine.variables_with_java(prefix)))
    game = start([sys.executable, *arguments], env)
    try:
        while game.poll() is None:  # on Windows, Ctrl-C cannot interrupt game.wait()
            time.sleep(0.05)
    finally:
        game.kill()
        game.wait()
    return game.returncode


def start(command: list[str], env: dict[str, str]) -> subprocess.Popen[bytes]:
    """Start a game that does not hear Ctrl-C, which makes Java crash. We end it ourselves."""
    if sys.platform == "win32":
        return subprocess.Popen(command, env=env, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP)

    def prepare() -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if sys.platform == "linux":  # even if we are killed
            ctypes.CDLL(None).prctl(END_WITH_PARENT, signal.SIGKILL)

    return subprocess.Popen(command, env=env, preexec_fn=prepare)
