"""The finer points of walking, and of touching keys and doors."""

import math

import pytest

from lib.motion import spot_of, tile_of
from sketches.common.play.game import STEP
from sketches.common.play.hero import RADIUS, SPEED
from sketches.keymaster.rules import CHEER_SECONDS
from tests.games.playing import click, hold, messages, play_until, stand, start, tap, wait

YARD = """
###########
#.........#
#.a.@...#.#
#.........#
#b........#
#####A#B###
#####.#.###
######.####
"""
KEY_A, BEFORE_DOOR_A = (2.5, 2.5), (5.5, 4.5)
PILLAR_CORNER = 8, 2  # the top left one


@pytest.fixture
def session(tmp_path):
    (tmp_path / "yard.txt").write_text(YARD)
    return start("keymaster", "play", f"map={tmp_path / 'yard.txt'}")


def open_door_a(session):
    stand(session, KEY_A)
    stand(session, BEFORE_DOOR_A)
    return hold(session, "down", 0.1)


@pytest.mark.parametrize("keys", ["right", "right down"])
def test_the_hero_is_no_faster_on_a_diagonal(session, keys):
    before = spot_of(session.game.player)
    hold(session, keys, 0.2)
    assert math.dist(before, spot_of(session.game.player)) == pytest.approx(SPEED * 0.2)


def test_the_hero_turns_the_short_way_round(session):
    hold(session, "left", 0.2)
    for _ in range(10):
        tap(session, "up")
        assert math.cos(session.game.player.angle) < 0  # never to the right


def test_the_heros_stride_ends_when_it_stops(session):
    hold(session, "right", 0.2)
    assert session.game.player.stride > 0
    wait(session, STEP)
    assert session.game.player.stride == 0


def test_the_hero_does_not_cut_into_a_corner(session):
    stand(session, (7.5, 1.5))
    for _ in range(10):
        hold(session, "right down", STEP)
        assert math.dist(spot_of(session.game.player), PILLAR_CORNER) > RADIUS - 0.001


def test_the_hero_is_not_eased_towards_an_opening_that_only_meets_its_tile_at_a_corner(session):
    stand(session, (5.6, 6.5))
    hold(session, "down", 0.3)
    assert session.game.player.posx == pytest.approx(5.6)


def test_the_minimap_fills_in_at_the_top_left_corner_too():
    session = start("keymaster", "play", "level=5")
    stand(session, (1.5, 1.5))
    assert session.game.seen[tile_of(session.game.player)]


def test_a_key_that_is_not_touched_stays_where_it_is(session):
    stand(session, (KEY_A[0] + 0.8, KEY_A[1]))
    assert session.game.held is None


def test_the_place_of_a_carried_key_gives_no_hint(session):
    stand(session, KEY_A)
    stand(session, BEFORE_DOOR_A)
    assert messages(stand(session, KEY_A)) == []


def test_a_door_opens_only_when_it_is_touched(session):
    stand(session, KEY_A)
    stand(session, BEFORE_DOOR_A)
    assert len(session.game.closed_doors()) == 2


def test_an_opened_door_says_how_many_are_left(session):
    assert messages(open_door_a(session)) == ["The door opens! 1 left."]


def test_a_used_key_cannot_be_picked_up_again(session):
    open_door_a(session)
    stand(session, KEY_A)
    assert session.game.held is None


def test_restart_level_takes_away_the_key_that_is_carried(session):
    stand(session, KEY_A)
    assert session.game.held
    tap(session, "escape")
    click(session, "Restart Level")
    assert session.game.held is None


def test_each_level_ends_with_a_moment_to_cheer():
    session = start("keymaster", "autopilot")
    game = session.game
    for number in 1, 2:
        assert play_until(session, lambda: not game.closed_doors(), 100)
        wait(session, CHEER_SECONDS - 0.1)
        assert game.number == number
        wait(session, 0.2)
        assert game.number == number + 1
