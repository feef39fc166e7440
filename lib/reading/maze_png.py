"""Read a maze from a picture of black walls on white."""

import sys
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lib.maze import Maze
from lib.reading.maze_marks import MarkedMaze, edge, has_outer_wall
from lib.search import Grid

MAX_PIXELS_A_SIDE = 4100
DARK, LIGHT = 100, 155  # red, green and blue are all below DARK in black, and above LIGHT in white


def read_picture(path: Path) -> MarkedMaze:
    """Return the maze in a picture, without the white margin around it."""
    black = _black_pixels(path)
    rows, cols = np.flatnonzero(black.any(axis=1)), np.flatnonzero(black.any(axis=0))
    if len(rows) == 0:
        raise ValueError("this picture is all white: draw the walls in black")
    inside = black[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    grid = _shrink(inside)
    # A white margin could also be the outer wall of a maze that is drawn in white on black.
    ways_in = np.count_nonzero(edge(grid) & ~np.roll(edge(grid), 1))
    if not has_outer_wall(grid) or (inside.shape != black.shape and ways_in > 2):
        advice = "draw black walls on white, with a wall around the maze that has at most two gaps"
        raise ValueError(f"it is not clear which colour is the wall: {advice}")
    return MarkedMaze(Maze(grid))


def on_white_paper(image: Image.Image) -> NDArray[np.uint8]:
    """Return the red, green and blue of each pixel. A see-through pixel counts as white."""
    if image.mode.startswith("I"):  # Pillow would turn nearly all of these greys into white
        image = image.convert("I").point(lambda grey: grey / 256)
    paper = Image.new("RGBA", image.size, "white")
    return np.asarray(Image.alpha_composite(paper, image.convert("RGBA")))[:, :, :3]


def _black_pixels(path: Path) -> Grid:
    """Return True for each black pixel."""
    if not path.is_file():
        raise ValueError("there is no such file: check its spelling and its folder")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if max(image.size) > MAX_PIXELS_A_SIDE:
                raise ValueError(f"it is too large: use at most {MAX_PIXELS_A_SIDE} pixels a side")
            pixels = on_white_paper(image)
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise ValueError("this picture is damaged or too large: save it again as PNG") from None
    black: Grid = pixels.max(axis=2) < DARK
    unclear = ~black & (pixels.min(axis=2) <= LIGHT)
    if unclear.any():
        y, x = divmod(int(unclear.argmax()), unclear.shape[1])
        advice = "save the picture in pure black and white, with no route or marks on it"
        raise ValueError(f"the pixel at x={x}, y={y} is grey or coloured: {advice}")
    return black


def _shrink(black: Grid) -> Grid:
    """Keep one pixel of each tile."""
    heights, widths = _bands(black), _bands(black.T)
    if _take_turns(heights) and _take_turns(widths):
        return black[np.ix_(heights.cumsum() - 1, widths.cumsum() - 1)]
    if cell := _cell_size(heights, widths):
        print("The picture was read as a maze with thin walls, not as wide rooms.", file=sys.stderr)
        keep = np.isin(np.arange(max(black.shape)) % cell, [0, cell - 1])
        return black[np.ix_(keep[: len(black)], keep[: len(black.T)])]
    return black[:: _tile_size(heights), :: _tile_size(widths)]


def _cell_size(heights: NDArray[np.intp], widths: NDArray[np.intp]) -> int:
    """Return the pixels from one thin wall to the next, even where some are missing, or else 0."""
    wall, ends = int(heights[0]), np.concatenate([heights.cumsum(), widths.cumsum()])
    longest = np.gcd(heights.sum() - wall, widths.sum() - wall) * (len(ends) > 6)  # 6: a bare room
    sizes = (
        size for size in range(longest, 2 * wall, -1) if size != 3 * wall
    )  # 3: just wide paths
    return next((size for size in sizes if np.isin(ends % size, [0, wall]).all()), 0)


def _tile_size(bands: NDArray[np.intp]) -> int:
    """Return the number of pixels in one tile, which is the most that fits into every band."""
    size = int(np.gcd.reduce(bands))
    # Enlarging by 1.5 repeats some rows and not others, and so does a room at one pixel to a tile.
    thin_walls = _take_turns(bands) and bands[1] > 3 * bands[0]  # but they fit no square cells
    if thin_walls or (size == 1 and (bands[1:-1] > 1).any()):
        advice = "use the original if it was resized, or make every tile the same 2 by 2 pixels"
        raise ValueError(f"it is not clear how many pixels make one tile of the picture: {advice}")
    return size


def _bands(black: Grid) -> NDArray[np.intp]:
    """Split the picture into bands of rows that are all alike, and return each band's height."""
    changes = np.flatnonzero((black[1:] != black[:-1]).any(axis=1)) + 1
    return np.diff([0, *changes, len(black)])


def _take_turns(bands: NDArray[np.intp]) -> bool:
    """Do the bands go wall, passage, wall, with one size for walls and one for passages?"""
    walls, passages = bands[::2], bands[1::2]
    enough = len(walls) > len(passages) > 1 and passages.min() > 2
    return bool(enough and np.ptp(walls) <= 1 and np.ptp(passages) <= 1)  # resizing adds a pixel
