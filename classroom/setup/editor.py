"""`python run.py thonny`: open Thonny with the Python and the Java that the games need.

run.py starts this inside the private environment, with JAVA_HOME set, and Thonny passes both on
to whatever F5 runs.
"""

import os
import sys
from pathlib import Path

from classroom.setup import environment, machine
from lib.backstage.storage import write_whole

SETTINGS = environment.HOME / "thonny"  # apart from those of any other Thonny on this computer
FIRST_SETTINGS = """\
[general]
# Otherwise a Thonny that is already open would take the file, and run it with its own Python.
single_instance = False
"""


def open_thonny(files: list[str]) -> int:
    """Become Thonny. If it could not open, or could not run a game, say why."""
    try:
        import tkinter  # noqa: F401
    except ImportError:
        sys.exit("Thonny needs Tk, which is missing. On Debian or Ubuntu, install python3-tk.")
    if problem := machine.window_problem(Path(sys.prefix)):
        sys.exit(problem)
    SETTINGS.mkdir(parents=True, exist_ok=True)
    configuration = SETTINGS / "configuration.ini"
    if not configuration.exists():
        write_whole(configuration, FIRST_SETTINGS.encode())
    # Thonny prints pages of its log, which is in its settings folder too. Errors still show.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    command = [sys.executable, "-P", "-m", "thonny", *files]
    return machine.hand_over(command, {**os.environ, "THONNY_USER_DIR": str(SETTINGS)})


if __name__ == "__main__":
    sys.exit(open_thonny(sys.argv[1:]))
