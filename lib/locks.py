"""Doors, keys and Key Master's five levels, which are built so that they can always be won.

Seen from the start, a maze is a tree, and a door locks away one branch of it: a zone.
We work backwards. The door to be opened last locks away a zone, the door before it locks
away a zone of what is left, and so on. Each key is hidden in the zone that opens just
before its door, so it can always be reached in time, and every door except the last has a key
behind it.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from lib.level import LETTERS, Level
from lib.maze import Maze, check_whole_number, generate
from lib.search import Grid, Tile, breadth_first, flood_fill, tiles_where
from lib.seeds import Seed, make_rng
from lib.solver import with_walls

__all__ = ["Level", "make_level", "place_doors", "zones"]

DEFAULT_ALGORITHM = "wilson"
BASE_CELLS, CELLS_PER_LEVEL = 5, 3  # level n is 5 + 3n cells a side
MIN_KEY_STEPS = 6  # from a key to its door, counted as if there were no walls
ELBOW_ROOM_STEPS = 3  # doors keep this far from the start when they can

Tree = dict[Tile, Tile | None]  # each tile's parent; parents come before their children


def make_level(
    number: int,
    seed: Seed | None = None,
    algorithm: str = DEFAULT_ALGORITHM,
    *,
    letters: str = LETTERS,
) -> Level:
    """Return level 1 to 5: a new maze with as many doors as its number.

    There is a letter for each kind of key. With more letters, there can be more levels.
    """
    check_whole_number("the level number", number, len(letters))
    level_seed = make_rng(seed, "level", number).getrandbits(64)
    cells = BASE_CELLS + CELLS_PER_LEVEL * number
    # This always fits. Only 18 cells can be too near a door, so a zone of 20 can hide any
    # key; and as cells have four sides, any 81 cells can be cut into two such zones.
    maze = generate(cells, cells, algorithm, level_seed)
    return place_doors(maze, number, level_seed, letters=letters)


def place_doors(
    maze: Maze, doors: int, seed: Seed | None = None, *, letters: str = LETTERS
) -> Level:
    """Return a level that starts at the centre of the maze and has 1 to 5 doors and keys."""
    if not isinstance(maze, Maze):
        raise TypeError("place_doors needs a Maze: make one with generate() or Maze(grid)")
    check_whole_number("doors", doors, len(letters))
    rng = make_rng(seed, "locks")
    start = _centre(maze.grid)
    tree = breadth_first(maze.grid, start)
    doorways, dead_ends = _doorways_and_dead_ends(maze.grid)
    doorways -= _tiles_on_loops(tree) | {start}
    door_tiles: list[Tile] = []  # the last to be opened comes first
    key_tiles: list[Tile] = []
    next_door = None  # the door whose key is still to be hidden
    for doors_left in range(doors, 0, -1):
        door, zone, tree = _lock_away(tree, doorways, doors_left, next_door)
        if next_door is not None:
            key_tiles.append(_hide_key(zone, next_door, dead_ends, rng))
        door_tiles.append(door)
        next_door = door
    key_tiles.append(_hide_key(tree, door_tiles[-1], dead_ends, rng))
    order = rng.sample(letters[:doors], doors)  # so that the colours do not show the order
    keys = dict(zip(key_tiles, order, strict=True))
    return Level(maze, start, keys, dict(zip(door_tiles, order, strict=True)))


def zones(level: Level) -> dict[Tile, int]:
    """Number each floor tile: 0 around the start, then 1, 2, ... for a door and all it guards.

    The nearest door has the lowest number. Floor that nobody can reach counts as zone 0.
    """
    if not isinstance(level, Level):
        raise TypeError("zones needs a Level: make one with make_level() or place_doors()")
    zone_of = dict.fromkeys(tiles_where(~level.maze.grid), 0)
    doors = [tile for tile in breadth_first(level.maze.grid, level.start) if tile in level.doors]
    grid = with_walls(level.maze, doors)
    for number, entrance in enumerate([level.start, *doors]):
        grid[entrance] = False
        for tile in flood_fill(grid, entrance):
            zone_of[tile] = number
            grid[tile] = True  # so that the next flood cannot leak back
    return zone_of


def _centre(grid: Grid) -> Tile:
    """Return the floor tile that is nearest to the maze's middle cell."""
    floor = np.argwhere(~grid)
    if len(floor) == 0:
        raise ValueError("this maze is all wall: it needs floor for a start, keys and doors")
    middle = [2 * (side // 4) + 1 for side in grid.shape]  # cells are at odd rows and columns
    row, col = floor[abs(floor - middle).sum(axis=1).argmin()].tolist()
    return row, col


def _doorways_and_dead_ends(grid: Grid) -> tuple[set[Tile], set[Tile]]:
    """Return the tiles in straight passages, and the tiles with only one way out."""
    walls = np.pad(grid, 1, constant_values=True)
    above, below, left, right = walls[:-2, 1:-1], walls[2:, 1:-1], walls[1:-1, :-2], walls[1:-1, 2:]
    walls_around = np.sum([above, below, left, right], axis=0)
    straight = ~grid & (walls_around == 2) & (above == below)
    dead_end = ~grid & (walls_around == 3)
    return set(tiles_where(straight)), set(tiles_where(dead_end))


def _tiles_on_loops(tree: Tree) -> set[Tile]:
    """Return the tiles where a door would be useless, because there is a way round."""
    parents = {tile: parent or tile for tile, parent in tree.items()}
    rank = {tile: index for index, tile in enumerate(tree)}
    on_loops: set[Tile] = set()
    for tile in tree:
        row, col = tile
        for other in ((row + 1, col), (row, col + 1)):
            if other in tree and other != tree[tile] and tile != tree[other]:
                # A step that the tree does not use closes a loop. Trace it from both ends,
                # always moving the one that is farther from the start, until they meet.
                ends = {tile, other}
                while len(ends) == 2:
                    on_loops |= ends
                    nearer, farther = sorted(ends, key=lambda end: rank[end])
                    ends = {nearer, parents[farther]}
    return on_loops


def _lock_away(
    tree: Tree, doorways: set[Tile], doors_left: int, next_door: Tile | None
) -> tuple[Tile, Tree, Tree]:
    """Return the best door that leaves room for the keys, with its zone and the rest."""
    for door in _best_doors_first(tree, doorways, doors_left):
        zone, rest = _cut(tree, door)
        if any(_hiding_places(rest, door)) and (
            next_door is None or any(_hiding_places(zone, next_door))
        ):
            return door, zone, rest
    raise ValueError(
        "this maze is too small, or has too many loops, for that many doors: "
        "use a larger maze, fewer loops or fewer doors"
    )


def _best_doors_first(tree: Tree, doorways: set[Tile], doors_left: int) -> list[Tile]:
    """Sort the doorways by how nearly they lock away a fair share of the tree, but no more."""
    size = dict.fromkeys(tree, 1)
    for tile, parent in reversed(tree.items()):
        if parent is not None:
            size[parent] += size[tile]
    start = next(iter(tree))
    share = len(tree) / (doors_left + 1)

    def drawbacks(door: Tile) -> tuple[bool, bool, float]:
        return size[door] > share, _steps(start, door) < ELBOW_ROOM_STEPS, abs(size[door] - share)

    return sorted((tile for tile in tree if tile in doorways and size[tile] > 1), key=drawbacks)


def _cut(tree: Tree, door: Tile) -> tuple[Tree, Tree]:
    """Split a tree into the zone that begins at the door, and the rest."""
    zone: Tree = {}
    rest: Tree = {}
    for tile, parent in tree.items():
        if tile == door or parent in zone:
            zone[tile] = parent
        else:
            rest[tile] = parent
    return zone, rest


def _hiding_places(zone: Tree, door: Tile) -> Iterator[Tile]:
    """Yield the tiles of a zone where this door's key may lie, the deepest last."""
    inside = list(zone)[1:]  # the first tile is taken, by the start or by the zone's own door
    return (tile for tile in inside if _steps(tile, door) >= MIN_KEY_STEPS)


def _hide_key(zone: Tree, door: Tile, dead_ends: set[Tile], rng: Random) -> Tile:
    """Choose a dead end from the zone's deeper half, or its deepest tile if it has none."""
    places = list(_hiding_places(zone, door))
    nooks = [tile for tile in places if tile in dead_ends]
    return rng.choice(nooks[len(nooks) // 2 :]) if nooks else places[-1]


def _steps(tile: Tile, other: Tile) -> int:
    """Return the steps between two tiles if there were no walls in the way."""
    return abs(tile[0] - other[0]) + abs(tile[1] - other[1])
