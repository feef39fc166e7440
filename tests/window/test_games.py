"""The games in real windows. Most are started by py5-run-sketch and played with real keys."""

import numpy as np
import pytest
from PIL import Image

from lib.palette import BLUE, GOLD, INK, ORANGE
from sketches.common.play.inputs import menu_of
from tests.games.playing import SKETCHES, press, start, tap
from tests.window.desktop import report, wait_until

TITLES = {"collectibles": "Collectibles", "keymaster": "Key Master"}
MIDDLE = (335, 195, 415, 285)


def pixels_of(picture, colour, box=None):
    """How many pixels are nearly this colour."""
    pixels = np.asarray(picture.convert("RGB").crop(box), dtype=int)
    return int((abs(pixels - colour).max(axis=2) < 24).sum())


def share_changed(before, after):
    return (abs(np.asarray(before, dtype=int) - np.asarray(after)).max(axis=2) > 24).mean()


def picture_after_the_curtain(window, on_screen=lambda x, y: (x, y)):
    """The game's picture once the hero is in it, and the curtain has left by the right side."""
    middle = (*on_screen(*MIDDLE[:2]), *on_screen(*MIDDLE[2:]))
    side = (*on_screen(700, 250), *on_screen(740, 450))

    def shows_the_game():
        picture = window.picture()
        return pixels_of(picture, ORANGE, middle) > 100 and pixels_of(picture, INK, side) < 1000

    wait_until(shows_the_game, "the hero")
    return window.picture()


def wait_for_a_change(window, before):
    wait_until(lambda: share_changed(before, window.picture()) > 0.03, "the hero to walk")


@pytest.mark.parametrize("game", ["collectibles", "keymaster"])  # test_quest.py plays Quest
def test_real_keys_start_the_game_and_move_the_hero_and_a_click_quits(desktop, game, tmp_path):
    window = desktop.launch(game, "seed=1", "report", cwd=tmp_path)
    assert window.title.startswith(TITLES[game])
    assert window.picture().size == (750, 500)
    wait_until(lambda: pixels_of(window.picture(), GOLD) > 5000, "the title and the Play button")
    window.tap("Return")
    before = picture_after_the_curtain(window)
    window.down("Left")
    window.down("Up")
    wait_for_a_change(window, before)
    window.up("Up")
    window.up("Left")
    session = start(game, "play")
    press(session, "escape")
    window.tap("Escape")
    window.click(*menu_of(session).buttons[-1].box.centre)
    ended = window.wait()
    assert (ended.returncode, ended.stderr) == (0, "")
    assert sum(report(ended)["player"]) < sum(session.report()["player"])


@pytest.mark.parametrize("game", ["collectibles", "keymaster"])
def test_the_autopilot_wins_in_a_window(desktop, game, tmp_path):
    options = "seed=2", "autopilot", "speed=40", "frames=20000", "report", "shot=end.png", "scale=2"
    assert report(desktop.run(game, *options, cwd=tmp_path))["won"]
    with Image.open(tmp_path / "end.png") as end:
        assert end.size == (1500, 1000)
        assert pixels_of(end, GOLD, (120, 660, 560, 730)) > 15000  # the New Game button


def test_key_masters_door_key_and_status_are_really_on_the_screen(play, tmp_path):
    (tmp_path / "map.txt").write_text("#########\n#d..@..D#\n#########")
    game = play(SKETCHES / "keymaster/keymaster.py", args=[f"map={tmp_path}/map.txt", "play"])
    game.frames(2)
    picture = Image.fromarray(game.pixels())
    assert pixels_of(picture, BLUE, (150, 150, 300, 300)) > 100  # the key
    assert pixels_of(picture, BLUE, (450, 150, 600, 300)) > 300  # the door
    assert pixels_of(picture, GOLD, (10, 10, 206, 104)) > 100  # "Level 1 of 1"
    assert game["session"].records.path.is_relative_to(tmp_path)  # and not the real records


def test_a_bad_option_opens_no_window(desktop):
    ended = desktop.run("keymaster", "level=9")
    assert (ended.returncode, ended.stderr) == (
        2,
        "Bad option 'level=9': use a whole number from 1 to 5\n",
    )


def test_a_change_of_focus_leaves_no_key_stuck_and_a_held_key_works_afterwards(desktop):
    """Right is let go in the other window. If it stuck, it would cancel out Left."""
    games = "collectibles", "quest"  # one for each renderer
    windows = [desktop.launch(game, "seed=1", "play", "report") for game in games]
    for window in windows:  # both are paused, so that a stray Right moves nobody
        window.activate()
        window.tap("p")
        window.catch_up()
    for window, other in windows, windows[::-1]:
        window.activate()
        window.down("Right")
        other.activate()
        window.up("Right")
    for game, window in zip(games, windows, strict=True):
        window.activate()
        window.catch_up()
        window.down("Left")
        window.flick("period", "period", "period")  # three steps, however slow the computer is
        window.up("Left")
        window.flick("Escape", "Up", "Return")  # Quit is the menu's last button
        ended = window.wait()
        assert (ended.returncode, ended.stderr) == (0, "")
        tapped = start(game, "play")
        tap(tapped, "left", "left", "left")
        assert report(ended)["player"] == tapped.report()["player"]


def test_a_slow_frame_in_a_test_is_still_a_sixtieth_of_a_second(play, tmp_path):
    """A game's thread that watches for errors must not move the test's clock on."""
    code = (SKETCHES / "collectibles/collectibles.py").read_text(encoding="utf-8")
    dawdle = "    __import__('threading').Semaphore(0).acquire(timeout=1.2)  # by the real clock\n"
    head, line, tail = code.partition("    hero_on_screen =")
    assert line
    (tmp_path / "slow.py").write_text(head + dawdle + line + tail, encoding="utf-8")
    game = play(tmp_path / "slow.py", args=["play"])
    game.frames(1)
    assert max(game["session"].clock.frames) < 0.02
