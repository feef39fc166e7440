"""`sketchbook mark`: mark a whole class, and write the marks, the feedback and the gradebook."""

import argparse
import tempfile
from pathlib import Path

from classroom.homework.finding import task_called
from classroom.homework.judging.asking import try_the_model_answer
from classroom.homework.mark.gradebook import Gradebook
from classroom.homework.mark.pages import FEEDBACK, OVERVIEW, save_pages
from classroom.homework.mark.rows import (
    Row,
    file_stems,
    mark,
    plan_rows,
    printable,
    save_marks,
)
from classroom.homework.mark.submissions import find_submissions
from classroom.running.cores import on_every_core
from lib.paths import typed_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source", type=typed_path, metavar="SOURCE", help="a folder or a zip of the class's answers"
    )
    add(
        "--out",
        type=typed_path,
        metavar="FOLDER",
        required=True,
        help="a new folder for the results",
    )
    add(
        "--task",
        metavar="NAME",
        help="the task that the class was given: its folder, or one of our names",
    )
    add(
        "--gradebook",
        type=typed_path,
        metavar="FILE",
        help="a Canvas or Moodle CSV file to fill in",
    )
    add("--column", metavar="NAME", help="the assignment's name or number in a Canvas gradebook")


def run(args: argparse.Namespace) -> int:
    if args.out.exists() and (not args.out.is_dir() or any(args.out.iterdir())):
        raise ValueError(f"{args.out} is already in use: give --out a new or empty folder.")
    if args.column and not args.gradebook:
        raise ValueError("--column names a column of a gradebook: add --gradebook FILE.")
    task = task_called(args.task) if args.task else None
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        submissions = find_submissions(args.source, Path(work, "students"), file_stems(task))
        rows = [row for submission in submissions for row in plan_rows(submission, task)]
        gradebook = None
        if args.gradebook:
            gradebook = Gradebook(
                args.gradebook, task.name if task else only_task(rows), args.column
            )
        for each in {row.task for row in rows if row.task and row.program}:
            try_the_model_answer(each)  # so that no student pays for a fault of this computer
        args.out.mkdir(parents=True, exist_ok=True)
        mark_all(rows)
        if gradebook:
            fill_in(gradebook, rows)
            gradebook.save(args.out / "gradebook.csv")
        save_marks(rows, args.out / "marks.csv")
        save_pages(rows, args.out)
    summarise(rows, args.out)
    return 0


def only_task(rows: list[Row]) -> str:
    tasks = sorted({row.task_name for row in rows if row.program})
    if len(tasks) != 1:
        raise ValueError(
            f"A gradebook can be filled in for only one task, but these files answer"
            f" {', '.join(tasks) or 'none'}: add --task NAME."
        )
    return tasks[0]


def mark_all(rows: list[Row]) -> None:
    jobs = [row for row in rows if row.program]
    print(f"Answers to mark: {len(jobs)}.", flush=True)
    for done, row in enumerate(on_every_core(mark, jobs), 1):
        name = printable(row.student.name)
        print(f"{done:>4}/{len(jobs)}  {name:<24} {row.task_name:<13} {row.score}", flush=True)


def fill_in(gradebook: Gradebook, rows: list[Row]) -> None:
    for row in rows:
        if row.report and any(part.mark is None for part in row.report.parts):
            row.notes.append("Not entered in the gradebook, because a step is for you to mark.")
        elif row.report and row.counts:
            row.notes.append(gradebook.enter(row.student, row.report.mark / row.report.out_of))
    for student in gradebook.others(row.student for row in rows):
        rows.append(Row(student, notes=["In the gradebook, but not found in the download."]))


def summarise(rows: list[Row], out: Path) -> None:
    if noted := [row for row in rows if row.note]:
        print("\nPlease look at these:")
        for row in noted:
            print(printable(f"  {row.student.name} ({row.file or 'no file'}): {row.note}"))
    students, marked = {row.student for row in rows}, {row.student for row in rows if row.report}
    print(f"\nStudents with a mark: {len(marked)} of {len(students)}.")
    print(f"Open {out / OVERVIEW}. Its folder also has marks.csv and the folder {FEEDBACK}.")
    if (out / "gradebook.csv").exists():
        print(f"The file to upload is {out / 'gradebook.csv'}.")
