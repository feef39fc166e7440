"""A stand-in for py5 that opens no window, and writes down what is drawn and where."""

import contextlib
import importlib
import math
import sys
from pathlib import Path
from types import ModuleType
from typing import NamedTuple
from unittest import mock

import numpy as np

DRAWING = "point", "line", "rect", "square", "quad", "triangle", "ellipse", "box", "vertex"


class Mark(NamedTuple):
    """One call that drew something, with the transform and the colours that it was drawn with."""

    call: str
    args: tuple
    at: tuple  # the sum of the translations
    turn: float  # about z
    size: float
    fill: tuple
    stroke: tuple


class FakePy5(ModuleType):
    def __init__(self):
        super().__init__("py5")
        self.marks, self.stack = [], []
        self.now = Mark("", (), (0, 0, 0), 0, 1, (), ())
        self.sketch = mock.Mock(
            width=750, height=500, pixel_width=750, mouse_x=0, mouse_y=0, frame_count=1
        )
        self.sketch.focused = True
        self.sin = math.sin
        for name in *DRAWING, "shape":
            setattr(self, name, lambda *args, name=name: self.mark(name, args))

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        if name[0].isupper():
            return type(name, (), {})
        return lambda *args, **options: (
            mock.MagicMock() if name.startswith(("create", "begin")) else None
        )

    def mark(self, call, args):
        self.marks.append(self.now._replace(call=call, args=args))

    def change(self, **state):
        self.now = self.now._replace(**state)

    def get_current_sketch(self):
        return self.sketch

    def background(self, *colour):
        self.marks.clear()

    def fill(self, *colour):
        self.change(fill=colour[:3])

    def stroke(self, *colour):
        self.change(stroke=colour[:3])

    def translate(self, x, y, z=0):
        self.change(at=tuple(a + b for a, b in zip(self.now.at, (x, y, z), strict=True)))

    def rotate_z(self, angle):
        self.change(turn=self.now.turn + angle)

    def scale(self, size, *others):
        self.change(size=self.now.size * size)

    def push_matrix(self):
        self.stack.append(self.now)
        popping = contextlib.ExitStack()
        popping.callback(self.pop_matrix)
        return popping

    push = push_matrix

    def pop_matrix(self):
        before = self.stack.pop()
        self.change(at=before.at, turn=before.turn, size=before.size)

    def create_shape(self):
        return Shape()

    def create_image(self, width, height, bands):
        return Picture(width, height)

    def image(self, picture, x, y, *size):
        """A picture is written down as what it shows: a rect(), and image("its words", ...)."""
        if picture.paper[3]:
            panel = x, y, picture.width, picture.height, picture.corner
            self.marks.append(self.now._replace(call="rect", args=panel, fill=picture.paper[:3]))
        for words, left, middle, _, colour in picture.lines:
            args = words, x + left, y + middle
            self.marks.append(self.now._replace(call="image", args=args, fill=colour))
        if not picture.lines:
            self.mark("image", (picture, x, y, *size))


class Picture:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self.load_np_pixels = self.update_np_pixels = lambda: None
        self.np_pixels = np.zeros((height, width, 4), np.uint8)

    def paint(self, paper, corner, lines):
        self.paper, self.corner, self.lines = paper, corner, lines


class Shape:
    def __getattr__(self, name):
        return lambda *args: None


py5 = FakePy5()


@contextlib.contextmanager
def in_place_of_py5():
    sys.modules["py5"] = py5
    try:
        yield
    finally:
        del sys.modules["py5"]


# Import the games' drawing now, so that any test can import from it.
with in_place_of_py5():
    root = Path(__file__).resolve().parents[2]
    for folder in "common", "collectibles", "keymaster", "quest":
        for file in (root / "sketches" / folder).rglob("*.py"):
            if file.stem not in (folder, "simple", "no_window", "java"):
                importlib.import_module(".".join(file.relative_to(root).with_suffix("").parts))

java = sys.modules["sketches.common.backstage.java"]
java.paint, java.array = Picture.paint, np.asarray
java.text_width = lambda words, pixels: len(words) * pixels / 2
