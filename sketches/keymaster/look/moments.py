"""Key Master's big moments: a gate opens, and the camera pulls back at the end of a level.

The rules open a door at once. What is seen afterwards is worked out from how long ago that was.
"""

import math

import numpy as np
import py5

from lib.motion import clamp, spot_of
from lib.palette import RED
from lib.search import Tile
from sketches.common.backstage.window import remembered
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import patches
from sketches.common.draw.solid import draw_shape, shape_of
from sketches.keymaster.levels import Theme
from sketches.keymaster.look.island import floor_colour
from sketches.keymaster.look.scene import (
    CARRY_HEIGHT,
    KEY_LEAN,
    door_shape,
    gate_angle,
    key_shape,
    lock_shape,
)
from sketches.keymaster.rules import CARRY_SIZE, KeyMaster, Piece

# When each part starts and ends, in seconds after a door opens.
FLIGHT = 0.0, 0.22
SINKING = 0.16, 0.5
VANISHING = 0.45, 0.62
PULL_BACK = 0.4, 1.05
FURTHEST = 90  # tiles that the camera goes back; all of a huge typed map is too slow to draw
GATE_DEPTH = 0.9  # tiles that a gate sinks
KEYHOLE = 0.4, 0.75  # tiles south of a door's middle, and up, where the key lands
ROUTE_WIDTH = 0.5  # tiles


def progress(part: tuple[float, float], seconds: float) -> float:
    """From 0 before the part to 1 after it, starting and stopping gently."""
    share = clamp((seconds - part[0]) / (part[1] - part[0]), 0, 1)
    return share * share * (3 - 2 * share)


def draw_openings(game: KeyMaster, theme: Theme) -> None:
    for key in game.keys:
        if game.level_time - key.used_at < VANISHING[1]:
            for door in game.doors.values():
                if door.used_at == key.used_at:
                    draw_shape(floor_patch(theme), spot_of(door))
                    draw_opening(door, key, game)


@remembered()
def floor_patch(theme: Theme) -> py5.Py5Shape:
    """Some real floor for a gate to sink through. Elsewhere it is only the background."""
    return shape_of(patches(np.array([(-1.5, -1, 1.5, 2.5)]), -0.01, np.array(floor_colour(theme))))


def draw_opening(door: Piece, key: Piece, game: KeyMaster) -> None:
    """The key flies to the lock, the gate sinks, and then the lock and the key shrink away."""
    seconds = game.level_time - door.used_at
    flown, left = progress(FLIGHT, seconds), 1 - progress(VANISHING, seconds)
    angle = gate_angle(game.level.maze.grid, door.home) + math.pi / 2
    sunk = GATE_DEPTH * progress(SINKING, seconds)
    draw_shape(door_shape(door.kind), spot_of(door), -sunk, angle)
    draw_shape(lock_shape(door.kind), spot_of(door), 1 - left, size=left)
    x = key.posx + (door.posx - key.posx) * flown
    y = key.posy + (door.posy + KEYHOLE[0] - key.posy) * flown
    z = CARRY_HEIGHT + (KEYHOLE[1] - CARRY_HEIGHT) * flown + 0.5 * math.sin(math.pi * flown)
    draw_shape(key_shape(key.kind), (x, y), z, size=CARRY_SIZE * left, lean=KEY_LEAN)


def pulled_back(view: Camera, game: KeyMaster, calm: bool) -> Camera:
    """The view, which moves back to show the whole maze once its last door is open."""
    share = progress(PULL_BACK, game.cheered)
    if calm:  # jump straight there, with no fast movement
        share = round(share)
    whole = Camera.overview(game.level.maze.grid)
    return view.towards(whole, share * min(1, FURTHEST / whole.distance)) if share else view


def draw_route(game: KeyMaster) -> None:
    """At the end of a level, a line shows where the hero has walked."""
    if game.cheered > PULL_BACK[0]:
        tiles = frozenset((row, col) for row, col in np.argwhere(game.walked).tolist())
        py5.shape(route_shape(tiles))


@remembered(1)
def route_shape(tiles: frozenset[Tile]) -> py5.Py5Shape:
    near, far = (1 - ROUTE_WIDTH) / 2, (1 + ROUTE_WIDTH) / 2
    bounds = [
        (col + near, row + near, col + east + far, row + south + far)
        for row, col in tiles
        for south, east in [(0, 0), (0, 1), (1, 0)]
        if (row + south, col + east) in tiles
    ]
    return shape_of(patches(np.array(bounds), 0.05, np.array(RED)))
