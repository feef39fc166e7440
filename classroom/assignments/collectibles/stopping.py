"""Checks that the walls stop the player."""

import random
from collections.abc import Callable
from functools import wraps

from classroom.homework import WrongAnswerError, expect, step
from classroom.testing.drawn import Bounds
from classroom.testing.playing import Play

from .moving import arrows_slide_the_walls, letting_go_stops
from .slanting import SLANTS, breaks_through
from .walking import ARROWS, OPPOSITE, is_stuck, make_room, walk, working
from .walls import END_OF_WALL, NO_WALLS, length_of, lies_across, offset_to, walls_of

STEP = "Walls that stop the player"
NEAR = 60  # pixels from a wall's middle to a player that it has stopped


def passes(check: Callable[[Play], object], play: Play) -> bool:
    try:
        check(play)
    except WrongAnswerError:
        return False
    return True


def after_step_5(check: Callable[[Play], None]) -> Callable[[Play], None]:
    """If the world does not slide as it should, fail for that reason, and not for the walls."""

    @wraps(check)
    def checked(play: Play) -> None:
        if not passes(check, play):
            letting_go_stops(play)
            arrows_slide_the_walls(play)
            check(play)  # again, so that the student is shown this failure

    return checked


def meet_a_wall(play: Play, arrow: str) -> float | None:
    """Walk this way until a wall stops the player. Return the length of the last run, or None."""
    expect(walls_of(play), NO_WALLS)
    chance = random.Random(1)
    for attempt in range(1, 21):
        gone, is_stopped = run_at_a_wall(play, arrow, chance)
        if is_stopped or (gone <= 0 and is_stuck(play)):
            return gone
        if attempt % 7 == 0:
            play.restart(attempt)
    return None


def expect_to_be_stopped(play: Play, arrows: tuple[str, str], kind: str) -> None:
    """One side will do, since other walls may bar the way to the other side."""
    runs = [meet_a_wall(play, arrow) for arrow in working(play, arrows)]
    expect(
        any(run is not None for run in runs),
        f"I walked at one {kind} wall after another, but none of them stopped the player.",
    )


def run_at_a_wall(play: Play, arrow: str, chance: random.Random) -> tuple[float, bool]:
    """Line up with a wall and walk at it. Say how far the player went, and if it was stopped."""
    ahead = [
        offset
        for wall in walls_of(play)
        if lies_across(wall, arrow) and (offset := offset_to(play, wall, arrow))[0] > 0
    ]
    nearest = sorted(ahead, key=lambda offset: offset[0] + 2 * abs(offset[1]))[:3]
    aside = chance.choice(nearest)[1] if nearest else chance.uniform(-200, 200)
    sideways = ("up", "down") if ARROWS[arrow][0] else ("left", "right")
    walk(play, sideways[aside > 0], abs(aside))

    walls = [wall for wall in walls_of(play) if is_in_the_way(play, wall, arrow)]
    distance = min((offset_to(play, wall, arrow)[0] for wall in walls), default=100)
    gone = walk(play, arrow, distance + 10)
    # What has not moved is part of the display, such as a line under the title.
    passed = {wall for wall in walls if offset_to(play, wall, arrow)[0] < gone}
    expect(
        not passed or passed <= set(walls_of(play)),
        f"I held the {arrow} arrow. A wall should have stopped the player, but it went through.",
    )
    if gone < distance:
        middle = play.width / 2, play.height / 2
        expect(
            any(wall.contains(*middle, margin=NEAR) for wall in walls_of(play, with_panels=True))
            or walk(play, arrow, 1) > 0,
            f"I held the {arrow} arrow, and the player stopped where I see no wall. "
            "The walls that stop it should be the same as those that are drawn.",
        )
    return gone, bool(walls) and 0 <= distance - gone < NEAR


def is_in_the_way(play: Play, wall: Bounds, arrow: str) -> bool:
    ahead, aside = offset_to(play, wall, arrow)
    reach = length_of(wall) / 2 - END_OF_WALL
    return lies_across(wall, arrow) and ahead > 0 and abs(aside) < max(reach, END_OF_WALL)


@step(STEP)
@after_step_5
def vertical_walls_stop_the_player(play: Play) -> None:
    """A vertical wall stops the player, from the left and from the right."""
    expect_to_be_stopped(play, ("right", "left"), "vertical")


@step(STEP)
@after_step_5
def horizontal_walls_stop_the_player(play: Play) -> None:
    """A horizontal wall stops the player, from above and from below."""
    expect_to_be_stopped(play, ("down", "up"), "horizontal")


@step(STEP, starter_passes=True)
def two_arrows_do_not_pass(play: Play) -> None:
    """Two arrows together do not take the player through a wall, or through a corner."""
    arrows = next((arrows for arrows in SLANTS if breaks_through(play, arrows)), None)
    one_arrow = vertical_walls_stop_the_player, horizontal_walls_stop_the_player
    if arrows and all(passes(check, play) for check in one_arrow):  # or it is the same fault
        raise WrongAnswerError(
            f"I held the {arrows[0]} and {arrows[1]} arrows together. The player should have been "
            f"stopped, but it went through {breaks_through(play, arrows)}. "
            "Always test both moves: first the one across, and then the one up or down."
        )


@step(STEP, starter_passes=True)
@after_step_5
def player_can_go_back(play: Play) -> None:
    """The player does not stick to a wall."""
    for arrow in ARROWS:
        back = OPPOSITE[arrow]
        if make_room(play, back) and make_room(play, arrow):  # a dead arrow belongs to step 5
            try:
                gone = meet_a_wall(play, arrow) or 0
            except WrongAnswerError:  # that fault is found above
                continue
            expect(
                walk(play, back, 5) > 0 or (gone <= 0 and not is_stuck(play)),
                f"I walked into a wall, and then held the {back} arrow. The player should go back, "
                "but it sticks to the wall. Test the place that the player is about to go to, "
                "not the place where it is.",
            )
