"""A piece of the world: its walls, and the traps and supplies among them."""

from dataclasses import dataclass, field

from lib.search import Grid, Tile, is_floor, shortest_path
from sketches.quest.lasers import Laser
from sketches.quest.supplies import Pad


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
