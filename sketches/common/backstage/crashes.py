"""After an error py5 prints it, but leaves a frozen window and an exit code of 0.

Importing this file does not start Java.
"""

import ctypes
import os
import platform
import sys
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from sketches.common.backstage.py5_private import has_shut_down, java_of

if TYPE_CHECKING:
    from py5 import Sketch


def in_notebook() -> bool:
    return "ipykernel" in sys.modules


def close_on_error(sketch: "Sketch") -> None:
    """From now on, an error closes the window and ends the program, but not a notebook."""
    if platform.system() == "Darwin" and not in_notebook():
        # On macOS py5 ends the program as soon as is_dead is true. But py5's own is_dead is also
        # true while P3D sets its frame rate, and while exiting() is still saving the game.
        type(sketch).is_dead = property(has_shut_down)  # type: ignore[assignment]
    threading.Thread(target=watch, args=[sketch], daemon=False).start()


def watch(sketch: "Sketch") -> None:
    """Python lives as long as this thread does. It would crash if it stopped before the sketch."""
    from jpype import JVMNotRunning

    with suppress(JVMNotRunning):  # on macOS a normal quit stops Java before Python
        while not has_ended(sketch):
            if in_notebook() and not threading.main_thread().is_alive():  # the kernel is closing
                close_once(sketch)
                return
        if has_failed(sketch):
            if not in_notebook():
                exit_at_once(1)
            sketch.exit_sketch()


def close_once(sketch: "Sketch") -> None:
    """To close a 3D window that has closed already would wait for ever."""
    if sketch.is_running and not java_of(sketch).exitCalled():
        sketch.exit_sketch()


def has_ended(sketch: "Sketch") -> bool:
    """Watch for a moment, as py5 also says "not running" while P3D sets its frame rate."""
    frame, was_running = sketch.frame_count, sketch.is_running
    time.sleep(0.1)
    stopped = not (was_running or sketch.is_running) and sketch.frame_count == frame
    may_yet_start = frame == 0 and threading.main_thread().is_alive()
    return bool(sketch.is_dead_from_error or (stopped and not may_yet_start))


def has_failed(sketch: "Sketch") -> bool:
    """Whether the sketch ended with an error. py5 sets is_dead_from_error late, or never."""
    if sketch.is_dead_from_error or sketch.frame_count == 0:
        return True
    return not sketch.get_surface().is_stopped()  # only an error leaves the window going


def exit_at_once(code: int) -> NoReturn:
    """End the whole program, without waiting for Java. sys.exit() would end only this thread."""
    sys.stdout.flush()
    sys.stderr.flush()
    if sys.platform == "win32":  # there os._exit() lets each DLL tidy up, and can wait for ever
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.TerminateProcess(this_process, code)
    os._exit(code)
