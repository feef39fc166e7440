"""The `sketchbook` command: read the verb, and pass the rest to the code that does the job.

Only the standard library is imported at the top, and a verb's module only when it is asked for.
So the command answers at once, and run.py can use some verbs before anything is installed.
"""

import argparse
import importlib
import io
import os
import re
import signal
import sys
import traceback
from pathlib import Path
from typing import NoReturn

from classroom import __version__, games
from classroom.setup import machine, student_copy
from lib.reading.textfile import typed_path

# For each verb: its module under classroom, with add_arguments(parser) and run(args), and its job.
VERBS = {
    "list": ("", "list the games"),
    "play": ("", "play a game or any sketch file, as in: play keymaster seed=maple level=3"),
    "watch": ("watch.command", "pause, rewind and edit any sketch while it runs, in your browser"),
    "copy": ("setup.student_copy", "make a copy of the games and lessons to edit"),
    "new": ("new.command", "write the start of your own game, bot or assignment"),
    "verify": ("homework.verify", "test an assignment of your own before you hand it out"),
    "handout": ("homework.handout", "write the starter code and the task sheet for a class"),
    "check": ("homework.check", "check one answer to an assignment or an exercise"),
    "mark": ("homework.mark.command", "mark a whole class, from a folder or a zip"),
    "review": ("homework.mark.review", "after mark, see and mark each answer in the browser"),
    "gallery": ("homework.gallery", "make a web page that shows a class's sketches, moving"),
    "race": ("race.contest", "race a class's Key Master bots, from a folder or a zip"),
    "maze": ("worksheet.printout", "make a maze or a level for a worksheet"),
    "bundle": ("bundle.windows_zip", "zip the games, to play on Windows with nothing installed"),
    "doctor": ("setup.doctor", "test Python, Java, the display, OpenGL and sound"),
}
HELP = ("help", "-h", "--help")
# In a copy, these use the copy's code.
OWN_CODE_VERBS = VERBS.keys() - {"copy", "doctor"}


class Parser(argparse.ArgumentParser):
    """A parser that answers a mistake with one line, not with its whole usage."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def verb_table() -> str:
    return "\n".join(f"  {verb:<11}{job}" for verb, (_, job) in VERBS.items())


def list_games() -> int:
    for name in games.names():
        print(f"{name:<14}{games.summary(name)}".rstrip())
    return 0


def play(words: list[str]) -> int:
    choices = ", ".join(games.names())
    if not words:
        raise ValueError(f"Name a game to play: choose from {choices}.")
    if words[0] in HELP:
        print("usage: sketchbook play GAME [OPTION ...]\n       sketchbook play FILE.py\n")
        print(f"The games: {choices}")
        print("To see a game's options: sketchbook play GAME --help")
        return 0
    from classroom import launcher

    is_a_file = words[0].lower().endswith(".py")
    return launcher.play(
        typed_path(words[0]) if is_a_file else games.sketch_file(words[0]), words[1:]
    )


def run_verb(verb: str, words: list[str]) -> int:
    name, job = VERBS[verb]
    parser = Parser(f"sketchbook {verb}", description=job)
    if verb == "list":
        parser.parse_args(words)
        return list_games()
    module = importlib.import_module(f"classroom.{name}")
    module.add_arguments(parser)
    return int(module.run(parser.parse_args(words)))


def dispatch(verb: str = "help", *words: str) -> int:
    if verb == "help" and words and words[0] in VERBS:
        return dispatch(words[0], "--help")
    if verb in HELP:
        print(f"usage: sketchbook [--help] [--version] COMMAND ...\n\n{verb_table()}\n")
        print("To learn more about a command: sketchbook COMMAND --help")
        return 0
    if verb == "--version":
        print(f"sketchbook {__version__}")
        return 0
    if verb == "play":
        return play(list(words))
    if verb in VERBS:
        return run_verb(verb, list(words))
    if games.is_game(verb):
        return play([verb, *words])
    raise ValueError(f"There is no command called {verb!r}: choose from {', '.join(VERBS)}.")


def main(words: list[str]) -> int:
    """Do what the words ask, and return the exit code: 2 if they hold a mistake."""
    try:
        return dispatch(*words)
    except ValueError as mistake:
        if not is_raised_on_purpose(mistake):
            mistake.add_note("This is a fault in the sketchbook, and not in what you typed.")
            raise
        print(mistake, file=sys.stderr)
        return 2
    except BrokenPipeError:  # whoever was reading, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130  # what shells report for Ctrl-C


def is_raised_on_purpose(error: ValueError) -> bool:
    """We raise ValueError to refuse what a user gave us. One from Python itself is our own bug."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    is_ours = frame.f_globals["__name__"].partition(".")[0] in ("classroom", "lib", "sketches")
    return is_ours and bool(re.search(r"\braise\b", traceback.format_tb(error.__traceback__)[-1]))


def start() -> int:
    """Run the command line with the code in this folder."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # tidy up as after Ctrl-C
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)  # and when the terminal is closed
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a student's name may have any letters
    return main(sys.argv[1:])


def script() -> int:
    """Where the installed `sketchbook` begins. Inside a copy, it lets the copy do the work."""
    words = sys.argv[1:]
    if words and (words[0] in OWN_CODE_VERBS or games.is_game(words[0])):
        copy = student_copy.enclosing_copy(Path.cwd())
        if copy and copy != games.ROOT:
            return run_from(copy, Path(sys.executable), words, dict(os.environ))
    return start()


def run_from(root: Path, python: Path, words: list[str], env: dict[str, str]) -> int:
    """Hand the words over to the command whose code is under `root`."""
    # -P keeps the user's folder off sys.path: their own random.py must not hide Python's.
    command = [str(python), "-P", "-m", "classroom", *words]
    return machine.hand_over(command, machine.importing_from(root, env))
