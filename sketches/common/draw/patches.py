"""Draw hundreds of small rectangles quickly, with the larger ones underneath.

Each is drawn as a thick line, so that one call of lines() draws all those of a colour and width.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
import py5

from lib.palette import Colour
from sketches.common.backstage import java

Patch = tuple[Colour, float, float, float, float]  # a colour, and a rect's x, y, width and height
PatchMaker = Callable[[Any], list[Patch]]  # gives the patches of one thing, such as a wall


def draw_patches(patches_of: PatchMaker, things: Iterable[Any], left: float, top: float) -> None:
    """Draw the patches of each thing. The place (left, top) is in the window's corner."""
    py5.hint(py5.ENABLE_STROKE_PURE)  # or Java would move each line by half a pixel
    with py5.push():
        py5.translate(-left, -top)
        py5.stroke_cap(py5.SQUARE)
        for (colour, width), lines in lines_of(patches_of, tuple(things)).items():
            py5.stroke(*colour)
            py5.stroke_weight(width)
            py5.lines(lines)
    py5.hint(py5.DISABLE_STROKE_PURE)


@lru_cache(maxsize=2)  # they stay the same for many frames
def lines_of(patches_of: PatchMaker, things: tuple[Any, ...]) -> dict[tuple[Colour, float], Any]:
    """For each colour and width, the lines that run down the middles of those patches."""
    patches = [patch for thing in things for patch in patches_of(thing)]
    kinds = defaultdict(list)
    for colour, x, y, width, height in sorted(patches, key=lambda patch: -patch[3] * patch[4]):
        kinds[colour, width].append((x + width / 2, y, x + width / 2, y + height))
    return {kind: java.array(np.array(lines, np.float32)) for kind, lines in kinds.items()}
