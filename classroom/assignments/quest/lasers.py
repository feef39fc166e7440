"""Checks for the laser traps, and for shooting them."""

import math
from itertools import cycle
from typing import Any

from classroom.homework import expect, picture, step
from classroom.testing.playing import Play

from .tools import (
    Spot,
    expect_numbers,
    give_player,
    put_player,
    spot_of,
    start_game,
)

PLENTY = 60  # of health, so that the game does not end
CROSSING = -55, -20, -8, -4, -1, 20, 55  # pixels from the beam, one for each frame
SHOOT_FROM = 80  # pixels from the emitter
AT_ONCE = 1.2  # seconds; a sketch may spare the player for a moment after each hit
SHORTEST, LONGEST = 1.8, 7.5  # seconds from a shot until the laser is on again, with a margin


def lasers_of(play: Play) -> list[Any]:
    lasers = list(play["lasers"])
    expect(len(lasers) >= 2, f"The list lasers needs at least 2 lasers, but it has {len(lasers)}.")
    for laser in lasers:
        shorter, longer = sorted([laser.end.posx - laser.posx, laser.end.posy - laser.posy])
        is_straight = shorter == 0 and longer >= 150
        expect(
            is_straight, "Each beam must go at least 150 pixels straight right or straight down."
        )
    return lasers


def is_upright(laser: Any) -> bool:
    return bool(laser.posx == laser.end.posx)


def along(laser: Any, pixels: float) -> Spot:
    x, y = spot_of(laser)
    return (x, y + pixels) if is_upright(laser) else (x + pixels, y)


def spots_on(laser: Any) -> list[Spot]:
    """Spots along the beam, leaving out its two ends."""
    length = math.dist(spot_of(laser), spot_of(laser.end))
    return [along(laser, pixels) for pixels in range(50, int(length) - 40, 10)]


def clearest_spot(play: Play, laser: Any) -> tuple[float, Spot]:
    """The spot on a beam that is farthest from other beams and the window's edge, and how far."""
    others = [other for other in play["lasers"] if other is not laser]
    taken = [
        spot for each in others for spot in (spot_of(each), *spots_on(each), spot_of(each.end))
    ]

    def room(x: float, y: float) -> float:
        to_others = min(math.dist((x, y), spot) for spot in taken)
        return min(to_others, x, y, play.width - x, play.height - y)

    return max((room(*spot), spot) for spot in spots_on(laser))


def hurts_within(play: Play, laser: Any, seconds: float) -> bool:
    """Cross the beam again and again, and stop as soon as that hurts."""
    _, (x, y) = clearest_spot(play, laser)
    key, gaps = "right" if is_upright(laser) else "down", cycle(CROSSING)
    give_player(play, health=PLENTY, max_health=PLENTY)
    end = play.seconds + seconds
    play.press(key)
    while play.seconds < end and play["player"].health >= PLENTY:
        gap = next(gaps)
        put_player(play, (x + gap, y) if is_upright(laser) else (x, y + gap), frames=1)
    is_hurt = bool(play["player"].health < PLENTY)
    give_player(play, health=PLENTY)  # a second hit could end the game
    play.release(key)
    return is_hurt


def shapes_on(play: Play, laser: Any) -> int:
    spots = spots_on(laser)
    boxes = [shape.box for shape in play.shapes()]
    return sum(any(box.contains(*spot, margin=5) for spot in spots) for box in boxes)


@step("Laser traps")
def beams(play: Play) -> None:
    """Invisible beams hurt when they are crossed. L shows them, and D turns their damage off."""
    start_game(play)
    lasers = lasers_of(play)
    hidden = [shapes_on(play, laser) for laser in lasers]
    for should_show in True, False:
        play.tap("l")
        shown = [
            shapes_on(play, laser) > count for laser, count in zip(lasers, hidden, strict=True)
        ]
        advice = "appear. They must be hidden at first" if should_show else "go away again"
        expect(all(shown) == should_show, f"I pressed L, but the beams did not {advice}.")
    play.frames(10)
    expect_numbers(play, "Far from every beam", health=50)
    for laser in lasers:
        expect(hurts_within(play, laser, AT_ONCE), "I crossed a hidden beam, and it did not hurt.")
    play.tap("d")
    expect(not hurts_within(play, lasers[0], AT_ONCE), "I pressed D, but a beam still hurts.")
    play.tap("d")
    play.tap("l")
    expect(hurts_within(play, lasers[0], AT_ONCE), "I pressed D again, but the beams do not hurt.")


def shoot(play: Play, laser: Any, at_emitter: bool = True) -> None:
    """Stand on the beam with its damage off, and fire along it or across it."""
    keys = ("up", "left") if is_upright(laser) else ("left", "up")
    play.tap("d")
    put_player(play, along(laser, SHOOT_FROM), frames=1)
    play.hold(keys[0] if at_emitter else keys[1], frames=3)
    put_player(play, along(laser, SHOOT_FROM), frames=0)
    play.tap("space")
    play.wait(0.9)
    play.tap("d")


@step("Laser traps")
def shooting(play: Play) -> None:
    """A shot uses 1 ammo. If it hits an emitter, that laser is off for a random time."""
    start_game(play)
    laser = max(lasers_of(play), key=lambda each: clearest_spot(play, each))
    give_player(play, health=PLENTY, max_health=PLENTY, ammo=1)
    shoot(play, laser, at_emitter=False)
    expect_numbers(play, "After a shot with the last ammo", ammo=0)
    expect(hurts_within(play, laser, 0.7), "I shot away from a laser, but its beam does not hurt.")
    shoot(play, laser)
    expect_numbers(play, "After Space with no ammo", ammo=0)
    expect(hurts_within(play, laser, 0.7), "I disabled a laser, though I had no ammo.")
    give_player(play, ammo=20)
    times = []
    for _ in range(6):
        fired = play.seconds
        shoot(play, laser)
        is_on = hurts_within(play, laser, fired + LONGEST - play.seconds)
        expect(is_on, "I shot an emitter, and it was still off after more than 6 seconds.")
        times.append(play.seconds - fired)
        expect(times[-1] > SHORTEST, "I shot an emitter, but its beam hurt within 2 seconds.")
        if max(times) - min(times) > 0.25:
            break
    expect(max(times) - min(times) > 0.25, "Six shots each disabled a laser for the same time.")


@picture("Laser traps")
def pose(play: Play) -> None:
    start = start_game(play)
    play.wait(4)
    put_player(play, spot_of(play["giver"]))
    play.tap("l")
    shoot(play, lasers_of(play)[-1])
    put_player(play, start)
    play.hold("right", frames=5)
    play.tap("space")
    play.frames(6)
