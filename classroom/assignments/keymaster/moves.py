"""How the marker plays Key Master: it starts a level, fetches a key, or walks up to a door."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

import numpy as np

from classroom.homework import expect
from classroom.testing.playing import Play
from lib.motion import distance, middle, spot_of, tile_at, tile_of
from lib.search import Tile, neighbours

Piece = Any  # one of the student's doors or keys
ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}  # (rows, cols)
WALK_SECONDS = 0.6  # enough for one tile, at the slowest speed that the task allows


def start_level(play: Play, number: int) -> None:
    """Go in by the Play button if there is one, since it may do more than load a level."""
    if play["scene"] == "start" and play.find_text("play"):
        play.click_text("Play")
    play.call("load_level", number)
    play.frames()


def put_player(play: Play, tile: Tile) -> None:
    play["player"].posx, play["player"].posy = middle(tile)


def put_piece(piece: Piece, tile: Tile) -> None:
    piece.home, (piece.posx, piece.posy) = tile, middle(tile)


@contextmanager
def moved_to(piece: Piece, tile: Tile) -> Iterator[None]:
    """Let a door or a key stand somewhere else for a while."""
    home = tile_of(piece)
    put_piece(piece, tile)
    yield
    put_piece(piece, home)


def next_tile(tile: Tile, arrow: str) -> Tile:
    return tile[0] + ARROWS[arrow][0], tile[1] + ARROWS[arrow][1]


def pieces_of(play: Play) -> list[Piece]:
    return [*play["doors"], *play["keys"]]


def piece_tiles(play: Play) -> list[Tile]:
    return [tile_of(piece) for piece in pieces_of(play)]


def quiet_tiles(play: Play) -> list[Tile]:
    """The floor tiles, beginning with those that are farthest from any door or key."""
    floor, taken = np.argwhere(~play["maze"].grid), np.reshape(piece_tiles(play), (-1, 1, 2))
    gaps = np.linalg.norm(floor - taken, axis=2).min(axis=0, initial=math.inf)
    return [(row, col) for row, col in floor[np.argsort(-gaps, kind="stable")].tolist()]


def tile_before(play: Play, arrow: str, is_wall: bool) -> Tile:
    """A quiet tile from which this arrow leads to a wall, or to more floor."""
    grid = play["maze"].grid
    return next(tile for tile in quiet_tiles(play) if grid[next_tile(tile, arrow)] == is_wall)


def doorsteps(play: Play, tile: Tile) -> list[Tile]:
    """The floor tiles next to this one, beginning with those that are empty."""
    doors, taken = [tile_of(door) for door in play["doors"]], piece_tiles(play)
    return sorted(neighbours(play["maze"].grid, tile), key=lambda one: (one in doors, one in taken))


def arrow_to(start: Tile, tile: Tile) -> str:
    return next(arrow for arrow in ARROWS if next_tile(start, arrow) == tile)


def stand_beside(play: Play, tile: Tile) -> str:
    """Put the player next to a tile, on an empty one if possible. Return the arrow towards it."""
    steps = doorsteps(play, tile)
    expect(steps, f"I could not walk up to the tile {tile}, because it has no floor beside it.")
    put_player(play, steps[0])
    return arrow_to(steps[0], tile)


def walk_until(play: Play, arrow: str, condition: Callable[[], object]) -> None:
    play.press(arrow)
    play.frames()
    play.wait_until(condition, WALK_SECONDS)
    play.release(arrow)


def follow(play: Play, path: list[Tile], seconds: float) -> None:
    """Walk along a path with the arrows, until the time is up."""
    end = play.seconds + seconds
    for here, tile in takewhile(lambda _: play.seconds < end, pairwise(path)):
        walk_until(play, arrow_to(here, tile), partial(is_in_the_middle, play, tile))


def is_in_the_middle(play: Play, tile: Tile) -> bool:
    return math.dist(spot_of(play["player"]), middle(tile)) < 0.15


def expect_to_walk(play: Play) -> None:
    """If the player cannot walk, it proves nothing that a wall or a door seems to stop it."""
    expect(any(one_step(play, "right")), "The right arrow does not move the player.")


def one_step(play: Play, arrow: str) -> tuple[float, float]:
    """How far the player goes in x and in y, when this arrow leads to open floor."""
    tile = tile_before(play, arrow, is_wall=False)
    put_player(play, tile)
    walk_until(play, arrow, lambda: tile_of(play["player"]) != tile)
    (x, y), (old_x, old_y) = spot_of(play["player"]), middle(tile)
    play.frames(3)
    return x - old_x, y - old_y


def arrow_works(play: Play, arrow: str) -> bool:
    (dx, dy), (rows, cols) = one_step(play, arrow), ARROWS[arrow]
    return dx * cols + dy * rows > 0.3


def trail(play: Play, start: Tile, *arrows: str) -> list[Tile]:
    """Hold arrows together, and return the tiles that the player is on until it is stopped."""
    put_player(play, start)
    play.press(*arrows)
    spots, end = [middle(start)], play.seconds + WALK_SECONDS * 2 / 3
    while play.seconds < end:
        play.frames()
        spots.append(spot_of(play["player"]))
        if spots[-3:] == [spots[-1]] * 3 and spots[-1] != spots[0]:
            break
    play.release(*arrows)
    return [tile_at(*spot) for spot in spots]


def can_enter(play: Play, tile: Tile) -> bool:
    arrow = stand_beside(play, tile)
    return tile in trail(play, tile_of(play["player"]), arrow)


def expect_pieces(play: Play) -> None:
    expect(play["doors"] and play["keys"], "After load_level(), `doors` or `keys` is empty.")


def load_pieces(play: Play, number: int) -> None:
    """Load a level, to look at its doors and keys. No frame runs."""
    play.call("load_level", number)
    expect_pieces(play)


def colour_of(piece: Piece) -> tuple[int, int, int]:
    return piece.r, piece.g, piece.b


def pairs(play: Play) -> list[tuple[Piece, Piece]]:
    """Each key with its door, beginning with the key that lies farthest from any other piece."""
    expect_pieces(play)
    found = [
        (key, door)
        for key in play["keys"]
        for door in play["doors"]
        if colour_of(key) == colour_of(door)
    ]
    expect(found, "This level has no key with a door of the same colour.")
    taken = piece_tiles(play)
    return sorted(found, key=lambda pair: -sorted(math.dist(tile_of(pair[0]), t) for t in taken)[1])


def fetch(play: Play, key: Piece) -> bool:
    """Touch a key, and say whether that moved it from its place."""
    home, spot = tile_of(key), spot_of(key)
    put_player(play, home)
    play.frames()
    if spot_of(key) == spot:  # some sketches look for keys only when the player takes a step
        arrow = stand_beside(play, home)
        play.frames()
        walk_until(play, arrow, lambda: math.dist(spot_of(play["player"]), spot) < 0.3)
        play.frames()
    return spot_of(key) != spot


def empty_hands(play: Play) -> None:
    """A key may have lain in the player's way. Drop it where it cannot be picked up again."""
    if any(distance(key, play["player"]) < 1.5 for key in play["keys"]):
        put_player(play, quiet_tiles(play)[0])
        play.tap("space")


def push(play: Play, door: Piece) -> bool:
    """Walk into a door, and say whether it opened."""

    def is_open() -> bool:
        return all(other is not door for other in play["doors"])

    if not is_open():
        walk_until(play, stand_beside(play, tile_of(door)), is_open)
    return is_open()


def open_door(play: Play, key: Piece, door: Piece) -> None:
    fetch(play, key)
    expect(push(play, door), "I took a key to the door of its colour, but it is still in `doors`.")


def win_level(play: Play) -> None:
    """Open every door, and wait for what comes next."""
    number = play["level"]

    def has_ended() -> bool:
        return (play["scene"], play["level"]) != ("maze", number)

    for key, door in pairs(play):
        expect(not has_ended(), f"Level {number} ended while a door was still shut.")
        open_door(play, key, door)
    play.wait_until(has_ended, seconds=1.2)
    play.frames()


def go_to_far_corner(play: Play) -> None:
    last = len(play["maze"].grid) - 2
    put_player(play, (last, last))


def put_beside(play: Play, piece: Piece) -> None:
    if doorsteps(play, tile_of(piece)):  # if not, part b fails
        stand_beside(play, tile_of(piece))
    play.frames()


def tile_in_sight_of(play: Play, key: Piece) -> Tile:
    """A tile near this key, but too far from every key to touch it."""
    taken = piece_tiles(play)
    clear = [tile for tile in quiet_tiles(play) if all(math.dist(tile, t) >= 2 for t in taken)]
    return min(clear, key=lambda tile: math.dist(tile, tile_of(key)))


def door_at_a_bend(play: Play) -> Piece:
    """Two arrows might slip past such a door. Any other will do, if it is never put there."""
    for _ in range(10):
        load_pieces(play, 2)
        for door in play["doors"]:
            steps = doorsteps(play, tile_of(door))
            if len(steps) > 1 and math.dist(*steps[:2]) < 2:
                return door
    return play["doors"][0]


def click_far_from(play: Play, label: str) -> None:
    """Click half a window away from a button."""
    if text := play.find_text(label):
        x, y = text.screen
        play.click((x + play.width / 2) % play.width, (y + play.height / 2) % play.height)
