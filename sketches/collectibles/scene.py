"""The trimmings of Collectibles: the floor, the player's face, and the start and end scenes."""

import math

from sketches.collectibles.rules import PLAYER_RADIUS, Collectibles
from sketches.collectibles.walls import CELL, cell_at, post_of
from sketches.common.clock import minutes_and_seconds
from sketches.common.effects import draw_confetti
from sketches.common.menus import MENU_X
from sketches.common.palette import (
    BRIGHTS,
    CREAM,
    DUSK,
    HEIGHT,
    INK,
    NIGHT,
    ORANGE,
    PINK,
    WIDTH,
    Colour,
    mix,
)
from sketches.common.pen import CENTRE, Pen

FLOOR_TILE = mix(NIGHT, DUSK, 0.13)
PORTRAIT = 548.0, 262.0  # where the big player stands on the start and end scenes
BLINK_EVERY, BLINK_SECONDS = 3.0, 0.12


def draw_floor(pen: Pen, left: float, top: float) -> None:
    """A chequer of cells, which shows the world scrolling even where there are no walls."""
    first_col, first_row = cell_at(left, top)
    pen.sketch.fill(*FLOOR_TILE)
    for row in range(first_row, first_row + HEIGHT // CELL + 2):
        for col in range(first_col, first_col + WIDTH // CELL + 2):
            if (row + col) % 2:
                x, y = post_of((col, row))
                pen.sketch.rect(x - left, y - top, CELL, CELL)


def draw_face(
    pen: Pen,
    x: float,
    y: float,
    fur: Colour,
    looking: tuple[int, int],
    time: float,
    zoom: float = 1,
) -> None:
    """Ears, feet and a face, for the round player at (x, y)."""
    sketch = pen.sketch
    step = 3 * math.sin(time * 22) * any(looking)
    eye_height = 1.5 if time % BLINK_EVERY > BLINK_EVERY - BLINK_SECONDS else 7
    with sketch.push_matrix():
        sketch.translate(x, y)
        sketch.scale(zoom)
        sketch.no_stroke()
        for side in -1, 1:
            sketch.fill(*fur)
            sketch.triangle(side * 16, -5, side * 15, -24, side * 2, -16)
            sketch.fill(*PINK)
            sketch.triangle(side * 13, -11, side * 13, -19, side * 7, -15)
            sketch.fill(*CREAM)
            sketch.ellipse(side * 8, 16 + side * step, 10, 6)
        sketch.translate(looking[0] * 4, looking[1] * 3)
        sketch.ellipse(0, 5, 15, 10)
        sketch.fill(*INK)
        sketch.ellipse(0, 3, 4.5, 3.2)
        for side in -1, 1:
            sketch.ellipse(side * 7, -3, 5, eye_height)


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
