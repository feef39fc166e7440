"""The tables that quests are drawn from, and the TOML file in which a class writes them.

    items = ["helm", "rubber duck"]
    attributes = ["glory", "soggy socks"]

    [rewards]         # optional; only the kinds listed here are paid
    gold = [5, 25]    # the least and the most
    ammo = 4          # always 4

A CSV or typed table with the headings items and attributes works too: see lib/reading/columns.py.
Any other file with no = or [ in it is a plain list of items, one to a line.
Every mistake is a one-line ValueError that says where it is and what to change.
"""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from reprlib import repr as brief
from typing import Any

from lib.reading.columns import read_columns, read_list
from lib.reading.textfile import read_text
from lib.rewards import REWARD_KINDS

SHIPPED_TABLES = Path(__file__).parents[1] / "data" / "quests.toml"

MAX_FILE_BYTES = 250_000
MAX_NAMES = 1000  # in each list
MAX_NAME_LENGTH = 40  # characters
MAX_AMOUNT = 999

NAME_LISTS = ("items", "attributes")

TITLE = re.compile(r"\A(?:[^=\[\n]*\n)+")  # the lines above the first = or [
# Comments and plain strings come first so that curly quotes inside them are left alone.
# A quote that is never closed takes the rest of its line, so that no line is searched twice.
QUOTED = re.compile(
    r"""
      \#.* | "(?:\\.|[^"\\\n])*"? | '[^'\n]*'?
    | [“”„«\u2018’\u201a] (?: (?P<name>[^"\n]*?) [“”»\u2018’"'] (?=[ \t]*(?:[,\]\#]|$)) | .* )
    """,
    re.VERBOSE | re.MULTILINE,
)
# A quote that opens inside a name, and does not close there, is the start of the next name.
NEXT_NAME = re.compile(
    r"""
      (?<!\w) (?:[“„]\S|«) [^“”„«»"]* $
    | [,;’] \s? [\u2018\u201a] (?:[^\u2018\u201a’]|’\w)* $
    | [,”] \s ”\w
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Reward:
    """A kind of reward, with the least and the most of it that a quest pays."""

    kind: str
    least: int
    most: int

    def __post_init__(self) -> None:
        if self.kind not in REWARD_KINDS:
            raise ValueError(f"unknown reward {self.kind!r}: use {', '.join(REWARD_KINDS)}")
        for amount in (self.least, self.most):
            if type(amount) is not int or not 1 <= amount <= MAX_AMOUNT:  # isinstance allows True
                raise ValueError(
                    f"rewards.{self.kind}: use whole numbers from 1 to {MAX_AMOUNT} "
                    f"without quotes, as in {self.kind} = [5, 10]"
                )
        if self.least > self.most:
            raise ValueError(
                f"rewards.{self.kind}: put the smaller number first: [{self.most}, {self.least}]"
            )


DEFAULT_REWARDS = tuple(Reward(name, kind.least, kind.most) for name, kind in REWARD_KINDS.items())


@dataclass(frozen=True)
class Tables:
    """Items, attributes and rewards, checked to make at least two different quests."""

    items: Sequence[str]
    attributes: Sequence[str]
    rewards: Sequence[Reward] = DEFAULT_REWARDS

    def __post_init__(self) -> None:
        # A frozen dataclass can tidy its own fields only through object.__setattr__.
        object.__setattr__(self, "items", _tidy_names("items", self.items))
        object.__setattr__(self, "attributes", _tidy_names("attributes", self.attributes))
        object.__setattr__(self, "rewards", tuple(self.rewards))
        if not self.rewards or not all(isinstance(reward, Reward) for reward in self.rewards):
            raise ValueError("rewards: list at least one reward, such as gold = [5, 25]")
        first = self.rewards[0]
        if self.has_one_prize and set(self.rewards) == {first} and first.least == first.most:
            raise ValueError("items: these tables make only one quest: add a second item")

    @property
    def has_one_prize(self) -> bool:
        """Is there only one item and only one attribute?"""
        return len(self.items) == len(self.attributes) == 1

    def __deepcopy__(self, memo: object) -> "Tables":
        """Tables never change, so copies of a game can share them."""
        return self


def load_tables(path: str | Path) -> Tables:
    """Read a file of tables, or raise a ValueError that says what to change, and where."""
    text = read_text(path, MAX_FILE_BYTES)
    try:
        if columns := read_columns(text):
            return Tables(*columns)
        if "=" not in text and "[" not in text and (items := read_list(text)):
            return Tables(items, load_tables(SHIPPED_TABLES).attributes)
        return _make_tables(_parse_toml(text))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _make_tables(toml: dict[str, Any]) -> Tables:
    """Check the file's keys, and build the tables from their values."""
    for kind in REWARD_KINDS:
        if kind in toml:
            raise ValueError(f"{kind}: move this to the end, under a line that says [rewards]")
    _check_keys(toml, (*NAME_LISTS, "rewards"))
    rewards = _make_rewards(toml["rewards"]) if "rewards" in toml else DEFAULT_REWARDS
    for key in NAME_LISTS:
        if key not in toml:
            raise ValueError(f'{key} is missing: add a line such as {key} = ["one", "two"]')
    return Tables(toml["items"], toml["attributes"], rewards)


def _make_rewards(section: object) -> tuple[Reward, ...]:
    """Build the rewards of a [rewards] section, always in the same order."""
    if not isinstance(section, dict):
        raise ValueError("rewards: write a line [rewards], then lines such as gold = [5, 25]")
    for key in NAME_LISTS:
        if key in section:
            raise ValueError(f"rewards.{key}: move {key} above the line [rewards]")
    _check_keys(section, list(REWARD_KINDS))
    rewards = []
    for kind in sorted(section, key=list(REWARD_KINDS).index):
        amounts = section[kind] if isinstance(section[kind], list) else [section[kind]]
        if len(amounts) not in (1, 2):
            raise ValueError(f"rewards.{kind}: give the least and the most, as in [5, 10]")
        rewards.append(Reward(kind, amounts[0], amounts[-1]))
    return tuple(rewards)


def _check_keys(keys: Iterable[str], known: Sequence[str]) -> None:
    """Refuse an unknown key, and suggest the one that was probably meant."""
    for key in keys:
        if key not in known:
            close = difflib.get_close_matches(key.lower(), known, n=1)
            advice = f"did you mean {close[0]}?" if close else f"use one of {', '.join(known)}"
            raise ValueError(f"unknown key {brief(key)}: {advice}")


def _tidy_names(key: str, names: object) -> tuple[str, ...]:
    """Return the names in order, each once, however it is capitalised."""
    if not isinstance(names, list | tuple) or not names:
        raise ValueError(f'{key}: give a list of at least one name, as in {key} = ["one", "two"]')
    if len(names) > MAX_NAMES:
        raise ValueError(f"{key}: {len(names):,} names are too many: keep at most {MAX_NAMES:,}")
    unique: dict[str, str] = {}
    for number, typed in enumerate(names, start=1):
        name = _tidy_name(typed, place=f"{key}, name {number} ({brief(typed)})")
        unique.setdefault(name.casefold(), name)
    return tuple(unique.values())


def _tidy_name(typed: object, place: str) -> str:
    """Return the name with single spaces and joined accents, if the game can show it."""
    if not isinstance(typed, str):
        raise ValueError(f'{place}: write each name as text in quotes, such as "helm"')
    if any(unicodedata.category(character) == "Cc" for character in typed):
        raise ValueError(f"{place}: remove the tab, line break or other control character")
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not any(character.isprintable() for character in name.replace(" ", "")):
        raise ValueError(f"{place}: this name is blank: fill it in or remove it")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"{place}: shorten it to {MAX_NAME_LENGTH} characters or fewer")
    return name


def _parse_toml(text: str) -> dict[str, Any]:
    """Read TOML as a class types it: perhaps with a title, curly quotes or no-break spaces."""
    text = re.sub(r"[^\S\n\t]", " ", text)  # no-break and other unusual spaces
    text = text.rstrip().removesuffix("```")  # the end of a block copied from a web page
    text = TITLE.sub(lambda title: "\n" * title[0].count("\n"), text)  # keeps the line numbers
    text = QUOTED.sub(_straighten, text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_explain(str(error), text)) from None
    except (RecursionError, ValueError):
        raise ValueError("a list is too deep or a number too long: shorten it") from None


def _straighten(found: re.Match[str]) -> str:
    """Give a name straight quotes, unless it is really two names."""
    quoted = f'"{found["name"]}"' if found["name"] else found[0]
    if not quoted.startswith("#") and NEXT_NAME.search(quoted[1:-1]):
        line = found.string.count("\n", 0, found.start()) + 1
        raise ValueError(f'line {line}: two names have run together: write them as "one", "two"')
    return quoted


def _explain(complaint: str, text: str) -> str:
    """Turn one of tomllib's complaints into a line number and what to change."""
    place = re.search(r"at line (\d+)", complaint)
    line = place[1] if place else text.rstrip().count("\n") + 1
    if "overwrite" in complaint or "twice" in complaint:
        advice = "this key is here twice: join the two into one"
    elif "Unclosed array" in complaint:
        advice = "a comma, a quote or the closing ] is missing here or just above: add it"
    elif "\\' in a string" in complaint:
        advice = "a name has a backslash: remove it"
    else:
        advice = (
            'write key = ["name", "name"] or gold = [5, 25], closing every quote and [, '
            "and begin any other line with #"
        )
    return f"line {line}: {advice}"
