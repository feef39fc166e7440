"""Checks on carrying keys."""

import math

from classroom.homework import expect, step
from classroom.testing.playing import Play
from lib.motion import distance, spot_of, tile_of
from lib.search import Tile

from .moves import (
    Piece,
    colour_of,
    fetch,
    pairs,
    put_player,
    quiet_tiles,
    start_level,
)
from .solids import (
    change_of_size,
    coloured,
    find_body,
    length,
    lengths_in_colour_of,
)

NOT_PICKED_UP = "I walked onto a key, but its posx and posy did not change."
SETTLE_FRAMES = 15  # for a key that shrinks or follows gradually


def tile_in_sight_of(play: Play, key: Piece) -> Tile:
    """A tile near this key, but too far from every key to touch it."""
    keys = [tile_of(other) for other in play["keys"]] + [tile_of(door) for door in play["doors"]]
    clear = [tile for tile in quiet_tiles(play) if all(math.dist(tile, k) >= 2 for k in keys)]
    return min(clear, key=lambda tile: math.dist(tile, tile_of(key)))


def look_from(play: Play, tile: Tile, key: Piece) -> list[float]:
    put_player(play, tile)
    play.frames(SETTLE_FRAMES)
    return lengths_in_colour_of(play, key)


@step("Carrying a key")
def key_shrinks(play: Play) -> None:
    """A key that the player touches shrinks to half its size."""
    start_level(play, 2)
    key, _ = pairs(play)[0]
    tile = tile_in_sight_of(play, key)
    before = look_from(play, tile, key)
    fetch(play, key)
    change = change_of_size(before, look_from(play, tile, key))
    expect(0.42 < change < 0.58, f"I walked onto a key. It is drawn at {change:.0%} of its size.")


@step("Carrying a key")
def key_follows(play: Play) -> None:
    """The player carries one key at a time, a little to one side."""
    start_level(play, 2)
    (key, _), (other, _) = pairs(play)
    far_away = quiet_tiles(play)[0]
    expect(fetch(play, key), NOT_PICKED_UP)
    look_from(play, far_away, key)
    gap = distance(key, play["player"])
    expect(0.1 < gap < 1.3, f"I carried a key away. It is {gap:.1f} tiles from the player.")
    if body := find_body(play):
        parts = coloured(play, colour_of(key))
        expect(
            any(math.dist(part.world, body.world) < 4 * length(body) for part in parts),
            "I carried a key away, but it is not drawn beside the creature.",
        )
    fetch(play, other)
    look_from(play, far_away, key)
    carried = [each for each in (key, other) if distance(each, play["player"]) < 1.3]
    expect(len(carried) == 1, f"I walked onto a second key, and now carry {len(carried)}.")


@step("Carrying a key")
def space_drops(play: Play) -> None:
    """Space sends the key back to its place, at its full size."""
    start_level(play, 2)
    key, _ = pairs(play)[0]
    home, tile = spot_of(key), tile_in_sight_of(play, key)
    before = look_from(play, tile, key)
    expect(fetch(play, key), NOT_PICKED_UP)
    look_from(play, tile, key)
    play.tap("space")
    change = change_of_size(before, look_from(play, tile, key))
    gap = math.dist(spot_of(key), home)
    expect(gap < 0.05, f"I pressed Space. The key is {gap:.1f} tiles from where I found it.")
    expect(change == 1, f"I pressed Space. The key is drawn at {change:.0%} of its first size.")
    expect(fetch(play, key), "I dropped a key and went back for it, but could not pick it up.")
