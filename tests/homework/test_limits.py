"""A student's program is held to its limits, and leaves nothing behind."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from classroom import ROOT
from tests.homework.teaching import write
from tests.window.game_window import wait_until

STARTS_ANOTHER = """
import os, pathlib, subprocess, sys, time
other = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
pathlib.Path({note!r}).write_text(f"{{os.getpid()}} {{other.pid}}")
"""
NEVER_GIVES_UP = """
while True:
    try:
        while True: pass
    except: pass
"""


def have_ended(note):
    def has_ended(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(has_ended(int(pid)) for pid in note.read_text().split())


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


def test_a_program_leaves_no_process_and_changes_no_file_beside_it(sketchbook, tmp_path):
    code = STARTS_ANOTHER.format(note=str(tmp_path / "pids")) + "open('scores.txt', 'w')"
    write("work", {"mine.py": code, "scores.txt": "mine"})
    sketchbook("check work/mine.py --task ex2")
    wait_until(lambda: have_ended(tmp_path / "pids"), "both processes to end")
    assert Path("work/scores.txt").read_text() == "mine"


def test_a_program_ends_when_the_command_is_killed(tmp_path):
    note = tmp_path / "pids"
    write(tmp_path, {"mine.py": STARTS_ANOTHER.format(note=str(note)) + "other.wait()"})
    words = [sys.executable, "-m", "classroom", "check", tmp_path / "mine.py", "--task", "ex2"]
    with subprocess.Popen(words, cwd=ROOT, env=os.environ | {"TMPDIR": str(tmp_path)}) as command:
        wait_until(lambda: note.exists() and note.read_text(), "the program to start")
        command.kill()
    wait_until(lambda: have_ended(note), "both processes to end")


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
