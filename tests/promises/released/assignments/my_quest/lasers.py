"""Checks for the laser traps."""

import math
from itertools import cycle
from typing import Any

from classroom.homework import expect, step
from classroom.testing.playing import Play

from .looking import Spot, first_unseen, has_a_figure, spot_of
from .tools import (
    PAUSES,
    can_walk,
    expect_numbers,
    give_player,
    put_player,
    start_game,
)

PLENTY = 60  # of health, so that the game does not end
CROSSING = -55, -20, -8, -4, -1, 20, 55  # pixels from the beam, one for each frame
AT_ONCE = 1.2  # seconds; a sketch may spare the player for a moment after each hit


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


def shapes_on(play: Play, lasers: list[Any]) -> list[int]:
    """How many shapes lie on each beam."""
    boxes = [shape.box for shape in play.shapes()]
    return [
        sum(any(box.contains(*spot, margin=5) for spot in spots) for box in boxes)
        for spots in map(spots_on, lasers)
    ]


def hurts_in_a_pause(play: Play, key: str) -> bool:
    """Pause with the player on a beam. If the key does not pause, that is another step's fault."""
    play.restart()
    start_game(play)
    put_player(play, clearest_spot(play, play["lasers"][0])[1], frames=0)
    for action in play.press, play.release:
        give_player(play, health=PLENTY, max_health=PLENTY)
        action(key)
        play.frames()
    give_player(play, health=PLENTY)
    end = play.seconds + AT_ONCE
    while play.seconds < end and play["player"].health >= PLENTY:
        play.frames()
    if play["player"].health >= PLENTY:
        return False
    play.restart()
    start_game(play)
    play.tap(key)
    return not can_walk(play)


@step("Laser traps")
def beams(play: Play) -> None:
    """Invisible beams hurt when they are crossed. L shows them, and D turns their damage off."""
    start_game(play)
    lasers = lasers_of(play)
    unseen = [laser for laser in lasers if not has_a_figure(play, laser, len(lasers))]
    spot = first_unseen(play, lasers, unseen)
    expect(not spot, f"I see no emitter at {spot}. Draw it even while its beam is hidden.")
    hidden = shapes_on(play, lasers)
    for should_show in True, False:
        play.tap("l")
        shown = [now > count for now, count in zip(shapes_on(play, lasers), hidden, strict=True)]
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
    for key, panel in PAUSES.items():
        expect(
            not hurts_in_a_pause(play, key),
            f"I opened {panel} with the player on a beam. The health should stay, but it fell.",
        )
