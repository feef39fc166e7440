"""Run a sketch that is written in a notebook's cells: run(setup, draw).

py5.run_sketch() would do nearly the same. But it refuses to start while the last window is open,
it also takes functions from other cells, and a window that is left open crashes the kernel.
"""

import atexit
import functools
import inspect
import sys
import traceback
from collections.abc import Callable
from typing import Any

from PIL.Image import Image

from classroom.notebook_support.loading import MACOS, start_java, wait_for

__all__ = ["close", "run", "start_java"]

Function = Callable[..., None]


def run(*functions: Function) -> Image:
    """Open a sketch in place of the last one, and return a picture of its first frame."""
    if not all(map(inspect.isfunction, functions)) or not functions:
        raise TypeError("run needs your functions, with no brackets after them: run(setup, draw)")
    start_java()
    import py5
    from py5.reference import METHODS
    from py5_tools.split_setup import transform

    named = {function.__name__: function for function in functions}
    if "setup" not in named:
        raise ValueError("Every sketch needs a function called setup: run(setup, draw)")
    for name, function in named.items():
        if name not in METHODS:
            raise ValueError(f"py5 never calls {name}(): use names such as draw and key_pressed.")
        if function.__code__.co_argcount not in METHODS[name]:
            raise ValueError(f"py5 gives {name} no arguments: write def {name}():")
    cells = named["setup"].__globals__
    # Like Processing, py5 moves the call of size() out of setup() and into settings().
    if not (named := transform(named, cells, cells, print, mode="module")):
        raise ValueError("py5 cannot read setup(): write it in a cell, and run that cell.")
    outcome: list[Image | Exception] = []  # the first frame, or the error that came before it

    def watched(name: str, function: Function) -> Function:
        @functools.wraps(function)
        def call(*arguments: Any) -> None:
            try:
                function(*arguments)
            except Exception as error:  # noqa: BLE001 (py5 would leave a frozen window)
                if not outcome:
                    outcome.append(error)
                elif isinstance(outcome[0], Image):  # the cell has ended, so it cannot raise
                    py5.println(traceback.format_exc(), stderr=True)
                    py5.exit_sketch()
            if name == "draw" and not outcome:
                outcome.append(py5.to_pil().convert("RGB"))

        return call

    named.setdefault("draw", lambda: None)
    close()
    if py5.get_current_sketch().is_running:
        raise RuntimeError("Another sketch is running: close its window and try again.")
    atexit.register(close)
    py5.run_sketch(block=False, sketch_functions={n: watched(n, f) for n, f in named.items()})
    wait_for(lambda: bool(outcome), "The window did not open")
    if isinstance(outcome[0], Exception):
        close()
        raise outcome[0]
    return outcome[0]


def close() -> None:
    """Close the sketch's window, if one is open."""
    if "py5" not in sys.modules:
        return
    sketch = sys.modules["py5"].get_current_sketch()
    if not (sketch.is_ready or sketch.is_dead):
        sketch.exit_sketch()
        if not MACOS:  # there it closes after the cell has ended
            wait_for(lambda: sketch.is_dead, "The window did not close")
