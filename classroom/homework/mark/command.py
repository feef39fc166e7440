"""`sketchbook mark`: mark a whole class, and write the marks, the feedback and the gradebook."""

import argparse
import errno
import secrets
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from classroom.homework.finding import our_tasks, task_called
from classroom.homework.mark import feedback
from classroom.homework.mark.folder import Folder, Place, Places, Record, open_folder
from classroom.homework.mark.gradebook import Gradebook
from classroom.homework.mark.grades import Grade, Notes, grade_of
from classroom.homework.mark.marks_file import MarksFile
from classroom.homework.mark.owners import FROM_CANVAS, FROM_MOODLE, find_submissions
from classroom.homework.mark.verdicts import Choice, choose, verdicts_for
from classroom.homework.showing import printable
from classroom.homework.task import Task
from lib.backstage.storage import write_whole
from lib.reading.textfile import typed_path

KEPT_GRADEBOOK = "downloaded-gradebook.csv"  # in saved/
OLD_WORKSHEET = (
    "Moodle silently skips a student whose grade or feedback has changed since the worksheet was "
    "downloaded, even by an upload of yours. If that has happened, download a new "
    "worksheet, and run mark again with it."
)
NO_WORKSHEET = (
    "Moodle will not accept this feedback.zip. To make one that it accepts, download the grading "
    "worksheet, and run mark again with --gradebook and that file."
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


class Run(NamedTuple):
    """What there is to mark."""

    source: str  # where the download is
    scheme: str
    tasks: list[Task]
    choices: list[Choice]
    gradebook: Gradebook | None
    is_same_class: bool
    is_quiet: bool = False  # say nothing if no answer has to be run

    @property
    def known_tasks(self) -> dict[str, Task]:
        """By name. If the class has one task, that is also the task of a row that had none."""
        known = {task.name: task for task in [*our_tasks(), *self.tasks]}
        return known if self.tasks[1:] else known | {"": self.tasks[0]}


def run(args: argparse.Namespace) -> int:
    if args.column and not args.gradebook:
        raise ValueError("--column names a column of a gradebook: add --gradebook FILE.")
    task = task_called(args.task) if args.task else None
    gradebook = Gradebook(args.gradebook) if args.gradebook else None
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
            scheme, choices = plan(args.source, Path(work), task, gradebook, args.column)
            tasks = [*filter(None, dict.fromkeys(choice.task for choice in choices))]
            source = str(args.source.resolve())
            job = Run(source, scheme, tasks, choices, gradebook, args.same_class)
            with open_folder(args.out) as folder:
                sheet = MarksFile(folder)
                grades = mark_the_class(job, sheet)
                written = hand_back(grades, sheet, gradebook, scheme)
    except OSError as problem:
        if problem.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise OSError("The disk is full. Make room, and run the same command to go on.") from None
    summarise(written.notes, args.out)
    for line in written.advice:
        print(line)
    return 1 if any(grade.verdict.is_unfinished and not grade.score for grade in grades) else 0


def plan(
    source: Path, work: Path, task: Task | None, gradebook: Gradebook | None, column: str | None
) -> tuple[str, list[Choice]]:
    """The naming scheme, and the files to mark. Nothing is run or written yet."""
    listed = gradebook.listed if gradebook else []
    scheme, submissions = find_submissions(source, work, task_names(task), listed)
    print(f"The names in this download are {scheme}.")
    choices = choose(submissions, scheme, task, work)
    answered = {choice.task for choice in choices if choice.task}
    if not answered or (gradebook and len(answered) > 1):
        found = ", ".join(sorted(each.name for each in answered)) or "none of our tasks"
        raise ValueError(f"These files answer {found}: add --task, with a name or a folder.")
    if gradebook:
        heading = gradebook.choose_column(answered.pop(), column)
        print(f"The column to fill is {printable(heading)}.")
    return scheme, choices


def task_names(own: Task | None) -> set[str]:
    """What a student might call a file, besides their own name."""
    names = set()
    for task in filter(None, [*our_tasks(), own]):
        stem = Path(task.file_name).stem.lower()
        names |= {task.name.lower(), task.title.lower(), stem, stem.partition("_")[0]}
    return names


def mark_the_class(job: Run, sheet: MarksFile) -> list[Grade]:
    """Every reason to stop is looked for before anything in the folder changes."""
    folder, gradebook = sheet.folder, job.gradebook
    folder.check_tasks(job.tasks)
    sheet.look_for_strays()
    sheet.read(job.known_tasks)
    check_gradebook_file(gradebook, folder)
    places, records = whole_class(job, folder)
    if not folder.file.exists():
        folder.save()  # so that the folder is known as ours, even if this run is stopped
    verdicts = verdicts_for([*places], folder.saved, job.is_quiet)
    sheet.read(job.known_tasks)  # the teacher may have typed more while we were marking
    check_gradebook_file(gradebook, folder)
    folder.last_run = {
        "id": secrets.token_hex(4),
        "source": job.source,
        "scheme": job.scheme,
        "tasks": [str(task.folder) for task in job.tasks],
        "column": gradebook and gradebook.table.header[gradebook.column],
    }
    if gradebook:
        write_whole(folder.saved / KEPT_GRADEBOOK, gradebook.table.as_csv())
    folder.remember(records, places, verdicts)
    return [grade_of(each, places[each], verdicts[each], records[each]) for each in places]


def whole_class(job: Run, folder: Folder) -> tuple[Places, dict[Choice, Record]]:
    """Those in this download, those in an earlier one, and those who are only in the gradebook."""
    task, tasks, gradebook = job.tasks[0], job.known_tasks, job.gradebook

    def places_of(choices: list[Choice]) -> Places:
        own = [choice for choice in choices if choice.task is task]
        found = gradebook.places_of(own, task_names(task)) if gradebook else {}
        return {choice: found.get(choice) or Place(choice.student) for choice in choices}

    places, listed = places_of(job.choices), [*gradebook.rows] if gradebook else []
    records = folder.find_records(places, taken=[])
    if not job.is_same_class and (
        reason := folder.other_class(places, records, job.source, listed)
    ):
        raise ValueError(
            f"{folder.path} may hold the marks of another class, because {reason}. Give --out a "
            "new folder, or add --same-class if these are the same students."
        )
    folder.listed = listed or folder.listed
    newer = [old for choice, old in records.items() if old.is_newer_than(choice, job.source)]
    records = {choice: old for choice, old in records.items() if old not in newer}
    absent = [r for r in folder.records if (r.file or r.typed) and r not in records.values()]
    records |= {folder.absent(old, tasks.get(old.task), old in newer): old for old in absent}
    places = places_of([*records]) if absent else places
    unseen = gradebook.not_among(places, task) if gradebook else {}
    return places | unseen, records | folder.find_records(unseen, taken=[*records.values()])


def check_gradebook_file(gradebook: Gradebook | None, folder: Folder) -> None:
    file = folder.path / "gradebook.csv"
    if gradebook and file.exists() and file.samefile(gradebook.file):
        raise ValueError(
            f"{file} is the file that this command writes: give --gradebook the file that you "
            f"downloaded, and keep that outside {folder.path}."
        )
    if gradebook and folder.is_edited(file.name):
        raise ValueError(
            f"{file} has been changed, and this run would undo that. Type your changes in "
            "marks.csv instead. Then rename or delete gradebook.csv, and run this again."
        )


class Written(NamedTuple):
    notes: Notes  # all of them, for every grade
    advice: list[str]  # on what to upload


def hand_back(
    grades: list[Grade], sheet: MarksFile, gradebook: Gradebook | None, scheme: str
) -> Written:
    """Write all the files that follow from the grades."""
    folder, is_moodle = sheet.folder, bool(gradebook and gradebook.is_moodle)
    try:
        entered = gradebook.fill_in(grades) if gradebook else {}
        if gradebook:
            folder.write("gradebook.csv", gradebook.as_csv())
        copies = feedback.save_copies(grades, folder)
        feedback.save_students_pages(grades, folder)
        zipped = feedback.save_zip(grades, folder, scheme, is_moodle)
        notes = {}
        for grade in grades:
            later = (each.get(grade) for each in (entered, copies, zipped))
            notes[grade] = " ".join(filter(None, [*grade.notes, *later]))
        feedback.save_overview(notes, copies, folder)
        sheet.write(notes)
    finally:
        folder.save()  # it says which files we wrote
    file, advice = folder.path / "gradebook.csv", []
    if entered:
        advice = [f"When the marks are ready, upload {file} first.", *[OLD_WORKSHEET] * is_moodle]
    elif file.exists() and not gradebook:
        advice = [f"{file} is from an earlier run. Run mark with --gradebook to renew it."]
    if not all(zipped.values()):
        advice.append(how_to_send(folder.path / "feedback.zip", scheme, is_moodle))
    return Written(notes, advice)


def summarise(notes: Notes, out: Path) -> None:
    noted = defaultdict(list)
    for grade in filter(notes.get, notes):
        noted[notes[grade]].append(grade.record.student)
    if noted:
        print("\nPlease look at these:")
        for note, names in noted.items():
            print(printable(f"  {'; '.join(names)}: {note}"))
    students = {grade.record.owner for grade in notes}
    marked = {grade.record.owner for grade in notes if grade.score}
    print(f"\nStudents with a mark: {len(marked)} of {len(students)}.")
    for step, count in Counter(step for grade in notes for step in grade.waiting).items():
        print(f"Students with no grade until you mark {step!r}: {count}.")
    print(f"Open {out / 'overview.html'}.")
    print(f'To see each answer and add your marks and comments, use the command: review "{out}"')
    print(f"Or type them in {out / 'marks.csv'}, and run this command again.")


def how_to_send(file: Path, scheme: str, has_worksheet: bool) -> str:
    if scheme == FROM_MOODLE and has_worksheet:
        return f"Upload {file} last. If it goes first, Moodle skips the grades."
    if scheme == FROM_CANVAS:
        return f"Then upload {file}, with Re-Upload Submissions."
    return (
        NO_WORKSHEET
        if scheme == FROM_MOODLE
        else f"Unpack {file}, and send each student their page."
    )
