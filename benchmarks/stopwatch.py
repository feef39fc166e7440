"""Run a sketch, unchanged, with a stopwatch round its draw(), and print what it saw as JSON.

    python -m benchmarks.stopwatch MODULE SECONDS LEVEL_CHANGES [--soak] [OPTION ...]

It stops after that many seconds and that many changes of level. With --soak it also
samples the memory, which stalls some frames, and it ignores the Quit button. Linux only.
"""

import importlib
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from jpype import JClass

from lib.motion import middle

FRAMES_BETWEEN_SKIPS = 30
LAST_TILES = 14  # that the hero walks to the stairs
MEMORY_SAMPLES = 10  # in one run


def command(module: str, seconds: float, changes: int, *options: str) -> list[str]:
    return [sys.executable, "-m", __name__, module, str(seconds), str(changes), *options]


def run(env: dict[str, str], module: str, seconds: float, changes: int, *options: str) -> Any:
    """Time a sketch in a Python of its own. Times count from the launch."""
    launched = time.monotonic()
    words = command(module, seconds, changes, *options)
    done = subprocess.run(words, env=env, capture_output=True, text=True, timeout=900, check=False)
    if done.returncode != 0 or not done.stdout.endswith("}\n"):
        raise RuntimeError(f"{module} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    seen = json.loads(done.stdout.splitlines()[-1])
    return seen | {"starts": [start - launched for start in seen["starts"]]}


def megabytes(field: str) -> float:
    """VmRSS is the memory in use now, and VmHWM the most there has been."""
    found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) / 1024


def memory() -> dict[str, float]:
    """The whole process, which holds the software renderer's buffers, and Java's live objects."""
    runtime = JClass("java.lang.Runtime").getRuntime()
    runtime.gc()
    heap = (runtime.totalMemory() - runtime.freeMemory()) / 2**20
    return {"process": megabytes("VmRSS"), "heap": float(heap)}


def hurry(session: Any, at_once: bool) -> None:
    """Skip to the end of the level, or to a moment before it. The game plays the rest itself."""
    game = session.game
    if hasattr(game, "doors"):
        if game.number == game.last:
            session.start(session.mode)  # new_game() would stop to ask first
            session.switches.autopilot = True
            return
        for door in game.doors.values():
            door.set_is_visible(False)
        game.cheered += 60 * at_once
    elif not game.level:
        game.give_quest()
        game.enter(1)
    elif game.level.monsters:
        level, game.quest_depth = game.level, game.depth + 2
        level.monsters, level.lasers, level.pads = [], [], []
        game.item.set_is_visible(False)
        way = level.path(*level.stairs)[-1 if at_once else -LAST_TILES :]
        game.player.posx, game.player.posy = middle(way[0])


def main(name: str, seconds: float, changes: int, options: list[str]) -> None:
    soaking = "--soak" in options
    sys.argv = [name, "--sketch-args", *(word for word in options if word != "--soak")]
    sketch = importlib.import_module(name)
    import py5

    starts: list[float] = []
    changed_at: list[int] = []  # frame numbers
    samples: list[dict[str, float]] = []
    levels: list[int] = []  # in each frame

    def draw() -> None:
        starts.append(time.monotonic())
        by_time = (starts[-1] - starts[0]) / seconds
        progress = min(by_time, len(changed_at) / changes) if changes else by_time
        if soaking:
            sketch.session.quitting = False
            if progress * MEMORY_SAMPLES >= len(samples) + 1:
                samples.append(memory())
        if progress >= 1 and len(starts) > max(changed_at, default=0) + FRAMES_BETWEEN_SKIPS:
            held = sorted(sketch.session.keyboard.held.values()) if soaking else []
            seen = {"starts": starts, "changed_at": changed_at, "memory": samples, "held": held}
            print(json.dumps(seen | {"peak": megabytes("VmHWM")}), flush=True)
            os._exit(0)
        waited = len(starts) - max(changed_at, default=0)
        if waited % FRAMES_BETWEEN_SKIPS == 0 and len(changed_at) < changes:
            hurry(sketch.session, at_once=soaking)
        sketch.draw()
        if changes:
            counters = sketch.session.game.counters()
            levels.append(counters.get("level") or counters["depth"])
            if levels[-1] == levels[-2:][0] + 1:
                changed_at.append(len(starts) - 1)

    py5.run_sketch(block=True, sketch_functions=vars(sketch) | {"draw": draw})


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
