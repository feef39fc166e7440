"""A student's program is held to its limits, and leaves nothing behind."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, STDOUT

import psutil
import pytest

from classroom import ROOT
from classroom.running.confinement import temporary_files_of_java
from tests.homework.teaching import CATCH, PACKAGES, edit, write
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
# Only Linux is told how much memory to refuse, so elsewhere we ask for more than any computer has.
HUGE = 10**11 if sys.platform == "linux" else 10**15
# Windows cannot send these: there, SIGTERM ends a program at once, as SIGKILL does elsewhere.
ENDINGS = [name for name in ("SIGHUP", "SIGTERM", "SIGKILL") if hasattr(signal, name)]
# The end of a checks.py that times an answer as Windows does, but with less patience.
AS_ON_WINDOWS = """
import sys
if sys.argv[0].endswith("élève.py"):
    import faulthandler, signal, threading
    from classroom.running import watchdog
    is_set, set_alarm = threading.Event(), faulthandler.dump_traceback_later
    faulthandler.dump_traceback_later = lambda *a, **k: (set_alarm(*a, **k), is_set.set())
    watchdog.CLOCK_SECONDS, watchdog.HAS_WORK_TIMER = 2, False
    assert is_set.wait(60), "The watchdog has set no alarm."
    if hasattr(signal, "SIGPROF"):
        signal.setitimer(signal.ITIMER_PROF, 0)
"""

needs_xvfb = pytest.mark.usefixtures("desktop")  # it is there only where Xvfb and Java are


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
    [(NEVER_GIVES_UP, "time was up"), (f"data = bytearray({HUGE})", "fills the memory")],
    ids=["a loop that catches everything", "one huge value"],
)
def test_a_program_is_stopped_at_either_limit(sketchbook, code, advice):
    write(".", {"mine.py": code})
    exit_code, said = sketchbook("check mine.py --task ex2 --seconds 0.2")
    assert (exit_code, said.splitlines()[-1]) == (1, "0 of 7")
    assert advice in " ".join(said.split())


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("verb", [pytest.param("check", marks=pytest.mark.window), "race"])
def test_nothing_outlives_the_command(tmp_path, request, verb, ending):
    if verb == "check":
        request.getfixturevalue("desktop")
    write(tmp_path, {"work/mine.py": WAITS.format(None)})
    options = ["--task", CATCH] if verb == "check" else []
    with waiting_command(tmp_path, verb, "work/mine.py", *options) as (command, processes):
        assert processes
        if verb == "check":
            assert "Xvfb" in [each.name() for each in processes]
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


@pytest.fixture
def accented_account(tmp_path, monkeypatch):
    """The temporary folder is in the home of an account with an accent in its name."""
    (folder := tmp_path / "élève" / "u1234").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))


@pytest.mark.parametrize("ending", ["", AS_ON_WINDOWS], ids=["as here", "as on Windows"])
def test_one_huge_sum_gets_a_mark_and_its_own_line(sketchbook, accented_account, ending):
    write("sums", SUMS | {"checks.py": SUMS["checks.py"] + ending})
    write(".", {"élève.py": "9**9**9\n" + SUMS["answer.py"]})
    code, said = sketchbook("check élève.py --task sums --seconds 0.1")
    assert (code, said.splitlines()[-1]) == (1, "0 of 4")
    assert ("one very long calculation" in " ".join(said.split()), "Thread" in said) == (
        True,
        False,
    )
    assert "line 1:  9**9**9" in said


def test_a_computer_that_sleeps_in_the_middle_of_a_line_gives_no_mark(sketchbook):
    wakes_up = "import faulthandler, os\nos.write(2, b'Timeout (0:00:30)!\\n')\n"
    write("sums", SUMS)
    write(".", {"mine.py": wakes_up + "faulthandler.dump_traceback(2); os._exit(1)"})
    code, said = sketchbook("check mine.py --task sums")
    assert (code, "too long by the clock" in " ".join(said.split())) == (1, True)
    assert ("of 4" in said, "thread" in said) == (False, False)


def test_on_windows_no_option_of_java_holds_the_accounts_name(accented_account, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "".join(temporary_files_of_java()).isascii()


@pytest.mark.window
def test_an_accent_in_the_accounts_name_costs_a_sketch_no_marks(
    sketchbook, accented_account, monkeypatch
):
    shutil.copytree(Path(PACKAGES, "py5"), "élève/plug-ins/py5")  # where Thonny would put it
    monkeypatch.syspath_prepend(Path("élève/plug-ins").absolute())
    write(".", {"mine.py": (CATCH / "answer.py").read_text()})
    font = 'text_font(create_font("font/ProcessingSansPro-Regular.ttf", 24))'
    edit("mine.py", "text_size(24)", font)
    assert sketchbook("new catch --assignment")[0] == 0
    assert sketchbook("check mine.py --task catch")[1].splitlines()[-1] == "100 of 100"


@needs_xvfb
def test_a_screen_that_dies_midway_gives_no_mark(tmp_path):
    write(tmp_path, {"work/mine.py": (CATCH / "answer.py").read_text()})
    edit(tmp_path / "work/mine.py", "def draw():", "def draw():\n    exec(WAITS)")
    edit(tmp_path / "work/mine.py", "score = 0", f"score = 0\nWAITS = {WAITS.format(0.1)!r}")
    with waiting_command(tmp_path, "check", "work/mine.py", "--task", CATCH) as (command, others):
        next(each for each in others if each.name() == "Xvfb").terminate()
        said = command.communicate()[0].decode()
    assert (command.returncode, "of 100" in said, "The screen has gone" in said) == (1, False, True)


@needs_xvfb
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
