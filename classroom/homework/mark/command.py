"""`sketchbook mark`: mark a whole class, and write the marks, the feedback and the gradebook."""

import argparse
import errno
import tempfile
from collections import Counter
from pathlib import Path

from classroom.homework.finding import our_tasks, task_called
from classroom.homework.mark import class_pages, records, schemes
from classroom.homework.mark.choosing import Chooser, lend_loose_files
from classroom.homework.mark.feedback import save_feedback
from classroom.homework.mark.gradebook import Gradebook
from classroom.homework.mark.marking import mark_rows
from classroom.homework.mark.marks_file import MarksFile
from classroom.homework.mark.matching import match_rows
from classroom.homework.mark.results import Results
from classroom.homework.mark.rows import Row, printable
from classroom.homework.mark.submissions import find_submissions
from classroom.homework.task import Task
from lib.reading.paths import typed_path

TEST_STUDENT = "Student, Test", "Test Student"  # Canvas adds one for its Student View


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Run the same command again to go on, or after you have typed in marks.csv."
    add = parser.add_argument
    add("source", type=typed_path, metavar="SOURCE", help="a folder or zip of the class's answers")
    add(
        "--out", type=typed_path, metavar="FOLDER", required=True, help="the folder for the results"
    )
    add("--task", metavar="NAME", help="the class's task: its folder, or one of our names")
    add(
        "--gradebook",
        type=typed_path,
        metavar="FILE",
        help="a Canvas or Moodle CSV file to fill in",
    )
    add("--column", metavar="NAME", help="the assignment's name or number in a Canvas gradebook")


def run(args: argparse.Namespace) -> int:
    try:
        return mark_the_class(args)
    except OSError as problem:
        if problem.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise OSError("The disk is full. Make room, and run the same command to go on.") from None


def mark_the_class(args: argparse.Namespace) -> int:
    if args.column and not args.gradebook:
        raise ValueError("--column names a column of a gradebook: add --gradebook FILE.")
    task = task_called(args.task) if args.task else None
    gradebook = Gradebook(args.gradebook) if args.gradebook else None
    results = Results(args.out)
    marks_file = MarksFile(results)
    marks_file.read()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        scheme, rows = plan(args.source, Path(work), task, gradebook, args.column)
        pairs = records.pair_up(rows, results)
        for row, record in pairs:
            marks_file.check(row, record)
        results.save()  # so that a folder that cannot be written is found now
        rows = [row for row, _ in pairs]
        is_complete = mark_rows(rows, results)
        marks_file.read()  # the teacher may have typed more while we were marking
        for row, record in pairs:
            marks_file.check(row, record)
            records.bring_up_to_date(row, record, results)
        if gradebook:
            fill_in(gradebook, rows)
            results.write_sheet(args.out / "gradebook.csv", gradebook.as_csv())
        for each in filter(None, {row.task for row in rows}):
            class_pages.note_copies(rows, each, results)
        class_pages.save_students_pages(rows, results)
        save_feedback(rows, results, scheme)
        class_pages.save_overview(rows, results)  # last, so that it has every note
    marks_file.write(pairs)
    summarise(rows, args.out, bool(gradebook))
    return 0 if is_complete else 1


def plan(
    source: Path, work: Path, task: Task | None, gradebook: Gradebook | None, column: str | None
) -> tuple[str, list[Row]]:
    """The naming scheme, and the rows. Nothing is run or written yet."""
    tasks = [*our_tasks(), *filter(None, [task])]
    names = {name for each in tasks for name in names_of(each)}
    scheme, submissions = find_submissions(
        source, work, names, gradebook.listed if gradebook else []
    )
    print(f"The names in this download are {scheme}.")
    chooser = Chooser(task, scheme != schemes.FROM_MOODLE, work)
    rows = [row for submission in submissions for row in chooser.rows_for(submission)]
    rows = lend_loose_files(rows) if scheme == schemes.PLAIN else rows
    answered = {row.task for row in rows if row.task}
    if not answered or (gradebook and len(answered) > 1):
        found = ", ".join(sorted(each.name for each in answered)) or "none of our tasks"
        raise ValueError(f"These files answer {found}: add --task, with a name or a folder.")
    if len(answered) == 1:
        [task] = answered
        for row in rows:
            row.task = task
    if gradebook and task:
        print(f"The column to fill is {printable(gradebook.choose_column(task, column))}.")
        match_rows(rows, gradebook, names)
        found_in_it = {student for row in rows for student in row.listed + row.contested}
        for student in [each.student for each in gradebook.listed]:
            if student not in found_in_it and student.name not in TEST_STUDENT:
                note = "In the gradebook, but not found in the download."
                rows.append(Row(student, task, notes=[note], listed=[student]))
    for row in rows:
        if row.is_late:
            row.notes.insert(0, "Late.")
    return scheme, rows


def names_of(task: Task) -> set[str]:
    stem = Path(task.file_name).stem.lower()
    return {task.name.lower(), task.title.lower(), stem, stem.partition("_")[0]}


def fill_in(gradebook: Gradebook, rows: list[Row]) -> None:
    overruled = [who for row in rows if "teacher_mark" in row.typed for who in row.contested]
    for row in rows:
        is_overruled = "teacher_mark" in row.typed
        settled = [who for who in row.contested if is_overruled and overruled.count(who) == 1]
        if row.task and row.final is not None:
            comment = f"{row.task.title}: {row.score}.\n{row.comment}"
            share = row.final / row.task.marks
            row.notes += {gradebook.enter(who, share, comment) for who in row.listed + settled}


def summarise(rows: list[Row], out: Path, has_gradebook: bool) -> None:
    if noted := [row for row in rows if row.note]:
        print("\nPlease look at these:")
        for row in noted:
            print(printable(f"  {row.student.name}: {row.note}"))
    students, marked = {row.student for row in rows}, {row.student for row in rows if row.score}
    print(f"\nStudents with a mark: {len(marked)} of {len(students)}.")
    for step, count in Counter(step for row in rows for step in row.waiting).items():
        print(f"Students with no grade until you fill in the column {step!r}: {count}.")
    print(f"Open {out / class_pages.OVERVIEW}.")
    print(f"To add a mark or a comment, type it in {out / 'marks.csv'} and run this command again.")
    if not has_gradebook and (out / "gradebook.csv").exists():
        print(f"{out / 'gradebook.csv'} is from an earlier run. Add --gradebook to renew it.")
    uploads = ["gradebook.csv", "feedback.zip"] if has_gradebook else ["feedback.zip"]
    if marked:
        print(f"Then upload {' and '.join(str(out / name) for name in uploads)}.")
