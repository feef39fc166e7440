"""The village and its ruins, read from the map in data/village.txt.

#  ruined wall    I  pillar   T  tree   B  bush   W  well   H  house (h is the rest of it)
.  grass          :  road     ,  paving
@  the start      G  the quest giver    1-8  the locations below
+  health pad     =  ammo pad           < > ^ v  a wall with a laser that points that way
S  the stairs     $  the shop           (both are grass, except in the Descent)
"""

import math
import statistics
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from lib.motion import middle
from lib.search import Tile, flood_fill
from lib.textfile import read_text
from sketches.common.options import refuse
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
OPEN = [*".:,@S$", *LOCATION_NAMES, *PAD_KINDS]
MAX_BYTES = 20_000


def load_map(path: Path) -> NDArray[np.str_]:
    """The map as a grid of symbols. ValueError says how to mend a mistake in it."""
    lines = enumerate(read_text(path, MAX_BYTES).splitlines(), start=1)
    rows = {number: line.strip() for number, line in lines if line.strip()}
    width = statistics.mode(map(len, rows.values())) if rows else 0
    for number, row in rows.items():
        if unknown := sorted(set(row) - {*SOLID, *OPEN}):
            raise ValueError(f"{path}, line {number}: {unknown[0]!r} is not in village.py's legend")
        if len(row) != width:
            raise ValueError(f"{path}, line {number}: make it {width} tiles long, like the others")
    symbols = np.array([list(row) for row in rows.values()], dtype=str)
    for symbol in [*"@GS$", *LOCATION_NAMES]:
        if np.count_nonzero(symbols == symbol) != 1:
            raise ValueError(f"{path}: put exactly one {symbol} on the map")
    walls = np.isin(symbols, [*SOLID, "$"])
    reached = flood_fill(walls, tuple(np.argwhere(symbols == "@")[0]))
    for y, x in np.argwhere(np.isin(symbols, [*"GS$", *LOCATION_NAMES, *PAD_KINDS])):
        symbol = symbols[y, x]
        approach = (y + 1, x) if symbol in "G$" else (y, x)  # these two are met from below
        if approach not in reached:
            raise ValueError(f"{path}, line {list(rows)[y]}: open a way from @ to {symbol}")
    return symbols


try:
    MAP = load_map(Path(__file__).parent / "data" / "village.txt")
except ValueError as problem:
    refuse(problem)


def tiles_marked(symbol: str) -> list[Tile]:
    return [(int(row), int(col)) for row, col in np.argwhere(symbol == MAP)]


(START,) = tiles_marked("@")
(GIVER,) = tiles_marked("G")
BEFORE_GIVER = GIVER[0] + 1, GIVER[1]
LOCATIONS = {name: tiles_marked(symbol)[0] for symbol, name in LOCATION_NAMES.items()}


def make_village(rng: Random) -> Area:
    village = Area(np.isin(MAP, SOLID), signs=dict(LOCATIONS))
    for symbol, angle in LASER_ANGLES.items():
        village.lasers += [Laser(village.is_blocked, tile, angle) for tile in tiles_marked(symbol)]
    for symbol, kind in PAD_KINDS.items():
        village.pads += [Pad(middle(tile), kind, rng) for tile in tiles_marked(symbol)]
    return village
