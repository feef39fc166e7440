"""Catch a sketch's crashes and endless loops, and explain them with the student's line.

A crash ends only one statement of setup(), draw() or another hook, and the next one runs. That is
how a broken later step leaves the marks of the earlier ones alone. judging.py makes one exception.
"""

import ctypes
import sys
import threading
import traceback
from pathlib import Path
from time import process_time, sleep

from classroom.homework.checker import advice
from classroom.homework.checker.checks.tools import WrongAnswerError

# Seconds of the processor's time, which a busy machine does not stretch, for one statement.
PATIENCE = 5.0
PATIENCE_NEXT_TIME = 0.3  # for a statement that has been endless before

ENDLESS = (
    "Your sketch never finishes this frame. Look for a loop that never ends. py5 calls draw() "
    "again and again by itself, so you need no loop to wait for a key or to keep the game going."
)
HINTS: dict[type[BaseException], str] = {
    UnboundLocalError: "To change a global variable inside a function, begin the "
    "function with `global` and the variable's name.",
    ImportError: "Check the module's name, and that its file is in your sketch's folder.",
}


class EndlessLoopError(BaseException):
    """Not an Exception, so that a student's `except Exception` does not swallow it."""


class Crashes:
    def __init__(self, file: Path):
        self.file = file
        self.first = ""  # the explanation of the first crash in this check
        self.first_line = 0  # where the statement with that crash begins
        self.plays_on = True  # if not, a crash ends the whole sketch, as it does for a player
        self.stuck: set[int] = set()  # lines that were endless in this check
        self.ever_stuck: set[int] = set()
        self.running: tuple[int, int] | None = None  # a line, and the thread that runs it
        threading.Thread(target=self.watch, daemon=True).start()

    def forget(self) -> None:
        self.first = ""
        self.stuck.clear()

    def begin(self, line: int) -> bool:
        """Start the clock for the statement at this line, and say whether to run it."""
        self.running = line, threading.get_ident()
        return line not in self.stuck and (self.plays_on or not self.first)

    def end(self) -> None:
        self.running = None

    def note(self, line: int) -> None:
        """Remember the error that is being handled."""
        self.end()
        error = sys.exception()
        if isinstance(error, EndlessLoopError):
            self.stuck.add(line)
            self.ever_stuck.add(line)
        if error and not self.first:
            self.first, self.first_line = explain(error, self.file), line

    def watch(self) -> None:
        watched, since = None, 0.0
        while True:
            sleep(0.05)
            if (running := self.running) is None or running is not watched:
                watched, since = running, process_time()
                continue
            line, thread = running
            patience = PATIENCE_NEXT_TIME if line in self.ever_stuck else PATIENCE
            if process_time() - since > patience and self.running is running:
                since = process_time()
                stop = ctypes.py_object(EndlessLoopError)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), stop)


def is_students(path: str, file: Path) -> bool:
    """Whether this is the sketch, or a module of the student's own beside it."""
    place = Path(path)
    if not place.is_relative_to(file.parent) or place.is_relative_to(sys.prefix):
        return False
    return place.relative_to(file.parent).parts[0] not in ("lib", "classroom")


def explain(error: BaseException, file: Path) -> str:
    if isinstance(error, WrongAnswerError):
        return str(error)
    stack = traceback.extract_tb(error.__traceback__)
    paths = [frame.filename for frame in stack]
    if isinstance(error, SyntaxError):
        paths.append(error.filename or "")
    culprit = next((Path(path) for path in reversed(paths) if is_students(path, file)), file)
    where = "" if culprit == file else f"In {culprit.name}: "
    line = advice.quote(culprit, advice.last_line(stack, culprit))
    if isinstance(error, EndlessLoopError):
        return where + ENDLESS + line
    for kind, hint in HINTS.items():
        if isinstance(error, kind):
            return f"{where}{kind.__name__}: {error}. {hint}{line}"
    if "Cannot call the size() method here" in str(error):
        return f"{where}size() must be the first thing that setup() does.{line}"
    return where + advice.explain(error, culprit)
