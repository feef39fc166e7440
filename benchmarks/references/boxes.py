"""The plain way to draw Key Master: its camera, and one lit box() for each wall tile."""

import numpy as np
import py5

from lib.locks import make_level
from lib.motion import spot_of
from sketches.common.backstage.options import read_options
from sketches.common.draw.camera import FAR, FIELD_OF_VIEW, NEAR, UPRIGHT, Camera
from sketches.common.draw.terrain import WALL_HEIGHT
from sketches.common.play.flow import Flow
from sketches.common.play.game import Mode
from sketches.common.window_size import HEIGHT, WIDTH
from sketches.keymaster.options import Options
from sketches.keymaster.pilot import Pilot
from sketches.keymaster.rules import KeyMaster, KeyMasterControls

options = read_options(Options, __file__)


def new_game(seed: str) -> KeyMaster:
    return KeyMaster(lambda number: make_level(number, seed), options.level, options.level)


session = Flow(Mode("", new_game, Pilot, KeyMasterControls), [], options)
walls = np.argwhere(session.game.level.maze.grid).tolist()
view = Camera()


def settings() -> None:
    py5.size(WIDTH, HEIGHT, py5.P3D)


def setup() -> None:
    py5.frame_rate(session.options.fps)
    py5.no_stroke()


def draw() -> None:
    for controls in session.steps_due():  # the autopilot leads the camera along the same route
        session.game.step(controls)
    view.follow(spot_of(session.game.player), session.game.level.maze.grid, session.clock.elapsed)
    py5.background(0)
    py5.perspective(FIELD_OF_VIEW, WIDTH / HEIGHT, NEAR, FAR)
    py5.camera(*view.eye, *view.target, *UPRIGHT)
    py5.lights()
    for row, col in walls:
        py5.push_matrix()
        py5.translate(col + 0.5, row + 0.5, WALL_HEIGHT / 2)
        py5.box(1, 1, WALL_HEIGHT)
        py5.pop_matrix()
