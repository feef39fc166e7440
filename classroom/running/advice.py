"""Put an error in a student's code into a tutor's words, with the line that caused it.

The launcher, the tests, the marker and the notebooks all explain errors through this file.
"""

import ast
import linecache
import os
import re
import sys
import traceback
from collections.abc import Iterable
from contextlib import suppress
from inspect import ismodule
from pathlib import Path, PureWindowsPath
from types import FrameType

from classroom import ROOT
from classroom.running.spelling import near_miss, suggestion
from sketches.common.backstage.py5_private import as_written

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
    EOFError: "Your code waits for input(), but nobody can type here. In a sketch, use "
    "key_pressed(). In an exercise, use the parameters, and put your own tests under "
    'if __name__ == "__main__":',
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
    "can only concatenate str": 'To join text and a number, write f"Score: {score}".',
    "invalid character": "Type that sign again, with an English keyboard.",
    "Maybe you meant '=='": "To compare two values, write ==.",
    "import of py5 halted": "An exercise does not need py5, and cannot import it.",
}
OTHER_HINT = "Print the values that this line uses to see what they are."
CALL_HINT = "Give your classes, functions and parameters exactly the names that the task uses."
NO_LOOP_NEEDED = (
    "py5 calls draw() again and again by itself, so you need no loop to wait for a key or to keep "
    "the game going."
)
NOT_SETUP_AGAIN = (
    "Do not call setup() yourself, because size() works only once. Move what should happen again "
    "into a function of your own, and call that from both places."
)
COLOURED = "fill", "stroke", "background", "tint", "color"
JAVA_REFUSES = re.compile(r"(?s)No matching overloads found for [\w.*]+\.(\w+)\((.*?)\).*")


def explain(error: BaseException, file: Path) -> str:
    """One sentence about the error, and the student's line. `file` is their program."""
    return sentence(error, file) + quote_last(places_of(error), file)


def is_about(error: BaseException, file: Path) -> bool:
    """Whether the error comes from the student's code, and not from ours."""
    is_own = any(is_students(path, file) for path, _ in places_of(error))
    return is_own or isinstance(error, WrongAnswerError)


def sentence(error: BaseException, file: Path) -> str:
    if isinstance(error, WrongAnswerError):
        return str(error)
    by_words = [hint for words, hint in HINTS_BY_WORDS.items() if words in str(error)]
    if isinstance(error, SyntaxError):
        fix = "Look there and just above for a missing colon, bracket or quote."
        if isinstance(error, IndentationError):
            fix = "Indent each block by four spaces more than the line that opens it."
        return f"Python cannot read your file: {with_a_stop(error.msg)} {[*by_words, fix][0]}"
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = [frame for frame in frames if is_students(Path(frame.f_code.co_filename), file)]
    hint = about_a_sketch(error, frames, own, file) if own and sys.modules.get("py5") else ""
    for kind, advice in STOPS.items():
        if isinstance(error, kind):
            return f"{advice} {hint}".strip()
    hints = [
        hint,
        *by_words,
        "" if own else CALL_HINT + misnamed_method(error),  # it was our call that did not fit
        *(hint for kind, hint in HINTS.items() if isinstance(error, kind)),
        OTHER_HINT,
    ]
    words = JAVA_REFUSES.sub(refusal, str(error)).partition(". error message:")[0]
    for folder in file.parent, file.parent.parent, ROOT, sys.prefix:  # not the student's to know
        words = words.replace(f"{folder}{os.sep}", "") if len(Path(folder).parts) > 1 else words
    message = f"{type(error).__name__}: {words[:LONGEST_MESSAGE]}"
    return f"{with_a_stop(message)} {next(filter(None, hints))}"


def with_a_stop(message: str) -> str:
    return message if message.endswith("?") else f"{message.rstrip('.: ')}."


def refusal(found: re.Match[str]) -> str:
    name = re.sub("([A-Z])", r"_\1", found[1]).lower()
    return f"{name}() cannot take ({found[2].replace(',', ', ')})"


def about_a_sketch(
    error: BaseException, frames: list[FrameType], own: list[FrameType], file: Path
) -> str:
    """Advice that fits the cause of a crash, if that is one of the usual ones in py5."""
    from py5_tools import get_imported_mode
    from py5_tools.reference import PY5_DIR_STR, PY5_DYNAMIC_VARIABLES

    frame, words = own[-1], str(error)
    inner = frames[frames.index(frame) + 1 :]  # these are in py5, or in another library
    called = inner[0].f_code.co_name if inner else ""
    tree = ast.Module([], [])
    with suppress(SyntaxError):  # a notebook's cell may hold more than Python
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    if isinstance(error, EndlessLoopError):
        return NO_LOOP_NEEDED
    if type(error) is NameError:
        return about_a_name(error.name or "", frame.f_globals, tree)
    if isinstance(error, UnboundLocalError) and (found := re.search(r"'(\w+)'", words)):
        if found[1] not in frame.f_globals:
            return suggestion(found[1], frame.f_globals).strip()
        return f"Begin {as_written(frame.f_code.co_name)}() with `global {found[1]}`."
    if found := re.search(r"Cannot call the (\w+)\(\) method here", words):
        if frame.f_code.co_name == "setup" and own[:-1]:
            return NOT_SETUP_AGAIN
        if not (get_imported_mode() or "py5" in frame.f_globals):
            return f"In this file, {found[1]}() must be in a function called settings()."
        return f"Write {found[1]}() on one line, at the very top of setup(), with size() first."
    for name in set(frame.f_locals) & set(PY5_DYNAMIC_VARIABLES) if get_imported_mode() else []:
        if "not callable" in words and frame.f_locals is not frame.f_globals:
            return f"py5 uses the name `{name}` itself. Call your parameter `my_{name}`."
    for name in set(frame.f_code.co_names) & set(PY5_DIR_STR) if get_imported_mode() else []:
        if "'module' object is not callable" in words and ismodule(frame.f_globals.get(name)):
            return f"`import {name}` hides py5's {name}(). Delete that import."
    if called in COLOURED:
        values = inner[0].f_locals.get("args", ())
        if any(isinstance(value, tuple | list) for value in values):
            return f"A colour cannot be given as a tuple. Put * before it, as in {called}(*RED)."
        return f'Give {called}() numbers, as in {called}(255, 0, 0), or a code such as "#FF0000".'
    is_too_early = re.search(r"(?i)\bnull|inside setup", words) and not any(
        each.f_code.co_name in ("setup", "draw") for each in frames
    )
    if called in PY5_DIR_STR and is_too_early and own[0].f_code.co_name == "<module>":
        return f"The window is not open yet at the top of the file. Call {called}() in setup()."
    for name, real in misnamed_files(tree, file.parent).items():
        if PureWindowsPath(name).name in words:
            return f'Write "{real}" in place of "{name}". On other computers it must be exact.'
    if words.startswith("cannot load"):
        return "Check its name, and that it is beside your sketch or in a folder called data."
    called = called or words.partition("() ")[0]  # Python itself may have refused the call
    if called in PY5_DIR_STR and isinstance(error, TypeError):
        return f"Check how many values {called}() takes, and that no number is in quotes."
    return ""


def about_a_name(name: str, names: dict[str, object], tree: ast.Module) -> str:
    from py5_tools import get_imported_mode
    from py5_tools.reference import PY5_DIR_STR, PY5_DYNAMIC_VARIABLES

    if name == "py5":
        imported_mode = "In imported mode, leave out `py5.` before each name."
        return imported_mode if get_imported_mode() else "Begin the file with `import py5`."
    if name in PY5_DIR_STR and "py5" in names:
        return f"With `import py5`, write py5.{name}. For imported mode, delete that import."
    if name in PY5_DIR_STR and get_imported_mode():
        return "To use py5's names in this module, begin it with `# PY5 IMPORTED MODE CODE`."
    if name in PY5_DYNAMIC_VARIABLES:
        return f"Import get_current_sketch from py5, and write get_current_sketch().{name}."
    if name in PY5_DIR_STR:
        return f"Import it at the top of the file, with `from py5 import {name}`."
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef) and name in local_variables(function):
            return f"It exists only inside {function.name}(). Begin that with `global {name}`."
    known = {*names, *PY5_DYNAMIC_VARIABLES} if get_imported_mode() else names
    return suggestion(name, known).strip()


def local_variables(function: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(function))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    stored -= {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}
    return stored - {n.arg for n in nodes if isinstance(n, ast.arg)}


def misnamed_files(tree: ast.Module, folder: Path) -> dict[str, str]:
    """Each file name in the code with wrong capitals, folders or ending, and the real name."""
    files = [*folder.glob("*.*"), *folder.glob("*/*.*")]
    real = {file.name.lower(): file.relative_to(folder).as_posix() for file in files}
    stems = {Path(name).stem: path for name, path in real.items() if not name.endswith(".py")}
    found: dict[str, str | None] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Call(function, [ast.Constant(str(text)), *_]) if "load_" in ast.dump(function):
                path = PureWindowsPath(text.lower())
                found[text] = real.get(path.name) or stems.get(path.stem)
            case ast.Constant(str(text)):
                found.setdefault(text, real.get(PureWindowsPath(text).name.lower()))
    return {
        text: name for text, name in found.items() if name and name not in (text, f"data/{text}")
    }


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
