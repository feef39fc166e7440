"""Put an error in a student's code into a tutor's words, with the line that caused it."""

import linecache
import os
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path

from classroom import ROOT
from classroom.running.spelling import near_miss

Place = tuple[Path, int]  # a file, and the number of a line in it

LONGEST_MESSAGE = 300  # characters
LOOP = "Look for a loop that never ends: does each pass bring it nearer to stopping?"
ENDLESS = f"Your code was still running when its time was up. {LOOP}"
FULL = f"Your code fills the memory. {LOOP} Look also for a huge list."
STUCK = "Your code was stuck in one very long calculation. Look for a huge number or range."
DIED = "Python itself stopped in the middle of the code."


class WrongAnswerError(AssertionError):
    """The code does not do what was asked. The message is what a tutor would say."""


class CrashError(Exception):
    """A sketch has crashed, or never finishes a frame. Its cause is the sketch's own error."""


class ForbiddenError(PermissionError):
    def __init__(self, deed: str):
        super().__init__(f"The marker does not let an answer {deed}")


class WrongCallError(ValueError):
    """A test or a check has asked for something that makes no sense, such as an unknown key."""


class EndlessLoopError(BaseException):
    """It is not an Exception, so that a student's `except Exception` does not catch it."""


# The program stopped for one of these reasons, and Python's own message would not help.
STOPS: dict[type[BaseException], str] = {
    EndlessLoopError: ENDLESS,
    MemoryError: FULL,
    EOFError: "Your code waits for input(), but nobody types during a check. Use the parameters, "
    'and put your own tests under if __name__ == "__main__":',
    SystemExit: "Your code ends the whole program, with exit(), quit() or sys.exit(). "
    "To leave a function, use return.",
    RecursionError: "A function keeps calling itself, deeper than Python allows. Give it a case "
    "in which it stops, and mark a place as visited before going on from it. Or use a loop.",
}

HINTS: dict[type[BaseException], str] = {
    ForbiddenError: "It may save files beside itself, and needs nothing more.",
    UnboundLocalError: "To change a global variable inside a function, begin the function with "
    "`global` and the variable's name.",
    NameError: "Check the spelling, and that the name is imported or set before this line runs.",
    AttributeError: "Check the spelling, and that this is the kind of object you think it is.",
    IndexError: "The index is outside the list, or the list is empty. Test 0 <= index < length.",
    KeyError: "That key is not there. Test for it first, with `in`.",
    ImportError: "Check the module's name, and that its file is beside yours.",
}
HINTS_BY_WORDS = {  # in Python's own message
    "read-only": "A maze never changes: work on maze.grid.copy() instead.",
    "'set' object is not subscriptable": "A set has no order: choose from sorted(the_set).",
    "'tuple' object does not support item": "A tuple cannot be changed. Use a list, with square "
    "brackets, or make a new tuple.",
    "'str' object does not support item": "A string cannot be changed. Make a new one instead.",
    "import of py5 halted": "An exercise does not need py5, and cannot import it.",
}
OTHER_HINT = "Print the values that this line uses to see what they are."
CALL_HINT = "Give your classes, functions and parameters exactly the names that the task uses."


def explain(error: BaseException, file: Path, hint: str = "") -> str:
    line = quote_last(places_of(error), file)
    if isinstance(error, WrongAnswerError):
        return f"{error}{line}"
    if isinstance(error, SyntaxError):
        fix = "Look there and just above for a missing colon, bracket or quote."
        if isinstance(error, IndentationError):
            fix = "Indent each block by four spaces more than the line that opens it."
        return f"Python cannot read your file: {error.msg}. {hint or fix}{line}"
    for kind, advice in STOPS.items():
        if isinstance(error, kind):
            return f"{advice} {hint}".strip() + line
    hints = [
        hint,
        *(hint for words, hint in HINTS_BY_WORDS.items() if words in str(error)),
        "" if line else CALL_HINT + misnamed_method(error),  # it was our call that did not fit
        *(hint for kind, hint in HINTS.items() if isinstance(error, kind)),
        OTHER_HINT,
    ]
    words = str(error).partition(", options are:")[0]  # what follows is a long list, in Java
    for folder in file.parent, file.parent.parent, ROOT, sys.prefix:  # not the student's to know
        words = words.replace(f"{folder}{os.sep}", "") if len(Path(folder).parts) > 1 else words
    message = f"{type(error).__name__}: {words[:LONGEST_MESSAGE]}".rstrip(".: ")
    return f"{message}. {next(filter(None, hints))}{line}"


def misnamed_method(error: BaseException) -> str:
    if isinstance(error, AttributeError) and error.name:
        return near_miss(error.name, dir(type(error.obj)))
    return ""


def places_in(stack: traceback.StackSummary) -> list[Place]:
    return [(Path(frame.filename), frame.lineno or 0) for frame in stack]


def places_of(error: BaseException) -> list[Place]:
    """The lines that were running when the error came, with the innermost last."""
    places = places_in(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename:
        places.append((Path(error.filename), error.lineno or 0))
    return places


def is_students(path: Path, file: Path) -> bool:
    """Whether this is the answer, or a module of the student's own beside it."""
    if path == file or not path.is_relative_to(file.parent):
        return path == file
    is_ours = path.relative_to(file.parent).parts[0] in ("lib", "classroom")
    # Python's own files may be in the student's folder. An installed task is among Python's.
    is_pythons = path.is_relative_to(sys.prefix) and not file.is_relative_to(sys.prefix)
    return not (is_ours or is_pythons)


def quote_last(places: Iterable[Place], file: Path) -> str:
    """The innermost of the student's own lines, to go at the end of some advice."""
    for path, line in reversed(list(places)):
        if is_students(path, file):
            where = f"line {line}" if path == file else f"{path.name}, line {line}"
            return f"\n\n{where}:  {linecache.getline(str(path), line).strip()[:LONGEST_MESSAGE]}"
    return ""
