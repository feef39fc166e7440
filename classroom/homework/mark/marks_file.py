"""Read and write marks.csv, which the teacher fills in."""

from itertools import count

from classroom.homework.mark import edits
from classroom.homework.mark.cells import OURS, TEACHERS, Cells, column_key, quoted, unquoted
from classroom.homework.mark.results import Record, Results
from classroom.homework.mark.rows import Row, number, printable, step_key
from classroom.homework.mark.tables import Table, read_table
from classroom.running.spelling import plain
from lib.backstage.saving import write_whole


class MarksFile:
    def __init__(self, results: Results):
        self.results, self.file, self.separator = results, results.sheet, ","
        self.lines: dict[Record, int] = {}  # the row that each is in
        self.last_read: bytes | None = None

    def read(self) -> None:
        """Copy what the teacher has typed into the records."""
        if not self.file.is_file() or (data := self.file.read_bytes()) == self.last_read:
            return
        self.last_read, self.lines = data, {}
        records = self.results.records
        has_no_records = not records
        for line, cells in self.rows().items():
            if "teacher_mark" not in cells and "is counted instead." in cells.get("note", ""):
                continue  # results with no version had a row for each of a student's files
            if has_no_records:
                records.append(edits.first_record(cells, self.results.folder / "feedback", records))
            record = edits.owner_of(cells, records)
            if not record:
                fix = "Put back its student, id and task, or delete the row"
                raise self.mistake(line, f"I cannot tell whose row this is. {fix}")
            if record in self.lines:
                raise self.mistake(line, f"Row {self.lines[record]} is the same student. Keep one")
            self.lines[record] = line
            try:
                for news in edits.take_in(cells, record):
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
        for line, values in table.rows.items():
            if any(map(str.strip, values[len(keys) :])):
                fix = "Put a comment, or a number such as 7,5, in quotation marks"
                raise self.mistake(line, f"It has more cells than there are headings. {fix}")
        return {
            line: dict.fromkeys(keys, "") | dict(zip(keys, map(unquoted, values), strict=False))
            for line, values in table.rows.items()
        }

    def mistake(self, line: int | None, advice: str) -> ValueError:
        place = f"{self.file}, row {line}" if line else self.file
        return ValueError(printable(f"{place}: {advice}. Nothing that you typed was changed."))

    def check(self, row: Row, record: Record) -> None:
        """Refuse a mark that is not a number, or is out of range."""
        line = self.lines.get(record)
        if "teacher_mark" in record.typed and not record.task:
            raise self.mistake(line, "This row has no task to give a mark for. Add --task")
        if not row.task:
            return
        columns = [(step_key(step.title), step.title, step.marks) for step in row.task.steps]
        for key, title, most in [*columns, ("teacher_mark", "the mark", row.task.marks)]:
            mark = number(text := record.typed.get(key, "0"))
            if mark is None or not 0 <= mark <= most:
                fix = f"Write a number from 0 to {most}"
                raise self.mistake(line, f"{row.student.name} has {text!r} for {title}. {fix}")

    def write(self, pairs: list[tuple[Row, Record]]) -> None:
        if self.file.is_file() and self.file.read_bytes() != self.last_read:
            raise OSError(f"{self.file} was saved just now. Run the same command again.")
        headings = headings_for([row for row, _ in pairs])
        lines = {}
        for line, (row, record) in enumerate(pairs):
            ours = self.our_cells(row)
            record.written = [*(each for each in record.written if each != ours), ours]
            cells = ours | row.typed
            lines[line] = [quoted(cells.get(key, "")) for key in headings]
        self.results.save()  # first, so that whichever marks.csv is there can be understood
        data = Table(self.separator, [*headings.values()], lines).as_csv()
        self.keep_a_copy(data)
        self.results.write_sheet(self.file, data)

    def our_cells(self, row: Row) -> Cells:
        """The row as it would be if the teacher had typed nothing in it."""
        marks: dict[str, float | None] = {"mark": row.mark, "out_of": None}
        if row.task:
            marks["out_of"] = row.task.marks
        if row.task and row.answer:
            keys = [step_key(step.title) for step in row.task.steps]
            marks |= dict(zip(keys, row.answer.steps, strict=True))
        name, own_id = row.student
        words = {"student": name, "id": own_id, "file": row.file, "task": row.task_name}
        words["note"] = " ".join([row.note, *(f"Fill in {step}." for step in row.waiting)])
        cells = {key: printable(text).strip() for key, text in words.items()}
        point = "," if self.separator == ";" else "."
        for key, mark in marks.items():
            cells[key] = "" if mark is None else f"{mark:g}".replace(".", point)
        return cells

    def keep_a_copy(self, new: bytes) -> None:
        """Of the file that is about to be replaced, in case something else was typed in it."""
        if self.file.is_file() and (old := self.file.read_bytes()) != new:
            copies = (self.results.saved / f"marks-{n}.csv" for n in count(1))
            copy = next(each for each in copies if not each.exists() or each.read_bytes() == old)
            write_whole(copy, old)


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
    return headings
