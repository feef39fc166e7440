"""Turning real time into whole steps, so that a game runs equally fast at any frame rate."""

from sketches.common.game import STEP

LONGEST_FRAME = 0.25  # seconds; the rest of a longer stall is dropped, not caught up


class Clock:
    def __init__(self, speed: float):
        self.speed = speed
        self.owed = 0.0  # seconds that have passed but have not been played yet

    def steps_for(self, seconds: float) -> int:
        """How many steps to play for a frame that took this long."""
        self.owed += min(seconds, LONGEST_FRAME) * self.speed
        steps = round(self.owed / STEP)  # rounding keeps a slightly early frame at one step
        self.owed -= steps * STEP
        return steps


def minutes_and_seconds(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
