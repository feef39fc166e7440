"""How the marker plays Collectibles: it walks with the arrows, and looks for the dots.

The dots are our measuring tape, since they slide the other way.
"""

import math
import random
from collections.abc import Iterable, Iterator
from typing import Any

from classroom.homework import expect
from classroom.testing.drawn import Drawn
from classroom.testing.playing import Play
from lib.motion import Spot, spot_of

ARROWS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
OPPOSITE = {"right": "left", "left": "right", "down": "up", "up": "down"}
STALLED = 6  # frames with no progress

TEST_COLOUR = 11, 222, 133  # one that no sketch is likely to have
SPOTS = "point", "circle", "ellipse", "square", "rect"  # what a student may draw a dot with
ROWS = 0.75, 0.3, 0.85  # of the height: if a dot is behind something, we try it in the next row


def dots_of(play: Play) -> list[Any]:
    dots = play["dots"]
    expect(isinstance(dots, list) and dots, "`dots` must be a list, which setup() fills with dots.")
    return list(dots)


def park_dots(play: Play, place: Spot | None = None) -> Spot:
    """Put every dot in one place, or else far from the player and the edges, and say where."""
    x, y = place or (play.width // 4, play.height // 4)
    for dot in play["dots"]:
        dot.posx, dot.posy = x, y
        dot.set_is_visible(True)
    return x, y


def one_frame(play: Play, *arrows: str) -> tuple[float, float]:
    """Press these arrows and run a frame. Return how far the player went, right and down."""
    dots, (x, y) = dots_of(play), park_dots(play)
    if arrows:
        play.press(*arrows)  # in every frame, for a sketch that moves in key_pressed()
    play.frames()
    moves = [(float(x - dot.posx), float(y - dot.posy)) for dot in (dots[0], dots[-1])]
    return max(moves, key=lambda move: math.hypot(*move))


def along(move: tuple[float, float], arrow: str) -> float:
    return move[0] * ARROWS[arrow][0] + move[1] * ARROWS[arrow][1]


def walk(play: Play, arrow: str, pixels: float) -> float:
    """Hold an arrow until the player has gone this far, or stops. Return how far it went."""
    gone, furthest, stalled = 0.0, 0.0, 0
    while gone < pixels and stalled < STALLED:
        gone += along(one_frame(play, arrow), arrow)
        furthest, stalled = (gone, 0) if gone > furthest + 0.5 else (furthest, stalled + 1)
    play.release(arrow)
    return gone + along(one_frame(play), arrow)


def is_stuck(play: Play) -> bool:
    return not any(walk(play, arrow, 1) > 0 for arrow in ARROWS)


def make_room(play: Play, arrow: str) -> bool:
    """Start afresh, and walk to a place from which this arrow moves the player, if there is one."""
    for seed in 1, 2, 3:
        play.restart(seed)
        for other in [OPPOSITE[arrow], *ARROWS]:
            if walk(play, arrow, 1) > 0:
                walk(play, OPPOSITE[arrow], 1)
                return True
            walk(play, other, 30)
    return False


def expect_arrows_to_work(play: Play) -> None:
    for arrow in ARROWS:
        if not make_room(play, arrow):
            play.restart()
            gone = walk(play, arrow, 10)
            expect(
                gone > 0,
                f"I held the {arrow} arrow. Each dot's own {'posx' if ARROWS[arrow][0] else 'posy'}"
                f" should change so that it slides {OPPOSITE[arrow]}, but "
                + (f"the dots slid {arrow}." if gone < 0 else "it stayed the same."),
            )


def working(play: Play, arrows: Iterable[str] = ARROWS) -> Iterator[str]:
    """Each arrow that works, in a new game. One that does not is the fault of step 5, part A."""
    has_worked = False
    for arrow in arrows:
        if make_room(play, arrow):
            has_worked = True
            yield arrow
    if not has_worked:
        expect_arrows_to_work(play)


def keeps_sliding(play: Play, arrow: str) -> bool:
    """Whether the world goes on after this arrow is let go. It may take a moment to slow down."""
    play.restart()
    for _ in range(2):
        one_frame(play, arrow)
    play.release(arrow)
    speeds = [along(one_frame(play), arrow) for _ in range(30)]
    return speeds[12] >= speeds[0] > 0.5 or speeds[-1] > 0.5


def explore(play: Play, goal: dict[str, float], turns: int) -> dict[str, float]:
    """Head two ways by turns, and back out of dead ends. Return how far we got each way."""
    chance = random.Random(1)
    gone = dict.fromkeys(goal, 0.0)
    for _ in range(turns):
        wanted = [arrow for arrow in goal if gone[arrow] < goal[arrow]]
        if not wanted:
            break
        before = sum(gone.values())
        for arrow in wanted:
            gone[arrow] += walk(play, arrow, chance.uniform(50, 200))
        if sum(gone.values()) - before < 30:
            back, on = chance.sample(list(goal), 2)
            gone[back] -= walk(play, OPPOSITE[back], chance.uniform(0, 200))
            gone[on] += walk(play, on, chance.uniform(50, 200))
    return gone


def leave_the_start(play: Play) -> None:
    """Start afresh, and go far enough that whatever slides with the world has left its place."""
    for seed in range(1, 6):  # walls that are placed by chance may bar the way
        play.restart(seed)
        if explore(play, {"right": 20, "down": 80}, turns=4)["down"] >= 80:
            return


def shapes_at(play: Play, thing: Any) -> list[Drawn]:
    """What is drawn at the thing's own place: its points, or else any other spots."""
    shapes = play.shapes(*SPOTS, at=spot_of(thing), within=1.5)
    shapes = [shape for shape in shapes if not shape.is_old]
    return [shape for shape in shapes if shape.name == "point"] or shapes


def lay_out(play: Play, dots: list[Any], row: float) -> None:
    """Put the dots side by side, each in a colour of its own, and run a frame."""
    for index, dot in enumerate(dots):
        dot.posx, dot.posy = play.width * (index + 1) // (len(dots) + 1), round(play.height * row)
        dot.r, dot.g, dot.b = TEST_COLOUR[0] + 7 * (index % 30), *TEST_COLOUR[1:]
        dot.set_is_visible(True)
    play.frames()


def dots_in_place(play: Play) -> bool:
    dots = dots_of(play)[:3]
    for row in ROWS:
        lay_out(play, dots, row)
        if any(shapes_at(play, dot) for dot in dots):
            return True
    return False


def is_at_the_top(play: Play, text: Drawn) -> bool:
    return text.screen[1] < play.height / 4


def name_in_corner(play: Play) -> bool:
    return any(
        text.box.left < play.width / 5 or text.box.right > play.width * 4 / 5
        for text in play.texts
        if "collectibles" in text.text.lower() and is_at_the_top(play, text)
    )
