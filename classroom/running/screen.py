"""Find Java and a screen for a sketch. On Linux with no screen, start an invisible one."""

import ctypes
import importlib
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from classroom.setup import machine

# Xvfb prints a free display number when it is ready, and ends when its last user has gone.
XVFB = "Xvfb -displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -terminate"
INSTALL_XVFB = (
    "A sketch needs a screen to draw on, and this computer has none. Install Xvfb, which makes an "
    "invisible one. On Debian or Ubuntu: sudo apt install xvfb libgl1-mesa-dri libglx-mesa0"
)

NO_OPENGL = (
    "OpenGL does not work here, and a P2D or P3D sketch needs it. Update the graphics driver. On "
    "Debian or Ubuntu, install libgl1, libgl1-mesa-dri and libglx-mesa0."
)
FIXES = {  # for what Java, OpenGL or the system says when the computer is at fault
    r"GLException|Profile GL|GLX|EGL|libGL": NO_OPENGL,
    r"No space left|Disk quota|not enough space": "The disk is full. Make room, and try again.",
    r"Too many open files|unable to create native thread|insufficient memory|start new thread": (
        "The computer has run out of memory or of another resource. Close some programs."
    ),
    r"X connection|X11 window server|XIO:|X Error": "The screen has gone. Run the command again.",
}

one_at_a_time = threading.Lock()


class ComputerError(OSError):
    """This computer cannot do the job. The message says why, and how to fix it."""


def fix_for(last_words: str) -> str:
    last_words = re.sub(r"(?im)^.*\bwarning\b.*$", "", last_words)  # Mesa has many harmless ones
    return next((fix for sign, fix in FIXES.items() if re.search(sign, last_words)), "")


def computers_fault(error: BaseException) -> str:
    """The fix, if the computer is at fault. It can fail in the middle of a student's line."""
    if isinstance(error, ComputerError):
        return str(error)
    is_from_outside = isinstance(error, OSError | RuntimeError) or hasattr(error, "stacktrace")
    return fix_for(f"{type(error).__name__}: {error}") if is_from_outside else ""


def refuse_to_blame_the_answer(error: BaseException) -> None:
    if fix := computers_fault(error):
        raise ComputerError(fix)


def variables_for_a_window() -> dict[str, str]:
    prefix = Path(sys.prefix)
    if problem := machine.java_problem(machine.find_java(prefix), prefix):
        raise ComputerError(problem)
    variables = machine.variables_with_java(prefix)
    with one_at_a_time:  # X11's library is not safe for threads
        if machine.display_problem():
            if not shutil.which("Xvfb"):
                raise ComputerError(INSTALL_XVFB)
            variables["DISPLAY"] = invisible_screen()[0]
    return variables


@contextmanager
def in_the_background() -> Iterator[None]:
    """Import py5 in this block, and it does not make ready to take the keyboard."""
    importlib.import_module("py5_tools").add_options("-Dapple.awt.UIElement=true")
    if sys.platform == "darwin":  # py5 asks for a place in the Dock. It gets a helper's instead.
        with suppress(ImportError):
            kit = importlib.import_module("AppKit")
            kit.NSBundle.mainBundle().infoDictionary()["LSUIElement"] = "1"
            helper = kit.NSApplicationActivationPolicyAccessory
            vars(kit)["NSApplicationActivationPolicyRegular"] = helper
    sys.modules["win32com"] = None  # type: ignore[assignment]  # py5 would press a key with it
    yield
    del sys.modules["win32com"]


@cache
def invisible_screen() -> tuple[str, subprocess.Popen[bytes]]:
    xvfb = subprocess.Popen(
        XVFB.split(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
    )
    assert xvfb.stdout
    if not (number := xvfb.stdout.readline().strip()):
        raise ComputerError(f"Xvfb did not start. To see why, run: {XVFB}")
    # We stay connected, so the screen lasts just as long as this program, however it ends.
    ctypes.CDLL("libX11.so.6").XOpenDisplay(b":" + number)
    return f":{int(number)}", xvfb
