"""Quest: fetch odd things for the quest giver, past lasers that you cannot see.

The rules are in rules.py, the keys in session.py, and the quests come from lib/quests.py.
../common/__init__.py says what a session, a window, a stage and a pen are.

Things to try: your own items and attributes (see docs/quest-tables.md), more lasers in
data/village.txt, or a new model in data/models.txt.
"""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # so that Python finds lib

from py5 import P3D, Py5KeyEvent, get_current_sketch, run_sketch, size

from lib.motion import spot_of
from lib.palette import HEIGHT, WIDTH
from sketches.common.camera import Camera
from sketches.common.crashes import close_on_error
from sketches.common.minimap import Minimap
from sketches.common.models import read_models
from sketches.common.options import read_options
from sketches.common.session import Screen
from sketches.common.stage import Stage
from sketches.common.window import Window, smooth_only_with_a_graphics_card
from sketches.quest import hud, scene
from sketches.quest.compass import Compass
from sketches.quest.descent.hud import draw_dungeon_hud
from sketches.quest.descent.rules import Descent
from sketches.quest.descent.scene import DUNGEON_DISTANCE, draw_place, spot_to_watch
from sketches.quest.descent.session import DescentSession
from sketches.quest.descent.xray import MONSTER_LEGEND, add_monsters
from sketches.quest.posters import draw_end_scene, draw_start_scene
from sketches.quest.rules import QuestGame
from sketches.quest.session import QuestOptions
from sketches.quest.xray import LEGEND, LEGEND_X, draw_xray

SEED = None  # a word such as "maple" gives everyone the same quests
QUESTS = None  # a number of quests that wins the game; with None it goes on
TABLES = None  # or a file, such as Path(__file__).parent / "my_tables.toml"
SCALE = 1  # 2 doubles the window
SHAKE, SHAKE_SPEED = 0.12, 70  # how a hit jolts the camera: tiles, and radians a second
VIEW_DISTANCE = 17  # tiles
LOOK_NORTH = 0.6  # tiles, to make up for the quest display along the top

options = read_options(QuestOptions, __file__, seed=SEED, quests=QUESTS, tables=TABLES, scale=SCALE)
models = read_models(__file__)
session = DescentSession(options)  # Quest's session, with the Descent on its main menu
view = Camera()
compass = Compass()
window: Window
stage: Stage
minimap: Minimap


# No "-> None" here: py5-run-sketch looks for exactly "def settings():".
def settings():  # type: ignore[no-untyped-def]
    close_on_error(get_current_sketch())
    smooth_only_with_a_graphics_card()
    size(int(WIDTH * options.scale), int(HEIGHT * options.scale), P3D)


def setup() -> None:
    global window, stage, minimap
    window = Window(get_current_sketch(), session, in_3d=True)
    stage = Stage(get_current_sketch(), models)
    minimap = Minimap(window.pen, 610, 123)


def draw() -> None:
    window.run_rules()  # calls apply_rules() in rules.py, 60 times a second
    if session.screen is Screen.START:
        draw_start_scene(stage, window.pen, session.game, window.time)
    elif session.screen is Screen.END:
        draw_end_scene(stage, window.pen, session.game, window.time)
    else:
        aim_camera(session.game)
        draw_world(session.game)
        draw_hud(session.game)
    window.finish_frame()


def aim_camera(game: QuestGame) -> None:
    """Follow the hero, and shake when it is hurt."""
    x, y = spot_of(game.player)
    view.distance = VIEW_DISTANCE
    if isinstance(game, Descent) and game.level:
        x, y = spot_to_watch(game.player, game.level)
        view.distance = DUNGEON_DISTANCE
    view.follow((x, y - LOOK_NORTH), game.area.walls, window.elapsed * options.speed)
    if session.running and not session.on["calm"]:
        view.x += SHAKE * hud.pain(game) * math.sin(game.time * SHAKE_SPEED)


def draw_world(game: QuestGame) -> None:
    """The world, in 3D."""
    stage.begin(view)
    if isinstance(game, Descent):
        draw_place(stage, game)
    else:
        scene.draw_village(stage, game, game.time)
    for pad in game.area.pads:
        scene.draw_pad(stage, pad, game.time)
    for laser in game.area.lasers:
        scene.draw_laser(stage, laser, game.time, session.on["lasers_visible"])
    scene.draw_item(stage, game)
    scene.draw_adventurer(stage, game)


def draw_hud(game: QuestGame) -> None:
    """The display, flat on top."""
    pen = window.pen
    pen.begin()
    window.effects.draw_bursts(view.to_screen)
    if session.on["xray"]:
        draw_what_the_rules_see(game)
    else:
        hud.draw_signs(pen, stage, game)
    hud.draw_laser_timers(pen, stage, game)
    hud.draw_flash(pen, game, session.on["calm"])
    if isinstance(game, Descent):
        draw_dungeon_hud(minimap, stage, game, session.saving and not session.file.failed)
    top = 2.0  # pixels that the quest display takes up
    if session.on["quest_shown"]:
        compass.draw(stage, game)
        top = hud.draw_quest(pen, stage, game)
    hud.draw_status(pen, game, session.on, top)
    if session.running:
        hud.draw_speech(pen, stage, game, top)
    hud.draw_bars(pen, game.player)
    if session.on["paused"] and not (session.stepping or session.on["xray"]):
        hud.draw_statistics(pen, game, WIDTH / 2, 128, width=300)


def draw_what_the_rules_see(game: QuestGame) -> None:
    xray = draw_xray(window.pen, stage, game)
    if isinstance(game, Descent):
        add_monsters(xray, game)
        xray.legend(LEGEND + MONSTER_LEGEND, LEGEND_X)
    else:
        xray.legend(LEGEND, LEGEND_X)


def key_pressed(event: Py5KeyEvent) -> None:
    window.key_pressed(event)


def key_released(event: Py5KeyEvent) -> None:
    window.key_released(event)


def mouse_moved() -> None:
    session.point_at(*window.pen.pointer)


def mouse_pressed() -> None:
    if not session.click(*window.pen.pointer):
        session.shoot_at(view.to_ground(*window.pen.pointer))


def exiting() -> None:
    window.close()


if __name__ == "__main__":
    run_sketch()
