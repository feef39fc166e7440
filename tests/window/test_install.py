"""A wheel, and a git URL, each give a whole `sketchbook` in a clean environment.

Everything happens in a folder with spaces and accents in its name. This needs the network.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from classroom import __version__
from classroom.setup import machine
from classroom.setup.student_copy import PACKAGES
from tests.window.desktop import ROOT, report

pytestmark = pytest.mark.skipif(
    not os.environ.get("SKETCHBOOK_TEST_INSTALL"), reason="set SKETCHBOOK_TEST_INSTALL=1 to run it"
)


def run(*command, cwd, env=None, code=0):
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, text=True, timeout=900, check=False
    )
    assert done.returncode == code, done
    return done


def project_files(*folders):
    listed = run("git", "ls-files", "-z", "-co", "--exclude-standard", *folders, cwd=ROOT).stdout
    return [name for name in listed.split("\0") if (ROOT / name).is_file()]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the project as it is now, committed or not."""
    folder = tmp_path_factory.mktemp("source") / "carnet de l'élève"
    for name in project_files():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    author = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for words in ["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "test"]:
        run("git", *words, cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def home(request, source, tmp_path_factory):
    """A user's folder, with the project installed in its `env`."""
    folder = tmp_path_factory.mktemp(request.param) / "salle d'été 3"
    run(sys.executable, "-m", "venv", folder / "env", cwd=folder.parent)
    pip = machine.program(folder / "env", "python"), "-m", "pip"
    package = f"git+{source.as_uri()}"
    if request.param == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", "dist", source, cwd=folder)
        (package,) = folder.glob("dist/*.whl")
    run(*pip, "install", package, cwd=folder)
    return folder


@pytest.fixture
def sketchbook(home, desktop):
    env = {name: value for name, value in desktop.env.items() if name != "PYTHONPATH"}
    command = machine.program(home / "env", "sketchbook")
    return lambda *words, cwd=home, code=0: run(command, *words, cwd=cwd, env=env, code=code)


def test_the_command_knows_its_version_and_does_the_jobs_that_need_no_window(sketchbook, home):
    assert sketchbook("--version").stdout == f"sketchbook {__version__}\n"
    sketchbook("maze", "défi.png", "--level", "2")
    assert (home / "défi-answer.png").read_bytes().startswith(b"\x89PNG")
    if not (home / "dist").exists():
        return  # a git URL installs the same files as the wheel, so once is enough
    sketchbook("maze", "shape.png", "--shape", "Zoé")
    assert (home / "shape-answer.png").read_bytes().startswith(b"\x89PNG")
    (home / "typed.txt").write_text("#####\n#A  #\n### #\n#B  #\n#####\n")
    sketchbook("maze", "solved.svg", "--from", "typed.txt")
    assert "<svg" in (home / "solved-answer.svg").read_text("utf-8")
    sketchbook("new", "garden", "--3d")
    assert "P3D" in (home / "garden/garden.py").read_text("utf-8")
    sketchbook("new", "my_bot", "--bot")
    table = sketchbook("race", "my_bot.py", "--explorer", "--seeds", "maple").stdout
    assert re.search(r"1 +the explorer +5/5.*\n +2 +my_bot +5/5", table)
    assert (home / "race-1.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "game", ["collectibles", "keymaster level=5", "quest quests=1", "quest descent quests=1"]
)
def test_the_autopilot_wins_each_game(sketchbook, game):
    options = "seed=1", "autopilot", "speed=40", "frames=20000", "report"
    assert report(sketchbook("play", *game.split(), *options))["won"]


def test_a_copy_has_every_file_and_runs_its_own_code(sketchbook, home):
    copy = home / "mes jeux préférés"
    sketchbook("copy", copy, "--answers")
    assert [name for name in project_files(*PACKAGES) if not (copy / name).is_file()] == []
    sketch = copy / "sketches/collectibles/collectibles.py"
    sketch.write_text(sketch.read_text("utf-8").replace("COUNT = 15", "COUNT = 7"), "utf-8")
    assert report(sketchbook("collectibles", "frames=5", "report", cwd=copy))["total"] == 7
    exercises = copy / "classroom/exercises"
    assert sketchbook("check", exercises / "solutions").stdout.count("pass") >= 6
    assert "Start with this" in sketchbook("check", exercises / "ex3_maze.py", code=1).stdout


def test_a_sketch_can_be_tested_with_pytest_or_without(sketchbook, home, desktop):
    sketchbook("new", "treasure")
    python = machine.program(home / "env", "python")
    env = {name: value for name, value in desktop.env.items() if name != "PYTHONPATH"}
    assert "passes" in run(python, "treasure/test_treasure.py", cwd=home, env=env).stdout
    run(python, "-m", "pip", "install", "pytest", cwd=home, env=env)
    assert "1 passed" in run(python, "-m", "pytest", "treasure", cwd=home, env=env).stdout


def test_an_assignment_can_be_set_and_marked(sketchbook, home):
    sketchbook("new", "catch", "--assignment")
    sketchbook("handout", "catch", "class/desk-1", "--from-step", "2")
    sketchbook("mark", "class", "--task", "catch", "--out", "marks")
    assert ",catch,30,100," in (home / "marks/marks.csv").read_text("utf-8")
    sketchbook("handout", "collectibles", "ours", "--from-step", "2")
    assert "of 100" in sketchbook("check", "ours/collectibles.py", code=1).stdout
