"""marks.csv, where the teacher's own marks join the checks' verdicts to make the grades.

Each row has a code, under which its record remembers what the row held. The rule is that a cell
was typed by the teacher if it has changed since we last wrote or read the row with that code.
What was typed is kept in the record too, so that it outlasts a resubmission or a deleted row.
"""

import csv
import html
import io
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from classroom.homework.mark.folder import Cells, Folder, Place, Record, step_key
from classroom.homework.mark.verdicts import Choice, Verdict
from classroom.homework.showing import printable
from classroom.homework.task import Task
from classroom.running.spelling import plain
from lib.reading.textfile import read_text

MAX_BYTES = 5_000_000
WORKBOOKS = ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers"
OURS = "student", "id", "file", "task", "mark", "out_of", "note"
TEACHERS = "teacher_mark", "teacher_comment"
CODE = "row_code"
OWN_NOTE = "your note"  # the column that takes what a teacher has typed in our `note`
STEP_HEADING = re.compile(r"(?:.+ )??step \d+: (.+)", re.IGNORECASE)
OF = re.compile(r" +(?:out +)?of +", re.IGNORECASE)  # as in "9 of 10"
FORMULA = r"(?= *[=+@-])"  # a spreadsheet would run a cell that begins like this


@dataclass(frozen=True, eq=False)
class Grade:
    """What one student gets for one task. The gradebook and the pages only read it."""

    choice: Choice
    place: Place
    verdict: Verdict
    record: Record
    steps: list[float | None]  # each one's mark: the teacher's, or else that of the checks
    mark: float | None  # the sum of the steps that have a mark
    final: float | None  # the mark that counts; there is none while the teacher must do something
    typed: Cells  # with each mark out of what its step or task has now
    notes: list[str]  # for the teacher alone

    @property
    def comment(self) -> str:
        return self.typed.get("teacher_comment", "")

    @property
    def score(self) -> str:
        task = self.choice.task
        return f"{self.final:g} of {task.marks}" if task and self.final is not None else ""

    @property
    def waiting(self) -> list[str]:
        """The steps that the teacher must mark before this answer has a grade."""
        parts = self.verdict.report.parts if self.verdict.report and self.final is None else []
        return [f"step {n + 1}: {p.title}" for n, p in enumerate(parts) if self.steps[n] is None]


Notes = dict[Grade, str]


def grade_of(choice: Choice, place: Place, verdict: Verdict, record: Record) -> Grade:
    """A typed mark stays the same share of its step or task, whatever that is out of now."""
    notes = ["Late." if record.is_late else "", *choice.notes, *place.notes, *verdict.notes]
    typed, out_of, report = dict(record.typed), marks_in(choice.task), verdict.report
    old_steps = [key for key in typed if is_a_mark(key) and out_of and key not in out_of]
    for key in old_steps:
        notes.append(
            f"Your {typed[key]} is for a step that the task no longer has. Move it to the right "
            "column, or empty that cell."
        )
    own: dict[str, float] = {}
    for key in [key for key in out_of if key in typed]:
        given, was = read_mark(record, key, typed[key], out_of[key])
        own[key] = round(given * out_of[key] / was, 2)
        if was != out_of[key]:
            notes.append(f"Your {typed[key]} counts as {own[key]:g} of {out_of[key]}.")
        typed[key] = f"{own[key]:g}"
    if typed and record.hash_when_typed != record.file_hash:
        notes.append("The answer has changed since you typed in this row, which is kept.")
        if "teacher_mark" in typed:
            notes.append("Empty teacher_mark if the new answer's marks should count.")

    checked = checked_marks(verdict)
    steps = [own.get(key, checked.get(key)) for key in out_of if key != "teacher_mark"]
    marks = [each for each in steps if each is not None]
    mark = max(0, sum(marks) - (report.crash_cost if report else 0)) if marks else None
    final = own.get("teacher_mark", None if None in steps or old_steps else mark)
    return Grade(choice, place, verdict, record, steps, mark, final, typed, notes)


def checked_marks(verdict: Verdict) -> dict[str, float | None]:
    parts = verdict.report.parts if verdict.report else []
    return {step_key(part.title): part.mark for part in parts}


def marks_in(task: Task | None) -> dict[str, int]:
    """The columns that take a teacher's mark, and what each is out of."""
    steps = {step_key(step.title): step.marks for step in task.steps} if task else {}
    return steps | {"teacher_mark": task.marks} if task else {}


def is_a_mark(key: str) -> bool:
    return key == "teacher_mark" or key.startswith("step:")


def type_in(record: Record, task: Task | None, key: str, text: str) -> None:
    """The one way in which a teacher's mark or comment is stored. No text takes it back."""
    if text and is_a_mark(key):
        if not task:
            raise ValueError("This row has no task to give a mark for. Add --task")
        most = marks_in(task).get(key, task.marks)  # the task may have lost this step
        text = "{:g} of {:g}".format(*read_mark(record, key, text, most))
    if text:
        record.typed[key], record.hash_when_typed = text, record.file_hash
    else:
        record.typed.pop(key, None)


def read_mark(record: Record, key: str, text: str, most: int) -> tuple[float, float]:
    """A mark such as 7,5 or "7.5 of 10", and what it is out of."""
    first, *rest = OF.split(text, maxsplit=1)
    mark, out_of = number(first), number(rest[0]) if rest else most
    if mark is None or not out_of or not 0 <= mark <= out_of:
        fix = f"Write a number from 0 to {most} in marks.csv, alone or as in '1 of {most}'"
        raise ValueError(f"{record.student} has {text!r} under {key.replace(':', ' ')}. {fix}")
    return mark, out_of


class MarksFile:
    def __init__(self, folder: Folder):
        self.folder, self.file, self.separator = folder, folder.path / "marks.csv", ","
        self.last_read: bytes | None = None
        if self.file.is_file() and not folder.records:
            for cells in self.rows().values():
                self.adopt(cells)

    def adopt(self, cells: Cells) -> None:
        """For a folder that has no results.json. The student's page says what the mark was."""
        record = Record(cells["student"], cells.get("id", ""), cells.get("task", ""))
        record.file, record.key = cells.get("file", ""), "lost" if cells["mark"] else ""
        shown = record.shown[cells.get(CODE, "")] = {key: cells.get(key, "") for key in OURS}
        shown["out of teacher_mark"] = shown["out_of"]
        name = re.sub(r"\W+", "-", record.student)[:40].strip("-")
        taken = {each.page for each in self.folder.records if each.owner != record.owner}
        pages = self.folder.path.glob(f"feedback/[0-9][0-9][0-9]-{name}.html")
        if free := [page for page in pages if page.name not in taken]:
            record.page, text = min(free).name, html.unescape(min(free).read_text(encoding="utf-8"))
            if found := re.search(rf"<h2>{re.escape(record.task)}: (\d+) of", text):
                shown["mark"] = found[1]
            elif "<h2>Not marked" in text or f"<h2>{record.task}: not marked" in text:
                shown["mark"] = ""
        self.folder.records.append(record)

    def look_for_strays(self) -> None:
        """A spreadsheet offers to save in a format of its own, or under another name."""
        for file in sorted(self.folder.path.glob("[!.~]*.*")):
            name, suffix = file.name.lower(), file.suffix.lower()
            is_a_copy = "marks" in name and suffix in (*WORKBOOKS, ".csv", ".tsv", ".txt")
            if name == self.file.name or not (is_a_copy or suffix in WORKBOOKS):
                continue
            is_older = self.file.exists() and file.stat().st_mtime < self.file.stat().st_mtime
            if is_a_copy and not is_older:
                raise ValueError(
                    f"{file} is newer than marks.csv, but only marks.csv is read. Open it, and "
                    f"save it as CSV over {self.file}. If you do not need it, move it away."
                )
            print(f"{file} is not read. Only what you type in marks.csv counts.")

    def read(self, tasks: dict[str, Task]) -> None:
        """Copy what the teacher has typed into the records."""
        if not self.file.is_file() or (data := self.file.read_bytes()) == self.last_read:
            return
        self.last_read = data
        lines: dict[Record, int] = {}
        coded = {code: record for record in self.folder.records for code in record.shown if code}
        for line, cells in self.rows().items():
            try:
                record, shown = find_row(cells, coded, self.folder.records)
                if lines.setdefault(record, line) != line:
                    raise ValueError(f"Row {lines[record]} is the same student. Keep one")
                for news in take_in(cells, shown, record, tasks.get(record.task)):
                    print(printable(f"{self.file}, row {line}, {record.student}: {news}"))
            except ValueError as advice:
                raise self.mistake(line, str(advice)) from None

    def rows(self) -> dict[int, Cells]:
        table = read_table(self.file, lambda cells: {"student", "mark"} <= {*map(plain, cells)})
        if not table:
            fix = "Put back its headings, and save it as CSV from a spreadsheet"
            raise ValueError(f"I cannot read {self.file}. {fix}.")
        self.separator = table.separator
        keys = [column_key(heading, index) for index, heading in enumerate(table.header)]
        for key, heading in zip(keys, table.header, strict=True):
            if keys.count(key) > 1:
                raise ValueError(f"{self.file} has two columns called {heading}: rename yours.")
        rows = {}
        for line, values in table.rows.items():
            if any(map(str.strip, values[len(keys) :])):
                fix = "Put a comment, or a number such as 7,5, in quotation marks"
                raise self.mistake(line, f"It has more cells than there are headings. {fix}")
            texts = (re.sub(f"^'{FORMULA}", "", text.strip()) for text in values)
            cells = dict.fromkeys(keys, "") | dict(zip(keys, texts, strict=False))
            # A folder with no results.json has a row for each file that was not counted, too.
            if "teacher_mark" in cells or "is counted instead." not in cells.get("note", ""):
                rows[line] = cells
        return rows

    def mistake(self, line: int, advice: str) -> ValueError:
        unchanged = "Nothing that you typed was changed."
        return ValueError(printable(f"{self.file}, row {line}: {advice}. {unchanged}"))

    def write(self, notes: Notes) -> None:
        if self.file.is_file() and self.file.read_bytes() != self.last_read:
            raise OSError(f"{self.file} was saved just now. Run the same command again.")
        headings, lines = headings_for([*notes]), {}
        for line, (grade, note) in enumerate(notes.items()):
            cells = dict.fromkeys(headings, "") | self.cells_of(grade, note)
            shown = grade.record.shown
            code = next(reversed(shown), "")
            if shown.get(code) != cells:
                code = f"row-{secrets.token_hex(4)}"
                shown[code] = cells
            texts = (code if key == CODE else cells[key] for key in headings)
            lines[line] = [re.sub(f"^{FORMULA}", "'", text) for text in texts]
        self.folder.save()  # first, so that whichever marks.csv is there can be understood
        self.folder.write("marks.csv", Table(self.separator, [*headings.values()], lines).as_csv())

    def cells_of(self, grade: Grade, note: str) -> Cells:
        """The row's cells, with what the checks gave and what each mark is out of."""
        choice, checked = grade.choice, checked_marks(grade.verdict)
        marks = checked | {"mark": grade.mark, "out_of": choice.task.marks if choice.task else None}
        marks |= {f"checked {key}": mark for key, mark in checked.items()}
        marks |= {f"out of {key}": most for key, most in marks_in(choice.task).items()}
        numbers = {key: "" if mark is None else f"{mark:g}" for key, mark in marks.items()}
        numbers |= {key: text for key, text in grade.typed.items() if is_a_mark(key)}
        name, own_id = grade.place.student
        words = {"student": name, "id": own_id, "file": choice.file, "task": choice.task_name}
        words["note"] = " ".join([note, *(f"Fill in {step}." for step in grade.waiting)])
        point = "," if self.separator == ";" else "."
        cells = grade.typed | {key: printable(text).strip() for key, text in words.items()}
        return cells | {key: text.replace(".", point) for key, text in numbers.items()}


def find_row(cells: Cells, coded: dict[str, Record], records: list[Record]) -> tuple[Record, Cells]:
    """Whose row this is, and what it held when we last wrote or read it."""
    fix = "Put back its student, id, task and row_code, or delete the row"
    if code := cells.get(CODE):
        if code not in coded or not is_about(cells, coded[code].shown[code]):
            raise ValueError(f"I cannot tell whose row this is. {fix}")
        return coded[code], coded[code].shown[code]
    found = [each for each in records if any(is_about(cells, old) for old in each.shown.values())]
    found = [each for each in found if each.student == cells["student"]] or found
    if len(found) != 1:
        raise ValueError(f"I cannot tell whose row this is. {fix}")
    *older, newest = found[0].shown.values()
    for key in changed_in(cells, newest):
        if key != "note" and any(key in old and is_same(cells[key], old[key]) for old in older):
            raise ValueError(
                f"It has no row_code, so I cannot tell if you typed {cells[key]!r} under {key}, or "
                "if that is from an older marks.csv. Delete the row, and type in the new one that "
                "the same command makes"
            )
    return found[0], newest


def is_about(cells: Cells, shown: Cells) -> bool:
    """The id is enough. With no id, the name or the file will do."""
    keys = ["id"] if cells.get("id") else ["student", "file"]
    is_theirs = any(cells.get(key) and is_same(cells[key], shown[key]) for key in keys)
    return is_theirs and is_same(cells.get("task", shown["task"]), shown["task"])


def changed_in(cells: Cells, shown: Cells) -> list[str]:
    return [key for key in cells if key != CODE and not is_same(cells[key], shown.get(key, ""))]


def take_in(cells: Cells, shown: Cells, record: Record, task: Task | None) -> list[str]:
    """Put what was typed in the record. Return anything that the teacher should be told."""
    changes = {key: cells[key] for key in changed_in(cells, shown)}
    typed = {key: text for key, text in changes.items() if key not in OURS}
    news = []
    if changes.get("out_of"):
        raise ValueError(f"Only task.md can change out_of. Put back {shown['out_of']!r}")
    steps = [key for key in typed if key.startswith("step:")]
    gain = sum((number(typed[key]) or 0) - (number(shown.get(key, "")) or 0) for key in steps)
    is_the_sum = steps and is_same(cells["mark"], f"{(number(shown['mark']) or 0) + gain:g}")
    if (mark := changes.get("mark")) and not is_the_sum:
        if not is_same(mark, cells.get("teacher_mark") or mark):
            raise ValueError("mark was changed, and teacher_mark differs. Empty one of them")
        typed["teacher_mark"] = mark
        news.append(f"The {mark} that you typed under mark is now in teacher_mark, and counts.")
    elif mark == "" and "teacher_mark" not in typed:
        news.append("Emptying mark does nothing. To change the mark, type in teacher_mark.")
    if note := changes.get("note", "").replace(shown["note"], "", 1).strip():
        kept = typed.get(OWN_NOTE, record.typed.get(OWN_NOTE, ""))
        typed[OWN_NOTE] = kept if note in kept else f"{kept} {note}".strip()
        news.append(f"What you typed in note is now in the column {OWN_NOTE!r}.")
    for key, text in typed.items():
        before = record.typed.get(key)
        is_taken_back = is_same(text, shown.get(f"checked {key}", ""))
        type_in(record, task, key, "" if is_taken_back else with_out_of(text, key, shown, task))
        if before and key != OWN_NOTE and before != (now := record.typed.get(key)):
            instead = f"{now!r} counts instead" if now else "it does not count"
            news.append(f"Your {before!r} is no longer under {key}, so {instead}.")
    if changes:
        shown |= changes | {CODE: "changed"}  # so the next marks.csv gets a code of its own
    return news


def with_out_of(text: str, key: str, shown: Cells, task: Task | None) -> str:
    """A mark is out of what the sheet showed. If that has changed since, the teacher must say."""
    was, most = shown.get(f"out of {key}"), marks_in(task).get(key)
    if not (text and was) or OF.search(text) or was == str(most):
        return text
    if most:
        raise ValueError(
            f"The task's marks have changed, so I cannot tell what {text!r} under {key} is out "
            f"of. Write '{text} of {was}' or '{text} of {most}'"
        )
    return f"{text} of {was}"


def headings_for(grades: list[Grade]) -> dict[str, str]:
    """Each column's heading, by its key."""
    headings = {key: key for key in (*OURS, *TEACHERS)}
    tasks = dict.fromkeys(grade.choice.task for grade in grades if grade.choice.task)
    for task in tasks:
        name = f"{task.name} " if len(tasks) > 1 else ""
        for index, step in enumerate(task.steps, 1):
            headings.setdefault(step_key(step.title), f"{name}step {index}: {step.title}")
    for grade in grades:  # columns of the teacher's own, and steps that the task no longer has
        for key in grade.typed:
            headings.setdefault(key, key.replace("step:", "old step 0: "))
    return headings | {CODE: CODE}


def column_key(heading: str, index: int) -> str:
    known = {plain(name): name for name in (*OURS, *TEACHERS, CODE)}
    if step := STEP_HEADING.fullmatch(heading.strip()):
        return step_key(step[1])
    return known.get(plain(heading), heading.strip() or f"column {index + 1}")


def is_same(saved: str, original: str) -> bool:
    """A spreadsheet may turn 007 into 7, 7.5 into 7,50, and a letter that it lacks into ?."""
    if number(saved) is not None:
        return number(saved) == number(original)
    saved, original = normalize("NFC", saved), normalize("NFC", original)
    return len(saved) == len(original) and all(
        now == before or (now == "?" and not before.isascii())
        for now, before in zip(saved, original, strict=True)
    )


def number(text: str) -> float | None:
    is_number = re.fullmatch(r"-?(\d+([.,]\d*)?|[.,]\d+)", text, re.ASCII)
    return float(text.replace(",", ".")) if is_number else None


class Table(NamedTuple):
    separator: str
    header: list[str]
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows beside each

    def as_csv(self) -> bytes:
        """Excel needs the byte order mark to read accents."""
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator).writerows([self.header, *self.rows.values()])
        return text.getvalue().encode("utf-8-sig", errors="replace")


def read_table(file: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """Anything above the header is left out. None means that there is no such header."""
    if file.suffix.lower() in WORKBOOKS:
        raise ValueError(
            f"{file} is not a CSV file. Download it again as CSV, or open it and choose Save As, "
            "CSV UTF-8."
        )
    text = read_text(file, MAX_BYTES)
    for separator in ",;\t":
        try:
            lines = list(csv.reader(io.StringIO(text), delimiter=separator, strict=True))
        except csv.Error:
            continue
        for index, header in enumerate(lines):
            if is_header(header):
                rows = enumerate(lines[index + 1 :], index + 2)
                return Table(
                    separator, header, {n: row for n, row in rows if any(map(str.strip, row))}
                )
    return None
