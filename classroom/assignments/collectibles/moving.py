"""Checks of the walls and the arrow keys."""

import random

from classroom.homework import WrongAnswerError, expect, step
from classroom.testing.drawn import Box
from classroom.testing.playing import Play

from .walking import (
    ARROWS,
    OPPOSITE,
    dots_of,
    lies_across,
    offset_to,
    walk,
    walls_of,
)

NO_WALLS = "I see no walls. Draw each with line(), or as a long, thin rect()."
FAR = 1.2  # windows: no wall that was in sight at the start is in sight from here
NEAR = 60  # pixels from a wall's middle to a player that it has stopped
END_OF_WALL = 8  # pixels: a player may be let round a corner


@step("The walls")
def has_both_kinds_of_wall(play: Play) -> None:
    """There are horizontal walls and vertical walls."""
    expect(walls := walls_of(play), NO_WALLS)
    expect(any(lies_across(wall, "up") for wall in walls), "I see no horizontal wall.")
    expect(any(lies_across(wall, "left") for wall in walls), "I see no vertical wall.")


@step("The walls")
def walls_stand_still(play: Play) -> None:
    """The walls do not move while no key is pressed."""
    expect(walls := walls_of(play), NO_WALLS)
    play.frames(10)
    expect(
        set(walls_of(play)) == set(walls),
        "The walls changed, though I pressed no key. Choose them once, not in every frame.",
    )


def make_room(play: Play, arrow: str) -> None:
    """Walk to a place from which this arrow moves the player, in case a wall is in the way."""
    for other in [OPPOSITE[arrow], *ARROWS, *ARROWS]:
        if walk(play, arrow, 1) > 0:
            walk(play, OPPOSITE[arrow], 1)
            return
        walk(play, other, 30)
    raise WrongAnswerError(
        f"I held the {arrow} arrow, but the dots did not slide {OPPOSITE[arrow]}. "
        "Change each dot's own posx or posy, forget a key when it is released, "
        "and keep the walls away from the player's start."
    )


@step("Moving through an endless world")
def arrows_slide_the_dots(play: Play) -> None:
    """Each arrow slides the dots the other way, while the player stays in the middle."""
    for arrow in ARROWS:
        make_room(play, arrow)
        walk(play, arrow, 10)
        player = play["player"]
        off_centre = abs(player.posx - play.width / 2) + abs(player.posy - play.height / 2)
        expect(off_centre <= 1, f"The {arrow} arrow moved the player away from the middle.")
        play.wait(0.5)  # time to slow down
        before = [(dot.posx, dot.posy) for dot in dots_of(play)]
        play.frames(3)
        after = [(dot.posx, dot.posy) for dot in dots_of(play)]
        drift = abs(after[0][0] - before[0][0]) + abs(after[0][1] - before[0][1])
        expect(drift < 1, f"I let go of the {arrow} arrow, but the dots went on sliding.")


@step("Moving through an endless world")
def arrows_slide_the_walls(play: Play) -> None:
    """The walls slide along with the dots."""
    for arrow, (dx, dy) in ARROWS.items():
        make_room(play, arrow)
        before = [wall.centre for wall in walls_of(play) if lies_across(wall, arrow)]
        gone = walk(play, arrow, 10)
        after = [wall.centre for wall in walls_of(play)]
        slid = [
            (x, y)
            for x, y in before
            if any(abs(x - dx * gone - x2) + abs(y - dy * gone - y2) <= 2 for x2, y2 in after)
        ]
        expect(
            gone > 0 and slid and len(slid) >= len(before) / 3,
            f"I held the {arrow} arrow. The dots slid {gone:.0f} pixels {OPPOSITE[arrow]}, "
            "but the walls did not slide the same way by the same amount.",
        )


@step("Moving through an endless world")
def walls_never_end(play: Play) -> None:
    """However far the player goes, there are walls."""
    for across, along in ("right", "down"), ("left", "up"):
        goal = {across: FAR * play.width, along: FAR * play.height}
        for seed in range(1, 6):  # walls that are placed by chance may shut the player in
            play.restart(seed)
            make_room(play, across)
            gone = explore(play, goal)
            if max(gone[arrow] / goal[arrow] for arrow in goal) > 0.5:
                break
        else:
            raise WrongAnswerError(
                f"I tried to go {across} and {along}, but could not get far. "
                "Leave gaps in the walls."
            )
        expect(
            walls_of(play),
            f"I went {gone[across]:.0f} pixels {across} and {gone[along]:.0f} pixels {along}, "
            "and there were no more walls.",
        )


def explore(play: Play, goal: dict[str, float]) -> dict[str, float]:
    """Head two ways by turns, and back out of dead ends. Return how far we got each way."""
    chance = random.Random(1)
    gone = dict.fromkeys(goal, 0.0)
    turns_past_the_goal = 0
    for _ in range(40):
        wanted = [arrow for arrow in goal if gone[arrow] < goal[arrow]]
        turns_past_the_goal += not wanted
        if not wanted and (walls_of(play) or turns_past_the_goal > 4):
            break
        before = sum(gone.values())
        for arrow in wanted or goal:
            gone[arrow] += walk(play, arrow, chance.uniform(50, 200))
        if sum(gone.values()) - before < 30:
            back, on = chance.sample(list(goal), 2)
            gone[back] -= walk(play, OPPOSITE[back], chance.uniform(0, 200))
            gone[on] += walk(play, on, chance.uniform(50, 200))
    return gone


def walls_stop_the_player(play: Play, arrows: tuple[str, str]) -> None:
    chance = random.Random(1)
    for arrow in arrows:
        make_room(play, arrow)
        if not any(runs_into_a_wall(play, arrow, chance) for _ in range(20)):
            raise WrongAnswerError(
                f"I could not find a wall that stops the player from going {arrow}. "
                "Have enough walls that some are always in sight."
            )
        expect(
            walk(play, OPPOSITE[arrow], 5) > 0,
            f"I went {arrow} into a wall, and then could not go back. "
            "Test the place that the player is about to go to, not the place where it is.",
        )


def runs_into_a_wall(play: Play, arrow: str, chance: random.Random) -> bool:
    """Line up with a wall, walk at it, and say whether it stopped the player."""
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
    passed = [wall for wall in walls if offset_to(play, wall, arrow)[0] < gone]
    expect(
        set(passed) <= set(walls_of(play)),
        f"I held the {arrow} arrow, and the player went through a wall.",
    )
    return bool(walls) and 0 <= distance - gone < NEAR


def is_in_the_way(play: Play, wall: Box, arrow: str) -> bool:
    ahead, aside = offset_to(play, wall, arrow)
    reach = max(wall.width, wall.height) / 2 - END_OF_WALL
    return lies_across(wall, arrow) and ahead > 0 and abs(aside) < max(reach, END_OF_WALL)


@step("Walls that stop the player")
def vertical_walls_stop_the_player(play: Play) -> None:
    """A vertical wall stops the player, from the left and from the right."""
    walls_stop_the_player(play, ("right", "left"))


@step("Walls that stop the player")
def horizontal_walls_stop_the_player(play: Play) -> None:
    """A horizontal wall stops the player, from above and from below."""
    walls_stop_the_player(play, ("down", "up"))
