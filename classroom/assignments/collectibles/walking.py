"""Find the walls in what a sketch draws, and walk among them with the arrow keys."""

from typing import Any

from classroom.homework import expect
from classroom.testing.drawn import Box
from classroom.testing.playing import Play

ARROWS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
OPPOSITE = {"right": "left", "left": "right", "down": "up", "up": "down"}
SHORTEST_WALL = 15  # pixels
STALLED = 6  # frames with no progress


def dots_of(play: Play) -> list[Any]:
    dots = play["dots"]
    expect(isinstance(dots, list) and dots, "`dots` must be a list, which setup() fills with dots.")
    return list(dots)


def park_dots(play: Play) -> tuple[int, int]:
    """Put every dot in one place, far from the player and the edges, and say where."""
    x, y = play.width // 4, play.height // 4
    for dot in play["dots"]:
        dot.posx, dot.posy = x, y
        dot.set_is_visible(True)
    return x, y


def walls_of(play: Play) -> list[Box]:
    """Lines and long thin rectangles in the window. Failing those, square blocks."""
    texts = [text.screen for text in play.texts]
    lines = [line.box for line in play.shapes("line") if min(line.box.width, line.box.height) < 1]
    blocks = [
        block.box
        for block in play.shapes("rect", "square")
        if not any(block.box.contains(*text) for text in texts)  # that is a panel behind some text
        and min(block.box.width, block.box.height) < play.height / 4
    ]
    thin = [box for box in blocks if max(box.width, box.height) >= 2 * min(box.width, box.height)]

    def in_window(boxes: list[Box]) -> list[Box]:
        return [
            box
            for box in boxes
            if max(box.width, box.height) >= SHORTEST_WALL
            and max(box.left, 0) <= min(box.right, play.width)
            and max(box.top, 0) <= min(box.bottom, play.height)
        ]

    return in_window(lines + thin) or in_window(blocks)


def lies_across(wall: Box, arrow: str) -> bool:
    return wall.height >= wall.width if ARROWS[arrow][0] else wall.width >= wall.height


def offset_to(play: Play, wall: Box, arrow: str) -> tuple[float, float]:
    """How far ahead of the player a wall's middle is, and how far to the right or below."""
    x, y = wall.centre[0] - play.width / 2, wall.centre[1] - play.height / 2
    dx, dy = ARROWS[arrow]
    return (x * dx, y) if dx else (y * dy, x)


def walk(play: Play, arrow: str, pixels: float) -> float:
    """Hold an arrow until the player has gone this far, or stops. Return how far it went.

    The dots are our measuring tape, since they slide the other way.
    """
    dot, (dx, dy) = dots_of(play)[0], ARROWS[arrow]

    def one_frame(is_held: bool) -> float:
        x, y = park_dots(play)
        if is_held:
            play.press(arrow)  # in every frame, for a sketch that moves in key_pressed()
        play.frames()
        return float((x - dot.posx) * dx + (y - dot.posy) * dy)

    gone, furthest, stalled = 0.0, 0.0, 0
    while gone < pixels and stalled < STALLED:
        gone += one_frame(is_held=True)
        furthest, stalled = (gone, 0) if gone > furthest + 0.5 else (furthest, stalled + 1)
    play.release(arrow)
    return gone + one_frame(is_held=False)
