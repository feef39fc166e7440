"""The X-ray of Collectibles: the threshold, the clamping, and the fields of two Points."""

from lib.motion import clamp, distance, spot_of
from lib.palette import CREAM, GOLD, ICE
from lib.points import Point
from sketches.collectibles.rules import TOUCH_REACH, Collectibles
from sketches.common.draw.xray import LegendRow, XRay
from sketches.common.window_size import HEIGHT, WIDTH

MOST_DOTS = 20  # only the nearest are marked, to keep the picture clear


def draw_xray(game: Collectibles, view_x: float, view_y: float) -> None:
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
