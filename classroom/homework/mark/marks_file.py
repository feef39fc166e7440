"""marks.csv, which we write and the teacher fills in.

We remember what we wrote in each row. Whatever differs from that was typed by the teacher, and is
kept in results.json too, so that it outlasts a resubmission or a deleted row.
"""

import html
import re
from itertools import count
from typing import Any

from classroom.homework.mark.results import Results
from classroom.homework.mark.rows import Row, number, printable, step_key
from classroom.homework.mark.tables import Table, read_table
from classroom.running.spelling import plain
from lib.saving import write_whole

Record = dict[str, Any]

COLUMNS = "student", "id", "file", "task", "mark", "out_of", "note"
TEACHERS = "teacher_mark", "teacher_comment"
STEP_COLUMN = re.compile(r"(?:\S+ )?step \d+: (.+)", re.IGNORECASE)
FORMULA = r"(?= *[=+@-])"  # a spreadsheet would run a cell that begins like this


class MarksFile:
    def __init__(self, results: Results):
        self.results, self.file, self.separator = results, results.sheet, ","
        self.lines: dict[int, int] = {}  # for each record, by its id(): its row in the file

    def read(self) -> None:
        """Copy what the teacher has typed into the records."""
        if not self.file.is_file():
            return
        table = read_table(self.file, lambda cells: {"student", "mark"} <= {*map(plain, cells)})
        if not table:
            raise ValueError(f"{self.file} has lost its headings: put them back, or delete it.")
        self.separator, is_old = table.separator, not self.results.records
        keys = [key_of(heading, index) for index, heading in enumerate(table.header)]
        self.lines = {}
        for line, values in table.rows.items():
            if any(values[len(keys) :]):
                raise self.mistake(
                    line,
                    "It has more cells than there are headings. Put a comment, or a number "
                    "such as 7,5, in quotation marks",
                )
            cells = {
                k: re.sub(f"^'{FORMULA}", "", v.strip()) for k, v in zip(keys, values, strict=False)
            }
            if is_old and "Not counted:" not in cells.get("note", ""):
                self.results.records.append(self.first_record(cells))
            self.take_in(line, cells)

    def first_record(self, cells: dict[str, str]) -> Record:
        """For results that have no results.json. The student's page says what the mark was."""
        name, task = cells["student"], cells.get("task", "")
        pages = (self.results.folder / "feedback").glob("[0-9][0-9][0-9]-*.html")
        ending = "-" + re.sub(r"\W+", "-", name)[:40].strip("-") + ".html"
        taken = {
            r["page"]
            for r in self.results.records
            if (r["student"], r["id"]) != (name, cells.get("id"))
        }
        page = min((p for p in pages if p.name[3:] == ending and p.name not in taken), default=None)
        text = html.unescape(page.read_text(encoding="utf-8")) if page else ""
        shown = re.search(rf"<h2>{re.escape(task)}: (?:(\d+) of|not marked)", text)
        record = new_record(name, cells.get("id", ""), task)
        mark = shown[1] or "" if shown else cells["mark"]
        return record | {"page": page.name if page else "", "written": [{"mark": mark}]}

    def take_in(self, line: int, cells: dict[str, str]) -> None:
        records = self.records_like(cells)
        if len(records) != 1 or id(records[0]) in self.lines:
            is_ours = [key in COLUMNS or key.startswith("step:") for key in cells]
            has_typing = any(
                text and not ours for text, ours in zip(cells.values(), is_ours, strict=True)
            )
            if has_typing or (records[1:] and cells["mark"]):
                raise self.mistake(
                    line, "I cannot tell whose row this is. Put back its student, id and task"
                )
            return
        record, typed = records[0], records[0]["typed"]
        self.lines[id(record)] = line
        # A spreadsheet that stayed open may save an earlier version of ours again.
        versions = record["written"][::-1] or [{}]
        written = max(
            versions, key=lambda each: sum(is_same(cells.get(k, ""), v) for k, v in each.items())
        )
        for key, text in cells.items():
            if key in COLUMNS:
                continue
            if not text or is_same(text, written.get(key, "")):
                typed.pop(key, None)
            elif not is_same(text, typed.get(key, "")):
                typed[key], record["typed_for"] = text, record["code"]
        if cells["mark"] and not is_same(cells["mark"], written.get("mark", "")):
            if not is_same(typed.setdefault("teacher_mark", cells["mark"]), cells["mark"]):
                raise self.mistake(
                    line, "Both mark and teacher_mark were changed. Empty one of them"
                )
            record["typed_for"] = record["code"]

    def records_like(self, cells: dict[str, str]) -> list[Record]:
        records = [
            each for each in self.results.records if each["task"] == cells.get("task", each["task"])
        ]
        if cells.get("id"):
            return [each for each in records if is_same(cells["id"], each["id"])]
        records = [each for each in records if not each["id"] or "id" not in cells]
        same_file = [
            each
            for each in records
            if each["file"] and is_same(cells.get("file", ""), each["file"])
        ]
        alike = [each for each in records if is_same(cells["student"], each["student"])]
        exact = [each for each in alike if cells["student"] == each["student"]]
        return exact or (alike if len(alike) == 1 else same_file or alike)

    def mistake(self, line: int, advice: str) -> ValueError:
        return ValueError(f"{self.file}, row {line}: {advice}. Nothing that you typed was changed.")

    def check(self, row: Row, record: Record) -> None:
        """Refuse a mark that is not a number, or is out of range."""
        steps = row.task.steps if row.task else []
        most = {step_key(step.title): step.marks for step in steps}
        most["teacher_mark"] = row.task.marks if row.task else 0
        for key, text in record["typed"].items():
            mark, line = number(text), self.lines.get(id(record), 0)
            if key == "teacher_mark" and not row.task:
                raise self.mistake(line, "This row has no task to give a mark for. Add --task")
            if key in most and (mark is None or not 0 <= mark <= most[key]):
                advice = f"{row.student.name} has {text!r}. Write a number from 0 to {most[key]}"
                raise self.mistake(line, printable(advice))

    def write(self, pairs: list[tuple[Row, Record]]) -> None:
        tasks = dict.fromkeys(row.task for row, _ in pairs if row.task)
        headings = {key: key for key in (*COLUMNS, *TEACHERS)}
        for task in tasks:
            for index, step in enumerate(task.steps, 1):
                name = f"{task.name} " * (len(tasks) > 1)
                headings.setdefault(step_key(step.title), f"{name}step {index}: {step.title}")
        for row, _ in pairs:  # columns of the teacher's own, and steps that have gone
            headings |= {
                key: key.replace("step:", "old step 0: ")
                for key in row.typed
                if key not in headings
            }
        lines = {}
        for line, (row, record) in enumerate(pairs):
            ours = self.our_marks(row)
            record["written"] = [*(each for each in record["written"] if each != ours), ours]
            values = [
                *row.student,
                row.file,
                row.task_name,
                "",
                row.task.marks if row.task else "",
                row.note,
            ]
            cells = (
                dict(zip(COLUMNS, map(printable, map(str, values)), strict=True)) | ours | row.typed
            )
            lines[line] = [re.sub(f"^{FORMULA}", "'", cells.get(key, "")) for key in headings]
        self.results.save()  # first, so that whichever marks.csv is there can be understood
        data = Table(self.separator, [*headings.values()], lines).as_csv()
        self.keep_a_copy(data)
        try:
            write_whole(self.file, data)
        except PermissionError:
            raise OSError(
                f"{self.file} is open in another program. Save it, close it, and run the same "
                "command again."
            ) from None

    def our_marks(self, row: Row) -> dict[str, str]:
        marks: dict[str, float | None] = {"mark": row.mark}
        if row.task and row.answer:
            titles = [step_key(step.title) for step in row.task.steps]
            marks |= dict(zip(titles, row.answer.steps, strict=True))
        point = "," if self.separator == ";" else "."
        return {k: "" if v is None else f"{v:g}".replace(".", point) for k, v in marks.items()}

    def keep_a_copy(self, new: bytes) -> None:
        """Of the file that is about to be replaced, in case something else was typed in it."""
        if self.file.is_file() and (old := self.file.read_bytes()) != new:
            copies = (self.results.saved / f"marks-{n}.csv" for n in count(1))
            write_whole(
                next(each for each in copies if not each.exists() or each.read_bytes() == old), old
            )


def new_record(student: str, student_id: str, task: str) -> Record:
    record = {"student": student, "id": student_id, "task": task, "written": [], "typed": {}}
    return record | dict.fromkeys(["file", "page", "key", "code", "typed_for"], "")


def key_of(heading: str, index: int) -> str:
    known = {plain(name): name for name in (*COLUMNS, *TEACHERS)}
    if step := STEP_COLUMN.fullmatch(heading.strip()):
        return step_key(step[1])
    return known.get(plain(heading), heading.strip() or f"column {index + 1}")


def is_same(saved: str, original: str) -> bool:
    """A spreadsheet may turn 007 into 7, 7.5 into 7,50, and a letter that it lacks into ?."""
    if number(saved) is not None:
        return number(saved) == number(original)
    pairs = zip(saved, original, strict=False)
    return len(saved) == len(original) and all(
        a == b or (a == "?" and not b.isascii()) for a, b in pairs
    )
