"""Laser traps: an emitter on the face of a wall, and a beam from there to the next wall."""

import math
from random import Random

from lib.motion import Blocked, Spot, along, free_length, middle, spot_of
from lib.palette import RED
from lib.search import Tile
from sketches.common.play.game import STEP
from sketches.quest.world.shots import Target

LASER_DAMAGE = 10
OFF_SECONDS = 5, 11  # the shortest and longest time that a shot disables an emitter
BEAM_REACH = 0.25  # tiles; the hero touches a beam that is this near to its middle


class Laser(Target):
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
