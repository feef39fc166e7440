"""`check --play`: run a real game with a student's code in place of ours.

    python -m classroom.homework.in_a_game FOLDERS FILE [OPTION ...]

An exercise's play.py names the GAME and its OPTIONS. The game is imported first. Then use(answer)
in play.py replaces some of our names, before setup() makes the game. No file is changed.
"""

import importlib
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from types import ModuleType

from classroom import games, launcher
from classroom.homework.answers import as_utf_8, load, read_answer
from classroom.homework.task import Task, import_from_folder
from classroom.running.advice import EndlessLoopError
from classroom.running.confinement import Copy, confine, safe_variables, temporary_files_of_java
from classroom.running.runner import package_folders
from classroom.running.watchdog import raise_in
from lib.backstage.storage import check_new, write_whole
from lib.reading.textfile import typed_path
from sketches.keymaster.bot import STUCK_SECONDS, Bot, BotError, no_answer

SHOT = "shot.png"  # the game saves it in its own folder, and we move it to where it was asked for


def prepare(tasks: list[Task], file: Path, options: list[str]) -> Callable[[], int]:
    """Refuse bad options now, not after Java has started. Return what starts the game."""
    shot_file(options)
    if tasks[0].is_sketch:
        launcher.our_options(options)
        return partial(start, "", file, options)
    hooks = {
        str(task.folder): import_from_folder(task.folder / "play.py")
        for task in tasks
        if (task.folder / "play.py").is_file()
    }
    if not hooks:
        raise ValueError(f"{tasks[0].title} is not a part of any game: leave out --play.")
    # Only one game can start, with every exercise in the file that is a part of it.
    game = next(iter(hooks.values())).GAME
    hooks = {folder: hook for folder, hook in hooks.items() if game == hook.GAME}
    clashes = [name for hook in hooks.values() for name in getattr(hook, "CLASHES", ())]
    for option in options:
        if option.partition("=")[0] in clashes:
            raise ValueError(f"With {option}, the game would not use your code: leave it out.")
    launcher.check_options(games.sketch_file(game), options)
    options = [*sorted({option for hook in hooks.values() for option in hook.OPTIONS}), *options]

    return partial(start, os.pathsep.join(hooks), file, options)


def shot_file(options: list[str]) -> Path | None:
    """The file that shot= names. Raises ValueError if that would replace a file unasked."""
    shots = [option.partition("=")[2] for option in options if option.startswith("shot=")]
    shot = typed_path(shots[-1]) if shots else None
    check_new(shot, "overwrite" in options)
    return shot


def start(folders: str, file: Path, options: list[str]) -> int:
    """The game runs confined, in a copy of the answer's folder, as the checks do."""
    print("Starting the game with your code.", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch).resolve()
        copy = Copy(file.name, {file.name: as_utf_8(read_answer(file))}, file.absolute().parent)
        program = ["classroom.homework.in_a_game", folders]
        inside = [f"shot={folder / SHOT}" if each.startswith("shot=") else each for each in options]
        words = [*program, str(copy.make(folder / "answer")), *inside]
        packages = {"PYTHONPATH": os.pathsep.join(package_folders())}
        code = launcher.launch(words, lambda ours: safe_variables(ours, folder) | packages)
        if (folder / SHOT).is_file() and (shot := shot_file(options)):
            write_whole(shot, (folder / SHOT).read_bytes())
    return code


def replace(module: str, name: str, theirs: object) -> None:
    """Give a name in one module another meaning."""
    names = vars(importlib.import_module(module))
    if name not in names:
        sys.exit(f"--play needs {name} in {module}, which no longer has it: put it back.")
    names[name] = theirs


class BotInThisProcess(Bot):
    """A confined game may not start a process for its bot, so a timer stops an endless loop."""

    def call(self, function: Callable[..., object], *arguments: object) -> object:
        timer = threading.Timer(STUCK_SECONDS, raise_in, [threading.get_ident(), EndlessLoopError])
        timer.start()
        try:
            return super().call(function, *arguments)
        except EndlessLoopError as error:
            raise BotError(no_answer(self.place_of(error), STUCK_SECONDS)) from None
        finally:
            timer.cancel()


def main(folders: str, file: str, *options: str) -> None:
    import py5_tools

    py5_tools.add_options(*temporary_files_of_java())
    if not folders:
        launcher.run(Path(file), list(options))
        return
    hooks = [import_from_folder(Path(folder, "play.py")) for folder in folders.split(os.pathsep)]
    game = hooks[0].GAME

    def use_the_answer(sketch: ModuleType) -> None:
        sys.modules[f"sketches.{game}.{game}"] = sketch
        replace("sketches.keymaster.bot", "BotProcess", BotInThisProcess)
        with chdir(Path(file).parent):
            answer = load(Path(file))
        for hook in hooks:
            hook.use(answer)

    launcher.run(games.sketch_file(game), list(options), Path(file), use_the_answer)


if __name__ == "__main__":
    sys.dont_write_bytecode = True  # it may not write beside our files
    confine(Path(sys.argv[2]).parents[1])  # the folder that start() made
    main(*sys.argv[1:])
