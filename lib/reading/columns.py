"""Read the items and the attributes of quests from a table's columns or from a plain list."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

Row = tuple[int, list[str]]  # a line's number, and its cells

SEPARATORS = ",;\t"
TOML_LIST = re.compile(r"^\W*(items|attributes)\W*=", re.MULTILINE)
NOTE = re.compile(r"^\s*#.*|\s#(\s.*|$)")  # but "C# manual" and "potion #9" are whole names
# A ruled line, such as |---|---|, or the ``` that goes round a block on a web page.
RULE = re.compile(r"(?=.*[-=_─━═])[-=_+:|\s─-╿]{3,}|\s*```\w*\s*")
BAR = re.compile(r"(?<!\\)[|│┃║¦\uff5c]")  # in Markdown, \| is part of a name
EMPHASIS = re.compile(r"^(\*{1,3}|_{1,2}|`)([^*_`]+)\1$")  # Markdown's **bold** and the like
SPACED_CELL = re.compile(r"\S+(?:\s\S+)*")  # it ends at two spaces
WORD = re.compile(r"\S+")

WIDE_GAP = re.compile(rf"{BAR.pattern}|\S\s{{3,}}\S")
NOT_ONE_NAME = re.compile(
    r"""
      [,;:\t"“{]                # columns or quotes
    | ^(?:[-*•]|\d+[.)])\s      # a bullet
    | \s\d[\d.]*\s+\d[\d.]*$    # numbers after the name
    """,
    re.VERBOSE,
)
# Two spaces, a dash or a number may be part of one name. On most lines, they are a column.
MAYBE_A_COLUMN = re.compile(r"\s\s|\s[-\u2013—/]\s|(?<!\S)[-+($£€]?\d\S*")
NUMBER = re.compile(r"\W*\d[\d\W]*")  # digits and no letters, such as 12, $2.50 or 1-3
MOST_LINES = 2 / 3
ONE_ON_EACH_LINE = (
    "write one item on each line, with no | or other marks, "
    "or give a table's columns the headings items and attributes, "
    'or write lists such as items = ["one", "two"]'
)


def read_columns(text: str) -> tuple[list[str], list[str]] | None:
    """Return the names under the headings "items" and "attributes", or None if it has none."""
    if TOML_LIST.search(text):
        return None
    lines = text.rstrip().removesuffix("```").split("\n")  # ``` ends a block from a web page
    for top, line in enumerate(lines, start=1):
        for separator in SEPARATORS:
            if headings := _headings(line.split(separator)):
                return _names(headings, _csv_rows(lines, top, separator), top)
    for top, line in enumerate(lines, start=1):
        if headings := _headings(_between_bars(line, _starts_with_bar(line))):
            return _names(headings, _barred_rows(lines, top), top)
    for cell in (SPACED_CELL, WORD):
        for top, line in enumerate(lines, start=1):
            if not NOTE.match(line) and (headings := _headings(cell.findall(line))):
                return _names(headings, _spaced_rows(lines, top, cell), top)
    return None


def read_list(text: str) -> list[str]:
    """Return one item from each line. Skip empty lines, notes and the heading "items"."""
    items: dict[int, str] = {}
    attributes_line = None
    for number, line in enumerate(text.split("\n"), start=1):
        name = NOTE.sub("", line).strip()
        if _heading(name or line.strip("# ")) == "attribute":
            attributes_line = number
        if not name or RULE.fullmatch(name) or _heading(name) == "item":
            continue
        if attributes_line:
            raise ValueError(
                f"line {attributes_line}: a plain list holds only items: to give attributes too, "
                "put the two lists side by side in a spreadsheet and save it as CSV"
            )
        if NOT_ONE_NAME.search(name) or WIDE_GAP.search(name):
            raise ValueError(f"line {number}: {ONE_ON_EACH_LINE}")
        if NUMBER.fullmatch(name):
            raise ValueError(
                f"line {number}: {name[:20]} is a number, not the name of an item: remove it, "
                'or write lists such as items = ["one", "two"]'
            )
        items[number] = name
    unclear = [number for number, name in items.items() if MAYBE_A_COLUMN.search(name)]
    # "key 1" and "key 2" count once, because only their numbers tell them apart.
    different = {MAYBE_A_COLUMN.sub("", items[number]) for number in unclear}
    if len(different) >= max(2, MOST_LINES * len(items)):
        raise ValueError(f"line {unclear[0]}: this may be one name or columns: {ONE_ON_EACH_LINE}")
    return list(items.values())


def _heading(cell: str) -> str:
    """Return "item" for "Items:", "**ITEM**" and so on."""
    return cell.strip().strip('":*_` ').lower().removesuffix("s")


def _headings(cells: list[str]) -> list[str]:
    """Return the cells as headings if they have the two that we need, or else an empty list."""
    headings = [_heading(cell) for cell in cells]
    return headings if "item" in headings and "attribute" in headings else []


def _names(headings: list[str], rows: Iterable[Row], top: int) -> tuple[list[str], list[str]]:
    """Collect the items and the attributes. The headings are on line `top`."""
    names: dict[str, list[str]] = {"item": [], "attribute": []}
    for number, row in rows:
        for column, cell in enumerate(row):
            heading = headings[column] if column < len(headings) else ""
            if cell.strip() and not heading:
                raise ValueError(
                    f"line {number}: column {column + 1} has no heading: give it one or empty it, "
                    "or, in CSV, put quotes around a name that has a comma or a semicolon in it"
                )
            if cell.strip() and heading in names and _heading(cell) != heading:
                names[heading].append(" ".join(cell.split()))
    for heading, found in names.items():
        if not found:
            raise ValueError(f"line {top}: write at least one name under the heading {heading}s")
        if all(NUMBER.fullmatch(name) for name in found):
            raise ValueError(
                f"line {top}: there are only numbers under the heading {heading}s: "
                "put that heading above the column of names"
            )
    return names["item"], names["attribute"]


def _csv_rows(lines: list[str], top: int, separator: str) -> Iterator[Row]:
    """The rows of a spreadsheet."""
    text = io.StringIO("\n".join(lines[top:]))
    rows = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            number = top + rows.line_num
            if RULE.fullmatch(" ".join(row)):
                continue
            if len(row) == 1 and WIDE_GAP.search(row[0]):
                raise ValueError(f"line {number}: put {separator!r} between the columns")
            yield number, row
    except csv.Error:
        raise ValueError(
            f"line {top + rows.line_num}: a quote is wrong here or above: "
            "save the file again from the spreadsheet, as CSV"
        ) from None


def _barred_rows(lines: list[str], top: int) -> Iterator[Row]:
    """The rows of a table with | between its columns, as in Markdown."""
    has_edge = _starts_with_bar(lines[top - 1])
    for number, line in _typed_lines(lines, top):
        if not BAR.search(line):
            raise ValueError(f"line {number}: put | between the columns, or begin a note with #")
        cells = _between_bars(line, has_edge)
        if any(re.fullmatch(r'\s*"[^"]*', cell) for cell in cells):
            raise ValueError(f"line {number}: a quote is not closed: close it or remove it")
        yield number, [_plain(cell) for cell in cells]


def _spaced_rows(lines: list[str], top: int, cell: re.Pattern[str]) -> Iterator[Row]:
    """The rows of a table with spaces between its columns. A short row must be lined up."""
    starts = [heading.start() for heading in cell.finditer(lines[top - 1].expandtabs())]
    # A column ends where the next one starts.
    ends = dict(zip(starts, [*starts[1:], float("inf")], strict=True))
    for number, line in _typed_lines(lines, top):
        line = re.sub(r"\s#\s.*", "", line).expandtabs()  # without a note at its end
        found = {each.start(): each[0] for each in cell.finditer(line)}
        is_full = len(found) == len(starts) and min(found) < starts[1]
        is_lined_up = all(start + len(name) < ends.get(start, 0) for start, name in found.items())
        if BAR.search(line) or not (is_full or (is_lined_up and cell is SPACED_CELL)):
            raise ValueError(
                f"line {number}: it is not clear which column each word is in: "
                f"put | between the columns on every line, from the headings on line {top} down"
            )
        row = found.values() if is_full else [found.get(start, "") for start in starts]
        yield number, [_plain(name) for name in row]


def _typed_lines(lines: list[str], top: int) -> Iterator[tuple[int, str]]:
    """The lines below the headings, without empty lines, ruled lines and notes."""
    for number, line in enumerate(lines[top:], start=top + 1):
        is_note = re.match(r"\s*#+(\s|$)", line)  # but "#1 hat" is a name
        if line.strip() and not is_note and not RULE.fullmatch(line):
            yield number, line


def _starts_with_bar(line: str) -> bool:
    return bool(BAR.match(line.lstrip()))


def _between_bars(line: str, has_edge: bool) -> list[str]:
    """Split a line at its bars. A bar that is the table's left edge does not start a column."""
    cells = BAR.split(line)
    return cells[1:] if has_edge and _starts_with_bar(line) else cells


def _plain(cell: str) -> str:
    """Return a typed cell without its marks. A dash by itself is an empty cell."""
    name = re.sub(r'^"([^"]*)"$', r"\1", EMPHASIS.sub(r"\2", cell.strip())).strip()
    return name.replace("\\|", "|") if name.strip("-\u2013—") else ""
