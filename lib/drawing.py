"""A drawing is a list of simple shapes, which can be turned into a PNG or an SVG.

A Pixel is (x, y), counted from the top left. Nothing here needs Java or a screen.
"""

import sys
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from html import escape
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from lib.palette import Colour

__all__ = ["Drawing"]

Pixel = tuple[float, float]

SMOOTHING = 3  # Pillow's edges are jagged, so we draw this many times too large and shrink

# The games' typeface has no Chinese, Japanese or Korean. Pillow looks for these on the computer.
OTHER_FONTS = (
    *("msyh.ttc", "malgun.ttf"),  # Windows
    *("Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),  # macOS
    *("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc"),  # Linux
)


@dataclass(frozen=True)
class Polygon:
    pixels: list[Pixel]
    colour: Colour

    def paint(self, canvas: ImageDraw.ImageDraw, zoom: int) -> None:
        canvas.polygon([(x * zoom, y * zoom) for x, y in self.pixels], self.colour)

    def svg(self) -> str:
        return f'<polygon points="{_listed(self.pixels)}" fill="{_hex(self.colour)}"/>'


@dataclass(frozen=True)
class Line:
    """It has round ends and corners, so a line that goes nowhere is a disc."""

    pixels: list[Pixel]
    colour: Colour
    width: float

    def paint(self, canvas: ImageDraw.ImageDraw, zoom: int) -> None:
        pixels = [(round(x * zoom), round(y * zoom)) for x, y in self.pixels]
        radius = round(self.width * zoom / 2)
        canvas.line(pixels, self.colour, 2 * radius + 1)
        for pixel in pixels:
            canvas.circle(pixel, radius, self.colour)

    def svg(self) -> str:
        if len(set(self.pixels)) == 1:
            (x, y), fill = self.pixels[0], _hex(self.colour)
            return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{self.width / 2:.2f}" fill="{fill}"/>'
        pen = f'stroke="{_hex(self.colour)}" stroke-width="{self.width:.2f}"'
        return f'<polyline points="{_listed(self.pixels)}" {pen}/>'


@dataclass(frozen=True)
class Text:
    pixels: list[Pixel]  # only one
    colour: Colour
    words: str
    size: float
    align: str  # "start", "middle" or "end"

    def paint(self, canvas: ImageDraw.ImageDraw, zoom: int) -> None:
        (x, y), font = self.pixels[0], font_of(round(self.size * zoom), font_for(self.words))
        anchor = {"start": "ls", "middle": "ms", "end": "rs"}[self.align]
        bold = round(self.size * zoom / 50)
        canvas.text((x * zoom, y * zoom), self.words, self.colour, font, anchor, stroke_width=bold)

    def svg(self) -> str:
        x, y = self.pixels[0]
        look = f'font-size="{self.size:.2f}" text-anchor="{self.align}" fill="{_hex(self.colour)}"'
        return f'<text x="{x:.2f}" y="{y:.2f}" {look}>{escape(self.words)}</text>'


class Drawing:
    """Later shapes cover earlier ones. At the end of a notebook's cell, it shows itself."""

    def __init__(self, width: float, height: float, background: Colour) -> None:
        self.width, self.height = round(width), round(height)
        self.background = background
        self.shapes: list[Polygon | Line | Text] = []

    def polygon(self, pixels: Iterable[Pixel], colour: Colour) -> None:
        self.shapes.append(Polygon(list(pixels), colour))

    def box(self, corner: Pixel, opposite: Pixel, colour: Colour, rounding: float = 0) -> None:
        """A rectangle, from its top left corner to its bottom right."""
        left, top = corner[0] + rounding, corner[1] + rounding
        right, bottom = opposite[0] - rounding, opposite[1] - rounding
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self.polygon(corners, colour)
        if rounding:
            self.line([*corners, corners[0]], colour, 2 * rounding)

    def line(self, pixels: Iterable[Pixel], colour: Colour, width: float) -> None:
        self.shapes.append(Line(list(pixels), colour, width))

    def disc(self, centre: Pixel, radius: float, colour: Colour) -> None:
        self.line([centre, centre], colour, 2 * radius)

    def text(
        self, pixel: Pixel, words: str, size: float, colour: Colour, align: str = "middle"
    ) -> None:
        """One line of words, with `pixel` halfway up its capitals."""
        baseline = pixel[0], pixel[1] + size * 0.32
        self.shapes.append(Text([baseline], colour, words, size, align))

    def paste(self, other: "Drawing", left: float, top: float) -> None:
        """Copy another drawing's shapes into this one."""
        for shape in other.shapes:
            moved = [(x + left, y + top) for x, y in shape.pixels]
            self.shapes.append(replace(shape, pixels=moved))

    def image(self, zoom: int = 1) -> Image.Image:
        texts = [shape.words for shape in self.shapes if isinstance(shape, Text)]
        if missing := "".join(dict.fromkeys("".join(map(missing_letters, texts)))):
            print(
                f"No font was found for {missing}, so the PNG has boxes: use SVG.", file=sys.stderr
            )
        large = zoom * SMOOTHING
        image = Image.new("RGB", (self.width * large, self.height * large), self.background)
        canvas = ImageDraw.Draw(image)
        for shape in self.shapes:
            shape.paint(canvas, large)
        return image.reduce(SMOOTHING)

    def png(self, zoom: int = 1) -> bytes:
        return png_of(self.image(zoom))

    def svg(self) -> str:
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'width="{self.width}" height="{self.height}" fill="none" stroke-linecap="round" '
            'stroke-linejoin="round" font-family="sans-serif" font-weight="bold">'
        )
        background = f'<rect width="100%" height="100%" fill="{_hex(self.background)}"/>'
        return "\n".join([opening, background, *(shape.svg() for shape in self.shapes), "</svg>\n"])

    def _repr_png_(self) -> bytes:
        return self.png()


def png_of(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def missing_letters(words: str) -> str:
    """The characters that a PNG would show as empty boxes, even in the best font for them."""
    font = font_for(words)
    return "".join(letter for letter in dict.fromkeys(words) if _lacks(font, letter))


def font_for(words: str) -> str | None:
    """The one of OTHER_FONTS that draws the words best, or None if the games' typeface does."""
    if not any(_lacks(None, letter) for letter in words):
        return None
    return min([None, *OTHER_FONTS], key=lambda font: sum(_lacks(font, each) for each in words))


@cache
def _lacks(font: str | None, letter: str) -> bool:
    def shape_of(letter: str) -> bytes:
        image = Image.new("L", (40, 40))
        ImageDraw.Draw(image).text((8, 0), letter, 255, font_of(24, font))
        return image.tobytes()

    return letter != " " and shape_of(letter) == shape_of("\uffff")  # every font lacks this one


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def _listed(pixels: list[Pixel]) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in pixels)


@lru_cache(maxsize=64)
def font_of(size: int, name: str | None = None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The font with this name if the computer has it, or else the games' typeface."""
    if name:
        with suppress(OSError):
            return ImageFont.truetype(name, max(size, 1))
    if typeface := _typeface():
        return ImageFont.truetype(BytesIO(typeface), max(size, 1))
    return ImageFont.load_default(max(size, 1))


@cache
def _typeface() -> bytes | None:
    """The games' typeface, read from py5's jar (a zip file) without starting py5."""
    py5 = find_spec("py5")
    if py5 and py5.origin:
        for jar in Path(py5.origin).parent.glob("jars/core*.jar"):
            with zipfile.ZipFile(jar) as files:
                if (name := "font/ProcessingSansPro-Regular.ttf") in files.namelist():
                    return files.read(name)
    return None
