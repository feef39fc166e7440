"""Projectors, and screens of other shapes."""

import pytest

from lib.palette import GOLD, INK
from sketches.common.play.inputs import menu_of
from tests.games.playing import start
from tests.window.desktop import Desktop, report, wait_until
from tests.window.test_games import picture_after_the_curtain, pixels_of, wait_for_a_change


@pytest.mark.usefixtures("desktop")  # which skips, or fails, if there can be no screen
def test_a_window_that_would_not_fit_is_as_large_as_fits_and_says_so():
    with Desktop("1280x720x24", quick_java=True) as projector:
        window = projector.launch("quest", "scale=2")
        assert window.picture().size == (960, 640)
        assert window.box[3] <= 720
        (line,) = window.close().stderr.splitlines()
    assert "scale=2 does not fit on this screen, so the window has scale=1.28." in line


@pytest.mark.usefixtures("desktop")
@pytest.mark.parametrize(
    ("game", "width", "height"),
    [("collectibles", 1280, 720), ("keymaster", 800, 900)],
)
def test_fullscreen_keeps_the_shape_and_the_pointer_is_true(game, width, height):
    zoom = min(width / 750, height / 500)

    def on_screen(x, y):
        return round(width / 2 + (x - 375) * zoom), round(height / 2 + (y - 250) * zoom)

    session = start(game)
    play = menu_of(session).buttons[0].box
    with Desktop(f"{width}x{height}x24", quick_java=True) as screen:
        window = screen.launch(game, "seed=1", "fullscreen", "report")
        box = (*on_screen(play.x, play.y), *on_screen(play.x + play.width, play.y + play.height))
        area = play.width * play.height * zoom**2
        wait_until(lambda: pixels_of(window.picture(), GOLD, box) > 0.8 * area, "the Play button")
        assert window.picture().size == (width, height)
        assert window.picture().getpixel((5, 5))[:3] == INK
        window.click(*on_screen(play.x + play.width - 4, play.y + 6))  # only just inside it
        before = picture_after_the_curtain(window, on_screen)
        window.move(*on_screen(200, 100))
        screen.xdotool("mousedown", 1)
        wait_for_a_change(window, before)
        screen.xdotool("mouseup", 1)
        window.tap("Escape", "Up", "Return")  # Quit is the menu's last button
        assert sum(report(window.wait())["player"]) < sum(session.report()["player"])
