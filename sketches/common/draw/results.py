"""What the end screen says about the run that has just ended."""

import math

import py5

from lib.palette import BLUE, CREAM, DUSK, GOLD, GREEN, INK, MIST, PINK, RED, Colour, mix
from sketches.common.draw.flat import (
    CENTRE,
    LARGE,
    NORMAL,
    SMALL,
    draw_label,
    draw_panel,
    draw_text,
)
from sketches.common.play.clock import minutes_and_seconds
from sketches.common.play.medals import MEDALS, Medal, Result, stopwatch
from sketches.common.play.menus import MENU_X, Box
from sketches.common.play.session import Session

PANEL = Box(30, 108, 280, 208)
TEXT_X = 132  # pixels; the medal is to the left of this


def draw_results(session: Session) -> None:
    result = session.referee.result
    if result is None:
        draw_label(f"Time: {minutes_and_seconds(session.game.time)}", MENU_X, 258, align=CENTRE)
        return
    medal = result.medal
    if not draw_panel(PANEL, opacity=255):  # a menu covers it
        return
    draw_medal(medal, 82, 172)
    heading = f"{medal.name} medal" if medal else "No medal"
    draw_text(heading, TEXT_X, 141, NORMAL, mix(medal.colour, CREAM, 0.3) if medal else MIST)
    draw_text(f"Time: {stopwatch(result.time)}", TEXT_X, 175, LARGE - 2)
    lines = remarks(result)
    size = NORMAL if result.saved else SMALL  # smaller, to leave room for the reason
    for row, (line, colour) in enumerate(lines):
        draw_text(
            line, MENU_X, 262 + (row - (len(lines) - 1) / 2) * (size + 6), size, colour, CENTRE
        )


def remarks(result: Result) -> list[tuple[str, Colour]]:
    """What the next medal needs, the best time, and why this one was not kept."""
    goal = result.next_medal or MEDALS[0]
    limit = minutes_and_seconds(goal.limit(result.par) / 10)
    lines = [(f"{goal.name} needs {limit}.", CREAM)]
    if result.is_record:
        lines.append((f"New best time: {stopwatch(result.time)}", GREEN))
    if result.best_before is not None:
        label = "Old best time" if result.is_record else "Best time"
        lines.append(
            (f"{label}: {stopwatch(result.best_before)}", MIST if result.is_record else GOLD)
        )
    if result.unfair:
        lines += [("No record, because", PINK), (f"{result.unfair}.", PINK)]
    elif not result.saved:
        lines.append(("Not saved: see the terminal.", PINK))
    return lines


def draw_medal(medal: Medal | None, x: float, y: float) -> None:
    """A star, a hexagon or a triangle on a ribbon, with its place. No medal is an empty ring."""
    if medal is None:
        for colour, width in (DUSK, 64), (INK, 54):
            py5.fill(*colour)
            py5.circle(x, y - 10, width)
        return
    for side, colour in (-1, BLUE), (1, RED):
        py5.fill(*colour)
        py5.quad(x + side * 28, y - 54, x + side * 10, y - 54, x - side * 8, y, x + side * 10, y)
    draw_outline(medal.corners, x, y + 4, mix(medal.colour, INK, 0.45))
    draw_outline(medal.corners, x, y, medal.colour)
    draw_text(str(MEDALS.index(medal) + 1), x, y, LARGE, INK, CENTRE)


def draw_outline(corners: int, x: float, y: float, colour: Colour) -> None:
    py5.fill(*colour)
    py5.begin_shape()
    for corner in range(corners):
        is_notch = corners == 10 and corner % 2  # every second corner of a star is pulled in
        angle, radius = corner * math.tau / corners, 21 if is_notch else 38
        py5.vertex(x + radius * math.sin(angle), y - radius * math.cos(angle))
    py5.end_shape(py5.CLOSE)
