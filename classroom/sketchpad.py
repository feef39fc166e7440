"""Run a sketch that is written in a notebook's cells: run(setup, draw).

py5.run_sketch() would do nearly the same. But it refuses to start while the last window is open,
it also takes functions from other cells, and a window that is left open crashes the kernel.
live.py runs the finished games with the same NotebookSketch.
"""

import ast
import atexit
import functools
import importlib
import inspect
import os
import re
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any

import py5_tools
from PIL.Image import Image

from classroom import ROOT
from classroom.running import advice, sketch_file
from classroom.setup import machine
from sketches.common.backstage import crashes, java, py5_private

__all__ = ["close", "run", "short_errors", "start_java"]

Function = Callable[..., None]

OPENING_SECONDS, CLOSING_SECONDS = 60, 15
BRACKETS = "Give run your functions with no brackets after them: run(setup, draw)"
DRAWING = """arc background begin_shape box circle ellipse fill image line no_fill no_stroke point
    quad rect rotate scale sphere square stroke stroke_weight text text_size translate triangle"""


class NotebookSketch:
    """A sketch that runs on a thread of its own, and holds a lock in each of its functions.

    Whoever else takes that lock never sees the sketch's work half done.
    """

    is_held = False  # true while live.change() holds the game still, so we must not wait for it

    def __init__(self, functions: Mapping[str, Function]) -> None:
        import py5

        self.lock = threading.RLock()
        self.error: BaseException | None = None
        self.picture: Image | None = None  # there is one from the first frame on
        self.wants_picture = True
        if py5.get_current_sketch().is_running:
            raise RuntimeError("Another sketch is running: close its window and try again.")
        guarded = {name: self.guarded(name, function) for name, function in functions.items()}
        atexit.register(close)  # a window that outlives Python would crash it
        py5.run_sketch(block=False, sketch_functions=guarded)
        self.sketch = py5.get_current_sketch()

    @property
    def is_running(self) -> bool:
        return not (self.error or py5_private.has_shut_down(self.sketch))

    def guarded(self, name: str, function: Function) -> Function:
        import py5

        @functools.wraps(function)
        def call(*arguments: object) -> None:
            if self.error and name != "exiting":
                return
            with self.lock:
                try:
                    function(*arguments)
                    if name == "draw" and self.wants_picture:  # no other thread may read pixels
                        self.picture, self.wants_picture = py5.to_pil().convert("RGB"), False
                except BaseException as error:  # noqa: BLE001 (py5 would leave a frozen window)
                    self.error = self.error or error
                    if self.picture and name != "exiting":  # no cell is waiting to raise it
                        py5.println(explain(error), stderr=True)
                        py5.exit_sketch()

        return call

    def wait_for_picture(self) -> None:
        wait_for(lambda: not (self.wants_picture and self.is_running), OPENING_SECONDS)
        if self.error:
            self.close()

    def close(self) -> None:
        if self.sketch is sys.modules["py5"].get_current_sketch():
            close()


def start_java() -> None:
    """Get the notebook ready for sketches, or explain why no window can open here."""
    short_errors()
    import_py5()
    names = vars(sys.modules["py5"])
    names |= {name: only_in_a_sketch(inspect.unwrap(names[name])) for name in DRAWING.split()}


def only_in_a_sketch(function: Function) -> Function:
    """Called straight from a cell, py5 would do nothing, or give one of Java's errors."""

    def call(*args: object, **options: object) -> None:
        if threading.current_thread() is threading.main_thread():
            raise RuntimeError(
                f"py5.{function.__name__}() works only while a sketch is drawing. "
                "Put this line inside setup() or draw(), and end the cell with run(setup, draw)."
            )
        return function(*args, **options)

    call.__code__ = call.__code__.replace(co_name=function.__name__)  # advice.py reads this
    return functools.wraps(function)(call)


def run(*functions: Function) -> Image:
    """Open a sketch in place of the last one, and return a picture of its first frame."""
    start_java()
    named = by_name(functions)
    close()
    sketch = NotebookSketch(named)
    sketch.wait_for_picture()
    if not sketch.picture:
        raise sketch.error or RuntimeError("The sketch ended before its first frame.")
    return sketch.picture


def close() -> None:
    """Close the sketch's window, if one is open."""
    refuse_if_held()
    sketch = sys.modules["py5"].get_current_sketch() if "py5" in sys.modules else None
    if sketch and not (sketch.is_ready or sketch.is_dead):
        crashes.close_once(sketch)
        if not machine.MACOS:  # there it closes after the cell has ended
            wait_for(lambda: py5_private.has_shut_down(sketch), CLOSING_SECONDS)


@functools.cache  # so that it succeeds only once
def import_py5() -> None:
    prefix = Path(sys.prefix)
    if problem := machine.window_problem(prefix):
        raise RuntimeError(problem)
    os.environ.update(machine.variables_with_java(prefix))
    if machine.MACOS and "ipykernel" in sys.modules:
        sys.modules["IPython"].get_ipython().run_line_magic("gui", "osx")
    java.keep_windows_sharp()
    if is_first := not py5_tools.is_jvm_running():
        # A restart during an endless loop crashes Java, which would leave a log among the lessons.
        option: Any = f"-XX:ErrorFile={Path(tempfile.gettempdir(), 'hs_err_pid%p.log')}"
        py5_tools.add_options(option, sketch_file.OPEN_CODE_SOURCE)
    importlib.import_module("py5")
    java.wait_for_slow_frames()
    if is_first:
        sketch_file.locate_processing()
    atexit.register(java.hush)


def refuse_if_held() -> None:
    if NotebookSketch.is_held:
        raise RuntimeError("The game stands still during change(): unindent this line.")


def wait_for(is_done: Callable[[], bool], seconds: float) -> None:
    """Give the window time. On macOS it needs the event loop that Jupyter runs between cells."""
    deadline = time.monotonic() + seconds
    while not is_done():
        if time.monotonic() > deadline:
            stuck = "The sketch does not answer. Does it have a loop that never ends?"
            restart = "Choose Kernel > Restart Kernel, and run the cells from the top."
            fix = "If not, run this in a cell of its own." if machine.MACOS else restart
            raise TimeoutError(f"{stuck} {fix}")
        if machine.MACOS:
            importlib.import_module("ipykernel._eventloop_macos").mainloop(0.05)
        else:
            time.sleep(0.01)


def by_name(functions: tuple[Function, ...]) -> dict[str, Function]:
    """Check the functions, since py5 would ignore a wrong one and say nothing."""
    from py5.reference import METHODS  # for each name, how many arguments it may take
    from py5_tools.split_setup import transform

    if not all(map(inspect.isfunction, functions)):
        raise TypeError(BRACKETS)
    named: dict[str, Function] = {function.__name__: function for function in functions}
    named.setdefault("draw", lambda: None)
    if "setup" not in named:
        raise ValueError("Every sketch needs a function called setup: run(setup, draw)")
    for name, function in named.items():
        if name not in METHODS:
            raise ValueError(f"py5 never calls {name}(): use names such as draw and key_pressed.")
        if function.__code__.co_argcount not in METHODS[name]:
            raise ValueError(f"py5 gives {name} no arguments: write def {name}():")
    # Like Processing, py5 moves the call of size() out of setup() and into a new settings().
    # It defines that among the notebook's variables, so that size(WIDTH, HEIGHT) works too.
    variables = named["setup"].__globals__
    named = transform(named, variables, variables, print, mode="module")
    if not named:
        raise ValueError("py5 cannot read setup(): write it in a cell, and run that cell.")
    return named


@functools.cache
def short_errors() -> None:
    """From now on, this notebook shows an error as the student's own lines and one sentence."""
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.set_custom_exc((Exception,), show_briefly)
        shell.ast_transformers.append(AssertReasons())


class AssertReasons(ast.NodeTransformer):
    """Gives a message to each `assert` that has none. For a comparison, it shows both values."""

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        it, reason = node.test, repr(f"This is not true: {ast.unparse(node.test)}.")
        if isinstance(it, ast.Compare) and len(it.ops) == 1:
            it.left = ast.NamedExpr(ast.Name("_left", ast.Store()), it.left)
            it.comparators[0] = ast.NamedExpr(ast.Name("_right", ast.Store()), it.comparators[0])
            reason += "f' The left side is {_left!r}, and the right side is {_right!r}.'"
        node.msg = node.msg or ast.parse(reason, mode="eval").body
        return node


def show_briefly(shell: Any, kind: type, error: Exception, trace: TracebackType, **_: Any) -> None:
    if own_lines(error):
        shell._showtraceback(kind, error, explain(error).splitlines())
    else:  # such as a SyntaxError, which is short already
        shell.showtraceback((kind, error, trace))


def explain(error: BaseException) -> str:
    """The student's own lines and one sentence, in place of a long traceback."""
    if not (lines := own_lines(error)):  # it is in a finished game
        return "".join(traceback.format_exception(error))
    last = Path(traceback.extract_tb(error.__traceback__)[-1].filename)
    is_ours = last.is_relative_to(ROOT / "classroom") and last.parent != Path.cwd()
    # Did the student write run(setup()) in place of run(setup)?
    if len(lines) > 1 and re.search(rf"\brun\((.*, *)?{lines[1].name}\(\)", lines[0].line or ""):
        lines, why = lines[:1], BRACKETS  # Python called the function before there was a window
    elif isinstance(error, AssertionError) or is_ours:
        why = f"{type(error).__name__}: {error}"  # which holds its own advice
    else:
        lines = [line for line in lines if line.name != "<module>"] or lines
        why = advice.sentence(error, Path(lines[-1].filename))
    return "\n".join([*map(quote, lines[-3:]), why])


def own_lines(error: BaseException) -> list[traceback.FrameSummary]:
    """The lines that led to the error, in the notebook's cells or in a file beside it."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    lines = traceback.extract_tb(error.__traceback__)
    return [
        line
        for frame, line in zip(frames, lines, strict=True)
        if frame.f_globals.get("__name__") == "__main__" or Path(line.filename).parent == Path.cwd()
    ]


def quote(line: traceback.FrameSummary) -> str:
    inside = "" if line.name.startswith("<") else f", in {py5_private.as_written(line.name)}()"
    return f"Line {line.lineno}{inside}:\n    {line.line}"
