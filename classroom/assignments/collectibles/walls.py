"""Find the walls in what a sketch draws, and check them as they stand at the start."""

from classroom.homework import expect, step
from classroom.testing.drawn import Bounds
from classroom.testing.playing import Play

from .walking import ARROWS

NO_WALLS = (
    "I see no walls. Draw each with line(), or as a long, thin rect(), "
    "in a colour that stands out from the background."
)
SHORTEST = 15  # pixels: a shorter shape is no wall at all
LONG_ENOUGH = 35  # the task's 40 pixels, less what a stroke adds at the ends
FEWEST = 8
END_OF_WALL = 8  # pixels: a player may be let round the end of a wall


def walls_of(play: Play, with_panels: bool = False) -> list[Bounds]:
    """Lines and long thin rectangles in the window. Failing those, square blocks."""
    shapes = play.shapes("line", "rect", "square")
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
        return [box for box in boxes if length_of(box) >= SHORTEST and touch(box, window)]

    return in_window(lines + thin) or in_window(blocks)


def length_of(wall: Bounds) -> float:
    return max(wall.width, wall.height)


def touch(one: Bounds, other: Bounds) -> bool:
    across = max(one.left, other.left) <= min(one.right, other.right)
    return across and max(one.top, other.top) <= min(one.bottom, other.bottom)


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
    expect(
        set(walls_of(play, with_panels=True)) == set(walls),
        "I pressed no key, so the walls should stay where they are, but they changed.",
    )
