"""Keys and clicks in a test give the events that real ones give."""

from pathlib import Path

import pytest

from tests.window.desktop import wait_until

pytestmark = pytest.mark.window

INPUTS = Path(__file__).parent / "examples" / "inputs.py"
GREEN, BLUE = (0, 255, 0), (0, 0, 255)
KEYS = {  # X's name for each, and ours
    "a": "a",
    "shift+a": "shift a",
    "ctrl+s": "control s",
    "shift+1": "shift 1",
    "shift+Up": "shift up",
    "apostrophe": "'",
    "grave": "`",
    "slash": "/",
    "space": "space",
    "Return": "enter",
    "Tab": "tab",
    "BackSpace": "backspace",
    "Delete": "delete",
}


def events_in(printed):
    return [line for line in printed.splitlines() if line.startswith("EVENT")]


def circle_in(window):
    return window.picture().getpixel((100, 100))


@pytest.mark.parametrize("renderer", ["JAVA2D", "P2D"])
def test_keys_and_clicks_give_what_real_ones_do(play, desktop, capsys, renderer):
    desktop.xdotool("mousemove", 0, 0)
    with desktop.launch(INPUTS, renderer) as window:
        wait_until(lambda: circle_in(window) == GREEN, "the sketch to get the keyboard")
        for keys in KEYS:
            downs = [word for key in keys.split("+") for word in ("keydown", key)]
            ups = [word for key in keys.split("+")[::-1] for word in ("keyup", key)]
            desktop.xdotool(*downs, *ups)
        window.move(50, 60)
        desktop.xdotool("click", "--repeat", 2, "--delay", 20, 1)
        desktop.xdotool("sleep", 0.7, "keydown", "shift", "click", 3, "keyup", "shift")
        desktop.xdotool("mousemove", 0, 0)
        wait_until(lambda: circle_in(window) == BLUE, "the last event")
        real = events_in(window.kill().stdout)
    game = play(INPUTS, args=[renderer])
    game.move_mouse(0, 0)  # as launch() does
    for keys in KEYS.values():
        game.tap(*keys.split())
    game.click(50, 60)
    game.click(50, 60)
    game.press("shift")
    game.click(50, 60, "right")
    game.release("shift")
    game.move_mouse(-700, -400)
    assert events_in(capsys.readouterr().out) == real
