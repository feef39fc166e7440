"""How Key Master's maze, keys and doors look."""

import math

from lib.locks import Level
from lib.motion import Spot, spot_of
from lib.palette import BARK, BLUE, ICE, INK, ORANGE, PINK, RED, WOOD
from sketches.common.hero import FACING_US
from sketches.common.mesh import Mesh, join, outline
from sketches.common.stage import Stage
from sketches.common.terrain import (
    SEEN_SIDES,
    WALL_HEIGHT,
    Theme,
    copies,
    paint,
    some_of,
    terrain_mesh,
)
from sketches.keymaster.rules import Kind, Piece

THEMES = (  # one for each level: name, sky, floor, wall, cap, ornament and its tint
    Theme("The Garden", (104, 190, 226), (255, 232, 184), WOOD, (120, 186, 100), "flower", PINK),
    Theme("The Canyon", (70, 190, 196), (255, 232, 190), (150, 92, 92), (186, 126, 118), "cactus"),
    Theme("The Glacier", (52, 92, 160), (240, 246, 255), BLUE, (120, 176, 222), "crystal", ICE),
    Theme("The Old Wood", (26, 56, 74), (240, 216, 170), BARK, (62, 122, 108), "mushroom", RED),
    Theme("The Night Keep", INK, (216, 206, 238), (84, 72, 130), (108, 98, 162), "torch", ORANGE),
)
ORNAMENT_SHARE = 0.07  # of the wall tiles
BLADE_HEIGHT = 5 / 12  # tiles, as in data/models.txt
KEY_SIZE = 1.1
SYMBOL_HEIGHT = 0.44  # so that the symbol only just stands out of the door
OUTLINE = 0.04  # tiles of dark edge, which shows a key against any wall
KEY_LEAN = math.radians(32)  # keys lean back, to show their symbol to the camera


def draw_maze(stage: Stage, level: Level, theme: Theme) -> None:
    def make_mesh() -> Mesh:
        walls = level.maze.grid
        ornament = stage.models[theme.ornament].mesh(theme.accent, SEEN_SIDES)
        ornaments = copies(ornament, some_of(walls, ORNAMENT_SHARE), WALL_HEIGHT)
        return terrain_mesh(walls, paint(walls, theme), [ornaments])

    stage.terrain(level, make_mesh)


def draw_door(stage: Stage, door: Piece) -> None:
    spot, kind = spot_of(door), door.kind
    stage.model("door", spot, tint=kind.colour)
    on_top = door.posx, door.posy + 0.29
    stage.model(kind.symbol, on_top, z=SYMBOL_HEIGHT, lean=math.pi / 2, tint=INK)


def draw_lying_key(stage: Stage, key: Piece, time: float) -> None:
    stage.shadow(spot_of(key), 0.75, key.kind.colour)
    bob, sway = 0.06 * math.sin(time * 3), 0.5 * math.sin(time * 2)
    spot = key.posx, key.posy + 0.2
    draw_key(stage, key.kind, spot, z=0.22 + bob, angle=FACING_US + sway, size=key.size)


def draw_carried_key(stage: Stage, key: Piece, hero_angle: float) -> None:
    """Above the walls, turning with the hero but never quite edge-on to the camera."""
    angle = FACING_US + 0.7 * math.sin(hero_angle - FACING_US)
    draw_key(stage, key.kind, spot_of(key), WALL_HEIGHT + 0.15, angle, key.size)


def draw_key(stage: Stage, kind: Kind, spot: Spot, z: float, angle: float, size: float) -> None:
    def make_mesh() -> Mesh:
        blade, symbol = (stage.models[name].mesh(kind.colour) for name in ("blade", kind.symbol))
        whole = join([blade, symbol.moved(0, 0, BLADE_HEIGHT)])
        return join([whole, outline(whole, OUTLINE, INK)])

    stage.put(stage.shape(kind, make_mesh), spot, z, angle, size * KEY_SIZE, KEY_LEAN)
