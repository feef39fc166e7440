"""The charts and diagrams of the notebooks. Maps come from lib/pictures.py.

Animation, bars and controls are for any notebook. The rest belong to one lesson each.
"""

import inspect
from collections.abc import Mapping, Sequence

import numpy as np

from classroom.notebook_support.animation import Animation, controls
from lib.carving import Passage
from lib.drawing import Drawing
from lib.maze import Maze
from lib.palette import BRIGHTS, CREAM, DUSK, GOLD, INK, LILAC, NIGHT, ORANGE, Colour
from lib.pictures import picture
from lib.points import CollectiblePoint, PlayerPoint

__all__ = ["Animation", "bars", "controls"]

WIDTH, ROW_HEIGHT, MARGIN, LETTER_WIDTH = 720, 28, 20, 9  # pixels
FRESH_PASSAGES = 3


def bars(title: str, values: Mapping[str, float], unit: str = "") -> Drawing:
    """A bar chart, with each value written beside its bar. With unit="%" a full bar is 100."""
    chart = Drawing(WIDTH, ROW_HEIGHT * (len(values) + 1.5) + 2 * MARGIN, NIGHT)
    chart.text((WIDTH / 2, MARGIN + 10), title, 20, GOLD)
    longest_name = max((len(str(name)) for name in values), default=0)
    left = min(2 * MARGIN + LETTER_WIDTH * longest_name, WIDTH / 2)
    room = WIDTH - left - 90
    largest = max([100 if unit == "%" else 0, *values.values()]) or 1
    for row, (name, value) in enumerate(values.items(), start=2):
        y, right = MARGIN + row * ROW_HEIGHT, left + room * value / largest
        chart.text((left - 12, y), str(name), 17, CREAM, "end")
        chart.box((left, y - 10), (left + room, y + 10), INK)
        if value > 0:
            chart.box((left, y - 10), (right, y + 10), ORANGE)
        chart.text((left + room + 12, y), f"{round(value, 1):g}{unit}", 17, CREAM, "start")
    return chart


def carving(rows: int, cols: int, passages: Sequence[Passage], size: int = 200) -> Drawing:
    """Solid rock with these passages dug, the latest few in gold."""
    grid = np.ones((2 * rows + 1, 2 * cols + 1), dtype=bool)
    tints = {}
    for age, ((row, col), (row2, col2)) in enumerate(reversed(passages)):
        cells = (2 * row + 1, 2 * col + 1), (2 * row2 + 1, 2 * col2 + 1)
        for tile in (*cells, (row + row2 + 1, col + col2 + 1)):
            grid[tile] = False
            if age < FRESH_PASSAGES:
                tints[tile] = GOLD
    return picture(Maze(grid), tints=tints, size=size)


def family_tree(parent: type, *children: type) -> Drawing:
    """A class above its children, each with the methods that it defines itself."""
    tallest = max(len(_methods(each)) for each in children)
    width = max(WIDTH, 270 * len(children))
    joint = MARGIN + _card_height(len(_methods(parent))) + 34
    tree = Drawing(width, joint + 24 + _card_height(tallest) + MARGIN, NIGHT)
    middle = width / 2
    for index, child in enumerate(children):
        x = width * (index + 0.5) / len(children)
        tree.line([(middle, joint - 20), (middle, joint), (x, joint), (x, joint + 30)], LILAC, 4)
        _card(tree, child, x, joint + 24, BRIGHTS[(index + 2) % len(BRIGHTS)])
    tree.polygon(
        [(middle, joint - 33), (middle - 11, joint - 15), (middle + 11, joint - 15)], LILAC
    )
    _card(tree, parent, middle, MARGIN, GOLD)
    return tree


def _methods(kind: type) -> list[str]:
    return [name for name, member in vars(kind).items() if inspect.isfunction(member)]


def _card_height(methods: int) -> float:
    return (methods + 1.8) * ROW_HEIGHT


def _card(tree: Drawing, kind: type, x: float, top: float, colour: Colour) -> None:
    left, right, methods = x - 125, x + 125, _methods(kind)
    tree.box((left, top), (right, top + _card_height(len(methods))), INK, rounding=10)
    tree.box((left, top), (right, top + 36), colour, rounding=10)
    tree.text((x, top + 18), kind.__name__, 20, INK)
    for row, name in enumerate(methods, start=2):
        y = top + row * ROW_HEIGHT
        replaces = any(name in vars(ancestor) for ancestor in kind.__mro__[1:-1])
        tree.text((left + 14, y), f"{name}()", 17, CREAM, "start")
        tree.text((right - 14, y), "overrides" if replaces else "new", 14, LILAC, "end")


def playground(player: PlayerPoint, dots: Sequence[CollectiblePoint], threshold: float) -> Drawing:
    """A field of 720 by 240 pixels: the player in its threshold circle, and the dots."""
    field, x, y = Drawing(WIDTH, 240, NIGHT), player.posx, player.posy
    field.disc((x, y), threshold, DUSK)
    for dot in dots:
        field.disc((dot.posx, dot.posy), 11, (dot.r, dot.g, dot.b))
        if dot.get_is_visible():
            field.disc((dot.posx - 4, dot.posy - 4), 3, CREAM)
        else:
            field.disc((dot.posx, dot.posy), 9.5, NIGHT)  # only its outline is left
    field.disc((x, y + 5), 17, INK)
    field.disc((x, y), 17, (player.r, player.g, player.b))
    for eye in x - 5, x + 8:
        field.disc((eye, y - 3), 5, CREAM)
        field.disc((eye + 2, y - 3), 2.5, INK)
    collected = sum(not dot.get_is_visible() for dot in dots)
    field.text((WIDTH - MARGIN, MARGIN + 4), f"{collected} / {len(dots)}", 22, CREAM, "end")
    return field
