"""How Key Master's land, gates and keys look. They are built from the models in data/."""

import math

import numpy as np
import py5

from lib.maze import Maze
from lib.palette import INK
from lib.search import Grid, Tile, is_floor
from sketches.common.backstage.window import remembered
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import SOUTH, Array, join, merged, outline
from sketches.common.draw.models import mesh_of
from sketches.common.draw.motes import draw_flames, draw_motes
from sketches.common.draw.solid import draw_land, shape_of
from sketches.common.draw.terrain import SEEN_SIDES
from sketches.keymaster.levels import Kind, Theme
from sketches.keymaster.look.island import maze_mesh
from sketches.keymaster.look.walls import ornament_places, standing

VIEW_DISTANCE = 14  # tiles from the camera to the hero
BLADE_HEIGHT = 5 / 12  # tiles, as in data/models.txt
KEY_SIZE = 1.1  # times the size of its models
OUTLINE = 0.04  # tiles of dark edge, which shows a key against any wall
KEY_LEAN = math.radians(32)  # keys lean back, to show their symbol to the camera
CARRY_HEIGHT = 0.85  # tiles; a carried key rides above the walls
LOCK_LEAN = math.radians(42)
LOCK_PLACE = 0, 0.3, 0.6  # tiles from the foot of its gate
SYMBOL_SIZE, SYMBOL_PLACE = 0.68, (0, 0.04, 0.05)  # on the front of a lock
SIDEWAYS = math.radians(-56)  # at a full quarter turn, we would see only a gate's edge
FLAME_PLACE = np.array([0, 0.08, 0.3])  # tiles from the foot of its torch


def draw_maze(view: Camera, maze: Maze, theme: Theme, time: float, calm: bool) -> None:
    """The island and its walls, with the small things that move there."""
    draw_land(view, maze_mesh, maze, theme)
    draw_motes(view, theme.motes, time, calm)
    if theme.has_torches:
        draw_flames(flame_places(maze, theme), time, calm)


@remembered(1)
def flame_places(maze: Maze, theme: Theme) -> Array:
    return np.asarray(ornament_places(standing(maze.grid), theme) + FLAME_PLACE)


def gate_angle(grid: Grid, tile: Tile) -> float:
    """How far to turn a gate, so that it stands across its passage."""
    row, col = tile
    ways_across = is_floor(grid, (row, col - 1)) + is_floor(grid, (row, col + 1))
    ways_down = is_floor(grid, (row - 1, col)) + is_floor(grid, (row + 1, col))
    return SIDEWAYS if ways_across > ways_down else 0


@remembered()
def door_shape(kind: Kind) -> py5.Py5Shape:
    return shape_of(merged(mesh_of("gate", kind.colour, SEEN_SIDES)))


@remembered()
def lock_shape(kind: Kind) -> py5.Py5Shape:
    """A padlock with its key's symbol. It faces the camera, whichever way its gate stands."""
    lock = mesh_of("lock", kind.colour, [SOUTH]).lit(1.08)
    symbol = mesh_of(kind.symbol, INK, [SOUTH]).scaled(SYMBOL_SIZE).moved(*SYMBOL_PLACE)
    whole = join([merged(symbol), merged(lock), outline(merged(lock), OUTLINE, INK)])
    return shape_of(whole.leaning(LOCK_LEAN).moved(*LOCK_PLACE))


@remembered()
def key_shape(kind: Kind) -> py5.Py5Shape:
    """A blade with its symbol on top."""
    symbol = mesh_of(kind.symbol, kind.colour).moved(0, 0, BLADE_HEIGHT)
    whole = merged(join([mesh_of("blade", kind.colour), symbol]))
    return shape_of(join([whole, outline(whole, OUTLINE, INK)]).scaled(KEY_SIZE))
