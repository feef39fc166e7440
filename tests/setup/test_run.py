"""What run.py does with its arguments."""

import ast
import subprocess
import sys
import sysconfig

import pytest

from classroom.setup import machine
from tests.setup.conftest import GAME, finish, no_signals, stop
from tests.window.desktop import PATIENCE, ROOT, report, wait_until


@pytest.fixture
def playable(project):
    """The project with a display, as on Windows or macOS, and a launcher that starts no Java."""
    project.env["PYTHONPATH"] = sysconfig.get_path("purelib")
    just_run_it = "def run(file, words):\n    sys.argv[1:] = words\n    exec(file.read_text())\n"
    project.edit("classroom/launcher.py", "if __name__ ==", f"{just_run_it}if __name__ ==")
    project.edit("classroom/setup/machine.py", "USES_X11 = ", "USES_X11 = False and ")
    return project


def test_a_game_gets_its_options_the_users_folder_and_the_environments_java(playable):
    assert report(playable.run("demo", "map=my maze.txt", "play")) == {
        "argv": ["map=my maze.txt", "play"],
        "cwd": str(playable.folder),
        "prefix": str(playable.root / ".sketchbook/env"),
        "java": str(playable.root / ".sketchbook/env/lib/jvm"),
    }


@pytest.mark.parametrize("verb", ["demo", "test"])
def test_the_exit_code_is_passed_back(playable, verb):
    assert playable.run(verb, "bad").returncode == 2


@no_signals
@pytest.mark.parametrize("how", ["ctrl-c", "terminate"])
def test_stopping_run_py_ends_the_game_quietly(playable, how):
    process = playable.start("demo", "stay")
    wait_until((playable.folder / "playing").exists, "the game")
    if how == "terminate":
        process.terminate()
    # These return only when the game too has let go of the pipes.
    done = stop(process, how) if how == "ctrl-c" else finish(process)
    assert done.returncode == 130
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_a_game_is_not_started(playable):
    playable.edit("classroom/setup/machine.py", "USES_X11 = False and ", "USES_X11 = ")
    done = playable.run("demo")
    assert (done.returncode, done.stdout) == (1, "")
    assert "DISPLAY is not set" in done.stderr


def test_with_no_java_games_explain_and_tests_run(project, playable):
    project.edit("classroom/setup/machine.py", "OLDEST_JAVA = 17", "OLDEST_JAVA = 999")
    done = project.run("demo")
    assert (done.returncode, done.stdout) == (1, "")
    assert machine.java_installer(project.root / ".sketchbook/env") in done.stderr
    tested = report(project.run("test", "-k", "maze"))
    assert tested["argv"] == ["-k", "maze"]
    assert (tested["cwd"], tested["java"]) == (str(project.root), None)


def test_help_lists_the_games_that_are_there(project):
    project.write("sketches/pong/pong.py")
    done = project.run()
    assert done.returncode == 0
    assert done.stdout.endswith("The games: demo, pong\n")


def test_an_unknown_name_is_refused_before_any_set_up(project):
    done = project.run("common")
    assert done.returncode == 2
    assert "'common'" in done.stderr
    assert "try demo, test, setup, thonny, notebooks" in done.stderr
    assert project.calls() == []


@pytest.mark.parametrize("words", [["Demo"], ["play", "DEMO"]])
def test_a_game_may_be_named_in_any_case_and_with_or_without_play(playable, words):
    assert report(playable.run(*words, "mute"))["argv"] == ["mute"]


@pytest.mark.parametrize(
    "words",
    ["list", "--version", "copy mine", "help copy", "setup --help", "thonny -h", "notebooks -h"],
)
def test_what_needs_nothing_installed_installs_nothing(project, words):
    done = project.run(*words.split())
    assert (done.returncode, done.stderr, project.calls()) == (0, "", [])
    assert done.stdout


@pytest.mark.parametrize(
    ("verb", "file"),
    [
        ("check", "homework/check.py"),
        ("maze", "worksheet/printout.py"),
        ("doctor", "setup/doctor.py"),
    ],
)
def test_the_other_verbs_run_in_the_environment_from_the_users_folder(project, verb, file):
    project.write(f"classroom/{file}", GAME)
    seen = report(project.run(verb, "my file.py"))
    assert (seen["argv"], seen["cwd"]) == ([verb, "my file.py"], str(project.folder))
    assert seen["prefix"] == str(project.root / ".sketchbook/env")


def test_notebooks_installs_the_extra_and_opens_the_lessons_with_java(project):
    project.write("classroom/notebooks/jupyterlab.py", GAME)
    assert report(project.run("notebooks", "--no-browser")) == {
        "argv": ["--ServerApp.root_dir=.", "--no-browser"],
        "cwd": str(project.root / "classroom/notebooks"),
        "prefix": str(project.root / ".sketchbook/env"),
        "java": str(project.root / ".sketchbook/env/lib/jvm"),
    }
    assert project.calls()[-1] == "pip install --editable .[classroom,test]"


def test_an_unknown_extra_is_refused_before_any_set_up(project):
    done = project.run("setup", "clasroom")
    assert (done.returncode, project.calls()) == (1, [])
    assert done.stderr.startswith("There is no extra 'clasroom': choose from test, classroom, ")


def test_an_old_python_gets_a_plain_message():
    code = "import runpy, sys; sys.version_info = (3, 10, 9); runpy.run_path('run.py')"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    assert done.returncode == 1
    assert "too old: the games need 3.11 or newer" in done.stderr


def test_an_old_python_can_read_as_far_as_that_message():
    tree = ast.parse((ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, 5))
    assert not any(isinstance(node, ast.JoinedStr) for node in ast.walk(tree))  # f-strings
