"""Start any sketch in a real window. Every command that opens one goes through this file.

    python -m classroom.launcher FILE [OPTION ...]

py5's own runner leaves a frozen window after an error, and always reports success. This one shows
the student's line and some advice, closes the window, and gives the exit code 1.
"""

import atexit
import ctypes
import os
import re
import signal
import subprocess
import sys
import time
import traceback
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from classroom import ROOT, games
from classroom.running import advice
from classroom.running.screen import computers_fault
from classroom.running.sketch_file import SketchFile
from classroom.running.slips import sure_slips
from classroom.setup import machine
from lib.seeds import spelling
from sketches.common.backstage import py5_private
from sketches.common.backstage.crashes import exit_at_once
from sketches.common.backstage.options import CommonOptions, options_help, parse_options, save_shot
from sketches.common.backstage.startup import warn_of_hiding_files

Variables = dict[str, str]

END_WITH_PARENT = 1  # Linux's PR_SET_PDEATHSIG
FOR_ANY_SKETCH = "seed", "frames", "shot", "overwrite"
FINISHED_GAME = re.compile(rb"(?ms)^from sketches\.common.* read_options\(")
HELP = "Add options, as in seed=1 frames=60 shot=picture.png. Other words go to the sketch."


def play(file: Path, options: Sequence[str] = ()) -> int:
    """Play a sketch in a process of its own, and return its exit code."""
    games.refuse_if_missing(file)
    if {"help", "-h", "--help"} & set(options):
        kind = games.options_of(file)
        print(options_help(kind) if kind else HELP)
        return 0
    check_options(file, options)
    return launch(["classroom.launcher", str(file.resolve()), *options])


def check_options(file: Path, words: Sequence[str]) -> None:
    """Refuse a bad option now, and not after the seconds that Java takes to start."""
    if kind := games.options_of(file):
        parse_options(kind, list(words))
    else:
        our_options(words)


def our_options(words: Sequence[str]) -> CommonOptions:
    """Any other word is for the sketch itself."""
    ours = [word for word in words if word.partition("=")[0] in FOR_ANY_SKETCH]
    return parse_options(CommonOptions, ours)


def launch(words: Sequence[str], choose: Callable[[Variables], Variables] = dict) -> int:
    """Run `python -m WORDS`, a program that calls run(), and return its exit code.

    If no window can open here, say why and return 1. `choose` picks its environment variables.
    """
    prefix = Path(sys.prefix)
    if problem := machine.window_problem(prefix):
        print(problem, file=sys.stderr)
        return 1
    game = subprocess.Popen(
        [sys.executable, "-P", "-m", *words],
        env=machine.importing_from(ROOT, choose(machine.variables_with_java(prefix))),
        # It must not hear Ctrl-C, which makes Java crash. We end it ourselves.
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        preexec_fn=None if sys.platform == "win32" else ignore_ctrl_c,
    )
    try:
        while game.poll() is None:  # on Windows, Ctrl-C cannot interrupt game.wait()
            time.sleep(0.05)
    finally:
        game.kill()
        game.wait()
    return game.returncode


def ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":  # and end when we do, even if we are killed
        ctypes.CDLL(None).prctl(END_WITH_PARENT, signal.SIGKILL)


def run(
    file: Path,
    words: list[str],
    answer: Path | None = None,
    use_the_answer: Callable[[ModuleType], None] | None = None,
) -> None:
    """Play a sketch in this process.

    For `check --play`, a function can put a student's answer in the game before its window opens.
    """
    from jpype import JClass

    from sketches.common.backstage import java

    program, options = SketchFile(file, words), CommonOptions()
    here, own_file = Path.cwd(), answer or file
    # A finished game reads all its options itself, and they may name files in the user's folder.
    if not FINISHED_GAME.search(file.read_bytes()):
        options = our_options(words)
        os.chdir(file.parent)
    warn_of_hiding_files(file.parent)
    java.keep_windows_sharp()

    def open_window(javas_errors: Any, start: py5_private.Start) -> None:
        from sketches.common.backstage.crashes import close_on_error

        JClass("java.lang.System").setErr(javas_errors)
        program.start = start
        for slip in sure_slips(program.tree(), file):
            print(slip, end="\n\n", file=sys.stderr)
        if use_the_answer:
            use_the_answer(program.module)
        add_frames_and_shot(options, start)
        start.hooks = {name: partial(guarded, own_file, hook) for name, hook in start.hooks.items()}
        close_on_error(start.sketch)
        java.wait_for_slow_frames()
        atexit.register(java.hush)
        start.go()

    def load_and_run() -> None:
        program.start_py5()
        sys.path.append(str(here))  # py5-run-sketch finds modules there too
        py5_private.catch_starts(partial(open_window, JClass("java.lang.System").err))
        java.hush()  # or a load_image() at the top of the file would print a page of Java
        py5_private.catch_errors(partial(stop, own_file))
        if options.seed:
            from classroom.running.chance import Chance  # numpy is slow to import

            Chance().restart(as_number(options.seed))
        program.run()

    guarded(own_file, load_and_run)


def as_number(seed: str) -> int:
    """seed=7 gives the same random numbers here as in a test."""
    word = spelling(seed)
    return int(word) % 2**32 if word.isdecimal() else zlib.crc32(word.encode())


def add_frames_and_shot(options: CommonOptions, start: py5_private.Start) -> None:
    """Close the window after frames=, and save the picture for shot= when it closes."""

    def count_frames() -> None:
        sketch = start.sketch
        has_stopped = not py5_private.java_of(sketch).isLooping()
        if has_stopped or sketch.frame_count >= (options.frames or 0):
            sketch.exit_sketch()

    def add_to(name: str, more: Callable[[], None]) -> None:
        theirs = start.hooks.get(name, lambda: None)

        def both() -> None:
            theirs()
            more()

        start.hooks[name], start.parameters[name] = both, 0

    if options.frames:
        add_to("draw", count_frames)
    if options.shot:
        add_to("exiting", partial(save_shot, start.sketch, options))


def guarded(file: Path, function: Callable[..., object], *args: Any) -> None:
    try:
        function(*args)
    except SystemExit as ending:
        if isinstance(ending.code, str):
            print(ending.code, file=sys.stderr)
        exit_at_once(ending.code if isinstance(ending.code, int) else int(bool(ending.code)))
    except Exception as error:  # noqa: BLE001 - whatever it is, the student is told
        stop(file, error)


def stop(file: Path, error: BaseException | None) -> NoReturn:
    """Say what went wrong, and end the program. If `error` is None, Java has said it already."""
    if error and (fix := computers_fault(error)):
        print(fix, file=sys.stderr)
    elif error and advice.is_about(error, file):
        print(f"{file.name}: {advice.explain(error, file)}", file=sys.stderr)
    elif error:  # it is our own
        traceback.print_exception(error)
    exit_at_once(1)


if __name__ == "__main__":
    run(Path(sys.argv[1]), sys.argv[2:])
