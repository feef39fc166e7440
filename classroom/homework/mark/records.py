"""Join this run's rows to the records of earlier runs, and to what the teacher has typed."""

import re

from classroom.homework.mark.results import Record, Results
from classroom.homework.mark.rows import Row
from classroom.homework.mark.students import Student


def pair_up(rows: list[Row], results: Results) -> list[tuple[Row, Record]]:
    """Each row with its record. A student who has gone from the download keeps their row."""
    unused = list(results.records)
    chosen: dict[int, Record] = {}
    for is_last_try in False, True:  # so that no row takes the record that is another's own
        for index, row in enumerate(rows):
            if index not in chosen and (found := records_of(row, unused, is_last_try)):
                chosen[index] = max(found, key=lambda record: bool(record.typed))
                unused.remove(chosen[index])
    pairs = [(row, chosen.get(index) or Record()) for index, row in enumerate(rows)]
    for row, record in pairs:
        record.student, record.id, record.task = row.student.name, row.student.id, row.task_name
        record.gradebook_id = row.gradebook_id or record.gradebook_id

    results.records = [record for _, record in pairs] + unused
    tasks = {row.task_name: row.task for row in rows}
    for record in unused:
        if record.typed or (record.id and record.key):
            student, notes = Student(record.student, record.id), ["Not in this download."]
            pairs.append((Row(student, tasks.get(record.task), notes=notes), record))
    name_the_pages(pairs)
    return pairs


def records_of(row: Row, records: list[Record], is_last_try: bool) -> list[Record]:
    """At the last try, the student may have had no task, the gradebook's name or another file."""
    students = [row.student, *row.listed] if is_last_try else [row.student]
    tasks = [row.task_name, ""] if is_last_try else [row.task_name]
    return [
        record
        for task in tasks
        for record in records
        if record.task == task
        and (
            any(is_about(record, student) for student in students)
            or (is_last_try and "" != record.gradebook_id == row.gradebook_id)
        )
    ]


def is_about(record: Record, student: Student) -> bool:
    return record.id == student.id and (record.id != "" or record.student == student.name)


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
    file_hash = row.file_hash or record.file_hash or "none"
    record.hash_when_typed = record.hash_when_typed or file_hash
    if row.typed and record.hash_when_typed != file_hash:
        row.notes.append("The answer has changed since you typed in this row, which is kept.")
        if "teacher_mark" in row.typed:
            row.notes.append("Empty teacher_mark if the new answer's marks should count.")
    record.file, record.file_hash = row.file, file_hash
    record.key = row.answer.key if row.answer else ""
