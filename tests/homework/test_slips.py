"""The crash rule, the common slips and what a player can see, all on the example Catch."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from classroom.homework.jobs import InTurn
from classroom.homework.task import read_task
from tests.homework.teaching import CATCH, edit, write

BACKGROUND = "    background(40, 35, 80)\n"
SCORE = '    text(f"Score: {score}", 10, 30)\n'
SETUP = "    text_size(24)\n"


@pytest.fixture(scope="module")
def in_turn():
    with closing(InTurn(read_task(CATCH), is_quick=False)) as judge:
        yield lambda task, file, *_: judge.report_on(file.read_text("utf-8"))


@pytest.fixture
def check(screen, sketchbook, monkeypatch, in_turn):
    """Check the model answer with these changes. Give the mark, and all that was said."""
    monkeypatch.setattr("classroom.homework.task.Task.is_verified", True)  # one launch

    def run(changes, own_process=False):
        if not own_process:  # Java is slow to start, so most of these tests share one
            monkeypatch.setattr("classroom.homework.check.judge_answer", in_turn)
        write(".", {"mine.py": (CATCH / "answer.py").read_text("utf-8")})
        for old, new in changes.items():
            edit("mine.py", old, new)
        said = " ".join(sketchbook(f"check mine.py --task {CATCH}")[1].split())
        return int(said.split()[-3]), said

    return run


def first_advice(said):
    return re.split("Then go on|Start with step", said.partition("Start with this.")[2])[0]


def test_crashes_cost_a_tenth_once_wherever_they_stand(check):
    mark, said = check(
        {
            "paddle_x = 200\n": "oops()\npaddle_x = 200\n",
            SETUP: "    oops()\n" + SETUP,
            BACKGROUND: "    oops()\n    while True:\n        pass\n" + BACKGROUND,
            "    ball_y += 4": "    oops()\n    ball_y += 4",
            "def move_ball": "def key_pressed():\n    oops()\n\ndef move_ball",
            "    global score\n": "",
        },
        own_process=True,
    )
    assert (mark, said.count("NameError"), said.count("line 1: oops()")) == (90, 1, 1)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("    fill((255, 0, 0))\n", "fill(*RED)"),
        ("    open('Best.TXT')\n", 'Write "best.txt" in place of "Best.TXT"'),
    ],
    ids=["a tuple as a colour", "a file's name in the wrong case"],
)
def test_a_crash_with_a_usual_cause_names_it(check, line, advice):
    write(".", {"best.txt": "0"})
    mark, said = check({SETUP: SETUP + line}, own_process="open" in line)
    assert (mark, advice in first_advice(said), "processing.core" in said) == (90, True, False)


def test_a_misnamed_hook_and_a_missing_global_are_named_and_harmless_lookalikes_are_not(check):
    mark, said = check(
        {
            "    move_paddle()\n": "",
            "def move_paddle": "def mouseMoved():\n    score = no_loop()\n\ndef keyPressed",
            "    global score\n": "",
            "score += 1": "score = 1 + globals()['score']",
        }
    )
    advice = first_advice(said)
    assert advice.index("Rename it to key_pressed()") < advice.index("`global score`")
    assert (mark, "mouseMoved" in said, "no_loop" in said) == (45, False, False)


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({BACKGROUND: "", SCORE: SCORE + BACKGROUND}, "This background() covers all"),
        ({SETUP: SETUP + "    no_loop()\n"}, "This no_loop() stops py5"),
        ({"paddle_x = 200\n": "import py5\npaddle_x = 200\n"}, "delete the import"),
    ],
    ids=["background last", "no_loop", "import py5"],
)
def test_a_slip_that_leaves_no_game_to_play_is_named_first(check, changes, advice):
    mark, said = check(changes, own_process="import" in advice)
    assert (mark, advice in first_advice(said)) == (0, True)


def test_what_has_the_colour_of_the_background_is_not_seen_and_the_failure_has_a_replay(check):
    hide = "    no_stroke()\n    fill(40, 35, 80)\n    circle("
    mark, said = check(
        {"    circle(": hide, BACKGROUND: BACKGROUND + "    fill(255)\n"}, own_process=True
    )
    assert (mark, re.findall(r"FAIL \d+ of \d+ Step (\d)", said)) == (45, ["2", "3"])
    assert re.search("Start with step 2.* I pressed: .* I expected: .* What happened: ", said)
    with Image.open(Path("check-pictures/mine-step-2.gif")) as replay:
        assert len(replay.convert("RGB").getcolors()) > 1


def test_text_drawn_letter_by_letter_and_a_sleeping_thread_lose_nothing(check):
    letters = '    for i, c in enumerate(f"Score: {score}"):\n        text(c, 10 + 14 * i, 30)\n'
    thread = "import threading, time\nthreading.Thread(target=time.sleep, args=[9999]).start()\n"
    assert check({SCORE: letters, "def setup": thread + "def setup"})[0] == 100
