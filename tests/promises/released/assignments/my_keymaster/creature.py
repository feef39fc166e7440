"""Checks on the creature: it walks, and it turns."""

import math
from collections import Counter
from itertools import islice

import numpy as np

from classroom.homework import expect, step
from classroom.testing.drawn import Colour, Drawn
from classroom.testing.outlines import Points
from classroom.testing.playing import Play
from lib.motion import tile_of
from lib.search import is_floor

from .moves import (
    ARROWS,
    next_tile,
    one_step,
    put_player,
    quiet_tiles,
    start_level,
    tile_before,
    trail,
)
from .solids import (
    body_of_creature,
    length,
    solids,
)

MOST_PARTS_ALIKE = 12  # any more boxes of one size and colour are walls or floor
TURN_FRAMES = 20  # for a creature that turns gradually
CORNERS = [  # two arrows, and whether each of them alone leads to a wall
    (["left", "up"], [False, False]),
    (["down", "right"], [False, False]),
    (["right", "up"], [True, True]),
    (["down", "left"], [True, False]),
]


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
    """The player walks on floor, but not into a wall, even with two arrows held together."""
    start_level(play, 1)
    expect(any(one_step(play, "right")), "The right arrow does not move the player.")
    grid, tiles = play["maze"].grid, quiet_tiles(play)
    tries = [(tile_before(play, arrow, is_wall=True), [arrow]) for arrow in ARROWS]
    for arrows, walls in CORNERS:
        fitting = (t for t in tiles if [grid[next_tile(t, arrow)] for arrow in arrows] == walls)
        tries += [(tile, arrows) for tile in islice(fitting, 1)]
    for start, arrows in tries:
        for tile in trail(play, start, *arrows):
            expect(
                is_floor(grid, tile),
                f"I held {' and '.join(arrows)} on the tile {start}. The wall at {tile} should "
                "stop the player, but it went in.",
            )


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
    everything, reach = solids(play), 2 * length(body)
    alike = Counter((solid.fill, solid.args) for solid in everything)
    seen: Counter[Colour | None] = Counter()
    parts = {}
    for solid in everything:
        is_rare = alike[solid.fill, solid.args] <= MOST_PARTS_ALIKE
        if is_rare and math.dist(solid.world, body.world) < reach:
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
