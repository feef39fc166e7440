"""Nothing that a person does at the computer reaches a sketch that is being tested."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from classroom import ROOT
from classroom.running import screen

SKETCH = """\
events, held = [], 0
def setup():
    size(300, 200, RENDERER)
    window_title("Tested")
    get_surface().set_visible(True)
def draw():
    global held
    held += is_key_pressed and focused
    background(10, 20, 30)
def key_pressed():
    events.append(key_code)
def mouse_moved():
    events.append(mouse_x)
"""


def windows_and_focus(desktop):
    shown = desktop.xdotool("search", "--onlyvisible", "--name", "", check=False)
    return shown, desktop.xdotool("getwindowfocus", "-f")


@pytest.mark.window
@pytest.mark.parametrize("renderer", ["JAVA2D", "P3D"])
def test_no_window_shows_and_real_keys_change_nothing(
    play, desktop, tmp_path, monkeypatch, renderer
):
    monkeypatch.setenv("DISPLAY", desktop.display)
    (tmp_path / "sketch.py").write_text(SKETCH.replace("RENDERER", renderer))
    before = windows_and_focus(desktop)
    game = play(tmp_path / "sketch.py")
    game.press("right")
    assert windows_and_focus(desktop) == before
    desktop.xdotool("mousemove", 800, 550, "click", 1, "key", "a", "Escape", "alt+F4", "super+d")
    desktop.xdotool("key", "super+d")  # which hides every window, and then shows them again
    game.frames(10)
    assert (game.is_open, game["held"], game["events"]) == (True, 10, [39])
    assert (game.pixels() == (10, 20, 30)).all()


@pytest.mark.window
def test_closing_windows_all_the_time_costs_no_marks(desktop):
    answer = ROOT / "classroom/new/data/catch/answer.py"
    command = [sys.executable, "-m", "classroom", "check", answer, "--task", answer.parent]
    before = windows_and_focus(desktop)
    with subprocess.Popen(command, env=desktop.env, cwd=ROOT, stdout=subprocess.PIPE) as check:
        while check.poll() is None:
            assert windows_and_focus(desktop) == before
            desktop.xdotool("key", "alt+F4", "sleep", 0.2)
        assert b"Every step passes" in check.stdout.read()


def test_on_macos_py5_gets_no_place_in_the_dock(monkeypatch):
    about, options = {}, []
    bundle = SimpleNamespace(mainBundle=lambda: SimpleNamespace(infoDictionary=lambda: about))
    kit = SimpleNamespace(NSBundle=bundle, NSApplicationActivationPolicyAccessory=1)
    monkeypatch.setitem(sys.modules, "AppKit", kit)
    monkeypatch.setitem(sys.modules, "py5_tools", SimpleNamespace(add_options=options.append))
    monkeypatch.setattr(screen, "sys", SimpleNamespace(platform="darwin", modules={}))
    with screen.in_the_background():
        assert (kit.NSApplicationActivationPolicyRegular, about) == (1, {"LSUIElement": "1"})
    assert options == ["-Dapple.awt.UIElement=true"]
