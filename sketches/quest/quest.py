"""Quest: fetch odd things for the quest giver, past lasers that you cannot see.

This file draws the game. Open rules.py next. The quests come from lib/quests.py.
look/ has the decorations. simple.py is the homework's answer: a short version, in one file.
Things to try: your own items and attributes (see docs/quest-tables.md), more lasers in
data/village.txt, or a new model in data/models.txt.
"""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # so that Python finds lib
# The next line gets Java ready, so it must be above py5's import.
from sketches.common.session import Screen, Session, read_options, window_size

from py5 import P3D, Py5KeyEvent, camera, push_matrix, rotate_x, rotate_z, run_sketch, scale
from py5 import shape, size, translate

from lib.motion import along, distance, spot_of
from lib.palette import BLUE, CREAM, GOLD, RED, SLATE
from sketches.common.draw import effects, flat, solid
from sketches.common.play.keyboard import MOVE_BY_ARROWS, Action, Key, Switch
from sketches.quest import pilot
from sketches.quest.descent import mode as descent
from sketches.quest.look import hud, scene, start_and_end
from sketches.quest.options import Options, QuestSwitches
from sketches.quest.rules import QuestControls, QuestGame
from sketches.quest.world.adventurer import Adventurer, Pad
from sketches.quest.world.lasers import Laser

SEED = None  # a word such as "maple" gives everyone the same quests
QUESTS = None  # how many quests win the game; with None there is no last quest
TABLES = None  # or a file, such as Path(__file__).parent / "my_tables.toml"
SCALE = 1  # 2 doubles the window
SHAKE, SHAKE_SPEED = 0.12, 70  # how far (tiles) and how fast a hit shakes the camera
LOOK_NORTH = 0.3  # tiles; the camera looks north of the hero, because text covers the top
BEAM_HEIGHT = 0.32  # tiles
GLIMPSE_SECONDS = 0.5  # a hidden beam is shown for this long after it hurts the hero

TITLE = "Quest"
GOAL = "Fetch what the quest giver asks for. Shoot the red emitters to get past their beams."
KEYS = [
    MOVE_BY_ARROWS,
    Action("Space", "shoot", "Shoot ahead", repeats=True),  # rules.py reads controls.shoot
    Key("Click", "aim", "Shoot at the pointer"),  # see mouse_released() below
    Switch("Q", "quest_shown", "Show the quest"),
    Switch("S or P", "paused", "Pause with statistics"),
    Switch("L", "lasers_visible", "Show the beams"),
    Switch("D", "laser_damage", "Laser damage"),
]  # the session adds H, M, X, Tab and Esc

options = read_options(Options, __file__, seed=SEED, quests=QUESTS, tables=TABLES, scale=SCALE)
scene.read_data(__file__, descent.MODELS_NEEDED)  # the village and the models in data/
switches = QuestSwitches()
view = scene.new_camera()
arrow = hud.Compass()
session: Session  # setup() makes it; it holds the game, its menus and its autopilot


# No "-> None" here: py5-run-sketch looks for exactly "def settings():".
def settings():  # type: ignore[no-untyped-def]
    size(*window_size(options), P3D)  # 750 by 500, unless an option says otherwise


def setup() -> None:
    global session
    medal_times = None  # endless quests earn no medal
    if options.quests:
        medal_times = pilot.race_for(f"quests={options.quests}", options)
    # The session calls new_game() and pilot.Pilot() whenever a game begins.
    session = Session(
        TITLE, GOAL, KEYS, options, new_game, pilot.Pilot, QuestControls, medal_times, switches
    )
    session.mode.look = scene.VILLAGE_LOOK  # the Descent is drawn by other functions
    session.reported_switches = ["paused", "quest_shown", "help_shown"]  # `report` prints these
    session.reported_switches += ["lasers_visible", "laser_damage"]
    session.timed_mode = pilot.timed_run(session.mode, options)  # the menu's Timed Run
    descent.add_the_descent(session, options)  # a second mode, which the main menu offers


def new_game(seed: str) -> QuestGame:
    return QuestGame(seed, options.tables, options.quests)


def draw() -> None:
    hero_on_screen = view.to_screen(*spot_of(session.game.player))  # the mouse leads it from here
    for controls in session.steps(hero_on_screen):  # 60 a second: the keys that are down
        session.game.step(controls)  # this calls apply_rules() in rules.py

    statistics_box = hud.plan_statistics(session)  # now, so that other panels keep clear of it
    if session.screen is Screen.START:
        start_and_end.draw_start_scene(session.clock.time)
    elif session.screen is Screen.END:
        start_and_end.draw_end_scene(session.game, session.clock.time)
    else:
        aim_camera(session.game)
        draw_world(session.game)
        draw_display(session.game)
    depth = session.game.counters().get("depth", 0)  # a curtain falls when the Descent changes it
    session.finish_frame(depth, switches.notes())  # the menus, help and sounds
    if statistics_box:  # on top of any menu
        hud.draw_statistics(session.game.statistics(), statistics_box)


def aim_camera(game: QuestGame) -> None:
    """Follow the hero with the camera, and shake the camera when the hero is hurt."""
    (x, y), how_far = session.mode.look.viewpoint(game)
    view.distance = how_far
    view.follow((x, y - LOOK_NORTH), game.area.walls, session.clock.elapsed * options.speed)
    if session.running and not switches.calm:
        view.x += SHAKE * hud.pain(game) * math.sin(game.time * SHAKE_SPEED)
    camera(*view.eye, *view.target, *view.upright)


def draw_world(game: QuestGame) -> None:
    """The world in 3D. One unit is one tile: x goes east, y goes south and z goes up."""
    solid.begin_solid()
    session.mode.look.draw_place(game, view, switches.calm)
    for pad in game.area.pads:
        if view.sees(pad.posx, pad.posy):
            draw_pad(pad, game.time)
    for laser in game.area.lasers:
        if view.sees(laser.posx, laser.posy) or view.sees(*laser.end):
            draw_laser(laser, game.time)
    if game.quest:
        draw_item(scene.item_model(game.quest), game)
    if game.player.health == 0:
        scene.draw_fallen(game.player)
    else:
        draw_player(game.player, game.time)
        draw_shots(game)


def draw_pad(pad: Pad, time: float) -> None:
    with push_matrix():
        translate(pad.posx, pad.posy)
        shape(solid.model("pad", (pad.r, pad.g, pad.b)))
    scene.draw_supply(pad, time)  # the health or ammo on it


def draw_laser(laser: Laser, time: float) -> None:
    with push_matrix():
        translate(*along(spot_of(laser), laser.angle, -0.2))  # back against its wall
        rotate_z(laser.angle - math.pi / 2)  # the model points south, a quarter turn from east
        scale(1.15)
        shape(solid.model("emitter", RED if laser.is_on else SLATE))
    has_just_hurt = time - laser.hit_at < GLIMPSE_SECONDS
    if laser.is_on and (switches.lasers_visible or has_just_hurt):
        solid.draw_rod(spot_of(laser), laser.end, BEAM_HEIGHT, 0.13, RED)
        solid.draw_rod(spot_of(laser), laser.end, BEAM_HEIGHT + 0.06, 0.04, CREAM)


def draw_item(name: str, game: QuestGame) -> None:
    if game.carrying:  # it floats above the hero's head
        with push_matrix():
            translate(
                game.player.posx, game.player.posy - 0.25, 1.3 + 0.05 * math.sin(game.time * 6)
            )
            rotate_x(scene.ITEM_LEAN)
            scale(0.9)
            shape(solid.model(name))
    elif game.item.get_is_visible() and view.sees(game.item.posx, game.item.posy):
        solid.draw_shadow(spot_of(game.item), 1.1, GOLD, z=0.17)
        scene.draw_floating(name, spot_of(game.item), game.time, size=1.3)


def draw_player(player: Adventurer, time: float) -> None:
    solid.draw_feet(player)
    with push_matrix():
        translate(player.posx, player.posy, solid.body_height(player, time))
        rotate_x(solid.LEAN)
        rotate_z(player.turn)  # it faces the way that it walks
        shape(solid.model("hero", (player.r, player.g, player.b)))
    with push_matrix():
        translate(*player.beside(right=0.42, ahead=0.2), 0.35)
        rotate_z(player.turn)
        shape(solid.model("blaster"))


def draw_shots(game: QuestGame) -> None:
    for shot in game.shots:
        tail = along(spot_of(shot), shot.angle, -min(0.6, distance(game.player, shot)))
        solid.draw_rod(tail, spot_of(shot), 0.45, 0.16, BLUE)


def draw_display(game: QuestGame) -> None:
    """The 2D things that are drawn over the 3D world, such as the quest and the bars."""
    flat.begin_flat()  # from here on, the window counts as 750 by 500 pixels
    effects.draw_bursts(session.effects, view.to_screen)
    hud.keep_in_sight(session.mode.look.things_to_see(game), view)
    hud.draw_speech(game, view, switches.quest_shown)
    if switches.xray:
        session.mode.look.draw_xray(game, view)
    else:
        hud.draw_signs(game, view)
    hud.draw_laser_timers(game, view)
    hud.draw_flash(game, switches.calm)
    session.mode.look.draw_more_display(game, view)
    if switches.quest_shown:
        arrow.draw(game, view)
        hud.draw_quest(game, with_hint=switches.paused)
    hud.draw_totals(game)
    hud.draw_bars(game.player)


def key_pressed(event: Py5KeyEvent) -> None:
    session.key_pressed(event)  # this looks the key up in KEYS


def key_released(event: Py5KeyEvent) -> None:
    session.key_released(event)


def mouse_moved() -> None:
    session.mouse_moved()


def mouse_pressed() -> None:
    session.mouse_pressed()


def mouse_released() -> None:
    if session.mouse_released():  # it was a short click
        session.act(aim=view.to_ground(*flat.pointer()))


def exiting() -> None:
    session.close()


if __name__ == "__main__":
    run_sketch()
