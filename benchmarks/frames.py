"""Frame times, hitches, launch and memory: each game beside two reference sketches."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks import stopwatch
from benchmarks.tables import heading, ratio, row, target
from lib.locks import place_doors
from lib.maze import generate
from sketches.quest.descent.rules import Descent
from sketches.quest.descent.saves import write_save
from tests.window.desktop import Desktop

REPEATS, LAUNCHES = 5, 11
WARM_UP, SECONDS = 4, 14  # Java compiles itself during the first seconds of each run
LARGE_MAP_CELLS = 65  # 131 tiles a side, to level 5's 41
CROWDED_DEPTH = 14  # the largest level, with the most monsters
LEVEL_CHANGES, SETTLING_FRAMES = 12, 3
PLAYING = "seed=maple", "autopilot", "fps=1000"

EMPTY, BOXES, ROUGH_BOXES = "Empty sketch", "Boxes", "Boxes, not smoothed"
KEY_MASTER, LARGE_MAP = "Key Master, level 5", "Key Master, ten times the area"
QUEST, DESCENT, DOTS = "Quest", f"The Descent, level {CROWDED_DEPTH}", "Collectibles, 500 dots"
GAMES = KEY_MASTER, QUEST, DESCENT, DOTS


class Timing(NamedTuple):
    median: float  # milliseconds a frame
    slow: float  # the 99th percentile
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
    return Timing(median, slow, seen["peak"])


def time_launch(desktop: Desktop, name: str) -> float:
    """Seconds until the first frame has been shown, which is when the second begins."""
    module, *options = scenes(desktop.folder)[name]
    return float(stopwatch.run(desktop.env, module, 0.01, 0, *PLAYING, *options)["starts"][1])


def slowest_level_change(desktop: Desktop, name: str) -> float:
    """Milliseconds for the longest frame at, or just after, any change of level."""
    module, *options = scenes(desktop.folder)[name]
    seen = stopwatch.run(desktop.env, module, 1, LEVEL_CHANGES, *PLAYING, *options)
    frames = np.diff(seen["starts"]) * 1000
    return float(max(frames[at : at + SETTLING_FRAMES].max() for at in seen["changed_at"]))


def measure() -> tuple[dict[str, Timing], dict[str, float], dict[str, float]]:
    """The medians of each scene's frames, launches and slowest changes of level."""
    with Desktop() as desktop:
        desktop.env.pop("PYTHONDONTWRITEBYTECODE", None)  # py5's bytecode is cached, so ours is too

        def medians(job: Callable[[Desktop, str], Any], names: list[str], repeats: int) -> Any:
            # Taking turns means that a busy spell of the computer slows every scene alike.
            rounds = [[job(desktop, name) for name in names] for _ in range(repeats)]
            return dict(zip(names, np.median(rounds, axis=0), strict=True))

        timings = medians(time_scene, list(scenes(desktop.folder)), REPEATS)
        launches = medians(time_launch, [EMPTY, *GAMES], LAUNCHES)
        changes = medians(slowest_level_change, [KEY_MASTER, DESCENT], REPEATS)
    return {name: Timing(*values) for name, values in timings.items()}, launches, changes


def main() -> None:
    took, launches, changes = measure()
    heading("Scene", "Median frame", "99th percentile", "Peak memory", "Launch")
    for name, (median, slow, peak) in took.items():
        launch = f"{launches[name]:.2f} s" if name in launches else ""
        row(name, f"{median:.1f} ms", f"{slow:.1f} ms", f"{peak:.0f} MB", launch)

    heading("Measure", "Result", "Target")
    usual = took[KEY_MASTER].median
    ratio("Key Master's frame rate, to the boxes'", took[BOXES].median / usual, least=2)
    row("The same, with neither smoothed", f"{took[ROUGH_BOXES].median / usual:.2f}×", "")
    ratio("Frame with ten times the area, to level 5's", took[LARGE_MAP].median / usual, most=1.2)
    for name in GAMES[1:]:
        ratio(f"Frame, to Key Master's: {name}", took[name].median / usual, most=1.3)
    for name in GAMES:
        ratio(f"99th percentile, to median: {name}", took[name].slow / took[name].median, most=2)
    for name, slowest in changes.items():
        verdict = target("at most 100 ms", slowest <= 100)
        row(f"Slowest change of level: {name.partition(',')[0]}", f"{slowest:.0f} ms", verdict)
    peaks = {name: timing.peak for name, timing in took.items()}
    for what, values in ("Launch", launches), ("Peak memory", peaks):
        worst = max(values[name] for name in GAMES)
        ratio(f"{what}: the worst game, to the empty sketch", worst / values[EMPTY], most=1.3)
