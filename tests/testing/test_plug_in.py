"""The plug-in, as a student meets it: in a folder of their own, with no screen."""

import os
import re
import subprocess
import sys

import psutil
import pytest

from classroom import ROOT
from classroom.running import screen
from classroom.testing import SketchError

BALL, TEST, SCRIPT = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/testing.md").read_text("utf-8"), re.DOTALL
)
PYTEST = "-m", "pytest", "-p", "classroom.testing", "-p", "no:cacheprovider"
STUCK = """\
def setup():
    size(100, 100)
def draw():
    while frame_count > 1: pass
"""
BEFORE = """\
import random, time
def test_stuck(play):
    play("stuck.py").frames(5)
def teardown_function(*, luck=random.getstate(), clock=time.time):
    assert (random.getstate(), time.time) == (luck, clock)
"""


def run(folder, *arguments):
    (folder / "temporary").mkdir()
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    env |= {"PYTHONPATH": str(ROOT), "TMPDIR": str(folder / "temporary")}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)
    assert list((folder / "temporary").iterdir()) == []
    everyone = psutil.process_iter(["cmdline"])
    assert [each for each in everyone if str(folder) in str(each.info["cmdline"])] == []
    return done.stdout + done.stderr


@pytest.mark.window
def test_the_manuals_test_passes_even_after_an_endless_loop_has_failed_another(tmp_path):
    for name, text in {"ball": BALL, "stuck": STUCK, "test_ball": BEFORE + TEST}.items():
        (tmp_path / f"{name}.py").write_text(text)
    said = run(tmp_path, *PYTEST)
    assert "1 failed, 1 passed in" in said
    assert "line 4:  while frame_count > 1: pass" in said


@pytest.mark.window
def test_the_manuals_script_works_without_pytest(tmp_path):
    (tmp_path / "ball.py").write_text(BALL)
    (tmp_path / "try_it.py").write_text(f"import sys\nsys.modules['pytest'] = None\n{SCRIPT}")
    assert run(tmp_path, "try_it.py") == "It works.\n"
    assert (tmp_path / "ball.gif").exists()


def test_a_run_that_plays_nothing_loads_neither_java_nor_our_lib(tmp_path):
    test = "import sys\ndef test(): assert not {'jpype', 'py5', 'lib'} & set(sys.modules)"
    (tmp_path / "test_other.py").write_text(test)
    assert "1 passed" in run(tmp_path, *PYTEST)


@pytest.mark.window
def test_with_no_screen_and_no_xvfb_it_says_how_to_install_it(play, monkeypatch):
    monkeypatch.setattr(screen.machine, "display_problem", lambda: "There is no screen.")
    monkeypatch.setattr(screen.shutil, "which", lambda name, **_: None)
    with pytest.raises(screen.ComputerError, match="apt install xvfb"):
        play("examples/static.py")


@pytest.mark.window
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def setup() -> None:\n    size(200, 100)", "-> None"),
        ("def setup():\n    size(\n        200, 100\n    )", r"line 2:  size\("),
    ],
    ids=["annotated hook", "size over several lines"],
)
def test_what_does_not_start_in_py5_does_not_start_here(play, tmp_path, text, words):
    (tmp_path / "sketch.py").write_text(text + "\n")
    with pytest.raises(SketchError, match=words):
        play(tmp_path / "sketch.py")
