"""How the marker plays Key Master: it starts a level, fetches a key, or walks up to a door."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from classroom.homework import expect
from classroom.running.advice import WrongAnswerError
from classroom.testing.playing import Play
from lib.motion import distance, middle, spot_of, tile_at, tile_of
from lib.search import Tile, neighbours

Piece = Any  # one of the student's doors or keys

ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}  # (rows, cols)
WALK_SECONDS = 0.6  # enough for one tile, at the slowest speed that the task allows


def click_button(play: Play, label: str) -> None:
    labels = [text for text in play.texts if label.lower() in text.text.lower()]
    expect(labels, f"No text on the screen says {label}.")
    play.click(*min(labels, key=lambda text: len(text.text)).screen)


def start_level(play: Play, number: int) -> None:
    """Go in by the Play button if there is one, since it may do more than load a level."""
    if play["scene"] == "start" and play.find_text("play"):
        click_button(play, "Play")
    play.call("load_level", number)
    play.frames()


def wait_for(play: Play, condition: Callable[[], object], seconds: float) -> bool:
    end = play.seconds + seconds
    while not condition() and play.seconds < end:
        play.frames()
    return bool(condition())


def patiently(play: Play, check: Callable[..., None], *args: Any) -> None:
    """If a check fails, give things a second to fade in or to catch up, and try it again."""
    try:
        check(play, *args)
    except WrongAnswerError:
        play.wait(1)
        check(play, *args)


def put_player(play: Play, tile: Tile) -> None:
    play["player"].posx, play["player"].posy = middle(tile)


def next_tile(tile: Tile, arrow: str) -> Tile:
    return tile[0] + ARROWS[arrow][0], tile[1] + ARROWS[arrow][1]


def piece_tiles(play: Play) -> list[Tile]:
    return [tile_of(piece) for piece in [*play["doors"], *play["keys"]]]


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
    start = next(iter(doorsteps(play, tile)), None)
    expect(start, f"I could not walk up to the tile {tile}, because it has no floor beside it.")
    assert start
    put_player(play, start)
    return arrow_to(start, tile)


def walk_until(play: Play, arrow: str, condition: Callable[[], object]) -> None:
    play.press(arrow)
    play.frames()
    wait_for(play, condition, WALK_SECONDS)
    play.release(arrow)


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
    for key, door in pairs(play):
        expect(
            (play["scene"], play["level"]) == ("maze", number),
            f"Level {number} ended while a door was still shut.",
        )
        open_door(play, key, door)
    wait_for(play, lambda: (play["scene"], play["level"]) != ("maze", number), seconds=1.2)
    play.frames()
