"""Checks on where the doors and keys are put."""

import math

from classroom.homework import expect, step
from classroom.testing.playing import Play
from lib.motion import middle, spot_of, tile_of
from lib.search import flood_fill, is_floor

from .moves import (
    Piece,
    colour_of,
    pairs,
    stand_beside,
    start_level,
    walk_until,
)
from .solids import coloured, length

MAZES = 8  # of each level, to find a placing that goes wrong only now and then


def expect_pairs(play: Play, call: str, count: int) -> None:
    doors, keys = play["doors"], play["keys"]
    expect(
        len(doors) == len(keys) == count,
        f"After {call}, `doors` holds {len(doors)} and `keys` holds {len(keys)}.",
    )
    colours = set(map(colour_of, doors))
    expect(len(colours) == count, f"After {call}, two doors have the same colour.")
    expect(set(map(colour_of, keys)) == colours, f"After {call}, a door has no key of its colour.")
    tiles = [tile_of(piece) for piece in [*doors, *keys, play["player"]]]
    for tile in tiles:
        expect(
            is_floor(play["maze"].grid, tile), f"After {call}, a piece is in the wall at {tile}."
        )
        expect(tiles.count(tile) == 1, f"After {call}, two things share the tile {tile}.")


@step("Doors and keys")
def pairs_are_placed(play: Play) -> None:
    """place_doors(count) puts that many doors and keys on the floor, a pair of each colour."""
    start_level(play, 1)
    for number in [1, 2, 3, 4, 5] * 3:
        play.call("load_level", number)
        expect_pairs(play, f"load_level({number})", number)
    for count in range(1, 6):
        play.call("place_doors", count)
        expect_pairs(play, f"place_doors({count}) on level 5", count)


def doors_that_never_open(play: Play) -> list[Piece]:
    shut = list(play["doors"])
    while True:
        grid = play["maze"].grid.copy()
        for door in shut:
            grid[tile_of(door)] = True
        reached = flood_fill(grid, tile_of(play["player"]))
        found = {colour_of(key) for key in play["keys"] if tile_of(key) in reached}
        opened = [
            door
            for door in shut
            if colour_of(door) in found and any(math.dist(tile_of(door), t) == 1 for t in reached)
        ]
        if not opened:
            return shut
        shut = [door for door in shut if door not in opened]


@step("Doors and keys")
def keys_come_first(play: Play) -> None:
    """From the centre, each key can be reached before its door."""
    start_level(play, 1)
    for number in [1, 2, 3, 4, 5] * MAZES:
        play.call("load_level", number)
        pairs(play)
        if stuck := doors_that_never_open(play):
            play.frames()
            places = " and ".join(str(tile_of(door)) for door in stuck)
            expect(
                False,
                f"One maze of level {number} cannot be won. I took every key that I could reach, "
                f"but could not open the door at {places}.",
            )


def follows_its_piece(play: Play, piece: Piece) -> bool:
    """Move a piece for one frame, and see whether something of its colour moves too."""
    home = row, col = tile_of(piece)
    stand_beside(play, home)
    play.frames()
    before = coloured(play, colour_of(piece))
    piece.home = row, col + (3 if col < len(play["maze"].grid) / 2 else -3)
    piece.posx, piece.posy = middle(piece.home)
    play.frames()
    after = coloured(play, colour_of(piece))
    return any(
        all(math.dist(old.world, new.world) > length(old) / 2 for new in after)
        for old in before
        if length(old) > max(map(length, before)) / 10
    )


@step("Doors and keys")
def pieces_are_drawn(play: Play) -> None:
    """Doors and keys are drawn at their places, in their own colours."""
    for index, name in enumerate(["key", "door"]):
        start_level(play, 2)
        piece = pairs(play)[0][index]
        expect(
            follows_its_piece(play, piece),
            f"I found no box or sphere for the {name} whose colour is {colour_of(piece)}.",
        )


@step("Doors and keys")
def doors_stop(play: Play) -> None:
    """A shut door stops the player."""
    start_level(play, 3)
    pairs(play)
    keys = [spot_of(key) for key in play["keys"]]
    door = max(play["doors"], key=lambda door: min(math.dist(spot_of(door), key) for key in keys))
    tile = tile_of(door)
    walk_until(play, stand_beside(play, tile), lambda: tile_of(play["player"]) == tile)
    expect(tile_of(play["player"]) != tile, f"With no key, I walked into the door at {tile}.")
