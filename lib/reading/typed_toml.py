"""Read TOML as a class types it: perhaps with a title, curly quotes or no-break spaces."""

import re
import tomllib
from typing import Any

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


def parse_toml(text: str) -> dict[str, Any]:
    """Return the keys and values, or raise a ValueError that names the line to change."""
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
