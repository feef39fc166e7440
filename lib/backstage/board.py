"""Draw walls, paths and signs by tile, in colour for a screen or in black for paper."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lib.drawing import Drawing, Pixel
from lib.palette import CREAM, GOLD, INK, LILAC, NIGHT, ORANGE, Colour
from lib.search import Grid, Tile

BLACK, GREY, WHITE = (0, 0, 0), (165, 165, 165), (255, 255, 255)

LARGEST_TILE = 30  # pixels
SMALLEST_MARK = 7.5  # pixels of radius, so that a letter can be read however small the tiles
EDGE = 1.8  # pixels added to a line by its dark outline, which keeps it clear on any tint
SHADOW_DROP, MARK_RADIUS = 0.2, 0.72  # tiles


class Style(NamedTuple):
    floor: Colour
    wall: Colour
    shadow: Colour | None
    path: Colour
    text: Colour
    wall_width: float  # tiles
    path_width: float  # tiles
    coloured: bool


NIGHT_TIME = Style(NIGHT, LILAC, INK, GOLD, CREAM, wall_width=0.6, path_width=0.4, coloured=True)
PAPER = Style(WHITE, BLACK, None, GREY, BLACK, wall_width=0.22, path_width=0.85, coloured=False)


class Board:
    """A drawing on which things are placed by tile."""

    def __init__(self, grid: Grid, size: int, style: Style) -> None:
        rows, cols = grid.shape
        self.grid, self.style = grid, style
        self.tile_size = min(size / (max(rows, cols) + 1), LARGEST_TILE)  # pixels
        self.radius = max(MARK_RADIUS * self.tile_size, SMALLEST_MARK)
        self.drawing = Drawing(
            (cols + 1) * self.tile_size, (rows + 1) * self.tile_size, style.floor
        )

    def middle(self, tile: Tile, right: float = 0, down: float = 0) -> Pixel:
        """The middle of a tile, or some pixels away from it."""
        row, col = tile
        return (col + 1) * self.tile_size + right, (row + 1) * self.tile_size + down

    def tint(self, tints: Mapping[Tile, Colour]) -> None:
        # Walls are thinner than tiles, so first spread each tint under them, then tidy up.
        for reach in 0.95 * self.tile_size, 0.5 * self.tile_size:
            for tile, colour in tints.items():
                corner = self.middle(tile, -reach, -reach)
                self.drawing.box(corner, self.middle(tile, reach, reach), colour)

    def walls(self) -> None:
        """Join neighbouring wall tiles with lines, and fill in wherever four make a block."""
        grid, width = self.grid, self.style.wall_width * self.tile_size
        lines = [((row, first), (row, last)) for row, first, last in _runs(grid)]
        lines += [((top, col), (end, col)) for col, top, end in _runs(grid.T) if top < end]
        blocks = grid[:-1, :-1] & grid[1:, :-1] & grid[:-1, 1:] & grid[1:, 1:]
        if shadow := self.style.shadow:
            for ends in lines:
                lowered = [self.middle(end, down=SHADOW_DROP * self.tile_size) for end in ends]
                self.drawing.line(lowered, shadow, width)
                self.drawing.line(map(self.middle, ends), shadow, width + EDGE)
        for ends in lines:
            self.drawing.line(map(self.middle, ends), self.style.wall, width)
        for row, first, last in _runs(blocks):
            corner, opposite = self.middle((row, first)), self.middle((row + 1, last + 1))
            self.drawing.box(corner, opposite, self.style.wall)

    def path(self, tiles: Sequence[Tile]) -> None:
        width = self.style.path_width * self.tile_size
        if self.style.shadow:
            self.drawing.line(map(self.middle, tiles), self.style.shadow, width + EDGE)
        self.drawing.line(map(self.middle, tiles), self.style.path, width)

    def disc(self, tile: Tile, letter: str, colour: Colour) -> None:
        ink, fill = (INK, colour) if self.style.coloured else (BLACK, WHITE)
        self.drawing.disc(self.middle(tile), self.radius, ink)
        self.drawing.disc(self.middle(tile), self.radius * 0.87, fill)
        lift = self.radius * 0.1 if letter in ("a", "c", "e") else 0  # these have no tall stroke
        self.drawing.text(self.middle(tile, 0, -lift), letter, self.radius * 1.45, ink)

    def square(self, tile: Tile, letter: str, colour: Colour) -> None:
        edge, fill, ink = (CREAM, colour, INK) if self.style.coloured else (BLACK, BLACK, WHITE)
        for reach, paint in (self.radius * 1.12, edge), (self.radius * 0.96, fill):
            corner, opposite = self.middle(tile, -reach, -reach), self.middle(tile, reach, reach)
            self.drawing.box(corner, opposite, paint, rounding=reach / 5)
        self.drawing.text(self.middle(tile), letter, self.radius * 1.7, ink)

    def fox(self, tile: Tile) -> None:
        ink, fur = (INK, ORANGE) if self.style.coloured else (BLACK, WHITE)
        half_head = [(0, -0.45), (0.35, -0.45), (0.85, -1), (0.85, -0.2), (1, 0.25), (0, 0.95)]
        head = half_head + [(-x, y) for x, y in reversed(half_head)]
        outline = [self.middle(tile, x * self.radius, y * self.radius) for x, y in head]
        self.drawing.polygon(outline, fur)
        self.drawing.line(outline, ink, self.radius * 0.14)
        for x, y in (-0.38, 0.08), (0.38, 0.08), (0, 0.66):  # two eyes and a nose
            centre = self.middle(tile, x * self.radius, y * self.radius)
            self.drawing.disc(centre, self.radius * 0.14, ink)


def _runs(grid: Grid) -> Iterator[tuple[int, int, int]]:
    """Yield the row, first column and last column of each unbroken run of true tiles."""
    changes = np.diff(grid, axis=1, prepend=False, append=False)
    for (row, first), (_, after) in np.argwhere(changes).reshape(-1, 2, 2).tolist():
        yield row, first, after - 1
