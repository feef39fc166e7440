"""Quest's laser traps, and the shots that disable them."""

import math

import pytest

from lib.motion import along, distance, spot_of, tile_at
from lib.palette import RED
from sketches.common.play import hero
from sketches.common.play.game import STEP
from sketches.quest.look import hud
from sketches.quest.world.lasers import OFF_SECONDS, SHOT_SPEED, Shot
from tests.games.playing import drawn, hold, play_until, sounds, stand, start, tap, wait, written
from tests.games.staging import south_gate

ROAD = 20.5, 23.5  # south of the village, with a hedge to the north and a long view to the west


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


# Where beams and shots begin and end, and what the help in aiming leaves alone


def only_emitter(session, spot):
    """The hero on the road, and one emitter with no beam to speak of."""
    laser = south_gate(session)
    laser.posx, laser.posy = laser.end = spot
    session.game.area.lasers = [laser]
    stand(session, ROAD)
    return laser


def shot_is_bent(session):
    """Shoot to the west, and say whether the help in aiming turned the shot."""
    tap(session, "left", "space")
    return not math.isclose(session.game.shots[-1].angle, math.pi)


@pytest.mark.parametrize(
    ("spot", "arrow"),
    [((20.5, 25.5), "down"), ((20.5, 27.5), "up"), ((9.5, 18), "left"), ((7.5, 18), "right")],
)
def test_a_hero_who_clears_a_beam_in_one_step_is_still_hurt(session, monkeypatch, spot, arrow):
    monkeypatch.setattr(hero, "SPEED", 2 / STEP)  # from a tile before the beam to a tile past it
    stand(session, spot)
    assert session.game.player.health == 50
    tap(session, arrow)
    assert session.game.player.health == 40


@pytest.mark.parametrize("spot", [(20.5, 26), (20.5, 27), (13.5, 26.5), (27.5, 26.5)])
def test_a_beam_spares_a_hero_beside_it_or_beyond_its_ends(session, spot):
    stand(session, spot)
    assert session.game.player.health == 50


def test_a_hit_never_takes_health_below_zero(session):
    session.game.player.health = 3
    stand(session, (20.5, south_gate(session).posy))
    assert (session.game.player.health, session.game.over) == (0, True)


def test_a_shot_disables_an_emitter_for_a_random_5_to_11_seconds(session):
    laser, times = only_emitter(session, (18.5, 23.5)), []
    for _ in range(12):
        tap(session, "left", "space")
        assert play_until(session, lambda: not laser.is_on, 1)
        hit_at = session.game.time
        assert play_until(session, lambda: laser.is_on, 12)
        times.append(session.game.time - hit_at)
    assert 5 - STEP <= min(times) < 7 < 9 < max(times) <= 11 + STEP


@pytest.mark.parametrize(("tiles", "hits"), [(9, True), (12, False)])
def test_a_shot_flies_ten_tiles(session, tiles, hits):
    laser = only_emitter(session, (ROAD[0] - tiles, ROAD[1]))
    tap(session, "left", "space")
    wait(session, 1)
    assert laser.is_on != hits


def test_a_hedge_shields_an_emitter_straight_ahead(session):
    laser = only_emitter(session, (16.5, 21.5))
    stand(session, (16.5, 23.5))
    tap(session, "up", "space")
    wait(session, 1)
    assert laser.is_on


@pytest.mark.parametrize("spot", [(15.5, 23.1), (15.5, 24.5)], ids=["right", "left"])
def test_the_aim_is_helped_to_either_side(session, spot):
    only_emitter(session, spot)
    assert shot_is_bent(session)


@pytest.mark.parametrize(
    "spot",
    [(17, 25.8), (8.5, 24.5), (15.5, 21.5)],
    ids=["far to one side", "out of range", "behind a hedge"],
)
def test_the_aim_is_not_helped_towards_an_emitter_that_is_hard_to_hit(session, spot):
    only_emitter(session, spot)
    assert not shot_is_bent(session)


def test_an_emitter_that_is_off_draws_no_more_shots(session):
    only_emitter(session, (15.5, 24.5))
    assert shot_is_bent(session)
    wait(session, 1)
    assert not shot_is_bent(session)
