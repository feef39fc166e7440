"""A map in the corner of the window. It keeps one scale, and unexplored parts are striped."""

import math

import numpy as np
import py5
from numpy.typing import NDArray

from lib.motion import Spot, clamp
from lib.palette import CREAM, DUSK, INK, NIGHT, ORANGE
from lib.search import Grid
from sketches.common.backstage.window import remembered
from sketches.common.draw import flat
from sketches.common.draw.layout import layout
from sketches.common.play.hero import Hero
from sketches.common.play.menus import Box

BORDER = 4  # pixels
OPACITY = 200  # of the border, out of 255
SMALLEST_TILE = 2.5  # pixels; a map with too many tiles for that scrolls
STRIPE = 4  # pixels
OUTSIDE, WALL, FLOOR, UNSEEN = INK, DUSK, CREAM, NIGHT

Colours = NDArray[np.uint8]  # the red, green and blue of each tile


def explored(walls: Grid, seen: Grid) -> Colours:
    return np.array([UNSEEN, FLOOR, WALL], np.uint8).take(seen * (1 + walls), axis=0)


@remembered()
def image_for(minimap: "Minimap") -> py5.Py5Image:
    """The map's panel. The map is painted into its middle, so that the two are drawn as one."""
    return flat.new_picture(minimap.box.width, minimap.box.height, INK, OPACITY)


@remembered()
def stripes(pixels: int) -> Grid:
    steps = np.arange(pixels)
    return np.asarray(np.add.outer(steps, steps) // round(STRIPE * flat.sharpness()) % 2 == 0)


class Minimap:
    def __init__(self, x: float, y: float, size: int = 123):
        self.x, self.y, self.size = x, y, size
        self.box = Box(x - BORDER, y - BORDER, size + 2 * BORDER, size + 2 * BORDER)
        self.image: py5.Py5Image | None = None  # a new window has a new one
        self.painted: Colours = np.zeros(0, np.uint8)  # the tiles that the image shows
        self.corner = 0, 0  # the spot at its top left
        self.span = 1  # tiles along its side

    def draw(self, tiles: Colours, hero: Hero, fades: bool = True) -> bool:
        """Returns whether it is shown clearly, and so whether to draw marks on it."""
        rows, cols, _ = tiles.shape
        self.span = min(max(rows, cols), int(self.size / SMALLEST_TILE))
        left, top = self.corner = self.first(cols, hero.posx), self.first(rows, hero.posy)
        tiles = tiles[max(top, 0) : top + self.span, max(left, 0) : left + self.span]
        if self.image is not image_for(self) or not np.array_equal(tiles, self.painted):
            self.paint(tiles)
        image, strength = image_for(self), layout.add_panel(self.box, fades)
        if strength == 1:
            flat.draw_picture(image, self.box)
        elif strength:
            flat.fill_panel(self.box, INK, OPACITY * strength)
            py5.tint(255, 255 * strength**2)  # fainter still, since it lies on its panel
            first, last = self.inside()
            py5.image(image, self.x, self.y, self.size, self.size, first, first, last, last)
            py5.no_tint()
        return strength > 0.7

    def first(self, count: int, hero_at: float) -> int:
        """The first of `count` rows or columns to show. A small map is put in the middle."""
        if count <= self.span:
            return -((self.span - count) // 2)
        return int(clamp(hero_at - self.span // 2, 0, count - self.span))

    def inside(self) -> tuple[int, int]:
        """The pixels of the image at which the map begins and ends, across or down."""
        return round(BORDER * flat.sharpness()), round((BORDER + self.size) * flat.sharpness())

    def paint(self, tiles: Colours) -> None:
        self.image, self.painted = image_for(self), tiles
        rows, cols, _ = tiles.shape
        left, top = (max(-each, 0) for each in self.corner)
        square = np.full((self.span, self.span, 3), OUTSIDE, np.uint8)
        square[top : top + rows, left : left + cols] = tiles
        first, last = self.inside()
        stretch = np.arange(last - first) * self.span // (last - first)
        unseen = (square == UNSEEN).all(axis=2).take(stretch, 0).take(stretch, 1)
        picture = np.insert(square, 0, 255, axis=2).take(stretch, 0).take(stretch, 1)
        picture[unseen & stripes(last - first)] = 255, *OUTSIDE  # an image's opacity comes first
        self.image.load_np_pixels()
        self.image.np_pixels[first:last, first:last] = picture
        self.image.update_np_pixels()

    def mark_hero(self, hero: Hero, time: float) -> None:
        x, y = self.place((hero.posx, hero.posy))
        for colour, size in (INK, 8 + math.sin(time * 6)), (ORANGE, 5):
            py5.fill(*colour)
            flat.draw_diamond(x, y, size)

    def place(self, spot: Spot) -> Spot:
        """Where on the screen a spot of the world is shown. One off the map stays on its edge."""
        x, y = ((spot[axis] - self.corner[axis]) / self.span for axis in (0, 1))
        return self.x + self.size * clamp(x, 0, 1), self.y + self.size * clamp(y, 0, 1)
