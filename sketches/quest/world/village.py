"""The village and its ruins, read from the map in data/village.txt.

#  ruined wall    I  pillar   T  tree   B  bush   W  well   H  house (h is the rest of it)
.  grass          :  road     ,  paving
@  the start      G  the quest giver    1-8  the locations below
+  health pad     =  ammo pad           < > ^ v  a wall with a laser that points that way
S and $ are grass here. They are marks for the Descent, which puts its stairs and shop there.
A title may stand above the map. A short row is filled with ruined wall.
"""

import math
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from lib.motion import middle
from lib.reading.rows import first_row, margin, spacing
from lib.reading.textfile import read_text
from lib.search import Grid, Tile, flood_fill, is_floor, shortest_path, tiles_where
from sketches.quest.world.adventurer import Pad
from sketches.quest.world.lasers import Laser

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


@dataclass
class Area:
    walls: Grid
    lasers: list[Laser] = field(default_factory=list)
    pads: list[Pad] = field(default_factory=list)
    signs: dict[str, Tile] = field(default_factory=dict)  # the names of its places

    def is_blocked(self, tile: Tile) -> bool:
        return not is_floor(self.walls, tile)

    def path(self, start: Tile, goal: Tile) -> list[Tile]:
        return shortest_path(self.walls, start, goal)


class VillageMap:
    """The typed map as a grid of symbols. A ValueError says how to correct a mistake in it."""

    def __init__(self, path: Path):
        self.path = path
        rows = read_rows(path)
        self.line_numbers = list(rows)
        width = max(map(len, rows.values()), default=0)
        self.symbols = np.array([list(row.ljust(width, "#")) for row in rows.values()], dtype=str)
        self.start = self.only_tile_marked("@")
        self.giver = self.only_tile_marked("G")
        self.before_giver = below(self.giver)
        self.locations = {name: self.only_tile_marked(n) for n, name in LOCATION_NAMES.items()}
        self.check_ways(SOLID)

    def tiles_marked(self, symbol: str) -> list[Tile]:
        return tiles_where(self.symbols == symbol)

    def only_tile_marked(self, symbol: str) -> Tile:
        tiles = self.tiles_marked(symbol)
        if len(tiles) != 1:
            raise ValueError(f"{self.path}: put exactly one {symbol} on the map")
        return tiles[0]

    def check_ways(self, solid: list[str], more_goals: str = "") -> None:
        """The hero must be able to walk to every goal. It meets a solid one from below."""
        reached = flood_fill(np.isin(self.symbols, solid), self.start)
        for symbol in ["G", *LOCATION_NAMES, *PAD_KINDS, *more_goals]:
            for tile in self.tiles_marked(symbol):
                if (below(tile) if symbol in solid else tile) not in reached:
                    line = self.line_numbers[tile[0]]
                    raise ValueError(f"{self.path}, line {line}: open a way from @ to {symbol}")


def read_rows(path: Path) -> dict[int, str]:
    """The rows of the map by their line numbers, with no title and no spaces."""
    symbols = {*SOLID, *OPEN}
    numbered = enumerate(read_text(path, MAX_BYTES).splitlines(), start=1)
    lines = [(number, line) for number, line in numbered if line.strip()]
    lines = lines[first_row([line.strip() for _, line in lines], symbols) :]
    step = spacing([line.strip() for _, line in lines])
    rows = {number: line.strip()[::step] for number, line in lines}
    ragged = len(set(map(len, rows.values()))) > 1
    for number, line in lines:
        if unknown := sorted(set(rows[number]) - symbols):
            raise ValueError(
                f"{path}, line {number}: {unknown[0]!r} is not a map symbol: use one that is "
                "listed in village.py"
            )
        if ragged and margin([line]) != margin([lines[0][1]]):
            raise ValueError(f"{path}, line {number}: begin this row directly below the first")
    if ragged and len(rows[lines[0][0]]) < max(map(len, rows.values())) / 2:
        raise ValueError(
            f"{path}, line {lines[0][0]}: make this row longer, or remove it if it is a title"
        )
    return rows


def below(tile: Tile) -> Tile:
    return tile[0] + 1, tile[1]


@cache  # so the file is read only once
def village_map() -> VillageMap:
    return VillageMap(Path(__file__).parents[1] / "data" / "village.txt")


def make_village(rng: Random) -> Area:
    typed = village_map()
    village = Area(np.isin(typed.symbols, SOLID), signs=dict(typed.locations))
    for symbol, angle in LASER_ANGLES.items():
        for tile in typed.tiles_marked(symbol):
            village.lasers.append(Laser(village.is_blocked, tile, angle))
    for symbol, kind in PAD_KINDS.items():
        for tile in typed.tiles_marked(symbol):
            village.pads.append(Pad(middle(tile), kind, rng))
    return village
