"""Join this run's rows to the records of earlier runs, and to what the teacher has typed."""

import re

from classroom.homework.mark.marks_file import Record, new_record
from classroom.homework.mark.results import Results
from classroom.homework.mark.rows import Row
from classroom.homework.mark.students import Student


def pair_up(rows: list[Row], results: Results) -> list[tuple[Row, Record]]:
    """Each row with its record. A student who has gone from the download keeps their row."""
    unused = {
        identity(Student(each["student"], each["id"]), each["task"]): each
        for each in results.records
    }
    tasks = {row.task_name: row.task for row in rows}
    pairs = []
    for row in rows:
        # The student may have had a row with no task, or with only the gradebook's name.
        keys = [
            identity(who, task)
            for task in (row.task_name, "")
            for who in [row.student, *row.listed]
        ]
        found = [unused.pop(key) for key in dict.fromkeys(keys) if key in unused]
        record = max(found, key=lambda each: bool(each["typed"]), default=None) or new_record(
            "", "", ""
        )
        for other in found:  # a group's row cannot take in what was typed for two of its members
            if other is not record and other["typed"]:
                unused[identity(Student(other["student"], other["id"]), other["task"])] = other
        record.update(student=row.student.name, id=row.student.id, task=row.task_name)
        pairs.append((row, record))
    for record in unused.values():
        if record["typed"] or (record["id"] and record["key"]):
            row = Row(Student(record["student"], record["id"]), tasks.get(record["task"]))
            row.notes.append("Not in this download.")
            pairs.append((row, record))
    results.records = [record for _, record in pairs]
    name_the_pages(pairs)
    return pairs


def identity(student: Student, task: str) -> tuple[str, str, str]:
    return student.id, "" if student.id else student.name, task


def name_the_pages(pairs: list[tuple[Row, Record]]) -> None:
    """A page keeps its name from run to run, so a link to it goes on working."""
    pages = {row.student: record["page"] for row, record in pairs if record["page"]}
    taken = {name.casefold() for name in pages.values()}
    for row, record in pairs:
        stem = re.sub(r"\W+", "-", f"{row.student.name[:40]} {row.student.id}").strip("-")
        while row.student not in pages:
            if (name := f"feedback-{stem}.html").casefold() not in taken:
                pages[row.student] = name
                taken.add(name.casefold())
            stem += "-2"
        row.page = record["page"] = pages[row.student]


def bring_up_to_date(row: Row, record: Record, results: Results) -> None:
    """Add what the teacher typed, and keep an earlier answer that this download does not have."""
    steps = row.task.steps if row.task else []
    kept = None if row.submission else results.answer(record["key"], record["file"])
    if kept and len(kept.steps) == len(steps):
        row.answer, row.file = kept, kept.file
        row.notes.append("This is the mark of the student's earlier answer.")
    row.typed = record["typed"]
    code = row.code or record["code"] or "none"
    if row.typed and record["typed_for"] not in (code, ""):
        row.notes.append("The answer has changed since you typed in this row, which is kept.")
    record.update(file=row.file, code=code, key=row.answer.key if row.answer else "")
    for index, (step, mark) in enumerate(zip(steps, row.steps, strict=True), 1):
        if mark is None and row.answer and row.final is None:
            row.notes.append(f"Mark step {index}, {step.title}, in its column of marks.csv.")
