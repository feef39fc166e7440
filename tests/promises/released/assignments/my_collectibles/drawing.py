"""Checks of the window, the player and the dots."""

import math
from typing import Any

import numpy as np

from classroom.homework import expect, step
from classroom.testing.drawn import Drawn
from classroom.testing.playing import Play

from .walking import dots_of, park_dots

THRESHOLD = 4  # pixels
TEST_COLOUR = 11, 222, 133  # one that no sketch is likely to have
SPOTS = "point", "circle", "ellipse", "square", "rect"  # what a student may draw a dot with
ROWS = 0.75, 0.3, 0.85  # of the height: if a dot is behind something, we try it in the next row
FAINT = 12  # colours that differ by less than this cannot be told apart


def is_a(thing: object, kind: str) -> bool:
    """By name, because the student may have written the Point classes in a file of their own."""
    return kind in [parent.__name__ for parent in type(thing).__mro__]


def shapes_at(play: Play, thing: Any) -> list[Drawn]:
    """What is drawn at the thing's own place: its points, or else any other spots."""
    shapes = [shape for shape in play.shapes(*SPOTS) if shape.is_at(thing.posx, thing.posy, 1.5)]
    return [shape for shape in shapes if shape.name == "point"] or shapes


def stands_out(play: Play, things: list[Any]) -> list[bool]:
    """For each, whether the real picture has more than one colour in and around its points."""
    pixels, answers = play.pixels(), []
    for thing in things:
        reach = 2 + round(max((shape.weight for shape in shapes_at(play, thing)), default=0) / 2)
        x, y = int(thing.posx), int(thing.posy)
        part = pixels[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach]
        answers.append(not part.size or int(np.ptp(part, axis=(0, 1)).max()) >= FAINT)
    return answers


def expect_point(play: Play, thing: Any, what: str) -> None:
    shapes, colour = shapes_at(play, thing), (thing.r, thing.g, thing.b)
    expect(
        shapes,
        f"I should see {what} at its own posx and posy, ({thing.posx:.0f}, {thing.posy:.0f}), "
        "but no point() can be seen there.",
    )
    expect(
        shapes[0].name == "point",
        f"You draw {what} with {shapes[0].name}(), but the task asks for point().",
    )
    own = [point for point in shapes if math.dist(point.stroke or colour, colour) < 2]
    expect(
        own,
        f"I gave {what} the colour {colour}, but its point() has the colour {shapes[-1].stroke}. "
        "Give its own r, g and b to stroke(), before you call point().",
    )
    expect(
        any(point.weight > 1 for point in own),
        f"The point() for {what} is only 1 pixel wide. Make it larger, with stroke_weight().",
    )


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


@step("A window with a name")
def has_a_background(play: Play) -> None:
    """The window has a size, and draw() colours its background."""
    expect(
        min(play.width, play.height) >= 300,
        f"The window is {play.width} by {play.height}. Make it at least 300 by 300, with size().",
    )
    expect(play.called("background"), "Call background() in draw(), so that each frame is clean.")


@step("A window with a name")
def shows_the_name(play: Play) -> None:
    """The game's name is in a top corner."""
    expect(
        play.find_text("collectibles"),
        "I can see no text that says Collectibles. It must be inside the window, "
        "in a colour that stands out, with nothing drawn over it.",
    )
    expect(name_in_corner(play), "The name is there, but not in a top corner.")


@step("The player")
def player_starts_in_the_middle(play: Play) -> None:
    """The player starts in the middle of the window, and is not finished."""
    player = play["player"]
    expect(is_a(player, "PlayerPoint"), "`player` must be a PlayerPoint.")
    place, middle = (player.posx, player.posy), (play.width / 2, play.height / 2)
    expect(math.dist(place, middle) < 1, f"The player is at {place}, but the middle is {middle}.")
    expect(not player.get_is_finished(), "The player is finished before the game has begun.")


@step("The player")
def draws_the_player(play: Play) -> None:
    """The player is drawn with point(), in its own colour."""
    player = play["player"]
    if play["dots"]:
        park_dots(play)
    play.frames()
    colour, [is_seen] = (player.r, player.g, player.b), stands_out(play, [player])
    player.r, player.g, player.b = TEST_COLOUR
    play.frames()
    expect_point(play, player, "the player")
    expect(is_seen, f"In its own colour, {colour}, the player cannot be seen on the background.")


@step("The dots")
def has_dots_at_random_places(play: Play) -> None:
    """There are 5 to 30 visible dots, at random places in the window."""
    games = []
    for seed in 1, 2, 3:
        play.restart(seed)
        dots = dots_of(play)
        expect(5 <= len(dots) <= 30, f"`dots` should hold 5 to 30 dots, but has {len(dots)}.")
        expect(all(is_a(dot, "CollectiblePoint") for dot in dots), "Use CollectiblePoint for dots.")
        for dot in dots:
            is_inside = 0 <= dot.posx <= play.width and 0 <= dot.posy <= play.height
            expect(is_inside, f"A dot starts outside the window, at ({dot.posx}, {dot.posy}).")
            is_on_player = distance_to_player(play, dot) < THRESHOLD
            expect(dot.get_is_visible() or is_on_player, "A dot is invisible at the start.")
        games.append([(float(dot.posx), float(dot.posy)) for dot in dots])
        expect(len(set(games[-1])) > len(dots) / 2, "Put each dot in a different place.")
    expect(games[0] != games[1], "The dots are at the same places in every game. Use random().")


@step("The dots")
def draws_the_dots(play: Play) -> None:
    """Every dot is drawn with point(), in its own colour."""
    dots = missing = dots_of(play)
    seen = stands_out(play, dots)
    for row in ROWS:
        lay_out(play, missing, row)
        shown = [dot for dot in missing if shapes_at(play, dot) or not dot.get_is_visible()]
        missing = [dot for dot in missing if not any(dot is other for other in shown)]
        for dot in shown + missing * (row == ROWS[-1]):
            if dot.get_is_visible():
                expect_point(play, dot, "a dot")
    expect(  # colours that are chosen by chance may hide a few
        sum(seen) >= len(dots) * 0.4,
        "In their own colours, the dots cannot be seen on the background.",
    )


@step("The dots", starter_passes=True)
def hides_invisible_dots(play: Play) -> None:
    """A dot is drawn only while it is visible."""
    dots = dots_of(play)[:3]
    park_dots(play)
    lay_out(play, dots, ROWS[0])
    before = [[shape.name for shape in shapes_at(play, dot)] for dot in dots]
    for dot in dots:
        dot.set_is_visible(False)
    play.frames()
    for dot, names in zip(dots, before, strict=True):
        expect(
            not names or names != [shape.name for shape in shapes_at(play, dot)],
            "I made a dot invisible. It should not be drawn, but it still is.",
        )


def distance_to_player(play: Play, dot: Any) -> float:
    return math.dist((dot.posx, dot.posy), (play["player"].posx, play["player"].posy))
