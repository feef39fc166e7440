"""The trimmings of Collectibles: the floor and the player's face."""

import math

from lib.palette import (
    CREAM,
    DUSK,
    HEIGHT,
    INK,
    NIGHT,
    PINK,
    WIDTH,
    Colour,
    mix,
)
from sketches.collectibles.walls import CELL, cell_at, post_of
from sketches.common.pen import Pen

FLOOR_TILE = mix(NIGHT, DUSK, 0.13)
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
