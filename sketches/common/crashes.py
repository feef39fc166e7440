"""After an error py5 prints it, but leaves a frozen window and an exit code of 0."""

from __future__ import annotations

import ctypes
import os
import sys
import threading
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from py5 import Sketch


def in_notebook() -> bool:
    return "ipykernel" in sys.modules


def exit_with_error() -> None:
    """End the whole program at once. sys.exit() would end only this thread."""
    sys.stdout.flush()
    sys.stderr.flush()
    if sys.platform == "win32":  # there os._exit() lets each DLL tidy up, and can wait for ever
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.TerminateProcess(this_process, 1)
    os._exit(1)


def close_on_error(sketch: Sketch) -> None:
    """From now on, an error closes the window and ends the program, but not a notebook."""
    threading.Thread(target=watch, args=[sketch], daemon=False).start()


def watch(sketch: Sketch) -> None:
    while threading.main_thread().is_alive() and not sketch.is_dead_from_error:
        if sketch.frame_count > 0 and sketch.is_dead:  # before frame 1, is_dead is true as well
            break
        time.sleep(0.05)
    if sketch.is_dead_from_error and not in_notebook():
        exit_with_error()
    # A sketch that is still running when Python stops would crash it.
    if sketch.is_dead_from_error or not sketch.is_dead:
        sketch.exit_sketch()
