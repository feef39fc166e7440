"""The decorations of Collectibles: the floor, the face, the menus' pictures and the X-ray.

collectibles.py calls these, and they never change the game.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

import py5

from lib.cells import Cell
from lib.motion import Spot, clamp, distance, spot_of
from lib.palette import (
    BARK,
    BRICK,
    BRIGHTS,
    CREAM,
    GOLD,
    ICE,
    INK,
    ORANGE,
    PINK,
    SAND,
    Colour,
    mix,
)
from lib.points import Point
from lib.seeds import make_rng
from sketches.collectibles.rules import DOT_RADIUS, PLAYER_RADIUS, TOUCH_REACH, Collectibles
from sketches.collectibles.walls import CELL, Wall, cells_in, post_of
from sketches.common.draw.effects import draw_confetti
from sketches.common.draw.flat import CENTRE, LARGE, RIGHT, draw_frame, draw_label, draw_title
from sketches.common.draw.layout import layout
from sketches.common.draw.patches import Patch, draw_patches
from sketches.common.draw.xray import LegendRow, XRay
from sketches.common.play.clock import minutes_and_seconds
from sketches.common.play.menus import MENU_X
from sketches.common.window_size import HEIGHT, WIDTH

GRASS, MOWN, SHADOW, TUFT = (190, 224, 128), (180, 217, 120), (140, 182, 112), (132, 190, 96)
HEDGE_TOP, HEDGE_SIDE, LEAVES = (72, 160, 84), (40, 112, 84), (112, 190, 92)
BLINK_EVERY, BLINK_SECONDS = 3.0, 0.12

PORTRAIT = 548.0, 262.0  # where the big player stands

MOST_DOTS = 20  # the X-ray marks only the nearest, to keep the picture clear


def draw_floor(left: float, top: float) -> None:
    """A lawn in squares, with tufts and daisies, which show the world scrolling."""
    draw_patches(lawn_of, cells_in(left, top, left + WIDTH, top + HEIGHT), left, top)


@lru_cache(maxsize=256)
def lawn_of(cell: Cell) -> list[Patch]:
    rng, (left, top) = make_rng(0, "lawn", *cell), post_of(cell)
    patches: list[Patch] = [(MOWN, left, top, CELL, CELL)] if sum(cell) % 2 else []
    x, y = left + rng.randint(20, 70), top + rng.randint(28, 80)
    patches += [(TUFT, x + dx, y - tall, 3, tall) for dx, tall in ((0, 6), (4, 10), (8, 7))]
    if rng.random() < 0.45:
        x, y = left + rng.randint(24, 72), top + rng.randint(24, 76)
        petals = rng.choice([CREAM, PINK])
        patches += [(petals, x - 4, y, 12, 4), (petals, x, y - 4, 4, 12), (GOLD, x, y, 4, 4)]
    return patches


def draw_leaves(hedges: list[Wall], left: float, top: float) -> None:
    """Lighter leaves along the top of each wall make it a hedge."""
    draw_patches(leaves_of, hedges, left, top)


def leaves_of(wall: Wall) -> list[Patch]:
    places = [(-5, -5), (19, 0), (38, -7), (60, -2), (81, -6)]  # along the wall, and to its side
    if wall.left == wall.right:
        places = [(aside, along) for along, aside in places]
    return [(LEAVES, wall.left + x, wall.top + y - 4, 7, 7) for x, y in places]


def draw_border() -> None:
    """The far dots wait on this, where they are easier to see than among the hedges."""
    draw_frame(INK)


def draw_heading(title: str, game: Collectibles) -> None:
    """The name, the clock and the count, along the top."""
    draw_label(title, 18, 38, LARGE, GOLD)
    draw_label(f"{game.collected} / {game.total}", WIDTH - 18, 38, LARGE, align=RIGHT)
    draw_label(minutes_and_seconds(game.time), WIDTH / 2, 38, LARGE, align=CENTRE)


def keep_dots_in_sight(places: Iterable[Spot]) -> None:
    """The labels that are drawn after this are faint where they cover a dot."""
    layout.keep_in_sight(places, DOT_RADIUS)


def draw_tail(x: float, y: float, fur: Colour, looking: tuple[int, int], time: float) -> None:
    """What lies behind the round player at (x, y): its shadow, and a bushy tail that wags."""
    py5.no_stroke()
    py5.fill(*INK, 50)
    py5.ellipse(x + 3, y + 19, 40, 14)
    with py5.push_matrix():
        py5.translate(x, y + 10)
        py5.scale(-1 if looking[0] > 0 else 1, 1)  # it trails behind
        py5.rotate(-0.4 + 0.15 * math.sin(time * (16 if any(looking) else 3)))
        py5.fill(*mix(fur, BRICK, 0.45))
        py5.ellipse(22, 0, 30, 19)
        py5.fill(*CREAM)
        py5.quad(27, 0, 31, -8, 45, -3, 32, 7)


def draw_face(x: float, y: float, fur: Colour, looking: tuple[int, int], time: float) -> None:
    """Paws, ears, cheeks and a pointed snout, which make the round player at (x, y) a fox."""
    step = 3 * math.sin(time * 22) * any(looking)
    eye_height = 1.5 if time % BLINK_EVERY > BLINK_EVERY - BLINK_SECONDS else 5.5
    turn = looking[0] * 4  # the snout points the way
    with py5.push_matrix():
        py5.translate(x, y)
        py5.no_stroke()
        for side in -1, 1:
            py5.fill(*BARK)
            py5.ellipse(side * 10, 18 + side * step, 9, 7)
            py5.fill(*fur)
            py5.triangle(side * 16.5, -3, side * 19, -31, side * 2, -16)
            py5.triangle(side * 15, -8, side * 23, 5, side * 8, 8)
            py5.fill(*BARK)
            py5.triangle(side * 18.1, -21, side * 19, -31, side * 12.2, -25)
            py5.triangle(side * 14, -10, side * 15, -20, side * 8, -14)
            py5.fill(*CREAM)
            py5.quad(side * 23, 5, side * 9 + turn, 2, turn, 15, side * 12, 14)
            py5.triangle(side * 12.5, 13.5, turn, 14, turn, 19)
            py5.fill(*INK)
            py5.ellipse(side * 7.5 + turn, -2 + looking[1] * 2, 4.2, eye_height)
        py5.ellipse(turn, 13.5, 6.5, 5)


def draw_portrait(time: float, hop: float) -> None:
    """The player, large, inside a turning ring of dots."""
    x, y = PORTRAIT
    draw_floor(round(time * 24), round(time * 12))
    for colour, across in (HEDGE_SIDE, 340), (HEDGE_TOP, 330), (mix(SAND, CREAM, 0.5), 276):
        py5.fill(*colour)
        py5.circle(x, y + 6 * (colour == HEDGE_SIDE), across)
    for index in range(10):
        angle = time * 0.4 + index * math.tau / 10
        dot_x, dot_y = x + 152 * math.cos(angle), y + 152 * math.sin(angle)
        for colour, across, shift in (INK, 44, 0), (BRIGHTS[index % 5], 36, 0), (CREAM, 10, 6):
            py5.fill(*colour)
            py5.circle(dot_x - shift, dot_y - shift, across)
    with py5.push_matrix():
        py5.translate(x - 20, y + 14 - hop * abs(math.sin(time * 4)))
        py5.scale(3.2)
        draw_tail(0, 0, ORANGE, (0, 0), time)
        py5.fill(*ORANGE)
        py5.circle(0, 0, 2 * PLAYER_RADIUS)
        draw_face(0, 0, ORANGE, (0, 0), time)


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
