"""Find what the teacher has typed in marks.csv.

We remember what we wrote in each row. Whatever differs from that was typed by the teacher, and is
kept in the row's record too, so that it outlasts a resubmission or a deleted row.
"""

import html
import re
from pathlib import Path
from unicodedata import normalize

from classroom.homework.mark.cells import OURS, Cells, is_same
from classroom.homework.mark.results import Record

OWN_NOTE = "your note"  # the column that takes what a teacher has typed in our `note`


def owner_of(cells: Cells, records: list[Record]) -> Record | None:
    """A record may have got another name or its task since this row was written."""
    now = [(each, {"student": each.student, "id": each.id, "task": each.task}) for each in records]
    before = [(each, version) for each in records for version in each.written]
    for is_alike in is_exactly, is_nearly:
        for known in now, before:
            if found := [each for each, names in known if each.written and is_alike(cells, names)]:
                return found[0] if all(each is found[0] for each in found) else None
    return None


def is_exactly(cells: Cells, names: Cells) -> bool:
    return all(cells.get(key, names[key]) == names[key] for key in ("student", "id", "task"))


def is_nearly(cells: Cells, names: Cells) -> bool:
    """The id is enough. With no id, the name or the file will do."""
    if not is_same(cells.get("task", names["task"]), names["task"]):
        return False
    keys = ["id"] if cells.get("id") else ["student", "file"]
    return any(cells.get(key) and is_same(cells[key], names.get(key, "")) for key in keys)


def version_behind(cells: Cells, record: Record) -> Cells:
    """What we wrote in this row. A spreadsheet that stayed open may save an earlier version."""

    def same_cells(version: Cells) -> tuple[int, int]:
        same = [key for key, text in version.items() if is_same(cells.get(key, ""), text)]
        return sum(key in OURS for key in same), len(same)

    return max(reversed(record.written), key=same_cells)  # the newest wins a tie


def take_in(cells: Cells, record: Record) -> list[str]:
    """Put what was typed in the record. Return anything that the teacher should be told."""
    written, before = version_behind(cells, record), dict(record.typed)
    is_stale = written is not record.written[-1]  # then it may lack what was typed since
    for key, text in cells.items():
        if key in OURS or is_same(text, before.get(key, "")):
            continue
        if text and not is_same(text, written.get(key, "")):
            record.typed[key] = text
        elif not is_stale:
            record.typed.pop(key, None)
    mark, note = cells["mark"], cells.get("note", "")
    if mark and not is_same(mark, written["mark"]):
        if not is_same(mark, cells.get("teacher_mark") or mark):
            raise ValueError("mark was changed, and teacher_mark differs. Empty one of them")
        record.typed["teacher_mark"] = mark
    kept = record.typed.get(OWN_NOTE, "")
    is_our_note = any(letters(note) == letters(each["note"]) for each in record.written)
    if not is_our_note and note not in kept:
        record.typed[OWN_NOTE] = f"{kept} {note}".strip()
    if record.typed.items() - before.items():
        record.hash_when_typed = record.file_hash

    gone = [key for key in before if key not in record.typed]
    news = [f"Your {before[key]!r} is no longer under {key}, so it does not count." for key in gone]
    if mark and not is_same(written["mark"], record.written[-1]["mark"]):
        news.append("This mark is from an earlier run. To overrule the new one, use teacher_mark.")
    return news


def letters(text: str) -> str:
    """The part that is the same in every encoding."""
    return re.sub(r"\W", "", normalize("NFC", text), flags=re.ASCII)


def first_record(cells: Cells, pages: Path, others: list[Record]) -> Record:
    """For results that have no results.json. The student's page says what the mark was."""
    record = Record(cells["student"], cells.get("id", ""), cells.get("task", ""))
    written = dict.fromkeys(OURS, "") | {key: cells[key] for key in OURS if key in cells}
    name = re.sub(r"\W+", "-", record.student)[:40].strip("-")
    taken = {each.page for each in others if (each.student, each.id) != (record.student, record.id)}
    free = [page for page in pages.glob(f"[0-9][0-9][0-9]-{name}.html") if page.name not in taken]
    if free:
        record.page, text = min(free).name, html.unescape(min(free).read_text(encoding="utf-8"))
        if shown := re.search(rf"<h2>{re.escape(record.task)}: (\d+) of", text):
            written["mark"] = shown[1]
        elif "<h2>Not marked" in text or f"<h2>{record.task}: not marked" in text:
            written["mark"] = ""
    record.written.append(written)
    return record
