"""Programs take turns at a file, and a stored file is read whole or refused."""

import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import pytest

from lib.backstage.storage import my_turn, read_stored, write_stored

HOLD = """
import pathlib, sys
from lib.backstage.storage import my_turn
with my_turn(pathlib.Path(sys.argv[1])):
    print("mine", flush=True)
    input()
"""


def test_a_program_waits_for_its_turn_and_gets_it_when_the_other_is_killed(tmp_path, capsys):
    file, pipe = tmp_path / "new/marks.csv", subprocess.PIPE
    command = [sys.executable, "-S", "-c", HOLD, file]  # -S: with the standard library alone
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=pipe, stdout=pipe) as other:
        assert other.stdout.readline().strip() == b"mine"
        busy = pytest.raises(OSError, match=r"another program is using marks\.csv")
        with mock.patch("lib.backstage.storage.time") as clock:
            clock.monotonic = lambda: clock.sleep.call_count  # time passes only in a pause
            with busy, my_turn(file, seconds=3, notice="Waiting..."):
                pass
            clock.sleep.side_effect = lambda seconds: (other.kill(), time.sleep(seconds))
            with my_turn(file, seconds=3000):
                assert other.wait(60) != 0
    assert capsys.readouterr().err == "Waiting...\n"


def test_stored_data_comes_back_unless_it_is_newer_or_fails_its_check(tmp_path):
    file, data = tmp_path / "new/data.json", {"version": 2, "name": "Zoë\n"}
    assert read_stored(file, 2, 100) is None
    write_stored(file, data)
    assert read_stored(file, 2, 100) == read_stored(file, 3, 100) == data
    with pytest.raises(ValueError, match="newer version"):
        read_stored(file, 1, 100)
    with pytest.raises(ValueError, match="is damaged"):
        read_stored(file, 2, 100, lambda data: data["rows"])
