"""Pictures of mazes, levels and dungeons, for notebooks and for paper.

    picture(maze, path=maze.solve((1, 1), (9, 15)))
    picture(level, tints=shades(level.maze.distances(level.start)))

Colour never carries a meaning by itself: a key is a disc with a small letter, and its door is
a square with the capital.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from PIL import Image

from lib.drawing import Drawing, Pixel, png_of
from lib.palette import CREAM, DUSK, GOLD, INK, LILAC, NIGHT, ORANGE, RED, Colour, mix
from lib.search import Grid, Tile
from lib.signs import Scene

__all__ = ["gallery", "picture", "shades"]

SIZE, CAPTION_HEIGHT = 480, 30  # pixels
LARGEST_PREVIEW = 201  # tiles a side that a notebook shows in full detail

BLACK, GREY, WHITE = (0, 0, 0), (165, 165, 165), (255, 255, 255)

LARGEST_TILE = 30  # pixels
SMALLEST_MARK = 7.5  # pixels of radius, so that a letter can be read however small the tiles
EDGE = 1.8  # pixels added to a line by its dark outline, which keeps it clear on any tint
SHADOW_DROP, MARK_RADIUS = 0.2, 0.72  # tiles


class Style(NamedTuple):
    """In colour for a screen, or in black for paper."""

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


@runtime_checkable
class Drawable(Protocol):
    """Anything that can say what it looks like: a Maze, a Level or a Dungeon."""

    def scene(self) -> Scene: ...


def picture(
    thing: Drawable,
    *,
    path: Sequence[Tile] = (),
    tints: Mapping[Tile, Colour] | None = None,
    labels: Mapping[Tile, str] | None = None,
    size: int = SIZE,
    style: Style = NIGHT_TIME,
) -> Drawing:
    """Draw it at most `size` pixels a side, with a path, tinted floor, and letters on tiles."""
    if not isinstance(thing, Drawable):
        raise TypeError(f"a picture needs a Maze, a Level or a Dungeon, not {thing!r:.60}")
    if not all(each is None or isinstance(each, Mapping) for each in (tints, labels)):
        raise TypeError("tints and labels must be dictionaries, such as labels={(1, 1): 'S'}")
    scene = thing.scene()
    board = Board(scene.grid, size, style)
    board.tint(dict.fromkeys(scene.danger, mix(style.floor, RED, 0.35)))
    board.tint(tints or {})
    board.walls()
    if path:
        board.path(path)
    if scene.hero is not None:
        board.fox(scene.hero)
    for sign in scene.squares:
        board.square(sign.tile, sign.letter, sign.colour)
    for sign in scene.discs:
        board.disc(sign.tile, sign.letter, sign.colour)
    for tile, label in (labels or {}).items():
        board.disc(tile, label, CREAM)
    return board.drawing


def preview(thing: Drawable) -> bytes:
    """The PNG that a notebook shows. A huge maze gets one pixel for each tile."""
    grid = thing.scene().grid
    if max(grid.shape) <= LARGEST_PREVIEW:
        return picture(thing, size=max(SIZE, 4 * max(grid.shape))).png()
    image = Image.fromarray(grid.astype(np.uint8))
    image.putpalette([*NIGHT, *LILAC])
    return png_of(image)


def gallery(
    drawings: Mapping[str, Drawing], columns: int = 4, style: Style = NIGHT_TIME
) -> Drawing:
    """Several drawings in rows, each under its caption."""
    if not isinstance(drawings, Mapping) or not all(
        isinstance(each, Drawing) for each in drawings.values()
    ):
        raise TypeError("a gallery needs captions and pictures: gallery({'Mine': picture(maze)})")
    if not drawings or columns < 1:
        raise ValueError("a gallery needs at least one drawing and one column")
    width = max(each.width for each in drawings.values())
    height = max(each.height for each in drawings.values()) + CAPTION_HEIGHT
    columns = min(columns, len(drawings))
    sheet = Drawing(columns * width, math.ceil(len(drawings) / columns) * height, style.floor)
    for index, (caption, each) in enumerate(drawings.items()):
        left, top = index % columns * width, index // columns * height
        sheet.text((left + width / 2, top + CAPTION_HEIGHT * 0.65), str(caption), 17, style.text)
        sheet.paste(each, left + (width - each.width) / 2, top + CAPTION_HEIGHT)
    return sheet


def shades(numbers: Mapping[Tile, float]) -> dict[Tile, Colour]:
    """Tints for numbered tiles: from light at 0, through orange, to dark at the largest."""
    if not isinstance(numbers, Mapping):
        raise TypeError("shades needs a number for each tile, as in shades(maze.distances(start))")
    stops = np.array([CREAM, GOLD, ORANGE, RED, mix(RED, DUSK, 0.6), NIGHT])
    along = np.linspace(0, max(numbers.values(), default=0) or 1, len(stops))
    channels = [np.interp(list(numbers.values()), along, each).round() for each in stops.T]
    colours = [(int(r), int(g), int(b)) for r, g, b in zip(*channels, strict=True)]
    return dict(zip(numbers, colours, strict=True))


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
