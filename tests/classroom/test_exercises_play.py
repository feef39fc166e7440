"""With --play the game calls the student's code and not ours. No Java is needed to see that."""

import json
import subprocess
import sys

import pytest

from classroom.games import ROOT
from tests.classroom.test_exercises import BY_TOPIC, YIELDING_QUESTS, solution

# The hooks change modules for good, so each game is played in a process of its own.
PLAY = """
import cProfile, importlib, json, sys
from pathlib import Path
from classroom import launcher
from classroom.homework.in_a_game import main
from classroom.homework.task import import_from_folder
from tests.games.fake_py5 import in_place_of_py5
from tests.games.playing import wait

def with_no_window(file, words, answer, use_the_answer):
    sys.argv = [str(file), *words]
    use_the_answer(importlib.import_module(f"sketches.{file.stem}.{file.stem}"))

launcher.run = with_no_window
folder, file, *options = sys.argv[1:]
options += import_from_folder(Path(folder, "play.py")).OPTIONS
with in_place_of_py5():
    main(folder, file, "seed=1", "autopilot", *options)
sketch = vars(sys.modules["sketches.{0}.{0}".format(Path(sys.argv[0]).stem)])
with cProfile.Profile() as profile:
    sketch["setup"]()
    session = sketch["session"]
    events = wait(session, 20)
    session.history.go_back(200)
codes = [entry.code for entry in profile.getstats() if not isinstance(entry.code, str)]
if "draw_dots" in sketch:
    codes += [sketch["clamp"].__code__]
print(json.dumps({
    "called": [f"{Path(code.co_filename).stem}.{code.co_qualname}" for code in codes],
    "sounds": [event.sound for event in events],
}))
"""


@pytest.mark.parametrize(
    ("topic", "replaced", "sound"),
    [
        (
            "points",
            {
                "PlayerPoint.__init__": "points.PlayerPoint.__init__",
                "CollectiblePoint.set_is_visible": "points.CollectiblePoint.set_is_visible",
            },
            "pickup",
        ),
        ("collecting", {"clamp": "motion.clamp", "collect": "rules.collect"}, "pickup"),
        ("maze", {"carve": "carving.wilson"}, "fanfare"),
        ("search", {"shortest_path": "search.shortest_path"}, "fanfare"),
        ("doors", {"place_doors": "locks.place_doors"}, "fanfare"),
        ("quests", {"QuestGenerator.generate": "quests.QuestGenerator.generate"}, "quest"),
    ],
    ids=list(BY_TOPIC),
)
def test_the_game_is_played_with_their_code_in_place_of_ours(topic, replaced, sound, tmp_path):
    file = tmp_path / "theirs.py"
    # A generator that yields cannot be copied, which stepping back in time has to allow for.
    file.write_text(YIELDING_QUESTS if topic == "quests" else solution(topic), encoding="utf-8")
    options = [f"save={tmp_path / 'save.json'}"] if topic == "quests" else []
    command = [sys.executable, "-c", PLAY, BY_TOPIC[topic].folder, file, *options]
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=120, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    played = json.loads(done.stdout)
    for theirs, ours in replaced.items():
        assert f"theirs.{theirs}" in played["called"]
        assert ours not in played["called"]
    assert sound in played["sounds"]


@pytest.mark.parametrize("topic", ["maze", "doors"])
def test_an_unfinished_level_can_still_be_looked_at(topic):
    command = [
        sys.executable,
        "-c",
        PLAY,
        BY_TOPIC[topic].folder,
        BY_TOPIC[topic].starter,
        "level=3",
    ]
    done = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True, timeout=120, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert any(
        name.startswith(BY_TOPIC[topic].starter.stem) for name in json.loads(done.stdout)["called"]
    )
