"""The moments that the task sheet shows."""

from classroom.homework import picture
from classroom.testing.playing import Play
from lib.motion import distance, tile_of

from .moves import (
    fetch,
    open_door,
    pairs,
    put_player,
    start_level,
    win_level,
)


@picture("The start scene")
def start_scene(play: Play) -> None:
    play.frames()


@picture("The maze")
@picture("A creature that walks")
@picture("A New Game button")
def maze_scene(play: Play) -> None:
    start_level(play, 1)


@picture("The creature turns")
def turning(play: Play) -> None:
    start_level(play, 1)
    play.hold("left", frames=20)


@picture("Doors and keys")
def door_and_key(play: Play) -> None:
    """Stand near the closest pair of level 3, so that both are in the picture."""
    start_level(play, 3)
    key, door = min(pairs(play), key=lambda pair: distance(*pair))
    path = play["maze"].solve(tile_of(key), tile_of(door))
    x, y = (key.posx + door.posx) / 2, (key.posy + door.posy) / 2
    put_player(play, min(path, key=lambda tile: abs(tile[0] - y) + abs(tile[1] - x)))
    play.frames(2)


@picture("Carrying a key")
def carrying(play: Play) -> None:
    start_level(play, 3)
    centre = tile_of(play["player"])
    fetch(play, pairs(play)[0][0])
    put_player(play, centre)
    play.frames(2)


@picture("Opening doors")
def opening(play: Play) -> None:
    start_level(play, 3)
    open_door(play, *pairs(play)[0])
    play.frames()


@picture("Five levels and the end")
def end_scene(play: Play) -> None:
    start_level(play, 5)
    win_level(play)
