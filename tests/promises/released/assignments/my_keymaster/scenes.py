"""Checks on the three scenes, their buttons and the levels."""

from classroom.homework import expect, step
from classroom.testing.drawn import Bounds, Colour
from classroom.testing.playing import Play
from lib.motion import tile_of

from .moves import (
    click_button,
)


@step("The start scene")
def window_is_750_by_500(play: Play) -> None:
    """The window is 750 by 500 pixels, and can draw in 3D."""
    expect(
        (play.width, play.height) == (750, 500),
        f"The window is {play.width} by {play.height}. Call size(750, 500, P3D).",
    )
    expect(play.is_3d, "Give size() a third argument: P3D.")


def scenery(play: Play) -> set[tuple[Colour | None, Bounds]]:
    return {(thing.colour, thing.box) for thing in play.drawn if thing.name != "text"}


def expect_picture(play: Play, scene: str) -> None:
    expect(play["scene"] == scene, f'`scene` is {play["scene"]!r}, and should be "{scene}".')
    shapes = play.shapes()
    covers = [shape for shape in shapes if shape.box.width >= play.width - 1]
    edges = [edge for cover in covers for edge in (cover.box.top, cover.box.bottom)] or [0]
    is_covered = min(edges) <= 1 and max(edges) >= play.height - 1
    expect(play.called("background") or is_covered, "The picture needs a background().")
    if not any(shape.name == "image" for shape in covers):
        colours = {colour for colour, _ in scenery(play)}
        expect(len(shapes) >= 5, f"The picture needs five shapes or more, and has {len(shapes)}.")
        expect(len(colours) >= 3, f"The picture needs three colours, and has {len(colours)}.")
        lefts, tops, rights, bottoms = zip(*(shape.box for shape in shapes), strict=True)
        expect(
            max(rights) - min(lefts) > play.width / 2
            and max(bottoms) - min(tops) > play.height / 2,
            "Spread the picture's shapes over more than half of the window's width and height.",
        )


@step("The start scene")
def opens_on_a_picture(play: Play) -> None:
    """The game opens on a start scene that is filled by a picture."""
    play.frames(3)
    expect_picture(play, "start")


@step("The start scene")
def start_has_a_button(play: Play) -> None:
    """The start scene has a button that says Play."""
    expect(play.find_text("play"), "No text on the screen says Play.")


def expect_level(play: Play, number: int, after: str) -> None:
    expect(play["scene"] == "maze", f'After {after}, `scene` is {play["scene"]!r}, not "maze".')
    expect(play["level"] == number, f"After {after}, `level` is {play['level']!r}, not {number}.")
    cells = 5 + 3 * number
    rows, cols = play["maze"].grid.shape
    expect(
        rows == cols == 2 * cells + 1,
        f"After {after}, the maze is {rows // 2} by {cols // 2} cells, not {cells} by {cells}.",
    )
    centre, tile = 2 * (cells // 2) + 1, tile_of(play["player"])
    expect(
        tile == (centre, centre),
        f"After {after}, the player is on the tile {tile}, not on {centre, centre}.",
    )


def click_far_from(play: Play, label: str) -> None:
    """Click half a window away from a button."""
    if text := play.find_text(label):
        x, y = text.screen
        play.click((x + play.width / 2) % play.width, (y + play.height / 2) % play.height)


@step("The maze")
def play_starts_level_one(play: Play) -> None:
    """A click on Play starts level 1."""
    click_far_from(play, "play")
    expect(play["scene"] == "start", "I clicked far from the button, and the start scene ended.")
    click_button(play, "Play")
    expect_level(play, 1, "a click on Play")


@step("The maze")
def mazes_grow(play: Play) -> None:
    """Level n has a maze of 5 + 3n cells each way, with the player at its centre."""
    for number in range(1, 6):
        play.call("load_level", number)
        expect_level(play, number, f"load_level({number})")
