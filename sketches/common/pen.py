"""Flat drawing in the games' style: text, panels and buttons, on a 750 by 500 page."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from lib.palette import CREAM, DUSK, GOLD, HEIGHT, INK, WIDTH, Colour, mix
from sketches.common.java import lettering, text_width
from sketches.common.menus import Box, Button

if TYPE_CHECKING:
    from py5 import Py5Image, Sketch

SMALL, NORMAL, LARGE, HUGE = 17, 21, 30, 62  # sizes of text, in pixels
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # which part of a line of text is put at x
REMEMBERED_LINES = 100  # of text, kept as pictures
CORNER = 10  # pixels of rounding


class Pen:
    def __init__(self, sketch: Sketch, scale: float, in_3d: bool):
        self.sketch = sketch
        self.scale = scale
        self.in_3d = in_3d
        self.sharpness = scale * sketch.pixel_width / sketch.width  # real pixels in one of ours
        self.picture_of = lru_cache(REMEMBERED_LINES)(self.paint_text)

    @property
    def pointer(self) -> tuple[float, float]:
        """Where the mouse is on the page."""
        return self.sketch.mouse_x / self.scale, self.sketch.mouse_y / self.scale

    def begin(self) -> None:
        """Start drawing flat, over whatever is there already."""
        sketch = self.sketch
        if self.in_3d:
            sketch.hint(sketch.DISABLE_DEPTH_TEST)
            sketch.camera()
            sketch.perspective()
        else:
            sketch.reset_matrix()
        sketch.scale(self.scale)
        sketch.no_stroke()

    def paint_text(self, words: str, size: int, colour: Colour) -> Py5Image:
        ink = lettering(words, size * self.sharpness)
        pixels = np.dstack([np.full((*ink.shape, 3), colour, np.uint8), ink])
        return self.sketch.create_image_from_numpy(pixels, "RGBA")

    def width(self, words: str, size: int = NORMAL) -> float:
        return text_width(words, size * self.sharpness) / self.sharpness

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: int = NORMAL,
        colour: Colour = CREAM,
        align: float = LEFT,
    ) -> None:
        """Write one line, whose middle is at height y."""
        left = x - self.width(words, size) * align
        picture = self.picture_of(words, size, colour)
        width, height = picture.width / self.sharpness, picture.height / self.sharpness
        self.sketch.image(picture, round(left), round(y) - height / 2, width, height)

    def wrap(self, words: str, width: float, size: int = NORMAL) -> list[str]:
        """Break text into lines that fit, at spaces where there are any."""
        lines = []
        while len(words) > 1 and self.width(words, size) > width:
            fits = max(1, int(len(words) * width / self.width(words, size)))
            while fits > 1 and self.width(words[:fits], size) > width:
                fits -= 1
            space = words.rfind(" ", 1, fits + 1)
            cut = space if space > 0 else fits
            lines.append(words[:cut])
            words = words[cut:].lstrip()
        return [*lines, words]

    def title(self, words: str, x: float, y: float, colour: Colour = GOLD) -> None:
        """Huge letters with an outline and some depth, which read on any picture."""
        for eighth in range(8):
            dx, dy = 3 * math.cos(eighth * math.tau / 8), 3 * math.sin(eighth * math.tau / 8)
            self.text(words, x + dx, y + dy + 4 * (dy > 1), HUGE, INK, CENTRE)
        self.text(words, x, y + 3, HUGE, mix(colour, INK, 0.4), CENTRE)
        self.text(words, x, y, HUGE, colour, CENTRE)

    def panel(self, box: Box, colour: Colour = INK, opacity: float = 235) -> None:
        self.sketch.fill(*colour, opacity)
        self.sketch.rect(*box, CORNER)

    def label(
        self,
        words: str,
        x: float,
        y: float,
        size: int = NORMAL,
        colour: Colour = CREAM,
        align: float = LEFT,
    ) -> None:
        """One line of text on a panel of its own."""
        width, height = self.width(words, size) + 24, size + 13
        box = Box(x - width * align, y - height / 2, width, height)
        self.panel(box)
        self.text(words, box.x + 12, y, size, colour)

    def button(self, button: Button, selected: bool) -> None:
        box, (x, y) = button.box, button.box.centre
        face = GOLD if selected else DUSK
        self.panel(box._replace(y=box.y + 3), mix(face, INK, 0.55), 255)
        self.panel(box, face, 255)
        size = NORMAL if box.height > 32 else SMALL
        self.text(button.label, x, y, size, INK if selected else CREAM, CENTRE)
        if selected and size == NORMAL:  # a pointer, so that colour is not the only sign
            self.sketch.fill(*INK)
            self.sketch.triangle(box.x + 12, y - 7, box.x + 12, y + 7, box.x + 22, y)

    def veil(self, colour: Colour, opacity: float) -> None:
        """Tint the whole window."""
        self.sketch.fill(*colour, opacity)
        self.sketch.rect(0, 0, WIDTH, HEIGHT)
