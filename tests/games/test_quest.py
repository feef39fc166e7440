import itertools
import math
from unittest import mock

import pytest

from lib.motion import along, distance, middle, spot_of, tile_at
from lib.quests import Quest, QuestGenerator
from lib.search import flood_fill
from sketches.common.game import STEP
from sketches.common.models import read_models
from sketches.common.session import Screen
from sketches.quest import hud
from sketches.quest.lasers import OFF_SECONDS
from sketches.quest.scene import draw_floating, draw_laser, item_model
from sketches.quest.supplies import PAD_SECONDS
from sketches.quest.village import BEFORE_GIVER, LOCATIONS, START, load_map
from tests.games.playing import (
    click,
    hold,
    play_until,
    sketch_file,
    sounds,
    stand,
    start,
    tap,
    wait,
)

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


def south_gate(session):
    """The trap across the door south of the village, with the hero two tiles north of its beam."""
    stand(session, (20.5, 24.5))
    return min(session.game.area.lasers, key=lambda laser: distance(laser, session.game.player))


def pad_of(session, kind):
    return next(pad for pad in session.game.area.pads if pad.kind == kind)


def written(pen):
    return [call.args[0] for call in pen.method_calls if call[0] in ("text", "label")]


def test_coming_near_the_giver_starts_a_quest_at_a_named_location(session):
    assert session.game.quest is None
    hold(session, "up right", 0.6)
    hold(session, "up", 0.3)
    game = session.game
    assert game.directions() == (str(game.quest), f"It lies in {game.location}.")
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


def test_an_item_bobs_and_turns():
    stage = mock.Mock()
    for time in 0, 0.5:
        draw_floating(stage, "helm", (0, 0), time)
    (_, _, z1, angle1, *_), (_, _, z2, angle2, *_) = (call.args for call in stage.model.mock_calls)
    assert z1 != z2
    assert angle1 != angle2


def test_each_shipped_item_has_a_model_and_any_other_gets_a_chest():
    models = read_models(sketch_file("quest"))
    for item in QuestGenerator().tables.items:
        assert item_model(models, Quest(item.title(), "glory", "gold", 5)) == f"item {item}"
    assert item_model(models, Quest("house", "glory", "gold", 5)) == "item chest"


@pytest.mark.parametrize(
    ("old", "new", "mend"),
    [
        ("@", "@.", "line 20: make it 41 tiles"),
        ("@", "?", "line 20: '\\?' is not"),
        ("8", ",", "exactly one 8"),
        (",,,<###.B", "#######.B", "line 4: open a way from @ to 2"),
        ("S", "B", "put exactly one S"),
        ("$", ".", r"put exactly one \$"),
    ],
)
def test_a_mistake_in_the_village_map_is_explained(tmp_path, old, new, mend):
    text = (sketch_file("quest").parent / "data/village.txt").read_text()
    (tmp_path / "map.txt").write_text(text.replace(old, new), encoding="utf-16", newline="\r\n")
    with pytest.raises(ValueError, match=mend):
        load_map(tmp_path / "map.txt")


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
    ("keys", "drawn", "health"), [("", 0, 40), ("l", 1, 40), ("d", 0, 50), ("ld", 1, 50)]
)
def test_l_shows_beams_and_d_stops_their_damage_independently(session, keys, drawn, health):
    laser, stage, pen = south_gate(session), mock.Mock(), mock.Mock()
    tap(session, *keys)
    draw_laser(stage, laser, session.game.time, session.on["lasers_visible"])
    hud.draw_status(pen, session.game, session.on, 0)
    hold(session, "down", 0.8)
    assert (stage.rod.called, session.game.player.health) == (drawn, health)
    assert ("Beams shown" in written(pen)[0], "Damage off" in written(pen)[0]) == (
        "l" in keys,
        "d" in keys,
    )


def test_a_shot_costs_one_ammo_and_disables_an_emitter_until_it_comes_back(session):
    laser = south_gate(session)
    session.shoot_at(spot_of(laser))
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
    session.shoot_at(spot_of(laser))
    wait(session, 1)
    assert (laser.is_on, session.game.shots, session.game.player.ammo) == (True, [], 19)


def test_with_no_ammo_there_is_only_a_click(session):
    tap(session, *["space"] * 20)
    wait(session, 1)
    assert sounds(tap(session, "space")) == ["click"]
    assert (session.game.shots, session.game.player.ammo) == ([], 0)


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
    hero, pen = session.game.player, mock.Mock()
    hero.max_health = 100
    hud.draw_bars(pen, hero)
    assert written(pen) == ["H", "50", "/100", "A", "20", "/20"]
    filled = [-call.args[3] for call in pen.sketch.rect.mock_calls if call.args[3] < 0]
    assert filled == [hud.BAR_HEIGHT / 2, hud.BAR_HEIGHT]


def test_q_s_h_l_and_d_work_in_any_order(session):
    for order in itertools.permutations(SWITCHES):
        for key in order:
            before = session.report()
            tap(session, key)
            assert session.report() == before | {SWITCHES[key]: not before[SWITCHES[key]]}


def test_while_paused_every_timer_stands_still(session):
    laser = south_gate(session)
    session.shoot_at(spot_of(laser))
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
    assert {"Play", "Options", "Help", "Quit"} <= {each.label for each in session.menu().buttons}
    click(session, "Options")
    click(session, "Less flashing")
    click(session, "Sound")
    assert (session.on["calm"], session.on["sound"]) == (True, False)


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
