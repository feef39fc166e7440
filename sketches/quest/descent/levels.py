"""Filling a dungeon from lib/dungeon.py with traps, pads and monsters."""

import math
from random import Random

from lib.dungeon import Dungeon, make_dungeon
from lib.motion import Spot, middle, spot_of
from lib.search import Tile, shortest_path, tiles_where
from lib.seeds import Seed, make_rng
from sketches.quest.descent.monsters import SIGHT, Bolt, Boss, Golem, Monster, Snapper, Spitter
from sketches.quest.world.adventurer import Pad, Supply
from sketches.quest.world.lasers import Laser
from sketches.quest.world.village import LASER_ANGLES, Area

SAFE_ZONE = SIGHT + 0.5  # tiles round the stairs up, where no monster starts
SAFE_ZONE_DOWN = 5  # and round the stairs down
LAIR_GAP = 5  # and round the boss
TRAP_GAP = 4  # tiles between a trap and the stairs, or another trap
LONGEST_BEAM = 3  # tiles; so traps are in corridors, where they guard something
BASE_MONSTERS, MONSTERS_PER_DEPTH, MOST_MONSTERS = 5, 2, 28
BASE_TRAPS, MOST_TRAPS = 2, 10  # and one more for each level down
KINDS: list[type[Monster]] = [Snapper, Spitter, Golem, Snapper, Spitter, Snapper]  # used in turn


class DungeonLevel(Area):
    """An Area that also has stairs and monsters. The same seed and depth make the same one."""

    def __init__(self, seed: Seed, depth: int):
        rng = make_rng(seed, "stock", depth)
        self.dungeon = make_dungeon(depth, seed)
        super().__init__(self.dungeon.grid)
        self.pads = place_pads(self.dungeon, rng)
        self.lasers = place_traps(self, min(BASE_TRAPS + depth, MOST_TRAPS), rng)
        self.monsters = place_monsters(self.dungeon, depth, rng)
        self.bolts: list[Bolt] = []
        self.drops: list[Supply] = []

    @property
    def boss(self) -> Boss | None:
        return next((monster for monster in self.monsters if isinstance(monster, Boss)), None)

    @property
    def stairs(self) -> list[Tile]:
        return [self.dungeon.stairs_up, self.dungeon.stairs_down]

    @property
    def portal(self) -> Tile:
        row, col = self.dungeon.lair.centre
        return row - 3, col

    def path(self, start: Tile, goal: Tile) -> list[Tile]:
        """The shortest way that does not step onto stairs by accident."""
        walls = self.walls.copy()
        for tile in {*self.stairs, self.portal} - {start, goal}:
            walls[tile] = True
        return shortest_path(walls, start, goal)


def place_pads(dungeon: Dungeon, rng: Random) -> list[Pad]:
    """Health and ammo in corners of the lair, and in turn in every second room."""
    lair = dungeon.lair
    pads = [Pad(middle(lair.tiles()[0]), "health", rng), Pad(middle(lair.tiles()[-1]), "ammo", rng)]
    rooms = [room for room in dungeon.rooms if room != lair]
    for index, room in enumerate(rooms[::2]):
        pads.append(Pad(middle((room.top, room.left)), "health" if index % 2 else "ammo", rng))
    return pads


def place_traps(level: DungeonLevel, count: int, rng: Random) -> list[Laser]:
    floor = tiles_where(~level.walls)
    rng.shuffle(floor)
    lasers: list[Laser] = []
    taken = [middle(tile) for tile in level.stairs]
    for row, col in floor:
        for angle in LASER_ANGLES.values():
            # The emitter hangs on the tile behind the beam.
            wall = row - round(math.sin(angle)), col - round(math.cos(angle))
            if level.is_blocked(wall) and is_far(middle((row, col)), taken, TRAP_GAP):
                laser = Laser(level.is_blocked, wall, angle)
                if math.dist(spot_of(laser), laser.end) <= LONGEST_BEAM:
                    lasers.append(laser)
                    taken.append(middle((row, col)))
        if len(lasers) == count:
            break
    return lasers


def place_monsters(dungeon: Dungeon, depth: int, rng: Random) -> list[Monster]:
    tiles = [
        tile
        for room in dungeon.rooms
        for tile in room.tiles()
        if math.dist(tile, dungeon.stairs_up) > SAFE_ZONE
        and math.dist(tile, dungeon.stairs_down) > SAFE_ZONE_DOWN
        and math.dist(tile, dungeon.lair.centre) > LAIR_GAP
    ]
    homes = rng.sample(
        tiles, min(BASE_MONSTERS + MONSTERS_PER_DEPTH * depth, MOST_MONSTERS, len(tiles))
    )
    return [KINDS[index % len(KINDS)](middle(tile), depth) for index, tile in enumerate(homes)]


def is_far(spot: Spot, others: list[Spot], gap: float) -> bool:
    return all(math.dist(spot, other) > gap for other in others)
