"""Drawing what the rules see: outlines and notes in world units, laid over the picture."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import py5

from lib.motion import Spot, along
from lib.palette import CREAM, GOLD, INK, Colour
from lib.search import Tile
from sketches.common.draw import flat
from sketches.common.draw.flat import SMALL
from sketches.common.draw.layout import layout
from sketches.common.play.menus import Box

DIMMING = 110  # opacity, of 255, of the shade over the ordinary picture
CIRCLE_POINTS = 24
LINE = 21  # pixels between the lines of a panel
# How many sides each shape of the legend is drawn with, and the angle of its first corner.
LEGEND_SHAPES = {"circle": (12, 0.0), "square": (4, math.pi / 4), "line": (2, 0.0)}

LegendRow = tuple[str, Colour, str]  # a shape, its colour and its meaning


class XRay:
    def __init__(self, to_screen: Callable[[float, float], Spot]):
        self.to_screen = to_screen
        flat.draw_veil(INK, DIMMING)

    def line(self, spots: Sequence[Spot], colour: Colour) -> None:
        self.outline([self.to_screen(*spot) for spot in spots], colour)

    def circle(self, centre: Spot, radius: float, colour: Colour) -> None:
        angles = [math.tau * index / CIRCLE_POINTS for index in range(CIRCLE_POINTS + 1)]
        self.line([along(centre, angle, radius) for angle in angles], colour)

    def square(self, tile: Tile, colour: Colour) -> None:
        corners = corners_of(tile)
        self.line([*corners, corners[0]], colour)

    def shade(self, tile: Tile, colour: Colour) -> None:
        py5.fill(*colour, 120)
        py5.quad(*(xy for corner in corners_of(tile) for xy in self.to_screen(*corner)))

    def note(self, words: str, spot: Spot, colour: Colour) -> None:
        x, y = self.to_screen(*spot)
        flat.add_tag(words, x, y - 46, colour)

    def outline(self, places: Sequence[Spot], colour: Colour) -> None:
        py5.stroke(*colour)
        py5.stroke_weight(2)
        for start, end in pairwise(places):
            py5.line(*start, *end)
        py5.no_stroke()

    def panel(self, title: str, lines: Sequence[str], x: float, y: float, indent: int = 0) -> None:
        widths = [flat.width_of(line, SMALL) + indent for line in lines]
        width = max([flat.width_of(title, SMALL), *widths])
        py5.flush()  # or P3D would hold the lines back, and draw them over the panel
        flat.draw_panel(Box(x, y, width + 20, LINE * (len(lines) + 1) + 10), fades=False)
        flat.draw_text(title, x + 10, y + 15, SMALL, GOLD)
        for row, line in enumerate(lines, start=1):
            flat.draw_text(line, x + 10 + indent, y + 15 + LINE * row, SMALL, CREAM)

    def legend(self, rows: Sequence[LegendRow], x: float = 50) -> None:
        top = 433 - LINE * len(rows)
        self.panel("X-ray (X)", [meaning for _, _, meaning in rows], x, top, indent=24)
        for row, (shape, colour, _) in enumerate(rows, start=1):
            sides, first = LEGEND_SHAPES[shape]
            centre = x + 18, top + 15 + LINE * row
            angles = [first + math.tau * index / sides for index in range(sides + 1)]
            if not layout.hides(*centre):
                self.outline([along(centre, angle, 8) for angle in angles], colour)
        py5.flush()


def corners_of(tile: Tile) -> list[Spot]:
    row, col = tile
    return [(col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)]
