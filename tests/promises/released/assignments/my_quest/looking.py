"""What the checks of Quest share for looking at the screen: its words, and the things on it."""

import math
import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from classroom.testing.drawn import Drawn
from classroom.testing.playing import Play

Spot = tuple[float, float]

NEAR = 35  # pixels
LARGEST_THING = 200  # pixels; anything larger is scenery
LARGEST_FIGURE = 150
EDGE = 100  # pixels from the side of the window, where a bar lies
ROW_HEIGHT = 8  # pixels


def spot_of(point: Any) -> Spot:
    return point.posx, point.posy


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


def unread(play: Play, patterns: dict[str, str]) -> str:
    """The names of the regular expressions that are not on the screen."""
    words = " END ".join(readings(play))
    return ", ".join(
        name for name, each in patterns.items() if not re.search(each, words, re.IGNORECASE)
    )


def read(play: Play, pattern: str) -> re.Match[str] | None:
    """Look for a regular expression, even if its words were drawn one at a time."""
    matches = (re.search(pattern, words, re.IGNORECASE) for words in readings(play))
    return next(filter(None, matches), None)
