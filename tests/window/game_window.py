"""One running game on a Desktop: its keys, its mouse, its picture and its end."""

import json
import re
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from lib.palette import GOLD

TITLES = "^(Collectibles|Key Master|Quest|Sketch$)"  # py5 calls a window with no title Sketch
# Processing prints this, and goes on, when py5 is installed in a path with an accent.
ACCENT_COMPLAINT = re.compile(r'.*"jarURL" is null\n(\tat .*\n)*')
# A test's game is over before Java's best compiler pays for itself. Without it, a launch takes a
# third less work.
QUICK_JAVA = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
QUICK_JAVA_NOTICE = f"Picked up JAVA_TOOL_OPTIONS: {QUICK_JAVA['JAVA_TOOL_OPTIONS']}\n"
PATIENCE = 60  # seconds for anything that should happen at once, on a very busy computer
ESCAPE = "09"  # its place on the keyboard, which is the same in every layout
PRESS = 0.06  # seconds that a finger stays on a key or a button, and then off it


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


class Window:
    """A running game. Positions are pixels from the top left of the window's content."""

    def __init__(self, desktop, command, cwd):
        self.desktop = desktop
        self.held = set()
        self._older = self._games_on_screen()
        # Files, because a game would freeze on filling a pipe that nobody is reading.
        folder = Path(tempfile.mkdtemp(dir=desktop.folder))
        self._logs = (folder / "stdout", folder / "stderr")
        env = desktop.env | (QUICK_JAVA if desktop.quick_java else {})
        with self._logs[0].open("w") as out, self._logs[1].open("w") as err:
            self.process = subprocess.Popen(
                command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=err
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

    def flick(self, *keys):
        """Press each key for no time at all, so that even a slow computer never repeats it."""
        self.desktop.xdotool(*(word for key in keys for word in ("key", key, "sleep", PRESS / 2)))

    def catch_up(self):
        """Open and close a game's menu, which proves that every key so far has arrived."""
        self.desktop.xdotool("key", ESCAPE)
        wait_until(self._shows_menu, "the menu to open")
        self.desktop.xdotool("key", ESCAPE)
        wait_until(lambda: not self._shows_menu(), "the menu to close")

    def _shows_menu(self):
        pixels = np.asarray(self.picture().convert("RGB"))
        return (pixels == GOLD).all(axis=2).sum() > 5000  # the chosen button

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
        for _ in range(2):  # the window manager may miss the first keys on a new screen
            if self.process.poll() is None and self.id in self._games_on_screen():
                self.desktop.xdotool("windowactivate", "--sync", self.id, "key", "alt+F4")
                with suppress(subprocess.TimeoutExpired):
                    self.process.wait(PATIENCE / 4)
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
        err = ACCENT_COMPLAINT.sub("", err).replace(QUICK_JAVA_NOTICE, "")
        return subprocess.CompletedProcess(self.process.args, self.process.returncode, out, err)

    report = staticmethod(report)
