"""Key Master: carry each key to its door, through five ever larger mazes.

The rules are in rules.py, and the mazes come from lib/maze.py and lib/locks.py.

Things to try: another algorithm, a map of your own (see data/courtyard.txt), or a new hero
(see ../common/data/models.txt).
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # so that Python finds lib

from py5 import P3D, Py5KeyEvent, background, get_current_sketch, run_sketch, size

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
from sketches.keymaster.hud import draw_banner, draw_minimap, draw_status
from sketches.keymaster.posters import draw_end_scene, draw_start_scene
from sketches.keymaster.rules import KeyMaster
from sketches.keymaster.scene import THEMES, draw_carried_key, draw_door, draw_lying_key, draw_maze
from sketches.keymaster.session import KeyMasterOptions, KeyMasterSession
from sketches.keymaster.xray import KeyMasterXRay

SEED = None  # a word such as "maple" gives everyone the same mazes
LEVEL = 1  # from 1 to 5
ALGORITHM = "wilson"  # or "backtracker", "prim", "kruskal", "division", ...
MAP = None  # or a file, such as Path(__file__).parent / "data/courtyard.txt"
SCALE = 1  # 2 doubles the window

options = read_options(
    KeyMasterOptions, __file__, seed=SEED, level=LEVEL, algorithm=ALGORITHM, map=MAP, scale=SCALE
)
models = read_models(__file__)
session = KeyMasterSession(options)
view = Camera()
xray = KeyMasterXRay()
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
    minimap = Minimap(window.pen, 610, 16)


def draw() -> None:
    window.run_rules()  # calls apply_rules() in rules.py, 60 times a second
    if session.screen is Screen.START:
        draw_start_scene(stage, window.pen, window.time)
    elif session.screen is Screen.END:
        draw_end_scene(stage, window.pen, session.game, window.time)
    else:
        draw_maze_scene(session.game)
    window.finish_frame()


def draw_maze_scene(game: KeyMaster) -> None:
    theme = THEMES[game.number - 1]
    background(*theme.sky)

    # The world, in 3D, through a camera that follows the hero.
    view.follow(spot_of(game.player), game.level.maze.grid, window.elapsed * options.speed)
    stage.begin(view)
    draw_maze(stage, game.level, theme)
    for door in game.closed_doors():
        draw_door(stage, door)
    for each_key in game.unused_keys():
        if each_key is game.held:
            draw_carried_key(stage, each_key, game.player.angle)
        else:
            draw_lying_key(stage, each_key, game.time)
    stage.hero(game.player, game.time)

    # The display, flat on top.
    window.pen.begin()
    window.effects.draw_bursts(view.to_screen)
    if session.on["xray"]:
        xray.draw(window.pen, stage, game)
    draw_status(window.pen, stage, game)
    draw_minimap(minimap, stage, game)
    draw_banner(window.pen, game, theme.name)


def key_pressed(event: Py5KeyEvent) -> None:
    window.key_pressed(event)


def key_released(event: Py5KeyEvent) -> None:
    window.key_released(event)


def mouse_moved() -> None:
    session.point_at(*window.pen.pointer)


def mouse_pressed() -> None:
    session.click(*window.pen.pointer)


def exiting() -> None:
    window.close()


if __name__ == "__main__":
    run_sketch()
