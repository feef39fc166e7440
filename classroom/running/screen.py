"""Find Java and a screen for a sketch. On Linux with no screen, start an invisible one."""

import ctypes
import shutil
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

from classroom.setup import machine

# Xvfb prints a free display number when it is ready, and ends when its last user has gone.
XVFB = "Xvfb -displayfd 1 -screen 0 1600x1200x24 -nolisten tcp -terminate"
INSTALL_XVFB = (
    "A sketch needs a screen to draw on, and this computer has none. Install Xvfb, which makes an "
    "invisible one. On Debian or Ubuntu: sudo apt install xvfb libgl1-mesa-dri libglx-mesa0"
)

one_at_a_time = threading.Lock()


class ComputerError(OSError):
    """This computer cannot do the job. The message says why, and how to fix it."""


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
