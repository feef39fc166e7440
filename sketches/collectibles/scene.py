"""The decorations of Collectibles: the floor and the player's face."""

import math

import py5

from lib.palette import CREAM, DUSK, INK, NIGHT, PINK, Colour, mix
from sketches.collectibles.walls import CELL, cell_at, post_of
from sketches.common.window_size import HEIGHT, WIDTH

FLOOR_TILE = mix(NIGHT, DUSK, 0.13)
BLINK_EVERY, BLINK_SECONDS = 3.0, 0.12


def draw_floor(left: float, top: float) -> None:
    """A chessboard pattern, which shows the world scrolling even where there are no walls."""
    first_row, first_col = cell_at(left, top)
    py5.fill(*FLOOR_TILE)
    for row in range(first_row, first_row + HEIGHT // CELL + 2):
        for col in range(first_col, first_col + WIDTH // CELL + 2):
            if (row + col) % 2:
                x, y = post_of((row, col))
                py5.rect(x - left, y - top, CELL, CELL)


def draw_face(
    x: float,
    y: float,
    fur: Colour,
    looking: tuple[int, int],
    time: float,
    zoom: float = 1,
) -> None:
    """Ears, feet and a face, for the round player at (x, y)."""
    step = 3 * math.sin(time * 22) * any(looking)
    eye_height = 1.5 if time % BLINK_EVERY > BLINK_EVERY - BLINK_SECONDS else 7
    with py5.push_matrix():
        py5.translate(x, y)
        py5.scale(zoom)
        py5.no_stroke()
        for side in -1, 1:
            py5.fill(*fur)
            py5.triangle(side * 16, -5, side * 15, -24, side * 2, -16)
            py5.fill(*PINK)
            py5.triangle(side * 13, -11, side * 13, -19, side * 7, -15)
            py5.fill(*CREAM)
            py5.ellipse(side * 8, 16 + side * step, 10, 6)
        py5.translate(looking[0] * 4, looking[1] * 3)
        py5.ellipse(0, 5, 15, 10)
        py5.fill(*INK)
        py5.ellipse(0, 3, 4.5, 3.2)
        for side in -1, 1:
            py5.ellipse(side * 7, -3, 5, eye_height)
