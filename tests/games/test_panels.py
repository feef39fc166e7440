"""Panels leave the window to the world, keep off each other, and fade over what matters."""

import itertools
import math
from unittest import mock

import numpy as np
import pytest

from lib.motion import middle, spot_of
from lib.palette import BLUE, DUSK, GOLD, INK, LILAC, RED, mix
from sketches.common.backstage import java
from sketches.common.draw.flat import CORNER, OPACITY
from sketches.common.draw.layout import FAINT
from sketches.common.draw.minimap import OUTSIDE, UNSEEN, Minimap, image_for
from sketches.common.play.inputs import menu_of
from sketches.common.play.menus import Box
from sketches.keymaster.look.hud import LARGE_MAP, MINIMAP
from sketches.quest.descent.look.hud import BOSS_BAR
from sketches.quest.descent.monsters import Bolt
from tests.games.fake_py5 import py5
from tests.games.playing import GAMES, click, drawn, messages, stand, start, tap, wait, written
from tests.games.staging import BEFORE_GIVER, BEFORE_SHOP, descent_with_a_quest, go_down

BUTTON_SHADOWS = [mix(face, INK, 0.55) for face in (GOLD, DUSK)]
STATISTICS = "Gold 0 Max Health 50 Max Ammo 20 Quests 0"


def panels(session):
    """Everything that is drawn with rounded corners, but for what belongs to a menu's panel."""
    marks = [mark for mark in drawn(session) if mark.call == "rect" and mark.args[4:] == (CORNER,)]
    boxes = [Box(*mark.args[:4]) for mark in marks if mark.fill not in BUTTON_SHADOWS]
    menu = menu_of(session)
    on_menu = [button.box for button in menu.buttons] if menu and menu.panel else []
    return [box for box in boxes if not any(math.dist(box, each) < 2 for each in on_menu)]


def share_covered(session):
    window = np.zeros((500, 750), bool)
    for x, y, width, height in panels(session):
        left, top, right, bottom = (max(0, round(each)) for each in (x, y, x + width, y + height))
        window[top:bottom, left:right] = True
    return window.mean()


def boss_fight():
    session = descent_with_a_quest()
    session.game.player.max_health, session.game.player.max_ammo = 120, 80
    session.game.player.health = 120
    boss = go_down(session).boss
    wait(session, 5)
    stand(session, (boss.posx - 2, boss.posy))
    assert boss.name in written(session)
    return session


def at_the_giver():
    session = start("quest", "play", "quests=5", "seed=" + "w" * 24)
    stand(session, middle(BEFORE_GIVER))
    tap(session, "l", "d", "m")
    return session


def at_the_shop():
    session = descent_with_a_quest()
    stand(session, middle(BEFORE_SHOP))
    return session


def with_a_save():
    session = descent_with_a_quest()
    session.leave()
    assert "Continue Descent" in written(session)
    return session


def at_the_end(game):
    session = start(game, "play")
    session.game.player.set_is_finished(True)
    wait(session, 0.1)
    return session


def with_a_key():
    session = start("keymaster", "autopilot", "level=2")
    while not session.game.held:
        wait(session, 0.1)
    return session


SCENES = {
    **{f"{game} start": lambda game=game: start(game) for game in GAMES},
    **{f"{game} play": lambda game=game: start(game, "autopilot") for game in GAMES},
    **{f"{game} end": lambda game=game: at_the_end(game) for game in GAMES},
    **{scene.__name__: scene for scene in (boss_fight, at_the_giver, at_the_shop)},
    **{scene.__name__: scene for scene in (with_a_key, with_a_save)},
}


def test_panels_cover_at_most_17_percent_of_plain_quest():
    session = start("quest", "autopilot")
    shares = []
    while session.game.player.quests < 2:
        wait(session, 1)
        shares.append(share_covered(session))
    assert 0.05 < max(shares) <= 0.17  # with the quest, a message and the giver's words


def test_panels_cover_at_most_18_percent_of_a_boss_fight():
    session = boss_fight()
    tap(session, "tab")
    shares = []
    while session.game.level.boss:
        shares.append(share_covered(session))
        wait(session, 0.25)
    assert 0.1 < max(shares) <= 0.18


@pytest.mark.parametrize("scene", SCENES)
def test_no_two_panels_overlap_whatever_is_open(scene):
    session = SCENES[scene]()

    def check():
        boxes = panels(session)
        assert [pair for pair in itertools.combinations(boxes, 2) if Box.overlaps(*pair)] == []

    for key in "x", "p", "h", "h", ".", "x", "escape", "p", "escape", "h", "h":
        check()
        tap(session, key)
    while session.menus.pages:
        tap(session, "escape")
    tap(session, "escape")
    if session.in_game:
        click(session, "Options")
    for key in "p", "x":
        check()
        tap(session, key)


@pytest.mark.parametrize("keys", ["", "h", "escape", "enter x", "enter h", "enter escape"])
def test_s_shows_the_statistics_at_any_time(keys):
    session = start("quest")
    tap(session, *keys.split())
    before = written(session)
    assert STATISTICS not in " ".join(before)
    tap(session, "s")
    assert STATISTICS in " ".join(written(session))
    assert {"How to play", "Resume", "Play", "X-ray (X)"} & set(before) <= set(written(session))


def test_a_panel_fades_while_a_danger_is_under_it():
    session = boss_fight()
    boss, view = session.game.level.boss, session.sketch["view"]

    def opacity_of_boss_bar():
        with mock.patch.object(py5, "mark"), mock.patch.object(py5, "fill") as fill:
            py5.mark.side_effect = lambda call, args: fill(call, *args)
            drawn(session)
        calls = [call.args for call in fill.call_args_list]
        return calls[calls.index(("rect", *BOSS_BAR, CORNER)) - 1][3]

    session.game.level.monsters, session.game.level.lasers = [boss], []
    assert opacity_of_boss_bar() > 200
    session.game.level.bolts.append(Bolt(session.game.area, view.to_ground(*BOSS_BAR.centre), 0, 1))
    assert opacity_of_boss_bar() < 150


def test_a_label_keeps_its_words_while_its_panel_fades():
    session = start("quest", "play")
    totals = next(mark for mark in drawn(session) if str(mark.args[0]).startswith("Gold 0"))
    under = session.sketch["view"].to_ground(*totals.args[1:])
    session.mode.look = session.mode.look._replace(things_to_see=lambda game: [(under, 0.4)])
    with mock.patch.object(py5, "fill") as fill:
        assert totals in drawn(session)
    assert mock.call(*INK, OPACITY * FAINT) in fill.call_args_list


@pytest.mark.parametrize("scene", ["keymaster play", "quest play", "boss_fight", "at_the_shop"])
def test_panels_that_have_not_changed_are_not_painted_again(scene):
    session = SCENES[scene]()
    drawn(session)
    with mock.patch.object(java, "paint") as paint, mock.patch.object(Minimap, "paint") as again:
        drawn(session)
    assert (paint.call_count, again.call_count) == (0, 0)


def test_the_minimap_is_painted_again_in_a_new_window():
    session = start("keymaster", "play")
    drawn(session)
    before = image_for(MINIMAP)
    image_for.cache_clear()  # as prepare_window does
    drawn(session)
    assert np.array_equal(image_for(MINIMAP).np_pixels, before.np_pixels)


@pytest.mark.parametrize(("field", "colour"), [("health", RED), ("ammo", BLUE)])
def test_a_full_bar_is_tall_and_grows_with_its_maximum(field, colour):
    session, sizes = start("quest", "play"), []
    first = getattr(session.game.player, field)
    for most in first, first + 10, 120, 9999:
        vars(session.game.player).update({field: most, f"max_{field}": most})
        (bar,) = [mark for mark in drawn(session) if mark.call == "rect" and mark.fill == colour]
        sizes.append(-bar.args[3])
    assert sizes[0] > 300
    assert all(after > before + 10 for before, after in itertools.pairwise(sizes))
    assert all(box.y >= 0 for box in panels(session))


def test_the_seed_is_shown_at_the_start_and_in_a_pause_and_l_and_d_only_when_changed():
    session = start("quest", "play")
    notes = {"Seed 1  ·  H help", "Damage off (D)", "Beams shown (L)"}
    assert notes & set(written(session)) == {"Seed 1  ·  H help"}
    wait(session, 6)
    assert not notes & set(written(session))
    assert messages(tap(session, "l", "d")) == ["Laser damage off"]
    assert "Laser damage off" in written(session)
    tap(session, "p")
    assert notes <= set(written(session))


def test_goods_that_cannot_be_bought_are_dim():
    session = at_the_shop()
    session.game.player.gold, session.game.player.ammo = 4, 0
    texts = [mark for mark in drawn(session) if mark.call == "image"]
    dim = [text.args[0].split(":")[0] for text in texts if text.fill == LILAC]
    assert dim == ["Full health", "Better blaster"]


def test_the_minimap_keeps_its_scale_and_stripes_what_is_unexplored():
    session = start("keymaster", "autopilot", "level=3")
    minimap, home = MINIMAP, spot_of(session.game.player)
    drawn(session)
    place = minimap.place(home)
    wait(session, 8)
    drawn(session)
    assert minimap.place(home) == place
    picture = image_for(minimap).np_pixels[..., 1:]
    assert min((picture == shade).all(axis=2).mean() for shade in (UNSEEN, OUTSIDE)) > 0.1


def test_key_masters_xray_maps_the_whole_maze():
    session = start("keymaster", "play", "level=5")
    tap(session, "x")
    squares = [mark for mark in drawn(session) if mark.call == "square"]
    assert len(squares) == 2 * len(session.game.closed_doors())
    shown = LARGE_MAP.painted
    assert shown.shape[:2] == session.game.level.maze.grid.shape


@pytest.mark.parametrize(("threshold", "glides"), [(4, True), (80, False)])
def test_the_xray_legend_of_collectibles_follows_the_threshold(threshold, glides):
    session = start("collectibles", "play")
    session.game.threshold = threshold
    tap(session, "x")
    words = " ".join(written(session))
    assert (f"within {threshold} pixels" in words, "Glides" in words) == (True, glides)


def is_wiping(session):
    return any(mark.call == "quad" and mark.args[-1] == 500 for mark in drawn(session))


@pytest.mark.parametrize("game", GAMES)
def test_a_new_scene_comes_with_a_short_wipe_but_the_first_does_not(game):
    session = start(game)
    assert not is_wiping(session)
    tap(session, "enter")
    assert is_wiping(session)
    wait(session, 0.35)
    assert (is_wiping(session), session.game.time > 0.3) == (False, True)


@pytest.mark.parametrize("calm", [True, False])
def test_there_is_no_wipe_when_calm_or_when_a_picture_is_to_be_taken(calm, tmp_path):
    session = start("keymaster", *[f"shot={tmp_path / 'end.png'}"] * (not calm))
    session.switches.calm = calm
    drawn(session)
    tap(session, "enter")
    assert not is_wiping(session)


def test_a_message_leaves_the_quest_at_the_top():
    session = start("quest", "play")
    session.game.give_quest()
    session.flip("laser_damage")
    heights = {mark.args[0]: mark.args[2] for mark in drawn(session) if mark.call == "image"}
    assert heights[str(session.game.quest)] < 40 < 400 < heights["Laser damage off"]


@pytest.mark.parametrize(("south", "shown"), [(0, True), (1, False), (2.5, False), (6, True)])
def test_a_places_name_is_left_out_where_it_would_hide_the_hero_or_its_prize(south, shown):
    session = start("quest", "play")
    tap(session, "q")  # no arrow, since the hero may be put on a wall
    row, col = session.game.area.signs["the Damp Library"]
    session.game.player.posx, session.game.player.posy = col + 0.5, row + south
    assert ("the Damp Library" in written(session)) == shown


def test_the_notice_of_a_pause_never_fades():
    session = start("quest", "play")
    session.mode.look = session.mode.look._replace(things_to_see=lambda game: [((0, 0), 0)])
    tap(session, "p")
    under_it = mock.patch.object(session.sketch["view"], "to_screen", return_value=(375, 384))
    with under_it, mock.patch.object(py5, "fill") as fill:
        assert "Paused. Press S or P to continue." in written(session)
    assert mock.call(*INK, OPACITY * FAINT) not in fill.call_args_list


def test_key_masters_map_is_large_in_a_pause_and_still_hides_what_is_unexplored():
    session = start("keymaster", "play", "level=5")
    tap(session, "p")
    assert [m for m in drawn(session) if m.call == "image" and m.args[1:3] == LARGE_MAP.box[:2]]
    assert (LARGE_MAP.painted[0, 0] == UNSEEN).all()
