"""Checks of collecting, the count and the end."""

import re
from typing import Any

from classroom.homework import expect, step
from classroom.testing.playing import Play

from .drawing import (
    THRESHOLD,
    distance_to_player,
    is_at_the_top,
)
from .walking import dots_of, park_dots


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
    """A dot turns invisible when it is nearer to the player than 4 pixels, and not before."""
    dots = fresh_dots(play)
    for dot, offset in zip(dots, [(3.9, 0), (-2, -3)], strict=False):
        bring(play, dot, *offset)
        expect(
            not dot.get_is_visible(), f"I put a dot {offset} from the player. It is still visible."
        )
    for offset in (4, 0), (0, -5), (-3, 3), (0, 100):
        bring(play, dots[2], *offset)
        gap = distance_to_player(play, dots[2])  # a sketch may pull a dot in before it measures
        expect(
            dots[2].get_is_visible() or gap < THRESHOLD, f"A dot {gap:.1f} pixels away vanished."
        )
        dots[2].set_is_visible(True)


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


@step("Collecting and counting")
def shows_the_count(play: Play) -> None:
    """The count is at the top right."""
    for count, dot in enumerate(fresh_dots(play)[:3], 1):
        bring(play, dot)
        play.frames()
        texts = [text for text in play.texts if re.search(rf"(?<!\d)0*{count}(?!\d)", text.text)]
        expect(texts, f"I brought {count} of the dots to the player, but no text says {count}.")
        expect(
            any(
                is_at_the_top(play, text) and text.box.right > play.width * 2 / 3 for text in texts
            ),
            "The count is there, but not at the top right.",
        )


def collect_all_but_one(play: Play) -> Any:
    *others, last = fresh_dots(play)
    for dot in others:
        bring(play, dot)
    play.frames(2)
    return last


@step("The end")
def last_dot_finishes(play: Play) -> None:
    """The player is finished when the last dot is collected, and not before."""
    last = collect_all_but_one(play)
    expect(not play["player"].get_is_finished(), "The player is finished, but one dot is left.")
    bring(play, last)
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

    last = collect_all_but_one(play)
    before = words()
    bring(play, last)
    play.frames(30)
    expect(words() - before, "No new words appeared on the screen when I collected the last dot.")
