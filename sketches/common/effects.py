"""Bursts, messages and confetti. They only decorate, so the rules never hear of them."""

import math
import random
from collections import deque
from collections.abc import Callable

from lib.motion import Spot
from lib.palette import BRIGHTS, CREAM, HEIGHT, WIDTH, Colour
from sketches.common.game import Event
from sketches.common.pen import CENTRE, Pen

BURST_SECONDS = 0.55
BURST_REACH = 62  # pixels
SPARKS = 12  # in one burst
MOST_BURSTS = 8
MESSAGE_SECONDS = 3.0
MESSAGE_LINE, RAISED_LINE = 390, 145  # pixels from the top


def ease_out(progress: float) -> float:
    """From 0 to 1: quickly at first, then slowing to a stop."""
    return 1 - (1 - min(progress, 1)) ** 3


class Effects:
    def __init__(self, pen: Pen):
        self.pen = pen
        self.time = 0.0  # seconds; stands still while the game does
        self.bursts: deque[tuple[float, Spot, Colour]] = deque(maxlen=MOST_BURSTS)
        self.message = ""
        self.message_time = 0.0

    def add(self, event: Event) -> None:
        if event.spot:
            self.bursts.append((self.time, event.spot, event.colour))
        if event.message:
            self.message, self.message_time = event.message, self.time

    def clear(self) -> None:
        self.bursts.clear()
        self.message = ""

    def draw_bursts(self, to_screen: Callable[[float, float], Spot]) -> None:
        for start, spot, colour in self.bursts:
            progress = (self.time - start) / BURST_SECONDS
            if progress >= 1:
                continue
            x, y = to_screen(*spot)
            for spark in range(SPARKS):
                angle = start + spark * math.tau / SPARKS
                reach = BURST_REACH * ease_out(progress) * (1 if spark % 2 else 0.6)
                self.pen.sketch.fill(*(colour if spark % 3 else CREAM))
                spark_x, spark_y = x + math.cos(angle) * reach, y + math.sin(angle) * reach
                draw_diamond(self.pen, spark_x, spark_y - 12, 9 * (1 - progress))

    def draw_message(self, raised: bool) -> None:
        age = self.time - self.message_time
        if self.message and age < MESSAGE_SECONDS:
            y = (RAISED_LINE if raised else MESSAGE_LINE) + 14 * (1 - ease_out(age / 0.25))
            for row, line in enumerate(reversed(self.pen.wrap(self.message, 580))):
                self.pen.label(line, WIDTH / 2, y - 35 * row, align=CENTRE)


def draw_diamond(pen: Pen, x: float, y: float, size: float, squeeze: float = 1) -> None:
    pen.sketch.quad(x, y - size, x + size * squeeze, y, x, y + size, x - size * squeeze, y)


def draw_confetti(pen: Pen, time: float) -> None:
    chance = random.Random(0)  # the same pieces in every frame, each a little further down
    for piece in range(70):
        x = chance.uniform(0, WIDTH) + 14 * math.sin(time * 2 + piece)
        y = (chance.uniform(0, HEIGHT) + time * chance.uniform(50, 110)) % (HEIGHT + 20) - 10
        pen.sketch.fill(*BRIGHTS[piece % len(BRIGHTS)])
        draw_diamond(pen, x, y, 6, squeeze=math.sin(time * 5 + piece))
