"""Checks on opening doors."""

import math
import re
from collections import defaultdict

from classroom.homework import expect, step
from classroom.testing.playing import Play
from lib.motion import distance, spot_of, tile_of

from .moves import (
    Piece,
    arrow_works,
    can_enter,
    colour_of,
    empty_hands,
    fetch,
    open_door,
    pairs,
    patiently,
    push,
    put_player,
    quiet_tiles,
    stand_beside,
    start_level,
)
from .plans import is_small, slip_of, upright_plans
from .solids import (
    coloured,
    length,
)


def all_but(play: Play, key: Piece, door: Piece) -> dict[str, object]:
    """What must stay the same when this door opens. A key that lies close by may be picked up."""
    doors, keys = ([p for p in play[name] if p not in (key, door)] for name in ("doors", "keys"))
    return {
        "the level": (play["scene"], play["level"]),
        "the maze": play["maze"].grid.tolist(),
        "the other doors": {(colour_of(each), tile_of(each)) for each in doors},
        "the other keys": {(colour_of(k), distance(k, door) > 3 and tile_of(k)) for k in keys},
    }


def parts_of(play: Play, door: Piece) -> list[float]:
    """The lengths of what is drawn in a door's colour, on its tile."""
    parts = coloured(play, colour_of(door))
    plans = upright_plans(play) if parts else []
    near = [part for part in parts if plans and is_small(slip_of(plans, [part], spot_of(door)))]
    return sorted(round(length(part), 2) for part in near)


def expect_gone(play: Play, door: Piece, parts: list[float]) -> None:
    expect(not parts or parts_of(play, door) != parts, "I opened a door, but it is still drawn.")
    arrow = stand_beside(play, tile_of(door))
    expect(
        can_enter(play, tile_of(door)) or not arrow_works(play, arrow),
        "I opened a door, but it still stops the player.",
    )


@step("Opening doors")
def right_key_opens(play: Play) -> None:
    """A door and its key both disappear when they meet, and nothing else changes."""
    start_level(play, 3)
    found = pairs(play)
    key, door = next((pair for pair in found if pair[1] in play["doors"][1:2]), found[0])
    other_key, other_door = next((pair for pair in found if pair[1] is not door), found[0])
    did_stop, tile = not can_enter(play, tile_of(other_door)), tile_of(door)
    stand_beside(play, tile)
    play.frames()
    parts = parts_of(play, door)
    empty_hands(play)
    before, places = all_but(play, key, door), [spot_of(key), spot_of(door)]
    open_door(play, key, door)
    play.frames()
    expect(key not in play["keys"], "The door opened, but its key is still in `keys`.")
    for name, now in all_but(play, key, door).items():
        expect(now == before[name], f"I opened one door of three, and that also changed {name}.")
    expect(
        any(math.dist(spot_of(play["player"]), place) < 2 for place in places),
        "I opened a door, and that also moved the player.",
    )
    patiently(play, expect_gone, door, parts)
    expect(
        not (did_stop and can_enter(play, tile_of(other_door)) and other_door in play["doors"]),
        "I opened one door. Then I could walk into another, which is still shut.",
    )
    if other_key in play["keys"]:
        empty_hands(play)
        expect(fetch(play, other_key), "I opened a door, but then could not pick up the next key.")


@step("Opening doors")
def only_the_right_key_opens(play: Play) -> None:
    """A door opens only when the player touches it with the key of its colour."""
    start_level(play, 2)
    (key, door), (_, other_door) = pairs(play)
    far_away = quiet_tiles(play)[0]
    expect(not push(play, door), "I walked into a door with no key, and it opened.")
    empty_hands(play)
    fetch(play, key)
    put_player(play, far_away)
    play.frames(2)
    expect(door in play["doors"], "I picked up a key, and its door opened from far away.")
    expect(not push(play, other_door), "A key opened a door of another colour.")
    expect(push(play, door), "I took a key to the door of its colour, but it did not open.")


def numbers_shown(play: Play) -> dict[tuple[str, int], set[int]]:
    """The numbers on the screen, by the words of their text and their place among its numbers."""
    numbers = defaultdict(set)
    for text in play.texts:
        for index, digits in enumerate(re.findall(r"\d+", text.text)):
            numbers[re.sub(r"\d+", "", text.text), index].add(int(digits))
    return numbers


def places_of_number(play: Play, number: int) -> set[tuple[str, int]]:
    return {place for place, numbers in numbers_shown(play).items() if number in numbers}


@step("Opening doors")
def count_goes_down(play: Play) -> None:
    """The number of doors on the screen goes down when one opens."""
    start_level(play, 3)
    before = places_of_number(play, 3)
    expect(before, "Three doors are shut, but no text on the screen has the number 3 in it.")
    open_door(play, *pairs(play)[0])
    play.frames()
    expect(
        before & places_of_number(play, 2),
        "I opened one door of three, but no number on the screen changed from 3 to 2.",
    )
