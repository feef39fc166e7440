"""The trigger and the shots of the hero's blaster, and the laser traps that they turn off."""

import math
from collections.abc import Sequence
from random import Random

from lib.motion import (
    Blocked,
    Spot,
    along,
    bearing,
    can_see,
    distance,
    free_length,
    middle,
    spot_of,
)
from lib.palette import RED
from lib.points import Point
from lib.search import Tile
from sketches.common.play.game import STEP
from sketches.common.play.hero import Hero

RELOAD_STEPS = 18  # between the shots of a held trigger, which is 0.3 seconds
SHOT_SPEED = 17  # tiles a second
SHOT_RANGE = 10  # tiles
AIM_HELP = math.radians(28)  # a shot is aimed at a target that is this near to straight ahead
CLOSE = 3  # tiles; a target that is nearer gets a wider angle
CLOSE_AIM_HELP = math.radians(70)

LASER_DAMAGE = 10
OFF_SECONDS = 5, 11  # the shortest and longest time that a shot disables an emitter
BEAM_REACH = 0.25  # tiles; the hero touches a beam that is this near to its middle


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


class Laser(Target):
    """An emitter on the face of a wall, and a beam from there to the next wall."""

    def __init__(self, blocked: Blocked, wall: Tile, angle: float):
        super().__init__(*along(middle(wall), angle, 0.55), *RED)  # just clear of its own wall
        self.angle = angle  # radians: east, south, west or north
        length = free_length(blocked, spot_of(self), angle, math.inf)
        self.end = along(spot_of(self), angle, length)
        self.off_for = 0.0  # seconds until it is on again
        self.was_touched = False
        self.hit_at = -math.inf  # the game's time when it last hurt the hero

    @property
    def is_on(self) -> bool:
        return self.off_for == 0

    def disable(self, rng: Random) -> None:
        self.off_for = rng.uniform(*OFF_SECONDS)

    def tick(self) -> None:
        self.off_for = max(0.0, self.off_for - STEP)

    def lies_across(self, start: Spot, end: Spot) -> bool:
        """Whether a move touches the beam. Testing the whole move works at any speed.

        Put a box round the beam and another round the move: they touch if they overlap in x and y.
        """
        for axis in 0, 1:
            beam_low, beam_high = sorted([spot_of(self)[axis], self.end[axis]])
            move_low, move_high = sorted([start[axis], end[axis]])
            if move_high < beam_low - BEAM_REACH or move_low > beam_high + BEAM_REACH:
                return False
        return True

    def is_tripped(self, start: Spot, end: Spot) -> bool:
        """True once for each crossing, however many steps the crossing takes."""
        touched = self.is_on and self.lies_across(start, end)
        tripped = touched and not self.was_touched
        self.was_touched = touched
        return tripped
