"""py5's macOS branch, run on Linux. See pretend_macos.py for what stands in for Cocoa."""

import subprocess
import sys

from tests.window.desktop import ROOT, report
from tests.window.kernel import start_kernel
from tests.window.test_endings import SEEMS_STOPPED, changed  # noqa: F401

# Java's System.exit() takes a moment on a Mac, and our watcher goes on asking py5 meanwhile.
JAVA_HAS_STOPPED = (
    "def stopped(sketch): raise sys.modules['jpype'].JVMNotRunning()",
    "sys.modules['py5'].Sketch.frame_count = property(stopped)",
    "__import__('time').sleep(0.5)",
)


def run(desktop, sketch, *options):
    command = [sys.executable, "-m", "tests.window.pretend_macos", sketch, *options]
    return subprocess.run(
        command, cwd=ROOT, env=desktop.env, capture_output=True, text=True, timeout=90, check=False
    )


def test_a_3d_game_outlives_setting_its_frame_rate_and_quits_quietly(desktop, changed):  # noqa: F811
    sketch = changed("keymaster", "setup", *SEEMS_STOPPED)
    slow_exit = "\n    ".join([*JAVA_HAS_STOPPED, "session.close()"])
    sketch.write_text(sketch.read_text().replace("session.close()", slow_exit))
    ended = run(desktop, sketch, "seed=1", "frames=20", "report")
    assert (ended.returncode, ended.stderr, report(ended)["seed"]) == (0, "", "1")


def test_an_error_still_ends_the_program(desktop, changed):  # noqa: F811
    ended = run(desktop, changed("collectibles", "draw", "1 / 0"))
    assert ended.returncode == 1
    assert "ZeroDivisionError" in ended.stdout + ended.stderr


def test_a_notebook_can_use_a_game_in_the_cell_that_starts_it(desktop, tmp_path):
    with start_kernel(desktop, ROOT, tmp_path) as kernel:
        kernel.run("""
from classroom.live import play
from tests.window.pretend_macos import pretend_in_a_notebook
pretend_in_a_notebook()
live = play("collectibles", mute=True)
live.switch(paused=True)
with live.change() as game:
    game.player.posx = 123
seen = live.peek().player.posx, live.frame().size
""")
        assert kernel.value("seen") == "(123, (750, 500))"
