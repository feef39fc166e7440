"""Collectibles: steer through endless walls and collect every dot.

The numbered comments are the six rules of the assignment.

Things to try: more dots, a threshold of 80, a bigger dot for each one collected.
"""

import sys
from itertools import cycle
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # so that Python finds lib

from py5 import (
    Py5KeyEvent,
    background,
    get_current_sketch,
    line,
    no_stroke,
    point,
    run_sketch,
    size,
    stroke,
    stroke_weight,
)

from lib.motion import clamp
from lib.points import CollectiblePoint, PlayerPoint
from sketches.collectibles.rules import DOT_RADIUS, PLAYER_RADIUS, Collectibles, random_places
from sketches.collectibles.scene import draw_end_scene, draw_face, draw_floor, draw_start_scene
from sketches.collectibles.session import CollectiblesOptions, CollectiblesSession
from sketches.collectibles.walls import THICKNESS, walls_in
from sketches.common.crashes import close_on_error
from sketches.common.options import read_options
from sketches.common.palette import BRIGHTS, CREAM, GOLD, HEIGHT, INK, LILAC, NIGHT, ORANGE, WIDTH
from sketches.common.pen import LARGE, RIGHT
from sketches.common.session import Screen
from sketches.common.window import Window

SEED = None  # a word such as "maple" gives everyone the same world
COUNT = 15  # dots, from 1 to 500
SCALE = 1  # 2 doubles the window
DOT_THRESHOLD = 4  # 5. A dot nearer than this many pixels is counted, and turns invisible.


def make_game(seed: str) -> Collectibles:
    # 1. An unfinished player in the middle, and a list of visible dots at random places.
    player = PlayerPoint(WIDTH // 2, HEIGHT // 2, *ORANGE, finished=False)
    dots = [
        CollectiblePoint(x, y, r, g, b, is_visible=True)
        for (x, y), (r, g, b) in zip(random_places(seed, options.count), cycle(BRIGHTS))
    ]
    return Collectibles(seed, player, dots, DOT_THRESHOLD)


options = read_options(CollectiblesOptions, __file__, seed=SEED, count=COUNT, scale=SCALE)
session = CollectiblesSession(options, make_game)
window: Window


# py5-run-sketch finds a sketch by this line, and would not know it with "-> None".
def settings():  # type: ignore[no-untyped-def]
    close_on_error(get_current_sketch())
    size(int(WIDTH * options.scale), int(HEIGHT * options.scale))


def setup() -> None:
    global window
    window = Window(get_current_sketch(), session)


def draw() -> None:
    window.run_rules()  # 3 and 5. The arrows move and dots are collected: see rules.py.
    game, pen = session.game, window.pen
    background(*NIGHT)  # 2. The background, then the walls, dots, player and name.
    pen.begin()
    if session.screen is Screen.START:
        draw_start_scene(pen, window.time)
    elif game.player.get_is_finished():  # 6. The last dot finishes the game.
        draw_end_scene(pen, game, window.time)
    else:
        # 3. The window's corner moves with the player, so the world scrolls and the player stays.
        left, top = game.player.posx - WIDTH // 2, game.player.posy - HEIGHT // 2
        draw_floor(pen, left, top)
        draw_walls(game, left, top)
        draw_player(game)
        pen.label("Collectibles", 18, 38, LARGE, GOLD)
        pen.label(f"{game.collected} / {len(game.dots)}", WIDTH - 18, 38, LARGE, align=RIGHT)  # 6.
        for dot in game.dots:
            if dot.get_is_visible():
                draw_dot(dot, left, top)
        no_stroke()
        window.effects.draw_bursts(lambda x, y: (x - left, y - top))
    window.finish_frame()


def draw_walls(game: Collectibles, left: float, top: float) -> None:
    walls = walls_in(game.seed, left, top - THICKNESS, left + WIDTH, top + HEIGHT)
    stroke_weight(THICKNESS)
    for colour, drop in (INK, 6), (LILAC, 0):  # first the shadows, a little lower
        stroke(*colour)
        for wall in walls:
            line(
                wall.left - left, wall.top - top + drop, wall.right - left, wall.bottom - top + drop
            )


def draw_dot(dot: CollectiblePoint, left: float, top: float) -> None:
    # 4. A dot outside the window waits on its border, and so shows the way.
    x = clamp(dot.posx - left, 0, WIDTH)
    y = clamp(dot.posy - top, 0, HEIGHT)
    on_border = x in (0, WIDTH) or y in (0, HEIGHT)
    stroke(dot.r, dot.g, dot.b)
    stroke_weight(2 * DOT_RADIUS + 8 * on_border)  # larger there, as only half of it shows
    point(x, y)
    if not on_border:  # only a dot that is really there shines
        stroke(*CREAM)
        stroke_weight(5)
        point(x - 3, y - 3)


def draw_player(game: Collectibles) -> None:
    stroke(*INK)
    stroke_weight(2 * PLAYER_RADIUS)
    point(WIDTH // 2, HEIGHT // 2 + 6)  # the shadow
    stroke(game.player.r, game.player.g, game.player.b)
    point(WIDTH // 2, HEIGHT // 2)
    draw_face(window.pen, WIDTH // 2, HEIGHT // 2, game.looking, game.time)


def key_pressed(event: Py5KeyEvent) -> None:
    window.key_pressed(event)


def key_released(event: Py5KeyEvent) -> None:
    window.key_released(event)


def mouse_moved() -> None:
    session.point_at(*window.pointer)


def mouse_pressed() -> None:
    session.click(*window.pointer)


def exiting() -> None:
    window.close()


if __name__ == "__main__":
    run_sketch()
