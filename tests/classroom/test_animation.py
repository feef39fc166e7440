"""Animations and controls, as far as they can be seen without a browser."""

import json
import sys
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from classroom.figures import Animation, controls
from lib.drawing import Drawing
from lib.maze import generate
from lib.palette import GOLD, INK
from lib.pictures import picture

LESSONS = Path(__file__).parents[2] / "classroom" / "notebooks"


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


@pytest.fixture
def show(monkeypatch):
    """Show a thing as a notebook would, and give its widgets."""
    pytest.importorskip("ipywidgets")
    from classroom.notebook_support.player import Player

    monkeypatch.setattr("classroom.notebook_support.animation.chosen", {})

    def show(thing):
        players = []
        monkeypatch.setattr(Player, "display", lambda player, hide: players.append(player))
        thing._ipython_display_()
        return players[0]

    return show


def test_with_draw_a_frame_is_drawn_only_when_it_is_shown(show):
    drawn = []

    def frame(step):
        drawn.append(step)
        return maze()

    def film(first=0):
        return Animation(range(first, 100), draw=frame)

    player = show(controls(film, first=(0, 50)))
    drawn.clear()
    player.controls["first"].value = 20
    player.slider.value = 6
    assert drawn == [20, 25]


def test_a_mistake_in_a_later_frame_stops_the_animation_and_is_shown(show):
    player = show(controls(lambda: Animation([2, 0, 3], draw=maze)))
    player.play.playing, player.slider.value = True, 2
    assert not player.play.playing
    player.slider.value = 3  # the browser had asked for this one before it heard of the mistake
    assert "Frame 2: ValueError" in player.message.value


def test_a_bad_value_is_shown_until_it_is_mended_even_if_old_frames_are_still_playing(show):
    def signs():
        return "ValueError" in player.message.value, "out-of-date" in player.image._dom_classes

    player = show(controls(lambda size=3: Animation([maze(size), maze(size)]), size=(0, 5)))
    player.controls["size"].value = 0
    player.slider.value = 2
    assert signs() == (True, True)
    player.controls["size"].value = 4
    assert signs() == (False, False)


def test_the_old_picture_is_marked_until_the_new_one_is_ready(show):
    def signs():
        return "Drawing" in player.message.value, "out-of-date" in player.image._dom_classes

    def draw(size=3):
        if size == 4:
            meanwhile.append(signs())
        return maze(size)

    meanwhile = []
    player = show(controls(draw, size=(2, 5)))
    player.controls["size"].value = 4
    assert (meanwhile, signs()) == ([(True, True)], (False, False))


def test_controls_keep_their_values_until_their_choices_change_or_they_fail(show):
    def draw(size=3):
        return maze(size // divisor)

    divisor = 1
    show(controls(draw, size=(2, 9))).controls["size"].value = 7
    assert show(controls(draw, size=(2, 9))).controls["size"].value == 7
    assert show(controls(draw, size=(2, 5))).controls["size"].value == 3
    divisor = 0
    with pytest.raises(ZeroDivisionError):
        controls(draw, size=(2, 9))
    divisor = 1
    assert show(controls(draw, size=(2, 9))).controls["size"].value == 3


def test_lesson_5_saves_the_poster_that_its_controls_show(show, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = json.loads((LESSONS / "5-poster.ipynb").read_text(encoding="utf-8"))["cells"]
    _, *making, saving = ("".join(each["source"]) for each in cells if each["cell_type"] == "code")
    names = {"Path": Path}
    exec("\n".join(making), names)
    player = show(names["panel"])
    player.controls["size"].value = 4
    player.controls["seed"].value = "otter"
    exec(saving, names)
    assert Path("poster-1.svg").read_text(encoding="utf-8") == names["poster"]("otter", 4).svg()
    player.controls["seed"].value = ""
    with pytest.raises(ValueError, match="seed is empty"):
        exec(saving, names)
