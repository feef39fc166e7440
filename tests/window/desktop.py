"""A screen of our own, on which games are played with real keys and a real mouse.

    with Desktop() as desktop:
        window = desktop.launch("keymaster", "seed=7", "play", "report")
        window.hold("Left", 0.5)
        window.picture().save("left.png")
        print(report(window.close()))

Keys have their X names: "Left", "space", "Return", "Escape", "w". Every wait has a time limit,
and leaving the `with` stops whatever is still running. Linux only; pytest is not needed.
"""

import json
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from PIL import ImageGrab

from classroom import machine

ROOT = Path(__file__).resolve().parents[2]
PREFIX = Path(sys.prefix)
SCREEN = "1600x1100x24"
TITLES = "^(Collectibles|Key Master|Quest|Sketch$)"  # py5 calls a window with no title Sketch
# Processing prints this, and goes on, when py5 is installed in a path with an accent.
ACCENT_COMPLAINT = re.compile(r'.*"jarURL" is null\n(\tat .*\n)*')
PATIENCE = 60  # seconds for anything that should happen at once, on a very busy computer
PRESS = 0.06  # seconds that a finger stays on a key or a button, and then off it


def missing():
    """Why there can be no Desktop on this computer, or None if there can."""
    absent = [tool for tool in ("Xvfb", "xdotool", "openbox") if not shutil.which(tool)]
    if absent:
        return f"window tests need {', '.join(absent)}"
    return machine.java_problem(machine.find_java(PREFIX), PREFIX)


def report(completed):
    """The JSON line that a game printed because of its `report` option."""
    lines = [line for line in completed.stdout.splitlines() if line.startswith("{")]
    if len(lines) != 1:
        raise ValueError(f"expected one report, found {len(lines)} in {completed}")
    return json.loads(lines[0])


def wait_until(condition, what, timeout=PATIENCE):
    """Call `condition` until it returns something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(0.05)
    return result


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
        command = f"Xvfb -displayfd 1 -screen 0 {SCREEN} +extension GLX -nolisten tcp -noreset"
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


class Window:
    """A running game. Positions are pixels from the top left of the window's content."""

    def __init__(self, desktop, command, cwd):
        self.desktop = desktop
        self.held = set()
        self._older = self._games_on_screen()
        # Files, because a game would freeze on filling a pipe that nobody is reading.
        folder = Path(tempfile.mkdtemp(dir=desktop.folder))
        self._logs = (folder / "stdout", folder / "stderr")
        with self._logs[0].open("w") as out, self._logs[1].open("w") as err:
            self.process = subprocess.Popen(
                command, cwd=cwd, env=desktop.env, stdin=subprocess.DEVNULL, stdout=out, stderr=err
            )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def _games_on_screen(self):
        found = self.desktop.xdotool("search", "--onlyvisible", "--name", TITLES, check=False)
        return set(found.split())

    def wait_until_ready(self):
        self.id = wait_until(self._find, "the game's window")
        wait_until(self._has_drawn, "the first frame")
        self.activate()

    def _find(self):
        if self.process.poll() is not None:
            raise RuntimeError("the game ended before its window was ready")
        return min(self._games_on_screen() - self._older, default=None)

    def _has_drawn(self):
        self._find()
        # xdotool misreports a framed window's place, but can put the mouse on its corner.
        place = self.desktop.xdotool(
            *("mousemove", "--window", self.id, 0, 0, "getmouselocation", "--shell")
        )
        size = self.desktop.xdotool("getwindowgeometry", "--shell", self.id)
        value = dict(line.split("=") for line in (size + place).splitlines())
        left, top = int(value["X"]), int(value["Y"])
        self.box = (left, top, left + int(value["WIDTH"]), top + int(value["HEIGHT"]))
        return self.picture().getcolors(maxcolors=3) is None  # a blank window has no more

    @property
    def title(self):
        return self.desktop.xdotool("getwindowname", self.id).strip()

    def activate(self):
        """Bring the window to the front and give it the keyboard."""
        self.desktop.xdotool("windowactivate", "--sync", self.id)
        time.sleep(0.3)  # Java hears of it a little later, and drops keys until then

    def down(self, key):
        self.held.add(key)
        self.desktop.xdotool("keydown", key)

    def up(self, key):
        self.desktop.xdotool("keyup", key)
        self.held.discard(key)

    def hold(self, key, seconds):
        self.down(key)
        time.sleep(seconds)
        self.up(key)

    def tap(self, *keys):
        for key in keys:
            self.hold(key, PRESS)
            time.sleep(PRESS)

    def move(self, x, y):
        self.desktop.xdotool("mousemove", "--window", self.id, round(x), round(y), "sleep", PRESS)

    def click(self, x, y):
        self.move(x, y)
        self.desktop.xdotool("mousedown", 1, "sleep", PRESS, "mouseup", 1, "sleep", PRESS)

    def picture(self):
        """What the window shows now, without its frame."""
        return ImageGrab.grab(self.box, xdisplay=self.desktop.display)

    def close(self):
        """Close the window as a person would, and return the game's CompletedProcess."""
        if self.process.poll() is None:
            self.desktop.xdotool("windowactivate", "--sync", self.id, "key", "alt+F4")
        return self.wait()

    def wait(self, timeout=PATIENCE):
        """Wait for the game to quit, and return its CompletedProcess."""
        try:
            self.process.wait(timeout)
        except subprocess.TimeoutExpired:
            raise TimeoutError(f"still running after {timeout} s: {self.kill()}") from None
        return self.kill()

    def kill(self):
        """End the game if it still runs, let go of its keys, and return its CompletedProcess."""
        self.process.kill()
        self.process.wait()
        for key in sorted(self.held):
            self.up(key)
        out, err = (log.read_text(errors="replace") for log in self._logs)
        err = ACCENT_COMPLAINT.sub("", err)
        return subprocess.CompletedProcess(self.process.args, self.process.returncode, out, err)

    report = staticmethod(report)
