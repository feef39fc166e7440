"""Checks on where the doors and keys are put."""

import math

from classroom.homework import expect, step
from classroom.testing.playing import Play
from lib.motion import tile_of
from lib.search import flood_fill, is_floor

from .moves import (
    Piece,
    colour_of,
    expect_pieces,
    start_level,
)

LEVELS = [1, 4, 5, *[2, 3] * 10]  # many, to find a placing that goes wrong only now and then


def expect_pairs(play: Play, call: str, count: int) -> None:
    doors, keys = play["doors"], play["keys"]
    expect(
        len(doors) == len(keys) == count,
        f"After {call}, `doors` and `keys` should each hold {count}, but they hold {len(doors)} "
        f"and {len(keys)}.",
    )
    colours = set(map(colour_of, doors))
    expect(len(colours) == count, f"After {call}, two doors have the same colour.")
    expect(set(map(colour_of, keys)) == colours, f"After {call}, a door has no key of its colour.")


@step("Doors and keys")
def pairs_are_made(play: Play) -> None:
    """Part a: place_doors(count) makes that many doors and keys, a pair of each colour."""
    start_level(play, 1)
    for number in range(1, 6):
        play.call("load_level", number)
        expect_pieces(play)
        expect_pairs(play, f"load_level({number})", number)
    for count in 1, 3, 5:
        play.call("place_doors", count)
        expect_pairs(play, f"place_doors({count}) on level 5", count)


def misplaced(play: Play) -> str:
    """What is wrong with the pieces' tiles, if anything."""
    tiles = [tile_of(piece) for piece in [*play["doors"], *play["keys"]]]
    for tile in tiles:
        if not is_floor(play["maze"].grid, tile):
            return f"a door or key is in the wall at {tile}"
        if tile == tile_of(play["player"]):
            return f"a door or key is on the player's tile, {tile}"
        if tiles.count(tile) > 1:
            return f"two pieces share the tile {tile}"
    return ""


@step("Doors and keys")
def pieces_have_their_own_tiles(play: Play) -> None:
    """Part b: each door and key has a floor tile to itself, and none is on the centre tile."""
    start_level(play, 1)
    for number in LEVELS:
        play.call("load_level", number)
        expect_pieces(play)
        expect(not misplaced(play), f"In one maze of level {number}, {misplaced(play)}.")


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
    """Part c: from the centre, each key can be reached before its door."""
    start_level(play, 1)
    has_tried = False
    for number in LEVELS:
        play.call("load_level", number)
        expect_pieces(play)
        are_paired = set(map(colour_of, play["doors"])) == set(map(colour_of, play["keys"]))
        if not are_paired or misplaced(play):
            continue
        has_tried = True
        if stuck := doors_that_never_open(play):
            play.frames()
            places = " and ".join(str(tile_of(door)) for door in stuck)
            expect(
                False,
                f"One maze of level {number} cannot be won. I took every key that I could reach, "
                f"but could not open the door at {places}.",
            )
    expect(has_tried, "I cannot try this until parts a and b work.")
