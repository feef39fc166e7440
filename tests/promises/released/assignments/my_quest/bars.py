"""Checks for the two bars. They compare pictures, so a bar may be drawn in any way."""

import numpy as np

from classroom.homework import expect, picture, step
from classroom.testing.playing import Play

from .looking import EDGE
from .tools import give_player, start_game

BAND = 10  # rows of pixels that are counted together, to pass over the gaps in a bar of blocks
SETTLE_FRAMES = 20  # a bar may glide to its new height
TALL = 0.65  # the least share of the window's height that nine tenths of a bar take up


def filled_heights(play: Play, name: str, capacity: int, *values: int) -> list[int]:
    """How many pixels higher the bar stands with each value than when it is a tenth full."""
    pictures = []
    for value in capacity // 10, *values:
        play.restart()  # so that the pictures differ in nothing else
        start_game(play)
        give_player(play, **{name: value, f"max_{name}": capacity})
        play.frames(SETTLE_FRAMES)
        pictures.append(play.pixels()[:, :EDGE] if name == "health" else play.pixels()[:, -EDGE:])
    heights = []
    for each in pictures[1:]:
        differs = (each != pictures[0]).any(axis=2)
        bands = np.logical_or.reduceat(differs, range(0, play.height, BAND))
        heights.append(int(bands.sum(axis=0).max()) * BAND)
    return heights


def check_bar(play: Play, name: str, capacity: int, side: str) -> None:
    (full,) = filled_heights(play, name, capacity, capacity)
    expect(
        full >= TALL * play.height,
        f"I changed player.{name} from {capacity // 10} to {capacity}. That should fill most of "
        f"the {side} edge, but it changed only {full} of its {play.height} pixels.",
    )
    double = 2 * capacity
    refilled, half = filled_heights(play, name, double, double, capacity)
    when = f"I set player.max_{name} to {double} and player.{name} to"
    expect(0.3 < half / full < 0.65, f"{when} {capacity}, but the bar is not half full.")
    expect(0.85 < refilled / full < 1.15, f"{when} {double}, but the bar is not exactly full.")


@step("The health bar and the ammo bar")
def health_bar(play: Play) -> None:
    """A tall bar at the left edge shows the health, and adjusts when max_health changes."""
    check_bar(play, "health", 50, "left")


@step("The health bar and the ammo bar")
def ammo_bar(play: Play) -> None:
    """A tall bar at the right edge shows the ammo, and adjusts when max_ammo changes."""
    check_bar(play, "ammo", 20, "right")


@picture("The health bar and the ammo bar")
def pose(play: Play) -> None:
    start_game(play)
    give_player(play, health=35, ammo=8)
    play.frames(SETTLE_FRAMES)
