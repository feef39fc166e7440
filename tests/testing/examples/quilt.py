# ruff: noqa: F821
"""It never clears its window, and sews one row in each of its first twelve frames."""

from collections import deque
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np

row, score, buttons, shots = 0, 0, [], 0
ball, xs, rows, ages = SimpleNamespace(x=10, trail=[1], grid=np.zeros(2)), [1], [[0], [0]], {}
table, same_xs, tags, queue = np.zeros((2, 2)), xs, set(), deque()


@dataclass(order=True)
class Patch:
    area: int


patches = [Patch(3), Patch(2), Patch(1)]


def setup():
    global wide
    size(240, 340)
    text_size(40)
    wide = round(text_width("AVATAR To Try"))
    text_size(14)
    background(30)


def draw():
    global row, shots
    shots += is_mouse_pressed
    ball.x = constrain(ball.x + 2 * (is_key_pressed and key_code == RIGHT), 0, 200)
    if row < 12:
        for col in range(12):
            sew(col)
        row += 1
    fill(0)
    rect(0, 240, 240, 100)
    fill(255)
    text("Press Play to begin", 10, 260)
    text("Play", 180, 260)
    text("Score:", 10, 290)
    text(score, 55, 290)


def sew(col):
    for inset in 0, 5:
        fill(200, 20 * row, 20 * inset)
        square(col * 20 + inset, row * 20 + inset, 20 - 2 * inset)


def mouse_pressed():
    buttons.append(mouse_x)


def grow(some):
    some.append(len(some))
    return some
