"""Join this run's rows to the records of earlier runs, and to what the teacher has typed."""

import re
from collections import defaultdict

from classroom.homework.mark.results import Record, Results
from classroom.homework.mark.rows import Row
from classroom.homework.mark.students import Student

Identity = tuple[str, str, str]  # the id, or else the name, and the task


def pair_up(rows: list[Row], results: Results) -> list[tuple[Row, Record]]:
    """Each row with its record. A student who has gone from the download keeps their row."""
    unused = defaultdict(list)
    for record in results.records:
        unused[identity(Student(record.student, record.id), record.task)].append(record)
    chosen: dict[int, Record] = {}
    for is_last_try in False, True:  # so that no row takes the record that is another's own
        for index, row in enumerate(rows):
            keys = (
                earlier_identities(row) if is_last_try else [identity(row.student, row.task_name)]
            )
            found = [unused[key] for key in keys if unused[key]]
            if found and index not in chosen:
                chosen[index] = max(found, key=lambda each: bool(each[0].typed)).pop(0)
    pairs = [(row, chosen.get(index) or Record()) for index, row in enumerate(rows)]
    for row, record in pairs:
        record.student, record.id, record.task = row.student.name, row.student.id, row.task_name

    left = [record for records in unused.values() for record in records]
    results.records = [record for _, record in pairs] + left
    tasks = {row.task_name: row.task for row in rows}
    for record in left:
        if record.typed or (record.id and record.key):
            student, notes = Student(record.student, record.id), ["Not in this download."]
            pairs.append((Row(student, tasks.get(record.task), notes=notes), record))
    name_the_pages(pairs)
    return pairs


def identity(student: Student, task: str) -> Identity:
    return student.id, "" if student.id else student.name, task


def earlier_identities(row: Row) -> list[Identity]:
    """The student may have had a row with no task, or with only the gradebook's name."""
    return [
        identity(who, task) for task in (row.task_name, "") for who in [row.student, *row.listed]
    ]


def name_the_pages(pairs: list[tuple[Row, Record]]) -> None:
    """A page keeps its name from run to run, so a link to it goes on working."""
    pages = {row.student: record.page for row, record in pairs if record.page}
    taken = {name.casefold() for name in pages.values()}
    for row, record in pairs:
        stem = re.sub(r"\W+", "-", f"{row.student.name[:40]} {row.student.id}").strip("-")
        while row.student not in pages:
            if (name := f"feedback-{stem}.html").casefold() not in taken:
                pages[row.student] = name
                taken.add(name.casefold())
            stem += "-2"
        row.page = record.page = pages[row.student]


def bring_up_to_date(row: Row, record: Record, results: Results) -> None:
    """Add what the teacher typed, and keep an earlier answer that this download does not have."""
    steps = row.task.steps if row.task else []
    kept = None if row.submission else results.answer(record.key, record.file)
    if kept and len(kept.steps) == len(steps):
        row.answer, row.file = kept, kept.file
        row.notes.append("This is the mark of the student's earlier answer.")
    row.typed = record.typed
    code = row.code or record.code or "none"
    record.typed_for = record.typed_for or code
    if row.typed and record.typed_for != code:
        row.notes.append("The answer has changed since you typed in this row, which is kept.")
        if "teacher_mark" in row.typed:
            row.notes.append("Empty teacher_mark if the new answer's marks should count.")
    record.file, record.code, record.key = row.file, code, row.answer.key if row.answer else ""
