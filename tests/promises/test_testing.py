"""Every call that docs/testing.md showed at 4d93cf6 still does what it did."""

import re

import pytest
from PIL import Image

from classroom import testing

pytestmark = pytest.mark.window

FLAT = """\
from types import SimpleNamespace
import numpy as np
x, events, ball, grid = 50, [], SimpleNamespace(x=1), np.zeros(2)
luck = random(1000)
def setup():
    size(400, 200)
def draw():
    global x
    if is_key_pressed and key_code == RIGHT:
        x += 3
    background(255)
    fill(200, 0, 0, 250)
    stroke(0, 0, 90)
    stroke_weight(2)
    circle(x, 100, 30)
    text_size(20)
    text(f"Score: {x - 50}", 10, 20)
def key_pressed():
    events.append(key_code)
def mouse_pressed():
    events.append((mouse_x, mouse_y, mouse_button))
def mouse_dragged():
    events.append((mouse_x, mouse_y))
def mouse_wheel(event):
    events.append(event.get_count())
def state(more):
    return len(events) + more, ball.x, grid.sum(), hour()
"""
SOLID = """\
import py5
class Game(py5.Sketch):
    far = -60
    def settings(self):
        self.full_screen(self.P3D)
    def draw(self):
        self.background(0)
        self.lights()
        self.translate(500, 350, self.far)
        self.box(20, 40, 60)
Game().run_sketch()
"""
KEYS = {"left": 37, "up": 38, "right": 39, "down": 40, "space": 32, "enter": 10, "tab": 9, "a": 65}
KEYS |= {"backspace": 8, "delete": 127, "shift": 16, "control": 17, "alt": 18, "escape": 27}


@pytest.fixture(scope="module")
def launched(tmp_path_factory):
    (file := tmp_path_factory.mktemp("promise") / "ball.py").write_text(FLAT)
    with testing.play(file, seed=1) as game:
        yield game


@pytest.fixture
def game(launched):
    launched.restart(seed=1)
    return launched


def test_frames_the_clock_and_the_seed(game):
    assert (game.width, game.height, game.is_3d) == (400, 200, False)
    game.frames(29)
    game.wait(0.5)
    assert game.seconds == pytest.approx(1, abs=0.001)
    assert game["luck"] == pytest.approx(511.8216, abs=0.001)
    game.restart(seed=2)
    assert game["luck"] == pytest.approx(261.6121, abs=0.001)


def test_keys(game):
    game.hold("right", frames=10)
    game.press("up", "right")
    assert (game["x"], game.held) == (80, ["up", "right"])
    game.release("up", "right")
    game["events"].clear()
    for key in KEYS:
        assert game.is_open
        game.tap(key)
    assert (game["events"], game.held, game.is_open) == ([*KEYS.values()], [], False)


def test_the_mouse(game):
    game.move_mouse(5, 6)
    game.click(10, 20, button="right")
    game.drag((1, 2), (3, 4))
    game.scroll(2)
    assert game["events"] == [(10, 20, 39), (1, 2, 37), (3, 4), 2]


def test_variables_and_functions(game):
    events, ball = game["events"], game["ball"]
    game.tap("a")
    assert events == []
    game["events"].append(7)
    game["x"], ball.x, game["grid"] = 5, 9, game["grid"] + 1
    assert (game["x"], "x" in game, "y" in game) == (5, True, False)
    assert game.call("state", 100) == (102, 9, 2, 9)


def test_what_is_on_the_screen(game):
    assert [thing.name for thing in game.drawn] == ["background", "circle", "text"]
    [circle], [text] = game.shapes(), game.texts
    assert (len(game.shapes("circle", "rect")), game.shapes("rect")) == (1, [])
    assert (circle.args, circle.text, text.text) == ((50, 100, 30), "", "Score: 0")
    assert (circle.fill, circle.stroke, circle.colour) == ((200, 0, 0), (0, 0, 90), (200, 0, 0))
    assert (circle.opacity, circle.weight, text.text_size) == (250, 2, 20)
    assert circle.screen == circle.box.centre == (50, 100)
    assert (circle.is_at(52, 100), circle.is_at(52, 100, within=2)) == (False, True)
    box = circle.box
    assert (box.left, box.top, box.right, box.bottom) == (35, 85, 65, 115)
    assert (box.width, box.height) == (30, 30)
    assert (box.contains(40, 90), box.contains(0, 0)) == (True, False)
    assert game.find_text("SCORE").text == game.find_text(re.compile(r": \d")).text == "Score: 0"
    assert game.find_text("Lives") is None
    assert (game.called("circle"), game.called("lights")) == (True, False)


def test_pictures(game, tmp_path):
    assert (game.pixels().shape, tuple(game.pixels()[100, 50])) == ((200, 400, 3), (201, 5, 5))
    game.record()
    game.hold("right", frames=9)
    game.save_picture(tmp_path / "ball.png")
    game.save_gif(tmp_path / "ball.gif", width=200)
    with Image.open(tmp_path / "ball.png") as picture, Image.open(tmp_path / "ball.gif") as gif:
        assert (picture.size, gif.size, gif.n_frames) == ((400, 200), (200, 100), 4)


def test_a_class_in_3d_through_the_fixture(play, tmp_path):
    (tmp_path / "solid.py").write_text(SOLID)
    game = play(tmp_path / "solid.py", seed=1)
    assert (game.width, game.height, game.is_3d, game.called("lights")) == (1000, 700, True, True)
    game["far"] -= 10
    game.frames(1)
    [box] = game.shapes("box")
    assert box.world == pytest.approx((500, 350, -70), abs=0.01)
    assert box.world_size == pytest.approx((20, 40, 60), abs=0.01)
    assert box.world_corners.min(axis=0) == pytest.approx((490, 330, -100), abs=0.01)
    assert box.to_screen([box.world])[0] == pytest.approx((500, 350), abs=0.01)
