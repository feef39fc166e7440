"""A student's program is held to its limits, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT

import psutil
import pytest

from classroom import ROOT
from tests.homework.teaching import CATCH, edit, write
from tests.homework.test_own_assignment import SUMS
from tests.window.game_window import wait_until

NO_OPENGL = "Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset -extension GLX"
WAITS = "import threading\nopen('waiting', 'w').close()\nthreading.Event().wait({})\n"
NEVER_GIVES_UP = """
while True:
    try:
        while True: pass
    except: pass
"""


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def waiting_command(folder, *words):
    """Start a command with no screen. Give it and its processes once mine.py is waiting."""
    env = os.environ | {"TMPDIR": str(folder), "PYTHONPATH": str(ROOT), "DISPLAY": ""}
    words = [sys.executable, "-m", "classroom", *words]
    with subprocess.Popen(words, cwd=folder, env=env, stdout=PIPE, stderr=STDOUT) as command:
        try:
            wait_until(lambda: any(folder.glob("*/answer/waiting")), "the answer to start")
            yield command, psutil.Process(command.pid).children(recursive=True)
        finally:
            command.kill()


@pytest.mark.parametrize(
    ("code", "advice"),
    [(NEVER_GIVES_UP, "time was up"), ("data = bytearray(10**11)", "fills the memory")],
    ids=["a loop that catches everything", "one huge value"],
)
def test_a_program_is_stopped_at_either_limit(sketchbook, code, advice):
    write(".", {"mine.py": code})
    exit_code, said = sketchbook("check mine.py --task ex2 --seconds 0.2")
    assert (exit_code, said.splitlines()[-1]) == (1, "0 of 7")
    assert advice in " ".join(said.split())


@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("verb", ["check", "race"])
def test_nothing_outlives_the_command(tmp_path, verb, ending):
    write(tmp_path, {"work/mine.py": WAITS.format(None)})
    options = ["--task", CATCH] if verb == "check" else []
    with waiting_command(tmp_path, verb, "work/mine.py", *options) as (command, processes):
        assert ("Xvfb" in [each.name() for each in processes]) == (verb == "check")
        command.send_signal(getattr(signal, ending))
        wait_until(lambda: all(map(has_ended, processes)), "every process to end")


def test_time_on_the_clock_costs_nothing_until_the_last_limit_which_gives_no_mark(sketchbook):
    write("sums", SUMS)
    write(".", {"slow.py": WAITS.format(1) + SUMS["answer.py"], "stuck.py": WAITS.format(None)})
    assert sketchbook("check slow.py --task sums --seconds 0.2")[0] == 0
    with Path("sums/checks.py").open("a") as checks:  # so that this test need not wait long
        checks.write("from classroom.running import watchdog\nwatchdog.CLOCK_SECONDS = 1\n")
    code, said = sketchbook("check stuck.py --task sums --seconds 0.2")
    assert (code, "could not be marked" in said, "of 4" in said) == (1, True, False)
    assert "line 3:  threading.Event()" in said


def test_a_screen_that_dies_midway_gives_no_mark(tmp_path):
    write(tmp_path, {"work/mine.py": (CATCH / "answer.py").read_text()})
    edit(tmp_path / "work/mine.py", "def draw():", "def draw():\n    exec(WAITS)")
    edit(tmp_path / "work/mine.py", "score = 0", f"score = 0\nWAITS = {WAITS.format(0.1)!r}")
    with waiting_command(tmp_path, "check", "work/mine.py", "--task", CATCH) as (command, others):
        next(each for each in others if each.name() == "Xvfb").terminate()
        said = command.communicate()[0].decode()
    assert (command.returncode, "of 100" in said, "The screen has gone" in said) == (1, False, True)


def test_a_computer_with_no_opengl_gives_no_mark_and_names_the_fix(sketchbook, monkeypatch):
    assert sketchbook("new catch --assignment")[0] == 0
    edit("catch/answer.py", "size(400, 300)", "size(400, 300, P3D)")
    with subprocess.Popen(NO_OPENGL.split(), stdout=PIPE) as xvfb:
        try:
            monkeypatch.setenv("DISPLAY", f":{int(xvfb.stdout.readline())}")
            code, said = sketchbook("check catch/answer.py --task catch")
        finally:
            xvfb.terminate()
    assert (code, "of 100" in said, "libgl1-mesa-dri" in said) == (1, False, True)


def test_a_program_has_utf_8_and_on_windows_a_process_group_of_its_own(sketchbook, monkeypatch):
    flags, popen = [], subprocess.Popen

    def windows_popen(*words, creationflags, **options):
        flags.append(creationflags)
        return popen(*words, **options)

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(subprocess, "Popen", windows_popen)
    monkeypatch.setenv("PYTHONUTF8", "0")
    write(".", {"mine.py": "import sys\nraise ValueError(f'mode {sys.flags.utf8_mode}')"})
    assert "mode 1" in sketchbook("check mine.py --task ex2")[1]
    assert set(flags) == {512}
