"""A map in the corner of the HUD, which shows only what the hero has seen."""

import numpy as np

from lib.motion import Spot, clamp
from lib.search import Grid
from sketches.common.hero import Hero
from sketches.common.menus import Box
from sketches.common.palette import DUSK, INK, MIST, ORANGE
from sketches.common.pen import Pen

SIZE = 124  # pixels
MOST_TILES = 41  # along a side; on a larger map it scrolls
BORDER = 6
SHADES = np.array([INK, DUSK, MIST], dtype=np.uint8)  # unseen, wall, floor


class Minimap:
    def __init__(self, pen: Pen, x: float, y: float):
        self.pen = pen
        self.box = Box(x, y, SIZE, SIZE)
        self.pixels = round(SIZE * pen.sharpness)
        self.image = pen.sketch.create_image(self.pixels, self.pixels, pen.sketch.RGB)
        self.painted: Grid = np.zeros(0, bool)  # the tiles that the image shows
        self.corner = 0.0, 0.0  # the spot at its top left
        self.span = 1  # tiles along its side

    def draw(self, walls: Grid, seen: Grid, hero: Hero) -> None:
        self.span = min(max(walls.shape), MOST_TILES)
        top, left = (
            int(clamp(at - self.span // 2, 0, max(0, length - self.span)))
            for at, length in zip((hero.posy, hero.posx), walls.shape, strict=True)
        )
        view = np.s_[top : top + self.span, left : left + self.span]
        tiles = np.where(seen[view], np.where(walls[view], 1, 2), 0)
        self.corner = left - (self.span - tiles.shape[1]) // 2, top - (self.span - len(tiles)) // 2
        if not np.array_equal(tiles, self.painted):
            self.paint(tiles)
        x, y, _, _ = self.box
        self.pen.panel(
            Box(x - BORDER, y - BORDER, SIZE + 2 * BORDER, SIZE + 2 * BORDER), opacity=255
        )
        self.pen.sketch.image(self.image, *self.box)
        x, y = self.place((hero.posx, hero.posy))
        for colour, half in (INK, 5), (ORANGE, 3):
            self.pen.sketch.fill(*colour)
            self.pen.sketch.square(x - half, y - half, 2 * half)

    def paint(self, tiles: Grid) -> None:
        self.painted = tiles
        spare = [self.span - length for length in tiles.shape]
        square = np.pad(tiles, [(each // 2, each - each // 2) for each in spare])
        stretch = np.arange(self.pixels) * self.span // self.pixels
        self.image.set_np_pixels(SHADES[square[stretch][:, stretch]], "RGB")

    def place(self, spot: Spot) -> Spot:
        """Where on the screen a spot of the world is shown. One off the map stays on its edge."""
        x, y = ((spot[axis] - self.corner[axis]) / self.span for axis in (0, 1))
        return self.box.x + SIZE * clamp(x, 0, 1), self.box.y + SIZE * clamp(y, 0, 1)
