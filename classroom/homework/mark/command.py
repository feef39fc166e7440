"""`sketchbook mark`: mark a whole class, and write the marks, the feedback and the gradebook."""

import argparse
import errno
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from classroom.homework.finding import our_tasks, task_called
from classroom.homework.mark import class_pages, records, schemes
from classroom.homework.mark.choosing import Chooser, lend_loose_files
from classroom.homework.mark.feedback import save_feedback
from classroom.homework.mark.gradebook import Gradebook
from classroom.homework.mark.marking import mark_rows
from classroom.homework.mark.marks_file import MarksFile
from classroom.homework.mark.matching import match_rows
from classroom.homework.mark.results import Results, open_results
from classroom.homework.mark.rows import Row, printable
from classroom.homework.mark.submissions import find_submissions
from classroom.homework.task import Task
from lib.reading.textfile import typed_path

TEST_STUDENT = "Student, Test", "Test Student"  # Canvas adds one for its Student View
OLD_WORKSHEET = (
    "Moodle silently skips a student whose grade or feedback has changed since the worksheet was "
    "downloaded, even by an upload of yours. So use a new worksheet for each upload: download it, "
    "and run this command again."
)
NO_WORKSHEET = (
    "Moodle will not accept this feedback.zip. To make one that it accepts, download the grading "
    "worksheet, and run this command again with --gradebook and that file."
)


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
    add("--same-class", action="store_true", help="say that FOLDER holds these students' marks")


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
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
        scheme, rows = plan(args.source, Path(work), task, gradebook, args.column)
        with open_results(args.out) as results:
            return mark_into(results, rows, scheme, gradebook, args)


def mark_into(
    results: Results,
    rows: list[Row],
    scheme: str,
    gradebook: Gradebook | None,
    args: argparse.Namespace,
) -> int:
    answered = [*filter(None, dict.fromkeys(row.task for row in rows))]
    tasks = {task.name: task for task in [*our_tasks(), *answered]}
    if len(answered) == 1:
        tasks[""] = answered[0]
    marks_file = MarksFile(results)
    records.check_tasks(answered, results)
    marks_file.look_for_strays()
    marks_file.read(tasks)
    if gradebook:
        check_gradebook_file(gradebook, results)
    pairs = records.pair_up(rows, results.records)
    listed = [each.student for each in gradebook.listed] if gradebook else []
    if not args.same_class:
        records.check_class(pairs, args.source, listed, results)
    source = str(args.source.resolve())
    newer = [old for r, old in pairs if old.is_newer_than(source, r.upload, r.file_hash or "none")]
    pairs = [(row, record) for row, record in pairs if record not in newer]
    rows = [row for row, _ in pairs]
    pairs += the_rest_of_the_class(pairs, tasks, gradebook, results)
    for row in [row for row, record in pairs if record in newer]:
        row.notes[:2] = ["This download has an older answer, so the later one still counts."]
    if not results.file.exists():
        results.save()  # so that the folder is known as ours, even if this run is stopped
    is_complete = mark_rows(rows, results)
    marks_file.read(tasks)  # the teacher may have typed more while we were marking
    if gradebook:
        check_gradebook_file(gradebook, results)
    results.source, results.listed = source, listed or results.listed
    rows, own = [row for row, _ in pairs], [record for _, record in pairs]
    for row, record in pairs:
        records.add_typing(row, record)
        records.bring_up_to_date(row, record, results)
    records.name_the_pages(pairs)
    results.records = [*dict.fromkeys([*own, *results.records])]
    try:
        if gradebook:
            fill_in(gradebook, pairs)
            results.write(results.folder / "gradebook.csv", gradebook.as_csv())
        for each in filter(None, {row.task for row in rows}):
            class_pages.note_copies(rows, each, results)
        class_pages.save_students_pages(rows, results)
        has_feedback = save_feedback(rows, results, scheme, bool(gradebook and gradebook.is_moodle))
        class_pages.save_overview(rows, results)  # last, so that it has every note
        marks_file.write(pairs)
    finally:
        results.save()  # it says which files we wrote
    summarise(rows, args.out)
    say_what_to_upload(rows, args.out, scheme, gradebook, has_feedback)
    return 0 if is_complete else 1


def check_gradebook_file(gradebook: Gradebook, results: Results) -> None:
    file = results.folder / "gradebook.csv"
    if file.exists() and file.samefile(gradebook.file):
        raise ValueError(
            f"{file} is the file that this command writes: give --gradebook the file that you "
            f"downloaded, and keep that outside {results.folder}."
        )
    if results.is_edited(file):
        raise ValueError(
            f"{file} has been changed, and this run would undo that. Type your changes in "
            f"{results.sheet} instead. Then rename or delete gradebook.csv, and run this again."
        )


def the_rest_of_the_class(
    pairs: records.Pairs, tasks: dict[str, Task], gradebook: Gradebook | None, results: Results
) -> records.Pairs:
    """Those who were in an earlier download, and those who are only in the gradebook."""
    rows, used = [row for row, _ in pairs], {record for _, record in pairs}
    unused = [record for record in results.records if record not in used]
    absent = records.absent_rows(unused, tasks, results)
    if not (gradebook and (task := tasks[""])):
        return absent
    earlier = [row for row, _ in absent if row.task is task]
    match_rows(earlier, gradebook, names_of(task), rows)
    found = {student for row in rows + earlier for student in row.listed + row.contested}
    note = "In the gradebook, but not found in the download."
    missing = [
        Row(student, task, notes=[note], listed=[student])
        for student, *_ in gradebook.listed
        if student not in found and student.name not in TEST_STUDENT
    ]
    return absent + records.pair_up(missing, [r for r in unused if not (r.file or r.typed)])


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
    for row in rows:
        if row.is_late:
            row.notes.insert(0, "Late.")
    return scheme, rows


def names_of(task: Task) -> set[str]:
    stem = Path(task.file_name).stem.lower()
    return {task.name.lower(), task.title.lower(), stem, stem.partition("_")[0]}


def fill_in(gradebook: Gradebook, pairs: records.Pairs) -> None:
    rows = [row for row, _ in pairs]
    overruled = [who for row in rows if "teacher_mark" in row.typed for who in row.contested]
    for row, record in pairs:
        is_overruled = "teacher_mark" in row.typed
        settled = [who for who in row.contested if is_overruled and overruled.count(who) == 1]
        if row.task and row.final is not None:
            comment = f"{row.task.title}: {row.score}.\n{row.comment}"
            share = row.final / row.task.marks
            record.sent = [*dict.fromkeys([*record.sent, *comment.splitlines()])]
            whom = row.listed + settled
            row.notes += {gradebook.enter(who, share, comment, record.sent) for who in whom}
        elif record.sent:
            row.notes += {gradebook.take_back(who, record.sent) for who in row.listed}


def summarise(rows: list[Row], out: Path) -> None:
    noted = defaultdict(list)
    for row in rows:
        noted[row.note].append(row.student.name)
    noted.pop("", None)
    if noted:
        print("\nPlease look at these:")
        for note, names in noted.items():
            print(printable(f"  {'; '.join(names)}: {note}"))
    students, marked = {row.student for row in rows}, {row.student for row in rows if row.score}
    print(f"\nStudents with a mark: {len(marked)} of {len(students)}.")
    for step, count in Counter(step for row in rows for step in row.waiting).items():
        print(f"Students with no grade until you fill in the column {step!r}: {count}.")
    print(f"Open {out / class_pages.OVERVIEW}.")
    print(f"To add a mark or a comment, type it in {out / 'marks.csv'} and run this command again.")


def say_what_to_upload(
    rows: list[Row], out: Path, scheme: str, gradebook: Gradebook | None, has_feedback: bool
) -> None:
    grades, feedback = out / "gradebook.csv", out / "feedback.zip"
    is_moodle = bool(gradebook and gradebook.is_moodle)
    if not gradebook and grades.exists():
        print(f"{grades} is from an earlier run. Add --gradebook to renew it.")
    if gradebook and any(row.score and (row.listed or row.contested) for row in rows):
        print(f"Then upload {grades}.")
        if is_moodle:
            print(OLD_WORKSHEET)
    if not has_feedback:
        return
    if scheme == schemes.FROM_MOODLE and is_moodle:
        print(f"Upload {feedback} last. If it goes first, Moodle skips the grades.")
    elif scheme == schemes.FROM_MOODLE:
        print(NO_WORKSHEET)
    elif scheme == schemes.FROM_CANVAS:
        print(f"Then upload {feedback}, with Re-Upload Submissions.")
    else:
        print(f"Unpack {feedback}, and send each student their page.")
