"""The columns of marks.csv, and what a spreadsheet may do to its cells."""

import re
from unicodedata import normalize

from classroom.homework.mark.rows import number, step_key
from classroom.running.spelling import plain

Cells = dict[str, str]  # one row, by the keys of its columns

OURS = "student", "id", "file", "task", "mark", "out_of", "note"
TEACHERS = "teacher_mark", "teacher_comment"
STEP_HEADING = re.compile(r"(?:.+ )??step \d+: (.+)", re.IGNORECASE)
FORMULA = r"(?= *[=+@-])"  # a spreadsheet would run a cell that begins like this


def column_key(heading: str, index: int) -> str:
    known = {plain(name): name for name in (*OURS, *TEACHERS)}
    if step := STEP_HEADING.fullmatch(heading.strip()):
        return step_key(step[1])
    return known.get(plain(heading), heading.strip() or f"column {index + 1}")


def quoted(text: str) -> str:
    return re.sub(f"^{FORMULA}", "'", text)


def unquoted(text: str) -> str:
    return re.sub(f"^'{FORMULA}", "", text.strip())


def is_same(saved: str, original: str) -> bool:
    """A spreadsheet may turn 007 into 7, 7.5 into 7,50, and a letter that it lacks into ?."""
    if number(saved) is not None:
        return number(saved) == number(original)
    saved, original = normalize("NFC", saved), normalize("NFC", original)
    return len(saved) == len(original) and all(
        now == before or (now == "?" and not before.isascii())
        for now, before in zip(saved, original, strict=True)
    )
