"""Frame times, hitches, launch and memory: each game beside two plain sketches."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import stopwatch
from benchmarks.tables import heading, ratio, row
from lib.locks import place_doors
from lib.maze import generate
from sketches.quest.descent.rules import Descent
from sketches.quest.descent.saves import write_save
from tests.window.desktop import Desktop

REPEATS = 3
WARM_UP, SECONDS = 3, 8  # Java compiles itself during the first seconds of each run
LARGE_MAP_CELLS = 65  # 131 tiles a side, to level 5's 41
CROWDED_DEPTH = 14  # the largest level, with the most monsters
LEVEL_CHANGES, ENDING_SECONDS, BEGINNING_SECONDS = 12, 1.4, 0.1
PLAYING = "seed=maple", "autopilot", "mute", "fps=1000"

EMPTY, BOXES = "Empty sketch", "Boxes"
KEY_MASTER, LARGE_MAP = "Key Master, level 5", "Key Master, ten times the area"
QUEST, DESCENT, DOTS = "Quest", f"The Descent, level {CROWDED_DEPTH}", "Collectibles, 500 dots"
GAMES = KEY_MASTER, QUEST, DESCENT, DOTS


class Timing(NamedTuple):
    median: float  # milliseconds a frame
    slow: float  # the 99th percentile
    peak: float  # megabytes
    launch: float  # seconds until the first frame has been shown, which is when the second begins


def scenes(folder: Path) -> dict[str, tuple[str, ...]]:
    """The module and the options of everything that is measured. Its files are made afresh."""
    large = generate(LARGE_MAP_CELLS, LARGE_MAP_CELLS, "wilson", seed=1)
    (folder / "large.txt").write_text(str(place_doors(large, 5, seed=1)))
    crowded = Descent("maple")
    crowded.enter(CROWDED_DEPTH)
    crowded.give_quest()
    crowded.quest_depth = CROWDED_DEPTH
    crowded.player.health = crowded.player.max_health = 5000  # so that it stays in the crowd
    write_save(folder / "crowded.json", crowded)
    keymaster, quest = "sketches.keymaster.keymaster", "sketches.quest.quest"
    return {
        EMPTY: ("benchmarks.references.empty",),
        BOXES: ("benchmarks.references.boxes", "level=5"),
        KEY_MASTER: (keymaster, "level=5"),
        LARGE_MAP: (keymaster, f"map={folder / 'large.txt'}"),
        QUEST: (quest,),
        DESCENT: (quest, "descent", f"save={folder / 'crowded.json'}"),
        DOTS: ("sketches.collectibles.collectibles", "count=500"),
    }


def time_scene(desktop: Desktop, name: str, scale: int) -> Timing:
    module, *options = scenes(desktop.folder)[name]
    options += [*PLAYING, f"scale={scale}"]
    seen = stopwatch.run(desktop.env, module, SECONDS, 0, *options)
    starts = np.array(seen["starts"])
    median, slow = np.percentile(np.diff(starts[starts > starts[0] + WARM_UP]) * 1000, [50, 99])
    return Timing(median, slow, seen["peak"], starts[1])


def slowest_level_change(desktop: Desktop, name: str) -> float:
    """Milliseconds for the longest frame while a level ends, or as the next one begins."""
    module, *options = scenes(desktop.folder)[name]
    seen = stopwatch.run(desktop.env, module, 1, LEVEL_CHANGES, *PLAYING, *options)
    starts = np.array(seen["starts"])
    from_change = starts[:-1, None] - starts[seen["changed_at"]]
    is_near = ((from_change > -ENDING_SECONDS) & (from_change < BEGINNING_SECONDS)).any(axis=1)
    return float(np.diff(starts)[is_near].max() * 1000)


def main() -> None:
    with Desktop() as desktop:
        desktop.env.pop("PYTHONDONTWRITEBYTECODE", None)  # py5's bytecode is cached, so ours is too
        desktop.env["DRI_NO_MSAA"] = "1"  # no scene has its edges smoothed by OpenGL
        runs = [(name, 1) for name in scenes(desktop.folder)] + [(name, 2) for name in GAMES]
        # Taking turns means that a busy spell of the computer slows every scene alike.
        rounds = [[time_scene(desktop, *run) for run in runs] for _ in range(REPEATS)]
        took = {run: Timing(*each) for run, each in zip(runs, np.median(rounds, 0), strict=True)}
        changes = {
            name: np.median([slowest_level_change(desktop, name) for _ in range(REPEATS)])
            for name in (KEY_MASTER, DESCENT)
        }

    heading("Scene", "Scale", "Median frame", "99th percentile", "Peak memory", "Launch")
    for run, (median, slow, peak, launch) in took.items():
        row(*run, f"{median:.1f} ms", f"{slow:.1f} ms", f"{peak:.0f} MB", f"{launch:.2f} s")

    heading("Measure", "Result")
    usual = took[KEY_MASTER, 1].median
    ratio("Key Master's frame rate, divided by that of Boxes", took[BOXES, 1].median / usual)
    for name, slowest in changes.items():
        row(f"Slowest change of level: {name.partition(',')[0]}", f"{slowest:.0f} ms")
