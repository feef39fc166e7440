"""Animations and controls, as far as they can be seen without a browser."""

import sys
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from classroom.figures import Animation, controls
from lib.drawing import Drawing
from lib.maze import generate
from lib.palette import GOLD, INK
from lib.pictures import picture


def maze(size=3):
    return picture(generate(size, size, seed=1))


def test_each_frame_is_the_drawing_as_it_was_at_that_moment():
    def growing():
        page = Drawing(30, 10, INK)
        for x in 5, 15, 25:
            page.disc((x, 5), 4, GOLD)
            yield page

    with Image.open(BytesIO(Animation(growing()).gif)) as gif:
        seen = [each.convert("RGB").getpixel((25, 5)) for each in ImageSequence.Iterator(gif)]
    assert seen == [INK, INK, GOLD]


@pytest.mark.parametrize(("thing", "kind"), [(Animation([maze()]), "gif"), (controls(maze), "png")])
def test_without_ipywidgets_a_notebook_gets_a_plain_picture(monkeypatch, thing, kind):
    display = pytest.importorskip("IPython.display")
    shown = []
    monkeypatch.setattr(display, "display_html", lambda html, raw: shown.append(html))
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    thing._ipython_display_()
    assert len(shown) == 1
    assert f"data:image/{kind};base64," in shown[0]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: controls(lambda size: maze(size)), "as in size=5"),
        (lambda: controls(maze, rows=(1, 5)), "no argument called rows"),
        (lambda: controls(maze()), "no brackets"),
        (lambda: controls(lambda: generate(2, 2)), r"such as picture\(maze\)"),
    ],
)
def test_a_mistake_with_controls_says_what_to_write(mistake, message):
    with pytest.raises(TypeError, match=message):
        mistake()
