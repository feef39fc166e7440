"""Pictures of mazes, levels and dungeons, for notebooks and for paper.

    picture(maze, path=maze.solve((1, 1), (9, 15)))
    picture(level, tints=shades(level.maze.distances(level.start)))

Colour never carries a meaning by itself: a key is a disc with a small letter, and its door is
a square with the capital.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

import numpy as np
from PIL import Image

from lib.backstage.board import NIGHT_TIME, Board, Style
from lib.backstage.scene import Scene
from lib.drawing import Drawing, png_of
from lib.palette import CREAM, DUSK, GOLD, LILAC, NIGHT, ORANGE, RED, Colour, mix
from lib.search import Tile

__all__ = ["gallery", "picture", "shades"]

SIZE, CAPTION_HEIGHT = 480, 30  # pixels
LARGEST_PREVIEW = 201  # tiles a side that a notebook shows in full detail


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
