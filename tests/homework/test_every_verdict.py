"""The marker notices every planted fault, and gives every right answer full marks.

This takes minutes, so it runs only with SKETCHBOOK_TEST_VERDICTS=1. If SKETCHBOOK_VERDICTS_FILE
names a file, each fault adds a line to it: its name, its marks and its advice, between tabs.
Sort two such files to compare the verdicts before and after a change.
"""

import os
import re
from pathlib import Path

import pytest

from classroom.homework.finding import task_called
from classroom.homework.jobs import InTurn, judge_text
from tests.homework import faults_collectibles, faults_keymaster, faults_quest
from tests.promises.test_assignments import check_the_answer
from tests.promises.test_homework import marks_then_and_now

pytestmark = pytest.mark.skipif(
    not os.environ.get("SKETCHBOOK_TEST_VERDICTS"),
    reason="set SKETCHBOOK_TEST_VERDICTS=1 to run it",
)

GAMES = {"collectibles": faults_collectibles, "keymaster": faults_keymaster, "quest": faults_quest}
FAULTS = {
    f"{name}: {fault[0]}": (name, *fault[1:]) for name in GAMES for fault in GAMES[name].FAULTS
}
ANSWERS = sorted(Path(__file__).with_name("answers").glob("*.py"))  # named like quest_1.py
# Nobody can get past this game's menu. So it earns nothing, and the teacher is told why.
CANNOT_BE_PLAYED = ["quest: Enter does nothing"]
SIZE = re.compile(r"\bsize\(.*")


@pytest.fixture(scope="module")
def mark():
    """Mark a changed model answer. One child process marks all those of a task."""
    judges = {}

    def report_on(task, text):
        if SIZE.findall(text) != SIZE.findall(task.answer_text):  # it needs a window of its own
            return judge_text(task, text)
        return judges.setdefault(task, InTurn(task, is_quick=False)).report_on(text)

    yield report_on
    for judge in judges.values():
        judge.close()


def keep(fault, report):
    if file := os.environ.get("SKETCHBOOK_VERDICTS_FILE"):
        marks = [part.mark for part in report.parts]
        advice = [check.advice for part in report.parts for check in part.checks if check.advice]
        with Path(file).open("a", encoding="utf-8") as verdicts:
            verdicts.write(f"{fault}\t{marks} - {report.crash_cost}\t{advice}\n")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_loses_marks_in_its_step_and_keeps_some(fault, screen, mark):
    name, old, new, number = FAULTS[fault]
    task = task_called(name)
    report = mark(task, task.answer_text.replace(old, new))
    keep(fault, report)
    assert not report.trouble + report.stopped
    assert report.parts[number - 1].mark < report.parts[number - 1].out_of
    if fault in CANNOT_BE_PLAYED:
        assert (report.mark, f"Not tried, because step {number} fails" in report.note) == (0, True)
    else:
        assert report.mark > 0


@pytest.mark.parametrize(("shift", "score"), [(0, 100), (0.5, 96), (-0.5, 96)])
def test_a_key_may_lie_beside_its_door_but_not_off_its_middle(shift, score, screen, mark):
    task = task_called("keymaster")
    nearest = "free.index(min(free, key=lambda tile: dist(*tile, *door.home)))"
    assert "free.pop()" in task.answer_text
    text = task.answer_text.replace("free.pop()", f"free.pop({nearest})")
    report = mark(task, text.replace("(piece.posx, piece", f"(piece.posx + {shift}, piece"))
    assert report.mark == score
    assert ("half a tile away" in report.as_json().decode()) == bool(shift)


@pytest.mark.parametrize("name", GAMES)
def test_the_model_answer_still_gets_100_after_those_faults(name, screen, mark):
    """If not, the faults might have lost their marks to something that another one left behind."""
    task = task_called(name)
    assert mark(task, task.answer_text).score == "100 of 100"


@pytest.mark.parametrize("file", ANSWERS, ids=lambda file: file.stem)
def test_a_right_answer_gets_100(file, screen, sketchbook):
    Path("mine.py").write_bytes(file.read_bytes())
    code, said = sketchbook(f"check mine.py --task {file.stem.partition('_')[0]}")
    assert (code, said.splitlines()[-1]) == (0, "100 of 100"), said


@pytest.mark.parametrize("name", ["my_collectibles", "my_quest"])
def test_a_released_assignment_gives_its_answer_every_mark(desktop, tmp_path, name):
    assert check_the_answer(name, tmp_path, env=desktop.env).endswith("\n100 of 100\n")


def test_the_released_starter_of_key_master_keeps_its_mark(desktop, tmp_path):
    files = ["starters/keymaster.py", "starters/ex1_points.py"]
    then, now = marks_then_and_now(files, tmp_path, desktop.env)
    assert now == then
