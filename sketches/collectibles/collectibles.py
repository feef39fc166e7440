"""Collectibles: steer through endless walls and collect every dot.

This file draws the game. Open rules.py next. "Rule 1" means rule 1 in docs/collectibles.md.
look.py has the decorations. simple.py is the homework's answer: a short version, in one file.
Things to try: more dots, a threshold of 80, a bigger dot for each one collected.
"""

import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # so that Python finds lib
# The next line gets Java ready, so it must be above py5's import.
from sketches.common.session import HEIGHT, WIDTH, Screen, Session, read_options, window_size

from py5 import PROJECT, ROUND, Py5KeyEvent, background, line, no_stroke, point, run_sketch
from py5 import size, stroke, stroke_cap, stroke_weight

from lib.motion import clamp
from lib.palette import BRIGHTS, CREAM, INK, ORANGE, Colour
from lib.points import CollectiblePoint, PlayerPoint
from sketches.collectibles import look, pilot, walls
from sketches.collectibles.options import Options
from sketches.collectibles.rules import DOT_RADIUS, PLAYER_RADIUS, Collectibles, random_places
from sketches.common.draw import effects, flat
from sketches.common.play.keyboard import MOVE, Switch

SEED = None  # a word such as "maple" gives everyone the same world
COUNT = 15  # dots, from 1 to 500
SCALE = 1  # 2 doubles the window
DOT_THRESHOLD = 4  # Rule 5: A dot that has glided within this many pixels is counted.

TITLE = "Collectibles"
GOAL = "Collect every dot. A dot on the edge of the window is further away: go towards it."
KEYS = [MOVE, Switch("P", "paused", "Pause")]  # the session adds H, M, X, Tab and Esc

options = read_options(Options, __file__, seed=SEED, count=COUNT, scale=SCALE)
session: Session  # setup() makes it; it holds the game, its menus and its autopilot


# No "-> None" here: py5-run-sketch looks for exactly "def settings():".
def settings():  # type: ignore[no-untyped-def]
    size(*window_size(options))  # 750 by 500, unless an option says otherwise


def setup() -> None:
    global session
    medal_times = pilot.race_for(TITLE, options, DOT_THRESHOLD)
    # The session calls new_game() and pilot.Pilot() whenever a game begins.
    session = Session(TITLE, GOAL, KEYS, options, new_game, pilot.Pilot, race=medal_times)


def new_game(seed: str) -> Collectibles:
    # Rule 1: An unfinished player in the middle, and a list of visible dots at random places.
    r, g, b = ORANGE
    player = PlayerPoint(WIDTH // 2, HEIGHT // 2, r, g, b, finished=False)
    dots: list[CollectiblePoint] = []
    for x, y in random_places(seed, options.count):
        r, g, b = BRIGHTS[len(dots) % len(BRIGHTS)]
        dots.append(CollectiblePoint(x, y, r, g, b, is_visible=True))
    return Collectibles(seed, player, dots, DOT_THRESHOLD)


def draw() -> None:
    hero_on_screen = WIDTH / 2, HEIGHT / 2  # the mouse leads it from here
    # Rule 3: The arrows move the player, and walls block it: move_player() in rules.py.
    # Rule 5: Dots that it touches glide in and are counted: collect_dots() in rules.py.
    for controls in session.steps(hero_on_screen):  # 60 a second: the keys that are down
        session.game.step(controls)

    background(*look.GRASS)
    flat.begin_flat()  # from here on, the window counts as 750 by 500 pixels
    if session.screen is Screen.START:
        look.draw_start_scene(TITLE, session.clock.time)
    elif session.game.player.get_is_finished():  # Rule 6: The last dot finishes the game.
        look.draw_end_scene(session.game, session.clock.time)
    else:
        draw_world(session.game)
    session.finish_frame()  # the menus, the help and the sounds


def draw_world(game: Collectibles) -> None:
    # Rule 3: The view follows the player, so the walls scroll and the player stays in the middle.
    view_x = game.player.posx - WIDTH // 2
    view_y = game.player.posy - HEIGHT // 2

    # Rule 2: The floor, the walls, the player, the name and the visible dots. Rule 6: The count.
    look.draw_floor(view_x, view_y)
    hedges = walls.walls_in(game.seed, view_x, view_y, view_x + WIDTH, view_y + HEIGHT)
    draw_walls(hedges, look.SHADOW, 7 - view_x, 9 - view_y)
    draw_walls(hedges, look.HEDGE_SIDE, -view_x, 3 - view_y)
    draw_walls(hedges, look.HEDGE_TOP, -view_x, -4 - view_y)  # higher, so that they look tall
    look.draw_leaves(hedges, view_x, view_y)
    draw_player(game)
    look.draw_border()
    look.draw_heading(TITLE, game)
    draw_dots(game, view_x, view_y)  # after the labels, which must not hide one
    no_stroke()
    effects.draw_bursts(session.effects, lambda x, y: (x - view_x, y - view_y))
    if session.switches.xray:
        look.draw_xray(game, view_x, view_y)


def draw_walls(hedges: list[walls.Wall], colour: Colour, dx: float, dy: float) -> None:
    stroke(*colour)
    stroke_weight(walls.THICKNESS)
    stroke_cap(PROJECT)  # square ends, which are much quicker to draw than round ones
    for wall in hedges:
        line(wall.left + dx, wall.top + dy, wall.right + dx, wall.bottom + dy)
    stroke_cap(ROUND)  # or the points would be square too


def draw_dots(game: Collectibles, view_x: float, view_y: float) -> None:
    shown = {}  # only one dot is drawn at each place, because hundreds may wait in one corner
    for dot in game.dots:
        if dot.get_is_visible():
            # Rule 4: A dot outside the window waits on its border, and so shows the way.
            x = clamp(dot.posx - view_x, 0, WIDTH)
            y = clamp(dot.posy - view_y, 0, HEIGHT)
            shown[x, y] = dot
    look.keep_dots_in_sight(shown)  # a label that covers a dot will be faint
    for (x, y), dot in shown.items():
        draw_dot(dot, x, y, beyond=math.dist((x, y), (dot.posx - view_x, dot.posy - view_y)))


def draw_dot(dot: CollectiblePoint, x: float, y: float, beyond: float) -> None:
    """The further the dot is beyond the window's border, the smaller it looks."""
    across = 2 * DOT_RADIUS - min(beyond / 60, 6)  # pixels
    if beyond == 0:  # the outline; on the dark border it needs none
        stroke(*INK)
        stroke_weight(across + 5)
        point(x, y)
    stroke(dot.r, dot.g, dot.b)
    stroke_weight(across)
    point(x, y)
    if beyond == 0:  # the shine
        stroke(*CREAM)
        stroke_weight(6)
        point(x - 4, y - 4)


def draw_player(game: Collectibles) -> None:
    fur = game.player.r, game.player.g, game.player.b
    look.draw_tail(WIDTH // 2, HEIGHT // 2, fur, game.looking, game.time)
    stroke(*fur)
    stroke_weight(2 * PLAYER_RADIUS)
    point(WIDTH // 2, HEIGHT // 2)
    look.draw_face(WIDTH // 2, HEIGHT // 2, fur, game.looking, game.time)


def key_pressed(event: Py5KeyEvent) -> None:
    session.key_pressed(event)  # this looks the key up in KEYS


def key_released(event: Py5KeyEvent) -> None:
    session.key_released(event)


def mouse_moved() -> None:
    session.mouse_moved()


def mouse_pressed() -> None:
    session.mouse_pressed()


def mouse_released() -> None:
    session.mouse_released()


def exiting() -> None:
    session.close()


if __name__ == "__main__":
    run_sketch()
