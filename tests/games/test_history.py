"""Stepping back and forward while paused, and the X-ray."""

import pytest

from sketches.common.play.game import STEP
from sketches.common.play.history import CHAPTER_STEPS, CHAPTERS
from tests.games.playing import advance, hold, play_until, press, start, tap, wait, written

every_mode = pytest.mark.parametrize(
    "mode", ["collectibles count=40", "keymaster", "quest", "quest descent"]
)


def state(session):
    return (
        session.game.time,
        session.game.player.posx,
        session.game.player.posy,
        session.game.counters(),
    )


@every_mode
def test_stepping_back_shows_each_earlier_moment_and_forward_replays_it(mode):
    session, past = start(*mode.split(), "autopilot"), []
    wait(session, 11)
    for _ in range(70):  # across the end of a chapter
        past.append(state(session))
        wait(session, STEP)
    tap(session, "p")
    latest = state(session)
    for moment in reversed(past):
        tap(session, ",")
        assert state(session) == moment
    tap(session, *"." * 70)
    assert state(session) == latest


@every_mode
def test_ten_seconds_can_be_rewound_and_play_goes_on_from_there(mode):
    session = start(*mode.split(), "autopilot")
    wait(session, 21)
    tap(session, "p")
    session.step_by_hand(-600)
    assert session.game.time == pytest.approx(11)
    progress = session.game.counters()
    tap(session, "p")
    assert play_until(session, lambda: session.game.counters() != progress, 60)


def test_holding_comma_rewinds_to_the_earliest_moment_kept_and_memory_is_bounded():
    session = start("collectibles", "play")
    wait(session, 60)
    assert (
        sum(len(controls) for _, controls in session.history.chapters) <= CHAPTERS * CHAPTER_STEPS
    )
    tap(session, "p")
    hold(session, ",", 6)
    assert session.game.time == pytest.approx(42)


def test_comma_and_full_stop_do_nothing_unless_paused():
    session = start("keymaster", "play")
    tap(session, ",", ",", ".")
    assert session.game.time == pytest.approx(3 * STEP)


def test_a_step_forward_at_the_present_uses_the_keys_that_are_held():
    session = start("collectibles", "play")
    tap(session, "p")
    press(session, "left")
    tap(session, ".")
    assert session.report()["player"] == [371, 250]


@pytest.mark.parametrize(
    ("mode", "words"),
    [
        ("collectibles", "get_is_finished() = False"),
        ("keymaster level=3", "The solver's route"),
        ("quest", "Touch distance, and a pad's timer"),
        ("quest descent", "What a sleeping monster sees"),
    ],
)
def test_x_draws_what_the_rules_see_and_changes_nothing(mode, words):
    session = start(*mode.split(), "autopilot")
    wait(session, 5)
    for shown in False, True:
        before = state(session)
        assert (words in written(session)) == shown
        assert state(session) == before
        tap(session, "x")


def test_the_x_ray_shows_a_dots_flag_turn_as_it_is_collected():
    session = start("collectibles", "autopilot")
    tap(session, "x")
    play_until(session, lambda: session.game.collected, 30)
    assert "get_is_visible() = False" in written(session)


def test_one_slow_frame_does_not_turn_a_tap_on_the_full_stop_into_several_steps():
    session = start("collectibles", "play")
    press(session, "p")
    press(session, ".")
    advance(session, 2)
    assert session.game.time == STEP
