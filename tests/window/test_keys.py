"""Real keys on four keyboard layouts, in JAVA2D (Collectibles) and P3D (Key Master).

The game is paused and stepped with the full stop, so the hero's place counts the steps exactly.
Keys are X key codes, which stand for a place on the keyboard, whatever the layout puts there.
"""

import subprocess
import time

import pytest

from tests.window.desktop import report

ESCAPE, ENTER, SHIFT, CTRL, ALT_GR, CAPS_LOCK = 9, 36, 50, 37, 108, 66
UP, LEFT, DOWN, RIGHT = 111, 113, 116, 114
Q, W, P, A, S, D, Z, M, COMMA, STOP, SLASH = 24, 25, 33, 38, 39, 40, 52, 58, 59, 60, 61  # US names

LAYOUTS = ("us", "fr", "de", "ru")
OPEN_ROOM = """\
#########
#aA.....#
#.......#
#.......#
#...@...#
#.......#
#.......#
#########
"""
START = {"collectibles": (375, 250), "keymaster": (4.5, 4.5)}
STRIDE = {"collectibles": 4, "keymaster": 5.5 / 60}  # how far the hero goes in one step
LONG_ENOUGH_TO_REPEAT = 0.5  # seconds

both_renderers = pytest.mark.parametrize("game", START)


def overlapping(first, second):
    """The second key goes down before the first comes up."""
    return [first, second, -first, -second]


# Shift moves while the key is down, so that it comes up as another character.
FULL_STOP = {
    "us": overlapping(STOP, SHIFT),
    "fr": overlapping(SHIFT, COMMA),
    "de": overlapping(STOP, SHIFT),
    "ru": overlapping(SLASH, SHIFT),
}
STEP_BACK = {
    "us": overlapping(SHIFT, COMMA),
    "fr": overlapping(M, SHIFT),
    "de": overlapping(COMMA, SHIFT),
    "ru": overlapping(SHIFT, SLASH),
}


def set_layout(desktop, layout):
    subprocess.run(["setxkbmap", layout], env=desktop.env, check=True)


class PausedGame:
    def __init__(self, desktop, game, *options):
        self.desktop, self.game = desktop, game
        self.window = desktop.launch(game, "seed=1", "play", "report", *options)
        self.type([P, -P])

    def use(self, layout):
        self.window.catch_up()
        set_layout(self.desktop, layout)

    def type(self, strokes):
        """A positive number presses a key, and a negative one releases it."""
        words = []
        for key in strokes:  # with two digits, or xdotool would take 9 for the key that types 9
            words += ["keydown" if key > 0 else "keyup", "--delay", 2, f"{abs(key):02}"]
        self.desktop.xdotool(*words)

    def steps_walked(self):
        """Quit, and say how many steps to the right and down the hero has gone."""
        self.type([ESCAPE, -ESCAPE, UP, -UP, ENTER, -ENTER])  # Quit is the menu's last button
        ended = self.window.wait()
        assert (ended.returncode, ended.stderr) == (0, "")
        places = zip(report(ended)["player"], START[self.game], strict=True)
        return [round((now - start) / STRIDE[self.game], 1) for now, start in places]


@pytest.fixture
def paused(desktop, game, tmp_path):
    room = tmp_path / "room.txt"
    room.write_text(OPEN_ROOM)
    yield PausedGame(desktop, game, *([f"map={room}"] if game == "keymaster" else []))
    set_layout(desktop, "us")


@both_renderers
def test_no_key_sticks_whatever_the_modifiers_do(paused):
    """A stuck D takes the hero to the right. A stuck comma or full stop changes the steps down."""
    for layout in LAYOUTS:
        paused.use(layout)
        step, strokes = FULL_STOP[layout], []
        for modifier in (CTRL, SHIFT, ALT_GR, CAPS_LOCK):  # Caps Lock goes on, then off again
            strokes += overlapping(D, modifier) + step + overlapping(modifier, D) + step
        paused.type(strokes + STEP_BACK[layout])
        time.sleep(LONG_ENOUGH_TO_REPEAT)
        paused.type([DOWN, *step, *step])  # the first only does again what was undone
        time.sleep(LONG_ENOUGH_TO_REPEAT)
        paused.type([-DOWN])
    assert paused.steps_walked() == [0, len(LAYOUTS)]


@both_renderers
def test_wasd_moves_by_place_where_processing_can_tell(paused, game):
    keys = dict.fromkeys(LAYOUTS, (W, A, S, D))
    if game == "keymaster":  # P3D on Linux knows only the letters, and Russian has none of these
        keys |= {"fr": (Z, Q, S, D), "ru": (UP, LEFT, DOWN, RIGHT)}
    for layout, (up, left, down, right) in keys.items():
        paused.use(layout)
        walk = (up, up, down, left, left, right)
        paused.type([stroke for key in walk for stroke in (key, *FULL_STOP[layout], -key)])
    assert paused.steps_walked() == [-len(LAYOUTS), -len(LAYOUTS)]
