"""Turning a place to go to into presses of the arrow keys, for the autopilots and the mouse."""

import math

from lib.motion import Spot, spot_of
from lib.points import Point

HOLD_SECONDS = 0.18  # a shorter press is a click
MOST_FOR_A_FRAME = 0.03  # seconds; so that one slow frame cannot turn a click into a walk
NEAR_ENOUGH = 12  # pixels; the hero stops when it is this near to the pointer
SIDEWAYS = 0.41  # tan(22.5°), which gives each of the eight directions an equal share


def follow(point: Point, route: list[Spot], slack: float) -> tuple[int, int]:
    """The dx and dy towards the first spot of the route, removing the spots already reached."""
    while route and math.dist(spot_of(point), route[0]) < 3 * slack:
        del route[0]
    x, y = route[0] if route else spot_of(point)
    return arrow(x - point.posx, slack), arrow(y - point.posy, slack)


def arrow(gap: float, slack: float) -> int:
    if abs(gap) <= slack:
        return 0
    return 1 if gap > 0 else -1


class Mouse:
    def __init__(self) -> None:
        self.held_for: float | None = None  # seconds since the button went down; None if it is up
        self.direction = 0, 0  # the dx and dy in which the hero should walk

    def press(self) -> None:
        self.held_for = 0.0

    def release(self) -> bool:
        """Let go, and say whether it was a click."""
        was_click = self.held_for is not None and self.held_for < HOLD_SECONDS
        self.held_for, self.direction = None, (0, 0)
        return was_click

    def lead(self, hero: Spot, pointer: Spot, seconds: float) -> None:
        """Call this in every frame, with the hero's and the pointer's places on the screen."""
        if self.held_for is not None:
            self.held_for += min(seconds, MOST_FOR_A_FRAME)
            if self.held_for >= HOLD_SECONDS:
                right, down = pointer[0] - hero[0], pointer[1] - hero[1]
                slack = max(NEAR_ENOUGH, SIDEWAYS * abs(right), SIDEWAYS * abs(down))
                self.direction = arrow(right, slack), arrow(down, slack)
