"""Notice a name that is nearly the one that the task asks for."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

LIKENESS = 0.8  # from 0 to 1; posx and posy are less alike than this
WHICH_ONE = re.compile(r"\d+|[xyz]$")  # as in score1 and score2, or ball_x and ball_y


def plain(name: str) -> str:
    """The same for get_is_finished and getIsFinished, or for "The paddle" and "the  Paddle."."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def is_another_thing(wanted: str, name: str) -> bool:
    """However alike they look, ball_x is no slip for ball_y, nor for the constant BALL_R."""
    first, second = plain(wanted), plain(name)
    is_a_pair = WHICH_ONE.sub("#", first) == WHICH_ONE.sub("#", second)
    is_get_and_set = {first[:3], second[:3]} == {"get", "set"}
    return first != second and (is_a_pair or is_get_and_set or wanted.isupper() != name.isupper())


def nearest(wanted: str, names: Iterable[str]) -> str | None:
    """The name that is nearly the wanted one, if any is."""
    choices = [name for name in names if name != wanted and not is_another_thing(wanted, name)]
    spellings = {plain(name): name for name in sorted(choices)}
    matches = get_close_matches(plain(wanted), spellings, 1, LIKENESS)
    return spellings[matches[0]] if matches else None


def near_miss(wanted: str, names: Iterable[str]) -> str:
    """A sentence to add to some advice, if the student has nearly the name that is wanted."""
    return f" You wrote {name}: rename it to {wanted}." if (name := nearest(wanted, names)) else ""


def suggestion(written: str, names: Iterable[str]) -> str:
    """A sentence to add to some advice, if what was written is nearly one of the real names."""
    return f" Did you mean {name}?" if (name := nearest(written, names)) else ""
