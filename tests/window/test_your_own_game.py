"""The two games that `sketchbook new` writes."""

from pathlib import Path

import pytest

from classroom import cli
from tests.window.desktop import ROOT


@pytest.fixture
def new(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*flags):
        assert cli.main(["new", "mine", *flags]) == 0
        return Path("mine/mine.py").resolve()

    return write


def test_the_cat_wins_with_every_coin_or_is_caught(play, new):
    game = play(new(), seed=1)
    assert game.moved("x", "right", frames=3) == 12
    for place in game["coins"]:
        game["x"], game["y"] = place
        game.frames(1)
    assert game.find_text("You win!")
    game.tap("space")
    game["x"], game["y"] = game["coins"][0]
    assert game.wait_until(lambda: game.find_text("The ghost caught you."), seconds=10)


def test_the_fox_turns_as_it_walks_and_picks_every_flower(play, new):
    game = play(new("--3d"), seed=1)
    assert 0 < game.moved("x", "right", frames=10) < 1
    assert game["facing"] == pytest.approx(-1.5, abs=0.1)
    for place in game["flowers"]:
        game["x"], game["y"] = place
        game.frames(1)
    assert game.find_text("You picked them all!")


def test_py5s_own_runner_opens_and_closes_the_3d_game_quietly(desktop, new, monkeypatch):
    monkeypatch.setitem(desktop.env, "PYTHONPATH", str(ROOT))
    ended = desktop.launch(new("--3d"), cwd=Path.cwd()).close()
    assert (ended.returncode, ended.stderr) == (0, "")
