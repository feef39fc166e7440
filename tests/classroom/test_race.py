"""`sketchbook race`."""

import sys

import pytest

from classroom import cli, games
from classroom.race import bot_run, contest
from classroom.race.contest import Entrant, find_entrants, the_explorer
from classroom.running.advice import STUCK
from classroom.running.report import Part, Report
from classroom.running.watchdog import WAITING
from sketches.keymaster.bot import Bot, BotPilot
from sketches.keymaster.rules import KeyMaster

EXPLORER = (games.ROOT / "sketches/keymaster/bots/explorer.py").read_text()


def test_a_race_ranks_the_bots_gives_reasons_and_keeps_an_old_picture(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "bots").mkdir()
    (folder / "desk-01.py").write_text("import os\nos._exit(0)")
    one_level = EXPLORER.replace("plan.pop(0)", "plan.pop(0) if view.level == 1 else 'north'")
    (folder / "desk-02.py").write_text(one_level)
    (folder / "desk-03.py").write_text("import time\ntime.sleep(500)")
    (tmp_path / "race-1.png").write_text("mine")
    assert cli.main(["race", "bots", "--seeds", "oak"]) == 0
    said = capsys.readouterr().out
    first, second, third = [line for line in said.splitlines() if "desk" in line]
    assert "needs a function" in third  # so the race did not wait for it
    assert "routes on level 2" in said  # the bots that never moved do not choose the level
    assert first.split()[:3] == ["1", "desk-02", "1/5"]
    assert "Seed oak, level 2: desk-02.py, line 16: choose returned 'north'" in first
    assert "Python itself stopped" in second
    assert (tmp_path / "race-1.png").read_text() == "mine"
    assert (tmp_path / "race-2.png").read_bytes().startswith(b"\x89PNG")


def test_one_bot_races_the_explorer_and_keeps_its_levels_if_python_ends(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    ending = "plan.pop(0) if view.level < 3 else __import__('os')._exit(0)"
    (tmp_path / "helper.py").write_text(EXPLORER.replace("plan.pop(0)", ending))
    (tmp_path / "mine.py").write_text("from helper import choose")
    assert cli.main(["race", "mine.py", "--explorer", "--seeds", "oak"]) == 0
    first, second = [line.split() for line in capsys.readouterr().out.splitlines() if "/5" in line]
    assert (first[:4], second[:3]) == (["1", "the", "explorer", "5/5"], ["2", "mine", "2/5"])


@pytest.mark.parametrize(
    ("ending", "seeds_played"),
    [(Report(stopped=STUCK), 2), (Report(trouble=WAITING), 2), (Report(note="KeyError"), 3)],
)
def test_a_bot_that_is_stuck_is_stopped_once_for_the_whole_race(ending, seeds_played, monkeypatch):
    runs = {"oak": Report(note="NameError"), "elm": ending, "ash": Report()}
    monkeypatch.setattr(contest, "run_bot", lambda program, seed: runs[seed])
    contest.race(entrant := the_explorer(), [*runs])
    assert len(entrant.runs) == seeds_played
    note = entrant.note([*runs])
    assert (note.startswith("Seed elm") and "later seeds" in note) == (seeds_played == 2)


FIDGET = """
import random
chance, usual = random.Random(1), choose

def choose(view):
    print(*(sorted(each) if isinstance(each, set) else each for each in vars(view).values()))
    if chance.random() < (0.5 if view.tile in view.keys else 0.05):
        plan.clear()
        return chance.choice([*DIRECTIONS, "drop"])
    return usual(view)
"""


def test_a_bot_sees_the_same_in_a_race_as_when_it_walks(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (file := tmp_path / "fidget.py").write_text(EXPLORER + FIDGET)
    assert list(bot_run.play(file, "oak", last=3))[-1].mark == 3
    in_a_race = capsys.readouterr().out.splitlines()
    game = KeyMaster(lambda number: bot_run.level_for(number, "oak"), first=1, last=3)
    pilot = BotPilot(Bot(file), pytest.fail)
    while not game.over:
        game.step(pilot.controls(game))
    assert capsys.readouterr().out.splitlines() == in_a_race


def test_a_students_tests_helpers_and_unchanged_examples_do_not_race(tmp_path):
    files = {
        "desk-01/mine.py": "import helper\ndef choose(view): pass",
        "desk-01/helper.py": "def choose(view): pass",
        "desk-01/explorer.py": EXPLORER.replace("\n", "\r\n"),
        "desk-02/mine.py": "def choose(view): pass",
        "desk-02/try_it.py": "import mine",
    }
    for name, code in files.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_bytes(code.encode())
    (tmp_path / "work").mkdir()
    entrants = find_entrants(tmp_path / "class", tmp_path / "work")
    assert [each.program.program for each in entrants] == ["mine.py", "mine.py"]


def test_levels_count_first_and_then_the_steps_on_cleared_levels():
    def rank(*lengths):
        levels = [Part("", 1, 1, route=[(1, 1)] * length) for length in lengths]
        levels[-1].mark = 0
        return Entrant("", runs={"oak": Report(levels)}).rank

    assert rank(90, 90, 1) < rank(10, 500) < rank(11, 1)


@pytest.mark.parametrize(
    ("words", "advice"),
    [([], "holds no bots"), (["--out", "a.png"], "already exists"), (["--out", "a.gif"], ".svg")],
)
def test_a_race_that_cannot_be_run_says_why(words, advice, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.png").write_text("mine")
    assert cli.main(["race", ".", *words]) == 2
    assert advice in capsys.readouterr().err
