"""Checks of clamping, collecting, the count and the end."""

import math
import re
from typing import Any

from classroom.homework import WrongAnswerError, expect, step
from classroom.testing.drawn import Drawn
from classroom.testing.playing import Play

from .drawing import THRESHOLD, distance_to_player, is_at_the_top
from .walking import ARROWS, dots_of, leave_the_start, one_frame, park_dots


def expect_clamped(play: Play, place: tuple[int, int], wanted: tuple[int, int]) -> None:
    dots = dots_of(play)
    for dot in dots:
        dot.posx, dot.posy = place
        dot.set_is_visible(True)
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
        gap = distance_to_player(play, dots[2])  # a sketch may pull a dot in before it measures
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
    for arrows in [("right", "down"), *([arrow] for arrow in ARROWS)]:
        for _ in range(60):  # far enough to meet a wall, where a step may be cut short
            steps |= {round(abs(part), 2) for part in one_frame(play, *arrows)} - {0}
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
    gap = distance_to_player(play, dot)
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
            dot.posx, dot.posy = play["player"].posx, play["player"].posy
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
    expect(
        any(is_at_the_top(play, text) and text.box.right > play.width * 2 / 3 for text in texts),
        f"{when} the count is there, but not at the top right.",
    )


@step("Collecting and counting")
def shows_the_count(play: Play) -> None:
    """The top right corner shows `collected`."""
    leave_the_start(play)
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
    expect(
        play["player"].get_is_finished(),
        "Every dot is collected, but get_is_finished() is still False.",
    )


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
    for _ in range(6):  # the message may blink, or fade in
        play.frames(13)
        if words() - before:
            return
    raise WrongAnswerError("I collected the last dot, but I can see no new words in the window.")
