"""How Key Master's land, gates and keys look, how a gate opens, and how a level ends.

They are built from the models in data/. The rules open a door at once, and what is seen
afterwards is worked out from how long ago that was.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np
import py5

from lib.locks import Level
from lib.maze import Maze
from lib.motion import clamp, middle, spot_of
from lib.palette import CREAM, INK, RED
from lib.search import Grid, Tile, is_floor, tiles_where
from sketches.common.backstage.options import exit_on_mistake
from sketches.common.backstage.window import remembered
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import SOUTH, Array, join, merged, outline, patches
from sketches.common.draw.models import load_models, mesh_of
from sketches.common.draw.motes import draw_flames, draw_motes
from sketches.common.draw.solid import draw_land, draw_shape, land_of, prepare, shape_of
from sketches.common.draw.terrain import SEEN_SIDES
from sketches.keymaster.levels import KINDS, MODELS_NEEDED, THEMES, Kind, Theme
from sketches.keymaster.look import island
from sketches.keymaster.look.island import floor_colour, ornament_places, standing
from sketches.keymaster.rules import CARRY_SIZE, KeyMaster, Piece

VIEW_DISTANCE = 14  # tiles from the camera to the hero
BLADE_HEIGHT = 5 / 12  # tiles, as in data/models.txt
KEY_SIZE = 1.1  # times the size of its models
OUTLINE = 0.04  # tiles of dark edge, which shows a key against any wall
KEY_LEAN = math.radians(32)  # keys lean back, to show their symbol to the camera
CARRY_HEIGHT = 0.85  # tiles; a carried key rides above the walls
DOOR_LEAN = 0.1  # radians; it leans back, to show more of its front
SYMBOL_PLACE = (0, 0.14, 0.36)  # on the front of a door
SIDEWAYS = math.radians(-34)  # at a full quarter turn, we would see only a door's edge
FLAME_PLACE = np.array([0, 0.08, 0.3])  # tiles from the foot of its torch

# When each part starts and ends, in seconds after a door opens.
FLIGHT = 0.0, 0.22
SINKING = 0.16, 0.5
VANISHING = 0.45, 0.62
PULL_BACK = 0.4, 1.05
FURTHEST = 90  # tiles that the camera goes back; all of a huge typed map is too slow to draw
GATE_DEPTH = 1.6  # tiles that a gate sinks
KEYHOLE = 0.4, 0.6  # tiles south of a door's middle, and up, where the key lands
ROUTE_WIDTH = 0.5  # tiles


@exit_on_mistake()
def read_data(sketch_file: str) -> None:
    load_models(sketch_file, MODELS_NEEDED)


def new_camera() -> Camera:
    return Camera(distance=VIEW_DISTANCE)


def draw_maze(view: Camera, maze: Maze, theme: Theme, time: float, calm: bool) -> None:
    """The island and its walls, with the small things that move there."""
    draw_land(view, island.maze_mesh, maze, theme)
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
    """A door in its frame, with its key's symbol."""
    symbol = merged(mesh_of(kind.symbol, CREAM, [SOUTH]).lit(1.08))
    sign = join([symbol, outline(symbol, OUTLINE, INK)]).moved(*SYMBOL_PLACE)
    door = merged(mesh_of("gate", kind.colour, SEEN_SIDES))
    return shape_of(join([sign, door]).leaning(DOOR_LEAN))


@remembered()
def key_shape(kind: Kind) -> py5.Py5Shape:
    """A blade with its symbol on top."""
    symbol = mesh_of(kind.symbol, kind.colour).moved(0, 0, BLADE_HEIGHT)
    whole = merged(join([mesh_of("blade", kind.colour), symbol]))
    return shape_of(join([whole, outline(whole, OUTLINE, INK)]).scaled(KEY_SIZE))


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
    return shape_of(patches(np.array([(-1.5, -1.5, 1.5, 3)]), -0.01, np.array(floor_colour(theme))))


def draw_opening(door: Piece, key: Piece, game: KeyMaster) -> None:
    """The key flies to the lock, the gate sinks, and then the key shrinks away."""
    seconds = game.level_time - door.used_at
    flown, left = progress(FLIGHT, seconds), 1 - progress(VANISHING, seconds)
    angle = gate_angle(game.level.maze.grid, door.home) + math.pi / 2
    sunk = GATE_DEPTH * progress(SINKING, seconds)
    draw_shape(door_shape(door.kind), spot_of(door), -sunk, angle)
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


def get_next_level_ready(game: KeyMaster) -> None:
    """While a level ends, each frame builds a little of the next, so that no frame is slow."""
    if game.cheered and game.number < game.last:
        next(building(game.level_for, game.number + 1), None)


@remembered(1)
def building(level_for: Callable[[int], Level], number: int) -> Iterator[None]:
    """Each yield ends one frame's share of the work. All that is made here is remembered."""
    level, theme = level_for(number), THEMES[number - 1]
    for stage in island.walls_of, island.ground_of:
        yield
        stage(level.maze, theme)
    yield
    land = land_of(island.maze_mesh, level.maze, theme)
    yield
    kinds = [KINDS[letter] for letter in level.keys.values()]
    yield from prepare(make(kind) for kind in kinds for make in (door_shape, key_shape))
    view = Camera.following(middle(level.start), level.maze.grid, VIEW_DISTANCE)
    yield from prepare(land.shapes_in(view))


def draw_route(game: KeyMaster) -> None:
    """At the end of a level, a line shows where the hero has walked."""
    if game.cheered > PULL_BACK[0]:
        py5.shape(route_shape(frozenset(tiles_where(game.walked))))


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
