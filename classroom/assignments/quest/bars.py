"""Checks for the two bars. They compare pictures, so a bar may be drawn in any way."""

import numpy as np
from numpy.typing import NDArray

from classroom.homework import expect, picture, step
from classroom.testing.playing import Play

from .looking import EDGE
from .tools import give_player, start_game

BAND = 10  # rows of pixels that are counted together, to pass over the gaps in a bar of blocks
SETTLE_FRAMES = 20  # a bar may glide to its new height
TALL = 0.65  # the least share of the window's height that nine tenths of a bar take up
SCENERY = 30  # pixels: a colour that is this wide beside a bar is not the bar's own
WEAK, STRONG = 60, 100  # how far a colour's red, green and blue are apart; in a grey it is 0

Picture = NDArray[np.int_]


def edge_with(play: Play, name: str, value: int, capacity: int) -> Picture:
    """A picture of the bar and a little more, with the window's edge on its left."""
    play.restart()  # so that two pictures differ in nothing else
    start_game(play)
    give_player(play, **{name: value, f"max_{name}": capacity})
    play.frames(SETTLE_FRAMES)
    return play.pixels()[:, :: 1 if name == "health" else -1][:, : EDGE + SCENERY].astype(int)


def changes(low: Picture, high: Picture) -> NDArray[np.bool_]:
    return np.asarray((low != high)[:, :EDGE].any(axis=2))


def growth(low: Picture, high: Picture) -> int:
    """How many pixels higher the bar stands in the second picture."""
    bands = np.logical_or.reduceat(changes(low, high), range(0, len(low), BAND))
    return int(bands.sum(axis=0).max()) * BAND


def looks_filled(picture: Picture, changed: NDArray[np.bool_], strength: int) -> bool:
    """Whether what has changed has a strong colour here, which the scenery beside it has not."""
    rows, cols = (places[::7] for places in np.nonzero(changed))
    colours, beside = picture[rows, cols], np.delete(picture[rows], np.unique(cols), axis=1)
    is_scenery = (abs(beside - colours[:, None]).max(axis=2) < 8).sum(axis=1) >= SCENERY
    return bool(np.mean((np.ptp(colours, axis=1) >= strength) & ~is_scenery) > 0.5)


def check_bar(play: Play, name: str, capacity: int, side: str) -> None:
    low, high = (edge_with(play, name, value, capacity) for value in (capacity // 10, capacity))
    full = growth(low, high)
    expect(
        full >= TALL * play.height,
        f"I changed player.{name} from {capacity // 10} to {capacity}. That should fill most of "
        f"the {side} edge, but it changed only {full} of its {play.height} pixels.",
    )
    changed = changes(low, high)
    expect(
        looks_filled(high, changed, WEAK) or not looks_filled(low, changed, STRONG),
        f"The {name} bar looks empty when it is full, and full when it is empty. "
        "Give the bright colour to its filled part.",
    )
    double = 2 * capacity
    low, *fuller = (edge_with(play, name, n, double) for n in (double // 10, double, capacity))
    refilled, half = (growth(low, each) for each in fuller)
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
