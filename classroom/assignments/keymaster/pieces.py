"""Checks that doors and keys are drawn, and that doors are in the way."""

import math
from itertools import takewhile

import numpy as np

from classroom.homework import expect, step
from classroom.testing.drawn import Colour, Drawn
from classroom.testing.outlines import Points
from classroom.testing.playing import Play
from lib.motion import Spot, middle, spot_of, tile_of
from lib.search import is_floor

from .drawing import slip_of_creature
from .moves import (
    Piece,
    arrow_to,
    colour_of,
    doorsteps,
    expect_pieces,
    one_step,
    patiently,
    stand_beside,
    start_level,
    trail,
)
from .plans import Plan, is_small, slip_of, upright_plans
from .solids import coloured, has_changed, is_blank

MOST_PARTS = 30  # any more solids of one colour are walls or floor


def put_beside(play: Play, piece: Piece) -> None:
    if doorsteps(play, tile_of(piece)):  # if not, part b fails
        stand_beside(play, tile_of(piece))
    play.frames()


def expect_piece_in_place(play: Play, name: str, piece: Piece) -> None:
    parts, plans = coloured(play, colour_of(piece)), upright_plans(play)
    shift = slip_of_creature(play, plans)  # the walls may be what is out of place
    spots = spot_of(piece), spot_of(piece) + shift
    expect(
        parts and any(is_small(slip_of(plans, parts, spot)) for spot in spots),
        f"The {name} on the tile {tile_of(piece)} has the colour {colour_of(piece)}, but no box "
        "or sphere of that colour is drawn there.",
    )
    lies_on_its_tile = spot_of(piece) == middle(tile_of(piece)) != spot_of(play["player"])
    is_alone = all(math.dist(spot_of(piece), spot_of(door)) > 2 for door in play["doors"])
    if plans and lies_on_its_tile and is_alone:  # so it is a key, with no door to be taken for it
        expect(
            any(is_centred(plan, parts, np.array(spot)) for plan in plans for spot in spots),
            f"The key at {spot_of(piece)} is drawn about half a tile away from there. Its posx and "
            "posy are the middle of its tile already, so add nothing to them.",
        )


def is_centred(plan: Plan, parts: list[Drawn], spot: Points) -> bool:
    """Whether the middle of one part, or of all the parts together, is on the spot."""
    corners = np.array([part.world_corners for part in parts]) - plan.sample.world
    slips = plan.spot + corners @ plan.axes.T - spot
    gaps = abs(slips.mean(axis=1)).max(axis=1)
    near = slips[gaps < 1.5].reshape(-1, 2)  # the others are the door's
    return bool(gaps.min() < 0.1 or (near.size and abs(near.min(0) + near.max(0)).max() / 2 < 0.4))


def expect_none_left_over(play: Play, old: list[tuple[Colour, Spot]]) -> None:
    plans, things = upright_plans(play), [*play["doors"], *play["keys"], play["player"]]
    for colour, spot in old if plans else []:
        parts = coloured(play, colour)
        is_clear = all(math.dist(spot, spot_of(thing)) > 2 for thing in things)
        if is_clear and 0 < len(parts) < MOST_PARTS:
            expect(
                not is_small(slip_of(plans, parts, spot)),
                f"On level 2, a door or key of level 1 is still drawn at {spot}.",
            )


def can_see_piece(play: Play, piece: Piece) -> bool:
    """Move it for one frame, and see whether the picture changes where it was."""
    home = row, col = tile_of(piece)
    put_beside(play, piece)
    parts = coloured(play, colour_of(piece))
    before = play.pixels()
    piece.home = row, col + (3 if col < len(play["maze"].grid) / 2 else -3)
    piece.posx, piece.posy = middle(piece.home)
    play.frames()
    now = [part.world for part in coloured(play, colour_of(piece))]
    moved = [part for part in parts if part.world not in now]
    piece.home, (piece.posx, piece.posy) = home, middle(home)
    if not moved:  # it may be drawn from a list that load_level() made
        return len(parts) > 1
    return has_changed(before, play.pixels(), moved)


def expect_one_in_sight(play: Play, name: str) -> None:
    """A wall may hide a few, so any one will do."""
    for _ in range(4):
        if any(can_see_piece(play, piece) for piece in play[f"{name}s"]) or is_blank(play):
            return
        start_level(play, 3)
        play.wait(0.5)
    expect(False, f"I stood beside one {name} after another, but could not see any of them.")


@step("Doors and keys")
def pieces_are_drawn(play: Play) -> None:
    """Part d: doors and keys can be seen at their places, in their own colours."""
    start_level(play, 1)
    old = [(colour_of(piece), spot_of(piece)) for piece in [*play["doors"], *play["keys"]]]
    start_level(play, 2)
    expect_pieces(play)
    patiently(play, expect_none_left_over, old)
    for name in "door", "key":
        for piece in play[f"{name}s"]:
            put_beside(play, piece)
            if piece in play[f"{name}s"]:  # a door may have opened, if its key lay close by
                patiently(play, expect_piece_in_place, name, piece)
    for name in "door", "key":
        play.restart()
        start_level(play, 2)
        expect_one_in_sight(play, name)


def door_at_a_bend(play: Play) -> Piece:
    """Two arrows might slip past such a door. Any other will do, if it is never put there."""
    for _ in range(10):
        play.call("load_level", 2)
        expect_pieces(play)
        for door in play["doors"]:
            steps = doorsteps(play, tile_of(door))
            if len(steps) > 1 and math.dist(*steps[:2]) < 2:
                return door
    return play["doors"][0]


def stays_shut(play: Play, door: Piece) -> bool:
    """Walk at a door from both sides. If it opens, its key may have lain just in front of it."""
    tile = tile_of(door)
    steps = doorsteps(play, tile)[:2]
    for start in steps:
        beyond = [other for other in steps if other != start]
        ahead = arrow_to(start, tile)
        turns = [arrow_to(tile, other) for other in beyond]
        for arrows in [[ahead], *([ahead, turn] for turn in turns if turn != ahead)]:
            tiles = trail(play, start, *arrows)
            if door not in play["doors"]:
                return False
            # To go round the door, through a wall, is the fault of step 3.
            in_the_open = takewhile(lambda each: is_floor(play["maze"].grid, each), tiles)
            expect(
                not {tile, *beyond} & set(in_the_open),
                f"I held {' and '.join(arrows)} on the tile {start}. The shut door at {tile} "
                f"should stop the player, but it went on to {tiles[-1]}.",
            )
    return bool(steps)


@step("Doors and keys")
def doors_stop(play: Play) -> None:
    """Part e: a shut door stops the player, even with two arrows held together."""
    start_level(play, 1)
    expect(any(one_step(play, "right")), "The right arrow does not move the player.")
    expect(
        any(stays_shut(play, door_at_a_bend(play)) for _ in range(5)),
        "I walked at five doors with no key. They should stay shut and stop the player.",
    )
