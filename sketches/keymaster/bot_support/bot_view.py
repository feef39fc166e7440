"""What a bot is told: plain data about the part of the maze that the hero has seen."""

from dataclasses import dataclass

import numpy as np

from lib.motion import tile_of
from lib.search import Grid, Tile
from sketches.keymaster.rules import KeyMaster

DIRECTIONS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}  # rows, columns


@dataclass
class View:
    """A bot gets a new View for each answer, so changing it does not change the game."""

    level: int
    tile: Tile  # where the hero is, as (row, column)
    facing: str  # the direction of its last move
    holding: str | None  # the letter of the key that it carries
    moves: list[str]  # the directions in which it can walk now
    floor: set[Tile]  # the tiles of keys and doors are floor too
    walls: set[Tile]
    keys: dict[Tile, str]  # the keys that lie on the floor, each with its letter
    doors: dict[Tile, str]  # the closed doors, each with the letter of its key
    visited: set[Tile]


def view_of(game: KeyMaster, facing: str) -> View:
    tile, seen, grid = tile_of(game.player), game.seen, game.level.maze.grid
    keys = [key for key in game.unused_keys() if key is not game.held]
    # The hero cannot leave the map, so the bot is shown a ring of wall around it.
    walls = np.pad(grid, 1, constant_values=True) & np.pad(seen, 1, "edge")
    return View(
        level=game.number,
        tile=tile,
        facing=facing,
        holding=game.held.letter if game.held else None,
        moves=[way for way in DIRECTIONS if can_enter(game, next_tile(tile, way))],
        floor=tiles_in(seen & ~grid),
        walls=tiles_in(walls, first=-1),
        keys={key.home: key.letter for key in keys if seen[key.home]},
        doors={door.home: door.letter for door in game.closed_doors() if seen[door.home]},
        visited=tiles_in(game.walked) | {tile, game.level.start},
    )


def next_tile(tile: Tile, direction: str) -> Tile:
    down, right = DIRECTIONS[direction]
    return tile[0] + down, tile[1] + right


def can_enter(game: KeyMaster, tile: Tile) -> bool:
    door = game.doors.get(tile)
    return bool(door and game.held and game.held.letter == door.letter) or not game.is_blocked(tile)


def tiles_in(grid: Grid, first: int = 0) -> set[Tile]:
    """The tiles that are true, when the top row and the left column have the number `first`."""
    rows, cols = grid.nonzero()
    return set(zip((rows + first).tolist(), (cols + first).tolist(), strict=True))
