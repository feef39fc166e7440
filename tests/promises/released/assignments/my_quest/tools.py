"""What the checks of Quest share for playing: starting a game, and moving the player about."""

import re

from classroom.homework import expect
from classroom.testing.playing import Play

from .looking import Spot, readings, spot_of

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
PAUSES = {"p": "the pause menu", "s": "the statistics"}
PLAY = re.compile(r"\bplay\b", re.IGNORECASE)
# Every check that the menu stops says the same, so that the later steps count as not tried.
MENU_STAYS = "I pressed Enter to start a game, but the main menu did not close."


def times_it_says_play(play: Play) -> int:
    return len(PLAY.findall(readings(play)[0]))


def start_game(play: Play) -> Spot:
    """Leave the main menu in any way. Return the player's start, where nothing else is near."""

    def has_started() -> bool:
        return not play.find_text(PLAY) or can_walk(play)

    play.tap("enter")
    if not has_started():
        if button := play.find_text(PLAY):
            play.click(*button.screen)
        if not has_started() and can_call_new_game(play):
            play.call("new_game")
            play.frames()
        expect(has_started(), MENU_STAYS)
    return spot_of(play["player"])


def can_call_new_game(play: Play) -> bool:
    code = getattr(play["new_game"], "__code__", None) if "new_game" in play else None
    return code is not None and code.co_argcount == 0


def start_another_game(play: Play) -> bool:
    """Go through the two menus, and say whether that worked. If not, the fault is step 2's."""
    give_player(play, gold=1)
    play.tap("p")
    play.tap("m")
    start_game(play)
    return bool(play["player"].gold == 0)


def put_player(play: Play, spot: Spot, frames: int = 2) -> None:
    play["player"].posx, play["player"].posy = spot
    play.frames(frames)


def give_player(play: Play, **numbers: int) -> None:
    for name, number in numbers.items():
        setattr(play["player"], name, number)


def can_walk(play: Play) -> bool:
    """Try a few steps each way, and put the player back."""
    start, has_moved = spot_of(play["player"]), False
    for key in "right", "left":
        play.hold(key, frames=3)
        has_moved |= spot_of(play["player"]) != start
    put_player(play, start, frames=1)
    return has_moved


def ahead(start: Spot, spot: Spot, key: str) -> float:
    """How far a spot is from the start, in the direction of an arrow."""
    return (spot[0] - start[0]) * ARROWS[key][0] + (spot[1] - start[1]) * ARROWS[key][1]


def expect_arrows_to_work(play: Play, start: Spot) -> None:
    for key in ARROWS:
        put_player(play, start)
        play.press(key)
        play.frames(3)
        before = spot_of(play["player"])
        play.frames(6)
        play.release(key)
        gone = ahead(before, spot_of(play["player"]), key)
        expect(gone > 0, f"I held the {key} arrow, but the player did not keep walking {key}.")


def inward_arrows(play: Play, spot: Spot) -> tuple[str, str]:
    """The two arrows that lead from a spot towards the middle, where there is most room."""
    x, y = spot
    return "right" if x < play.width / 2 else "left", "down" if y < play.height / 2 else "up"


def expect_numbers(play: Play, when: str, **numbers: int) -> None:
    for name, number in numbers.items():
        found = getattr(play["player"], name)
        expect(found == number, f"{when}, player.{name} should be {number}, but it is {found}.")
