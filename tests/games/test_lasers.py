"""Quest's laser traps, and the shots that disable them."""

import math

import pytest

from lib.motion import along, distance, spot_of, tile_at
from lib.palette import RED
from sketches.common.play.game import STEP
from sketches.quest.look import hud
from sketches.quest.world.lasers import OFF_SECONDS
from sketches.quest.world.shots import SHOT_SPEED, Shot
from tests.games.playing import drawn, hold, sounds, stand, start, tap, wait, written
from tests.games.staging import south_gate


@pytest.fixture
def session():
    return start("quest", "play")


def test_each_of_at_least_eight_beams_ends_at_the_first_wall(session):
    area = session.game.area
    assert len(area.lasers) >= 8
    for laser in area.lasers:
        tiles = round(math.dist(spot_of(laser), laser.end))
        way = [tile_at(*along(spot_of(laser), laser.angle, step)) for step in range(tiles + 1)]
        assert [area.is_blocked(tile) for tile in way] == [False] * tiles + [True]


@pytest.mark.parametrize("speed", [1, 30])
def test_crossing_a_beam_hurts_once_at_any_speed(speed):
    session = start("quest", "play", f"speed={speed}")
    south_gate(session)
    assert sounds(hold(session, "down", 0.8)).count("hurt") == 1
    assert session.game.player.health == 40


def test_even_a_leap_clean_over_a_beam_trips_it(session):
    assert south_gate(session).is_tripped((20.5, 20), (20.5, 30))


def test_standing_in_a_beam_hurts_once_with_a_flash(session):
    stand(session, (20.5, south_gate(session).posy))
    assert hud.pain(session.game) == 1
    wait(session, 2)
    assert (session.game.player.health, hud.pain(session.game)) == (40, 0)


@pytest.mark.parametrize(
    ("keys", "shown", "health"), [("", 0, 40), ("l", 1, 40), ("d", 0, 50), ("ld", 1, 50)]
)
def test_l_shows_beams_and_d_stops_their_damage_independently(session, keys, shown, health):
    south_gate(session)
    tap(session, *keys)
    beams = [mark for mark in drawn(session) if mark.call == "box" and mark.fill == RED]
    status = " ".join(written(session))
    hold(session, "down", 0.8)
    assert (bool(beams), session.game.player.health) == (shown, health)
    assert ("Beams shown" in status, "Damage off" in status) == ("l" in keys, "d" in keys)


def test_a_shot_costs_one_ammo_and_disables_an_emitter_until_it_comes_back(session):
    laser = south_gate(session)
    session.act(aim=spot_of(laser))
    wait(session, 0.3)
    assert (laser.is_on, session.game.player.ammo) == (False, 19)
    hold(session, "down", 0.8)
    assert session.game.player.health == 50
    wait(session, OFF_SECONDS[1])
    assert laser.is_on


def test_space_shoots_the_way_the_hero_faces_with_a_little_help(session):
    laser = south_gate(session)
    tap(session, "up", "space")
    wait(session, 1)
    assert laser.is_on
    stand(session, (20.5, 22.5))
    tap(session, "down", "space")
    wait(session, 1)
    assert not laser.is_on


def test_space_prefers_the_emitter_close_by_to_one_far_ahead(session):
    stand(session, (9.9, 17.5))
    near = min(session.game.area.lasers, key=lambda laser: distance(laser, session.game.player))
    tap(session, "left", "space")
    wait(session, 1)
    assert [laser for laser in session.game.area.lasers if not laser.is_on] == [near]


def test_a_shot_stops_at_a_wall(session):
    laser = south_gate(session)
    stand(session, (16.5, 25.3))
    session.act(aim=spot_of(laser))
    wait(session, 1)
    assert (laser.is_on, session.game.shots, session.game.player.ammo) == (True, [], 19)


def test_a_shot_ends_at_the_wall_however_the_numbers_round():
    def blocked(tile):
        return tile[1] >= 28

    for steps in range(1, 35):
        shot = Shot(blocked, (28 - steps * SHOT_SPEED * STEP, 19.5), 0)
        for _ in range(steps):
            shot.fly()
        assert shot.range_left == 0


def test_with_no_ammo_there_is_only_a_click(session):
    for _ in range(20):
        tap(session, "space")
        wait(session, 0.05)
    wait(session, 1)
    assert sounds(tap(session, "space")) == ["click"]
    assert (session.game.shots, session.game.player.ammo) == ([], 0)
