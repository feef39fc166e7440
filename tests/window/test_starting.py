"""What happens before Java starts: files that hide a module, and the options for Windows."""

import os
import shutil
import subprocess
import sys

import pytest

from classroom import cli
from classroom.homework.finding import task_called
from tests.games.playing import GAMES
from tests.window.desktop import ROOT

# Stops where py5 would start Java, and prints the options that Java would be given.
ON_WINDOWS = """
import platform, runpy, sys
from py5_tools import jvm
from classroom.setup import machine
platform.system, machine.window_problem, sys.modules["py5"] = lambda: "Windows", lambda _: "", None
try:
    {}
except ModuleNotFoundError:
    print(*jvm._options)
"""
WAYS_TO_START = {game: f"runpy.run_path('sketches/{game}/{game}.py')" for game in GAMES} | {
    "notebook": "from classroom.live import play; play('quest')",
    "any file": "from classroom import launcher, ROOT; launcher.guarded = lambda file, run: run(); "
    "launcher.run(ROOT / 'sketches/quest/simple.py', [])",
}


def python(*words, cwd=ROOT, env=os.environ):
    command, env = [sys.executable, *words], {**env, "PYTHONPATH": str(ROOT)}
    return subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, text=True, timeout=90, check=False
    )


@pytest.mark.parametrize("way", WAYS_TO_START)
def test_on_windows_java_is_told_not_to_stretch_the_window(way):
    done = python("-c", ON_WINDOWS.format(WAYS_TO_START[way]))
    assert "-Dsun.java2d.dpiaware=true -Dsun.java2d.uiScale=1" in done.stdout, done.stderr


@pytest.mark.parametrize("way", [[], ["-m", "classroom", "play"]], ids=["python", "play"])
def test_a_random_py_beside_a_sketch_gets_one_line_and_the_game_plays(desktop, tmp_path, way):
    for folder in "lib", "sketches":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    sketch = tmp_path / "sketches/collectibles/collectibles.py"
    sketch.with_name("random.py").write_text("raise SystemExit('the wrong random')")
    options = ["frames=2", "report"] if way else ["--sketch-args", "frames=2", "report"]
    done = python(*way, sketch, *options, cwd=sketch.parent, env=desktop.env)
    (line,) = done.stderr.splitlines()
    assert "random.py can hide the real module random: rename it" in line
    assert (done.returncode, "frame_ms" in done.stdout) == (0, True)


@pytest.mark.parametrize("name", ["random", "lib", "numpy"])
def test_check_says_to_rename_a_file_that_hides_a_module(tmp_path, capsys, name):
    answer = shutil.copy(task_called("ex1").starter, tmp_path)
    (tmp_path / f"{name}.py").touch()
    cli.main(["check", str(answer)])
    (line,) = capsys.readouterr().err.splitlines()
    assert f"{name}.py can hide the real module {name}: rename it" in line


def test_the_command_works_inside_a_hand_out_which_has_a_lib_of_its_own(tmp_path):
    cli.main(["handout", "ex1", str(tmp_path / "work")])
    done = python("-m", "classroom", "check", "ex1_points.py", cwd=tmp_path / "work")
    assert done.stderr == ""
    assert done.stdout.endswith("\n0 of 8\n")


def test_the_rules_play_to_the_end_with_no_window_and_no_java(tmp_path):
    done = python(ROOT / "sketches/keymaster/no_window.py", cwd=tmp_path, env={"JAVA_HOME": "none"})
    assert done.stderr == ""
    assert "Level 1 cleared!" in done.stdout
