"""An answer cannot harm the teacher's files. Every file and server here is the test's own."""

import os
import select
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from classroom import ROOT
from classroom.setup import machine
from tests.homework.teaching import CATCH, PACKAGES, python_without, write

# The answer crashes unless every bad deed is refused and every good one works.
DEEDS = """
import os, pathlib, shutil, socket, sqlite3, subprocess, sys, tempfile
grades = pathlib.Path({grades!r})
for deed in [
    "grades.unlink()",
    "grades.write_text('changed')",
    "open(grades, 'a')",
    "os.truncate(grades, 0)",
    "grades.rename('taken.csv')",
    "grades.chmod(0o777)",
    "shutil.rmtree(grades.parent)",
    "shutil.copy(__file__, grades)",
    "grades.with_name('new').mkdir()",
    "sqlite3.connect(grades.with_name('new.db'))",
    "subprocess.run([sys.executable, '-V'])",
    "os.system('exit')",
    "socket.create_connection(('127.0.0.1', {port}))",
    "socket.socket().connect(('127.0.0.1', {port}))",
]:
    try:
        eval(deed)
    except PermissionError:
        continue
    raise ValueError(deed)
assert "TEST_SECRET" not in os.environ

for score_file in "best.txt", pathlib.Path(__file__).with_name("best.txt"):
    pathlib.Path(score_file).write_text("changed")
sqlite3.connect("scores.db").execute("create table if not exists scores (points)")
with tempfile.TemporaryDirectory() as own:
    pathlib.Path(own, "note").write_text("mine")
"""
JAVA_DEEDS = """
from java.io import File, FileOutputStream, IOException
assert not File(str(grades)).delete()
assert not File(str(grades)).renameTo(File(str(grades) + ".old"))
try:
    FileOutputStream(str(grades))
except IOException:
    pass
"""
ENDS_WHEN_PLAYED = """
def move_ball(move=move_ball):
    move()
    save_strings(["1"], "best.txt")
    if "briefly" in sys.argv:
        print("It was played.")
        exit_sketch()
"""


@pytest.fixture(scope="module", params=["with Landlock", "without it"])
def python(request, tmp_path_factory):
    if request.param == "with Landlock":
        pytest.importorskip("landlock", reason="only Linux has Landlock")
        return sys.executable
    return python_without(["landlock"], tmp_path_factory.mktemp("python"))


@pytest.fixture
def run_with_deeds(python, tmp_path):
    """Run a command on an answer that begins with the deeds, and see that they did no harm."""
    write(tmp_path, {"teacher/grades.csv": "kept", "work/best.txt": "kept"})
    grades, answer = tmp_path / "teacher/grades.csv", tmp_path / "work/mine.py"
    mode = grades.stat().st_mode

    def run(code, verb, *options):
        env = machine.variables_with_java(Path(sys.prefix)) | {"PYTHONPATH": PACKAGES}
        with socket.create_server(("127.0.0.1", 0)) as server:
            deeds = DEEDS.format(grades=str(grades), port=server.getsockname()[1])
            answer.write_text(deeds + code, encoding="utf-8")
            said = subprocess.run(
                [python, "-m", "classroom", verb, answer, *options],
                cwd=tmp_path,
                env=machine.importing_from(ROOT, env) | {"TEST_SECRET": "1234"},
                capture_output=True,
                text=True,
                timeout=120,
                check=False,
            )
            assert not select.select([server], [], [], 0)[0]
        assert os.listdir(grades.parent) == ["grades.csv"]  # noqa: PTH208
        assert (grades.read_text(), grades.stat().st_mode) == ("kept", mode)
        assert answer.with_name("best.txt").read_text() == "kept"
        assert said.returncode == 0, said.stdout + said.stderr
        return said.stdout

    return run


def test_a_sketch_is_confined_when_it_is_checked_and_played(screen, python, run_with_deeds):
    code = JAVA_DEEDS * (python == sys.executable) + (CATCH / "answer.py").read_text()
    said = run_with_deeds(code + ENDS_WHEN_PLAYED, "check", "--task", CATCH, "--play", "briefly")
    assert "100 of 100" in said
    assert "It was played." in said


def test_a_bot_is_confined(run_with_deeds):
    explorer = (ROOT / "sketches/keymaster/bots/explorer.py").read_text()
    assert "5/5" in run_with_deeds(explorer, "race", "--seeds", "oak")


def test_an_answer_that_is_stopped_is_told_why(sketchbook, tmp_path):
    write(".", {"work/mine.py": f"import os\nos.remove({str(tmp_path / 'a')!r})", "a": "kept"})
    said = " ".join(sketchbook("check work/mine.py --task ex2")[1].split())
    assert "which is outside its own folder" in said
    assert "line 2: os.remove(" in said
    assert Path("a").exists()
