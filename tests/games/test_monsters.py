"""The Descent's monsters and bosses."""

import math

import pytest

from lib.motion import along, can_see, distance, middle, spot_of, tile_of
from sketches.quest.descent.monsters import GIVE_UP, SIGHT, Boss, Golem, Ogre, Snapper, Spitter
from tests.games.playing import hold, messages, play_until, sounds, stand, tap, wait
from tests.games.staging import BEFORE_GIVER, descent_with_a_quest, duel, go_down


@pytest.fixture
def session():
    return descent_with_a_quest()


def meet_boss(session):
    level = go_down(session)
    (boss,) = [monster for monster in level.monsters if isinstance(monster, Boss)]
    level.monsters = [boss]
    assert not boss.awake
    stand(session, along(spot_of(boss), 0, 3))
    return boss


def shoot_dead(session, monster):
    while monster.health > 0:
        session.game.player.ammo = session.game.player.health = 20
        session.act(aim=spot_of(monster))
        wait(session, 0.3)


def test_a_monster_behind_a_wall_sleeps_until_woken_and_then_finds_its_way_round(session):
    monster = duel(session, Snapper, 4)
    row, col = tile_of(monster)
    level = session.game.level
    level.walls = level.walls.copy()
    level.walls[row - 2 : row + 3, col - 2] = True
    monster.awake, monster.posx = False, col + 0.5
    wait(session, 1)
    assert not can_see(level.is_blocked, spot_of(monster), spot_of(session.game.player))
    assert not monster.awake
    monster.awake = True
    assert play_until(session, lambda: distance(monster, session.game.player) < 1.5, 5)


@pytest.mark.parametrize("kind", [Snapper, Spitter, Golem])
@pytest.mark.parametrize("dodges", [False, True])
def test_a_monster_signals_its_attack_in_time_to_dodge_it(session, kind, dodges):
    monster = duel(session, kind, 4)
    assert play_until(session, lambda: monster.attack, 3)
    wait(session, 0.2)
    assert session.game.player.health == 50
    hold(session, "up" if dodges else "", monster.wind_up + 0.3)
    wait(session, 0.5 * (kind is Spitter))
    assert session.game.player.health == (50 if dodges else 50 - monster.damage)


def test_monsters_can_drop_gold_and_supplies(session):
    level = go_down(session)
    level.monsters, level.lasers = [], []
    x, y = middle(level.dungeon.lair.centre)
    stand(session, (x - 3, y))
    for _ in range(20):
        level.monsters = [Spitter((x, y), 1)]
        shoot_dead(session, level.monsters[0])
    assert {drop.kind for drop in level.drops} == {"gold", "ammo", "health"}
    stand(session, (x, y))
    assert session.game.player.gold > 0


def test_with_no_ammo_the_hero_has_a_weak_close_attack(session):
    golem = duel(session, Golem, 4)
    session.game.player.ammo = 0
    assert sounds(tap(session, "space")) == ["swipe"]
    wait(session, 0.3)
    assert golem.health == golem.max_health
    stand(session, along(spot_of(golem), 0, 1.2))
    tap(session, "space")
    assert golem.health == golem.max_health - 0.5


def test_the_boss_wakes_when_approached_and_is_named_in_the_quest(session):
    boss = meet_boss(session)
    assert boss.awake
    assert boss.name in session.game.directions()[1]


def test_the_item_is_free_once_the_boss_falls_and_a_portal_leads_home(session):
    game, boss = session.game, meet_boss(session)
    stand(session, spot_of(game.item))
    assert (game.carrying, game.portal_is_open) == (False, False)
    stand(session, along(spot_of(boss), 0, 3))
    shoot_dead(session, boss)
    assert messages(stand(session, middle(game.level.portal))) == ["Take the prize first!"]
    stand(session, spot_of(game.item))
    stand(session, middle(game.level.portal))
    stand(session, middle(BEFORE_GIVER))
    assert (game.depth, game.bosses, game.player.quests) == (0, 1, 1)


# The finer points of fighting in the Descent


def boss(spot, depth):
    return Ogre(spot, depth, "Thudrick the Late")


def build_wall_east_of_hero(session):
    row, col = tile_of(session.game.player)
    level = session.game.level
    level.walls = level.walls.copy()
    level.walls[row - 1 : row + 2, col + 1] = True


def sleeper_in_the_open(session, kind, gap):
    """A sleeping monster `gap` tiles east of the hero, on a level whose walls are gone."""
    monster = duel(session, kind, 4)
    level = session.game.level
    level.walls = level.walls & False
    session.game.player.posx, monster.posx, monster.awake = 1.5, 1.5 + gap, False
    return monster


def next_attack(session, monster):
    assert play_until(session, lambda: not monster.attack, 3)
    assert play_until(session, lambda: monster.attack, 3)
    return monster.attack


@pytest.mark.parametrize(("gap", "wakes"), [(SIGHT - 0.5, True), (SIGHT + 0.5, False)])
def test_a_monster_sees_only_so_far(session, gap, wakes):
    monster = sleeper_in_the_open(session, Golem, gap)
    wait(session, 0.1)
    assert monster.awake == wakes


def test_a_shot_wakes_a_monster_that_cannot_see_the_hero(session):
    monster = sleeper_in_the_open(session, Golem, SIGHT + 2)
    tap(session, "right", "space")
    wait(session, 0.7)
    assert monster.awake


def test_a_monster_left_far_behind_goes_back_to_sleep(session):
    monster = sleeper_in_the_open(session, Golem, GIVE_UP + 1)
    monster.awake = True
    wait(session, 0.1)
    assert not monster.awake


@pytest.mark.parametrize(("weapon", "damage"), [(1, 1), (3, 2)])
def test_a_shot_hits_once_and_harder_from_a_better_blaster(session, weapon, damage):
    golem = duel(session, Golem, 4)
    session.game.weapon = weapon
    tap(session, "right", "space")
    wait(session, 0.5)
    assert golem.max_health - golem.health == damage


def test_a_monster_falls_when_its_health_is_exactly_used_up(session):
    duel(session, Snapper, 4)
    for _ in range(2):
        tap(session, "right", "space")
        wait(session, 0.4)
    assert session.game.level.monsters == []


def test_a_swipe_cannot_be_repeated_at_once(session):
    golem = duel(session, Golem, 1.2)
    session.game.player.ammo = 0
    tap(session, "space", "space", "space")
    assert golem.max_health - golem.health == 0.5


def test_neither_a_swipe_nor_a_blow_goes_through_a_wall(session):
    golem = duel(session, Golem, 1.6)
    assert golem.attack
    build_wall_east_of_hero(session)
    session.game.player.ammo = 0
    assert sounds(tap(session, "space") + wait(session, golem.wind_up + 0.1)) == ["swipe", "thud"]
    assert (golem.health, session.game.player.health) == (golem.max_health, 50)


def test_a_bolt_ends_where_it_hits_the_hero(session):
    duel(session, Spitter, 2)
    assert play_until(session, lambda: session.game.player.health < 50, 3)
    assert session.game.level.bolts == []


def test_two_blows_at_once_hurt_only_once(session):
    golem = duel(session, Golem, 1.5)
    session.game.level.monsters.append(Golem(along(spot_of(golem), math.pi, 3), 1))
    assert sounds(wait(session, golem.wind_up + 0.2)).count("thud") == 2
    assert session.game.player.health == 50 - golem.damage


def test_a_monster_rests_between_attacks(session):
    golem = duel(session, Golem, 1.5)
    assert play_until(session, lambda: session.game.player.health < 50, 2)
    wait(session, golem.rest - 0.1)
    assert golem.attack is None
    wait(session, 0.2)
    assert golem.attack


def test_monsters_in_a_heap_spread_out(session):
    first = duel(session, Golem, 5)
    second = Golem(spot_of(first), 1)
    session.game.level.monsters.append(second)
    wait(session, 1)
    assert distance(first, second) > first.radius


def test_a_monster_from_deeper_down_hits_harder(session):
    shallow = duel(session, Golem, 1.5)
    session.game.level.monsters = [Golem(spot_of(shallow), 8)]
    assert play_until(session, lambda: session.game.player.health < 50, 2)
    assert session.game.player.health < 50 - shallow.damage


def test_the_ogres_ring_goes_all_round_and_its_stomp_lands_on_the_hero(session):
    monster = duel(session, boss, 4)
    ring = next_attack(session, monster)
    assert sum(math.sin(angle) for angle in ring.bolts) == pytest.approx(0)
    assert next_attack(session, monster).centre == spot_of(session.game.player)


def test_the_bosss_bolts_vanish_when_it_falls(session):
    monster, level = duel(session, boss, 4), session.game.level
    assert play_until(session, lambda: level.bolts, 2)
    monster.health = 1
    stand(session, along(spot_of(monster), 0, 1.5))
    tap(session, "left", "space")
    wait(session, 0.1)
    assert (level.monsters, level.bolts) == ([], [])
