"""Each thing that a player must see is drawn, in its place. tests/window checks the pixels."""

import math
from unittest import mock

import pytest

from lib.motion import distance, middle, spot_of
from lib.palette import BLUE, GOLD, ORANGE, RED, SLATE, VIOLET
from sketches.common.draw.mesh import Mesh
from sketches.common.draw.solid import icon, kept_shape, model
from sketches.common.play.game import STEP
from sketches.keymaster.levels import KINDS
from sketches.keymaster.look.scene import door_shape, key_shape
from sketches.quest.descent.look.scene import arrow_mesh, blow_mesh
from sketches.quest.descent.monsters import Golem, Snapper, Spitter
from sketches.quest.look.scene import item_model
from tests.games.playing import (
    GAMES,
    advance,
    drawn,
    hold,
    placed,
    play_until,
    stand,
    start,
    tap,
    wait,
    written,
)
from tests.games.staging import (
    BEFORE_GIVER,
    SHOP,
    START,
    VILLAGE_STAIRS,
    descent_with_a_quest,
    duel,
    go_down,
    south_gate,
)

ROOM = "#########\n#.a.@.A.#\n#.b...B.#\n#########"


@pytest.fixture
def room(tmp_path):
    (tmp_path / "map.txt").write_text(ROOM)
    return start("keymaster", "play", f"map={tmp_path / 'map.txt'}")


def spots(session, shape):
    return [mark.at[:2] for mark in placed(session, shape)]


def says(session, words):
    return words in " ".join(written(session))


def land_is_drawn(session):
    return any(mark.call == "shape" and mark.at == (0, 0, 0) for mark in drawn(session))


@pytest.mark.parametrize("game", GAMES)
def test_the_title_menus_help_pause_notice_and_seed_are_shown(game):
    session = start(game)
    assert {session.sketch["TITLE"], "Play", "Quit", "Seed 1"} <= set(written(session))
    tap(session, "enter")
    assert (says(session, "Seed 1"), "Menu" in written(session)) == (True, True)
    for key, words in ("h", "How to play"), ("p", "Paused"), ("escape", "Resume"):
        assert not says(session, words)
        tap(session, key)
        assert says(session, words)
        tap(session, key)


@pytest.mark.parametrize(
    ("game", "words"),
    [("collectibles", "Finished!"), ("keymaster", "You win!"), ("quest", "You win!")],
)
def test_the_end_scene_is_shown(game, words):
    session = start(game, "play")
    session.game.player.set_is_finished(True)
    wait(session, 0.1)
    assert {words, "New Game"} <= set(written(session))


def test_collecting_a_dot_shows_a_burst_and_the_new_count():
    session = start("collectibles", "autopilot")
    play_until(session, lambda: session.game.collected, 30)
    assert "1 / 15" in written(session)
    assert any(mark.call == "quad" for mark in drawn(session))


def test_key_master_shows_the_maze_the_doors_and_the_keys(room):
    assert land_is_drawn(room)
    for letter, y in ("a", 1.5), ("b", 2.5):
        assert spots(room, door_shape(KINDS[letter])) == [(6.5, y)]
        assert spots(room, key_shape(KINDS[letter])) == [pytest.approx((2.5, y), abs=0.3)]


def test_a_carried_key_is_drawn_at_half_size_by_the_hero_and_goes_with_its_door(room):
    hold(room, "left", 0.35)
    hold(room, "right", 0.4)
    (mark,) = placed(room, key_shape(KINDS["a"]))
    assert (mark.size, math.dist(mark.at[:2], spot_of(room.game.player)) < 1) == (0.5, True)
    assert says(room, "Now find the red heart door.")
    hold(room, "right", 1.1)
    assert placed(room, key_shape(KINDS["a"])) == placed(room, door_shape(KINDS["a"])) == []


def test_key_masters_display_shows_the_level_the_doors_left_and_the_key_held(room):
    assert {"Level 1 of 1", "Doors left: 2", "0:00", "The Garden"} <= set(written(room))
    assert "New Game" in written(room)
    hold(room, "left", 0.35)
    assert "red heart key" in written(room)
    assert placed(room, icon("heart", RED))


def test_key_masters_minimap_shows_the_walls_the_keys_and_the_hero(room):
    assert any(mark.call == "image" and mark.args[1:3] == (572, 6) for mark in drawn(room))
    assert any(mark.call == "quad" and mark.fill == ORANGE for mark in drawn(room))
    assert [x > 572 for x, _ in spots(room, icon("star", GOLD))] == [True]


@pytest.mark.parametrize("game", ["keymaster", "quest"])
@pytest.mark.parametrize(("key", "turn"), [("left", 90), ("right", -90), ("down", 0)])
def test_the_hero_is_drawn_where_it_is_and_faces_the_way_it_walks(game, key, turn):
    session = start(game, "play")
    hold(session, key, 0.3)
    (mark,) = placed(session, model("hero", ORANGE))
    assert mark.at[:2] == spot_of(session.game.player)
    assert math.degrees(mark.turn) == pytest.approx(turn, abs=1)
    assert len(placed(session, model("foot"))) == 2


def test_quest_shows_the_village_the_giver_and_the_way_to_go():
    session = start("quest", "play")
    assert land_is_drawn(session)
    assert spots(session, model("giver")) == [spot_of(session.game.giver)]
    assert says(session, "Over here!")
    assert says(session, "Gold 0")
    assert any(mark.call == "vertex" and mark.fill == GOLD for mark in drawn(session))


def test_the_quest_is_shown_until_q_hides_it_and_s_shows_the_statistics():
    session = start("quest", "play")
    stand(session, middle(BEFORE_GIVER))
    hint = f"It is in {session.game.location}."
    assert {str(session.game.quest), hint} <= set(written(session))
    stand(session, middle(START))
    tap(session, "q", "s")
    assert not any(mark.args[:1] == (str(session.game.quest),) for mark in drawn(session))
    assert says(session, "Statistics Gold 0 Max Health 50 Max Ammo 20 Quests 0")


def test_the_item_is_drawn_under_its_sign_and_then_over_the_hero():
    session = start("quest", "play")
    stand(session, middle(BEFORE_GIVER))
    game, shape = session.game, model(item_model(session.game.quest))
    stand(session, (game.item.posx, game.item.posy - 1))
    assert (spots(session, shape), game.location in written(session)) == (
        [spot_of(game.item)],
        True,
    )
    stand(session, spot_of(game.item))
    stand(session, middle(START))
    assert spots(session, shape) == [pytest.approx(middle(START), abs=0.3)]


def test_a_pad_is_always_drawn_and_its_supply_only_when_it_is_there():
    session = start("quest", "play")
    pad = min(session.game.area.pads, key=lambda pad: distance(pad, session.game.player))
    assert spot_of(pad) in spots(session, model("pad", (pad.r, pad.g, pad.b)))
    assert spot_of(pad) not in spots(session, model(pad.kind))
    wait(session, 15)
    assert spot_of(pad) in spots(session, model(pad.kind))


def test_a_shot_is_seen_flying_and_the_emitter_that_it_hits_turns_grey_with_a_timer():
    session = start("quest", "play")
    laser = south_gate(session)
    assert placed(session, model("emitter", RED))
    assert not placed(session, model("emitter", SLATE))
    session.act(aim=spot_of(laser))
    wait(session, 0.05)
    assert any(mark.call == "box" and mark.fill == BLUE for mark in drawn(session))
    wait(session, 0.3)
    assert placed(session, model("emitter", SLATE))
    assert any(
        mark.call == "rect" and mark.fill == BLUE and mark.args[3] == 6 for mark in drawn(session)
    )


def test_a_hit_frames_the_window_in_red():
    session = start("quest", "play")
    stand(session, (20.5, south_gate(session).posy))
    assert any(mark.fill == RED and mark.args == (0, 0, 8, 500) for mark in drawn(session))


def test_the_descent_shows_its_stairs_its_shop_and_the_depth():
    session = descent_with_a_quest()
    assert spots(session, model("stairs down")) == [middle(VILLAGE_STAIRS)]
    assert spots(session, model("shop")) == [middle(SHOP)]
    level = go_down(session)
    assert spots(session, model("stairs up")) == [middle(level.dungeon.stairs_up)]
    assert (land_is_drawn(session), says(session, "Level 1: Cellars")) == (True, True)
    assert any(mark.call == "image" and mark.args[1:3] == (592, 351) for mark in drawn(session))


@pytest.mark.parametrize("kind", [Snapper, Spitter, Golem])
def test_a_monster_is_drawn_and_so_is_the_warning_of_its_attack(kind):
    session = descent_with_a_quest()
    monster = duel(session, kind, 1.2)
    assert spots(session, model(kind.model, kind.colour)) == [spot_of(monster)]
    assert placed(session, kept_shape(arrow_mesh) if kind is Spitter else kept_shape(blow_mesh))
    if kind is Spitter:
        assert play_until(session, lambda: session.game.level.bolts, 2)
        assert placed(session, model("bolt", RED))


def test_a_boss_has_its_name_shown_and_leaves_a_portal():
    session = descent_with_a_quest()
    level = go_down(session)
    boss = level.boss
    stand(session, (boss.posx - 2, boss.posy))
    assert (boss.name in written(session), placed(session, model("portal", VIOLET))) == (True, [])
    boss.health = 0.1
    session.act(aim=spot_of(boss))
    wait(session, 0.3)
    assert spots(session, model("portal", VIOLET)) == [middle(level.portal)]


def test_a_boss_that_lands_on_the_hero_does_not_hide_it():
    session = descent_with_a_quest()
    boss = go_down(session).boss
    stand(session, spot_of(boss))
    assert min(mark.size for mark in placed(session, model("hero", ORANGE))) < 1  # so it is nearer


@pytest.mark.parametrize("words", [["keymaster"], ["quest", "descent"]])
def test_the_next_levels_land_is_ready_before_the_level_begins(words):
    session = start(*words, "autopilot")
    game = session.game

    def level():
        return game.counters().get("level") or game.depth + 1

    if words == ["keymaster"]:
        assert play_until(session, lambda: game.cheered, 60)
    while level() == 1:
        drawn(session)
        advance(session, STEP)
    with mock.patch.object(Mesh, "only", autospec=True, side_effect=Mesh.only) as pieces:
        drawn(session)
    from_land = [call for call in pieces.call_args_list if len(call.args[0].corners) > 2000]
    assert len(from_land) <= 2  # of about 20 chunks in view
