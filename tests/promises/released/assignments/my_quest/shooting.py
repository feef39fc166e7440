"""The check for shooting the lasers."""

from typing import Any

from classroom.homework import expect, picture, step
from classroom.testing.playing import Play

from .lasers import PLENTY, along, clearest_spot, hurts_within, is_upright, lasers_of
from .looking import spot_of
from .shots import expect_shots_to_fly
from .tools import (
    ahead,
    can_walk,
    expect_arrows_to_work,
    expect_numbers,
    give_player,
    put_player,
    start_another_game,
    start_game,
)

SHOOT_FROM = 80  # pixels from the emitter
CLEAR = 110  # pixels; nothing this far away can be touched by mistake
DIFFERENT = 0.25  # seconds; two times that are nearer than this count as the same
SHORTEST, LONGEST = 1.8, 7.5  # seconds from a shot until the laser is on again, with a margin


def shoot(play: Play, laser: Any, at_emitter: bool = True) -> None:
    """Stand on the beam with its damage off, and fire along it or across it."""
    keys = ("up", "left") if is_upright(laser) else ("left", "up")
    play.tap("d")
    put_player(play, along(laser, SHOOT_FROM), frames=1)
    key, before = keys[0] if at_emitter else keys[1], spot_of(play["player"])
    play.hold(key, frames=3)
    if ahead(before, spot_of(play["player"]), key) <= 0 and not can_walk(play):
        expect_arrows_to_work(play, before)  # this fails as step 1 does
    put_player(play, along(laser, SHOOT_FROM), frames=0)
    play.tap("space")
    play.wait(0.9)
    play.tap("d")


def roomiest_laser(play: Play) -> Any:
    return max(lasers_of(play), key=lambda each: clearest_spot(play, each))


def seconds_off(play: Play, laser: Any, at_most: float) -> float:
    fired = play.seconds
    shoot(play, laser)
    hurts_within(play, laser, fired + at_most - play.seconds)
    expect(play.seconds - fired > SHORTEST, "I shot an emitter, but it hurt within 2 seconds.")
    return play.seconds - fired


def is_clear_of_the_shot(laser: Any, target: Any) -> bool:
    """Whether a shot at the target's emitter is sure to miss this one, even if it flies on."""
    way, across = ("up", "left") if is_upright(target) else ("left", "up")
    start, spot = along(target, SHOOT_FROM), spot_of(laser)
    return abs(ahead(start, spot, across)) > CLEAR or ahead(start, spot, way) < -CLEAR


def expect_only_one_to_go_off(play: Play, first: Any) -> None:
    """Shoot another laser if there is room, and then try the first. End in a new game."""
    lasers = lasers_of(play)
    roomy = [
        laser
        for laser in lasers
        if clearest_spot(play, laser)[0] > CLEAR
        and all(is_clear_of_the_shot(other, laser) for other in lasers if other is not laser)
    ]
    target = next((laser for laser in roomy if laser is not first), first)
    others = [laser for laser in lasers if is_clear_of_the_shot(laser, target)]
    shoot(play, target)
    shot = f"I shot the emitter at {spot_of(target)}"
    expect(not hurts_within(play, target, 0.15), f"{shot}, but its beam still hurts.")
    if others:
        other = first if first is not target else others[0]
        # A beam that never hurts is the other check's fault.
        is_off = not hurts_within(play, other, 0.7) and hurts_within(play, other, LONGEST)
        expect(not is_off, f"{shot}, but the laser at {spot_of(other)} went off too.")
    index = [laser is target for laser in lasers].index(True)
    if start_another_game(play) and index < len(play["lasers"]):
        expect(
            hurts_within(play, play["lasers"][index], LONGEST),
            f"{shot} and started a new game. That laser was still off after more than 6 seconds.",
        )


@step("Laser traps")
def shooting(play: Play) -> None:
    """A shot uses 1 ammo and is drawn. It turns off the laser that it hits, for a random time."""
    start_game(play)
    laser = roomiest_laser(play)
    give_player(play, health=PLENTY, max_health=PLENTY, ammo=1)
    shoot(play, laser, at_emitter=False)
    expect_numbers(play, "After a shot with the last ammo", ammo=0)
    expect(hurts_within(play, laser, 0.7), "I shot away from a laser, but its beam does not hurt.")
    shoot(play, laser)
    expect_numbers(play, "After Space with no ammo", ammo=0)
    expect(hurts_within(play, laser, 0.7), "I disabled a laser, though I had no ammo.")
    give_player(play, ammo=20)
    times = [seconds_off(play, laser, LONGEST)]
    expect(times[0] < LONGEST, "I shot an emitter, and it was still off after more than 6 seconds.")
    while max(times) - min(times) <= DIFFERENT:
        expect(len(times) < 8, "Eight shots each disabled a laser for the same time.")
        times.append(seconds_off(play, laser, times[0] + 2 * DIFFERENT))
    play.restart()
    start = start_game(play)
    give_player(play, health=PLENTY, max_health=PLENTY)
    expect_only_one_to_go_off(play, roomiest_laser(play))
    expect_shots_to_fly(play, start)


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
