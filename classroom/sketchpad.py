"""Run a sketch that is written in a notebook's cells: run(setup, draw).

py5.run_sketch() would do nearly the same. But it refuses to start while the last window is open,
it also takes functions from other cells, and a window that is left open crashes the kernel.
"""

import atexit
import functools
import inspect
import sys
from collections.abc import Callable
from typing import cast

from PIL.Image import Image

from classroom.notebook_support import loading
from classroom.notebook_support.loading import MACOS, wait_for
from classroom.notebook_support.mistakes import BRACKETS, explain, keep_errors_short

__all__ = ["close", "run", "start_java"]

Function = Callable[..., None]

CLOSING_SECONDS = 15
STUCK = "The sketch does not answer. Does it have a loop that never ends?"


class FirstFrame:
    """The sketch runs on another thread, and leaves its first picture or its first error here."""

    picture: Image | None = None
    error: Exception | None = None

    def watching(self, name: str, function: Function) -> Function:
        import py5

        @functools.wraps(function)
        def call(*arguments: object) -> None:
            try:
                function(*arguments)
            except Exception as error:  # noqa: BLE001 (py5 would leave a frozen window)
                self.error = self.error or error
                if self.picture:  # the cell has ended, so it cannot raise the error
                    py5.println(explain(error), stderr=True)
                    py5.exit_sketch()
            if name == "draw" and not (self.picture or self.error):
                self.picture = py5.to_pil().convert("RGB")

        return call


def start_java() -> None:
    """Get the notebook ready for sketches, or explain why no window can open here."""
    keep_errors_short()
    loading.start_java()


def run(*functions: Function) -> Image:
    """Open a sketch in place of the last one, and return a picture of its first frame."""
    start_java()
    import py5

    first = FirstFrame()
    watched = {name: first.watching(name, each) for name, each in by_name(functions).items()}
    close()
    if py5.get_current_sketch().is_running:
        raise RuntimeError("Another sketch is running: close its window and try again.")
    atexit.register(close)
    py5.run_sketch(block=False, sketch_functions=watched)
    wait_for(lambda: bool(first.picture or first.error), STUCK)
    if first.picture:
        return first.picture
    close()
    raise cast(Exception, first.error)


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


def close() -> None:
    """Close the sketch's window, if one is open."""
    if "py5" not in sys.modules:
        return
    sketch = sys.modules["py5"].get_current_sketch()
    if not (sketch.is_ready or sketch.is_dead):
        sketch.exit_sketch()
        if not MACOS:  # there it closes after the cell has ended
            wait_for(lambda: sketch.is_dead, STUCK, CLOSING_SECONDS)
