"""Frame times, hitches, launch and memory: each game beside two reference sketches."""

import statistics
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

REPEATS = 5
WARM_UP, SECONDS = 4, 14  # Java compiles itself during the first seconds of each run
LARGE_MAP_CELLS = 65  # 131 tiles a side, to level 5's 41
CROWDED_DEPTH = 14  # the largest level, with the most monsters
LEVEL_CHANGES, SETTLING_FRAMES = 12, 3
PLAYING = "seed=maple", "autopilot", "fps=1000"

EMPTY, BOXES, ROUGH_BOXES = "Empty sketch", "Boxes", "Boxes, not smoothed"
KEY_MASTER, LARGE_MAP = "Key Master, level 5", "Key Master, ten times the area"
QUEST, DESCENT, DOTS = "Quest", f"The Descent, level {CROWDED_DEPTH}", "Collectibles, 500 dots"


class Timing(NamedTuple):
    median: float  # milliseconds a frame
    slow: float  # the 99th percentile
    launch: float  # seconds until the first frame has been shown
    peak: float  # megabytes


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
        ROUGH_BOXES: ("benchmarks.references.boxes", "level=5"),
        KEY_MASTER: (keymaster, "level=5"),
        LARGE_MAP: (keymaster, f"map={folder / 'large.txt'}"),
        QUEST: (quest,),
        DESCENT: (quest, "descent", f"save={folder / 'crowded.json'}"),
        DOTS: ("sketches.collectibles.collectibles", "count=500"),
    }


def time_scene(desktop: Desktop, name: str) -> Timing:
    module, *options = scenes(desktop.folder)[name]
    env = desktop.env | ({"DRI_NO_MSAA": "1"} if name == ROUGH_BOXES else {})
    seen = stopwatch.run(env, module, SECONDS, 0, *PLAYING, *options)
    starts = np.array(seen["starts"])
    frames = np.diff(starts[starts > starts[0] + WARM_UP]) * 1000
    median, slow = np.percentile(frames, [50, 99])
    return Timing(median, slow, starts[1], seen["peak"])


def slowest_level_change(desktop: Desktop, name: str) -> float:
    """Milliseconds for the longest frame at, or just after, any change of level."""
    module, *options = scenes(desktop.folder)[name]
    seen = stopwatch.run(desktop.env, module, 1, LEVEL_CHANGES, *PLAYING, *options)
    frames = np.diff(seen["starts"]) * 1000
    return float(max(frames[at : at + SETTLING_FRAMES].max() for at in seen["changed_at"]))


def main() -> None:
    with Desktop() as desktop:
        names = list(scenes(desktop.folder))
        # Taking turns means that a busy spell of the computer slows every scene alike.
        rounds = [{name: time_scene(desktop, name) for name in names} for _ in range(REPEATS)]
        changes = {
            name: statistics.median(slowest_level_change(desktop, name) for _ in range(REPEATS))
            for name in (KEY_MASTER, DESCENT)
        }
    took = {name: Timing(*np.median([each[name] for each in rounds], axis=0)) for name in names}
    games = KEY_MASTER, QUEST, DESCENT, DOTS

    heading("Scene", "Median frame", "99th percentile", "Launch", "Peak memory")
    for name, (median, slow, launch, peak) in took.items():
        row(name, f"{median:.1f} ms", f"{slow:.1f} ms", f"{launch:.2f} s", f"{peak:.0f} MB")

    heading("Measure", "Result", "Target")
    usual = took[KEY_MASTER].median
    ratio("Key Master's frame rate, to the boxes'", took[BOXES].median / usual, least=2)
    row("The same, with neither smoothed", f"{took[ROUGH_BOXES].median / usual:.2f}×", "")
    ratio("Frame with ten times the area, to level 5's", took[LARGE_MAP].median / usual, most=1.2)
    for name in games[1:]:
        ratio(f"Frame, to Key Master's: {name}", took[name].median / usual, most=1.3)
    for name in games:
        ratio(f"99th percentile, to median: {name}", took[name].slow / took[name].median, most=2)
    for name, slowest in changes.items():
        target = "at most 100 ms" + (": **missed**" if slowest > 100 else "")
        row(f"Slowest change of level: {name.partition(',')[0]}", f"{slowest:.0f} ms", target)
    for field, measure in ("launch", "Launch"), ("peak", "Peak memory"):
        worst = max(games, key=lambda name: getattr(took[name], field))
        share = getattr(took[worst], field) / getattr(took[EMPTY], field)
        ratio(f"{measure}, to the empty sketch's (the worst: {worst})", share, most=1.3)
