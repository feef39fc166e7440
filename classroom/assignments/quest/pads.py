"""Checks for the pads that make health and ammo."""

from typing import Any

from classroom.homework import expect, picture, step
from classroom.testing.playing import Play

from .tools import (
    expect_numbers,
    give_player,
    put_player,
    spot_of,
    start_game,
    things_near,
)

SHORTEST, LONGEST = 0.7, 6.5  # seconds that a pad stays empty: the task's, with a margin
LOW = {"health": 20, "max_health": 50, "ammo": 2, "max_ammo": 30}
LARGEST_SUPPLY = 25


def pads_of(play: Play) -> list[Any]:
    pads = list(play["pads"])
    expect(len(pads) >= 3, f"The list pads needs at least 3 pads, but it has {len(pads)}.")
    kinds = {pad.kind for pad in pads}
    expect(kinds == {"health", "ammo"}, 'The pads need both kinds: "health" and "ammo".')
    return pads


def seconds_to_fill(play: Play, pads: list[Any]) -> list[float]:
    """Wait until a supply lies on every pad, and say how long each one took."""
    began = play.seconds
    times: dict[int, float] = {}
    while len(times) < len(pads):
        expect(play.seconds - began < LONGEST, "A pad was still empty after more than 6 seconds.")
        play.frames()
        for index, pad in enumerate(pads):
            if pad.get_is_visible():
                times.setdefault(index, play.seconds - began)
    return [times[index] for index in range(len(pads))]


def take(play: Play, pad: Any) -> None:
    put_player(play, spot_of(pad))
    expect(not pad.get_is_visible(), "I put the player on a supply, but the pad is still visible.")


@step("Pads that make health and ammo")
def spawning(play: Play) -> None:
    """Several pads make health and ammo, each after a random time."""
    start = start_game(play)
    pads = pads_of(play)
    seconds_to_fill(play, pads)
    rounds = []
    for _ in range(2):
        full = [things_near(play, spot_of(pad)) for pad in pads]
        for pad, with_supply in zip(pads, full, strict=True):
            give_player(play, **LOW)
            take(play, pad)
            put_player(play, start, frames=1)
            is_drawn = bool(with_supply - things_near(play, spot_of(pad)))
            expect(is_drawn, "A pad looks the same with a supply on it and without one.")
        rounds.append(seconds_to_fill(play, pads))
    differs = any(abs(first - second) > 0.05 for first, second in zip(*rounds, strict=True))
    expect(differs, "I emptied the pads twice, and each took just as long to fill both times.")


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
