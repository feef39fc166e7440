"""Work out the corners of what one of py5's drawing functions draws."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]  # one to a row

CORNERS, RADIUS, CENTER, RIGHT, TOP, BOTTOM = 1, 2, 3, 39, 101, 102  # Processing's own numbers


def corners_of(name: str, args: tuple[Any, ...], style: Any) -> Any:
    """The corners of what a call draws. For "end_shape", args holds the vertices."""
    corners: Any
    match name:
        case "point":
            corners = [args]
        case "line" | "lines":
            corners = np.reshape(args, (-1, np.shape(args)[-1] // 2))
        case "triangle" | "quad" | "bezier" | "curve":
            corners = np.reshape(args, (-1, 3 if len(args) == 12 else 2))
        case "points":
            corners = args[0]
        case "end_shape":
            corners = args
        case "rect" | "square":
            corners = rectangle(style.rectMode, *(*args, args[2])[:4])
        case "ellipse" | "circle" | "arc":
            corners = rectangle(style.ellipseMode, *(*args, args[2])[:4])
        case "image":
            corners = rectangle(style.imageMode, *(*args[1:], *size_of(args[0]))[:4])
        case "box" | "sphere":
            sides = [2 * args[0]] * 3 if name == "sphere" else (args * 3)[:3]
            corners = list(product(*[(-side / 2, side / 2) for side in sides]))
        case "shape":
            x, y = args[1:3] or (0, 0)
            corners = [(vx + x, vy + y, vz) for vx, vy, vz in vertices_of(args[0]) or [(0, 0, 0)]]
    return corners


def size_of(picture: Any) -> tuple[int, int]:
    return getattr(picture, "width", 0), getattr(picture, "height", 0)


def rectangle(mode: int, x: float, y: float, wide: float, high: float) -> list[Any]:
    if mode == CORNERS:
        return list(product((x, wide), (y, high)))
    if mode in (CENTER, RADIUS):
        reach = 1 if mode == RADIUS else 0.5
        wide, high = wide * reach, high * reach
        return list(product((x - wide, x + wide), (y - high, y + high)))
    return list(product((x, x + wide), (y, y + high)))


def vertices_of(shape: Any) -> list[Any]:
    if shape.get_child_count():
        return [vertex for child in shape.get_children() for vertex in vertices_of(child)]
    return [(*shape.get_vertex(index), 0)[:3] for index in range(shape.get_vertex_count())]


def text_corners(args: tuple[Any, ...], style: Any, wide: float) -> list[Any]:
    words, x, y, *rest = args
    if len(rest) == 2:
        return rectangle(style.rectMode, x, y, rest[0], rest[1])
    lines = str(words).split("\n")
    first_line = 0.75 * style.textSize
    high = first_line + style.textLeading * (len(lines) - 1)
    left = x - {CENTER: wide / 2, RIGHT: wide}.get(style.textAlign, 0)
    top = y - {TOP: 0, CENTER: high / 2, BOTTOM: high}.get(style.textAlignY, first_line)
    return [(*corner, *rest) for corner in product((left, left + wide), (top, top + high))]
