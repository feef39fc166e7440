"""`sketchbook doctor` on a real screen."""

import re
import subprocess
import sys

from tests.window.desktop import PATIENCE, ROOT
from tests.window.game_window import QUICK_JAVA


def sketchbook(desktop, *words, **variables):
    return subprocess.run(
        [sys.executable, "-m", "classroom", *words],
        cwd=ROOT,
        env=desktop.env | QUICK_JAVA | variables,
        capture_output=True,
        text=True,
        timeout=5 * PATIENCE,
        check=False,
    )


def verdicts(done):
    return dict(re.findall(r"^(\w+) +(ok|none|PROBLEM|not tried) ", done.stdout, re.MULTILINE))


def test_a_healthy_computer_passes_with_or_without_sound(desktop):
    done = sketchbook(desktop, "doctor")
    found = verdicts(done)
    assert found.pop("Sound") in ("ok", "none")
    assert found == dict.fromkeys(["Python", "Java", "Display", "OpenGL"], "ok")
    assert done.returncode == 0


def test_a_missing_graphics_driver_is_found_and_given_its_mend(desktop):
    no_driver = {"GALLIUM_DRIVER": "none", "__GLX_VENDOR_LIBRARY_NAME": "none"}
    done = sketchbook(desktop, "doctor", **no_driver)
    assert (verdicts(done)["Display"], verdicts(done)["OpenGL"]) == ("ok", "PROBLEM")
    assert "libgl1-mesa-dri" in done.stdout
    assert done.returncode == 1


def test_a_java_that_looks_right_but_cannot_start_is_found(desktop):
    done = sketchbook(desktop, "doctor", JAVA_TOOL_OPTIONS="-XX:+NoSuchOption")
    assert (verdicts(done)["Java"], verdicts(done)["OpenGL"]) == ("PROBLEM", "not tried")
