"""A camera that looks north and down at a spot, and converts between ground and screen."""

import math
from dataclasses import astuple, dataclass

import numpy as np

from lib.motion import Spot, clamp
from lib.search import Grid
from sketches.common.draw.mesh import Array
from sketches.common.window_size import HEIGHT, WIDTH

FIELD_OF_VIEW = math.radians(36)
FOCAL_LENGTH = HEIGHT / 2 / math.tan(FIELD_OF_VIEW / 2)  # pixels
NEAR, FAR = 1, 600  # tiles from the camera; Processing's own limits are meant for pixels
CATCH_UP = 9  # how quickly it catches up with what it follows; higher is quicker
INSET = 4.5, 4.0  # tiles from the sides and from the north edge
CUT_DISTANCE = 4  # tiles; further than this it jumps instead of gliding
OVERVIEW_PITCH = math.radians(70)
OVERVIEW_ROOM = 1.06  # how much further back it is than it needs to be to show the grid
UPRIGHT = 0, 0, -1  # for py5's camera(): the way that is down on the screen

Vector = tuple[float, float, float]


@dataclass
class Camera:
    x: float = 0  # the spot in the middle of the picture
    y: float = 0
    distance: float = 15  # tiles
    pitch: float = math.radians(48)  # below the horizon
    turn: float = math.radians(10)  # east of south; with more, the arrows seem to move at a slant
    upright = UPRIGHT

    def follow(self, spot: Spot, grid: Grid, seconds: float) -> None:
        """Glide towards the spot, but not so near the grid's edge that the window is half empty."""
        rows, cols = grid.shape
        inset_x, inset_y = min(INSET[0], cols / 2), min(INSET[1], rows / 2)
        spot = clamp(spot[0], inset_x, cols - inset_x), clamp(spot[1], inset_y, rows - inset_y / 2)
        far = math.dist(spot, (self.x, self.y)) > CUT_DISTANCE
        share = 1 if far else 1 - math.exp(-CATCH_UP * seconds)
        self.x += (spot[0] - self.x) * share
        self.y += (spot[1] - self.y) * share

    @staticmethod
    def following(spot: Spot, grid: Grid, distance: float) -> "Camera":
        """A camera that has already caught up with the spot."""
        view = Camera(distance=distance)
        view.follow(spot, grid, math.inf)
        return view

    @staticmethod
    def overview(grid: Grid) -> "Camera":
        """A camera that sees the whole grid, from high above and not turned."""
        rows, cols = grid.shape
        tiles_down = max(rows + 2, (cols + 2) * HEIGHT / WIDTH)
        distance = tiles_down * FOCAL_LENGTH / HEIGHT * OVERVIEW_ROOM
        return Camera(cols / 2, rows * 0.53, distance, OVERVIEW_PITCH, turn=0)

    def towards(self, other: "Camera", share: float) -> "Camera":
        """The camera that is `share` of the way from this one to the other."""
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Camera(*(mine + (its - mine) * share for mine, its in pairs))

    @property
    def eye(self) -> Vector:
        back, up = math.cos(self.pitch) * self.distance, math.sin(self.pitch) * self.distance
        return self.x + back * math.sin(self.turn), self.y + back * math.cos(self.turn), up

    @property
    def target(self) -> Vector:
        return self.x, self.y, 0

    def to_screen(self, x: float, y: float, z: float = 0.3) -> Spot:
        right, near = turned(x - self.x, y - self.y, self.turn)
        down, rise = turned(near, z, math.pi / 2 - self.pitch)
        zoom = FOCAL_LENGTH / max(self.distance - rise, 0.1)
        return WIDTH / 2 + right * zoom, HEIGHT / 2 + down * zoom

    def to_ground(self, screen_x: float, screen_y: float, z: float = 0.3) -> Spot:
        """The spot at height z that is seen at this place on the screen."""
        cos, sin = math.cos(self.pitch), math.sin(self.pitch)
        right, down = (screen_x - WIDTH / 2) / FOCAL_LENGTH, (screen_y - HEIGHT / 2) / FOCAL_LENGTH
        eye_x, eye_y, eye_z = self.eye
        depth = (eye_z - z) / max(sin + down * cos, 0.01)
        east, south = turned(right * depth, (down * sin - cos) * depth, -self.turn)
        return eye_x + east, eye_y + south

    def sees(self, x: float, y: float, margin: float = 120) -> bool:
        """Whether the spot is in the window, or within `margin` pixels of it."""
        screen_x, screen_y = self.to_screen(x, y)
        return -margin < screen_x < WIDTH + margin and -margin < screen_y < HEIGHT + margin

    def sees_boxes(self, corners: Array, wide: float, tall: float) -> Array:
        """For each box of eight corners, whether some of it may be in a picture of this size."""
        x, y, z = np.moveaxis(corners, -1, 0)
        right, near = turned(x - self.x, y - self.y, self.turn)
        down, rise = turned(near, z, math.pi / 2 - self.pitch)
        pixel = (self.distance - rise) / FOCAL_LENGTH  # in tiles
        across, up = pixel * wide / 2, pixel * tall / 2
        outside = np.array([right > across, right < -across, down > up, down < -up])
        return np.asarray(~outside.all(axis=2).any(axis=0))


def turned(x: float, y: float, angle: float) -> Spot:
    cos, sin = math.cos(angle), math.sin(angle)
    return x * cos - y * sin, x * sin + y * cos
