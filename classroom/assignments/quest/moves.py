"""How the marker plays Quest: it reads the screen, starts a game and moves the player about."""

import math
import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from classroom.homework import expect
from classroom.testing.drawn import Drawn
from classroom.testing.playing import Play
from lib.motion import Spot, spot_of

NEAR = 35  # pixels
LARGEST_THING = 200  # pixels; anything larger is scenery
LARGEST_FIGURE = 150
EDGE = 100  # pixels from the side of the window, where a bar lies
ROW_HEIGHT = 8  # pixels

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
PLAY = re.compile(r"\bplay\b", re.IGNORECASE)
# Every check that the menu stops says the same, so that the later steps count as not tried.
MENU_STAYS = "I pressed Enter to start a game, but the main menu did not close."


def kind_of(thing: Drawn) -> tuple[Any, ...]:
    return thing.name, thing.colour, thing.text, round(thing.box.width), round(thing.box.height)


def things_near(drawn: list[Drawn], spot: Spot, within: float = NEAR) -> Counter[Any]:
    """The kinds of small thing that are drawn round a spot, and how many there are of each."""
    return Counter(
        kind_of(thing)
        for thing in drawn
        if math.dist(thing.screen, spot) <= within
        and max(thing.box.width, thing.box.height) < LARGEST_THING
    )


class Snapshot(NamedTuple):
    """The screen at one moment: play.drawn and play.pixels()."""

    drawn: list[Drawn]
    pixels: Any

    def has_more_than(self, other: "Snapshot", spot: Spot) -> bool:
        """Whether something more is drawn at a spot, and is not covered up."""
        x, y = (max(NEAR, round(each)) for each in spot)
        part = np.s_[y - NEAR : y + NEAR, x - NEAR : x + NEAR]
        more = things_near(self.drawn, spot) - things_near(other.drawn, spot)
        return bool(more and (self.pixels[part] != other.pixels[part]).any())


def look(play: Play) -> Snapshot:
    return Snapshot(play.drawn, play.pixels())


def is_in_the_open(play: Play, spot: Spot) -> bool:
    """Elsewhere, a bar or the quest may lie on top of a thing."""
    return EDGE < spot[0] < play.width - EDGE and play.height / 5 < spot[1] < play.height


def first_unseen(play: Play, points: list[Any], unseen: list[Any]) -> Spot | None:
    """Where one of these is missing. If others are seen, pass over those that may be covered."""
    spots = (spot_of(point) for point in unseen)
    return next((s for s in spots if len(unseen) == len(points) or is_in_the_open(play, s)), None)


def has_a_figure(play: Play, point: Any, alike: int = 1) -> bool:
    """Whether something other than scenery stands at a point. `alike` such points look the same."""
    (x, y), drawn = spot_of(point), play.drawn
    elsewhere = Counter(kind_of(each) for each in drawn if not each.is_at(x, y, LARGEST_FIGURE / 2))
    for thing in drawn:
        is_small = 4 <= max(thing.box.width, thing.box.height) <= LARGEST_FIGURE
        is_rare = elsewhere[kind_of(thing)] <= 2 * alike + 2
        if thing.box.contains(x, y, margin=8) and (thing.name == "image" or (is_small and is_rare)):
            return True
    # It looks like scenery. But scenery would stay behind when the point moves.
    point.posy = y + play.height
    play.frames()
    point.posy = y
    has_gone = things_near(drawn, (x, y)) - things_near(play.drawn, (x, y))
    play.frames()
    return bool(has_gone)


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


def unread(play: Play, patterns: dict[str, str]) -> str:
    """The names of the regular expressions that are not on the screen."""
    return ", ".join(name for name, pattern in patterns.items() if not read(play, pattern))


def times_it_says_play(play: Play) -> int:
    return len(PLAY.findall(readings(play)[0]))


def start_game(play: Play) -> Spot:
    """Leave the main menu in any way. Return the player's start, where nothing else is near."""

    def has_started() -> bool:
        return not play.find_text(PLAY) or can_walk(play)

    play.tap("enter")
    if not has_started():
        if play.find_text(PLAY):
            play.click_text(PLAY)
        if not has_started() and can_call_new_game(play):
            play.call("new_game")
            play.frames()
        expect(has_started(), MENU_STAYS)
    return spot_of(play["player"])


def start_afresh(play: Play, seed: int = 1) -> Spot:
    play.restart(seed)
    return start_game(play)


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


def walked(play: Play, *keys: str, frames: int) -> Spot:
    """How far the player goes, in x and y, while these keys are held."""
    x, y = play.moved(lambda: spot_of(play["player"]), *keys, frames=frames)
    return x, y


def can_walk(play: Play) -> bool:
    """Try a few steps each way, and put the player back."""
    start = spot_of(play["player"])
    moves = [walked(play, key, frames=3) for key in ("right", "left")]
    put_player(play, start, frames=1)
    return any(map(any, moves))


def ahead(start: Spot, spot: Spot, key: str) -> float:
    """How far a spot is from the start, in the direction of an arrow."""
    return (spot[0] - start[0]) * ARROWS[key][0] + (spot[1] - start[1]) * ARROWS[key][1]


def expect_arrows_to_work(play: Play, start: Spot) -> None:
    for key in ARROWS:
        put_player(play, start)
        play.press(key)
        play.frames(3)
        gone = ahead((0, 0), walked(play, frames=6), key)
        play.release(key)
        expect(gone > 0, f"I held the {key} arrow, but the player did not keep walking {key}.")


def inward_arrows(play: Play, spot: Spot) -> tuple[str, str]:
    """The two arrows that lead from a spot towards the middle, where there is most room."""
    x, y = spot
    return "right" if x < play.width / 2 else "left", "down" if y < play.height / 2 else "up"


def expect_numbers(play: Play, when: str, **numbers: int) -> None:
    for name, number in numbers.items():
        found = getattr(play["player"], name)
        expect(found == number, f"{when}, player.{name} should be {number}, but it is {found}.")
