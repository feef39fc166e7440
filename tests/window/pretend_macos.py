"""Make py5 take its macOS branch on Linux, with stand-ins for Cocoa's event loop.

python -m tests.window.pretend_macos SKETCH [OPTION ...]
"""

import os
import platform
import runpy
import sys
import threading
from types import SimpleNamespace


def pretend():
    """As in PyObjC, the loop never returns, and stopping it ends the program at once."""
    helper = SimpleNamespace(
        runConsoleEventLoop=threading.Event().wait, stopEventLoop=lambda: os._exit(0)
    )
    sys.modules["PyObjCTools"] = SimpleNamespace(AppHelper=helper)
    platform.system = lambda: "Darwin"


def pretend_in_a_notebook():
    """A window gets no further than settings() until the main thread runs the event loop."""
    from classroom import sketchpad
    from classroom.setup import machine

    sketchpad.import_py5()
    from sketches.common.backstage import window

    pretend()
    machine.MACOS = True
    looping = threading.Event()

    def mainloop(seconds):
        looping.set()
        threading.Event().wait(seconds)
        looping.clear()

    sys.modules["ipykernel._eventloop_macos"] = SimpleNamespace(mainloop=mainloop)
    prepare = window.prepare_window
    window.prepare_window = lambda options: (prepare(options), looping.wait())


if __name__ == "__main__":
    import py5  # noqa: F401 - Java must start as it does on Linux

    pretend()
    sys.argv = [sys.argv[1], "--sketch-args", *sys.argv[2:]]
    runpy.run_path(sys.argv[0], run_name="__main__")
