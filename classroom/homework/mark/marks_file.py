"""Read and write marks.csv, which the teacher fills in.

Each row has a code, under which its record remembers what the row held. The rule is that a cell
was typed by the teacher if it has changed since we last wrote or read the row with that code.
What was typed is kept in the record too, so that it outlasts a resubmission or a deleted row.
"""

import html
import re
import secrets
from unicodedata import normalize

from classroom.homework.mark.results import Cells, Record, Results
from classroom.homework.mark.rows import Row, is_a_mark, marks_in, number, printable, step_key
from classroom.homework.mark.tables import WORKBOOKS, Table, read_table
from classroom.homework.task import Task
from classroom.running.spelling import plain

OURS = "student", "id", "file", "task", "mark", "out_of", "note"
TEACHERS = "teacher_mark", "teacher_comment"
CODE = "row_code"
OWN_NOTE = "your note"  # the column that takes what a teacher has typed in our `note`
STEP_HEADING = re.compile(r"(?:.+ )??step \d+: (.+)", re.IGNORECASE)
FORMULA = r"(?= *[=+@-])"  # a spreadsheet would run a cell that begins like this


class MarksFile:
    def __init__(self, results: Results):
        self.results, self.file, self.separator = results, results.sheet, ","
        self.last_read: bytes | None = None
        if self.file.is_file() and not results.records:
            for cells in self.rows().values():
                self.adopt(cells)

    def adopt(self, cells: Cells) -> None:
        """For a folder that has no results.json. The student's page says what the mark was."""
        if is_a_spare_file(cells):
            return
        record = Record(cells["student"], cells.get("id", ""), cells.get("task", ""))
        record.file, record.key = cells.get("file", ""), "lost" if cells["mark"] else ""
        shown = {key: cells.get(key, "") for key in OURS}
        name = re.sub(r"\W+", "-", record.student)[:40].strip("-")
        taken = {each.page for each in self.results.records if each.owner != record.owner}
        pages = self.results.folder.glob(f"feedback/[0-9][0-9][0-9]-{name}.html")
        if free := [page for page in pages if page.name not in taken]:
            record.page, text = min(free).name, html.unescape(min(free).read_text(encoding="utf-8"))
            if found := re.search(rf"<h2>{re.escape(record.task)}: (\d+) of", text):
                shown["mark"] = found[1]
            elif "<h2>Not marked" in text or f"<h2>{record.task}: not marked" in text:
                shown["mark"] = ""
        record.shown[cells.get(CODE, "")] = shown
        self.results.records.append(record)

    def look_for_strays(self) -> None:
        """A spreadsheet offers to save in a format of its own, or under another name."""
        for file in sorted(self.results.folder.glob("[!.~]*.*")):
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
        coded = {code: record for record in self.results.records for code in record.shown if code}
        for line, cells in self.rows().items():
            if is_a_spare_file(cells):
                continue
            try:
                record, shown = find_row(cells, coded, self.results.records)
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
            rows[line] = dict.fromkeys(keys, "") | dict(zip(keys, texts, strict=False))
        return rows

    def mistake(self, line: int, advice: str) -> ValueError:
        unchanged = "Nothing that you typed was changed."
        return ValueError(printable(f"{self.file}, row {line}: {advice}. {unchanged}"))

    def write(self, pairs: list[tuple[Row, Record]]) -> None:
        if self.file.is_file() and self.file.read_bytes() != self.last_read:
            raise OSError(f"{self.file} was saved just now. Run the same command again.")
        headings = headings_for([row for row, _ in pairs])
        lines = {}
        for line, (row, record) in enumerate(pairs):
            cells = dict.fromkeys(headings, "") | self.cells_of(row)
            code = next(reversed(record.shown), "")
            if record.shown.get(code) != cells:
                code = f"row-{secrets.token_hex(4)}"
                record.shown[code] = cells
            texts = (code if key == CODE else cells[key] for key in headings)
            lines[line] = [re.sub(f"^{FORMULA}", "'", text) for text in texts]
        self.results.save()  # first, so that whichever marks.csv is there can be understood
        self.results.write(self.file, Table(self.separator, [*headings.values()], lines).as_csv())

    def cells_of(self, row: Row) -> Cells:
        """The row's cells, and what each mark is out of, which the file does not show."""
        marks: dict[str, float | None] = {"mark": row.mark}
        if row.task:
            marks["out_of"] = row.task.marks
            marks |= {f"out of {key}": most for key, most in marks_in(row.task).items()}
        if row.task and row.answer:
            keys = [step_key(step.title) for step in row.task.steps]
            marks |= dict(zip(keys, row.answer.steps, strict=True))
            marks |= {f"checked {key}": marks[key] for key in keys}
        name, own_id = row.student
        words = {"student": name, "id": own_id, "file": row.file, "task": row.task_name}
        words["note"] = " ".join([row.note, *(f"Fill in {step}." for step in row.waiting)])
        cells = {key: printable(text).strip() for key, text in words.items()}
        point = "," if self.separator == ";" else "."
        for key, mark in marks.items():
            cells[key] = "" if mark is None else f"{mark:g}".replace(".", point)
        typed = row.typed.items()
        return cells | {k: text.replace(".", point) if is_a_mark(k) else text for k, text in typed}


def is_a_spare_file(cells: Cells) -> bool:
    """A folder with no results.json has a row for each of a student's files."""
    return "teacher_mark" not in cells and "is counted instead." in cells.get("note", "")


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
        before = record.typed.pop(key, "")
        if text and not is_same(text, shown.get(f"checked {key}", "")):
            record.typed[key] = (
                with_out_of(key, text, shown, record, task) if is_a_mark(key) else text
            )
            record.hash_when_typed = record.file_hash
        if before and key != OWN_NOTE and before != (now := record.typed.get(key)):
            instead = f"{now!r} counts instead" if now else "it does not count"
            news.append(f"Your {before!r} is no longer under {key}, so {instead}.")
    if changes:
        shown |= changes | {CODE: "changed"}  # so the next marks.csv gets a code of its own
    return news


def with_out_of(key: str, text: str, shown: Cells, record: Record, task: Task | None) -> str:
    """A typed mark as it is stored, such as "7.5 of 10"."""
    if not task:
        raise ValueError("This row has no task to give a mark for. Add --task")
    text, *given = re.split(r"(?i) +(?:out +)?of +", text, maxsplit=1)
    most = marks_in(task).get(key)
    if most is None and not given:
        raise ValueError(f"{task.name} has no step for the {text!r} under {key}. Empty that cell")
    was = shown.get(f"out of {key}")
    if not was and shown["out_of"] not in ("", str(task.marks)):
        was = shown["out_of"] if key == "teacher_mark" else "?"
    if not given and was and was != str(most):
        raise ValueError(
            f"The task's marks have changed, so I cannot tell what {text!r} under {key} is out "
            f"of. Write '{text} of {was}' or '{text} of {most}'"
        )
    mark, out_of = number(text), number(given[0]) if given else most
    if mark is None or not out_of or not 0 <= mark <= out_of:
        written = " of ".join([text, *given])
        fix = f"Write a number from 0 to {most}"
        raise ValueError(f"{record.student} has {written!r} under {key}. {fix}")
    return f"{mark:g} of {out_of:g}"


def headings_for(rows: list[Row]) -> dict[str, str]:
    """Each column's heading, by its key."""
    headings = {key: key for key in (*OURS, *TEACHERS)}
    tasks = dict.fromkeys(row.task for row in rows if row.task)
    for task in tasks:
        name = f"{task.name} " if len(tasks) > 1 else ""
        for index, step in enumerate(task.steps, 1):
            headings.setdefault(step_key(step.title), f"{name}step {index}: {step.title}")
    for row in rows:  # columns of the teacher's own, and steps that the task no longer has
        for key in row.typed:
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
