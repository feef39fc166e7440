"""Get Java and a sketch file ready inside a notebook's own Python, and wait for a window."""

import atexit
import functools
import importlib
import io
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from pathlib import Path
from types import ModuleType
from typing import Any

import py5_tools

from classroom.setup import machine
from sketches.common.backstage import java
from sketches.common.backstage.options import as_words

MACOS = sys.platform == "darwin"  # there a window needs the main thread to open and close
PATIENCE = 60  # seconds to wait for the window to do something


@functools.cache  # so that it succeeds only once
def start_java() -> None:
    """Import py5, or explain why no window can open here."""
    prefix = Path(sys.prefix)
    if problem := machine.window_problem(prefix):
        raise RuntimeError(problem)
    os.environ.update(machine.variables_with_java(prefix))
    if MACOS and "ipykernel" in sys.modules:
        sys.modules["IPython"].get_ipython().run_line_magic("gui", "osx")
    java.keep_windows_sharp()
    if not py5_tools.is_jvm_running():
        # A restart during an endless loop crashes Java, which would leave a log among the lessons.
        option: Any = f"-XX:ErrorFile={Path(tempfile.gettempdir(), 'hs_err_pid%p.log')}"
        py5_tools.add_options(option)
    importlib.import_module("py5")
    atexit.register(java.hush)


def wait_for(is_done: Callable[[], bool], failure: str, seconds: float = PATIENCE) -> None:
    """Give the window time. On macOS it needs the event loop that Jupyter runs between cells."""
    deadline = time.monotonic() + seconds
    while not is_done():
        if time.monotonic() > deadline:
            restart = "Choose Kernel > Restart Kernel, and run the cells from the top."
            advice = "Run this in a cell of its own." if MACOS else restart
            raise TimeoutError(f"{failure} {advice}")
        if MACOS:
            importlib.import_module("ipykernel._eventloop_macos").mainloop(0.05)
        else:
            time.sleep(0.01)


def load(file: Path, options: dict[str, object]) -> ModuleType:
    """Run a sketch file afresh, with these options as its command line, but open no window."""
    module = ModuleType(file.stem)
    module.__file__ = str(file)
    own_arguments, sys.argv = sys.argv, [str(file), "--sketch-args", *as_words(options)]
    printed = io.StringIO()
    try:
        with redirect_stderr(printed):
            exec(compile(file.read_bytes(), file, "exec"), vars(module))
    except SystemExit as ending:  # how a sketch refuses an option
        raise ValueError(str(ending.__cause__)) from None
    finally:
        sys.argv = own_arguments
    print(printed.getvalue(), end="", file=sys.stderr)
    return module
