"""Seeds: the same word or number gives the same world on every computer."""

import random
import unicodedata
from datetime import date
from numbers import Integral

__all__ = ["Seed", "make_rng", "pick_seed"]

Seed = int | str

LONGEST_SEED = 24  # characters that a player may type; more would not fit on screen

# Short, easy to spell, and none ends in an l or an o that could look like a digit.
WORDS = (
    "acorn", "amber", "apple", "berry", "cedar", "cloud", "comet", "daisy",
    "ember", "fern", "finch", "fox", "frog", "honey", "kite", "lemon",
    "maple", "melon", "mint", "moon", "moss", "otter", "panda", "peach",
    "plum", "raven", "river", "robin", "star", "tiger", "tulip", "zebra",
)  # fmt: skip


def make_rng(seed: Seed | None, *purpose: object) -> random.Random:
    """Return a random generator that depends only on the seed and the purpose.

    Each purpose, as in `make_rng(seed, "level", 3)`, has its own random numbers, so using one
    more in level 2 cannot change level 3. With a seed of None, the numbers differ every time.
    """
    if seed is None:
        return random.Random()
    parts = [spelling(seed), *(str(part) for part in purpose)]
    # Random scrambles bytes with SHA-512, which, unlike hash(), is the same in every run.
    return random.Random("\0".join(parts).encode("utf-8", "backslashreplace"))


def pick_seed() -> str:
    """Return a new seed, such as 'maple42', that is easy to copy from a projector."""
    rng = random.Random()
    return f"{rng.choice(WORDS)}{rng.randint(10, 99)}"


def daily_seed() -> str:
    """Return today's date, such as '2030-01-31', which is the same seed for a whole class."""
    return date.today().isoformat()


def spelling(seed: object) -> str:
    """Return one spelling for all the ways in which people type the same seed."""
    if isinstance(seed, bool) or not isinstance(seed, Integral | str):
        raise TypeError(f"a seed is a whole number or a word, such as 7 or 'maple', not {seed!r}")
    # An accented letter can be stored as one character or as two; NFKC picks one form.
    word = unicodedata.normalize("NFKC", str(seed)).casefold().strip()
    if not word:
        raise ValueError("the seed is empty: give a whole number or a word, such as 7 or 'maple'")
    return word
