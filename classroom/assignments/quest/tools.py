"""What the checks of Quest share: moving the player about, and reading the screen."""

import math
import re
from collections import Counter
from typing import Any

from classroom.homework import expect
from classroom.testing.playing import Play

Spot = tuple[float, float]

LARGEST_THING = 200  # pixels; anything larger is scenery
ROW_HEIGHT = 8  # pixels


def spot_of(point: Any) -> Spot:
    return point.posx, point.posy


def start_game(play: Play) -> Spot:
    """Leave the main menu. Return the player's start, where nothing else is near."""
    play.tap("enter")
    return spot_of(play["player"])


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


def things_near(play: Play, spot: Spot, within: float = 35) -> Counter[Any]:
    """The kinds of small thing that are drawn round a spot, and how many there are of each."""
    return Counter(
        (thing.name, thing.colour, thing.text, round(thing.box.width), round(thing.box.height))
        for thing in play.drawn
        if math.dist(thing.screen, spot) <= within
        and max(thing.box.width, thing.box.height) < LARGEST_THING
    )


def readings(play: Play) -> list[str]:
    """All the words on the screen, read in two ways: in the order of drawing, and row by row."""
    lines = []
    for text in play.texts:
        parts = text.text.split("\n")
        for number, part in enumerate(parts):
            y = text.box.top + text.box.height * (number + 0.5) / len(parts)
            lines.append((y // ROW_HEIGHT, text.box.left, part))
    return [" ".join(words for *_, words in order) for order in (lines, sorted(lines))]


def read(play: Play, pattern: str) -> re.Match[str] | None:
    """Look for a regular expression, even if its words were drawn one at a time."""
    matches = (re.search(pattern, words, re.IGNORECASE) for words in readings(play))
    return next(filter(None, matches), None)


def expect_numbers(play: Play, when: str, **numbers: int) -> None:
    for name, number in numbers.items():
        found = getattr(play["player"], name)
        expect(found == number, f"{when}, player.{name} should be {number}, but it is {found}.")
