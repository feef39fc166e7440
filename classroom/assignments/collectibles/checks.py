"""The checks of Collectibles, and the moments that its sheet shows. world.py has steps 4 to 6."""

import math
import re
from typing import Any

import numpy as np

from classroom.homework import expect, film, picture, step
from classroom.testing.drawn import Drawn
from classroom.testing.playing import Play
from lib.motion import distance, spot_of

from . import moves, world  # noqa: F401 - world adds its checks
from .moves import ROWS, dots_of, park_dots, shapes_at

THRESHOLD = 4  # pixels
FAINT = 12  # colours that differ by less than this cannot be told apart


def is_a(thing: object, kind: str) -> bool:
    """By name, because the student may have written the Point classes in a file of their own."""
    return kind in [parent.__name__ for parent in type(thing).__mro__]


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
    name = shapes[0].name
    expect(name == "point", f"You draw {what} with {name}(), but the task asks for point().")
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
    expect(moves.name_in_corner(play), "The name is there, but not in a top corner.")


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
    player.r, player.g, player.b = moves.TEST_COLOUR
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
            is_on_player = distance(dot, play["player"]) < THRESHOLD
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
        moves.lay_out(play, missing, row)
        visible = [dot for dot in missing if dot.get_is_visible()]
        missing = [dot for dot in visible if not shapes_at(play, dot)]
        for dot in visible:
            if shapes_at(play, dot) or row == ROWS[-1]:
                expect_point(play, dot, "a dot")
    are_seen = sum(seen) >= len(dots) * 0.4  # colours that are chosen by chance may hide a few
    expect(are_seen, "In their own colours, the dots cannot be seen on the background.")


@step("The dots", starter_passes=True)
def hides_invisible_dots(play: Play) -> None:
    """A dot is drawn only while it is visible."""
    dots = dots_of(play)[:3]
    park_dots(play)
    moves.lay_out(play, dots, ROWS[0])
    before = [[shape.name for shape in shapes_at(play, dot)] for dot in dots]
    for dot in dots:
        dot.set_is_visible(False)
    play.frames()
    for dot, names in zip(dots, before, strict=True):
        is_drawn = names and names == [shape.name for shape in shapes_at(play, dot)]
        expect(not is_drawn, "I made a dot invisible. It should not be drawn, but it still is.")


def expect_clamped(play: Play, place: tuple[int, int], wanted: tuple[int, int]) -> None:
    dots = dots_of(play)
    park_dots(play, place)
    play.frames(2)
    for dot in dots:
        found = float(dot.posx), float(dot.posy)
        expect(
            math.dist(found, wanted) < 0.5,
            f"I put a dot at {place}. Its own posx and posy should become {wanted}, "
            f"but are {found}.",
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
    dot = dots_of(play)[0]
    dot.posx = -5
    play.frames(2)
    if dot.posx == 0:  # if not, that is the fault of the check above
        expect_clamped(play, (-5, play.height + 5), (0, play.height))


def bring(play: Play, dot: Any, dx: float = 0, dy: float = 0) -> None:
    dot.posx, dot.posy = play["player"].posx + dx, play["player"].posy + dy
    play.frames()


def fresh_dots(play: Play) -> list[Any]:
    """The dots of a game in which none has begun on top of the player."""
    for seed in range(2, 12):
        if all(dot.get_is_visible() for dot in dots_of(play)):
            break
        play.restart(seed)
    park_dots(play)
    return dots_of(play)


@step("Collecting and counting")
def collects_near_dots(play: Play) -> None:
    """Every dot can be reached, and turns invisible when it is nearer than 4 pixels."""
    dots = fresh_dots(play)
    for dot, offset in (dots[0], (3.9, 0)), (dots[-1], (-2, -3)):
        bring(play, dot, *offset)
        expect(
            not dot.get_is_visible(),
            f"I put a dot {math.hypot(*offset):.1f} pixels from the player. "
            "It should turn invisible, but it is still visible.",
        )
    expect(
        all(dot.get_is_visible() for dot in dots[1:-1]),
        "I brought two dots to the player. The others should stay visible, but some did not.",
    )
    for offset in (4, 0), (0, -5), (-3, 3), (0, 100):
        bring(play, dots[2], *offset)
        gap = distance(dots[2], play["player"])  # a sketch may pull a dot in before it measures
        expect(
            dots[2].get_is_visible() or gap < THRESHOLD,
            f"I put a dot {gap:.1f} pixels from the player. It should stay, but it vanished.",
        )
        dots[2].set_is_visible(True)
    expect_dots_within_reach(play)


def fixed_step(play: Play) -> float:
    """How far the player goes in a frame, if that is long and always the same. If not, 0."""
    play.restart()
    steps = set()
    for arrows in [("right", "down"), *([arrow] for arrow in moves.ARROWS)]:
        for _ in range(60):  # far enough to meet a wall, where a step may be cut short
            steps |= {round(abs(part), 2) for part in moves.one_frame(play, *arrows)} - {0}
            if len(steps) > 1 or any(math.hypot(each, each) / 2 < THRESHOLD for each in steps):
                return 0
        play.release(*arrows)
    return max(steps, default=0)


def expect_dots_within_reach(play: Play) -> None:
    """A dot that has been in a corner is always a whole number of steps away from that corner."""
    if not (pace := fixed_step(play)):
        return
    dot = fresh_dots(play)[0]
    miss = [abs(math.remainder(side / 2, pace)) for side in (play.width, play.height)]
    bring(play, dot, *miss)
    play.wait(1)  # it may glide in
    gap = distance(dot, play["player"])
    expect(
        not dot.get_is_visible() or gap < math.hypot(*miss) - 0.1,
        f"Your game cannot always be won. The world slides {pace:g} pixels at a time, so a dot "
        f"from a corner of the window comes no nearer to the player than {gap:.1f} pixels. Slide "
        "by 5 pixels or fewer, or let a near dot glide towards the player.",
    )


@step("Collecting and counting")
def counts_each_dot_once(play: Play) -> None:
    """`collected` starts at 0, and goes up by one for each dot."""
    dots = fresh_dots(play)
    expect(play["collected"] == 0, f"At the start, `collected` is {play['collected']}.")
    for wanted, together in (1, dots[:1]), (3, dots[1:3]):
        for dot in together:
            dot.posx, dot.posy = spot_of(play["player"])
        play.frames(5)
        count = play["collected"]
        expect(
            count == wanted, f"I brought {wanted} of the dots to the player. It counted {count}."
        )
    expect(len(play["dots"]) == len(dots), "A collected dot should stay in `dots`, but it is gone.")


def is_cut_off(play: Play, text: Drawn, index: int) -> bool:
    """Whether this letter is beyond the right edge. A text with a box of its own may wrap."""
    x = text.box.left + text.box.width * index / len(text.text)
    return len(text.args) == 3 and "\n" not in text.text and x > play.width


def expect_the_count(play: Play, when: str) -> None:
    counts = [play["collected"]]
    play.frames()
    counts.append(play["collected"])  # a frame may draw the count before it changes, or after
    number = re.compile(rf"(?<!\d)0*({counts[0]}|{counts[1]})(?!\d)")
    texts = [
        text
        for text in play.texts
        if (found := number.search(text.text)) and not is_cut_off(play, text, found.start())
    ]
    expect(texts, f"{when} `collected` is {counts[1]}, but I cannot see that number in the window.")
    reach = max((text.box.right for text in texts if moves.is_at_the_top(play, text)), default=0)
    expect(reach > play.width * 2 / 3, f"{when} the count is there, but not at the top right.")


@step("Collecting and counting")
def shows_the_count(play: Play) -> None:
    """The top right corner shows `collected`."""
    moves.leave_the_start(play)
    park_dots(play)
    for count, dot in enumerate(dots_of(play)[:3], 1):
        bring(play, dot)
        expect_the_count(play, f"I walked, and brought {count} of the dots to the player. Now")


def collect(play: Play, dot: Any, count: int) -> None:
    """If step 8 does not work, we do its work, so that the end can still be tried."""
    bring(play, dot)
    dot.posx, dot.posy = 0, 0
    dot.set_is_visible(False)
    if play["collected"] != count:
        play.frames()
        play["collected"] = count


def collect_all_but_one(play: Play) -> Any:
    *others, last = fresh_dots(play)
    play["player"].set_is_finished(False)  # to begin finished is the fault of step 2
    for count, dot in enumerate(others, 1):
        collect(play, dot, count)
    play.frames(2)
    return last


@step("The end")
def last_dot_finishes(play: Play) -> None:
    """The player is finished when the last dot is collected, and not before."""
    total = len(dots_of(play))
    last = collect_all_but_one(play)
    expect(not play["player"].get_is_finished(), "The player is finished, but one dot is left.")
    collect(play, last, total)
    play.frames(2)
    is_finished = play["player"].get_is_finished()
    expect(is_finished, "Every dot is collected, but get_is_finished() is still False.")


@step("The end")
def shows_an_end_message(play: Play) -> None:
    """A finished player gets an end message."""

    def words() -> set[str]:
        return {re.sub(r"[\d\W]", "", text.text) for text in play.texts} - {""}

    play["player"].set_is_finished(False)
    play.frames()
    at_the_start, total = words(), len(dots_of(play))
    last = collect_all_but_one(play)
    before = at_the_start if play["player"].get_is_finished() else words()
    collect(play, last, total)
    play.frames(2)
    if not play["player"].get_is_finished():  # that is the fault of the check above
        play["player"].set_is_finished(True)
    play.frames(13)  # words that show only for a moment are no end message
    is_shown = play.wait_until(lambda: words() - before, 1.1)  # it may blink, or fade in
    expect(is_shown, "I collected the last dot, but I can see no new words in the window.")


@picture("A window with a name")
@picture("The player")
@picture("The dots")
@picture("The walls")
def at_the_start(play: Play) -> None:
    play.frames()


@picture("Moving through an endless world")
@picture("Dots that stay in the window")
def after_a_walk(play: Play) -> None:
    for arrows in [("right", "down"), ("right",), ("down",), ("right", "up")] * 2:
        play.hold(*arrows, frames=20)


@picture("Walls that stop the player")
def against_a_wall(play: Play) -> None:
    play.hold("down", frames=90)


@picture("Collecting and counting")
def with_some_collected(play: Play) -> None:
    for dot in dots_of(play)[:4]:
        bring(play, dot)
    play.frames()


@picture("The end")
def at_the_end(play: Play) -> None:
    bring(play, collect_all_but_one(play))
    play.frames(2)


@film
def a_walk_and_the_end(play: Play) -> None:
    play.wait(0.5)
    for arrows in "right", "right down", "left", "left up", "up", "right up", "down":
        play.hold(*arrows.split(), frames=30)
    dots = dots_of(play)
    for dot in dots:
        bring(play, dot)
        play.wait(2 / len(dots))
    play.wait(1.5)
