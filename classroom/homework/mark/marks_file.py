"""Read and write marks.csv, which the teacher fills in.

Each row has a code, under which its record remembers what the row held. The rule is that a cell
was typed by the teacher if it has changed since we last wrote or read the row with that code.
If the change could also come from an older copy of the file, we stop and name the row.
What was typed is kept in the record too, so that it outlasts a resubmission or a deleted row.
"""

import csv
import html
import io
import re
import secrets
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from classroom.homework.mark import grades
from classroom.homework.mark.folder import Cells, Folder, Record, Seen, step_key
from classroom.homework.mark.grades import OF, OWN_NOTE, Grade, Notes, is_a_mark, marks_in, number
from classroom.homework.showing import printable
from classroom.homework.task import Task
from classroom.running.spelling import plain
from lib.reading.textfile import read_text

MAX_BYTES = 5_000_000
WORKBOOKS = ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers"
OURS = "student", "id", "file", "task", "mark", "out_of", "note"
TEACHERS = "teacher_mark", "teacher_comment"
CODE = "row_code"
STEP_HEADING = re.compile(r"(?:.+ )??step \d+: (.+)", re.IGNORECASE)
FORMULA = r"(?= *[=+@-])"  # a spreadsheet would run a cell that begins like this


class MarksFile:
    def __init__(self, folder: Folder, tasks: dict[str, Task]):
        self.folder, self.tasks, self.file = folder, tasks, folder.path / "marks.csv"
        self.separator, self.last_seen = ",", b""
        if self.file.is_file() and not folder.records:
            for cells in self.rows().values():
                self.adopt(cells)

    def adopt(self, cells: Cells) -> None:
        """For a folder that has no results.json. The student's page says what the mark was."""
        if "teacher_mark" in cells:  # then we cannot tell the checks' marks from the teacher's
            lost = f"{self.folder.file} is missing"
            raise ValueError(f"{lost}. Put back the folder saved, or give --out a new folder.")
        record = Record(cells["student"], cells.get("id", ""), cells.get("task", ""))
        record.file, record.key = cells.get("file", ""), "lost" if cells["mark"] else ""
        shown = {key: cells.get(key, "") for key in OURS}
        record.seen[""] = [Seen(shown, {}, {"teacher_mark": int(number(shown["out_of"]) or 0)})]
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

    def strays(self) -> list[Path]:
        """Other spreadsheets in the folder. Refuse one that may be a later copy of marks.csv."""
        found = []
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
            found.append(file)
        return found

    def read(self) -> bool:
        """Copy what the teacher has typed into the records. Say if the file has changed."""
        if not self.file.is_file() or (data := self.file.read_bytes()) == self.last_seen:
            return False
        lines: dict[Record, int] = {}
        coded = {code: record for record in self.folder.records for code in record.seen if code}
        for line, cells in self.rows().items():
            try:
                record, history = find_row(cells, coded, self.folder.records)
                if lines.setdefault(record, line) != line:
                    raise ValueError(f"Row {lines[record]} is the same student. Keep one")
                for news in take_in(cells, history, record, self.tasks.get(record.task)):
                    print(printable(f"{self.file}, row {line}, {record.student}: {news}"))
            except ValueError as advice:
                raise self.mistake(line, str(advice)) from None
        self.last_seen = data
        return True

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
        if self.file.is_file() and self.file.read_bytes() != self.last_seen:
            raise OSError(f"{self.file} was saved just now. Run the same command again.")
        headings, lines = headings_for([*notes]), {}
        for line, (grade, note) in enumerate(notes.items()):
            cells = dict.fromkeys(headings, "") | self.cells_of(grade, note)
            seen = grade.record.seen
            history = [Seen(cells, dict(grade.record.typed), marks_in(grade.choice.task))]
            code = next(reversed(seen), "")
            if not code or seen[code] != history:
                code = f"row-{secrets.token_hex(4)}"
                seen[code] = history
            texts = (code if key == CODE else cells[key] for key in headings)
            lines[line] = [re.sub(f"^{FORMULA}", "'", text) for text in texts]
        self.folder.save()  # first, so that whichever marks.csv is there can be understood
        data = Table(self.separator, [*headings.values()], lines).as_csv()
        self.folder.write(self.file.name, data)
        self.last_seen = data

    def cells_of(self, grade: Grade, note: str) -> Cells:
        choice, marks = grade.choice, grades.checked_marks(grade.verdict)
        marks |= {"mark": grade.mark, "out_of": choice.task.marks if choice.task else None}
        numbers = {key: "" if mark is None else f"{mark:g}" for key, mark in marks.items()}
        numbers |= {key: text for key, text in grade.typed.items() if is_a_mark(key)}
        name, own_id = grade.place.student
        words = {"student": name, "id": own_id, "file": choice.file, "task": choice.task_name}
        words["note"] = " ".join([note, *(f"Fill in {step}." for step in grade.waiting)])
        point = "," if self.separator == ";" else "."
        cells = grade.typed | {key: printable(text).strip() for key, text in words.items()}
        return cells | {key: text.replace(".", point) for key, text in numbers.items()}


def find_row(
    cells: Cells, coded: dict[str, Record], records: list[Record]
) -> tuple[Record, list[Seen]]:
    """Whose row this is, and all that it has held. With no code, it may be from any marks.csv."""
    if code := cells.get(CODE):
        found = {coded[code]: coded[code].seen[code]} if code in coded else {}
    else:
        found = {each: [*chain(*each.seen.values())] for each in records}
    own = [each for each in found if any(is_about(cells, old.cells) for old in found[each])]
    if named := [each for each in records if each.student == cells["student"]]:
        own = [each for each in own if each in named]  # the names may have been sorted alone
    if len(own) != 1:
        fix = "Put back its student, id, task and row_code, or delete the row"
        raise ValueError(f"I cannot tell whose row this is. {fix}")
    return own[0], found[own[0]]


def is_about(cells: Cells, shown: Cells) -> bool:
    """The id is enough. With no id, the name or the file will do."""
    keys = ["id"] if cells.get("id") else ["student", "file"]
    is_theirs = any(cells.get(key) and is_same(cells[key], shown[key]) for key in keys)
    return is_theirs and is_same(cells.get("task", shown["task"]), shown["task"])


def check_age(key: str, text: str, history: list[Seen], record: Record, task: Task | None) -> None:
    """Refuse a cell that is back at an earlier value, or a mark that was also typed elsewhere."""
    *older, last = history
    typed = record.typed.get(key, "")
    is_back = any(is_same(text, old.cells.get(key, "")) for old in older)
    is_overtaken = is_a_mark(key) and typed != last.typed.get(key, "")
    now = OF.split(typed)[0] if is_a_mark(key) else typed or last.cells.get(key, "")
    if (is_back or is_overtaken) and not is_same(text, now):
        fix = f"type {now!r} there again" if now else "empty that cell"
        raise ValueError(
            f"I cannot tell if {record.student}'s {text!r} for {grades.title_of(task, key)} is "
            "new, or comes from an older marks.csv, which must not undo newer work. So first "
            f"{fix}, as that is what counts now, and save and close the file. (If all of it is "
            "old, delete it.) When mark or review has written it again, make your change"
        )


def take_in(cells: Cells, history: list[Seen], record: Record, task: Task | None) -> list[str]:
    """Put all that was typed in the record, or none. Return what the teacher should be told."""
    shown, _, out_of = history[-1]
    changes = {k: v for k, v in cells.items() if k != CODE and not is_same(v, shown.get(k, ""))}
    typed = {key: text for key, text in changes.items() if key not in OURS}
    news = []
    if changes.get("out_of"):
        raise ValueError(f"Only task.md can change out_of. Put back {shown['out_of']!r}")
    lost = [key for key in shown if key not in cells and (is_a_mark(key) or key in TEACHERS)]
    if lost and (unknown := [key for key in typed if key not in shown]):
        raise ValueError(
            f"The column {lost[0]!r} is missing, and {unknown[0]!r} is new. If you renamed it, put "
            "back its heading. If you deleted it, put it back, or empty the new column"
        )
    steps = [key for key in typed if key.startswith("step:")]
    gain = sum((number(typed[key]) or 0) - (number(shown.get(key, "")) or 0) for key in steps)
    is_the_sum = steps and is_same(cells["mark"], f"{(number(shown['mark']) or 0) + gain:g}")
    if (mark := changes.get("mark")) and not is_the_sum:
        if not is_same(mark, cells.get("teacher_mark") or mark):
            raise ValueError("mark was changed, and teacher_mark differs. Empty one of them")
        check_age("mark", mark, history, record, task)
        typed["teacher_mark"] = mark
        news.append(f"The {mark} that you typed under mark is now in teacher_mark, and counts.")
    elif mark == "" and "teacher_mark" not in typed:
        news.append("Emptying mark does nothing. To change the mark, type in teacher_mark.")
    if note := changes.get("note", "").replace(shown["note"], "", 1).strip():
        kept = typed.get(OWN_NOTE, record.typed.get(OWN_NOTE, ""))
        typed[OWN_NOTE] = kept if note in kept else f"{kept} {note}".strip()
        news.append(f"What you typed in note is now in the column {OWN_NOTE!r}.")
    for key, text in typed.items():
        check_age(key, text, history, record, task)
    stored = {key: with_out_of(text, key, out_of, record, task) for key, text in typed.items()}
    for key, text in stored.items():
        news.append(grades.type_in(record, task, key, text, shown.get(key, "")))
    if changes:
        # A mark that this row does not show stays unseen, so that it is never typed over blindly.
        known = history[-1].typed | stored
        code = cells.get(CODE) or next(reversed(record.seen))
        record.seen[code].append(Seen(shown | changes, known, out_of))
    return [*filter(None, news)]


def with_out_of(
    text: str, key: str, out_of: dict[str, int], record: Record, task: Task | None
) -> str:
    """A mark is out of what the sheet showed. If that has changed since, the teacher must say."""
    was, most = out_of.get(key), marks_in(task).get(key)
    if text and was and was != most and not OF.search(text):
        if most:
            title = grades.title_of(task, key)
            raise ValueError(
                f"The task's marks have changed, so I cannot tell what {text!r} for {title} is out "
                f"of. Write '{text} of {was}' or '{text} of {most}'"
            )
        text = f"{text} of {was}"
    return grades.as_stored(record, task, key, text)


def headings_for(rows: list[Grade]) -> dict[str, str]:
    """Each column's heading, by its key."""
    headings = {key: key for key in (*OURS, *TEACHERS)}
    tasks = dict.fromkeys(grade.choice.task for grade in rows if grade.choice.task)
    for task in tasks:
        name = f"{task.name} " if len(tasks) > 1 else ""
        for index, step in enumerate(task.steps, 1):
            headings.setdefault(step_key(step.title), f"{name}step {index}: {step.title}")
    for grade in rows:  # columns of the teacher's own, and steps that the task no longer has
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
