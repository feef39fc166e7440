"""One thing that a sketch drew: what it is, how it is coloured, and where it really lands."""

import copy
import math
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from classroom.running.advice import Place
from classroom.testing.outlines import CORNERS, Points, corners_of, rectangle, text_corners

Colour = tuple[int, int, int]

THIN = "point", "points", "line", "lines"  # these have a stroke, but no fill


class Bounds(NamedTuple):
    """An upright rectangle on the screen, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def touches(self, other: "Bounds") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def contains(self, x: float, y: float, margin: float = 0) -> bool:
        across = self.left - margin <= x <= self.right + margin
        return across and self.top - margin <= y <= self.bottom + margin


class Drawn:
    """Little is worked out until it is asked for, because most things are never looked at."""

    has_depth = False  # whether something nearer to the camera could hide it
    is_old = False  # whether it is left over from an earlier frame
    places: Sequence[Place] = ()  # the lines that drew it: see Canvas.notes_places
    layer_things: Sequence["Drawn"] = ()  # if it is the image() of a layer

    def __init__(self, name: str, args: tuple[Any, ...], graphics: Any, matrices: list[Any]):
        self.name = name  # py5's function, such as "rect". A shape of vertices is "end_shape".
        self.args = args
        self.text = str(args[0]) if name == "text" else ""
        self._style, self._matrices = graphics.getStyle(), matrices
        self._surface = graphics.width, graphics.height
        self._text_width = (
            max(graphics.textWidth(line) for line in self.text.split("\n")) if self.text else 0
        )
        self._image: Drawn | None = None  # the image() that shows it, if it is on a layer
        self._background = None
        if name == "background" and not hasattr(args[0], "width"):
            self._background = int(sys.modules["py5"].color(*args))

    def __repr__(self) -> str:
        return "{}{}, with its middle at ({:g}, {:g})".format(self.name, self.args, *self.screen)

    def shown_by(self, image: "Drawn") -> "Drawn":
        """The same thing, where it lands when its layer is put in the window."""
        shown = copy.copy(self)
        for name in "view", "box":
            vars(shown).pop(name, None)
        shown._image, shown.is_old = image, image.is_old
        return shown

    def joined(self, pieces: list["Drawn"], words: str) -> "Drawn":
        """One line of text that stands for these pieces."""
        line = copy.copy(self)
        line.text, line.args = words, (words, *self.args[1:])
        lefts, tops, rights, bottoms = zip(*(piece.box for piece in pieces), strict=True)
        line.box = Bounds(min(lefts), min(tops), max(rights), max(bottoms))
        return line

    @cached_property
    def shape(self) -> object:
        """The same for two calls that draw the same shape at the same place."""
        has_rows = self.name in ("points", "lines")  # the repr() of a long array leaves some out
        values = np.asarray(self.args[0]).tobytes() if has_rows else repr(self.args)
        return self.name, values, bytes(memoryview(self._matrices[-1].get(None)))

    @cached_property
    def _colours(self) -> tuple[int | None, int | None]:
        style = self._style
        if self.name == "background":
            return self._background, None
        fill = style.fillColor if style.fill or self.text else None
        return fill, style.strokeColor if style.stroke and style.strokeWeight > 0 else None

    @cached_property
    def fill(self) -> Colour | None:
        """None after no_fill(). For background(), it is the background's colour."""
        return rgb(self._colours[0])

    @property
    def stroke(self) -> Colour | None:
        return rgb(self._colours[1])

    @cached_property
    def opacity(self) -> int:
        """From 0 to 255: that of its fill, or of its stroke if the fill does not show."""
        fill, stroke = self._colours
        if self.name in ("image", "shape", "background"):
            return 255
        colours = [stroke] if self.name in THIN else [fill] if self.text else [fill, stroke]
        return next((alpha for each in colours if (alpha := (each or 0) >> 24 & 255)), 0)

    @property
    def is_on_a_layer(self) -> bool:
        """Whether it was drawn on a layer from create_graphics(), which image() then showed."""
        return self._image is not None

    @property
    def is_solid(self) -> bool:
        """Whether its fill hides what is behind it."""
        return (self._colours[0] or 0) >> 24 & 255 == 255

    @property
    def weight(self) -> float:
        return float(self._style.strokeWeight)

    @property
    def text_size(self) -> float:
        return float(self._style.textSize)

    @cached_property
    def _corners(self) -> list[Any]:
        if self.name == "background":
            return rectangle(CORNERS, 0, 0, *self._surface)
        if self.name == "text":
            return text_corners(self.args, self._style, self._text_width)
        return list(corners_of(self.name, self.args, self._style)) or [(0, 0)]

    @cached_property
    def outline(self) -> Points:
        """Its corners (x, y, z), before any translate(), rotate() or scale()."""
        return np.array([(*corner, 0)[:3] for corner in self._corners], dtype=float)

    @cached_property
    def matrix(self) -> Points:
        """4×4: what translate(), rotate() and scale() do to it, without the camera."""
        matrix = np.eye(4)
        if self.name == "background":
            return matrix
        if len(self._matrices) == 1:
            matrix[:2, [0, 1, 3]] = numbers(self._matrices[0]).reshape(2, 3)
            return matrix
        _, inverse_camera, _, modelview = self._matrices
        matrix[:] = numbers(inverse_camera).reshape(4, 4) @ numbers(modelview).reshape(4, 4)
        return matrix

    @cached_property
    def view(self) -> Points:
        """4×4: from the world to the screen."""
        view, (wide, high) = np.eye(4), self._surface
        if len(self._matrices) > 1 and self.name != "background":
            camera, _, projection, _ = (numbers(each).reshape(4, 4) for each in self._matrices)
            x, y = wide / 2, high / 2
            to_pixels = np.array([[x, 0, 0, x], [0, -y, 0, y], [0, 0, 1, 0], [0, 0, 0, 1]])
            view = to_pixels @ projection @ camera
        if image := self._image:
            (left, top, _), (right, bottom, _) = image.outline[0], image.outline[-1]
            place = np.diag([(right - left) / wide, (bottom - top) / high, 0, 1])
            place[:2, 3] = left, top
            view = image.view @ image.matrix @ place @ view
        return view

    @property
    def colour(self) -> Colour | None:
        """The colour that most of it has."""
        return self.stroke if self.name in THIN else self.fill or self.stroke

    @cached_property
    def world_corners(self) -> Points:
        return np.asarray(self.outline @ self.matrix[:3, :3].T + self.matrix[:3, 3])

    @cached_property
    def world(self) -> tuple[float, float, float]:
        """Its middle, in the world."""
        x, y, z = (self.world_corners.min(axis=0) + self.world_corners.max(axis=0)) / 2
        return float(x), float(y), float(z)

    @cached_property
    def world_size(self) -> tuple[float, float, float]:
        """How far it reaches along the world's x, y and z."""
        x, y, z = np.ptp(self.world_corners, axis=0)
        return float(x), float(y), float(z)

    def to_screen(self, points: Any) -> Points:
        """Where the camera that saw this shows some points (x, y, z) of the world."""
        seen = np.atleast_2d(points) @ self.view[:, :3].T + self.view[:, 3]
        # What is behind the camera lands far outside the window.
        return np.asarray(np.where(seen[:, 3:] > 0, seen[:, :2] / seen[:, 3:].clip(1e-6), -1e6))

    @cached_property
    def box(self) -> Bounds:
        """What it covers on the screen, leaving out the width of its stroke."""
        if len(self._matrices) == 1 and not self._image and self.name != "background":
            # The usual case. With so few numbers, plain Python is much quicker than numpy.
            a, b, c, d, e, f = memoryview(self._matrices[0].get(None))
            xs = [round(a * x + b * y + c, 3) for x, y, *_ in self._corners]
            ys = [round(d * x + e * y + f, 3) for x, y, *_ in self._corners]
            return Bounds(*map(float, (min(xs), min(ys), max(xs), max(ys))))
        corners = self.to_screen(self.world_corners).round(3)
        return Bounds(*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist())

    @property
    def screen(self) -> tuple[float, float]:
        """Its middle, on the screen."""
        return self.box.centre

    def is_at(self, x: float, y: float, within: float = 1) -> bool:
        return math.dist(self.screen, (x, y)) <= within


def rgb(colour: int | None) -> Colour | None:
    return None if colour is None else (colour >> 16 & 255, colour >> 8 & 255, colour & 255)


def numbers(matrix: Any) -> Points:
    return np.array(memoryview(matrix.get(None)), dtype=float)
