"""Steer at walls, and into the corners where they meet, with two arrows held together."""

import math

from classroom.testing.drawn import Bounds
from classroom.testing.playing import Play

from .walking import ARROWS, OPPOSITE, one_frame, walk
from .walls import END_OF_WALL, has_slid, lies_across, touch, walls_of

Place = tuple[float, float]  # in the window, as it was when we last looked at the walls
Slant = tuple[str, str]

SLANTS = [("right", "down"), ("left", "up"), ("right", "up"), ("left", "down")]
RUN_UP = 30  # pixels before a wall or a corner, both across and down
FRAMES = 40  # for which the two arrows are held, at most


def breaks_through(play: Play, arrows: Slant) -> str:
    """What these two arrows take the player through, or "" if they are always stopped."""
    for aim in "corner", *arrows:
        for seed in 1, 2, 3:  # a wall may bar the way to the place that we aim at
            play.restart(seed)
            has_arrived = go_before(play, arrows, aim, choice=seed - 1)
            if has_arrived is not None and (obstacle := push(play, arrows)):
                return obstacle
            if has_arrived:
                break
    return ""


def signs_of(arrows: Slant) -> tuple[int, int]:
    return ARROWS[arrows[0]][0], ARROWS[arrows[1]][1]


def corners_of(walls: list[Bounds], arrows: Slant) -> dict[Place, Bounds]:
    """The corners that these arrows lead into, each with one of its two walls."""
    dx, dy = signs_of(arrows)
    return {
        (x, y): upright
        for upright in walls
        if lies_across(upright, "left")
        for level in walls
        if lies_across(level, "up") and touch(upright, level)
        for x, y in [(upright.centre[0], level.centre[1])]
        if upright.contains(x, y - dy * RUN_UP) and level.contains(x - dx * RUN_UP, y)
    }


def go_before(play: Play, arrows: Slant, aim: str, choice: int) -> bool | None:
    """Take a run-up at a corner, or at a wall that lies across one arrow. None if there is none."""
    walls, (dx, dy) = walls_of(play), signs_of(arrows)
    if aim == "corner":
        places = list(corners_of(walls, arrows))
    else:
        places = [wall.centre for wall in walls if lies_across(wall, aim)]
    ways = [
        [x - dx * RUN_UP - play.width / 2, y - dy * RUN_UP - play.height / 2] for x, y in places
    ]
    if not ways:
        return None
    way = sorted(ways, key=lambda way: math.hypot(*way))[choice % len(ways)]
    for axis, arrow in [(0, "right"), (1, "down")] * 2:
        if way[axis] > 5:
            way[axis] -= walk(play, arrow, way[axis] - 4)
        elif way[axis] < -5:
            way[axis] += walk(play, OPPOSITE[arrow], -way[axis] - 4)
    return math.hypot(*way) < RUN_UP / 2


def push(play: Play, arrows: Slant) -> str:
    """Hold both arrows until the player stops, has gone past our aim, or goes through something."""
    walls, (dx, dy) = walls_of(play), signs_of(arrows)
    corners = corners_of(walls, arrows)
    path = [(play.width / 2, play.height / 2)]
    crossed: list[tuple[str, Bounds]] = []

    def go(*held: str) -> None:
        x, y = one_frame(play, *held)
        path.append((path[-1][0] + x, path[-1][1] + y))

    while not crossed and len(path) < FRAMES and math.dist(path[0], path[-1]) < 3 * RUN_UP:
        go(*arrows)
        old, new = path[-2:]
        crossed = [
            ("a corner where two walls meet", wall)
            for (x, y), wall in corners.items()
            if 0 < (x - old[0]) * dx < RUN_UP and 0 < (y - old[1]) * dy < RUN_UP
            if (new[0] - x) * dx > -RUN_UP and (new[1] - y) * dy > -RUN_UP
            if max((new[0] - x) * dx, (new[1] - y) * dy) >= 0
        ] or [("a wall", wall) for wall in walls if crosses(wall, old, new)]
        if len(path) > 6 and path[-1] == path[-5]:
            break
    last = path[-1]
    if crossed:  # go on a little, since a sketch may push the player back out
        for _ in range(3):
            go(*arrows)
    play.release(*arrows)
    go()
    if not crossed or (path[-1][0] - last[0]) * dx < 0 or (path[-1][1] - last[1]) * dy < 0:
        return ""
    obstacle, wall = crossed[0]
    x, y = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    return obstacle if path[-1] != last and has_slid(wall, x, y, walls_of(play)) else ""


def crosses(wall: Bounds, old: Place, new: Place) -> bool:
    """Whether a move goes over the wall's middle line, away from both of its ends."""
    axis = 0 if lies_across(wall, "left") else 1
    middle, start, end = wall.centre[axis], wall[1 - axis], wall[3 - axis]
    is_beside = all(start + END_OF_WALL < at[1 - axis] < end - END_OF_WALL for at in (old, new))
    return is_beside and (old[axis] < middle <= new[axis] or old[axis] > middle >= new[axis])
