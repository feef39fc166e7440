"""Checks on the creature: it is drawn, it walks, and it turns."""

import math
from collections import Counter

import numpy as np

from classroom.homework import expect, step
from classroom.testing.drawn import Colour, Drawn
from classroom.testing.outlines import Points
from classroom.testing.playing import Play
from lib.motion import middle, spot_of, tile_of

from .moves import (
    ARROWS,
    WALK_SECONDS,
    put_player,
    quiet_tiles,
    start_level,
    tile_before,
    walk_until,
)
from .solids import (
    body_of_creature,
    is_in_window,
    length,
    solids,
)

MOST_PARTS_ALIKE = 12  # any more boxes of one size and colour are walls or floor
TURN_FRAMES = 20  # for a creature that turns gradually


@step("A creature that walks")
def is_drawn(play: Play) -> None:
    """The creature is drawn at the player's place."""
    start_level(play, 1)
    expect(is_in_window(play, body_of_creature(play)), "The creature is outside the window.")
    tiles, places = quiet_tiles(play), []
    for tile in min(tiles), max(tiles):
        put_player(play, tile)
        play.frames(5)
        body = body_of_creature(play)
        # Measure from the maze, since a sketch may move the maze and keep the creature still.
        places.append(np.subtract(body.world, np.median([s.world for s in solids(play)], axis=0)))
    expect(
        math.dist(*places) > length(body),
        "I changed the player's posx and posy, but the creature stayed where it was in the maze.",
    )


def one_step(play: Play, arrow: str) -> tuple[float, float]:
    """How far the player goes in x and in y, when this arrow leads to open floor."""
    tile = tile_before(play, arrow, is_wall=False)
    put_player(play, tile)
    walk_until(play, arrow, lambda: tile_of(play["player"]) != tile)
    (x, y), (old_x, old_y) = spot_of(play["player"]), middle(tile)
    play.frames(3)
    return x - old_x, y - old_y


@step("A creature that walks")
def arrows_move(play: Play) -> None:
    """Each arrow key moves the player its own way, until the key is released."""
    for arrow, (rows, cols) in ARROWS.items():
        play.restart()
        start_level(play, 1)
        dx, dy = one_step(play, arrow)
        expect(
            dx * cols + dy * rows > 0.3 + abs(dx * rows + dy * cols),
            f"I held the {arrow} arrow on open floor. posx changed by {dx:.1f} "
            f"and posy by {dy:.1f}.",
        )
    play.wait(0.3)  # time to glide to a stop
    put_player(play, tile := tile_before(play, arrow, is_wall=False))
    play.wait(0.3)
    expect(tile_of(play["player"]) == tile, "I let go of the key, but the player kept walking.")


@step("A creature that walks")
def walls_stop(play: Play) -> None:
    """The player walks on floor, but not into a wall."""
    start_level(play, 1)
    expect(any(one_step(play, "right")), "The right arrow does not move the player.")
    for arrow in ARROWS:
        put_player(play, tile_before(play, arrow, is_wall=True))
        play.press(arrow)
        end = play.seconds + WALK_SECONDS / 2
        while play.seconds < end:
            play.frames()
            row, col = tile_of(play["player"])
            expect(
                not play["maze"].grid[row, col],
                f"I held the {arrow} arrow, and the player went into the wall at {row, col}.",
            )
        play.release(arrow)


def parts_while_walking(
    play: Play, arrow: str
) -> tuple[Drawn, dict[tuple[Colour | None, int], Points]]:
    """The body, and where each small solid near it is, measured from the body's middle."""
    tile = tile_before(play, arrow, is_wall=False)
    put_player(play, tile)
    play.press(arrow)
    for _ in range(TURN_FRAMES):
        play.frames()
        put_player(play, tile)  # so that it never comes to a wall
    body = body_of_creature(play)
    alike = Counter((solid.fill, solid.args) for solid in solids(play))
    seen: Counter[Colour | None] = Counter()
    parts = {}
    for solid in solids(play):
        is_near = math.dist(solid.world, body.world) < 2 * length(body)
        if alike[solid.fill, solid.args] <= MOST_PARTS_ALIKE and is_near:
            seen[solid.fill] += 1
            parts[solid.fill, seen[solid.fill]] = np.subtract(solid.world, body.world)
    play.release(arrow)
    return body, parts


def on_screen(body: Drawn, direction: Points) -> Points:
    """How a direction in the world looks from the camera: (right, down), in pixels."""
    start, end = body.to_screen([body.world, body.world + direction])
    return np.asarray(end - start)


@step("The creature turns")
def turns(play: Play) -> None:
    """The creature faces left or right as it moves that way, and faces you as it comes nearer."""
    start_level(play, 1)
    (_, left), (_, right), (body, down) = (
        parts_while_walking(play, arrow) for arrow in ("left", "right", "down")
    )
    faces = []  # for each part that leads the way: its swing to the right, and then towards us
    for part in left.keys() & right.keys() & down.keys():
        swing = (right[part] - left[part]) / 2
        across, along = on_screen(body, swing)
        if math.hypot(*swing) > length(body) / 20 and across > abs(along) / 3:
            faces.append((swing, down[part] - left[part] - swing))
    expect(
        faces,
        "I walked left and then right, but no nose or eye went from the creature's left side "
        "to its right side. If it turns the wrong way, change the sign of the angle.",
    )
    expect(
        any(comes_towards_us(body, swing, forward) for swing, forward in faces),
        "I walked with the Down arrow, but the creature's face did not turn towards me.",
    )


def comes_towards_us(body: Drawn, swing: Points, forward: Points) -> bool:
    is_square = abs(swing @ forward) < 0.5 * math.hypot(*swing) * math.hypot(*forward)
    is_lower, is_nearer = on_screen(body, forward)[1] > 0, body.view[3, :3] @ forward < -1e-3
    return bool(
        is_square and math.hypot(*forward) > math.hypot(*swing) / 5 and (is_lower or is_nearer)
    )
