"""Checks on New Game, the next level and the end."""

import re

from classroom.homework import expect, step
from classroom.testing.playing import Play
from lib.motion import distance, tile_of

from .moves import (
    arrow_works,
    can_enter,
    click_button,
    empty_hands,
    fetch,
    pairs,
    push,
    start_level,
    win_level,
)
from .opening import numbers_shown, places_of_number
from .scenes import click_far_from, expect_level, expect_picture, scenery


def is_spread_out(play: Play) -> bool:
    """If not, a key may be picked up, or used, by accident."""
    others = [play["player"], *play["doors"]]
    return all(distance(key, other) > 2.5 for key in play["keys"] for other in others)


def fault_in_level_one(play: Play) -> str:
    """Play a level that has just begun, as far as picking up its key. Say what goes wrong."""
    doors, keys = play["doors"], play["keys"]
    if not len(doors) == len(keys) == 1:
        return f"`doors` and `keys` should each hold 1, but they hold {len(doors)} and {len(keys)}"
    door, key = doors[0], keys[0]
    is_apart = is_spread_out(play)
    if not arrow_works(play, "right"):
        return "the right arrow did not move the player"
    if not is_apart:
        return ""
    if not fetch(play, key):
        return "I could not pick up the new key"
    empty_hands(play)
    if can_enter(play, tile_of(door)) or door not in play["doors"]:
        return "the new door let me through, although I had no key"
    fetch(play, key)
    return ""


def expect_new_game(play: Play, did_work: bool) -> None:
    """A fault that was there in the first game belongs to an earlier step."""
    expect_level(play, 1, "a click on New Game")
    fault = fault_in_level_one(play) if did_work else ""
    expect(not fault, f"After a click on New Game, {fault}.")


def play_first_game(play: Play) -> bool:
    """Say whether level 1 works, and leave the player carrying its key."""
    start_level(play, 1)
    for _ in range(10):
        if is_spread_out(play):
            break
        start_level(play, 1)
    return not fault_in_level_one(play)


@step("A New Game button")
def maze_button_restarts(play: Play) -> None:
    """New Game, in the maze scene, starts again at level 1, with nothing left of the last game."""
    did_work = play_first_game(play)
    old = play["maze"].grid.tolist()
    click_button(play, "New Game")
    expect(play["maze"].grid.tolist() != old, "I clicked New Game, but the maze stayed the same.")
    expect_new_game(play, did_work)
    play.restart()
    start_level(play, 3)
    click_far_from(play, "new game")
    expect(play["level"] == 3, "I clicked far from the button, and the level changed.")
    counters = places_of_number(play, 3)
    if did_work := did_work and len(play["doors"]) == len(play["keys"]) == 3:
        (key, door), (other, _) = pairs(play)[0], pairs(play)[-1]
        fetch(play, key)
        push(play, door)
        play.frames()
        counters &= places_of_number(play, 2)
        fetch(play, other)
    click_button(play, "New Game")
    expect_level(play, 1, "a click on New Game")
    shown = numbers_shown(play)
    expect(
        not (did_work and counters) or any(1 in shown.get(place, {1}) for place in counters),
        "After a click on New Game, one door is shut, but the screen shows another number.",
    )
    expect_new_game(play, did_work)


@step("Five levels and the end")
def next_level_loads(play: Play) -> None:
    """When no doors are left, the next level loads, with its own doors and keys."""
    start_level(play, 1)
    for number in range(1, 5):
        win_level(play)
        expect_level(play, number + 1, f"the last door of level {number}")
        doors, keys = len(play["doors"]), len(play["keys"])
        expect(
            doors == keys == number + 1,
            f"Level {number + 1} should begin with {number + 1} doors and keys, but it has "
            f"{doors} and {keys}.",
        )


def kinds_drawn(play: Play) -> set[tuple[object, ...]]:
    """What is on the screen, leaving out where solids stand and what numbers say."""
    return {(t.name, t.fill, re.sub(r"\d", "", t.text) or str(t.args)) for t in play.drawn}


@step("Five levels and the end")
def ends_on_a_picture(play: Play) -> None:
    """After level 5 comes the end scene, filled by a picture of its own."""
    first = scenery(play)
    start_level(play, 5)
    in_the_maze = kinds_drawn(play)
    win_level(play)
    expect(
        play["scene"] != "end" or kinds_drawn(play) - in_the_maze,
        '`scene` is "end", so I expected its picture, but the maze is still on the screen.',
    )
    expect_picture(play, "end")
    expect(scenery(play) != first, "The end scene needs a different picture from the start scene.")


@step("Five levels and the end")
def end_button_restarts(play: Play) -> None:
    """New Game, in the end scene, starts again at level 1."""
    did_work = play_first_game(play)
    play.restart()
    start_level(play, 5)
    win_level(play)
    expect(play["scene"] == "end", f'After level 5, `scene` is {play["scene"]!r}, not "end".')
    click_button(play, "New Game")
    if play["scene"] == "start":  # a new game may begin at the start scene
        click_button(play, "Play")
    expect_new_game(play, did_work)
