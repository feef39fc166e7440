import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.motion import along, middle, spot_of, tile_of
from lib.search import distances, flood_fill
from sketches.common.play.inputs import menu_of
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.look.land import decor_at
from sketches.quest.descent.monsters import SIGHT, Golem, Snapper, Spitter
from sketches.quest.descent.rules import FAINT_SECONDS, Descent, quest_depth_for
from sketches.quest.descent.shop import entrances
from sketches.quest.world.village import village_map
from tests.games.playing import click, hold, play_until, press, release, stand, start, tap, wait
from tests.games.staging import (
    BEFORE_GIVER,
    BEFORE_SHOP,
    SHOP,
    START,
    VILLAGE_STAIRS,
    descent_with_a_quest,
    duel,
    go_down,
)


@pytest.fixture
def session():
    return descent_with_a_quest()


def test_the_plain_game_is_the_default_and_the_descent_is_on_the_main_menu():
    session = start("quest")
    assert not isinstance(session.game, Descent)
    click(session, "The Descent")
    click(session, "New Descent")
    assert (session.running, session.report()["depth"]) == (True, 0)
    tap(session, "escape")
    click(session, "Main Menu")
    click(session, "Play")
    assert "depth" not in session.report()


def test_stairs_lead_down_and_up_to_the_same_layout(session):
    first = go_down(session).dungeon
    stand(session, middle(first.stairs_down))
    wait(session, 0.5)
    assert (session.game.depth, session.game.deepest) == (2, 2)
    hold(session, "left", 0.2)
    hold(session, "right", 0.15)
    assert session.game.level.dungeon == first
    assert math.dist(spot_of(session.game.player), middle(first.stairs_down)) < 1


def test_deeper_levels_are_larger_harder_and_differently_coloured():
    shallow, deep = DungeonLevel(1, 1), DungeonLevel(1, 8)
    assert deep.walls.size > shallow.walls.size
    assert len(deep.monsters) > len(shallow.monsters)
    assert deep.monsters[0].health > shallow.monsters[0].health
    assert all(decor_at(n).theme.cap != decor_at(n + 1).theme.cap for n in range(1, 20))


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 100))
def test_everything_in_a_level_can_be_reached_and_no_monster_starts_by_the_stairs(seed, depth):
    level = DungeonLevel(seed, depth)
    up, down = level.stairs
    things = {tile_of(each) for each in [*level.monsters, *level.pads, *level.lasers]}
    assert {*things, down, level.portal} <= flood_fill(level.walls, up)
    assert {type(monster) for monster in level.monsters} == {Snapper, Spitter, Golem}
    assert {pad.kind for pad in level.pads} == {"health", "ammo"}
    assert level.lasers
    for monster in level.monsters:
        assert math.dist(tile_of(monster), up) > SIGHT
        assert math.dist(tile_of(monster), down) > 5
    assert distances(level.walls, up)[level.dungeon.lair.centre] > 15
    assert down not in level.path(up, level.dungeon.lair.centre)


@pytest.mark.parametrize(
    ("deepest", "lowest", "highest"), [(0, 1, 1), (1, 1, 2), (5, 4, 6), (30, 27, 33)]
)
def test_a_quests_level_is_near_the_deepest_and_leans_deeper(deepest, lowest, highest):
    rng = random.Random(0)
    depths = Counter(quest_depth_for(deepest, rng) for _ in range(500))
    assert set(depths) == set(range(lowest, highest + 1))
    assert sum(count for depth, count in depths.items() if depth > deepest) > 300


def test_a_quest_names_its_level_and_pays_more_for_a_deeper_one(session):
    quest = session.game.quest
    assert session.game.directions()[0] == f"Find the {quest.prize} on level 1 for {quest.pay}."
    deeper = start("quest", "descent", "play")
    deeper.game.deepest = 10
    stand(deeper, middle(BEFORE_GIVER))
    assert deeper.game.quest.amount > 3 * quest.amount


def test_the_village_stairs_offer_any_depth_reached_and_no_more(session):
    session.game.deepest = 4
    stand(session, middle(VILLAGE_STAIRS))
    for _ in range(9):
        click(session, "Deeper")
    click(session, "Not so deep")
    click(session, "Go down")
    assert (session.running, session.game.depth) == (True, 3)


def test_gold_buys_healing_ammo_and_a_better_weapon(session):
    hero = session.game.player
    hero.health, hero.ammo, hero.gold = 5, 0, 40
    stand(session, along(middle(BEFORE_SHOP), math.pi / 2, 0.55))
    press(session, "down")  # a held arrow must not walk the hero out of the shop
    for label in ["Full health", "Full ammo", "Better"] * 2:
        click(session, label)
    release(session, "down")
    click(session, "Leave")
    wait(session, 1)
    assert (hero.health, hero.ammo, session.game.power, hero.gold) == (50, 20, 1.5, 5)
    assert session.running


def test_dying_returns_the_player_to_the_village_less_some_gold(session):
    duel(session, Golem, 1)
    hero = session.game.player
    hero.health, hero.gold = 1, 40
    wait(session, 3)
    assert (session.running, session.game.depth, tile_of(hero)) == (True, 0, START)
    assert (hero.gold, hero.health) == (30, 50)


def test_the_minimap_fills_in_and_is_remembered(session):
    level = go_down(session)
    at_first = session.game.seen[1].sum()
    stand(session, middle(level.dungeon.stairs_down))
    stand(session, middle(session.game.level.dungeon.lair.centre))
    stand(session, middle(session.game.level.dungeon.stairs_up))
    assert 0 < at_first < session.game.seen[1].sum() < level.walls.size


@pytest.mark.parametrize("seed", [2, 3])  # benchmarks/balance.py tries 100
def test_the_autopilot_finishes_three_quests(seed):
    session = start("quest", "descent", "autopilot", "quests=3", f"seed={seed}")
    assert play_until(session, lambda: session.game.won, 900)
    assert session.game.bosses == 3


def test_the_arrow_and_the_autopilot_find_a_boss_that_was_lured_from_its_item(session):
    game, level = session.game, go_down(session)
    boss = level.boss
    level.monsters = [boss]
    boss.posx, boss.posy = along(middle(level.dungeon.stairs_up), 0, 1.5)
    stand(session, spot_of(game.item))
    assert not boss.awake
    assert game.destination() == tile_of(boss)
    tap(session, "tab")
    assert play_until(session, lambda: game.carrying, 120)


@pytest.mark.parametrize("mark", "S$")
def test_a_village_without_stairs_or_shop_plays_the_plain_game_only(mark, monkeypatch):
    symbols = village_map().symbols
    monkeypatch.setattr(village_map(), "symbols", np.where(symbols == mark, ".", symbols))
    entrances.cache_clear()
    session = start("quest", "descent", "play")
    assert f"put exactly one {mark} on the map" in " ".join(menu_of(session).notes)
    click(session, "Back")
    click(session, "Play")
    assert session.running


# What the Descent remembers between levels, and the finer points of its quests and shop


def take_stairs(session, way):
    """Step off any stairs and onto those that lead "up" or "down", with no trap in the way."""
    level = session.game.level
    level.lasers = []
    stairs = middle(level.dungeon.stairs_up if way == "up" else level.dungeon.stairs_down)
    stand(session, along(stairs, 0, 1))
    stand(session, stairs)


def beat_boss(session):
    level = go_down(session)
    level.monsters, level.lasers = [level.boss], []
    level.boss.health = 1
    stand(session, along(spot_of(level.boss), 0, 2))
    tap(session, "left", "space")
    wait(session, 0.2)
    assert session.game.bosses == 1


def take_item(session):
    beat_boss(session)
    stand(session, spot_of(session.game.item))
    assert session.game.carrying


def test_the_deepest_level_is_remembered_on_the_way_up(session):
    go_down(session)
    take_stairs(session, "down")
    take_stairs(session, "up")
    assert (session.game.depth, session.game.deepest) == (1, 2)


def test_a_shot_does_not_follow_the_hero_to_another_level(session):
    go_down(session)
    tap(session, "space")
    assert session.game.shots
    take_stairs(session, "down")
    assert session.game.shots == []


def test_the_minimap_keeps_what_was_seen_far_from_any_stairs(session):
    lair = go_down(session).dungeon.lair.centre
    assert not session.game.seen[1][lair]
    stand(session, middle(lair))
    take_stairs(session, "down")
    take_stairs(session, "up")
    assert session.game.seen[1][lair]


def test_only_the_quests_level_has_the_boss_and_the_item(session):
    go_down(session)
    take_stairs(session, "down")
    assert (session.game.level.boss, session.game.item.get_is_visible()) == (None, False)


def test_only_the_quests_level_has_a_portal(session):
    take_item(session)
    take_stairs(session, "down")
    stand(session, middle(session.game.level.portal))
    assert session.game.depth == 2


def test_a_fallen_boss_does_not_come_back_and_its_item_waits(session):
    beat_boss(session)
    take_stairs(session, "down")
    take_stairs(session, "up")
    assert (session.game.level.boss, session.game.item.get_is_visible()) == (None, True)


def test_a_carried_item_does_not_lie_in_the_lair_again(session):
    take_item(session)
    take_stairs(session, "down")
    take_stairs(session, "up")
    assert not session.game.item.get_is_visible()


def test_the_giver_cannot_be_reached_from_below_ground(session):
    take_item(session)
    stand(session, middle(BEFORE_GIVER))
    assert (session.game.depth, session.game.player.quests) == (1, 0)


def test_a_knocked_out_hero_lies_still_and_then_wakes_with_the_item(session):
    take_item(session)
    game, hero = session.game, session.game.player
    hero.health, hero.hurt_at, fell_at = 0, game.time, spot_of(hero)
    hold(session, "left", FAINT_SECONDS - 0.1)
    assert (game.depth, spot_of(hero)) == (1, fell_at)
    wait(session, 0.2)
    assert (game.depth, game.carrying) == (0, True)


def test_each_level_down_adds_30_percent_to_the_pay(session):
    deeper = start("quest", "descent", "play")
    deeper.game.deepest = 10
    stand(deeper, middle(BEFORE_GIVER))
    pay = session.game.quest.amount * (1 + 0.3 * (deeper.game.quest_depth - 1))
    assert deeper.game.quest.amount == round(pay)


def test_the_village_stairs_first_offer_the_quests_level(session):
    session.game.deepest, session.game.quest_depth = 5, 3
    stand(session, middle(VILLAGE_STAIRS))
    click(session, "Go down")
    assert session.game.depth == 3


def test_monsters_grow_in_number_up_to_depth_12():
    at_11, at_12, at_13 = (len(DungeonLevel(1, depth).monsters) for depth in (11, 12, 13))
    assert at_11 < at_12 == at_13


def test_each_better_blaster_costs_more_and_the_exact_price_is_enough(session):
    session.game.player.gold = 25 + 50
    stand(session, middle(BEFORE_SHOP))
    click(session, "Better")
    click(session, "Better")
    assert (session.game.weapon, session.game.player.gold) == (3, 0)


def test_the_hero_cannot_walk_through_the_shop(session):
    row, col = SHOP
    stand(session, middle((row, col - 1)))
    hold(session, "right", 0.4)
    assert tile_of(session.game.player) == (row, col - 1)
