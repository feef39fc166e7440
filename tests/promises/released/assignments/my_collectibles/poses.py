"""The moments that the task sheet shows."""

from classroom.homework import picture
from classroom.testing.playing import Play

from . import collecting
from .walking import dots_of


@picture("A window with a name")
@picture("The player")
@picture("The dots")
@picture("The walls")
def at_the_start(play: Play) -> None:
    play.frames()


@picture("Moving through an endless world")
@picture("Dots that stay in the window")
def after_a_walk(play: Play) -> None:
    for arrows in [("right", "down"), ("right",), ("down",), ("right", "up")] * 2:
        play.hold(*arrows, frames=20)


@picture("Walls that stop the player")
def against_a_wall(play: Play) -> None:
    play.hold("down", frames=90)


@picture("Collecting and counting")
def with_some_collected(play: Play) -> None:
    for dot in dots_of(play)[:4]:
        collecting.bring(play, dot)
    play.frames()


@picture("The end")
def at_the_end(play: Play) -> None:
    collecting.bring(play, collecting.collect_all_but_one(play))
    play.frames(2)
