"""The trigger, shots, and the things that they can hit."""

import math
from collections.abc import Sequence

from lib.motion import Blocked, Spot, along, bearing, can_see, distance, free_length, spot_of
from lib.points import Point
from sketches.common.play.game import STEP
from sketches.common.play.hero import Hero

RELOAD_STEPS = 18  # between the shots of a held trigger, which is 0.3 seconds
SHOT_SPEED = 17  # tiles a second
SHOT_RANGE = 10  # tiles
AIM_HELP = math.radians(28)  # a shot is aimed at a target that is this near to straight ahead
CLOSE = 3  # tiles; a target that is nearer gets a wider angle
CLOSE_AIM_HELP = math.radians(70)


class Trigger:
    """Decides in which steps a shot leaves: once for each press, and steadily while it is held."""

    def __init__(self) -> None:
        self.reload_left = 0  # steps
        self.shot_owed = False  # for a press that has not had its shot yet
        self.aim: Spot | None = None  # of the latest press; None is straight ahead

    def press(self, aim: Spot | None, at_once: bool) -> None:
        self.shot_owed, self.aim = True, aim
        if at_once:
            self.reload_left = 0

    def fires(self, held: bool) -> bool:
        """Call this in every step."""
        self.reload_left -= 1
        if self.reload_left > 0 or not (self.shot_owed or held):
            return False
        if not self.shot_owed:
            self.aim = None
        self.reload_left, self.shot_owed = RELOAD_STEPS, False
        return True


class Target(Point):
    """A Point that is large enough to be shot."""

    radius = 0.5  # tiles


class Shot(Point):
    def __init__(self, blocked: Blocked, start: Spot, angle: float, speed: float = SHOT_SPEED):
        super().__init__(*start)
        self.angle = angle
        self.speed = speed
        self.range_left = free_length(blocked, start, angle, SHOT_RANGE)  # so walls stop it

    def fly(self) -> None:
        length = min(self.speed * STEP, self.range_left)
        self.posx, self.posy = along(spot_of(self), self.angle, length)
        self.range_left -= length
        if self.range_left < 1e-9:  # all that is left is a rounding error
            self.range_left = 0


def helped_aim(hero: Hero, targets: Sequence[Target], blocked: Blocked) -> float:
    """The way the hero faces, or the way to the nearest target almost straight ahead."""
    for target in sorted(targets, key=lambda target: distance(hero, target)):
        angle = bearing(spot_of(hero), spot_of(target))
        allowed = CLOSE_AIM_HELP if distance(hero, target) < CLOSE else AIM_HELP
        if (
            abs(math.remainder(angle - hero.heading, math.tau)) < allowed
            and distance(hero, target) < SHOT_RANGE
            and can_see(blocked, spot_of(hero), spot_of(target))
        ):
            return angle
    return hero.heading
