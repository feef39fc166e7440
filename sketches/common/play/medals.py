"""Races against the clock, and the medals that they earn.

The "par" is the slowest time that earns gold, in seconds. Other times are in tenths of a second.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from lib.palette import GOLD, MIST, WOOD, Colour


class Race(NamedTuple):
    """What makes a game a race. Only times of the same name and seed are compared."""

    name: str  # the game, with every option that changes how long it takes
    par: Callable[[Any], float]  # given the finished game, the seconds that earn gold


class Medal(NamedTuple):
    name: str
    pars: float  # 1.5 means that a run may take 1.5 times as long as the par
    colour: Colour
    corners: int  # how many corners its shape has

    def limit(self, par: float) -> int:
        """The slowest time that earns this medal, in tenths, rounded up to a whole second."""
        return 10 * math.ceil(math.ceil(par) * self.pars)


MEDALS = [Medal("Gold", 1, GOLD, 10), Medal("Silver", 1.5, MIST, 6), Medal("Bronze", 2.5, WOOD, 3)]


class Result(NamedTuple):
    """How a race ended."""

    time: int
    par: float  # seconds
    best_before: int | None
    unfair: str  # the reason why this run does not count, or "" if it counts
    saved: bool

    @property
    def medal(self) -> Medal | None:
        earned = [medal for medal in MEDALS if self.time <= medal.limit(self.par)]
        return earned[0] if earned and not self.unfair else None

    @property
    def next_medal(self) -> Medal | None:
        """The medal to try for next."""
        if self.unfair:
            return MEDALS[0]
        missed = [medal for medal in MEDALS if self.time > medal.limit(self.par)]
        return missed[-1] if missed else None

    @property
    def is_record(self) -> bool:
        return not self.unfair and (self.best_before is None or self.time < self.best_before)


def tenths_of(seconds: float) -> int:
    return round(seconds * 10)


def stopwatch(tenths: int) -> str:
    """From 754 to "1:15.4"."""
    return f"{tenths // 600}:{tenths % 600 / 10:04.1f}"
