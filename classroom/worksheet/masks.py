"""Turn a word or a picture into a mask for `generate`: True for each cell to use."""

import re
import unicodedata
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from lib.drawing import font_for, font_of, missing_letters
from lib.reading.maze_png import on_white_paper
from lib.reading.textfile import typed_path
from lib.search import Grid, flood_fill

ROWS, COLS = 60, 60  # the cells that a shape must fit in, unless a size is given
LONGEST_WORD, MOST_WORDS = 12, 3
CELLS_A_LETTER = 7  # across, in a word that is too long for COLS
FEWEST_ROWS_A_WORD = 9  # with fewer, the letters cannot be read
FEWEST_ROWS_A_CHINESE_WORD = 22  # its letters have more strokes
LETTER_SIZE, BOLDNESS, LETTER_GAP = 100, 3, 13  # pixels, before the letters shrink to cells
STRETCH = 1.5  # letters are made this much taller, which gives the maze more room
PALEST_INK = 170  # of 255. A pixel is background if its red, green and blue are all above this.
LARGEST_PICTURE = 5000  # pixels a side
FEWEST_CELLS, MOST_PIECES = 4, 100


def mask_for(shape: str, size: tuple[int, int] | None) -> Grid:
    """Return the mask for some words, or for a picture file. It fits inside `size`."""
    if re.search(r"[/\\]|\.[A-Za-z]{3,4}$", shape):
        return shrunk(ink_of_picture(typed_path(shape)), *(size or (ROWS, COLS)))
    words = unicodedata.normalize("NFC", shape).upper().split()
    longest = max(map(len, words), default=0)
    if not 1 <= len(words) <= MOST_WORDS or longest > LONGEST_WORD:
        raise ValueError(
            f"For a shape, use 1 to {MOST_WORDS} words of up to {LONGEST_WORD} letters each. "
            "Put a space inside a longer word."
        )
    if missing := missing_letters("".join(words)):
        raise ValueError(f"No font was found for {missing}: give --shape a picture of the word.")
    mask = shrunk(ink_of_words(words), *(size or (ROWS, max(COLS, CELLS_A_LETTER * longest))))
    is_chinese = any(unicodedata.east_asian_width(letter) == "W" for letter in shape)
    if is_chinese and len(mask) < FEWEST_ROWS_A_CHINESE_WORD * len(words):
        raise ValueError("The letters would be too small to read: use fewer, or a larger --size.")
    if size and len(mask) < FEWEST_ROWS_A_WORD * len(words):
        raise ValueError("The letters would be too small to read: leave out --size, or raise it.")
    return mask


def ink_of_words(words: list[str]) -> Image.Image:
    """Draw thick white letters on black, one word to a line, so that no two touch."""
    other_font = font_for("".join(words))
    font = font_of(LETTER_SIZE, other_font)
    boldness = 1 if other_font else BOLDNESS  # thick strokes would fill a Chinese letter in
    image = Image.new("L", (2 * LETTER_SIZE * LONGEST_WORD, 2 * LETTER_SIZE * len(words)))
    pen = ImageDraw.Draw(image)
    y = 0.0
    for word in words:
        _, top, _, bottom = font.getbbox(word, anchor="ls")  # accents make a word taller
        y += LETTER_GAP - top
        widths = [font.getlength(letter) + LETTER_GAP for letter in word]
        x = (image.width - sum(widths)) / 2
        for letter, width in zip(word, widths, strict=True):
            pen.text((x, y), letter, 255, font, "ls", stroke_width=boldness)
            x += width
        y += bottom + boldness
    return image.resize((image.width, round(image.height * STRETCH)), Image.Resampling.NEAREST)


def ink_of_picture(path: Path) -> Image.Image:
    """Return white where the picture is dark or coloured, and black everywhere else."""
    too_large = f"{path} is too large: shrink it to at most {LARGEST_PICTURE} pixels a side."
    try:
        with Image.open(path, formats=["PNG", "JPEG", "GIF", "BMP"]) as file:
            if max(file.size) > LARGEST_PICTURE:
                raise ValueError(too_large)
            image = ImageOps.exif_transpose(file)  # a phone may store its photo sideways
    except FileNotFoundError:
        raise ValueError(f"There is no picture {path}: check its name and its folder.") from None
    except Image.DecompressionBombError:
        raise ValueError(too_large) from None
    except (OSError, SyntaxError):  # Pillow raises either one for a damaged file
        raise ValueError(f"Cannot read {path} as a picture: save it as PNG or JPEG.") from None
    return Image.fromarray(on_white_paper(image).min(axis=2) <= PALEST_INK).convert("L")


def shrunk(ink: Image.Image, rows: int, cols: int) -> Grid:
    """Shrink the picture to fit in rows x cols, and return the cells that are mostly ink."""
    ink = ink.crop(ink.getbbox())
    scale = min(rows / ink.height, cols / ink.width)
    size = max(1, round(ink.width * scale)), max(1, round(ink.height * scale))
    mask = np.asarray(ink.resize(size, Image.Resampling.BOX)) > 127
    if mask.sum() < FEWEST_CELLS:
        raise ValueError("This shape is too thin or too pale: use a thick, dark one on white.")
    return mask


def joined(mask: Grid) -> Grid:
    """Join the mask's pieces into one with short bridges that are one cell wide."""
    mask, (top, left) = mask.copy(), np.argwhere(mask)[0].tolist()
    for _ in range(MOST_PIECES):
        reached = np.zeros_like(mask)
        for cell in flood_fill(~mask, (top, left)):
            reached[cell] = True
        here, there = np.argwhere(reached), np.argwhere(mask & ~reached)
        if len(there) == 0:
            return mask
        gaps = abs(here[:, :1] - there[:, 0]) + abs(here[:, 1:] - there[:, 1])  # for every pair
        near, far = divmod(int(gaps.argmin()), len(there))
        (row, col), (end_row, end_col) = here[near], there[far]
        mask[row, min(col, end_col) : max(col, end_col) + 1] = True
        mask[min(row, end_row) : max(row, end_row) + 1, end_col] = True
    raise ValueError(f"This shape has more than {MOST_PIECES} pieces: use a simpler picture.")
