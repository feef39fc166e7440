"""Notice a name that is nearly the one that the task asks for."""

from collections.abc import Iterable
from difflib import get_close_matches

LIKENESS = 0.8  # from 0 to 1; posx and posy are less alike than this


def plain(name: str) -> str:
    """The same for get_is_finished and getIsFinished."""
    return name.replace("_", "").lower()


def near_miss(wanted: str, names: Iterable[str]) -> str:
    """A sentence to add to some advice, if one of the names is nearly the wanted one."""
    spellings = {plain(name): name for name in sorted(names) if name != wanted}
    # A getter and a setter differ by one letter, but neither is a slip for the other.
    opposite = {"get": "set", "set": "get"}.get(wanted[:3])
    choices = [name for name in spellings if name[:3] != opposite]
    for match in get_close_matches(plain(wanted), choices, 1, LIKENESS):
        return f" You wrote {spellings[match]}: rename it to {wanted}."
    return ""
