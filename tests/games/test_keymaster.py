import math
import statistics

import pytest

from lib.motion import distance, middle, spot_of, tile_of
from lib.palette import CREAM
from sketches.common.draw.camera import Camera
from sketches.common.draw.models import MODELS, load_models
from sketches.common.draw.solid import HIP_HEIGHT, LEAN
from sketches.common.draw.terrain import WALL_HEIGHT
from sketches.common.play.flow import Screen
from sketches.common.play.game import STEP
from sketches.common.play.hero import RADIUS, SPEED
from sketches.keymaster.levels import KINDS
from sketches.keymaster.rules import CHEER_SECONDS
from tests.games.playing import (
    SKETCHES,
    click,
    hold,
    messages,
    play_until,
    sketch_file,
    stand,
    start,
    tap,
    wait,
)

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

HALL = """
#############
#.B.a.@.b.A.#
######.######
######.######
#############
"""
WRONG_WAY = """
#########
#.B.a.@b#
######A##
#########
"""


@pytest.fixture
def play_map(tmp_path):
    def play(text, *options):
        (tmp_path / "map.txt").write_text(text)
        return start("keymaster", "play", f"map={tmp_path / 'map.txt'}", *options)

    return play


def test_the_game_opens_on_a_start_scene_with_a_button_to_play():
    session = start("keymaster")
    hold(session, "left", 0.5)
    assert (session.screen, session.game.time) == (Screen.START, 0)
    click(session, "Play")
    assert session.running


@pytest.mark.parametrize(("level", "cells"), [(1, 8), (2, 11), (3, 14), (4, 17), (5, 20)])
def test_level_n_has_n_doors_and_keys_and_starts_at_the_centre(level, cells):
    game = start("keymaster", f"level={level}").game
    assert game.level.maze.grid.shape == (2 * cells + 1, 2 * cells + 1)
    assert len({door.kind for door in game.doors.values()}) == level == len(game.keys)
    assert {key.kind for key in game.keys} == {door.kind for door in game.doors.values()}
    assert all(abs(at - cells) <= 1 for at in tile_of(game.player))


def test_each_pair_has_a_colour_and_a_symbol_of_its_own():
    load_models(sketch_file("keymaster"))
    assert len({kind.colour for kind in KINDS.values()}) == 5
    assert len({kind.symbol for kind in KINDS.values()} & set(MODELS)) == 5


@pytest.mark.parametrize(
    ("key", "facing"), [("left", (-1, 0)), ("d", (1, 0)), ("up", (0, -1)), ("down", (0, 1))]
)
def test_the_hero_turns_to_face_the_way_it_moves(play_map, key, facing):
    session = play_map(HALL)
    hold(session, key, 0.4)
    angle = session.game.player.angle
    assert (math.cos(angle), math.sin(angle)) == pytest.approx(facing, abs=0.01)


@pytest.mark.parametrize("miss", [-0.85, -0.5, -0.2, 0.2, 0.5, 0.85])
def test_the_hero_slides_round_a_corner_that_it_nearly_misses(play_map, miss):
    session = play_map(HALL)
    session.game.player.posx += miss
    hold(session, "down", 0.7)
    assert tile_of(session.game.player) == (3, 6)


def test_the_hero_is_seen_from_the_chin_up_even_when_pressed_against_a_wall():
    load_models(sketch_file("keymaster"))
    model = MODELS["hero"]
    _, south, up = model.mesh(CREAM).corners.reshape(-1, 3).T
    head = up >= up[south == south.max()].min()  # from the bottom of the muzzle
    y = south * math.cos(LEAN) - up * math.sin(LEAN)
    z = south * math.sin(LEAN) + up * math.cos(LEAN) + HIP_HEIGHT
    camera = Camera(0, 0)
    lowest = max(camera.to_screen(0, *corner)[1] for corner in zip(y[head], z[head], strict=True))
    assert lowest < camera.to_screen(0, RADIUS, WALL_HEIGHT)[1]


def test_a_touched_key_rides_beside_the_hero_at_half_size(play_map):
    session = play_map(HALL)
    hold(session, "left", 0.3)
    hero, key = session.game.player, session.game.held
    assert (key.letter, key.size, key.get_is_visible()) == ("a", 0.5, True)
    for arrow in "right", "down", "up":
        hold(session, arrow, 0.25)
        assert RADIUS < distance(hero, key) < 0.7
        direction = math.atan2(key.posy - hero.posy, key.posx - hero.posx)
        assert math.sin(direction - hero.angle) == pytest.approx(-0.85, abs=0.01)  # on its left


def test_touching_a_second_key_gives_one_hint(play_map):
    session = play_map(HALL)
    hold(session, "left", 0.3)
    hints = messages(hold(session, "right", 0.7))
    assert hints == ["One key at a time. Space drops the one you have."]
    assert session.game.held.letter == "a"


def test_space_puts_the_key_back_in_its_place_at_its_size(play_map):
    session = play_map(HALL)
    hold(session, "left", 0.3)
    key = session.game.held
    hold(session, "right", 0.3)
    tap(session, "space")
    assert (session.game.held, spot_of(key), key.size) == (None, middle((1, 4)), 1)


def test_a_dropped_key_is_not_picked_up_until_the_hero_has_stepped_off(play_map):
    session = play_map(HALL)
    hold(session, "left", 0.35)
    tap(session, "space")
    wait(session, 1)
    assert session.game.held is None
    hold(session, "right", 0.3)
    hold(session, "left", 0.3)
    assert session.game.held.letter == "a"


def test_dropping_a_key_while_standing_on_another_picks_that_one_up(play_map):
    session = play_map(HALL)
    hold(session, "left", 0.3)
    hold(session, "right", 0.65)
    tap(session, "space")
    assert session.game.held.letter == "b"


def test_a_closed_door_blocks_and_gives_a_hint(play_map):
    session = play_map(WRONG_WAY)
    assert messages(hold(session, "down", 1)) == ["Locked. This door needs the red heart key."]
    assert "Wrong key. This door needs the gold star key." in messages(hold(session, "left", 2))
    assert (tile_of(session.game.player), len(session.game.closed_doors())) == ((1, 3), 2)


def test_a_door_and_its_key_vanish_together(play_map):
    session = play_map(HALL)
    hold(session, "left", 0.3)
    key, door = session.game.held, session.game.doors[1, 10]
    hold(session, "right", 2)
    assert (key.get_is_visible(), door.get_is_visible()) == (False, False)
    assert (session.report()["doors_left"], tile_of(session.game.player)) == (1, (1, 11))


def test_the_last_door_loads_the_next_level_and_the_fifth_level_ends_the_game():
    session = start("keymaster", "autopilot", "level=4")
    assert play_until(session, lambda: session.game.number == 5, 200)
    assert (len(session.game.closed_doors()), session.game.won) == (5, False)
    assert play_until(session, lambda: session.screen is Screen.END, 200)
    assert session.game.won
    click(session, "New Game")
    assert (session.screen, session.game.number) == (Screen.PLAY, 1)


def test_new_game_goes_back_to_level_one():
    session = start("keymaster", "play", "level=3")
    click(session, "New Game")
    assert session.game.number == 1


def test_the_minimap_fills_in_as_the_hero_explores():
    session = start("keymaster", "autopilot", "level=5")
    at_first = session.game.seen.sum()
    wait(session, 5)
    assert 0 < at_first < session.game.seen.sum() < session.game.seen.size


def test_restart_level_brings_back_the_doors(play_map):
    session = play_map(HALL, "autopilot")
    assert play_until(session, lambda: len(session.game.closed_doors()) == 1, 10)
    tap(session, "escape")
    click(session, "Restart Level")
    assert (len(session.game.closed_doors()), len(session.game.unused_keys())) == (2, 2)


def test_wasting_a_key_on_a_typed_map_says_how_to_go_on(play_map):
    session = play_map("###########\n#A.@a.A.a.#\n###########")
    hold(session, "right", 0.2)
    assert "Restart Level" in messages(hold(session, "left", 1))[-1]


def test_a_map_and_a_level_together_are_refused(play_map, capsys):
    with pytest.raises(SystemExit, match="2"):
        play_map(HALL, "level=3")
    assert "either map= or level=" in capsys.readouterr().err


def test_the_algorithm_option_changes_the_maze():
    assert start("keymaster", "algorithm=prim").game.level != start("keymaster").game.level


@pytest.mark.parametrize(
    ("text", "fault"),
    [("#####\n#@a?A\n#####", "line 2"), ("######\n#@Aa.#\n######", "door A")],
)
def test_a_bad_map_is_refused_with_the_line_or_door_at_fault(play_map, capsys, text, fault):
    with pytest.raises(SystemExit, match="2"):
        play_map(text)
    (line,) = capsys.readouterr().err.splitlines()
    assert fault.lower() in line.lower()
    assert "map.txt" in line


def test_the_autopilot_wins_the_example_map():
    session = start("keymaster", "autopilot", f"map={SKETCHES / 'keymaster/data/courtyard.txt'}")
    assert play_until(session, lambda: session.game.won, 120)


def test_the_autopilot_takes_over_from_a_player_who_stands_on_a_dropped_key(play_map):
    session = play_map(HALL)
    hold(session, "left", 0.35)
    tap(session, "space", "tab")
    assert play_until(session, lambda: session.game.won, 30)


def test_the_autopilots_median_game_is_under_five_minutes_of_game_time():
    sessions = [start("keymaster", "autopilot", f"seed={seed}") for seed in range(5)]
    assert all(play_until(each, lambda each=each: each.game.won, 600) for each in sessions)
    assert statistics.median(each.game.time for each in sessions) < 300


def test_the_new_game_button_asks_at_the_start_of_a_level_that_was_earned():
    session = start("keymaster", "autopilot")
    assert play_until(session, lambda: session.game.number == 2, 60)
    click(session, "New Game")
    assert (session.running, session.game.number) == (False, 2)


# The finer points of walking, and of touching keys and doors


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
