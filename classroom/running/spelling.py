"""Notice a name that is nearly the one that the task asks for."""

from collections.abc import Iterable
from difflib import get_close_matches

LIKENESS = 0.8  # from 0 to 1; posx and posy are less alike than this


def plain(name: str) -> str:
    """The same for get_is_finished and getIsFinished, or for "The paddle" and "the  Paddle."."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def nearest(wanted: str, names: Iterable[str]) -> str | None:
    """The name that is nearly the wanted one, if any is."""
    spellings = {plain(name): name for name in sorted(names) if name != wanted}
    # A getter and a setter differ by one letter, but neither is a slip for the other.
    opposite = {"get": "set", "set": "get"}.get(wanted[:3])
    choices = [name for name in spellings if name[:3] != opposite]
    matches = get_close_matches(plain(wanted), choices, 1, LIKENESS)
    return spellings[matches[0]] if matches else None


def near_miss(wanted: str, names: Iterable[str]) -> str:
    """A sentence to add to some advice, if the student has nearly the name that is wanted."""
    return f" You wrote {name}: rename it to {wanted}." if (name := nearest(wanted, names)) else ""


def suggestion(written: str, names: Iterable[str]) -> str:
    """A sentence to add to some advice, if what was written is nearly one of the real names."""
    return f" Did you mean {name}?" if (name := nearest(written, names)) else ""
