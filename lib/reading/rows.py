"""Find the rows of a typed map: where its title ends, and how far apart its tiles stand.

A row must never be lost. So a line that could be a row counts as one, even with a typing
mistake in it. The code that reads the rows then reports the mistake.
"""

import math
import re
from collections.abc import Set
from itertools import pairwise

SOLID_WALL = re.compile(r"#+|#( #)+")
THREE_LETTERS = re.compile(r"\w{3}")
WORD = re.compile(r"(?<!\S)([A-Z]?[a-z]{2,}|[A-Z]{3,})\d*\b")  # Cave, cave or CAVE, but not bfB
CELLS = "0", "1", "#"  # what the cells of a spreadsheet may hold
TITLE_ADVICE = "if this line is a title, write it in words and leave an empty line below it"


def first_row(lines: list[str], symbols: Set[str]) -> int:
    """Return the index of the map's first row. Above it are only titles and blank lines."""
    sure = next((i for i, line in enumerate(lines) if _is_surely_a_row(line, symbols)), len(lines))
    row = lines[sure] if sure < len(lines) else ""  # the lines above are compared with this one
    under_wall = SOLID_WALL.fullmatch(row[margin(lines[sure:]) :].rstrip())
    last_gap = max((index for index in range(sure) if not lines[index]), default=0)
    for index, line in enumerate(lines[:sure]):
        cut_off = bool(under_wall) or index < last_gap
        if line.strip() and not _is_title(line, row, symbols, cut_off):
            return index
    return sure


def only_letters(line: str) -> bool:
    return "".join(line.split()).isalpha()


def margin(rows: list[str]) -> int:
    """Return the indentation that all the rows share."""
    return min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)


def spacing(rows: list[str]) -> int:
    """Count the columns from one symbol to the next: 1 in `#.#`, and 2 in `# . #`."""
    columns = {col for row in rows for col, symbol in enumerate(row) if not symbol.isspace()}
    return math.gcd(*columns) or 1


def spreadsheet_rows(lines: list[str]) -> dict[int, str]:
    """Return each row of a CSV maze by its line number, without the title and empty columns."""
    table: dict[int, list[str]] = {}
    for number, line in enumerate(lines, start=1):
        cells = re.split(r" *[,;\t] *| +", line.replace('"', "").lstrip(" ").rstrip(",;\t "))
        filled = [cell for cell in cells if cell]
        tiles = [cell for cell in filled if cell in CELLS]
        is_title = not table and re.search(r"[^\W\d]{2}", line) and len(tiles) <= len(filled) / 2
        if filled and not is_title:
            table[number] = cells
    # An empty line after every row is only double spacing. Any other may be a row that was lost.
    if any(below - above != 2 for above, below in pairwise(table)):
        for above, below in pairwise(table):
            if below > above + 1:
                raise ValueError(f"line {above + 1}: this row is empty: fill it in, or remove it")
    left = min((cells.index(next(filter(None, cells))) for cells in table.values()), default=0)
    for number, cells in table.items():
        if wrong := [cell for cell in cells[left:] if cell not in CELLS]:
            found = repr(wrong[0][:20]) if wrong[0] else "an empty cell"
            raise ValueError(f"line {number}: change {found} to 1 for wall or 0 for floor")
    return {number: "".join(cells) for number, cells in table.items()}


def _is_surely_a_row(line: str, symbols: Set[str]) -> bool:
    marks = "".join(line.split())
    return bool(marks) and set(marks) <= symbols and not only_letters(marks)


def _is_title(line: str, row: str, symbols: Set[str], cut_off: bool) -> bool:
    """Is this line above `row` a title? `cut_off` means a gap or a solid wall is between."""
    marks = "".join(line.split())
    known = sum(mark in symbols for mark in marks)
    has_tiles = "#" in line or "." in line
    if known == len(marks):  # such as "Ace", which could be a door and two keys
        return cut_off and bool(THREE_LETTERS.search(line))
    if cut_off:
        return bool(THREE_LETTERS.search(line)) or not has_tiles
    as_long = len(line.rstrip()) == len(row.rstrip())
    if as_long and marks.startswith("#") and marks == line.strip():
        return False
    if known <= len(marks) / 2:
        return True
    could_be_a_typo = as_long and known == len(marks) - 1
    return bool(WORD.search(line)) and not could_be_a_typo
