"""Folders that a released `new --assignment` wrote are a teacher's work, and must still mark."""

import shutil

import pytest

from tests.promises.commands import RELEASED, sketchbook

FOLDERS = RELEASED / "assignments"
SKETCHES = ["my_catch", "my_keymaster"]  # test_every_verdict.py has the other two
EXERCISES = ["my_points", "my_collecting", "my_maze", "my_search", "my_doors", "my_quests"]


def check_the_answer(name, folder, *flags, env=None):
    task = shutil.copytree(FOLDERS / name, folder / name)
    (folder / "desk").mkdir()
    answer = shutil.copy(task / "answer.py", folder / "desk")
    done = sketchbook("check", answer, "--task", task, *flags, cwd=folder, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("name", SKETCHES)
def test_a_released_assignment_gives_its_answer_every_mark(desktop, tmp_path, name):
    assert check_the_answer(name, tmp_path, env=desktop.env).endswith("\n100 of 100\n")


@pytest.mark.parametrize("name", EXERCISES)
def test_a_released_exercise_gives_its_answer_every_mark_and_is_handed_out(tmp_path, name):
    task = shutil.copytree(FOLDERS / name, tmp_path / name)
    done = sketchbook("handout", task, tmp_path / "work")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "The model answer gets" in done.stdout  # the command stops if it loses a mark


def test_a_released_exercise_still_puts_an_answer_into_its_game(desktop, tmp_path):
    flags = "--play", "frames=2", "shot=game.png"
    said = check_the_answer("my_maze", tmp_path, *flags, env=desktop.env)
    assert "checks pass. Well done!" in said
    assert (tmp_path / "game.png").read_bytes().startswith(b"\x89PNG")
