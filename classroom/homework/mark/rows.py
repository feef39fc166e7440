"""Decide which file answers which task, and mark it. Every student gets at least one row."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

from classroom.homework.finding import our_tasks, tasks_answered
from classroom.homework.judging.asking import judge_answer, try_the_model_answer
from classroom.homework.mark.likeness import UNTOUCHED, likeness
from classroom.homework.mark.owners import Student
from classroom.homework.mark.scratch import scratch_copy
from classroom.homework.mark.submissions import Program, Submission
from classroom.homework.task import Task
from classroom.running.report import Report
from lib.saving import write_whole

COLUMNS = "student", "id", "file", "task", "mark", "out_of", "note"


@dataclass
class Row:
    student: Student
    file: str = ""
    task: Task | None = None
    notes: list[str] = field(default_factory=list)
    program: Program | None = None  # if there is one to mark
    counts: bool = True  # an older copy does not
    report: Report | None = None

    @property
    def note(self) -> str:
        return " ".join(filter(None, self.notes))

    @property
    def task_name(self) -> str:
        return self.task.name if self.task else ""

    @property
    def score(self) -> str:
        return f"{self.report.mark} of {self.report.out_of}" if self.report else "not marked"


def plan_rows(submission: Submission, task: Task | None) -> list[Row]:
    """A row for each answer, and for each other program or unreadable file. None is run yet."""
    rows = [row for program in submission.programs for row in rows_for(submission, program, task)]
    # A module that an answer imports runs as a part of that answer, and needs no row of its own.
    has_answer = any(row.task and not is_module(row) for row in rows)
    rows = [row for row in rows if not is_module(row) or (row.task and not has_answer)] or rows
    if task:
        keep_to(task, rows)
    for each in {row.task for row in rows if row.program and row.task}:
        count_the_newest([row for row in rows if row.program and row.task == each])
    for row in rows:
        if row.program and not row.task:
            row.program = None
            row.notes.append(
                "I cannot tell which task it answers. To name the task, add --task NAME."
            )
    rows += [
        Row(submission.student, file, None, [why]) for file, why in submission.problems.items()
    ]
    reason = "There is no Python file or notebook here that the student wrote."
    return rows or [Row(submission.student, ", ".join(submission.names[:3]), None, [reason])]


def is_module(row: Row) -> bool:
    assert row.program
    return row.program.is_imported and row.program.file.stem not in file_stems(row.task)


def rows_for(submission: Submission, program: Program, given: Task | None) -> list[Row]:
    notes = ["Late."] if program.late else []
    with scratch_copy(program) as file:
        try:
            tasks: list[Task | None] = [*tasks_answered(file, given)] or [None]
        except ValueError as problem:
            submission.problems[program.shown] = f"{problem}.".replace(str(file), "It")
            return []
    return [
        Row(submission.student, program.shown, task, [*notes], program) for task in tasks or [None]
    ]


def file_stems(task: Task | None) -> list[str]:
    return [Path(each.file_name).stem for each in [*our_tasks(), *filter(None, [task])]]


def keep_to(task: Task, rows: list[Row]) -> None:
    """Mark only the task that was set. If no file says that it answers it, try those that may."""
    if not any(row.task == task for row in rows):
        for row in rows:
            row.task = row.task or task
    for row in rows:
        if row.task != task:
            row.notes.append(f"It does not look like an answer to {task.name}, the class's task.")
            row.program = None


def count_the_newest(copies: list[Row]) -> None:
    """Of the answers to one task, oldest first, count the last that is more than the starter."""
    for row in copies:
        assert row.program
        assert row.task
        with scratch_copy(row.program) as file:
            row.notes.append(likeness(file, row.task))
    newest = ([row for row in copies if UNTOUCHED not in row.notes] or copies)[-1]
    for row in copies:
        if row is not newest:
            row.counts = False
            row.notes.append(f"Not counted: {newest.file} is counted instead.")


def mark(row: Row) -> Row:
    assert row.program
    assert row.task
    with scratch_copy(row.program) as file:
        report = judge_answer(row.task, file)
    if report.trouble:
        try_the_model_answer(row.task)  # if the computer has failed, this ends the marking
        row.notes.append(f"It could not be marked. {report.trouble}")
    else:
        row.report = report
        row.notes.append("" if UNTOUCHED in row.notes else report.note)
    return row


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would take for a command."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def save_marks(rows: list[Row], file: Path) -> None:
    """Excel needs the byte order mark to read accents, and would run a cell that begins with =."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(COLUMNS)
    for row in rows:
        marks = (row.report.mark, row.report.out_of) if row.report else ("", "")
        cells = (
            printable(str(c)) for c in (*row.student, row.file, row.task_name, *marks, row.note)
        )
        writer.writerow(re.sub(r"^(?= *[=+@-])", "'", cell) for cell in cells)
    write_whole(file, table.getvalue().encode("utf-8-sig"))
