"""The hero of the 3D games: a PlayerPoint that also faces somewhere and walks."""

import math

from lib.motion import Blocked, Spot, round_corner, slide, spot_of, tile_of
from lib.palette import ORANGE
from lib.points import PlayerPoint
from lib.search import Grid
from sketches.common.play.game import STEP, Controls

RADIUS = 0.34  # tiles
SPEED = 5.5  # tiles a second
SIGHT = 6  # tiles that the minimap fills in around it
TURN_EASE = 0.35  # the share of a turn that is made in each step
FACING_US = math.pi / 2  # angles are radians, clockwise from east; south faces the screen


class Hero(PlayerPoint):
    def __init__(self, spot: Spot):
        super().__init__(*spot, *ORANGE, finished=False)
        self.heading = FACING_US  # the way it last moved
        self.angle = FACING_US  # the way its body points; it turns smoothly towards the heading
        self.stride = 0.0  # tiles walked since it last stood still

    @property
    def turn(self) -> float:
        """The angle for py5's rotate_z(), since a model is made facing us."""
        return self.angle - FACING_US

    def walk(self, controls: Controls, blocked: Blocked) -> None:
        if controls.dx or controls.dy:
            self.heading = math.atan2(controls.dy, controls.dx)
            dx, dy = round_corner(blocked, spot_of(self), controls.dx, controls.dy, RADIUS)
            pace = SPEED * STEP / math.hypot(dx, dy)
            self.posx, self.posy = slide(blocked, spot_of(self), dx * pace, dy * pace, RADIUS)
            self.stride += SPEED * STEP
        else:
            self.stride = 0.0
        self.angle += math.remainder(self.heading - self.angle, math.tau) * TURN_EASE

    def beside(self, right: float, ahead: float = 0) -> Spot:
        """The spot that is so many tiles to the hero's right, and so many ahead of it."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.posx - sin * right + cos * ahead, self.posy + cos * right + sin * ahead

    def look_around(self, seen: Grid) -> None:
        """Mark the tiles near the hero as seen."""
        row, col = tile_of(self)
        seen[max(0, row - SIGHT) : row + SIGHT + 1, max(0, col - SIGHT) : col + SIGHT + 1] = True
