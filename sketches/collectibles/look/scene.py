"""The decorations of Collectibles: the floor, the face, and the pictures behind the menus."""

import math

import py5

from lib.palette import BRIGHTS, CREAM, DUSK, GOLD, INK, NIGHT, ORANGE, PINK, Colour, mix
from sketches.collectibles.rules import PLAYER_RADIUS, Collectibles
from sketches.collectibles.walls import CELL, cell_at, post_of
from sketches.common.draw.effects import draw_confetti
from sketches.common.draw.flat import CENTRE, LARGE, RIGHT, draw_label, draw_title
from sketches.common.play.clock import minutes_and_seconds
from sketches.common.play.menus import MENU_X
from sketches.common.window_size import HEIGHT, WIDTH

FLOOR_TILE = mix(NIGHT, DUSK, 0.13)
BLINK_EVERY, BLINK_SECONDS = 3.0, 0.12

PORTRAIT = 548.0, 262.0  # where the big player stands


def draw_floor(left: float, top: float) -> None:
    """A chessboard pattern, which shows the world scrolling even where there are no walls."""
    first_row, first_col = cell_at(left, top)
    py5.fill(*FLOOR_TILE)
    for row in range(first_row, first_row + HEIGHT // CELL + 2):
        for col in range(first_col, first_col + WIDTH // CELL + 2):
            if (row + col) % 2:
                x, y = post_of((row, col))
                py5.rect(x - left, y - top, CELL, CELL)


def draw_heading(title: str, game: Collectibles) -> None:
    """The name, the clock and the count, along the top."""
    draw_label(title, 18, 38, LARGE, GOLD)
    draw_label(f"{game.collected} / {game.total}", WIDTH - 18, 38, LARGE, align=RIGHT)
    draw_label(minutes_and_seconds(game.time), WIDTH / 2, 38, LARGE, align=CENTRE)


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


def draw_portrait(time: float, hop: float) -> None:
    """The player, large, inside a turning ring of dots."""
    x, y = PORTRAIT
    draw_floor(time * 24, time * 12)
    py5.fill(*DUSK, 90)
    py5.circle(x, y, 310)
    for index in range(10):
        angle = time * 0.4 + index * math.tau / 10
        dot_x, dot_y = x + 155 * math.cos(angle), y + 155 * math.sin(angle)
        py5.fill(*INK, 110)
        py5.circle(dot_x, dot_y + 6, 38)
        py5.fill(*BRIGHTS[index % len(BRIGHTS)])
        py5.circle(dot_x, dot_y, 38)
        py5.fill(*CREAM, 190)
        py5.circle(dot_x - 6, dot_y - 6, 10)
    py5.fill(*INK, 110)
    py5.ellipse(x, y + 88, 130, 26)
    y += 8 - hop * abs(math.sin(time * 4))
    py5.fill(*ORANGE)
    py5.circle(x, y, 2 * PLAYER_RADIUS * 4.2)
    draw_face(x, y, ORANGE, (0, 0), time, zoom=4.2)


def draw_start_scene(title: str, time: float) -> None:
    draw_portrait(time, hop=5)
    draw_title(title, MENU_X + 24, 96)
    draw_label("Find every dot.", MENU_X, 172, align=CENTRE)


def draw_end_scene(game: Collectibles, time: float) -> None:
    draw_portrait(time, hop=26)
    draw_confetti(time)
    draw_title("Finished!", MENU_X, 56)
    draw_label(f"Dots: {game.collected} of {game.total}", PORTRAIT[0], 46, align=CENTRE)
