"""Checks that the walls and the creature are seen where they really are."""

import re

import numpy as np

from classroom.homework import expect, step
from classroom.testing.outlines import Points
from classroom.testing.playing import Play
from lib.motion import middle, spot_of, tile_of

from .moves import (
    ARROWS,
    colour_of,
    next_tile,
    patiently,
    put_player,
    start_level,
    tile_before,
)
from .plans import Plan, find_plans, is_small, slip_of, upright_plans
from .solids import (
    ODD_COLOUR,
    body_of_creature,
    coloured,
    has_changed,
    has_fat_outlines,
    is_blank,
    is_in_window,
    plain_boxes,
    solids,
)


def go_to_far_corner(play: Play) -> None:
    last = len(play["maze"].grid) - 2
    put_player(play, (last, last))


def slip_of_creature(play: Play, plans: list[Plan]) -> Points:
    return slip_of(plans, coloured(play, colour_of(play["player"])), spot_of(play["player"]))


def shift_of_walls(play: Play, plans: list[Plan]) -> Points:
    """If the creature and a door miss their places alike, it is the walls that are out of place."""
    slip = slip_of_creature(play, plans)
    for door in play["doors"]:
        parts = coloured(play, colour_of(door))
        if parts and abs(slip_of(plans, parts, spot_of(door) + slip)).max() < 0.25:
            return -slip
    return np.zeros(2)


def in_words(slip: Points) -> str:
    return "{:.1f} tiles in x and {:.1f} in y".format(*slip.round(1) + 0)


def expect_walls_in_sight(play: Play) -> None:
    expect(not play.find_text(re.compile(r"(?i)^\W*play\W*$")), "Play is still on the screen.")
    covers = [s for s in play.shapes() if s.box.width >= play.width and s.box.height >= play.height]
    expect(
        play.called("background") or play.called("clear") or covers,
        "The maze scene should clear the window in every frame, but it calls no background().",
    )
    boxes = play.shapes("box")
    expect(
        len(plain_boxes(play) or boxes) > 5 and any(is_in_window(play, box) for box in boxes),
        "I expected walls made of boxes, but found none in the window.",
    )
    expect(
        np.mean([has_fat_outlines(box) for box in boxes if is_in_window(play, box)]) < 0.5,
        "The boxes' outlines are so wide that they hide the maze. Call no_stroke().",
    )
    expect(not is_blank(play), "Boxes are drawn, but I see only one flat colour where they are.")


def expect_walls_in_place(play: Play) -> None:
    if (plans := find_plans(play)) is None:
        return
    here = f"On level {play['level']},"
    expect(plans, f"{here} the boxes should show the walls of `maze.grid`, but form another maze.")
    expect(
        plans := [plan for plan in plans if plan.is_upright(play)],
        f"{here} the walls are drawn mirrored or turned. `col` should go to the right, as x, and "
        "`row` should come towards me, as y.",
    )
    shift = shift_of_walls(play, plans)
    expect(
        is_small(shift),
        f"{here} the walls are shifted by {in_words(shift)} from the creature and the doors. "
        "The middle of a tile is at `col + 0.5`, `row + 0.5`.",
    )
    beside = [next_tile(tile_of(play["player"]), arrow) for arrow in ARROWS]
    gaps = [t for t in beside if play["maze"].grid[t] and all(t not in p.walls for p in plans)]
    if gaps:  # a wall of another height or colour will do
        spots = [plans[0].spot_of(box) for box in play.shapes("box")]
        for gap in gaps:
            expect(
                any(abs(spot - middle(gap)).max() < 0.5 for spot in spots),
                f"{here} the tile {gap} is a wall, but no box is drawn on it.",
            )


@step("The maze")
def walls_are_drawn(play: Play) -> None:
    """The walls of this level's maze can be seen, as boxes, in a cleared window."""
    start_level(play, 1)
    patiently(play, expect_walls_in_sight)
    patiently(play, expect_walls_in_place)
    first = {box.world for box in play.shapes("box")}
    start_level(play, 2)
    expect(
        first != {box.world for box in play.shapes("box")},
        "Level 2 has a new maze, but the same boxes were drawn.",
    )
    go_to_far_corner(play)
    play.frames()
    patiently(play, expect_walls_in_place)


def expect_creature_in_place(play: Play) -> None:
    body_of_creature(play)
    play.frames()  # in its own colour again
    plans = upright_plans(play)
    slip = slip_of_creature(play, plans)
    expect(
        is_small(slip + shift_of_walls(play, plans)),
        f"I put the player at {spot_of(play['player'])}. Measured from the walls, the creature is "
        f"drawn {in_words(slip)} away from there.",
    )


def expect_creature_in_window(play: Play) -> None:
    expect(
        is_in_window(play, body_of_creature(play), margin=20),
        f"On level {play['level']}, I put the player on the tile {tile_of(play['player'])}. "
        "The creature should stay in sight, but it is outside the window.",
    )


def can_see_creature(play: Play, arrow: str) -> bool:
    """Give it another colour, and see whether the picture changes."""
    put_player(play, tile_before(play, arrow, is_wall=False))
    play.frames()
    before, body = play.pixels(), body_of_creature(play)
    if body.fill != ODD_COLOUR or (body.stroke and body.name == "sphere"):
        return True  # we cannot tell: a sphere's outlines may cover all of its colour
    return has_changed(before, play.pixels(), coloured(play, ODD_COLOUR))


def expect_creature_in_sight(play: Play) -> None:
    expect(
        any(can_see_creature(play, arrow) for arrow in reversed(ARROWS)),
        "The creature is drawn, but I could not see its body on any tile that I tried.",
    )


@step("A creature that walks")
def creature_is_drawn(play: Play) -> None:
    """The creature can be seen at the player's place, anywhere in the maze."""
    start_level(play, 1)
    views = []
    for tile in (1, 3), (len(play["maze"].grid) - 2, 7):
        put_player(play, tile)
        patiently(play, expect_creature_in_place)
        views.append([(solid.world, solid.screen) for solid in solids(play)])
    expect(views[0] != views[1], "I changed posx and posy, but the creature stayed where it was.")
    if not is_blank(play):
        patiently(play, expect_creature_in_sight)
    play.call("load_level", 5)
    go_to_far_corner(play)
    patiently(play, expect_creature_in_window)
