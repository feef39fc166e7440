"""What makes each named place look like its name. The models are in data/place_models.txt.

Everything is placed from the map, so a place keeps its things when village.txt is changed.
Whatever stands up takes the place of a wall or a pillar, and all the rest lies flat.
The last four functions decorate and light the title screen and the dungeons too.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lib.palette import BLUE, CREAM, GREEN, ORANGE, PINK, Colour
from lib.search import Grid, Tile, flood_fill
from sketches.common.draw.mesh import SOUTH, Mesh
from sketches.common.draw.models import mesh_of
from sketches.common.draw.terrain import copies, repeated, some_of
from sketches.quest.world.village import LASER_ANGLES, LOCATION_NAMES, PAD_KINDS, SOLID, VillageMap

PAINT_HEIGHT = 0.012  # tiles; above the floor, and below the shadows

GLOOM = np.array([0.42, 0.44, 0.58])  # the share of red, green and blue that shows with no lamp
LAMP_REACH = 4.0  # tiles
LAMP_STRENGTH = 0.85


class Place(NamedTuple):
    landmark: str  # tall
    furniture: str  # along the walls
    for_pillars: str
    carpet: str  # under the item
    litter: str  # here and there on the floor
    gap: int = 3  # tiles from one piece of furniture to the next


PLACES = {  # by their numbers on the map
    "1": Place("tower", "battlement", "battlement", "sundial", "loose bricks"),
    "2": Place("moon", "bed", "bed", "sleepy rug", "feather"),
    "3": Place("food shelf", "barrel", "cheese", "picnic cloth", "crumbs"),
    "4": Place("tall bookcase", "bookcase", "bookcase", "reading rug", "puddle", gap=1),
    "5": Place("organ", "bell", "bell", "ripples", "music note"),
    "6": Place("shower", "bathtub", "bathtub", "pool", "suds"),
    "7": Place("scaffold", "seat", "curtain", "stage", "plank"),
    "8": Place("blackboard", "desk", "desk", "hopscotch", "lines"),
}
COLOURS = {  # of the floor, and of the walls
    "1": ((236, 216, 184), (168, 150, 150)),
    "2": ((214, 206, 240), (140, 124, 200)),
    "3": ((222, 198, 154), (124, 140, 100)),
    "4": ((190, 208, 194), (96, 134, 134)),
    "5": ((206, 218, 240), (112, 132, 186)),
    "6": ((210, 238, 236), (84, 170, 190)),
    "7": ((228, 200, 200), (140, 96, 132)),
    "8": ((214, 216, 180), (134, 130, 150)),
}
MODELS_NEEDED = [name for place in PLACES.values() for name in place if isinstance(name, str)]
PAVED = [",", "I", *LOCATION_NAMES, *PAD_KINDS]
TINTS = BLUE, PINK, GREEN, ORANGE  # for blankets and chairs, by turns
REACH = 12  # tiles from its number; a place ends here even if its paving goes on
LANDMARK_GAP = 1.5  # tiles between the two landmarks of a place
TOWER_LEAN = 0.26  # tiles to the east, for each tile up
HIDDEN_ROWS = 3  # how many tiles a landmark may hide behind it


@lru_cache(len(PLACES))
def floor_of(village: VillageMap, number: str) -> Grid:
    """The paving round a place's number."""
    centre = village.only_tile_marked(number)
    floor = np.zeros(village.symbols.shape, bool)
    for tile in flood_fill(~np.isin(village.symbols, PAVED), centre):
        nearest = min(village.locations.values(), key=lambda other: math.dist(tile, other))
        floor[tile] = nearest == centre and math.dist(tile, centre) < REACH
    return floor


def furnish(village: VillageMap, number: str) -> dict[Tile, str]:
    """The model that stands instead of each of some walls and pillars of a place."""
    place, floor, symbols = PLACES[number], floor_of(village, number), village.symbols
    centre = village.only_tile_marked(number)
    in_view = ~np.isin(symbols, SOLID) | np.isin(symbols, [*LASER_ANGLES, "G"])
    # The walls beside an emitter or the item stay bare, so that those stand out.
    bare = beside(np.isin(symbols, [*LASER_ANGLES, number]))
    walls = tiles_of(beside(floor) & (symbols == "#") & ~bare)

    def hides_nothing(row: int, col: int) -> bool:
        return not in_view[max(0, row - HIDDEN_ROWS) : row, col].any()

    def is_behind_the_floor(row: int, col: int) -> bool:
        return bool(floor[row + 1 : row + 2, col].any())

    things = {tile: place.for_pillars for tile in village.tiles_marked("I") if floor[tile]}
    for row, col in walls:
        if (row + col) % place.gap == 0 and not floor[row - 1, col]:  # the near wall stays bare
            things[row, col] = place.furniture
    sites = [tile for tile in walls if hides_nothing(*tile) and tile[1] != centre[1]]
    sites.sort(key=lambda tile: (not is_behind_the_floor(*tile), math.dist(tile, centre)))
    landmarks = sites[:1]
    if place.landmark != "tower":  # there is only one of these
        landmarks += [tile for tile in sites if math.dist(tile, sites[0]) > LANDMARK_GAP][:1]
    for row, col in landmarks:
        things.pop((row + 1, col), None)  # nothing stands in front of a landmark
    return things | dict.fromkeys(landmarks, place.landmark)


def standing_mesh(name: str, tile: Tile) -> Mesh:
    mesh = copies(name, TINTS[sum(tile) // 3 % len(TINTS)], np.array([tile]))
    if name == "tower":
        mesh.corners[..., 0] += TOWER_LEAN * mesh.corners[..., 2]
    return mesh


def flat_meshes(village: VillageMap, number: str) -> list[Mesh]:
    place, centre = PLACES[number], village.only_tile_marked(number)
    bare = floor_of(village, number) & (village.symbols == ",")
    litter = [tile for tile in tiles_of(bare, 0.14) if math.dist(tile, centre) > 2.5]
    return [
        lying_flat(place.carpet, CREAM, [centre]),
        lying_flat(place.litter, CREAM, litter),
    ]


def tiles_of(grid: Grid, share: float = 1) -> list[Tile]:
    """The true tiles of a grid, or some of them spread over the grid."""
    return [(row, col) for row, col in some_of(grid, share).tolist()]


def beside(tiles: Grid) -> Grid:
    """The true tiles, and the eight neighbours of each."""
    around = np.lib.stride_tricks.sliding_window_view(np.pad(tiles, 1), (3, 3))
    return np.asarray(around.any(axis=(2, 3)))


def lying_flat(name: str, tint: Colour, tiles: list[Tile]) -> Mesh:
    """The front of a model, painted on the floor in the middle of each tile."""
    mesh = mesh_of(name, tint, [SOUTH]).laid_down()
    mesh.corners[..., 1] -= mesh.corners[..., 1].min() / 2
    mesh.corners[..., 2] = PAINT_HEIGHT
    return repeated(mesh, np.reshape(tiles, (-1, 2)))


def lit(mesh: Mesh, lamps: list[Tile], colour: Colour) -> Mesh:
    """The mesh at night. Each corner takes the light of the nearest corner of a tile."""
    x, y = mesh.corners[..., :2].round().clip(0).astype(int).transpose(2, 0, 1)
    rows, cols = np.indices((y.max() + 1, x.max() + 1), sparse=True)
    glow = np.zeros((rows.size, cols.size))
    for row, col in lamps:
        gap_squared = (rows - row - 1) ** 2 + (cols - col - 0.5) ** 2  # from the front of its tile
        glow += np.maximum(1 - gap_squared / LAMP_REACH**2, 0) ** 2
    light = GLOOM + glow.clip(0, 1)[..., None] * LAMP_STRENGTH * np.array(colour) / 255
    return mesh.lit(light[y, x])
