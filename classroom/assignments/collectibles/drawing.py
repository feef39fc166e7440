"""Checks of the window, the player and the dots."""

import math
from typing import Any

from classroom.homework import expect, step
from classroom.testing.drawn import Drawn
from classroom.testing.playing import Play

from .walking import dots_of, park_dots

THRESHOLD = 4  # pixels
TEST_COLOUR = 11, 222, 133  # one that no sketch is likely to have


def is_a(thing: object, kind: str) -> bool:
    """By name, because the student may have written the Point classes in a file of their own."""
    return kind in [parent.__name__ for parent in type(thing).__mro__]


def point_of(play: Play, thing: Any) -> Drawn | None:
    """The point() at the thing's own place, in its own colour."""
    points = (point for point in play.shapes("point") if point.is_at(thing.posx, thing.posy, 1.5))
    colour = thing.r, thing.g, thing.b
    return next((point for point in points if math.dist(point.stroke or colour, colour) < 2), None)


def expect_point(play: Play, thing: Any, what: str) -> None:
    point = point_of(play, thing)
    expect(
        point,
        f"I gave {what} the colour {TEST_COLOUR}, but see no point() of that colour at its place, "
        f"({thing.posx:.0f}, {thing.posy:.0f}). Give its r, g and b to stroke().",
    )
    expect(point and point.weight > 1, f"Make {what} large enough to see, with stroke_weight().")


def is_at_the_top(play: Play, text: Drawn) -> bool:
    return text.screen[1] < play.height / 4


@step("A window with a name")
def has_a_background(play: Play) -> None:
    """The window has a size, and draw() colours its background."""
    expect(min(play.width, play.height) >= 300, "Make the window at least 300 by 300, with size().")
    expect(play.called("background"), "Call background() in draw(), so that each frame is clean.")


@step("A window with a name")
def shows_the_name(play: Play) -> None:
    """The game's name is in a top corner."""
    names = [text for text in play.texts if "collectibles" in text.text.lower()]
    expect(
        names, "I see no text that says Collectibles. The y of text() is the bottom of the letters."
    )
    boxes = [name.box for name in names if is_at_the_top(play, name)]
    expect(
        any(box.left < play.width / 5 or box.right > play.width * 4 / 5 for box in boxes),
        "The name is there, but not in a top corner.",
    )
    behind = [background.fill for background in play.shapes("background")]
    expect(any(name.fill not in behind for name in names), "The name has the background's colour.")


@step("The player")
def player_starts_in_the_middle(play: Play) -> None:
    """The player starts in the middle of the window, coloured and unfinished."""
    player = play["player"]
    expect(is_a(player, "PlayerPoint"), "`player` must be a PlayerPoint.")
    place, middle = (player.posx, player.posy), (play.width / 2, play.height / 2)
    expect(math.dist(place, middle) < 1, f"The player is at {place}, but the middle is {middle}.")
    expect(not player.get_is_finished(), "The player is finished before the game has begun.")
    behind = [background.fill for background in play.shapes("background")]
    expect((player.r, player.g, player.b) not in behind, "The player has the background's colour.")


@step("The player")
def draws_the_player(play: Play) -> None:
    """The player is drawn with point(), in its own colour."""
    player = play["player"]
    if play["dots"]:
        park_dots(play)
    player.r, player.g, player.b = TEST_COLOUR
    play.frames()
    expect_point(play, player, "the player")


@step("The dots")
def has_dots_at_random_places(play: Play) -> None:
    """There are 5 to 30 visible dots, at random places in the window."""
    games = []
    for seed in 1, 2, 3:
        play.restart(seed)
        dots = dots_of(play)
        expect(5 <= len(dots) <= 30, f"Your list has {len(dots)} dots.")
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
    dots = dots_of(play)
    behind = [background.fill for background in play.shapes("background")]
    expect(any((dot.r, dot.g, dot.b) not in behind for dot in dots), "Give the dots a colour.")
    for index, dot in enumerate(dots):
        dot.posx, dot.posy = play.width * (index + 1) // (len(dots) + 1), play.height * 3 // 4
        dot.r, dot.g, dot.b = TEST_COLOUR
    play.frames()
    for dot in dots:
        if dot.get_is_visible():
            expect_point(play, dot, "a dot")


@step("The dots")
def hides_invisible_dots(play: Play) -> None:
    """A dot is drawn only while it is visible."""
    dot = dots_of(play)[0]
    park_dots(play)
    dot.posy *= 3
    play.frames()
    expect(point_of(play, dot), "I see no point() for a visible dot, in the dot's own colour.")
    dot.set_is_visible(False)
    play.frames()
    expect(not point_of(play, dot), "I made a dot invisible, but it is still drawn.")


def expect_clamped(play: Play, place: tuple[int, int], wanted: tuple[int, int]) -> None:
    dot = dots_of(play)[-1]
    dot.posx, dot.posy = place
    play.frames(2)
    found = float(dot.posx), float(dot.posy)
    expect(
        math.dist(found, wanted) < 0.5,
        f"I put a dot at {place}. Its own posx and posy should become {wanted}, but are {found}.",
    )


@step("Dots that stay in the window")
def clamps_across(play: Play) -> None:
    """A dot beyond the left or the right edge is put back on that edge."""
    expect_clamped(play, (-30, 70), (0, 70))
    expect_clamped(play, (play.width + 30, 70), (play.width, 70))


@step("Dots that stay in the window")
def clamps_down(play: Play) -> None:
    """A dot beyond the top or the bottom edge is put back on that edge."""
    expect_clamped(play, (70, -30), (70, 0))
    expect_clamped(play, (70, play.height + 30), (70, play.height))
    expect_clamped(play, (-5, play.height + 5), (0, play.height))


def distance_to_player(play: Play, dot: Any) -> float:
    return math.dist((dot.posx, dot.posy), (play["player"].posx, play["player"].posy))
