"""Show a mistake as the student's own lines and one sentence, in place of a long traceback."""

import re
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

BRACKETS = "Give run your functions with no brackets after them: run(setup, draw)"
SIZE_FIRST = "py5.size(...) must come once, at the very start of setup()."
TAKE_A_COLOUR = ("background", "fill", "stroke", "tint")
WRONG_ARGUMENTS = re.compile(r"No matching overloads found for [\w.]+\.(\w+)\((.*?)\)")  # Java's


def keep_errors_short() -> None:
    """From now on, this notebook shows each error in the short way."""
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.set_custom_exc((Exception,), _show)


def _show(shell: Any, kind: type, error: Exception, trace: TracebackType, **_: object) -> None:
    if own_lines(error):
        shell._showtraceback(kind, error, explain(error).splitlines())
    else:  # such as a SyntaxError, which is short already
        shell.showtraceback((kind, error, trace))


def explain(error: Exception) -> str:
    """Where it went wrong, and why."""
    lines = own_lines(error)
    # Did the student write run(setup()) in place of run(setup)?
    if len(lines) > 1 and re.search(rf"\brun\((.*, *)?{lines[1].name}\(\)", lines[0].line or ""):
        lines, why = lines[:1], BRACKETS  # Python called the function before there was a window
    else:
        lines, why = [line for line in lines if line.name != "<module>"] or lines, sentence(error)
    shown = [f"Line {line.lineno}{_inside(line.name)}:\n    {line.line}" for line in lines[-3:]]
    return "\n".join([*shown, why])


def own_lines(error: Exception) -> list[traceback.FrameSummary]:
    """The lines that led to the error, in the notebook's cells or in a file beside it."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    lines = traceback.extract_tb(error.__traceback__)
    return [
        line
        for frame, line in zip(frames, lines, strict=True)
        if frame.f_globals.get("__name__") == "__main__" or Path(line.filename).parent == Path.cwd()
    ]


def sentence(error: Exception) -> str:
    words = str(error)
    if words.startswith("Cannot call the size()"):
        words = SIZE_FIRST
    elif wrong := WRONG_ARGUMENTS.match(words):
        name, given = re.sub("([A-Z])", r"_\1", wrong[1]).lower(), wrong[2].replace(",", ", ")
        advice = "check how many values you gave it, and that no number is in quotes"
        if name in TAKE_A_COLOUR:
            advice = f"give it red, green and blue as numbers, as in py5.{name}(255, 0, 0)"
        words = f"py5.{name} cannot take ({given}): {advice}."
    return f"{type(error).__name__}: {words}"


def _inside(name: str) -> str:
    if name.startswith("_py5_faux_"):  # py5 cuts setup() in two, and renames the halves
        name = "setup"
    return "" if name.startswith("<") else f", in {name}()"
