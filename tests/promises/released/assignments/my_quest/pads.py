"""Checks for the pads that make health and ammo."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from classroom.homework import WrongAnswerError, expect, picture, step
from classroom.testing.playing import Play

from .looking import Spot, first_unseen, look, spot_of
from .tools import expect_numbers, give_player, put_player, start_game

SHORTEST, LONGEST = 0.7, 6.5  # seconds that a pad stays empty: the task's, with a margin
LOW = {"health": 20, "max_health": 50, "ammo": 2, "max_ammo": 30}
LARGEST_SUPPLY = 25


def pads_of(play: Play) -> list[Any]:
    pads = list(play["pads"])
    expect(len(pads) >= 3, f"The list pads needs at least 3 pads, but it has {len(pads)}.")
    kinds = {pad.kind for pad in pads}
    expect(kinds == {"health", "ammo"}, 'The pads need both kinds: "health" and "ammo".')
    return pads


def filling(play: Play, pads: list[Any]) -> Iterator[list[bool]]:
    """Wait until a supply lies on every pad. After each frame, yield which pads have one."""
    began = play.seconds
    while not all(pad.get_is_visible() for pad in pads):
        expect(play.seconds - began < LONGEST, "A pad was still empty after more than 6 seconds.")
        play.frames()
        yield [bool(pad.get_is_visible()) for pad in pads]


def take(play: Play, pad: Any) -> None:
    put_player(play, spot_of(pad))
    expect(not pad.get_is_visible(), "I put the player on a supply, but the pad is still visible.")


def take_all(play: Play, pads: list[Any], start: Spot) -> None:
    for pad in pads:
        give_player(play, **LOW)
        take(play, pad)
    put_player(play, start, frames=10)


@step("Pads that make health and ammo")
def spawning(play: Play) -> None:
    """Several pads make health and ammo, each after a random time."""
    start = start_game(play)
    pads = pads_of(play)
    list(filling(play, pads))
    play.frames(10)  # a supply may grow or fade in
    full = look(play)
    take_all(play, pads, start)
    empty = look(play)
    unseen = [
        pad for pad in pads if not (pad.get_is_visible() or full.has_more_than(empty, spot_of(pad)))
    ]
    spot = first_unseen(play, pads, unseen)
    expect(not spot, f"A supply lay on the pad at {spot}, but I could not see it there.")
    first = list(filling(play, pads))
    for _ in range(3):  # once could be chance
        take_all(play, pads, start)
        # A timer that uses millis() may be a frame or two out, so a few differences do not count.
        frames = zip_longest(first, filling(play, pads))
        differences = (1 for before, now in frames if before != now)
        if sum(islice(differences, 2 * len(pads) + 1)) > 2 * len(pads):
            return
    raise WrongAnswerError("I emptied the pads four times, and each always took as long to fill.")


@step("Pads that make health and ammo")
def taking(play: Play) -> None:
    """A supply stays on its pad until it is taken, and the pad makes no more until then."""
    start = start_game(play)
    pads = pads_of(play)
    give_player(play, **LOW)
    for pad in pads:
        pad.set_is_visible(True)
    began = play.seconds
    while play.seconds - began < LONGEST:
        play.frames()
        lie_there = all(pad.get_is_visible() for pad in pads)
        expect(lie_there, "A supply disappeared, though the player did not touch it.")
    for kind, pad in {pad.kind: pad for pad in pads}.items():
        give_player(play, **LOW)
        take(play, pad)
        play.wait(SHORTEST)
        gain = getattr(play["player"], kind) - LOW[kind]
        expect(1 <= gain <= LARGEST_SUPPLY, f"A supply of {kind} added {gain}, not from 1 to 25.")
        expect(not pad.get_is_visible(), "A pad made its next supply in less than a second.")
        other = "ammo" if kind == "health" else "health"
        expect_numbers(play, f"After a supply of {kind}", **{other: LOW[other]})
        put_player(play, start)
        capacity = LOW[f"max_{kind}"]
        give_player(play, **{kind: capacity - 1})
        pad.set_is_visible(True)
        put_player(play, spot_of(pad))
        expect_numbers(
            play,
            f"After taking a supply when there was room for only 1 more {kind}",
            **{kind: capacity},
        )


@picture("Pads that make health and ammo")
def pose(play: Play) -> None:
    start_game(play)
    play.wait(LONGEST)
