"""`sketchbook play FILE.py`, and the commands that must pass a simple.py by."""

import subprocess
import sys

import pytest

from classroom import cli, games
from classroom.bundle import sources
from tests.window.desktop import PATIENCE

IMPORTED = """\
from lib.points import Point
from mine import WORD

def setup():
    size(200, 100)

def draw():
    if frame_count == 2:
        print(WORD, Point(width).posx, list(pargs))
        exit_sketch()
"""
MODULE = """\
import sys
import py5
from lib.points import Point
from mine import WORD

def setup():
    py5.size(200, 100)

def draw():
    if py5.frame_count == 2:
        print(WORD, Point(py5.width).posx, sys.argv[2:])
        py5.exit_sketch()

py5.run_sketch()
"""


def play(desktop, folder, text):
    (folder / "mine.py").write_text("WORD = 'drawn'")
    (folder / "my sketch.py").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "classroom", "play", folder / "my sketch.py", "a=1"]
    return subprocess.run(
        command,
        cwd=games.ROOT,
        env=desktop.env,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )


@pytest.mark.parametrize("text", [IMPORTED, MODULE], ids=["imported", "module"])
def test_a_sketch_finds_lib_and_its_own_modules(desktop, tmp_path, text):
    played = play(desktop, tmp_path, text)
    assert (played.returncode, played.stdout, played.stderr) == (0, "drawn 200 ['a=1']\n", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (IMPORTED.replace("exit_sketch()", "1 / 0"), "ZeroDivisionError"),
        (IMPORTED + "color = 3", "color"),
        (MODULE.replace("py5.run_sketch()", ""), "End it with py5.run_sketch()"),
        ("\ufeff" + IMPORTED, "save it as UTF-8"),
    ],
    ids=["crash", "reserved name", "never started", "byte order mark"],
)
def test_a_mistake_closes_the_window_and_gives_exit_code_1(desktop, tmp_path, text, message):
    played = play(desktop, tmp_path, text)
    assert played.returncode == 1
    assert message in played.stdout + played.stderr


def test_a_missing_file_is_named(capsys):
    assert cli.main(["play", "nowhere.py"]) == 2
    assert "There is no file nowhere.py" in capsys.readouterr().err


def test_a_model_answer_is_not_listed_as_a_game():
    assert (games.ROOT / "sketches" / "keymaster" / "simple.py").is_file()
    assert "simple" not in games.names()


def test_the_windows_zip_has_no_model_answer():
    files = sources.contents()
    assert "sketches/keymaster/keymaster.py" in files
    assert not [name for name in files if "simple" in name]
