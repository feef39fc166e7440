"""The land of a dungeon: dim rock, with brighter colours round each lamp."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lib.dungeon import Dungeon
from lib.motion import along, middle, spot_of, tile_at
from lib.palette import ICE, MIST, Colour
from lib.search import Grid, Tile
from sketches.common.draw import terrain
from sketches.common.draw.mesh import Array, Mesh, join
from sketches.common.draw.mote_kinds import FIREFLIES, SNOW, SPARKS, Motes
from sketches.common.draw.terrain import WALL_HEIGHT, Landscape, copies, paint, some_of
from sketches.quest.look.places import beside, lit, lying_flat, tiles_of
from sketches.quest.world.lasers import Laser


class Decor(NamedTuple):
    theme: Landscape  # its name, and the colours of the darkness, the floor and the walls
    lamp: str
    light: Colour
    ornament: str  # it stands on some of the walls
    litter: str  # it lies flat on the floor
    motes: Motes  # they drift in the air
    burns: bool = False  # whether a flame stands on each lamp


CELLARS = Landscape("Cellars", (24, 16, 30), (240, 204, 164), (156, 96, 70), (92, 62, 58))
CAVES = Landscape("Moss Caves", (10, 26, 30), (170, 220, 164), (84, 110, 100), (44, 96, 70))
ICE_HALLS = Landscape("Ice Halls", (12, 20, 52), (184, 218, 240), (80, 150, 230), (48, 80, 150))
CRYPTS = Landscape("Crypts", (20, 14, 38), (212, 184, 226), (120, 96, 170), (76, 56, 116))
MINES = Landscape("Ember Mines", (30, 12, 20), (232, 180, 156), (170, 70, 50), (66, 46, 54))
VAULTS = Landscape("Vaults", (8, 24, 36), (170, 218, 214), (210, 170, 70), (32, 82, 100))
GLOW_FLIES, FLAKES = FIREFLIES._replace(number=40), SNOW._replace(number=70)
WISPS = FIREFLIES._replace(colour=MIST, number=30)
DRIPS = SNOW._replace(colour=ICE, number=40, size=(0.03, 0.1), sway=0)
DECORS = (  # the levels use these in turn
    Decor(CELLARS, "wall torch", (255, 186, 80), "cask", "straw", SPARKS, burns=True),
    Decor(CAVES, "glowing toadstool", (215, 235, 130), "mossy rocks", "moss patch", GLOW_FLIES),
    Decor(ICE_HALLS, "ice crystal", (170, 220, 235), "ice spikes", "frost", FLAKES),
    Decor(CRYPTS, "candles", (225, 180, 200), "gravestone", "bones", WISPS),
    Decor(MINES, "brazier", (255, 130, 30), "mine cart", "rails", SPARKS, burns=True),
    Decor(VAULTS, "lantern", (255, 222, 120), "safe", "drain", DRIPS),
)
MODELS_NEEDED = [name for decor in DECORS for name in (decor.ornament, decor.lamp, decor.litter)]
FLAME_HEIGHT = WALL_HEIGHT + 0.55  # tiles
LAMP_GAP = 6  # tiles between lamps, at least


def decor_at(depth: int) -> Decor:
    return DECORS[(depth - 1) % len(DECORS)]


def emitter_tiles(lasers: list[Laser]) -> tuple[Tile, ...]:
    """The walls that the lasers hang on."""
    return tuple(tile_at(*along(spot_of(laser), laser.angle, -0.5)) for laser in lasers)


def free_walls(walls: Grid, emitters: tuple[Tile, ...]) -> Grid:
    """The walls round the floor where a thing hides no floor behind it, and no emitter."""
    taken = np.zeros(walls.shape, bool)
    for tile in emitters:
        taken[tile] = True
    return np.asarray(walls & beside(~walls) & np.roll(walls, 1, axis=0) & ~beside(taken))


def place_lamps(walls: Grid, free: Grid) -> list[Tile]:
    """Spread along the walls, first on those that face us."""
    facing_us = np.roll(~walls, -1, axis=0)
    rows, cols = np.indices(walls.shape)
    too_near = np.zeros(walls.shape, bool)
    lamps: list[Tile] = []
    for row, col in tiles_of(free & facing_us) + tiles_of(free):
        if not too_near[row, col]:
            lamps.append((row, col))
            too_near |= (rows - row) ** 2 + (cols - col) ** 2 < LAMP_GAP**2
    return lamps


@lru_cache(1)
def flame_places(dungeon: Dungeon, emitters: tuple[Tile, ...]) -> Array:
    lamps = place_lamps(dungeon.grid, free_walls(dungeon.grid, emitters))
    return np.array([(*middle(lamp), FLAME_HEIGHT) for lamp in lamps])


def dungeon_mesh(dungeon: Dungeon, decor: Decor, emitters: tuple[Tile, ...]) -> Mesh:
    """Only the rock that borders on a floor is built. The rest is left as darkness."""
    walls, theme = dungeon.grid, decor.theme
    free = free_walls(walls, emitters)
    lamps = place_lamps(walls, free)
    for lamp in lamps:
        free[lamp] = False
    props = [
        copies(decor.ornament, decor.light, some_of(free, 0.1), WALL_HEIGHT),
        lying_flat(decor.litter, decor.light, tiles_of(~walls, 0.04)),
    ]
    land = terrain.terrain_mesh(walls, paint(walls, theme), props, beside(~walls))
    lamp_models = copies(decor.lamp, decor.light, np.array(lamps), WALL_HEIGHT)
    return join([lamp_models, lit(land, lamps, decor.light)])
