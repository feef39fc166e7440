"""Leave out what a player cannot see, and join up text that was drawn in pieces.

Painting the picture is slow. So a thing's pixels are looked at only if there is a reason to doubt
it: it has the colour of what is behind it, or something large was drawn over it.
"""

import math
import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from classroom.testing.drawn import THIN, Bounds, Colour, Drawn

ALIKE = 24  # two colours look the same if red, green and blue each differ by less than this
MOSTLY = 0.75
FAINT = 24  # an opacity
TINY = 5  # the height of a letter, in pixels
LARGE = 0.02  # of the window: a shape of this size may hide another
COVERS = "background", "rect", "square", "circle", "ellipse", "image", "quad", "end_shape"
SOLIDS = "box", "sphere", "shape"  # lights change their colours
# No more of the number may stand before it or after it. The dash in "Level-1" is no minus.
NUMBER_BEGINS = r"(?<!\d)(?<!\d[.,])(?<!(?<!\w)[-\N{MINUS SIGN}.])"
NUMBER_ENDS = r"(\.00?)?(?![.,]?\d)"  # 1.0 is 1


class Sight:
    def __init__(self, things: list[Drawn], window: Bounds, paint: Callable[[], NDArray[np.uint8]]):
        self.things = [thing for thing in things if thing.opacity]
        self.window, self.pixels = window, cache(paint)
        self.covers = [
            (index, thing)
            for index, thing in enumerate(self.things)
            if thing.name in COVERS and (thing.fill or thing.name == "image")
        ]
        self.has_solids = any(thing.name in SOLIDS for thing in self.things)
        least = LARGE * window.width * window.height
        self.large = [
            each for each in self.covers if each[1].box.width * each[1].box.height > least
        ]

    def shown(self, is_wanted: Callable[[Drawn], bool]) -> list[Drawn]:
        """A thing outside the window counts, since it is not hidden: the player is elsewhere."""
        return [
            thing
            for index, thing in enumerate(self.things)
            if is_wanted(thing) and not (self.is_doubtful(index, thing) and self.is_lost(thing))
        ]

    def is_doubtful(self, index: int, thing: Drawn) -> bool:
        if thing.name == "background":
            return False
        if thing.opacity < FAINT or (thing.text and thing.box.height < TINY):
            return True
        if thing.text and thing.has_depth and self.has_solids:
            return True
        for place, cover in self.covers if thing.text else self.large:
            is_alike = thing.name not in SOLIDS and are_alike(thing.colour, cover.fill)
            if (place > index or (place < index and is_alike)) and cover.box.contains(
                *thing.screen
            ):
                return True
        return False

    def is_lost(self, thing: Drawn) -> bool:
        """Whether its part of the picture is all one colour, or a text or a line melts into it."""
        margin = 0 if thing.text else 2 + thing.weight / 2
        left, top = (max(0, math.floor(edge - margin)) for edge in thing.box[:2])
        right, bottom = (max(0, math.ceil(edge + margin)) for edge in thing.box[2:])
        part = self.pixels()[top:bottom, left:right].astype(int)
        if not part.size:
            return False
        if np.ptp(part, axis=(0, 1)).max() < ALIKE / 2:
            return True
        is_own = abs(part - (thing.colour or -ALIKE)).max(axis=2) < ALIKE
        if thing.text:
            return bool(is_own.mean() > MOSTLY)
        edges = np.concatenate([is_own[0], is_own[-1], is_own[:, 0], is_own[:, -1]])
        return bool(thing.name in THIN and edges.mean() > MOSTLY)

    @cached_property
    def texts(self) -> list[Drawn]:
        """Each piece of text once, and then each line that is made of several pieces."""
        pieces = self.shown(lambda thing: thing.name == "text")
        inside = {
            (each.text, each.box): each for each in pieces if self.window.contains(*each.screen)
        }
        lines = [
            line[0].joined(line, words_of(line)) for line in lines_of(inside.values()) if line[1:]
        ]
        return [text for text in [*inside.values(), *lines] if text.text.strip()]


def pattern_for(words: str) -> re.Pattern[str]:
    """Finds these words, in capitals or not. A number in them is never a part of a longer one."""
    before = NUMBER_BEGINS if re.match(r"\.?\d", words) else ""
    after = NUMBER_ENDS if re.search(r"\d[.,]?$", words) else ""
    return re.compile(before + re.escape(words) + after, re.IGNORECASE)


def are_alike(one: Colour | None, other: Colour | None) -> bool:
    return bool(one and other and max(abs(a - b) for a, b in zip(one, other, strict=True)) < ALIKE)


def lines_of(pieces: Iterable[Drawn]) -> list[list[Drawn]]:
    """Pieces that were drawn one after another, from left to right."""
    lines: list[list[Drawn]] = []
    for piece in pieces:
        last = lines[-1][-1] if lines else piece
        across, down = np.subtract(piece.screen, last.screen)
        size = max(piece.text_size, last.text_size)
        if lines and piece.text == last.text and math.hypot(across, down) < size / 5:
            continue  # one of the two is a shadow
        is_beside = (
            across > 0 and abs(down) < 0.7 * size and piece.box.left - last.box.right < 2 * size
        )
        if lines and is_beside and "\n" not in piece.text + last.text:
            lines[-1].append(piece)
        else:
            lines.append([piece])
    return lines


def words_of(line: list[Drawn]) -> str:
    """Letters join up into a word, unless the gap between two is much wider than the others."""
    steps = np.diff([piece.screen[0] for piece in line])
    words = line[0].text
    for last, piece, step in zip(line, line[1:], steps, strict=False):
        gap = piece.box.left - last.box.right
        is_close = gap < piece.text_size / 5
        are_letters = len(last.text) == len(piece.text) == 1 and step < 1.5 * np.median(steps)
        words += piece.text if is_close or are_letters else f" {piece.text}"
    return " ".join(words.split())
