"""Bursts, messages, confetti and the curtain. They only decorate, so the rules do not know them."""

import math
import random
import re
from collections.abc import Callable

import py5

from lib.motion import Spot, clamp
from lib.palette import BRIGHTS, CREAM, GOLD, INK, Colour
from sketches.common.draw.flat import CENTRE, NORMAL, draw_diamond, stack_labels, wrap
from sketches.common.play.flow import Flow
from sketches.common.play.game import Effects
from sketches.common.window_size import HEIGHT, WIDTH

BURST_SECONDS = 0.55
BURST_REACH = 62  # pixels
SPARKS_IN_A_BURST = 12
MESSAGE_SECONDS = 3.0
MESSAGE_WIDTH = 410  # pixels, which leaves room for a map in the corner

WIPE_SECONDS = 0.3
SLANT, HEM = 120, 16  # pixels


def ease_out(progress: float) -> float:
    """From 0 to 1: quickly at first, then slowing to a stop."""
    return 1 - (1 - min(progress, 1)) ** 3


def draw_bursts(effects: Effects, to_screen: Callable[[float, float], Spot]) -> None:
    for start, spot, colour in effects.bursts:
        progress = (effects.time - start) / BURST_SECONDS
        if progress >= 1:
            continue
        x, y = to_screen(*spot)
        for spark in range(SPARKS_IN_A_BURST):
            angle = start + spark * math.tau / SPARKS_IN_A_BURST
            reach = BURST_REACH * ease_out(progress) * (1 if spark % 2 else 0.6)
            py5.fill(*(colour if spark % 3 else CREAM))
            spark_x, spark_y = x + math.cos(angle) * reach, y + math.sin(angle) * reach
            draw_diamond(spark_x, spark_y - 12, 9 * (1 - progress))


def has_message(effects: Effects) -> bool:
    return bool(effects.message) and effects.time - effects.message_time < MESSAGE_SECONDS


def draw_message(effects: Effects, y: float) -> None:
    if has_message(effects):
        lines = wrap(effects.message, MESSAGE_WIDTH)
        if len(lines) > 1:  # begin each sentence on a new line
            sentences = re.split(r"(?<=[.!]) ", effects.message)
            lines = [line for sentence in sentences for line in wrap(sentence, MESSAGE_WIDTH)]
        stack_labels(lines, WIDTH / 2, y, NORMAL, CREAM, CENTRE)


def draw_confetti(time: float) -> None:
    rng = random.Random(0)  # the same pieces in every frame, each a little further down
    for piece in range(70):
        x = rng.uniform(0, WIDTH) + 14 * math.sin(time * 2 + piece)
        y = (rng.uniform(0, HEIGHT) + time * rng.uniform(50, 110)) % (HEIGHT + 20) - 10
        py5.fill(*BRIGHTS[piece % len(BRIGHTS)])
        draw_diamond(x, y, 6, squeeze=math.sin(time * 5 + piece))


class Wipe:
    def __init__(self) -> None:
        self.flow: Flow | None = None
        self.scene: object = None
        self.start = -math.inf  # by the flow's clock

    def draw(self, flow: Flow, level: int) -> None:
        scene = flow.screen, flow.history, level  # each new game has a new history
        if flow is not self.flow:  # the first picture in a window is not covered
            self.start = -math.inf
        elif scene != self.scene and not flow.stepping:
            self.start = flow.clock.time
        self.flow, self.scene = flow, scene
        progress = (flow.clock.time - self.start) / WIPE_SECONDS
        if progress < 1 and not (flow.switches.calm or flow.options.shot):
            edge = progress * (WIDTH + SLANT)
            draw_band(GOLD, edge - HEM, edge)
            draw_band(INK, edge, WIDTH + SLANT)


def draw_band(colour: Colour, left: float, right: float) -> None:
    py5.fill(*colour)
    corners = (left, 0), (right, 0), (right - SLANT, HEIGHT), (left - SLANT, HEIGHT)
    py5.quad(*(xy for x, y in corners for xy in (clamp(x, 0, WIDTH), y)))
