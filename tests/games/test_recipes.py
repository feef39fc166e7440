"""Each change to try in docs/architecture.md is made to a copy, which is then played."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.games.playing import SKETCHES

ROOT = SKETCHES.parent
PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")
RECIPES = dict(part.split("\n", 1) for part in PAGE.split("\n### ")[1:])
PLAY = """
import json, sys
from tests.games.playing import start, tap, wait, written
session, seen = start(*sys.argv[1:], "autopilot"), set()
while not session.game.over and session.game.time < 900:
    seen.update(written(session))
    wait(session, 1)
print(json.dumps(session.report() | {"seen": [*seen, *written(session)]}))
"""


def changes(recipe):
    """Each box's file, its old text and its new text. A box is for the last file named."""
    for named, box in re.findall(r"`([\w/]+/\w+\.\w+)`|```diff\n(.*?)```", recipe, re.DOTALL):
        if named:
            file = named
        else:
            lines = box.splitlines(keepends=True)
            yield file, *("".join(x[1:] for x in lines if x[0] != sign) for sign in "+-")


@pytest.fixture
def play(tmp_path):
    def play(title, *words, forget=None):
        for folder in "lib", "sketches", "tests/games":
            shutil.copytree(ROOT / folder, tmp_path / folder)
        (tmp_path / "tests/__init__.py").touch()
        for index, (file, old, new) in enumerate(changes(RECIPES[title])):
            text = (tmp_path / file).read_text("utf-8")
            assert text.count("\n" + old) == 1
            if index != forget:
                (tmp_path / file).write_text(text.replace("\n" + old, "\n" + new), "utf-8")
        command = [sys.executable, "-c", PLAY, *words]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        return json.loads(done.stdout) if done.returncode == 0 else done.stderr

    return play


def test_dots_worth_five_points_are_counted_and_the_game_ends(play):
    ending = play("A dot worth five points", "collectibles")
    assert (ending["won"], ending["collected"], ending["total"]) == (True, 27, 27)
    assert "Dots: 27 of 27" in ending["seen"]


def test_a_sixth_level_follows_the_fifth_and_can_be_won(play):
    ending = play("A sixth level", "keymaster", "level=5")
    assert (ending["won"], ending["level"]) == (True, 6)
    assert {"Level 6 of 6", "Doors left: 6", "pink cross key"} <= set(ending["seen"])


def test_a_new_reward_is_paid_and_shown(play):
    ending = play("A new kind of reward", "quest", "quests=8")
    assert ending["experience"] >= 20
    assert {"Experience", str(ending["experience"])} <= set(ending["seen"])


def test_a_level_without_its_picture_is_refused_at_the_start(play):
    (line,) = play("A sixth level", "keymaster", forget=1).splitlines()
    assert "no model called [cross]" in line


def test_a_reward_that_raises_nothing_is_refused_at_the_start(play):
    assert "needs a list of fields of Statistics" in play("A new kind of reward", "quest", forget=0)
