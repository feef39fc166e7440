"""Rooms and corridors, laid out much as Rogue did it in 1980.

    print(make_dungeon(depth=3, seed="maple"))

1. Divide the map into square plots, like a noughts and crosses board.
2. Link neighbouring plots like the cells of a maze, then add a few more links to make loops.
3. Put a room in each plot, and dig a straight corridor along each link.
4. Measure walking distances to place the stairs.

Every room covers the middle of its plot, so neighbours always face each other across the rock.
A few plots get only a junction, a "room" as narrow as a corridor, to make bends and long halls.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from random import Random
from typing import NamedTuple

import numpy as np

from lib.carving import ALGORITHMS, Passage
from lib.palette import GOLD, GREEN, RED
from lib.search import Grid, Tile, distances
from lib.seeds import Seed, make_rng
from lib.signs import Scene, Sign

__all__ = ["Dungeon", "Room", "make_dungeon"]

Plot = tuple[int, int]  # (row, col), counted in plots

PLOT_SIZE = 11  # tiles a side; the top row and left column are rock, so rooms never touch
MIN_PLOTS, MAX_PLOTS = 3, 5  # plots a side
ROOM_SIDES, LAIR_SIDES = (5, 8), (9, 10)  # tiles, least and most
CORRIDOR_WIDTH = 2  # tiles
PLOTS_PER_LOOP = PLOTS_PER_JUNCTION = 4


class Room(NamedTuple):
    """A rectangle of floor tiles."""

    top: int
    left: int
    height: int
    width: int

    @property
    def centre(self) -> Tile:
        """The middle tile."""
        return self.top + self.height // 2, self.left + self.width // 2

    def tiles(self) -> list[Tile]:
        """Return every tile, row by row."""
        rows = range(self.top, self.top + self.height)
        return list(product(rows, range(self.left, self.left + self.width)))


@dataclass(frozen=True, eq=False)  # the ready-made == cannot compare numpy arrays
class Dungeon:
    """The grid is read-only and True for a wall. The lair is one of the rooms."""

    grid: Grid
    rooms: tuple[Room, ...]
    stairs_up: Tile
    stairs_down: Tile
    lair: Room

    def __str__(self) -> str:
        symbols = np.where(self.grid, "#", ".")
        symbols[self.stairs_up], symbols[self.stairs_down] = "<", ">"
        return "\n".join("".join(row) for row in symbols.tolist())

    def scene(self) -> Scene:
        """What a picture of it shows."""
        stairs = [Sign(self.stairs_up, "<", GREEN), Sign(self.stairs_down, ">", GOLD)]
        lair = Sign(self.lair.centre, "L", RED)
        return Scene(self.grid, squares=stairs, discs=[lair], danger=self.lair.tiles())

    def _repr_png_(self) -> bytes:
        """The picture that a notebook shows."""
        from lib.pictures import preview  # here, since only pictures need Pillow

        return preview(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dungeon):
            return NotImplemented
        return all(np.array_equal(part, vars(other)[name]) for name, part in vars(self).items())

    def __hash__(self) -> int:
        return hash(self.rooms)


def make_dungeon(depth: int, seed: Seed | None = None) -> Dungeon:
    """Return the dungeon at this depth, 1 or more. The same seed and depth give the same one."""
    if isinstance(depth, bool) or not isinstance(depth, Integral):
        raise TypeError(f"depth must be a whole number, such as 3, not {depth!r}")
    if depth < 1:
        raise ValueError(f"depth must be 1 or more, not {depth}")
    rng = make_rng(seed, "dungeon", depth)
    # Every second depth adds a column or a row of plots, in turn.
    rows = min(MIN_PLOTS + (int(depth) - 1) // 4, MAX_PLOTS)
    cols = min(MIN_PLOTS + (int(depth) + 1) // 4, MAX_PLOTS)
    plots = list(product(range(rows), range(cols)))
    links = _link_plots(rows, cols, rng)

    lair = rng.choice((0, rows - 1)), rng.choice((0, cols - 1))  # a corner, for a long walk
    # A junction with only one link would be a corridor to nowhere.
    through = [plot for plot in plots if plot != lair and sum(plot in link for link in links) > 1]
    junctions = rng.sample(through, len(plots) // PLOTS_PER_JUNCTION)
    sides = dict.fromkeys(junctions, (CORRIDOR_WIDTH, CORRIDOR_WIDTH)) | {lair: LAIR_SIDES}
    spaces = {plot: _room_in(plot, sides.get(plot, ROOM_SIDES), rng) for plot in plots}
    corridors = [_corridor(spaces[first], spaces[second], rng) for first, second in links]
    grid = _dig([*spaces.values(), *corridors], rows, cols)

    rooms = {plot: room for plot, room in spaces.items() if plot not in junctions}
    centres = {plot: room.centre for plot, room in rooms.items() if plot != lair}
    from_lair = distances(grid, rooms[lair].centre)
    up = max(centres, key=lambda plot: from_lair[centres[plot]])
    down = rng.choice([plot for plot in centres if _plots_apart(plot, up) > 1])
    return Dungeon(grid, tuple(rooms.values()), centres[up], centres[down], rooms[lair])


def _plots_apart(first: Plot, second: Plot) -> int:
    """Return 1 for plots that are side by side, and more for those that are further apart."""
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def _link_plots(rows: int, cols: int, rng: Random) -> list[Passage]:
    """Return the pairs of plots to join, each with its upper or left plot first."""
    maze = [(min(link), max(link)) for link in ALGORITHMS["kruskal"](rows, cols, rng)]
    across = [((row, col), (row, col + 1)) for row in range(rows) for col in range(cols - 1)]
    down = [((row, col), (row + 1, col)) for row in range(rows - 1) for col in range(cols)]
    # A maze already has one route between any two plots, so each extra link makes a loop.
    unused = [link for link in across + down if link not in maze]
    return maze + rng.sample(unused, rows * cols // PLOTS_PER_LOOP)


def _room_in(plot: Plot, sides: tuple[int, int], rng: Random) -> Room:
    """Return a room that stays inside the plot and covers its middle."""
    height, width = rng.randint(*sides), rng.randint(*sides)
    top = plot[0] * PLOT_SIZE + _offset(height, rng)
    left = plot[1] * PLOT_SIZE + _offset(width, rng)
    return Room(top, left, height, width)


def _offset(length: int, rng: Random) -> int:
    """Return how far into its plot a side of this length starts."""
    middle = PLOT_SIZE // 2  # a corridor's width from here on must be floor
    earliest = max(1, middle + CORRIDOR_WIDTH - length)
    latest = min(middle, PLOT_SIZE - length)
    return rng.randint(earliest, latest)


def _corridor(first: Room, second: Room, rng: Random) -> Room:
    """Return a straight corridor from a room to its neighbour below or on the right."""
    top, left = max(first.top, second.top), max(first.left, second.left)
    bottom = min(first.top + first.height, second.top + second.height)
    right = min(first.left + first.width, second.left + second.width)
    if top < bottom:  # they share the rows from top to bottom, so they are side by side
        return Room(rng.randint(top, bottom - CORRIDOR_WIDTH), right, CORRIDOR_WIDTH, left - right)
    return Room(bottom, rng.randint(left, right - CORRIDOR_WIDTH), top - bottom, CORRIDOR_WIDTH)


def _dig(spaces: Iterable[Room], rows: int, cols: int) -> Grid:
    """Return rows x cols plots of solid rock with these rectangles dug out."""
    grid = np.ones((rows * PLOT_SIZE + 1, cols * PLOT_SIZE + 1), dtype=bool)
    for top, left, height, width in spaces:
        grid[top : top + height, left : left + width] = False
    grid.flags.writeable = False
    return grid
