"""The plain way to draw Key Master: its camera, and one lit box() for each wall tile."""

import time

import numpy as np
import py5

from lib.motion import spot_of
from lib.palette import HEIGHT, WIDTH
from sketches.common.camera import FIELD_OF_VIEW, Camera
from sketches.common.options import read_options
from sketches.common.stage import FAR, NEAR
from sketches.common.terrain import WALL_HEIGHT
from sketches.keymaster.session import KeyMasterOptions, KeyMasterSession

session = KeyMasterSession(read_options(KeyMasterOptions, __file__))
walls = np.argwhere(session.game.level.maze.grid).tolist()
view = Camera()
last_frame = time.perf_counter()


def settings() -> None:
    py5.size(WIDTH, HEIGHT, py5.P3D)


def setup() -> None:
    py5.frame_rate(session.options.fps)
    py5.no_stroke()


def draw() -> None:
    global last_frame
    now = time.perf_counter()
    session.advance(now - last_frame)  # the autopilot leads the camera along the same route
    view.follow(spot_of(session.game.player), session.game.level.maze.grid, now - last_frame)
    last_frame = now
    py5.background(0)
    py5.perspective(FIELD_OF_VIEW, WIDTH / HEIGHT, NEAR, FAR)
    py5.camera(*view.eye, view.x, view.y, 0, 0, 1, 0)
    py5.lights()
    for row, col in walls:
        py5.push_matrix()
        py5.translate(col + 0.5, row + 0.5, WALL_HEIGHT / 2)
        py5.box(1, 1, WALL_HEIGHT)
        py5.pop_matrix()
