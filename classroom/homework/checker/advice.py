"""Put an error in a student's code into a tutor's words, with the line that caused it."""

import linecache
import traceback
from pathlib import Path

from classroom.homework.checker.checks.tools import WrongAnswerError
from classroom.homework.checker.spelling import near_miss

LONGEST_MESSAGE = 300  # characters
ENDLESS = (
    "Look for a loop that never ends: does each pass bring it nearer to stopping? "
    "A search must remember where it has been."
)

# The program stopped for one of these reasons, and Python's own message would not help.
STOPS: dict[type[BaseException], str] = {
    EOFError: "Your code waits for input(), but nobody types during a check. Use the parameters, "
    'and put your own tests under if __name__ == "__main__":',
    SystemExit: "Your code ends the whole program, with exit(), quit() or sys.exit(). "
    "To leave a function, use return.",
    RecursionError: "A function keeps calling itself, deeper than Python allows. Give it a case "
    "in which it stops, and mark a place as visited before going on from it. Or use a loop.",
    MemoryError: f"Your code ran out of memory. {ENDLESS}",
}

HINTS: dict[type[BaseException], str] = {
    NameError: "Check the spelling, and that the name is imported or set before this line runs.",
    AttributeError: "Check the spelling, and that this is the kind of object you think it is.",
    IndexError: "The index is outside the list, or the list is empty. Test 0 <= index < length.",
    KeyError: "That key is not there. Test for it first, with `in`.",
    ImportError: "Check the module's name. An exercise does not need py5, and cannot import it.",
}
HINTS_BY_WORDS = {  # in Python's own message
    "read-only": "A maze never changes: work on maze.grid.copy() instead.",
    "'set' object is not subscriptable": "A set has no order: choose from sorted(the_set).",
}
OTHER_HINT = "Print the values that this line uses, and check again to see them."
CALL_HINT = "Give your classes, functions and parameters exactly the names that the task uses."


def explain(error: BaseException, file: Path) -> str:
    if isinstance(error, WrongAnswerError):
        return str(error)
    if isinstance(error, SyntaxError) and error.filename == str(file):
        fix = "Look there and just above for a missing colon, bracket or quote."
        if isinstance(error, IndentationError):
            fix = "Indent each block by four spaces more than the line that opens it."
        return f"Python cannot read your file: {error.msg}. {fix}{quote(file, error.lineno)}"
    line = last_line(traceback.extract_tb(error.__traceback__), file)
    for kind, advice in STOPS.items():
        if isinstance(error, kind):
            return advice + quote(file, line)
    hint = next((hint for kind, hint in HINTS.items() if isinstance(error, kind)), OTHER_HINT)
    hint = next((hint for words, hint in HINTS_BY_WORDS.items() if words in str(error)), hint)
    message = f"{type(error).__name__}: {str(error)[:LONGEST_MESSAGE]}".rstrip(".: ")
    if line is None:  # so it was our call that did not fit
        return f"{message}. {CALL_HINT}{misnamed_method(error)}"
    return f"{message}. {hint}{quote(file, line)}"


def misnamed_method(error: BaseException) -> str:
    if isinstance(error, AttributeError) and error.name:
        return near_miss(error.name, dir(type(error.obj)))
    return ""


def last_line(stack: traceback.StackSummary, file: Path) -> int | None:
    """The number of the student's line that was running, if one was."""
    return next((frame.lineno for frame in reversed(stack) if frame.filename == str(file)), None)


def quote(file: Path, line: int | None) -> str:
    if line is None:
        return ""
    return f"\n\nline {line}:  {linecache.getline(str(file), line).strip()[:LONGEST_MESSAGE]}"
