"""Random real keys and clicks in real windows, and many changes of level: is memory flat?"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from benchmarks import stopwatch
from benchmarks.tables import heading, row
from sketches.common.window_size import HEIGHT, WIDTH
from tests.window.desktop import ROOT, Desktop, Window, report, stop, wait_until

MODES = {
    "Collectibles": ["sketches.collectibles.collectibles"],
    "Key Master": ["sketches.keymaster.keymaster"],
    "Quest": ["sketches.quest.quest"],
    "The Descent": ["sketches.quest.quest", "descent"],
}
SECONDS = 600
QUIET_SECONDS = 8  # for the game to start, and at the end for every key to be let go
LEVEL_CHANGES = 200
HELD_KEYS = ["Left", "Right", "Up", "Down"] * 3 + ["w", "space", "comma", "period", "Shift_L"]
TAPPED_KEYS = ["Return", "Return", "Escape", "Tab", "Caps_Lock", "F1", "eacute", *"hpmxqsld7"]
# Java usually saves time by leaving some garbage, in three full collections out of four.
NO_GARBAGE_LEFT = "-XX:MarkSweepAlwaysCompactCount=1"
OTHER_WINDOW = "import tkinter; tkinter.Tk(className='elsewhere').mainloop()"


def monkey_about(window: Any, elsewhere: str, rng: Random) -> None:
    roll, key = rng.random(), rng.choice(HELD_KEYS)
    if roll < 0.65:
        (window.up if key in window.held else window.down)(key)
        time.sleep(rng.uniform(0, 0.15))
    elif roll < 0.85:
        window.tap(rng.choice(TAPPED_KEYS))
    elif roll < 0.98:
        window.click(rng.uniform(5, WIDTH - 5), rng.uniform(5, HEIGHT - 5))
    else:
        look_away(window, elsewhere)


def look_away(window: Any, elsewhere: str) -> None:
    """Let go of every key while another window has the keyboard, so the game hears no release."""
    window.desktop.xdotool("windowactivate", "--sync", elsewhere, "sleep", 0.5)
    for key in sorted(window.held):
        window.up(key)
    window.activate()


def random_keys(desktop: Any, mode: str, seconds: float) -> Any:
    """What the stopwatch saw. RuntimeError if the game crashed, or printed anything wrong."""
    module, *options = MODES[mode]
    options += ["--soak", "seed=1", "play"]
    other = Window(desktop, [sys.executable, "-c", OTHER_WINDOW], ROOT)
    command = stopwatch.command(module, seconds + QUIET_SECONDS, 0, *options)
    try:
        elsewhere = wait_until(
            lambda: desktop.xdotool("search", "--onlyvisible", "--class", "elsewhere", check=False),
            "another window",
        ).strip()
        with Window(desktop, command, ROOT) as window:
            window.wait_until_ready()
            rng, deadline = Random(mode), time.monotonic() + seconds
            while time.monotonic() < deadline and window.process.poll() is None:
                monkey_about(window, elsewhere, rng)
            window.down("Left")
            look_away(window, elsewhere)
            ended = window.wait()
    finally:
        stop(other.process)
    if ended.returncode != 0 or ended.stderr:
        raise RuntimeError(f"{mode} ended with {ended.returncode}:\n{ended.stderr[-3000:]}")
    return report(ended)


def level_changes(desktop: Any, mode: str, changes: int) -> Any:
    module, *options = MODES[mode]
    options += ["--soak", "seed=1", "autopilot", "fps=1000"]
    env = desktop.env | {"_JAVA_OPTIONS": NO_GARBAGE_LEFT}
    return stopwatch.run(env, module, 1, changes, *options)


def show(name: str, seen: Any) -> None:
    samples = [seen["memory"][index] for index in (1, 5, -1)]
    memory = (", ".join(f"{each[kind]:.0f}" for each in samples) for kind in ("process", "heap"))
    row(name, *memory, ", ".join(seen["held"]) or "none")


def on_a_screen_of_its_own(mode: str) -> Any:
    with Desktop() as desktop:
        return random_keys(desktop, mode, SECONDS)


def main() -> None:
    heading("Megabytes at 20%, 60% and 100% of the run", "Process", "Java heap", "Stuck keys")
    with ThreadPoolExecutor() as pool:
        for mode, seen in zip(MODES, pool.map(on_a_screen_of_its_own, MODES), strict=True):
            show(f"{mode}, {SECONDS // 60} minutes of random keys", seen)
    with Desktop() as desktop:
        for mode in "Key Master", "The Descent":
            seen = level_changes(desktop, mode, LEVEL_CHANGES)
            show(f"{mode}, {LEVEL_CHANGES} changes of level", seen)
