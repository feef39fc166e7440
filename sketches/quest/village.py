"""The village and its ruins, read from the map in data/village.txt.

#  ruined wall    I  pillar   T  tree   B  bush   W  well   H  house (h is the rest of it)
.  grass          :  road     ,  paving
@  the start      G  the quest giver    1-8  the locations below
+  health pad     =  ammo pad           < > ^ v  a wall with a laser that points that way
"""

import math
from pathlib import Path
from random import Random

import numpy as np

from lib.motion import middle
from lib.search import Tile
from lib.textfile import read_text
from sketches.quest.area import Area
from sketches.quest.lasers import Laser
from sketches.quest.supplies import Pad

LOCATION_NAMES = {
    "1": "the Leaning Tower",
    "2": "the Temple of Naps",
    "3": "the Goblins' Larder",
    "4": "the Damp Library",
    "5": "the Hall of Echoes",
    "6": "the Forgotten Bath",
    "7": "the Unfinished Theatre",
    "8": "the Old Detention Room",
}
LASER_ANGLES = {">": 0, "v": math.pi / 2, "<": math.pi, "^": -math.pi / 2}
PAD_KINDS = {"+": "health", "=": "ammo"}
MASONRY = ["#", *LASER_ANGLES]
SOLID = [*MASONRY, *"ITBWHhG"]

MAP_FILE = Path(__file__).parent / "data" / "village.txt"
MAP = np.array([list(row) for row in read_text(MAP_FILE, 100_000).split()])


def tiles_marked(symbol: str) -> list[Tile]:
    return [(int(row), int(col)) for row, col in np.argwhere(symbol == MAP)]


(START,) = tiles_marked("@")
(GIVER,) = tiles_marked("G")
BEFORE_GIVER = GIVER[0] + 1, GIVER[1]
LOCATIONS = {name: tiles_marked(symbol)[0] for symbol, name in LOCATION_NAMES.items()}


def make_village(rng: Random) -> Area:
    village = Area(np.isin(MAP, SOLID))
    for symbol, angle in LASER_ANGLES.items():
        village.lasers += [Laser(village.is_blocked, tile, angle) for tile in tiles_marked(symbol)]
    for symbol, kind in PAD_KINDS.items():
        village.pads += [Pad(middle(tile), kind, rng) for tile in tiles_marked(symbol)]
    return village
