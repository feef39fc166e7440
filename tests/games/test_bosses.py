"""The three bosses: how each fights, that each is fair, and that standing still loses."""

import math
from copy import deepcopy

import pytest

from benchmarks.balance import Statue, play_to_boss, wins_duel
from lib.motion import distance, spot_of, tile_of
from sketches.common.play.game import STEP
from sketches.quest.descent.monsters import BOSSES, Dragon, Ogre, Spider, boss_kind
from sketches.quest.descent.pilot import MOVES, DescentPilot
from sketches.quest.descent.rules import Descent, DescentControls
from tests.games.playing import hold, play_until, wait
from tests.games.staging import descent_with_a_quest, duel, go_down

REACTION = 0.35  # seconds that a person needs to see a signal and press a key


@pytest.fixture
def session():
    return descent_with_a_quest()


def meet(session, kind, gap=4):
    session.game.player.health = session.game.player.max_health = 500
    return duel(session, lambda spot, depth: kind(spot, depth, "Thudrick the Late"), gap)


def attacks(session, boss, count):
    """Each of the next attacks, at the moment when its signal appears."""
    for _ in range(count):
        assert play_until(session, lambda: boss.attack, 4)
        yield boss.attack
        assert play_until(session, lambda: not boss.attack, 2)


def is_hurt(game, move, seconds):
    """Whether a hero who reacts late, and then keeps to one move, is hurt in a copy of the game."""
    game = deepcopy(game)
    game.level.bolts, game.player.hurt_at, health = [], -math.inf, game.player.health
    boss, made = game.level.boss, game.level.boss.attacks_made
    for step in range(round(seconds / STEP)):
        game.step(DescentControls(*move) if step * STEP > REACTION else DescentControls())
        if boss.attacks_made > made:
            game.level.monsters = []  # only this one attack is on trial
    return game.player.health < health


@pytest.mark.parametrize(
    ("kind", "bolts"), [(Ogre, [3, 10, 0]), (Spider, [0, 0, 0, 0]), (Dragon, [1, 1, 5])]
)
def test_a_boss_repeats_its_pattern_and_takes_a_breather_after_it(session, kind, bolts):
    boss = meet(session, kind)
    seen = [(len(each.bolts), session.game.time) for each in attacks(session, boss, 2 * len(bolts))]
    assert [count for count, _ in seen] == bolts * 2
    times = [time for _, time in seen]
    assert times[len(bolts)] - times[len(bolts) - 1] > times[1] - times[0] + 0.4


@pytest.mark.parametrize("kind", BOSSES)
def test_every_attack_hurts_a_hero_who_stays_and_leaves_ways_to_escape(session, kind):
    for _ in attacks(session, meet(session, kind), 4):
        hurt = {move: is_hurt(session.game, move, 2) for move in MOVES}
        assert hurt[0, 0]
        assert list(hurt.values()).count(False) >= 2


def test_the_spider_runs_to_where_it_pounces(session):
    spider = meet(session, Spider, 5)
    wait(session, spider.wind_up + 0.1)
    assert distance(spider, session.game.player) < 1.6


@pytest.mark.parametrize("kind", BOSSES)
def test_the_hero_cannot_walk_into_a_boss_and_is_not_pushed_into_a_wall(session, kind):
    boss, hero = meet(session, kind, 2), session.game.player
    for step in range(240):
        if step % 60 == 0:  # as if it had landed on the hero
            boss.posx, boss.posy = hero.posx + 0.1, hero.posy
        hold(session, "right" if step < 60 else "left", STEP)
        assert distance(boss, hero) > boss.radius + 0.25
        assert not session.game.area.is_blocked(tile_of(hero))


def test_the_dragon_backs_away_between_attacks(session):
    dragon = meet(session, Dragon, 1.5)
    wait(session, 4)
    assert distance(dragon, session.game.player) > 3


def test_a_boss_drops_ammo_once_at_half_health(session):
    boss, drops = meet(session, Ogre), session.game.level.drops
    boss.health, counts = boss.max_health / 2 + 2, []
    for _ in range(3):
        session.act(aim=spot_of(boss))
        wait(session, 0.4)
        counts.append([drop.kind for drop in drops].count("ammo"))
    assert counts == [0, 1, 1]


def test_any_three_quests_in_a_row_have_all_three_bosses_and_the_seed_picks_the_first():
    assert {boss_kind("maple", quest) for quest in (4, 5, 6)} == set(BOSSES)
    assert {boss_kind(seed, 0) for seed in range(20)} == set(BOSSES)


@pytest.mark.parametrize("quests", [0, 1, 2])
def test_the_boss_whose_turn_it_is_guards_the_quest(session, quests):
    session.game.player.quests = quests
    assert type(go_down(session).boss) is boss_kind(session.game.seed, quests)


@pytest.mark.parametrize("depth", [1, 4])
def test_standing_still_loses_to_every_boss_and_the_autopilot_wins(depth):
    """The short form of benchmarks/balance.py."""
    game = Descent(2)
    play_to_boss(game, depth)
    assert [wins_duel(game, kind, Statue()) for kind in BOSSES] == [False] * 3
    assert [wins_duel(game, kind, DescentPilot()) for kind in BOSSES] == [True] * 3
