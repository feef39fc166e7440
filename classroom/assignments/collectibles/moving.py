"""Checks of the arrow keys and the endless world: one for each part of step 5."""

import math

from classroom.homework import expect, step
from classroom.testing.drawn import Bounds
from classroom.testing.playing import Play

from .drawing import dots_in_place, name_in_corner, shapes_at
from .walking import (
    ARROWS,
    OPPOSITE,
    along,
    dots_of,
    expect_arrows_to_work,
    explore,
    is_stuck,
    keeps_sliding,
    leave_the_start,
    one_frame,
    park_dots,
    walk,
    working,
)
from .walls import NO_WALLS, has_slid, lies_across, offset_to, walls_of

STEP = "Moving through an endless world"
FAR = 3  # windows
SHUT_IN = 0.6  # windows: a player that gets no further has no way out


@step(STEP)
def arrows_slide_the_dots(play: Play) -> None:
    """Part A: each arrow slides every dot the other way."""
    expect_arrows_to_work(play)
    for arrow in working(play):
        dots = dots_of(play)
        x, y = park_dots(play)
        play.hold(arrow, frames=2)
        slides = [(x - dot.posx, y - dot.posy) for dot in dots]
        expect(
            all(math.dist(slide, slides[0]) < 1 for slide in slides),
            f"I held the {arrow} arrow. All the dots should slide by the same amount, "
            "but some slid further than others.",
        )


@step(STEP, starter_passes=True)
def letting_go_stops(play: Play) -> None:
    """Part B: the sliding stops when the arrow is let go."""
    for arrow in ARROWS:
        expect(
            not keeps_sliding(play, arrow),
            f"I let go of the {arrow} arrow. The dots should stop, but they went on sliding.",
        )
    for arrow in working(play, ("right",)):
        play.press(arrow, "down")
        takes_two_arrows = along(one_frame(play), arrow) > 0
        play.release("down")
        goes_on = along(one_frame(play), arrow) > 0
        expect(
            goes_on or not takes_two_arrows or walk(play, arrow, 1) <= 0,  # or a wall is in the way
            "I held two arrows, and let go of one. The other should go on, but it stopped too.",
        )


@step(STEP, starter_passes=True)
def the_rest_stays(play: Play) -> None:
    """Part C: the player and the name stay where they are, and each dot is drawn at its place."""
    player = play["player"]
    start = player.posx, player.posy

    def in_place() -> dict[str, object]:
        return {
            "the dots should be drawn at their own posx and posy": dots_in_place(play),
            "the player should be drawn in the middle": shapes_at(play, play["player"]),
            "the name should be in its corner": name_in_corner(play),
        }

    before = in_place()  # what is wrong already belongs to an earlier step
    for arrow in ARROWS:
        walk(play, arrow, 10)
        expect(
            math.dist(start, (player.posx, player.posy)) <= 1,
            f"I held the {arrow} arrow. The player should stay in the middle, "
            f"but its own posx and posy became ({player.posx:.0f}, {player.posy:.0f}).",
        )
    leave_the_start(play)
    for rule, holds in in_place().items():
        expect(
            holds or not before[rule],
            f"After a walk, {rule}, as at the start. That is no longer so.",
        )


@step(STEP)
def arrows_slide_the_walls(play: Play) -> None:
    """Part D: the walls slide along with the dots."""
    for arrow in working(play):
        expect(before := walls_of(play), NO_WALLS)
        gone = walk(play, arrow, 10)
        after, (dx, dy) = walls_of(play), ARROWS[arrow]
        for kind, way in ("vertical", "left"), ("horizontal", "up"):
            walls = [wall for wall in before if lies_across(wall, way)]
            # At an edge a wall may be cut short, or jump to the other side.
            walls = [w for w in walls if lies_across(w, arrow) or is_clear_of_edges(play, w, arrow)]
            slid = [wall for wall in walls if has_slid(wall, dx * gone, dy * gone, after)]
            expect(
                len(slid) >= (len(walls) - 1) / 3 or gone <= 0,
                f"I held the {arrow} arrow. The dots slid {gone:.0f} pixels {OPPOSITE[arrow]}, "
                f"but the {kind} walls did not slide the same way by the same amount.",
            )


def is_clear_of_edges(play: Play, wall: Bounds, arrow: str) -> bool:
    if ARROWS[arrow][0]:
        return wall.left > 20 and wall.right < play.width - 20
    return wall.top > 20 and wall.bottom < play.height - 20


@step(STEP)
def walls_never_end(play: Play) -> None:
    """Part E: however far the player goes, there are walls."""
    arrows = [*working(play)]
    expect(walls_of(play), NO_WALLS)
    ways = [way for way in [("right", "down"), ("left", "up")] if set(way) <= set(arrows)]
    if not ways:
        expect_arrows_to_work(play)
    for across, down in ways:
        expect_walls_far_away(play, {across: play.width, down: play.height})
    for arrow in arrows:
        expect_walls_to_reach_the_edge(play, arrow)


def expect_walls_to_reach_the_edge(play: Play, arrow: str) -> None:
    """A wall that slides into the last quarter of the window must still be drawn there."""
    play.restart()
    back, line = OPPOSITE[arrow], (play.width if ARROWS[arrow][0] else play.height) / 4
    due = 0.0  # how far from the middle the foremost wall should be by now
    for aside in [other for other in ARROWS if other not in (arrow, back)] * 4:
        offsets = {wall: offset_to(play, wall, back)[0] for wall in walls_of(play)}
        if max(offsets.values(), default=0) > line:
            return
        expect(
            due < line + 10,
            f"I held the {arrow} arrow. The walls should slide {back} as far as the window's edge, "
            "but they vanish before they get there.",
        )
        foremost = max((offsets[wall] for wall in offsets if lies_across(wall, arrow)), default=0)
        due = foremost + walk(play, arrow, line + 20 - foremost)
        if due < line + 10:  # a wall is in the way
            walk(play, aside, 150 if aside in ("right", "down") else 50)


def expect_walls_far_away(play: Play, window: dict[str, int]) -> None:
    furthest = 0.0  # windows
    for seed in range(1, 6):  # walls that are placed by chance may shut the player in
        play.restart(seed)
        gone = explore(play, {arrow: FAR * window[arrow] for arrow in window}, turns=30)
        for arrow in [*window] * 4:  # this may be only a wide gap
            if not walls_of(play):
                gone[arrow] += walk(play, arrow, 150)
        way = " and ".join(f"{gone[arrow]:.0f} pixels {arrow}" for arrow in gone)
        expect(walls_of(play), f"I went {way}. There should still be walls, but I see none.")
        furthest = max(furthest, *(gone[arrow] / window[arrow] for arrow in window))
        if furthest >= FAR or (furthest > SHUT_IN and seed >= 2):
            return
        if is_stuck(play):  # to stick to a wall is the fault of step 6
            return
    expect(
        furthest > SHUT_IN or any(keeps_sliding(play, arrow) for arrow in ARROWS),  # see part B
        f"I tried to go far {' and '.join(window)}, but the walls shut the player in. "
        "Leave wide gaps between them.",
    )
