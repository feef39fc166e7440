"""The `sketchbook` command, and the copies that it makes."""

import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress

import pytest

from classroom import __version__, cli, games
from classroom.homework.finding import our_tasks
from classroom.setup import doctor, machine, student_copy
from tests.games.playing import GAMES, load_sketch
from tests.window.desktop import PATIENCE, ROOT

WHERE_IS_LIB = "import lib, sys\nprint(lib.__file__)\nsys.exit(7)\n"


def python(*words, cwd):
    """Run Python as if the original project were installed."""
    return subprocess.run(
        [sys.executable, *words],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )


def sketchbook(*words, cwd):
    """Run the command in the way that the script which pip writes does."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    module, function = project["scripts"]["sketchbook"].split(":")
    script = f"import sys, {module}; sys.exit({module}.{function}())"
    return python("-P", "-c", script, *words, cwd=cwd)


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in student_copy.files_in(folder)}


@pytest.fixture
def copy(tmp_path):
    assert cli.main(["copy", str(tmp_path / "élève 1")]) == 0
    return tmp_path / "élève 1"


def test_help_names_every_verb(tmp_path):
    done = sketchbook("--help", cwd=tmp_path)
    assert done.returncode == 0
    assert all(f"\n  {verb} " in done.stdout for verb in cli.VERBS)


@pytest.mark.parametrize("verb", cli.VERBS)
def test_every_verb_has_help(verb, capsys):
    with suppress(SystemExit):
        cli.main([verb, "--help"])
    assert capsys.readouterr().out.startswith(f"usage: sketchbook {verb}")


def test_the_version_is_shown(tmp_path):
    assert sketchbook("--version", cwd=tmp_path).stdout == f"sketchbook {__version__}\n"


def test_list_gives_each_game_a_line_that_says_what_it_is(capsys):
    assert cli.main(["list"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [name for name, *_ in rows] == games.names()
    assert [name for name, *summary in rows if summary and name in GAMES] == GAMES


@pytest.mark.parametrize(
    "words", ["list", "--version", "play quest --help", "play quest oops", "maze", "check --help"]
)
def test_what_opens_no_window_starts_no_java(words, tmp_path):
    done = python("-X", "importtime", "-m", "classroom", *words.split(), cwd=tmp_path)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "classroom.cli" in imported
    assert not imported & {"py5", "jpype"}


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["dance"], "choose from list, play"),
        (["--colour"], "'--colour'"),
        (["list", "all"], "unrecognized arguments: all"),
        pytest.param(["play"], ", ".join(games.names()), id="play"),
        (["play", "../lib"], "no game called '../lib'"),
        (["play", "KeyMaster", "level=9"], "from 1 to 5"),
        (["copy"], "FOLDER"),
        (["copy", ""], "Name a folder"),
        (["doctor", "who"], "unrecognized arguments: who"),
    ],
)
def test_a_mistake_gets_one_line(words, hint, tmp_path):
    done = sketchbook(*words, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert hint in done.stderr


def test_a_copy_leaves_out_every_answer(copy):
    answers = [task.answer for task in our_tasks()] + [*ROOT.glob("tests/homework/answers/*.py")]
    assert {file.read_bytes() for file in answers}.isdisjoint(contents(copy).values())
    assert not (copy / "tests").exists()


def test_answers_can_be_added_to_a_copy_and_are_never_deleted(copy, capsys):
    assert cli.main(["copy", str(copy), "--answers"]) == 0
    assert "still has answers" not in capsys.readouterr().out
    assert cli.main(["copy", str(copy)]) == 0
    assert "still has answers" in capsys.readouterr().out
    assert all(contents(copy / name) == contents(ROOT / name) for name in ("classroom", "sketches"))
    assert (copy / "tests/homework/exercise_answers.txt").is_file()


def test_a_copy_with_no_answers_checks_work_and_says_what_needs_them(copy):
    (copy / "class").mkdir()
    shutil.copy(ROOT / "classroom/exercises/solutions/ex2_collecting.py", copy / "class/desk1.py")
    assert sketchbook("check", "class/desk1.py", cwd=copy).returncode == 0
    unfinished = sketchbook("check", "classroom/exercises/ex2_collecting.py", cwd=copy)
    assert "Start with this" in unfinished.stdout
    for words in (
        "-m classroom verify ex2",
        "-m classroom handout quest out",
        "-m classroom mark class --out marks",
        "run.py test",
        "run.py benchmark",
    ):
        done = python(*words.split(), cwd=copy)
        assert (done.returncode, done.stderr.count("--answers")) == (2, 1), words
    assert "no answers" in python("run.py", "copy", "../again", "--answers", cwd=copy).stderr


def test_a_copy_keeps_the_layout_and_leaves_out_the_litter(copy):
    lessons = ["classroom/assignments", "classroom/notebooks", "sketches/quest/data"]
    assert all(contents(copy / name) == contents(ROOT / name) != {} for name in lessons)
    assert {"run.py", "pyproject.toml", "lib"} <= {path.name for path in copy.iterdir()}
    assert [*copy.rglob("__pycache__"), *copy.rglob(".*")] == []


def test_copying_again_brings_back_lost_files_and_overwrites_nothing(copy):
    (copy / "lib/maze.py").write_text("mine")
    (copy / "lib/points.py").unlink()
    assert cli.main(["copy", str(copy)]) == 0
    assert (copy / "lib/maze.py").read_text() == "mine"
    assert (copy / "lib/points.py").read_bytes() == (ROOT / "lib/points.py").read_bytes()


@pytest.mark.parametrize("target", [".", "essay.txt", "essay.txt/games"])
def test_a_copy_is_not_mixed_with_other_files(target, tmp_path):
    (tmp_path / "essay.txt").write_text("mine")
    before = contents(tmp_path)
    done = sketchbook("copy", target, cwd=tmp_path)
    assert done.returncode != 0
    assert done.stderr.count("\n") == 1
    assert contents(tmp_path) == before


def test_a_copy_cannot_go_inside_what_is_being_copied(copy):
    done = python("run.py", "copy", "lib/again", cwd=copy)
    assert "part of the original" in done.stderr
    assert not (copy / "lib/again").exists()


def test_an_installed_wheel_copies_only_its_three_packages(copy, tmp_path):
    (copy / "run.py").unlink()  # now its docs and tests stand for another library's
    assert python("-m", "classroom", "copy", tmp_path / "second", cwd=copy).returncode == 0
    assert {path.name for path in (tmp_path / "second").iterdir()} == set(student_copy.PACKAGES)


@pytest.mark.parametrize("name", GAMES)
def test_a_sketch_file_in_a_copy_uses_the_copys_lib(copy, name, tmp_path):
    (copy / "py5.py").write_text(WHERE_IS_LIB)  # the sketch's first import, so no Java starts
    done = python(copy / "sketches" / name / f"{name}.py", cwd=tmp_path)
    assert done.stdout == f"{copy / 'lib' / '__init__.py'}\n"


@pytest.mark.parametrize(
    ("words", "folder"), [("play quest", "."), ("check mine.py", "sketches/quest"), ("maze", "lib")]
)
def test_inside_a_copy_the_command_runs_the_copys_code(copy, words, folder):
    commands = "classroom/homework/check.py", "classroom/worksheet/printout.py"
    for file in "classroom/launcher.py", *commands:
        (copy / file).write_text(WHERE_IS_LIB)
    done = sketchbook(*words.split(), cwd=copy / folder)
    assert (done.returncode, done.stdout) == (7, f"{copy / 'lib' / '__init__.py'}\n")
    assert done.stderr == ""


def test_doctor_gives_the_mends_for_java_and_the_display_at_once(monkeypatch, capsys):
    monkeypatch.setattr(machine, "find_java", lambda prefix: None)
    monkeypatch.setattr(machine, "USES_X11", True)
    monkeypatch.delenv("DISPLAY", raising=False)
    assert cli.main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert all(words in said for words in ("py5-install-jdk", "ssh -X", "needs Java to be ok"))


@pytest.mark.parametrize(
    ("probe", "limit", "fault"),
    [
        ("import time; time.sleep(600)", 0.2, "no answer after 0.2 seconds"),
        ("import os; os._exit(9)", PATIENCE, "it stopped with code 9"),
        ("raise OSError('no driver')", PATIENCE, "OSError: no driver"),
    ],
)
def test_doctor_outlives_a_probe_that_hangs_or_crashes(copy, monkeypatch, probe, limit, fault):
    (copy / "classroom/setup/doctor.py").write_text(probe)
    monkeypatch.setattr(doctor, "ROOT", copy)
    monkeypatch.setattr(doctor, "TIME_LIMIT", limit)
    assert doctor.examine("OpenGL", {"Display"}) == (
        "PROBLEM",
        f"{fault}\n{doctor.FIXES['OpenGL']}",
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_command_accepts_exactly_the_options_that_the_sketch_reads(game):
    assert games.options_of(games.sketch_file(game)) is type(load_sketch(game)["options"])
