"""Key Master: carry each key to its door, through larger and larger mazes.

This file draws the game. Open rules.py next, and then levels.py and pilot.py (the autopilot).
look/ has the decorations. simple.py is the homework's answer: a short version, in one file.
Things to try: another algorithm, a map of your own (see data/courtyard.txt), or a new hero
(see ../common/data/models.txt).
"""

import math
import sys
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # so that Python finds lib
# The next line gets Java ready, so it must be above py5's import.
from sketches.common.session import Screen, Session, read_options, window_size

from py5 import P3D, Py5KeyEvent, background, camera, push_matrix, rotate_x, rotate_z
from py5 import run_sketch, scale, shape, size, translate

from lib.locks import Level, make_level
from lib.motion import spot_of
from sketches.common.draw import effects, flat, solid
from sketches.common.play.keyboard import MOVE, Action, Key, Switch
from sketches.keymaster import bot, levels, pilot
from sketches.keymaster.look import hud, island, scene, start_and_end
from sketches.keymaster.options import Options
from sketches.keymaster.rules import KeyMaster, KeyMasterControls, Piece

SEED = None  # a word such as "maple" gives everyone the same mazes
LEVEL = 1  # from 1 to 5
ALGORITHM = "wilson"  # or "backtracker", "prim", "kruskal", "division", ...
MAP = None  # or a file, such as Path(__file__).parent / "data/courtyard.txt"
SCALE = 1  # 2 doubles the window

TITLE = "Key Master"
GOAL = (
    "Open every door. Touch a key to pick it up, one at a time, "
    "and carry it to the door with the same colour and symbol. "
    "The map fills in as you explore, and is larger while you pause."
)
KEYS = [
    MOVE,
    # Space sets controls.drop. Then drop_key() in rules.py sends the key back to its place.
    Action("Space", "drop", "Drop the key"),
    Key("Click the fox", "drop", "Drop the key"),  # see mouse_released() below
    Switch("P", "paused", "Pause"),
]  # the session adds H, M, X, Tab and Esc

options = read_options(
    Options, __file__, seed=SEED, level=LEVEL, algorithm=ALGORITHM, map=MAP, scale=SCALE
)
scene.read_data(__file__)  # the models in data/
view = scene.new_camera()
xray = hud.KeyMasterXRay()
session: Session  # setup() makes it; it holds the game, its menus and its autopilot


# No "-> None" here: py5-run-sketch looks for exactly "def settings():".
def settings():  # type: ignore[no-untyped-def]
    size(*window_size(options), P3D)  # 750 by 500, unless an option says otherwise


def setup() -> None:
    global session
    medal_times = pilot.race_for(options)
    # The session calls new_game() and pilot.Pilot() whenever a game begins.
    session = Session(
        TITLE, GOAL, KEYS, options, new_game, pilot.Pilot, KeyMasterControls, medal_times
    )
    if options.level > 1:
        session.game.load_level(options.level)
        session.referee.rule_out(f"the game began at level {options.level}")  # so it gets no medal
    if options.bot:
        bot.let_bot_play(session, options.bot)
    session.pause_choices.append(("Restart Level", restart_level))
    session.buttons.append(hud.new_game_button(session))


def new_game(seed: str) -> KeyMaster:
    @cache  # so that each level is made only once
    def level_for(number: int) -> Level:
        return options.map or make_level(number, seed, options.algorithm, letters=levels.LETTERS)

    return KeyMaster(level_for, first=1, last=1 if options.map else len(levels.LEVELS))


def restart_level() -> None:
    session.game.load_level(session.game.number)
    session.begin(session.game)


def draw() -> None:
    hero_on_screen = view.to_screen(*spot_of(session.game.player))  # the mouse leads it from here
    for controls in session.steps(hero_on_screen):  # 60 a second: the keys that are down
        session.game.step(controls)  # this calls apply_rules() in rules.py

    if session.screen is Screen.START:
        start_and_end.draw_start_scene(session.clock.time, session.switches.calm)
    elif session.screen is Screen.END:
        start_and_end.draw_end_scene(session.clock.time, session.switches.calm)
    else:
        draw_world(session.game)
        draw_display(session.game)
    notes = [f"Bot: {options.bot.name}"] if options.bot else []
    # The menus, help and sounds, and a curtain whenever the level's number changes.
    session.finish_frame(session.game.number, notes)


def draw_world(game: KeyMaster) -> None:
    """The maze in 3D. One unit is one tile: x goes east, y goes south and z goes up."""
    theme = levels.THEMES[game.number - 1]  # game.number is the level, counting from 1
    calm = session.switches.calm  # the player has asked for less flashing and shaking
    background(*island.floor_colour(theme))
    solid.begin_solid()
    view.follow(spot_of(game.player), game.level.maze.grid, session.clock.elapsed * options.speed)
    view_now = scene.pulled_back(view, game, calm)  # the same, until the last door opens
    camera(*view_now.eye, *view_now.target, *view_now.upright)

    scene.draw_maze(view_now, game.level.maze, theme, game.time, calm)
    scene.get_next_level_ready(game)
    scene.draw_route(game)
    scene.draw_openings(game, theme)
    for door in game.closed_doors():
        if view_now.sees(door.posx, door.posy):
            draw_door(door, game)
    for each_key in game.unused_keys():
        if view_now.sees(each_key.posx, each_key.posy):
            draw_key(each_key, game)
    draw_player(game)


def draw_door(door: Piece, game: KeyMaster) -> None:
    with push_matrix():
        translate(door.posx, door.posy)
        rotate_z(scene.gate_angle(game.level.maze.grid, door.home))
        shape(scene.door_shape(door.kind))


def draw_key(piece: Piece, game: KeyMaster) -> None:
    if piece is game.held:  # it is carried above the walls, and turns a little with the hero
        forward, up = 0.0, scene.CARRY_HEIGHT
        turn = 0.7 * math.sin(game.player.turn)
    else:  # it floats up and down over a circle of its own colour
        forward, up = 0.2, 0.22 + 0.06 * math.sin(game.time * 3)
        turn = 0.5 * math.sin(game.time * 2)
        solid.draw_shadow(spot_of(piece), 0.75, piece.kind.colour)
    with push_matrix():
        translate(piece.posx, piece.posy + forward, up)
        rotate_x(scene.KEY_LEAN)
        rotate_z(turn)
        scale(piece.size)  # half size while it is carried
        shape(scene.key_shape(piece.kind))


def draw_player(game: KeyMaster) -> None:
    player = game.player
    solid.draw_feet(player)
    with push_matrix():
        translate(player.posx, player.posy, solid.body_height(player, game.time))
        rotate_x(solid.LEAN)
        rotate_z(player.turn)  # it faces the way that it walks
        shape(solid.model("hero", (player.r, player.g, player.b)))


def draw_display(game: KeyMaster) -> None:
    """The 2D things that are drawn over the 3D world, such as the minimap and the clock."""
    flat.begin_flat()  # from here on, the window counts as 750 by 500 pixels
    effects.draw_bursts(session.effects, view.to_screen)
    hud.keep_pieces_in_sight(game, view)
    if session.switches.xray:
        xray.draw(game, view)
    else:
        hud.draw_minimap(game, large=session.switches.paused and not session.stepping)
    hud.draw_status(game)
    hud.draw_banner(game, levels.THEMES[game.number - 1].name)


def key_pressed(event: Py5KeyEvent) -> None:
    session.key_pressed(event)  # this looks the key up in KEYS


def key_released(event: Py5KeyEvent) -> None:
    session.key_released(event)


def mouse_moved() -> None:
    session.mouse_moved()


def mouse_pressed() -> None:
    session.mouse_pressed()


def mouse_released() -> None:
    on_the_fox = math.dist(view.to_ground(*flat.pointer()), spot_of(session.game.player)) < 1
    if session.mouse_released() and on_the_fox:
        session.act(drop=True)


def exiting() -> None:
    session.close()


if __name__ == "__main__":
    run_sketch()
