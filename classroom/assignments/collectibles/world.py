"""The checks of steps 4 to 6: the walls are drawn, the world slides, and the walls stop it."""

import math
import random
from collections.abc import Callable
from functools import wraps

from classroom.homework import WrongAnswerError, expect, step
from classroom.testing.drawn import Bounds
from classroom.testing.playing import Play
from lib.motion import Spot, distance, spot_of

from . import moves
from .moves import ARROWS, OPPOSITE, along, is_stuck, make_room, one_frame, walk, working

NO_WALLS = (
    "I see no walls. Draw each with line(), or as a long, thin rect(), "
    "in a colour that stands out from the background."
)
SHORTEST = 15  # pixels: a shorter shape is no wall at all
LONG_ENOUGH = 35  # the task's 40 pixels, less what a stroke adds at the ends
FEWEST = 8
END_OF_WALL = 8  # pixels: a player may be let round the end of a wall

MOVING = "Moving through an endless world"
FAR = 3  # windows
SHUT_IN = 0.6  # windows: a player that gets no further has no way out

Slant = tuple[str, str]
SLANTS = [("right", "down"), ("left", "up"), ("right", "up"), ("left", "down")]
RUN_UP = 30  # pixels before a wall or a corner, both across and down
PUSH_FRAMES = 40  # for which the two arrows are held, at most

STOPPING = "Walls that stop the player"
NEAR = 60  # pixels from a wall's middle to a player that it has stopped


def walls_of(play: Play, with_panels: bool = False) -> list[Bounds]:
    """Lines and long thin rectangles in the window. Failing those, square blocks."""
    shapes = play.shapes("line", "rect", "square")
    shapes = [shape for shape in shapes if not shape.is_old] or shapes  # or drawn only once
    in_the_window_itself = [shape for shape in shapes if not shape.is_on_a_layer]
    if len(in_the_window_itself) >= FEWEST / 2:  # then a layer holds only scenery, such as a sky
        shapes = in_the_window_itself
    lines = [shape.box for shape in shapes if shape.name == "line"]
    lines = [box for box in lines if min(box.width, box.height) < 1]
    blocks = [shape.box for shape in shapes if shape.name != "line"]
    blocks = [box for box in blocks if min(box.width, box.height) < play.height / 4]
    if blocks and not with_panels:  # what lies behind some text may be a panel
        texts = [text.screen for text in play.texts]
        blocks = [box for box in blocks if not any(box.contains(*text) for text in texts)]
    thin = [box for box in blocks if length_of(box) >= 2 * min(box.width, box.height)]

    def in_window(boxes: list[Bounds]) -> list[Bounds]:
        window = Bounds(0, 0, play.width, play.height)
        return [box for box in boxes if length_of(box) >= SHORTEST and box.touches(window)]

    return in_window(lines + thin) or in_window(blocks)


def length_of(wall: Bounds) -> float:
    return max(wall.width, wall.height)


def lies_across(wall: Bounds, arrow: str) -> bool:
    return wall.height >= wall.width if ARROWS[arrow][0] else wall.width >= wall.height


def offset_to(play: Play, wall: Bounds, arrow: str) -> tuple[float, float]:
    """How far ahead of the player a wall's middle is, and how far to the right or below."""
    x, y = wall.centre[0] - play.width / 2, wall.centre[1] - play.height / 2
    dx, dy = ARROWS[arrow]
    return (x * dx, y) if dx else (y * dy, x)


def has_slid(wall: Bounds, x: float, y: float, walls: list[Bounds]) -> bool:
    """Whether it is among the walls that are drawn after the player has gone this far."""
    left, top = wall.centre[0] - x, wall.centre[1] - y
    return any(abs(now.centre[0] - left) + abs(now.centre[1] - top) <= 2 for now in walls)


def what_is_amiss(play: Play) -> str:
    walls = set(walls_of(play, with_panels=True))
    long_walls = [wall for wall in walls if length_of(wall) >= LONG_ENOUGH]
    if not walls:
        return NO_WALLS
    for kind, arrow in ("horizontal", "up"), ("vertical", "left"):
        if not any(lies_across(wall, arrow) for wall in walls):
            return f"There should be walls of both kinds, but I see no {kind} wall."
    if len(long_walls) < FEWEST:
        return (
            f"The window should show at least {FEWEST} walls that are 40 pixels long or more, "
            f"but I can see {len(long_walls)}."
        )
    if any(wall.contains(play.width / 2, play.height / 2, margin=1) for wall in long_walls):
        return "The middle of the window should be free for the player, but a wall lies there."
    across, down = play.width / 3, play.height / 3
    for side, is_reached in {
        "left": min(wall.left for wall in walls) < across,
        "right": max(wall.right for wall in walls) > 2 * across,
        "top": min(wall.top for wall in walls) < down,
        "bottom": max(wall.bottom for wall in walls) > 2 * down,
    }.items():
        if not is_reached:
            return f"Spread the walls over the whole window. I see none in its {side} third."
    return ""


@step("The walls")
def has_walls(play: Play) -> None:
    """At least eight walls, horizontal and vertical, are spread out. None is in the middle."""
    advice = what_is_amiss(play)
    for seed in range(2, 6):  # walls that are placed by chance may have bad luck
        if advice:
            play.restart(seed)
            advice = what_is_amiss(play) and advice
    expect(not advice, advice)


@step("The walls")
def walls_stand_still(play: Play) -> None:
    """The walls do not move while no key is pressed."""
    expect(walls := walls_of(play, with_panels=True), NO_WALLS)
    play.frames(10)
    is_still = set(walls_of(play, with_panels=True)) == set(walls)
    expect(is_still, "I pressed no key, so the walls should stay where they are, but they changed.")


@step(MOVING)
def arrows_slide_the_dots(play: Play) -> None:
    """Part A: each arrow slides every dot the other way."""
    moves.expect_arrows_to_work(play)
    for arrow in working(play):
        dots = moves.dots_of(play)
        moves.park_dots(play)
        play.hold(arrow, frames=2)
        expect(
            all(distance(dot, dots[0]) < 1 for dot in dots),
            f"I held the {arrow} arrow. All the dots should slide by the same amount, "
            "but some slid further than others.",
        )


@step(MOVING, starter_passes=True)
def letting_go_stops(play: Play) -> None:
    """Part B: the sliding stops when the arrow is let go."""
    for arrow in ARROWS:
        expect(
            not moves.keeps_sliding(play, arrow),
            f"I let go of the {arrow} arrow. The dots should stop, but they went on sliding.",
        )
    for arrow in working(play, ("right",)):
        play.press(arrow, "down")
        takes_two_arrows = along(one_frame(play), arrow) > 0
        play.release("down")
        goes_on = along(one_frame(play), arrow) > 0
        expect(
            goes_on or not takes_two_arrows or walk(play, arrow, 1) <= 0,  # or a wall is in the way
            "I held two arrows, and let go of one. The other should go on, but it stopped too.",
        )


@step(MOVING, starter_passes=True)
def the_rest_stays(play: Play) -> None:
    """Part C: the player and the name stay where they are, and each dot is drawn at its place."""
    player = play["player"]
    start = spot_of(player)

    def in_place() -> dict[str, object]:
        return {
            "the dots should be drawn at their own posx and posy": moves.dots_in_place(play),
            "the player should be drawn in the middle": moves.shapes_at(play, play["player"]),
            "the name should be in its corner": moves.name_in_corner(play),
        }

    before = in_place()  # what is wrong already belongs to an earlier step
    for arrow in ARROWS:
        walk(play, arrow, 10)
        expect(
            math.dist(start, spot_of(player)) <= 1,
            f"I held the {arrow} arrow. The player should stay in the middle, "
            f"but its own posx and posy became ({player.posx:.0f}, {player.posy:.0f}).",
        )
    moves.leave_the_start(play)
    for rule, holds in in_place().items():
        if before[rule]:
            expect(holds, f"After a walk, {rule}, as at the start. That is no longer so.")


@step(MOVING)
def arrows_slide_the_walls(play: Play) -> None:
    """Part D: the walls slide along with the dots."""
    for arrow in working(play):
        expect(before := walls_of(play), NO_WALLS)
        gone = walk(play, arrow, 10)
        after, (dx, dy) = walls_of(play), ARROWS[arrow]
        for kind, way in ("vertical", "left"), ("horizontal", "up"):
            walls = [wall for wall in before if lies_across(wall, way)]
            # At an edge a wall may be cut short, or jump to the other side.
            walls = [w for w in walls if lies_across(w, arrow) or is_clear_of_edges(play, w, arrow)]
            slid = [wall for wall in walls if has_slid(wall, dx * gone, dy * gone, after)]
            expect(
                len(slid) >= (len(walls) - 1) / 3 or gone <= 0,
                f"I held the {arrow} arrow. The dots slid {gone:.0f} pixels {OPPOSITE[arrow]}, "
                f"but the {kind} walls did not slide the same way by the same amount.",
            )


def is_clear_of_edges(play: Play, wall: Bounds, arrow: str) -> bool:
    if ARROWS[arrow][0]:
        return wall.left > 20 and wall.right < play.width - 20
    return wall.top > 20 and wall.bottom < play.height - 20


@step(MOVING)
def walls_never_end(play: Play) -> None:
    """Part E: however far the player goes, there are walls."""
    arrows = [*working(play)]
    expect(walls_of(play), NO_WALLS)
    ways = [way for way in [("right", "down"), ("left", "up")] if set(way) <= set(arrows)]
    if not ways:
        moves.expect_arrows_to_work(play)
    for across, down in ways:
        expect_walls_far_away(play, {across: play.width, down: play.height})
    for arrow in arrows:
        expect_walls_to_reach_the_edge(play, arrow)


def expect_walls_to_reach_the_edge(play: Play, arrow: str) -> None:
    """A wall that slides into the last quarter of the window must still be drawn there."""
    play.restart()
    back, line = OPPOSITE[arrow], (play.width if ARROWS[arrow][0] else play.height) / 4
    due = 0.0  # how far from the middle the foremost wall should be by now
    for aside in [other for other in ARROWS if other not in (arrow, back)] * 4:
        offsets = {wall: offset_to(play, wall, back)[0] for wall in walls_of(play)}
        if max(offsets.values(), default=0) > line:
            return
        expect(
            due < line + 10,
            f"I held the {arrow} arrow. The walls should slide {back} as far as the window's edge, "
            "but they vanish before they get there.",
        )
        foremost = max((offsets[wall] for wall in offsets if lies_across(wall, arrow)), default=0)
        due = foremost + walk(play, arrow, line + 20 - foremost)
        if due < line + 10:  # a wall is in the way
            walk(play, aside, 150 if aside in ("right", "down") else 50)


def expect_walls_far_away(play: Play, window: dict[str, int]) -> None:
    furthest = 0.0  # windows
    for seed in range(1, 6):  # walls that are placed by chance may shut the player in
        play.restart(seed)
        gone = moves.explore(play, {arrow: FAR * window[arrow] for arrow in window}, turns=30)
        for arrow in [*window] * 4:  # this may be only a wide gap
            if not walls_of(play):
                gone[arrow] += walk(play, arrow, 150)
        way = " and ".join(f"{gone[arrow]:.0f} pixels {arrow}" for arrow in gone)
        expect(walls_of(play), f"I went {way}. There should still be walls, but I see none.")
        furthest = max(furthest, *(gone[arrow] / window[arrow] for arrow in window))
        if furthest >= FAR or (furthest > SHUT_IN and seed >= 2):
            return
        if is_stuck(play):  # to stick to a wall is the fault of step 6
            return
    expect(
        furthest > SHUT_IN
        or any(moves.keeps_sliding(play, arrow) for arrow in ARROWS),  # see part B
        f"I tried to go far {' and '.join(window)}, but the walls shut the player in. "
        "Leave wide gaps between them.",
    )


def meet_a_wall(play: Play, arrow: str) -> float | None:
    """Walk this way until a wall stops the player. Return the length of the last run, or None."""
    expect(walls_of(play), NO_WALLS)
    chance = random.Random(1)
    for attempt in range(1, 21):
        gone, is_stopped = run_at_a_wall(play, arrow, chance)
        if is_stopped or (gone <= 0 and is_stuck(play)):
            return gone
        if attempt % 7 == 0:
            play.restart(attempt)
    return None


def run_at_a_wall(play: Play, arrow: str, chance: random.Random) -> tuple[float, bool]:
    """Line up with a wall and walk at it. Say how far the player went, and if it was stopped."""
    ahead = [
        offset
        for wall in walls_of(play)
        if lies_across(wall, arrow) and (offset := offset_to(play, wall, arrow))[0] > 0
    ]
    nearest = sorted(ahead, key=lambda offset: offset[0] + 2 * abs(offset[1]))[:3]
    aside = chance.choice(nearest)[1] if nearest else chance.uniform(-200, 200)
    sideways = ("up", "down") if ARROWS[arrow][0] else ("left", "right")
    walk(play, sideways[aside > 0], abs(aside))

    walls = [wall for wall in walls_of(play) if is_in_the_way(play, wall, arrow)]
    distance = min((offset_to(play, wall, arrow)[0] for wall in walls), default=100)
    gone = walk(play, arrow, distance + 10)
    # What has not moved is part of the display, such as a line under the title.
    passed = {wall for wall in walls if offset_to(play, wall, arrow)[0] < gone}
    expect(
        not passed or passed <= set(walls_of(play)),
        f"I held the {arrow} arrow. A wall should have stopped the player, but it went through.",
    )
    if gone < distance:
        middle = play.width / 2, play.height / 2
        expect(
            any(wall.contains(*middle, margin=NEAR) for wall in walls_of(play, with_panels=True))
            or walk(play, arrow, 1) > 0,
            f"I held the {arrow} arrow, and the player stopped where I see no wall. "
            "The walls that stop it should be the same as those that are drawn.",
        )
    return gone, bool(walls) and 0 <= distance - gone < NEAR


def is_in_the_way(play: Play, wall: Bounds, arrow: str) -> bool:
    ahead, aside = offset_to(play, wall, arrow)
    reach = length_of(wall) / 2 - END_OF_WALL
    return lies_across(wall, arrow) and ahead > 0 and abs(aside) < max(reach, END_OF_WALL)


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


def corners_of(walls: list[Bounds], arrows: Slant) -> dict[Spot, Bounds]:
    """The corners that these arrows lead into, each with one of its two walls."""
    dx, dy = signs_of(arrows)
    return {
        (x, y): upright
        for upright in walls
        if lies_across(upright, "left")
        for level in walls
        if lies_across(level, "up") and upright.touches(level)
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

    while not crossed and len(path) < PUSH_FRAMES and math.dist(path[0], path[-1]) < 3 * RUN_UP:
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


def crosses(wall: Bounds, old: Spot, new: Spot) -> bool:
    """Whether a move goes over the wall's middle line, away from both of its ends."""
    axis = 0 if lies_across(wall, "left") else 1
    middle, start, end = wall.centre[axis], wall[1 - axis], wall[3 - axis]
    is_beside = all(start + END_OF_WALL < at[1 - axis] < end - END_OF_WALL for at in (old, new))
    return is_beside and (old[axis] < middle <= new[axis] or old[axis] > middle >= new[axis])


def passes(check: Callable[[Play], object], play: Play) -> bool:
    try:
        check(play)
    except WrongAnswerError:
        return False
    return True


def after_step_5(check: Callable[[Play], None]) -> Callable[[Play], None]:
    """If the world does not slide as it should, fail for that reason, and not for the walls."""

    @wraps(check)
    def checked(play: Play) -> None:
        if not passes(check, play):
            letting_go_stops(play)
            arrows_slide_the_walls(play)
            check(play)  # again, so that the student is shown this failure

    return checked


def expect_to_be_stopped(play: Play, arrows: tuple[str, str], kind: str) -> None:
    """One side will do, since other walls may bar the way to the other side."""
    runs = {meet_a_wall(play, arrow) for arrow in working(play, arrows)} - {None}
    expect(runs, f"I walked at one {kind} wall after another, but none of them stopped the player.")


@step(STOPPING)
@after_step_5
def vertical_walls_stop_the_player(play: Play) -> None:
    """A vertical wall stops the player, from the left and from the right."""
    expect_to_be_stopped(play, ("right", "left"), "vertical")


@step(STOPPING)
@after_step_5
def horizontal_walls_stop_the_player(play: Play) -> None:
    """A horizontal wall stops the player, from above and from below."""
    expect_to_be_stopped(play, ("down", "up"), "horizontal")


@step(STOPPING, starter_passes=True)
def two_arrows_do_not_pass(play: Play) -> None:
    """Two arrows together do not take the player through a wall, or through a corner."""
    arrows = next((arrows for arrows in SLANTS if breaks_through(play, arrows)), None)
    one_arrow = vertical_walls_stop_the_player, horizontal_walls_stop_the_player
    if arrows and all(passes(check, play) for check in one_arrow):  # or it is the same fault
        raise WrongAnswerError(
            f"I held the {arrows[0]} and {arrows[1]} arrows together. The player should have been "
            f"stopped, but it went through {breaks_through(play, arrows)}. "
            "Always test both moves: first the one across, and then the one up or down."
        )


@step(STOPPING, starter_passes=True)
@after_step_5
def player_can_go_back(play: Play) -> None:
    """The player does not stick to a wall."""
    for arrow in ARROWS:
        back = OPPOSITE[arrow]
        if make_room(play, back) and make_room(play, arrow):  # a dead arrow belongs to step 5
            try:
                gone = meet_a_wall(play, arrow) or 0
            except WrongAnswerError:  # that fault is found above
                continue
            expect(
                walk(play, back, 5) > 0 or (gone <= 0 and not is_stuck(play)),
                f"I walked into a wall, and then held the {back} arrow. The player should go back, "
                "but it sticks to the wall. Test the place that the player is about to go to, "
                "not the place where it is.",
            )
