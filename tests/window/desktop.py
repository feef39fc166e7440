"""A screen of our own, on which games are played with real keys and a real mouse.

    with Desktop() as desktop:
        window = desktop.launch("keymaster", "seed=7", "play", "report")
        window.hold("Left", 0.5)
        window.picture().save("left.png")
        print(report(window.close()))

Keys have their X names: "Left", "space", "Return", "Escape", "w". Every wait has a time limit,
and leaving the `with` stops whatever is still running. Linux only; pytest is not needed.
"""

import os
import select
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from classroom.setup import machine
from tests.window.game_window import PATIENCE, Window, report, wait_until

__all__ = ["PATIENCE", "ROOT", "Desktop", "Window", "missing", "report", "stop", "wait_until"]

ROOT = Path(__file__).resolve().parents[2]
PREFIX = Path(sys.prefix)
SCREEN = "1600x1100x24"


def missing():
    """Why there can be no Desktop on this computer, or None if there can."""
    absent = [tool for tool in ("Xvfb", "xdotool", "openbox") if not shutil.which(tool)]
    if absent:
        return f"window tests need {', '.join(absent)}"
    return machine.java_problem(machine.find_java(PREFIX), PREFIX)


def stop(process):
    """End a process that we started, by force if asking fails."""
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class Desktop:
    """An Xvfb screen with a window manager. `env` is the environment for programs on it."""

    def __init__(self, screen=SCREEN, quick_java=False):
        self.screen, self.quick_java = screen, quick_java

    def __enter__(self):
        if reason := missing():
            raise RuntimeError(reason)
        self.windows = []
        with ExitStack() as cleanup:
            self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
            self.display = self._start_screen(cleanup)
            java = machine.find_java(PREFIX)
            self.env = {**os.environ, "DISPLAY": self.display, "JAVA_HOME": str(java.home)}
            self.env["XDG_DATA_HOME"] = str(self.folder)  # so that no game finds a real save
            self._start_window_manager(cleanup)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *error):
        with self._cleanup:
            for window in self.windows:
                window.kill()

    def _start_screen(self, cleanup):
        # With -displayfd, Xvfb picks a free display number and prints it when it is ready.
        command = f"Xvfb -displayfd 1 -screen 0 {self.screen} +extension GLX -nolisten tcp -noreset"
        log = self.folder / "xvfb.log"
        with log.open("w") as errors:
            xvfb = subprocess.Popen(command.split(), stdout=subprocess.PIPE, stderr=errors)
        cleanup.callback(stop, xvfb)
        cleanup.callback(xvfb.stdout.close)
        ready, _, _ = select.select([xvfb.stdout], [], [], PATIENCE)
        if not (ready and (number := xvfb.stdout.readline().strip())):
            raise RuntimeError(f"Xvfb did not start:\n{log.read_text()}")
        return f":{int(number)}"

    def _start_window_manager(self, cleanup):
        # Without a window manager, Java's windows never get the keyboard.
        ready = self.folder / "ready"
        openbox = subprocess.Popen(
            ["openbox", "--sm-disable", "--startup", f"touch '{ready}'"],
            env={**self.env, "XDG_CONFIG_HOME": str(self.folder)},  # not the user's key bindings
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        cleanup.callback(stop, openbox)
        wait_until(ready.exists, "openbox to start")

    def xdotool(self, *words, check=True):
        """Run xdotool on this screen and return what it prints."""
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self.env, capture_output=True, text=True, timeout=PATIENCE, check=check
        ).stdout

    def launch(self, game, *options, cwd=None):
        """Start a game, and return its Window once that has the keyboard and has drawn."""
        window = self._start(game, options, cwd)
        try:
            window.wait_until_ready()
        except BaseException as error:
            error.add_note(str(window.kill()))
            raise
        return window

    def run(self, game, *options, cwd=None, timeout=2 * PATIENCE):
        """Run a game that quits by itself, and return its CompletedProcess."""
        return self._start(game, options, cwd).wait(timeout)

    def _start(self, game, options, cwd):
        """`game` is a game's name, or the Path of any sketch file."""
        sketch = game if isinstance(game, Path) else ROOT / "sketches" / game / f"{game}.py"
        if not sketch.is_file():  # py5-run-sketch would call this a success
            raise FileNotFoundError(sketch)
        command = [machine.program(PREFIX, "py5-run-sketch"), sketch]
        if options:
            command += ["--sketch-args", *options]
        self.windows.append(Window(self, [str(word) for word in command], cwd or ROOT))
        return self.windows[-1]
