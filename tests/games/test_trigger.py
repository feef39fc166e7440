"""How fast the hero can shoot. In a pattern of presses, # is a step with Space down."""

import pytest

from lib.motion import bearing, spot_of
from sketches.common.play.game import STEP
from sketches.quest.world.lasers import RELOAD_STEPS
from tests.games.playing import press, release, sounds, start, wait
from tests.games.staging import descent_with_a_quest, go_down

PAUSE = "." * 3 * RELOAD_STEPS


def village():
    return start("quest", "play")


def dungeon():
    session = descent_with_a_quest()
    go_down(session).monsters = []
    return session


def steps_with_a_shot(session, presses):
    steps = []
    for step, key in enumerate(presses):
        (press if key == "#" else release)(session, "space")
        steps += [step] * sounds(wait(session, STEP)).count("shot")
    return steps


@pytest.mark.parametrize("place", [village, dungeon])
def test_holding_space_fires_at_a_fixed_rate_until_it_is_let_go(place):
    assert steps_with_a_shot(place(), "#" * 60 + PAUSE) == [0, 18, 36, 54]


@pytest.mark.parametrize("place", [village, dungeon])
@pytest.mark.parametrize("steps_down", [1, 6, 15])
def test_a_tap_fires_exactly_one_shot(place, steps_down):
    assert steps_with_a_shot(place(), "#" * steps_down + PAUSE) == [0]


def test_in_the_dungeon_tapping_or_clicking_is_no_faster_than_holding():
    assert steps_with_a_shot(dungeon(), "#." * 30) == [0, 18, 36, 54]
    session = dungeon()
    for _ in range(60):
        session.act(aim=(0, 0))
    assert sounds(wait(session, 1)).count("shot") == 4


def test_in_the_dungeon_a_tap_during_the_reload_fires_when_it_ends():
    assert steps_with_a_shot(dungeon(), "###...###" + PAUSE) == [0, RELOAD_STEPS]


def test_a_click_that_waits_for_the_reload_keeps_its_aim():
    session = dungeon()
    steps_with_a_shot(session, "#.")
    session.act(aim=(0, 0))
    wait(session, 0.5)
    assert session.game.player.heading == bearing(spot_of(session.game.player), (0, 0))


def test_in_the_village_every_tap_fires_at_once():
    assert steps_with_a_shot(village(), "#.#.#." + PAUSE) == [0, 2, 4]


def test_taps_that_all_arrive_in_one_slow_frame_each_fire():
    session = village()
    for _ in range(3):
        press(session, "space")
        release(session, "space")
    assert sounds(wait(session, 1)).count("shot") == 3
