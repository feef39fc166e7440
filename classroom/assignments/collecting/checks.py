"""The checks of exercise 2: clamping and collecting.

Each case is built backwards from its result, so no answer is needed to judge it.
"""

import math
from collections.abc import Iterator
from numbers import Real
from random import Random

import numpy as np

from classroom.homework import expect, expect_names, step
from classroom.homework.tools import Answer, Cases, wrong_type
from lib.points import CollectiblePoint, PlayerPoint

STEP = "The two rules"
Spot = tuple[float, float]

HOME = 100, -40  # where the player stands in the simplest cases
RANDOM_CASES = 40
FORMULA = "Distance is the square root of dx*dx + dy*dy, not rounded."


def clamps(answer: Answer, value: float, low: float, high: float, wanted: float, why: str) -> Cases:
    yield f"clamp({value}, {low}, {high})"
    result = answer.clamp(value, low, high)
    expect(isinstance(result, Real), wrong_type(result, "a number"))
    is_right = math.isclose(result, wanted, abs_tol=1e-9)
    expect(is_right, f"It returned {result}, not {wanted}. {why}")


def rising_numbers() -> Iterator[list[float]]:
    """Three numbers at a time, the least first: large and small, negative and fractional."""
    rng = Random(1)
    for _ in range(RANDOM_CASES):
        size = rng.choice([1, 10, 1000, 100_000])
        yield sorted(round(rng.uniform(-size, size), 4) for _ in range(3))


@step(STEP, starter_passes=True)
def has_the_names(answer: Answer) -> None:
    """the file runs, and has the names that the task asks for"""
    expect_names(answer, "clamp", "collect")


@step(STEP, starter_passes=True)
def keeps_value_in_range(answer: Answer) -> Cases:
    """clamp does not change a value that is in range"""
    simple = (0, 5, 10), (0, 0, 10), (0, 10, 10), (2, 2.5, 3), (-9, -7, -1), (-3, 0, 3), (4, 4, 4)
    for low, value, high in *simple, *rising_numbers():
        yield from clamps(answer, value, low, high, value, "That value is in range already.")


@step(STEP)
def stops_at_the_ends(answer: Answer) -> Cases:
    """clamp stops at low and at high"""
    simple = (-100, 0, 750), (19.75, 20, 30), (0, 2, 3), (-9, -1, 0), (-5, 0, 0.25), (3, 4, 4)
    for least, middle, most in *simple, (4, 4, 5), *rising_numbers():
        yield from clamps(answer, least, middle, most, middle, "It is below low, so return low.")
        yield from clamps(answer, most, least, middle, middle, "It is too large, so return high.")


def pair_at(dx: float, dy: float, place: Spot = HOME) -> tuple[CollectiblePoint, PlayerPoint]:
    """A player, and a dot that is (dx, dy) away."""
    dot = CollectiblePoint(round(place[0] + dx, 4), round(place[1] + dy, 4), 10, 20, 30)
    return dot, PlayerPoint(*place, 40, 50, 60)


def random_pairs(*shares: float) -> Iterator[tuple[CollectiblePoint, PlayerPoint, float]]:
    """A dot, a player and a threshold. The dot's distance is one of these shares of that."""
    rng = Random(2)
    for _ in range(RANDOM_CASES):
        threshold = round(rng.uniform(0.5, rng.choice([1, 5, 200])), 1)
        away, angle = threshold * rng.choice(shares), rng.uniform(0, math.tau)
        # Near (0, 0), so that the two are often on opposite sides of an axis.
        x, y = (round(rng.uniform(-away, away), 2) for _ in range(2))
        yield *pair_at(away * math.cos(angle), away * math.sin(angle), (x, y)), threshold


def all_but_the_flag(dot: CollectiblePoint, player: PlayerPoint) -> list[object]:
    fields = [(each.posx, each.posy, each.r, each.g, each.b) for each in (dot, player)]
    return [*fields, player.get_is_finished()]


def collects(
    answer: Answer,
    dot: CollectiblePoint,
    player: PlayerPoint,
    threshold: float,
    wanted: bool,
    why: str,
) -> Cases:
    before, visible = all_but_the_flag(dot, player), dot.get_is_visible()
    places = (dot.posx, dot.posy), (player.posx, player.posy)
    yield (
        f"collect() with {'a visible' if visible else 'an invisible'} dot at {places[0]}, "
        f"the player at {places[1]} and a threshold of {threshold}"
    )
    result = answer.collect(dot, player, threshold)
    expect(isinstance(result, bool | np.bool_), wrong_type(result, "True or False"))
    distance = math.dist(*places)
    expect(result == wanted, f"It returned {result}. The dot is {distance:.5g} away. {why}")
    if wanted:
        expect(not dot.get_is_visible(), "The dot is still visible. Use dot.set_is_visible(False).")
    else:
        expect(dot.get_is_visible() == visible, "It returned False, but changed the dot's flag.")
    expect(
        all_but_the_flag(dot, player) == before,
        "It changed a place, a colour or the player's flag. Change only the dot's flag.",
    )


@step(STEP)
def takes_near_dot(answer: Answer) -> Cases:
    """collect takes a dot that is near"""
    why = f"That is less than the threshold. {FORMULA}"
    for dx, dy, threshold in (0, 0, 4), (3, 0, 4), (0, -3, 4), (-3, 3, 5), (2, 2, 2.829):
        yield from collects(answer, *pair_at(dx, dy), threshold, True, why)
    for case in random_pairs(0.5, 0.9, 0.99):
        yield from collects(answer, *case, True, why)


@step(STEP, starter_passes=True)
def leaves_far_dot(answer: Answer) -> Cases:
    """collect leaves a dot that is not near enough"""
    why = f"That is too far. {FORMULA}"
    for dx, dy, threshold in (9, 0, 4), (-9, 0, 4), (0, 9, 4), (0, -9, 4), (4, -4, 5), (2, 0, 1):
        yield from collects(answer, *pair_at(dx, dy), threshold, False, why)
    for case in random_pairs(1.001, 1.1, 3):
        yield from collects(answer, *case, False, why)
    why = "It must be less than the threshold: use <, not <=."
    for dx, dy, threshold in (3, 4, 5), (-5, -12, 13), (0, 0, 0):
        yield from collects(answer, *pair_at(dx, dy), threshold, False, why)


@step(STEP, starter_passes=True)
def takes_dot_once(answer: Answer) -> Cases:
    """collect never takes a dot twice"""
    why = "But it is invisible, so it was counted before. Ask dot.get_is_visible() first."
    for dot, player, threshold in random_pairs(0.5, 2):
        dot.set_is_visible(False)
        yield from collects(answer, dot, player, threshold, False, why)


@step(STEP)
def keeps_nothing(answer: Answer) -> Cases:
    """collect works again and again, with any number of dots"""
    why = "This is one of several calls. Store nothing between calls: use only the dot's flag."
    (dot, player), (twin, _) = pair_at(1, -1), pair_at(1, -1)
    for _ in range(2):
        for each, wanted in (dot, True), (dot, False), (twin, True), (dot, False):
            yield from collects(answer, each, player, 4, wanted, why)
        dot.set_is_visible(True)  # as when a game starts again
        twin.set_is_visible(True)
