"""Find the rows of a typed map: where its title ends, and how far apart its tiles stand.

A row must never be lost, so a line that could be one counts as one, even with a mistake in it.
"""

import math
import re
from collections.abc import Set
from itertools import pairwise
from statistics import mode

SOLID_WALL = re.compile(r"#+|#( #)+")
THREE_LETTERS = re.compile(r"\w{3}")
WORD = re.compile(r"(?<!\S)([A-Z]?[a-z]{2,}|[A-Z]{3,})\d*\b")  # Cave, cave or CAVE, but not bfB
SEPARATED = re.compile(r"[^\s,;|] *[,;\t|]|^(?=.*[01])[01#*]( +[\w#*])+$")  # #,#,# or 1 0 1
LIST_ROW = r"""[\[{(][^][{}()]*+[]})]|"[^"\n]{2,}+"|'[^'\n]{2,}+'"""  # [1, 0, 1] or "#.#"
CELL = re.compile(r"""["'].["']|[^\s,.]+""")  # in a list such as ['#', ' '] or [1. 0.]
COMMENT = r"(?:#|//).*+"
GAP = rf"(?:[\s,]|{COMMENT})*+"  # what may stand between the rows of a list
LIST = re.compile(rf"(?m)(?:[\[{{(]|^(?=\[))((?:{GAP}(?:{LIST_ROW})){{3,}}+){GAP}[]}})]")
TITLE_ADVICE = "if this line is a title, write it in words and leave an empty line below it"


def first_row(lines: list[str], symbols: Set[str]) -> int:
    """Return the index of the map's first row. Above it are only titles and blank lines."""
    bare = enumerate("".join(line.split()) for line in lines)
    sure = next((i for i, m in bare if m and set(m) <= symbols and not m.isalpha()), len(lines))
    row = lines[sure] if sure < len(lines) else ""  # the lines above are compared with this one
    under_wall = SOLID_WALL.fullmatch(row[margin(lines[sure:]) :].rstrip())
    last_gap = max((index for index in range(sure) if not lines[index]), default=0)
    for index, line in enumerate(lines[:sure]):
        if line.strip() and not _is_title(line, row, symbols, bool(under_wall) or index < last_gap):
            return index
    return sure


def margin(rows: list[str]) -> int:
    """Return the indentation that all the rows share."""
    return min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)


def lined_up(rows: list[str], top: int) -> tuple[list[str], int]:
    """Return the rows without their indent, and its width. Pasting can shift the first row."""
    left, width = margin(rows[1:]), max((len(row.rstrip()) for row in rows[1:]), default=0)
    side = mode([row[left : left + 1].strip(" .") for row in rows[1:]] or [""])  # the left wall
    shift = left - margin(rows[:1])
    if len(rows) > 2 and side and (abs(shift) > 1 or (shift and len(rows[-1].rstrip()) == width)):
        if left + len(rows[0].strip()) == width:
            rows = [" " * left + rows[0].strip(), *rows[1:]]
        elif shift > 0 and side in rows[0] and len(rows[0].rstrip()) < width:
            raise ValueError(f"line {top + 1}: indent this row as far as the rows below it")
    left = margin(rows)
    return [row[left:] for row in rows], left


def spacing(rows: list[str]) -> int:
    """Count the columns from one symbol to the next: 1 in `#.#`, and 2 in `# . #`."""
    columns = {col for row in rows for col, symbol in enumerate(row) if not symbol.isspace()}
    return math.gcd(*columns) or 1


def lines_of(text: str) -> list[str]:
    """Split a text into lines. Of a list in JSON, Python or numpy, keep only the rows."""
    text = re.sub(r"\\u(2[0-9a-f]{3})", lambda code: chr(int(code[1], 16)), text)  # JSON's █
    lists = [*LIST.finditer(f"[{text}\n]")]  # the outer brackets may be missing
    if len(lists) > 1:
        raise ValueError("there are several lists of rows here: keep only the maze")
    if not lists:
        return text.split("\n")
    rows = [row for row in re.findall(f"({LIST_ROW})|{COMMENT}", lists[0][1]) if row]
    above = [""] * text.count("\n", 0, text.find(rows[0], lists[0].start()))
    return above + [r[1:-1] if r[0] in "'\"" else ",".join(CELL.findall(r[1:-1])) for r in rows]


def separated_rows(lines: list[str]) -> dict[int, str]:
    """Return the rows by their line numbers, if commas or the like stand between the tiles."""
    text = re.sub("(?i)true", "1", re.sub("(?i)false", "0", "\n".join(lines)))
    lines = re.sub("[\"']", "", text).replace("-1", "*").split("\n")  # one symbol for each tile
    last = lines[-1].strip()
    if not SEPARATED.search(last) and not (" #" in last and re.search(r"# [01]( [#01])+", text)):
        return {}
    table: dict[int, list[str]] = {}
    for number, line in enumerate(lines, start=1):
        cells = re.split(r" *[,;\t|] *| +", line.lstrip(" ").rstrip(",;\t| "))
        filled = [cell for cell in cells if cell]
        tiles = sum(len(cell) == 1 and cell in last for cell in filled)
        is_title = not table and re.search(r"[^\W\d]{2}", line) and tiles <= len(filled) / 2
        if filled and not is_title:
            table[number] = cells
    # An empty line after every row is only double spacing. Any other may be a row that was lost.
    steps = {above: below - above for above, below in pairwise(table)}
    if set(steps.values()) != {2} and (gaps := [above for above in steps if steps[above] > 1]):
        fix = "fill it in, or remove it and any text below the maze"
        raise ValueError(f"line {gaps[0] + 1}: this row is empty: {fix}")
    left = min((cells.index(next(filter(None, cells))) for cells in table.values()), default=0)
    widths = [len(cells) for cells in table.values()] or [0]
    # Empty cells are the floor only in a rectangle that has no other floor.
    blank = widths[0] == widths[-1] and not any({"0", "."} & set(row) for row in table.values())
    for number, cells in table.items():
        cells += [""] * (widths[0] - len(cells)) * blank
        if wrong := [cell for cell in cells[left:] if len(cell) > 1 or not (cell or blank)]:
            found = repr(wrong[0][:20]) if wrong[0] else "an empty cell"
            fix = f"change {found} to one symbol, or remove any text below the maze"
            raise ValueError(f"line {number}: {fix}")
    return {number: "".join(cell or " " for cell in row[left:]) for number, row in table.items()}


def _is_title(line: str, row: str, symbols: Set[str], cut_off: bool) -> bool:
    """Is this line above `row` a title? `cut_off` means a gap or a solid wall is between."""
    marks = "".join(line.split())
    known = sum(mark in symbols for mark in marks)
    if known == len(marks):  # such as "Ace", which could be a door and two keys
        return cut_off and bool(THREE_LETTERS.search(line))
    if cut_off:
        return bool(THREE_LETTERS.search(line)) or not ("#" in line or "." in line)
    as_long = len(line.rstrip()) == len(row.rstrip())
    if as_long and marks.startswith("#") and marks == line.strip():
        return False
    could_be_a_typo = as_long and known == len(marks) - 1
    return known <= len(marks) / 2 or (bool(WORD.search(line)) and not could_be_a_typo)
