import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.motion import spot_of
from lib.points import CollectiblePoint, PlayerPoint
from sketches.collectibles import walls
from sketches.collectibles.rules import DOT_RADIUS, PLAYER_RADIUS, TOUCH_REACH, collect
from sketches.collectibles.walls import THICKNESS, walls_in
from sketches.common.play.flow import Screen
from sketches.common.play.game import STEP
from tests.games.playing import (
    click,
    drawn,
    hold,
    load_sketch,
    play_until,
    sounds,
    stand,
    start,
    wait,
    written,
)

CLEARANCE = PLAYER_RADIUS + THICKNESS // 2  # pixels from a wall's line to a player against it

DIRECTIONS = ["left", "right", "up", "down", "left up", "left down", "right up", "right down"]


def with_walls(monkeypatch, *lines):
    """A game whose only walls are these."""
    session = start("collectibles", "play")
    monkeypatch.setattr(walls, "walls_in", lambda *_: [walls.Wall(*line) for line in lines])
    return session


def drawn_points(sketch):
    return [mark.args for mark in drawn(sketch["session"]) if mark.call == "point"]


def test_the_player_starts_unfinished_in_the_middle_among_fifteen_visible_dots():
    game = start("collectibles").game
    assert isinstance(game.player, PlayerPoint)
    assert (spot_of(game.player), game.player.get_is_finished()) == ((375, 250), False)
    assert [type(dot) for dot in game.visible_dots()] == [CollectiblePoint] * 15
    assert len({(dot.r, dot.g, dot.b) for dot in game.dots}) == 5


@settings(max_examples=15)
@given(st.integers(), st.sampled_from([1, 30, 500]))
def test_nothing_starts_in_a_wall(seed, count):
    game = start("collectibles", f"seed={seed % 10**9}", f"count={count}").game
    assert len(game.dots) == count
    assert walls.is_clear(game.seed, *spot_of(game.player), PLAYER_RADIUS)
    assert all(walls.is_clear(game.seed, *spot_of(dot), DOT_RADIUS) for dot in game.dots)


def test_draw_shows_the_name_the_count_the_walls_and_only_the_visible_dots():
    sketch = load_sketch("collectibles", "seed=1", "play", "count=2")
    shown, hidden = sketch["session"].game.dots
    shown.posx, shown.posy, hidden.posx, hidden.posy = 100, 120, 200, 220
    hidden.set_is_visible(False)
    points = drawn_points(sketch)
    assert {(100, 120), (375, 250)} <= set(points)
    assert (200, 220) not in points
    assert written(sketch["session"])[:2] == ["Collectibles", "0 / 2"]
    lines = [mark.args for mark in drawn(sketch["session"]) if mark.call == "line"]
    assert {(x1 == x2, y1 == y2) for x1, y1, x2, y2 in lines} == {(True, False), (False, True)}


@pytest.mark.parametrize(
    ("keys", "move"),
    [("left", (-24, 0)), ("s", (0, 24)), ("right up", (18, -18)), ("left right", (0, 0))],
)
def test_the_arrows_move_in_whole_pixels_diagonals_included(monkeypatch, keys, move):
    session = with_walls(monkeypatch)
    hold(session, keys, 0.1)
    assert spot_of(session.game.player) == (375 + move[0], 250 + move[1])


def test_a_wall_blocks_and_the_player_slides_along_it(monkeypatch):
    session = with_walls(monkeypatch, (425, -1000, 425, 1000))
    hold(session, "right", 1)
    assert spot_of(session.game.player) == (401, 250)
    hold(session, "right down", 1)
    assert spot_of(session.game.player) == (401, 430)


def test_the_player_is_eased_round_the_end_of_a_wall(monkeypatch):
    session = with_walls(monkeypatch, (425, 255, 425, 1000))
    hold(session, "right", 1)
    assert session.game.player.posx > 500


@settings(max_examples=20)
@given(st.lists(st.sampled_from(DIRECTIONS), min_size=5, max_size=12))
def test_the_player_is_never_in_a_wall(presses):
    session = start("collectibles", "play")
    for keys in presses:
        hold(session, keys, 0.4)
        assert walls.is_clear(session.seed, *spot_of(session.game.player), PLAYER_RADIUS)


@pytest.mark.parametrize("far", [0, -(10**9), 10**9])
def test_walls_go_on_without_end_and_are_the_same_on_return(far):
    before = walls.walls_in("1", far, far, far + 750, far + 500)
    walls.wall_of.cache_clear()
    assert len(before) > 20
    assert walls.walls_in("1", far, far, far + 750, far + 500) == before


def test_a_dot_outside_the_window_waits_on_the_border():
    sketch = load_sketch("collectibles", "seed=1", "play", "count=2")
    east, north_west = sketch["session"].game.dots
    east.posx, east.posy, north_west.posx, north_west.posy = 5000, 100, -300, -300
    assert {(750, 100), (0, 0)} <= set(drawn_points(sketch))
    sketch["session"].game.player.posx = 4900
    assert {(475, 100), (375, 250)} <= set(drawn_points(sketch))


def test_the_further_away_a_dot_is_the_smaller_it_looks():
    session, sizes = start("collectibles", "play", "count=1"), []
    for x in 500, 800, 1000:
        session.game.dots[0].posx, session.game.dots[0].posy, weights = x, 250, []
        session.sketch["stroke_weight"] = weights.append
        session.sketch["draw_dots"](session.game, 0, 0)
        sizes.append(max(weights))
    assert sizes[0] > sizes[1] > sizes[2]


def test_a_dot_counts_only_when_nearer_than_the_threshold():
    assert start("collectibles").game.threshold == 4
    assert not collect(CollectiblePoint(4, 0), PlayerPoint(), 4)
    assert collect(CollectiblePoint(3, 2), PlayerPoint(), 4)


def test_a_dot_that_is_only_brushed_is_collected_once(monkeypatch):
    session = with_walls(monkeypatch)
    dot = session.game.dots[0]
    session.game.dots[1:] = [CollectiblePoint(9000, 9000)]
    dot.posx, dot.posy = 450, 250 + PLAYER_RADIUS + DOT_RADIUS
    events = hold(session, "right", 1) + hold(session, "left", 1)
    assert sounds(events) == ["pickup"]
    assert (session.game.collected, dot.get_is_visible()) == (1, False)


def test_the_last_dot_finishes_the_game_and_another_can_be_played():
    session = start("collectibles", "autopilot", "count=3")
    assert play_until(session, lambda: session.screen is Screen.END, 60)
    assert session.game.player.get_is_finished()
    time = session.game.time
    wait(session, 1)
    assert (session.game.time, session.report()["collected"]) == (time, 3)
    click(session, "New Game")
    assert (session.screen, session.game.collected, session.game.won) == (Screen.PLAY, 0, False)


@pytest.mark.parametrize("seed", range(8))
def test_the_autopilot_reaches_every_dot(seed):
    session = start("collectibles", "autopilot", f"seed={seed}")
    assert play_until(session, lambda: session.game.won, 120)


# The finer points of collecting dots and of meeting walls


@pytest.fixture
def session():
    return start("collectibles", "play", "count=2")


def dot_to_the_east(session, pixels):
    dot, player = session.game.visible_dots()[0], session.game.player
    dot.posx, dot.posy = player.posx + pixels, player.posy
    return dot


def lone_wall(session):
    """An upright wall that meets no other."""
    walls = walls_in(session.game.seed, 0, 0, 2000, 2000)
    ends = [end for wall in walls for end in (wall[:2], wall[2:])]
    return next(
        wall
        for wall in walls
        if wall.left == wall.right
        and min(wall) > 200
        and ends.count(wall[:2]) == ends.count(wall[2:]) == 1
    )


def test_the_game_is_not_won_while_one_dot_is_left(session):
    for collected, won in (1, False), (2, True):
        dot_to_the_east(session, 0)
        wait(session, STEP)
        assert (session.game.collected, session.game.won) == (collected, won)


def test_a_dot_that_is_not_touched_stays_where_it_is(session):
    dot = dot_to_the_east(session, TOUCH_REACH + 1)
    before = spot_of(dot)
    wait(session, 0.5)
    assert (spot_of(dot), session.game.collected) == (before, 0)


def test_a_touched_dot_is_not_counted_until_it_has_glided_in(session):
    dot_to_the_east(session, TOUCH_REACH - 1)
    wait(session, STEP)
    assert session.game.collected == 0
    wait(session, 0.1)
    assert session.game.collected == 1


def test_the_players_eyes_point_the_way_it_moves(session):
    hold(session, "left down", 0.1)
    assert session.game.looking == (-1, 1)


@pytest.mark.parametrize(("arrow", "side"), [("right", -1), ("left", 1)])
def test_a_wall_met_squarely_stops_the_player_at_its_surface(session, arrow, side):
    wall = lone_wall(session)
    y = wall.top + 20
    stand(session, (wall.left + 50 * side, y))
    hold(session, arrow, 0.5)
    assert spot_of(session.game.player) == (wall.left + CLEARANCE * side, y)


@pytest.mark.parametrize("end", ["top", "bottom"])
def test_the_player_is_eased_round_either_end_of_a_wall(session, end):
    wall = lone_wall(session)
    stand(session, (wall.left - 50, wall.top - 5 if end == "top" else wall.bottom + 5))
    hold(session, "right", 0.5)
    assert session.game.player.posx > wall.left
