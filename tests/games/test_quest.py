import itertools
from itertools import pairwise

import pytest

from lib.motion import along, middle, spot_of, tile_at
from lib.quests import Quest, QuestGenerator
from lib.search import flood_fill
from sketches.common.draw.models import load_models
from sketches.common.draw.solid import model
from sketches.common.play.flow import Screen
from sketches.common.play.game import STEP
from sketches.common.play.inputs import menu_of
from sketches.quest.look import hud
from sketches.quest.look.scene import item_model
from sketches.quest.world.adventurer import PAD_SECONDS
from sketches.quest.world.village import VillageMap
from tests.games.fake_py5 import py5
from tests.games.playing import (
    click,
    drawn,
    hold,
    placed,
    play_until,
    sketch_file,
    sounds,
    stand,
    start,
    tap,
    wait,
    written,
)
from tests.games.staging import BEFORE_GIVER, LOCATIONS, START, south_gate

SWITCHES = {
    "q": "quest_shown",
    "s": "paused",
    "h": "help_shown",
    "l": "lasers_visible",
    "d": "laser_damage",
}


@pytest.fixture
def session():
    return start("quest", "play")


def take_quest(session):
    stand(session, middle(BEFORE_GIVER))
    return session.game.quest


def pad_of(session, kind):
    return next(pad for pad in session.game.area.pads if pad.kind == kind)


def test_coming_near_the_giver_starts_a_quest_at_a_named_location(session):
    assert session.game.quest is None
    hold(session, "up right", 0.6)
    hold(session, "up", 0.3)
    game = session.game
    assert game.directions() == (str(game.quest), f"It is in {game.location}.")
    assert game.destination() == LOCATIONS[game.location] == tile_at(*spot_of(game.item))


def test_there_are_eight_locations_and_everything_can_be_reached(session):
    area = session.game.area
    pads = {tile_at(*spot_of(pad)) for pad in area.pads}
    assert len(set(LOCATIONS.values())) >= 8
    assert {*LOCATIONS.values(), *pads, BEFORE_GIVER} <= flood_fill(area.walls, START)


def test_touching_the_item_picks_it_up_and_the_display_says_to_bring_it_back(session):
    quest = take_quest(session)
    stand(session, spot_of(session.game.item))
    assert (session.game.carrying, session.game.item.get_is_visible()) == (True, False)
    assert session.game.directions()[0] == f"Bring the {quest.prize} back."
    assert session.game.destination() == BEFORE_GIVER


def test_an_item_bobs_and_turns(session):
    shape, (x, y) = model(item_model(take_quest(session))), spot_of(session.game.item)
    stand(session, (x, y + 1))
    before = placed(session, shape)[0]
    wait(session, 0.5)
    after = placed(session, shape)[0]
    assert before.at[:2] == after.at[:2] == (x, y)
    assert (before.at[2] != after.at[2], before.turn != after.turn) == (True, True)


def test_each_shipped_item_has_a_model_and_any_other_gets_a_chest():
    load_models(sketch_file("quest"))
    for item in QuestGenerator().tables.items:
        assert item_model(Quest(item.title(), "glory", "gold", 5)) == f"item {item}"
    assert item_model(Quest("house", "glory", "gold", 5)) == "item chest"


@pytest.mark.parametrize(
    ("old", "new", "mend"),
    [
        ("T" * 41, "TTx" + "T" * 38, "line 1: 'x' is not"),
        ("@", "?", "line 20: '\\?' is not"),
        ("8", ",", "exactly one 8"),
        (",,,<###.B", "#######.B", "line 4: open a way from @ to 2"),
    ],
)
def test_a_mistake_in_the_village_map_is_explained(tmp_path, old, new, mend):
    text = (sketch_file("quest").parent / "data/village.txt").read_text()
    (tmp_path / "map.txt").write_text(text.replace(old, new), encoding="utf-16", newline="\r\n")
    with pytest.raises(ValueError, match=mend):
        VillageMap(tmp_path / "map.txt")


@pytest.mark.parametrize(
    ("reward", "statistic"), [("gold", "Gold"), ("health", "Max Health"), ("ammo", "Max Ammo")]
)
def test_handing_over_pays_the_right_statistic_and_gives_the_next_quest(session, reward, statistic):
    take_quest(session)
    session.game.quest = quest = Quest("helm", "glory", reward, 7)
    before = session.game.statistics()
    stand(session, spot_of(session.game.item))
    assert take_quest(session) not in (None, quest)
    assert session.game.statistics() == before | {statistic: before[statistic] + 7, "Quests": 1}
    assert (session.game.carrying, session.game.item.get_is_visible()) == (False, True)


def test_coming_back_without_the_item_pays_nothing(session):
    quest, before = take_quest(session), session.game.statistics()
    stand(session, middle(START))
    assert (take_quest(session), session.game.statistics()) == (quest, before)


def test_the_player_begins_with_the_stated_statistics_and_full(session):
    assert session.game.statistics() == {"Gold": 0, "Max Health": 50, "Max Ammo": 20, "Quests": 0}
    assert (session.report()["health"], session.report()["ammo"]) == (50, 20)


def test_pads_fill_at_different_times_and_hold_one_item(session):
    pads = session.game.area.pads
    assert len({pad.wait for pad in pads}) == len(pads) >= 4
    wait(session, 3 * PAD_SECONDS[1])
    session.game.player.ammo = 0
    stand(session, spot_of(pad_of(session, "ammo")))
    wait(session, 1)
    assert session.game.player.ammo == 10


@pytest.mark.parametrize(("kind", "most"), [("health", 50), ("ammo", 20)])
def test_a_pickup_is_left_if_full_and_never_passes_the_maximum(session, kind, most):
    pad = pad_of(session, kind)
    stand(session, spot_of(pad))
    wait(session, PAD_SECONDS[1])
    assert pad.get_is_visible()
    setattr(session.game.player, kind, most - 1)
    wait(session, STEP)
    assert (session.report()[kind], pad.get_is_visible()) == (most, False)


def test_zero_health_is_game_over_with_the_offer_of_a_new_game(session):
    south_gate(session)
    for arrow in "down", "up", "down", "up", "down":
        hold(session, arrow, 0.7)
    assert (session.screen, session.game.won, session.game.player.health) == (Screen.END, False, 0)
    click(session, "New Game")
    assert (session.running, session.game.player.health) == (True, 50)


def test_the_bars_show_current_and_maximum_and_readjust(session):
    session.game.player.max_health = 100
    assert "H 50 /100 A 20 /20" in " ".join(written(session))
    filled = [-mark.args[3] for mark in drawn(session) if mark.call == "rect" and mark.args[3] < 0]
    assert filled == [(hud.SHORTEST + hud.TALLEST) / 2 / 2, hud.SHORTEST]


def test_q_s_h_l_and_d_work_in_any_order(session):
    for order in itertools.permutations(SWITCHES):
        for key in order:
            before = session.report()
            tap(session, key)
            assert session.report() == before | {SWITCHES[key]: not before[SWITCHES[key]]}


def test_while_paused_every_timer_stands_still(session):
    laser = south_gate(session)
    session.act(aim=spot_of(laser))
    wait(session, 0.3)
    tap(session, "s")
    timers = laser.off_for, [pad.wait for pad in session.game.area.pads], session.game.time
    tap(session, "space")
    wait(session, 20)
    assert timers == (
        laser.off_for,
        [pad.wait for pad in session.game.area.pads],
        session.game.time,
    )
    tap(session, "s")
    assert (session.running, session.game.player.ammo) == (True, 19)


def test_the_main_menu_has_play_options_help_and_quit():
    session = start("quest")
    assert {"Play", "Options", "Help", "Quit"} <= {each.label for each in menu_of(session).buttons}
    click(session, "Options")
    click(session, "Less flashing")
    click(session, "Sound")
    assert (session.switches.calm, session.switches.sound) == (True, False)


def test_a_classes_own_tables_are_used(tmp_path):
    (tmp_path / "t.toml").write_text('items = ["茶碗"]\nattributes = ["café"]', encoding="utf-8")
    assert (
        take_quest(start("quest", "play", f"tables={tmp_path / 't.toml'}")).prize == "茶碗 of café"
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_autopilot_wins_with_damage_on_by_shooting_and_fetching_supplies(seed):
    session = start("quest", "autopilot", "quests=20", f"seed={seed}")
    heard = []
    while session.running and session.game.time < 900:
        heard += sounds(wait(session, 10))
    assert (session.game.won, session.game.player.quests) == (True, 20)
    assert {"hit", "pickup"} <= set(heard)


def test_without_a_number_of_quests_the_game_goes_on():
    session = start("quest", "autopilot")
    assert play_until(session, lambda: session.game.player.quests == 3, 120)
    assert session.running


def test_the_statistics_do_not_follow_the_player_to_the_main_menu(session):
    tap(session, "s", "escape")
    click(session, "Main Menu")
    assert "Max Health" not in written(session)


# The finer points of Quest's quests, rewards and pads


@pytest.fixture
def on_a_quest():
    session = start("quest", "play")
    session.game.area.lasers = []  # so that the hero can be put anywhere unhurt
    stand(session, middle(BEFORE_GIVER))
    return session


def finish_quest(session):
    stand(session, spot_of(session.game.item))
    stand(session, middle(BEFORE_GIVER))


def stand_on_full_pad(session, kind):
    pad = next(pad for pad in session.game.area.pads if pad.kind == kind)
    assert play_until(session, pad.get_is_visible, 15)
    stand(session, spot_of(pad))
    return pad


def test_an_item_never_lies_where_the_last_one_did(on_a_quest):
    session = on_a_quest
    places = []
    for _ in range(50):
        places.append(session.game.location)
        finish_quest(session)
    assert all(last != place for last, place in pairwise(places))


def test_an_item_a_tile_away_is_not_picked_up(on_a_quest):
    session = on_a_quest
    stand(session, along(spot_of(session.game.item), 0, 1))
    assert not session.game.carrying


def test_the_quest_that_wins_the_game_is_not_followed_by_another():
    session = start("quest", "play", "quests=1")
    stand(session, middle(BEFORE_GIVER))
    finish_quest(session)
    assert (session.game.won, session.game.quest) == (True, None)


@pytest.mark.parametrize("kind", ["health", "ammo"])
def test_more_capacity_comes_filled(on_a_quest, kind):
    session = on_a_quest
    session.game.quest = Quest("helm", "glory", kind, 7)
    setattr(session.game.player, kind, 10)
    finish_quest(session)
    assert getattr(session.game.player, kind) == 17


@pytest.mark.parametrize(("kind", "most"), [("health", 57), ("ammo", 27)])
def test_a_pad_fills_capacity_that_a_quest_has_added(on_a_quest, kind, most):
    session = on_a_quest
    session.game.quest = Quest("helm", "glory", kind, 7)
    finish_quest(session)
    setattr(session.game.player, kind, most - 5)
    stand_on_full_pad(session, kind)
    assert getattr(session.game.player, kind) == most


@pytest.mark.parametrize(("kind", "amount"), [("health", 15), ("ammo", 10)])
def test_a_pad_gives_15_health_or_10_ammo(on_a_quest, kind, amount):
    session = on_a_quest
    setattr(session.game.player, kind, 1)
    stand_on_full_pad(session, kind)
    assert getattr(session.game.player, kind) == 1 + amount


def test_pads_are_empty_at_the_start(on_a_quest):
    session = on_a_quest
    wait(session, 3.9)
    assert {pad.get_is_visible() for pad in session.game.area.pads} == {False}


def test_a_pad_refills_4_to_14_seconds_after_it_is_emptied_however_long_it_was_full(on_a_quest):
    session = on_a_quest
    game, times = session.game, []
    for _ in range(16):
        game.player.ammo = 0
        pad = stand_on_full_pad(session, "ammo")
        emptied_at = game.time
        stand(session, middle(START))
        assert play_until(session, pad.get_is_visible, 15)
        times.append(game.time - emptied_at)
        wait(session, 5)
    assert 4 - STEP <= min(times) < 8 < 10 < max(times) <= 14 + STEP


def test_a_click_turns_the_hero_and_shoots_towards_the_pointer(monkeypatch):
    session = start("quest", "play")
    drawn(session)  # which aims the camera
    x, y = session.sketch["view"].to_screen(*along(spot_of(session.game.player), 0, 3))
    monkeypatch.setattr(py5.sketch, "mouse_x", x)
    monkeypatch.setattr(py5.sketch, "mouse_y", y)
    session.sketch["mouse_pressed"]()
    session.sketch["mouse_released"]()
    wait(session, STEP)
    assert [session.game.player.heading, session.game.shots[0].angle] == pytest.approx([0, 0])
