"""Play each game in turn as a notebook does, and write what was seen to tour.json.

conftest.py runs this in a copy of the project, beside the files of the folder `released`.
"""

import json
import subprocess
import time
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from pathlib import Path

import numpy as np
from PIL import Image

from classroom.live import play
from lib.quests import QuestGenerator, Tables

SLOW = 0.1  # the lowest speed, at which nothing happens before we have looked
SWITCHES = ["autopilot", "help_shown", "sound", "xray", "paused"]
QUEST_SWITCHES = ["quest_shown", "lasers_visible", "laser_damage", "calm", *SWITCHES]
tour = {}


def plain(thing, depth=6):
    """A game's state as JSON can hold it. An object becomes a dictionary of its public names."""
    if isinstance(thing, np.ndarray | np.generic):
        return thing.tolist()
    if isinstance(thing, str | int | float | None):
        return thing
    if type(thing) in (list, tuple):
        return [plain(each, depth) for each in thing]
    if isinstance(thing, dict):
        return {str(key): plain(each, depth) for key, each in thing.items()}
    if depth == 0 or callable(thing):
        return "..."
    names = [name for name in dir(thing) if not name.startswith("_")]
    fields = {name: plain(getattr(thing, name), depth - 1) for name in names}
    getters = {"get_is_visible", "get_is_finished"}.intersection(names)
    return fields | {name: getattr(thing, name)() for name in getters}


def wait_until(is_done):
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline, f"waited too long in {list(tour)[-1]}"
        time.sleep(0.02)


@contextmanager
def visit(title, name, **options):
    """Play a game for the length of a `with` block, and note its report and its last state."""
    seen = tour[title] = {}
    with redirect_stdout(StringIO()) as printed:
        live = play(name, report=True, mute=True, **options)
        yield live, seen
        live.stop()
    seen["report"] = json.loads(printed.getvalue().splitlines()[-1])
    seen["last"], seen["running at the end"] = plain(live.peek()), live.running


def refusal(call, **arguments):
    """The message with which a call is refused, or "" if it works."""
    try:
        call(**arguments)
    except ValueError as problem:
        return str(problem)
    return ""


def look(live, seen):
    live.switch(paused=True)
    seen["first"], seen["running"] = plain(live.peek()), live.running


def try_switches(live, seen, names):
    seen["wrong switch"] = refusal(live.switch, nonsense=True)
    seen["switches"] = {
        name: refusal(live.switch, **{name: name != "laser_damage"}) for name in names
    }


def next_quests(live, count):
    """The same call as in lesson 4."""
    games = []
    with live.change() as game:
        for _ in range(count):
            game.give_quest()
            games.append(plain(live.peek(), depth=3))
    return games


def shoot(live):
    def has_shot():
        subprocess.run(["xdotool", "key", "space", "sleep", "0.1"], check=True)
        return live.peek().shots

    live.switch(paused=False)
    wait_until(has_shot)
    live.switch(paused=True)


def collectibles():
    with visit("collectibles", "collectibles", seed="maple", speed=SLOW) as (live, seen):
        look(live, seen)
        live.peek().player.posy = 0
        with live.change() as game:
            game.player.posx += 3
        before = live.frame()
        live.switch(xray=True)
        seen["frame"], seen["x-ray shows"] = before.size, live.frame() != before
        try_switches(live, seen, SWITCHES)
    options = {"count": 40, "scale": 1.2, "fps": 500, "frames": 5, "shot": "last.png"}
    with visit("five frames", "collectibles", seed=7, play=False, **options) as (live, seen):
        wait_until(lambda: not live.running)
    with Image.open("last.png") as shot:
        seen["shot"] = shot.format, shot.size


def keymaster():
    options = {"level": 3, "algorithm": "prim", "speed": SLOW, "records": "records.json"}
    with visit("keymaster", "keymaster", seed="maple", **options) as (live, seen):
        look(live, seen)
        try_switches(live, seen, SWITCHES)
    seen["records"] = json.loads(Path("records.json").read_text())
    with visit("map", "keymaster", map="courtyard.txt", speed=100) as (live, seen):
        hue, strength, _ = np.array(live.frame().convert("HSV")).T
        seen["violet pixels"] = int(np.sum((abs(hue - 193.0) < 5) & (strength > 100)))
        live.switch(autopilot=True)
        wait_until(lambda: live.peek().won)


def quest():
    with visit("quest", "quest", seed="maple", speed=SLOW) as (live, seen):
        look(live, seen)
        seen["quests"] = next_quests(live, 8)
        with live.change() as game:
            game.generator = QuestGenerator(7, Tables(["ruler"], ["doom"]))
            game.give_quest()
            game.player.gold = 999
        shoot(live)
        try_switches(live, seen, QUEST_SWITCHES)
    Path("ours.toml").write_text('items = ["a"]\nattributes = ["b", "c"]\n[rewards]\ngold = 77')
    options = {"tables": "ours.toml", "quests": 1, "autopilot": True, "speed": 100}
    with visit("one quest", "quest", seed="maple", **options) as (live, seen):
        wait_until(lambda: live.peek().won)


def descent():
    saved = json.loads(Path("save.json").read_text())
    changes = {
        "descent": {},
        "unguarded": {"quest": saved["quest"] | {"stage": "unguarded"}},
        "carried": {"quest": saved["quest"] | {"stage": "carried"}, "depth": 1},
        "no quest": {"quest": None, "depth": 0},
    }
    for title, change in changes.items():
        file = Path(f"{title}.json")
        file.write_text(json.dumps(saved | change, indent=2))
        with visit(title, "quest", descent=True, save=file, speed=SLOW) as (live, seen):
            look(live, seen)
            if title == "no quest":
                seen["quests"] = next_quests(live, 8)
                try_switches(live, seen, QUEST_SWITCHES)


if __name__ == "__main__":
    collectibles()
    keymaster()
    quest()
    descent()
    Path("tour.json").write_text(json.dumps(tour), encoding="utf-8")
