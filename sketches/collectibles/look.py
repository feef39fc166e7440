"""The decorations of Collectibles: the floor, the face, the menus' pictures and the X-ray.

collectibles.py calls these, and they never change the game.
"""

import math
from collections.abc import Iterable

import py5

from lib.motion import Spot, clamp, distance, spot_of
from lib.palette import BRIGHTS, CREAM, DUSK, GOLD, ICE, INK, NIGHT, ORANGE, PINK, Colour, mix
from lib.points import Point
from sketches.collectibles.rules import DOT_RADIUS, PLAYER_RADIUS, TOUCH_REACH, Collectibles
from sketches.collectibles.walls import CELL, cell_at, post_of
from sketches.common.draw.effects import draw_confetti
from sketches.common.draw.flat import CENTRE, LARGE, RIGHT, draw_label, draw_title
from sketches.common.draw.layout import layout
from sketches.common.draw.xray import LegendRow, XRay
from sketches.common.play.clock import minutes_and_seconds
from sketches.common.play.menus import MENU_X
from sketches.common.window_size import HEIGHT, WIDTH

FLOOR_TILE = mix(NIGHT, DUSK, 0.13)
BLINK_EVERY, BLINK_SECONDS = 3.0, 0.12

PORTRAIT = 548.0, 262.0  # where the big player stands

MOST_DOTS = 20  # the X-ray marks only the nearest, to keep the picture clear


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


def keep_dots_in_sight(places: Iterable[Spot]) -> None:
    """The labels that are drawn after this are faint where they cover a dot."""
    layout.keep_in_sight(places, DOT_RADIUS)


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


def draw_xray(game: Collectibles, view_x: float, view_y: float) -> None:
    """The threshold, the clamping, and the fields of two Points."""
    xray, player = XRay(lambda x, y: (x - view_x, y - view_y)), game.player
    dots = sorted(game.visible_dots(), key=lambda dot: distance(player, dot))[:MOST_DOTS]
    dots_glide = game.threshold < TOUCH_REACH  # otherwise they are counted before they glide
    for dot in dots:
        shown_at = clamp(dot.posx, view_x, view_x + WIDTH), clamp(dot.posy, view_y, view_y + HEIGHT)
        if shown_at == spot_of(dot):
            xray.circle(shown_at, game.threshold, CREAM)
            if dots_glide:
                xray.circle(shown_at, TOUCH_REACH, ICE)
        else:
            xray.line([spot_of(player), shown_at], GOLD)
    xray.circle(spot_of(player), 1, CREAM)

    flag = f"get_is_finished() = {player.get_is_finished()}"
    xray.panel("player: PlayerPoint", [*fields_of(player), flag], 18, 70)
    # A dot that has just been collected stays in the panel, so that you see its flag change.
    reach = max(TOUCH_REACH, game.threshold)
    shown = [dot for dot in game.dots if dot.get_is_visible() or distance(player, dot) < reach]
    if shown:
        dot = min(shown, key=lambda dot: distance(player, dot))
        x, y = dot.posx - view_x, dot.posy - view_y
        lines = [
            *fields_of(dot),
            f"get_is_visible() = {dot.get_is_visible()}",
            f"distance = {distance(player, dot):.0f}",
            f"on screen: {x:.0f}, {y:.0f}",
            f"clamped: {clamp(x, 0, WIDTH):.0f}, {clamp(y, 0, HEIGHT):.0f}",
        ]
        xray.panel("nearest: CollectiblePoint", lines, 516, 70)
        xray.note(
            "nearest", (view_x + clamp(x, 50, WIDTH - 50), view_y + clamp(y, 62, HEIGHT)), ICE
        )
    legend: list[LegendRow] = [
        ("circle", CREAM, f"Counted within {game.threshold} pixels (threshold)")
    ]
    if dots_glide:
        legend.append(("circle", ICE, f"Glides in from {TOUCH_REACH} pixels"))
    xray.legend([*legend, ("line", GOLD, "Points to a dot outside the window")])


def fields_of(point: Point) -> list[str]:
    return [
        f"posx, posy = {point.posx}, {point.posy}",
        f"r, g, b = {point.r}, {point.g}, {point.b}",
    ]
