"""Follow a shot on the screen. Shots have no fixed name, so two games are compared."""

from typing import Any

from classroom.homework import expect
from classroom.testing.playing import Play

from .looking import EDGE, Spot, kind_of
from .tools import (
    PAUSES,
    ahead,
    can_walk,
    give_player,
    inward_arrows,
    put_player,
    start_another_game,
    start_game,
)

LANE = 45  # pixels to each side of the line of fire
PAUSED_FRAMES = 3

Scene = set[tuple[Any, Spot]]  # each thing's kind and place


def scenes(play: Play, arrow: str, pause: str, fires: bool) -> list[Scene]:
    """The screen in three frames after Space, and once more after a short pause."""
    play.restart()
    start = start_game(play)
    play.hold(arrow, frames=3)
    put_player(play, start, frames=1)
    seen = []

    def note() -> None:
        seen.append({(kind_of(thing), thing.screen) for thing in play.drawn})

    if fires:
        play.hold("space", frames=1)
    else:
        play.frames()
    note()
    for _ in range(2):
        give_player(play, ammo=19)  # so that the ammo is shown alike in both games
        play.frames()
        note()
    play.tap(pause)
    play.frames(PAUSED_FRAMES)
    play.tap(pause)
    note()
    return seen


def flight(play: Play, start: Spot, arrow: str, pause: str) -> list[float | None]:
    """How far the shot has gone in each of those scenes, or None if it cannot be seen."""
    across = "up" if arrow in ("left", "right") else "left"
    without, with_shot = (scenes(play, arrow, pause, fires) for fires in (False, True))
    fronts = []
    for usual, scene in zip(without, with_shot, strict=True):
        spots = [spot for _, spot in scene - usual if abs(ahead(start, spot, across)) < LANE]
        spots = [(x, y) for x, y in spots if x < play.width - EDGE]  # leave out the ammo bar
        fronts.append(max((ahead(start, spot, arrow) for spot in spots), default=None))
    return fronts


def gone(before: float | None, after: float | None) -> float:
    return 0 if before is None or after is None else after - before


def expect_shots_to_go_forwards(play: Play, start: Spot) -> None:
    """Walk one way and then another. What Space adds to the screen must not go the first way."""
    one, other = inward_arrows(play, start)
    for earlier, last in (one, other), (other, one):
        seen = []
        for fires in False, True:
            play.restart()
            start_game(play)
            for arrow in earlier, last:
                play.hold(arrow, frames=3)
                play.frames()
            put_player(play, start, frames=1)
            play.hold(*["space"] * fires, frames=1)
            give_player(play, ammo=19)
            play.frames(6)
            seen.append({(kind_of(thing), thing.screen) for thing in play.shapes()})
        spots = [spot for _, spot in seen[1] - seen[0] if EDGE < spot[0] < play.width - EDGE]
        went = [
            max((ahead(start, spot, way) for spot in spots), default=0) for way in (earlier, last)
        ]
        expect(
            went[1] > 0 or went[0] < LANE / 3,
            f"I walked {earlier}, then {last}, and fired. The shot went {earlier}, not {last}.",
        )


def expect_no_old_shots(play: Play, start: Spot) -> None:
    """What Space adds to the screen must not be there in the next game."""
    arrow, games = inward_arrows(play, start)[0], []
    for fires in False, True:
        play.restart()
        start_game(play)
        play.hold(arrow, frames=3)
        put_player(play, start, frames=1)
        play.hold(*["space"] * fires, frames=1)
        give_player(play, ammo=19)
        play.frames()
        old = {(kind_of(thing), thing.screen) for thing in play.shapes()}
        if not start_another_game(play):
            return
        games.append((old, {(kind_of(thing), thing.screen) for thing in play.shapes()}))
    fired, left_over = (
        {
            kind
            for kind, (x, y) in shot - usual
            if abs(y - start[1]) < LANE and EDGE < x < play.width - EDGE
        }
        for usual, shot in zip(*games, strict=True)
    )
    expect(
        not fired & left_over,
        "I fired and started a new game. It should have no shots, but the old one is still there.",
    )


def expect_shots_to_fly(play: Play, start: Spot) -> None:
    """A shot is drawn, and stands still in a pause."""
    is_drawn = False
    expect_shots_to_go_forwards(play, start)
    for arrow, pause in zip(inward_arrows(play, start), PAUSES, strict=True):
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
