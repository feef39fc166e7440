"""The pictures behind the start and end menus of Collectibles."""

import math

from lib.palette import (
    BRIGHTS,
    CREAM,
    DUSK,
    INK,
    ORANGE,
)
from sketches.collectibles.rules import PLAYER_RADIUS, Collectibles
from sketches.collectibles.scene import draw_face, draw_floor
from sketches.common.clock import minutes_and_seconds
from sketches.common.effects import draw_confetti
from sketches.common.menus import MENU_X
from sketches.common.pen import CENTRE, Pen

PORTRAIT = 548.0, 262.0  # where the big player stands


def draw_portrait(pen: Pen, time: float, hop: float) -> None:
    """The player, large, inside a turning ring of dots."""
    sketch, (x, y) = pen.sketch, PORTRAIT
    draw_floor(pen, time * 24, time * 12)
    sketch.fill(*DUSK, 90)
    sketch.circle(x, y, 310)
    for index in range(10):
        angle = time * 0.4 + index * math.tau / 10
        dot_x, dot_y = x + 155 * math.cos(angle), y + 155 * math.sin(angle)
        sketch.fill(*INK, 110)
        sketch.circle(dot_x, dot_y + 6, 38)
        sketch.fill(*BRIGHTS[index % len(BRIGHTS)])
        sketch.circle(dot_x, dot_y, 38)
        sketch.fill(*CREAM, 190)
        sketch.circle(dot_x - 6, dot_y - 6, 10)
    sketch.fill(*INK, 110)
    sketch.ellipse(x, y + 88, 130, 26)
    y += 8 - hop * abs(math.sin(time * 4))
    sketch.fill(*ORANGE)
    sketch.circle(x, y, 2 * PLAYER_RADIUS * 4.2)
    draw_face(pen, x, y, ORANGE, (0, 0), time, zoom=4.2)


def draw_start_scene(pen: Pen, time: float) -> None:
    draw_portrait(pen, time, hop=5)
    pen.title("Collectibles", MENU_X + 24, 96)
    pen.label("Find every dot.", MENU_X, 172, align=CENTRE)


def draw_end_scene(pen: Pen, game: Collectibles, time: float) -> None:
    draw_portrait(pen, time, hop=26)
    draw_confetti(pen, time)
    pen.title("Finished!", MENU_X, 130)
    pen.label(f"Dots: {game.collected} of {len(game.dots)}", MENU_X, 215, align=CENTRE)
    pen.label(f"Time: {minutes_and_seconds(game.time)}", MENU_X, 258, align=CENTRE)
