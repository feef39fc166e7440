"""Every game can be played with the mouse alone."""

import pytest

from lib.motion import middle, spot_of
from sketches.common.play.game import STEP
from tests.games.fake_py5 import py5
from tests.games.playing import GAMES, drawn, hold, stand, start, wait
from tests.games.staging import START


@pytest.fixture(autouse=True)
def put_the_pointer_back():
    yield
    py5.sketch.mouse_x = py5.sketch.mouse_y = 0


def point(session, right, down):
    """Put the pointer so many pixels from the hero, and play one frame."""
    view = session.sketch.get("view")
    x, y = view.to_screen(*spot_of(session.game.player)) if view else (375, 250)
    py5.sketch.mouse_x, py5.sketch.mouse_y = x + right, y + down
    session.clock.elapsed = STEP
    drawn(session)
    wait(session, STEP)


def hold_click(session, right, down, frames):
    for _ in range(2):  # the first frame aims the camera
        point(session, right, down)
    session.sketch["mouse_pressed"]()
    for _ in range(frames):
        point(session, right, down)
    session.sketch["mouse_released"]()
    wait(session, STEP)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("right", "down", "keys"), [(-90, 20, "left"), (60, -70, "right up")])
def test_holding_the_button_walks_to_the_pointer_as_the_arrows_would(game, right, down, keys):
    by_mouse, by_keys = start(game, "play"), start(game, "play")
    hold_click(by_mouse, right, down, frames=16)
    wait(by_mouse, 0.5)
    hold(by_keys, keys, 6 * STEP)
    assert by_mouse.report() == by_keys.report() != start(game).report()


@pytest.mark.parametrize(("frames", "ammo", "walks"), [(3, 19, False), (20, 20, True)])
def test_in_quest_a_click_shoots_and_a_hold_walks(frames, ammo, walks):
    session = start("quest", "play")
    hold_click(session, 80, 0, frames)
    assert (session.game.player.ammo, spot_of(session.game.player) != middle(START)) == (
        ammo,
        walks,
    )


@pytest.mark.parametrize(("right", "dropped"), [(0, True), (150, False)])
def test_a_click_on_the_fox_drops_the_key(right, dropped):
    session = start("keymaster", "play")
    stand(session, spot_of(session.game.keys[0]))
    hold_click(session, right, 0, frames=2)
    assert (session.game.held is None) == dropped


def test_the_mouse_alone_wins_a_level_of_key_master():
    session = start("keymaster", "play")
    point(session, 0, 0)
    session.sketch["mouse_pressed"]()
    session.sketch["draw_display"] = lambda *_: None  # for speed
    while session.game.closed_doors() and session.game.time < 30:
        wanted = session.pilot.controls(session.game)  # it only advises where to point
        point(session, 50 * wanted.dx, 50 * wanted.dy)
    assert not session.game.closed_doors()


def test_the_space_that_starts_the_game_does_not_shoot():
    session = start("quest")
    hold(session, "space", 0.5)
    assert (session.running, session.game.player.ammo) == (True, 20)
