"""The checks of step 9: the laser traps, and the shots that turn them off."""

import math
from collections.abc import Callable
from itertools import cycle
from typing import Any

from classroom.homework import expect, picture, step
from classroom.testing.playing import Play
from lib.motion import Spot, spot_of

from . import moves
from .moves import EDGE, ahead, can_walk, expect_numbers, give_player, put_player, start_afresh

PAUSES = {"p": "the pause menu", "s": "the statistics"}

PLENTY = 60  # of health, so that the game does not end
CROSSING = -55, -20, -8, -4, -1, 20, 55  # pixels from the beam, one for each frame
AT_ONCE = 1.2  # seconds; a sketch may spare the player for a moment after each hit

LANE = 45  # pixels to each side of the line of fire
PAUSED_FRAMES = 3
Scene = set[tuple[Any, Spot]]  # each thing's kind and place

SHOOT_FROM = 80  # pixels from the emitter
CLEAR = 110  # pixels; nothing this far away can be touched by mistake
DIFFERENT = 0.25  # seconds; two times that are nearer than this count as the same
SHORTEST, LONGEST = 1.8, 7.5  # seconds from a shot until the laser is on again, with a margin


def lasers_of(play: Play) -> list[Any]:
    lasers = list(play["lasers"])
    expect(len(lasers) >= 2, f"The list lasers needs at least 2 lasers, but it has {len(lasers)}.")
    for laser in lasers:
        shorter, longer = sorted([laser.end.posx - laser.posx, laser.end.posy - laser.posy])
        is_straight = shorter == 0 and longer >= 150
        expect(is_straight, "A beam must go at least 150 pixels straight right or straight down.")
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
    start_afresh(play)
    put_player(play, clearest_spot(play, play["lasers"][0])[1], frames=0)
    for action in play.press, play.release:
        give_player(play, health=PLENTY, max_health=PLENTY)
        action(key)
        play.frames()
    give_player(play, health=PLENTY)
    if not play.wait_until(lambda: play["player"].health < PLENTY, AT_ONCE):
        return False
    start_afresh(play)
    play.tap(key)
    return not can_walk(play)


@step("Laser traps")
def beams(play: Play) -> None:
    """Invisible beams hurt when they are crossed. L shows them, and D turns their damage off."""
    moves.start_game(play)
    lasers = lasers_of(play)
    unseen = [laser for laser in lasers if not moves.has_a_figure(play, laser, len(lasers))]
    spot = moves.first_unseen(play, lasers, unseen)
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


def added_by_space(play: Play, arrows: list[str], *stages: Callable[[], object]) -> list[Scene]:
    """Walk these ways and fire. After each stage, say what is on the screen because of that.

    Shots have no fixed name, so the game is compared with one in which Space is not pressed.
    """
    games: list[list[Scene]] = [[], []]
    for fires, scenes in enumerate(games):
        start = start_afresh(play)
        for arrow in arrows:
            play.hold(arrow, frames=3)
            play.frames()
        put_player(play, start, frames=1)
        play.hold(*["space"] * fires, frames=1)
        for stage in stages:
            give_player(play, ammo=19)  # so that the ammo is shown alike in both games
            stage()
            scenes.append({(moves.kind_of(thing), thing.screen) for thing in play.drawn})
    return [with_shot - usual for usual, with_shot in zip(*games, strict=True)]


def shapes_between_the_bars(play: Play, scene: Scene) -> Scene:
    shapes = {(kind, spot) for kind, spot in scene if kind[0] != "text"}
    return {(kind, spot) for kind, spot in shapes if EDGE < spot[0] < play.width - EDGE}


def flight(play: Play, start: Spot, arrow: str, pause: str) -> list[float | None]:
    """How far a shot has gone, if it is seen: at once, in two more frames, and after a pause."""

    def stop_for_a_moment() -> None:
        play.tap(pause)
        play.frames(PAUSED_FRAMES)
        play.tap(pause)

    across, fronts = "up" if arrow in ("left", "right") else "left", []
    stages = lambda: None, play.frames, play.frames, stop_for_a_moment
    for scene in added_by_space(play, [arrow], *stages):
        spots = [spot for _, spot in scene if abs(ahead(start, spot, across)) < LANE]
        spots = [(x, y) for x, y in spots if x < play.width - EDGE]  # leave out the ammo bar
        fronts.append(max((ahead(start, spot, arrow) for spot in spots), default=None))
    return fronts


def gone(before: float | None, after: float | None) -> float:
    return 0 if before is None or after is None else after - before


def expect_shots_to_go_forwards(play: Play, start: Spot) -> None:
    """Walk one way and then another. What Space adds to the screen must not go the first way."""
    one, other = moves.inward_arrows(play, start)
    for earlier, last in (one, other), (other, one):
        [scene] = added_by_space(play, [earlier, last], lambda: play.frames(6))
        spots = [spot for _, spot in shapes_between_the_bars(play, scene)]
        went = [
            max((ahead(start, spot, way) for spot in spots), default=0) for way in (earlier, last)
        ]
        expect(
            went[1] > 0 or went[0] < LANE / 3,
            f"I walked {earlier}, then {last}, and fired. The shot went {earlier}, not {last}.",
        )


def expect_no_old_shots(play: Play, start: Spot) -> None:
    """What Space adds to the screen must not be there in the next game."""
    stages = play.frames, lambda: moves.start_another_game(play)
    fired, left_over = (
        {kind for kind, (_, y) in shapes_between_the_bars(play, scene) if abs(y - start[1]) < LANE}
        for scene in added_by_space(play, [moves.inward_arrows(play, start)[0]], *stages)
    )
    expect(
        not (fired & left_over and play["player"].gold == 0),  # or no new game has begun
        "I fired and started a new game. It should have no shots, but the old one is still there.",
    )


def expect_shots_to_fly(play: Play, start: Spot) -> None:
    """A shot is drawn, and stands still in a pause."""
    is_drawn = False
    expect_shots_to_go_forwards(play, start)
    for arrow, pause in zip(moves.inward_arrows(play, start), PAUSES, strict=True):
        fronts = flight(play, start, arrow, pause)
        is_drawn |= any(front is not None and front > 0 for front in fronts)
        _, early, before, after = fronts
        speed = gone(early, before)
        # Only a steady flight counts, since sparks and a laser that is hit change the screen too.
        flying_on = speed * (PAUSED_FRAMES + 4)  # each tap takes two frames
        has_flown = abs(gone(before, after) - flying_on) < speed / 3
        if speed > 1 and has_flown:
            play.tap(pause)
            expect(  # if the key does not pause at all, that is another step's fault
                can_walk(play),
                f"I fired and opened {PAUSES[pause]}. The shot should stand still, but it flew on.",
            )
    expect(is_drawn, "I pressed Space, but I saw no shot fly away in front of the player.")
    expect_no_old_shots(play, start)


def shoot(play: Play, laser: Any, at_emitter: bool = True) -> None:
    """Stand on the beam with its damage off, and fire along it or across it."""
    keys = ("up", "left") if is_upright(laser) else ("left", "up")
    play.tap("d")
    put_player(play, along(laser, SHOOT_FROM), frames=1)
    key, before = keys[0] if at_emitter else keys[1], spot_of(play["player"])
    play.hold(key, frames=3)
    if ahead(before, spot_of(play["player"]), key) <= 0 and not can_walk(play):
        moves.expect_arrows_to_work(play, before)  # this fails as step 1 does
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
    if moves.start_another_game(play) and index < len(play["lasers"]):
        expect(
            hurts_within(play, play["lasers"][index], LONGEST),
            f"{shot} and started a new game. That laser was still off after more than 6 seconds.",
        )


@step("Laser traps")
def shooting(play: Play) -> None:
    """A shot uses 1 ammo and is drawn. It turns off the laser that it hits, for a random time."""
    moves.start_game(play)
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
    start = start_afresh(play)
    give_player(play, health=PLENTY, max_health=PLENTY)
    expect_only_one_to_go_off(play, roomiest_laser(play))
    expect_shots_to_fly(play, start)


@picture("Laser traps")
def pose_lasers(play: Play) -> None:
    start = moves.start_game(play)
    play.wait(4)
    put_player(play, spot_of(play["giver"]))
    play.tap("l")
    shoot(play, lasers_of(play)[-1])
    put_player(play, start)
    play.hold("right", frames=5)
    play.tap("space")
    play.frames(6)
