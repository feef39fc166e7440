"""A map in the corner of the window. It keeps one scale, and unexplored parts are striped."""

import math

import numpy as np
import py5
from numpy.typing import NDArray

from lib.motion import Spot, clamp
from lib.palette import CREAM, INK, LILAC, NIGHT, ORANGE
from lib.search import Grid
from sketches.common.backstage.window import remembered
from sketches.common.draw.flat import draw_diamond, draw_panel, sharpness
from sketches.common.play.hero import Hero
from sketches.common.play.menus import Box

BORDER = 4  # pixels
SMALLEST_TILE = 2.5  # pixels; a map with too many tiles for that scrolls
STRIPE = 4  # pixels
OUTSIDE, WALL, FLOOR, UNSEEN = INK, LILAC, CREAM, NIGHT

Colours = NDArray[np.uint8]  # the red, green and blue of each tile


def explored(walls: Grid, seen: Grid) -> Colours:
    return np.array([UNSEEN, FLOOR, WALL], np.uint8)[seen * (1 + walls)]


@remembered()
def image_for(minimap: "Minimap") -> py5.Py5Image:
    pixels = round(minimap.size * sharpness())
    return py5.create_image(pixels, pixels, py5.RGB)


class Minimap:
    def __init__(self, x: float, y: float, size: int = 123):
        self.x, self.y, self.size = x, y, size
        self.painted: Colours = np.zeros(0, np.uint8)  # the tiles that the image shows
        self.corner = 0, 0  # the spot at its top left
        self.span = 1  # tiles along its side

    def draw(self, tiles: Colours, hero: Hero, fades: bool = True) -> bool:
        """Returns whether it is shown clearly, and so whether to draw marks on it."""
        rows, cols, _ = tiles.shape
        self.span = min(max(rows, cols), int(self.size / SMALLEST_TILE))
        left, top = self.corner = self.first(cols, hero.posx), self.first(rows, hero.posy)
        tiles = tiles[max(top, 0) : top + self.span, max(left, 0) : left + self.span]
        if not np.array_equal(tiles, self.painted):
            self.paint(tiles)
        side = self.size + 2 * BORDER
        strength = draw_panel(Box(self.x - BORDER, self.y - BORDER, side, side), INK, 200, fades)
        if strength == 1:
            py5.image(image_for(self), self.x, self.y, self.size, self.size)
        elif strength:
            py5.tint(255, 255 * strength**2)  # fainter still, since it lies on its panel
            py5.image(image_for(self), self.x, self.y, self.size, self.size)
            py5.no_tint()
        return strength > 0.7

    def first(self, count: int, hero_at: float) -> int:
        """The first of `count` rows or columns to show. A small map is put in the middle."""
        if count <= self.span:
            return -((self.span - count) // 2)
        return int(clamp(hero_at - self.span // 2, 0, count - self.span))

    def paint(self, tiles: Colours) -> None:
        self.painted = tiles
        rows, cols, _ = tiles.shape
        left, top = (max(-each, 0) for each in self.corner)
        square = np.full((self.span, self.span, 3), OUTSIDE, np.uint8)
        square[top : top + rows, left : left + cols] = tiles
        pixels = np.arange(round(self.size * sharpness()))
        stretch = pixels * self.span // len(pixels)
        picture = square[stretch][:, stretch]
        stripes = np.add.outer(pixels, pixels) // round(STRIPE * sharpness()) % 2 == 0
        picture[stripes & (picture == UNSEEN).all(axis=2)] = OUTSIDE
        image_for(self).set_np_pixels(picture, "RGB")

    def mark_hero(self, hero: Hero, time: float) -> None:
        x, y = self.place((hero.posx, hero.posy))
        for colour, size in (INK, 8 + math.sin(time * 6)), (ORANGE, 5):
            py5.fill(*colour)
            draw_diamond(x, y, size)

    def place(self, spot: Spot) -> Spot:
        """Where on the screen a spot of the world is shown. One off the map stays on its edge."""
        x, y = ((spot[axis] - self.corner[axis]) / self.span for axis in (0, 1))
        return self.x + self.size * clamp(x, 0, 1), self.y + self.size * clamp(y, 0, 1)
