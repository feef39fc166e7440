"""What a bot is given and what it answers, and `race`. None of it needs Java."""

import re
from xml.etree import ElementTree

from tests.promises.commands import sketchbook

# It walks as the first bot of a class does, and stops with an error if the view is not as promised.
INSPECTOR = """\
STEP = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
CLOCKWISE = list(STEP)
levels, answers = set(), []

def choose(view):
    levels.add(view.level)
    assert len(levels) == 1 and 1 <= view.level <= 5  # globals start again on each level
    assert answers or (view.facing, view.holding) == ("down", None)
    assert {type(view.floor), type(view.walls), type(view.visited)} == {set}
    assert view.tile in view.visited <= view.floor
    assert view.keys.keys() | view.doors.keys() <= view.floor
    assert {*view.keys.values(), *view.doors.values(), view.holding} <= {*"abcde", None}
    row, column = view.tile
    beside = {way: (row + down, column + right) for way, (down, right) in STEP.items()}
    assert sorted(way for way, tile in beside.items() if is_open(view, tile)) == sorted(view.moves)
    ahead = CLOCKWISE.index(view.facing)
    ways = [CLOCKWISE[(ahead + turn) % 4] for turn in (1, 0, -1, 2)]
    answers.append(next((way for way in ways if way in view.moves), "drop"))
    return answers[-1]

def is_open(view, tile):
    assert (tile in view.floor) != (tile in view.walls)
    return tile in view.floor and view.doors.get(tile, view.holding) == view.holding
"""


def places(done):
    """The place, name, levels, steps and fault of each row of a race's table."""
    assert done.returncode == 0, done.stderr
    return re.findall(r"(?m)^ *(\d+) +(.+?) +(\d+/\d+) +(\d+) *(.*)$", done.stdout)


def test_a_class_races_by_levels_and_then_by_steps(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/desk-01.py").write_text("def choose(view):\n    return {}[3]\n")
    (tmp_path / "bots/desk-02.py").write_text(INSPECTOR)
    flags = "--explorer", "--seeds", "oak", "--out", "routes.svg"
    *finished, crashed = places(sketchbook("race", "bots", *flags, cwd=tmp_path))
    assert finished == [
        ("1", "the explorer", "5/5", "1289", ""),
        ("2", "desk-02", "5/5", "7011", ""),
    ]
    assert crashed[:4] == ("3", "desk-01", "0/5", "0")
    assert re.search("line 2.*KeyError", crashed[4])
    assert ElementTree.parse(tmp_path / "routes.svg").getroot().tag.endswith("svg")


def test_a_new_bot_races_at_once_and_the_picture_takes_a_free_name(tmp_path):
    assert sketchbook("new", "my_bot", "--bot", cwd=tmp_path).returncode == 0
    (tmp_path / "race-1.png").write_text("mine")
    done = sketchbook("race", "my_bot.py", "--seeds", "oak", cwd=tmp_path)
    assert [row[:3] for row in places(done)] == [("1", "my_bot", "5/5")]
    assert (tmp_path / "race-1.png").read_text() == "mine"
    assert (tmp_path / "race-2.png").read_bytes().startswith(b"\x89PNG")
