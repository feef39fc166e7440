"""`sketchbook mark`: mark a whole class, and write the marks, the feedback and the gradebook."""

import argparse
import errno
import tempfile
from collections import Counter, defaultdict
from copy import deepcopy
from pathlib import Path

from classroom.homework.finding import our_tasks, task_called
from classroom.homework.mark import feedback
from classroom.homework.mark.folder import Folder, LastRun, Place, Places, Record, open_folder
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
    add("--same-class", action="store_true", help="say that FOLDER is for this class and task")


def run(args: argparse.Namespace) -> int:
    if args.column and not args.gradebook:
        raise ValueError("--column names a column of a gradebook: add --gradebook FILE.")
    task = task_called(args.task) if args.task else None
    gradebook = Gradebook(args.gradebook) if args.gradebook else None
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
            scheme, choices = plan(args.source, Path(work), task, gradebook, args.column)
            tasks = [*filter(None, dict.fromkeys(choice.task for choice in choices))]
            with open_folder(args.out) as folder:
                marks = Marks(folder, tasks, gradebook, args.same_class)
                marks.mark(marks.add(choices, args.source, scheme))
                marks.hand_back()
    except OSError as problem:
        if problem.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise OSError("The disk is full. Make room, and run the same command to go on.") from None
    summarise(marks.notes, args.out)
    for line in marks.advice:
        print(line)
    return 1 if any(grade.verdict.is_unfinished and not grade.score for grade in marks.notes) else 0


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
        gradebook.choose_column(answered.pop(), column)
        print(f"The column to fill is {printable(gradebook.heading)}.")
    return scheme, choices


def task_names(own: Task | None) -> set[str]:
    """What a student might call a file, besides their own name."""
    names = set()
    for task in filter(None, [*our_tasks(), own]):
        stem = Path(task.file_name).stem.lower()
        names |= {task.name.lower(), task.title.lower(), stem, stem.partition("_")[0]}
    return names


class Marks:
    """A class's marks. Every reason to stop is looked for before anything in the folder changes."""

    def __init__(
        self, folder: Folder, tasks: list[Task], gradebook: Gradebook | None, is_same: bool = False
    ):
        self.folder, self.tasks, self.gradebook, self.is_same = folder, tasks, gradebook, is_same
        self.notes: Notes = {}  # all of them, for every grade
        self.advice: list[str] = []  # on what to upload
        known = {task.name: task for task in [*our_tasks(), *tasks]}
        # If the class has one task, that is also the task of a row that had none.
        self.sheet = MarksFile(folder, known if tasks[1:] else known | {"": tasks[0]})
        folder.check_tasks(tasks, is_same)
        self.strays: list[Path] = []
        self.read_typing()
        for file in self.strays:
            print(f"{file} is not read. Only what you type in marks.csv counts.")

    def read_typing(self) -> None:
        self.strays = self.sheet.strays()
        self.sheet.read()
        file = self.folder.path / "gradebook.csv"
        if self.gradebook and file.exists() and file.samefile(self.gradebook.file):
            raise ValueError(
                f"{file} is the file that this command writes: give --gradebook the file that you "
                f"downloaded, and keep that outside {self.folder.path}."
            )
        if self.gradebook and self.folder.is_edited(file.name):
            raise ValueError(
                f"{file} has been changed, and this run would undo that. Type your changes in "
                "marks.csv instead. Then rename or delete gradebook.csv, and run this again."
            )

    def places_of(self, choices: list[Choice]) -> Places:
        task, gradebook = self.tasks[0], self.gradebook
        own = [choice for choice in choices if choice.task is task]
        found = gradebook.places_of(own, task_names(task)) if gradebook else {}
        return {choice: found.get(choice) or Place(choice.student) for choice in choices}

    def add(self, choices: list[Choice], source: Path, scheme: str) -> dict[Record, Choice]:
        """Find each student's record. Return the answers that are at least as new as ours."""
        folder, gradebook, places = self.folder, self.gradebook, self.places_of(choices)
        column, listed = (gradebook.heading, [*gradebook.rows]) if gradebook else ("", [])
        tasks = tuple(str(task.folder) for task in self.tasks)
        run = LastRun(str(source.resolve()), scheme, tasks, column)
        records = folder.find_records(places, taken=[])
        if not self.is_same:
            folder.check_class(places, records, run, listed)
        if not (folder.file.exists() or folder.records):
            folder.save()  # so that the folder is known as ours, even if this run is stopped
        folder.last_run, folder.listed = run, listed or folder.listed
        folder.column = column or folder.column
        for record in folder.records:
            record.absence = "Not in this download."
        for choice, record in records.items():
            record.absence = why_unused(choice) if record.is_newer_than(choice, run.source) else ""
        return {record: choice for choice, record in records.items() if not record.absence}

    def mark(self, new: dict[Record, Choice]) -> None:
        """Mark those in this download and in earlier ones, and add those only in the gradebook."""
        folder, gradebook = self.folder, self.gradebook
        records = {
            new.get(each) or folder.restored(each, self.sheet.tasks.get(each.task)): each
            for each in dict.fromkeys([*folder.records, *new])
            if each in new or each.file or each.typed or (each.kept and not each.absence)
        }
        places = self.places_of([*records])
        unseen = gradebook.not_among(places, self.tasks[0]) if gradebook else {}
        records |= folder.find_records(unseen, taken=[*records.values()])
        places |= unseen
        verdicts = verdicts_for([*places], folder.saved, is_quiet=not new)
        self.read_typing()  # the teacher may have typed more while we were marking
        if gradebook:
            write_whole(folder.saved / KEPT_GRADEBOOK, gradebook.table.as_csv())
        for record, choice in new.items():
            folder.keep(choice, record)
        folder.remember(records, places)
        self.rows = [(each, places[each], verdicts[each], records[each]) for each in places]

    def grades(self) -> list[Grade]:
        """With all that the teacher has typed until now."""
        return [grade_of(*row) for row in self.rows]

    def hand_back(self) -> None:
        """Write all the files that follow from the grades."""
        folder, grades, gradebook = self.folder, self.grades(), deepcopy(self.gradebook)
        scheme, is_moodle = folder.last_run.scheme, bool(gradebook and gradebook.is_moodle)
        try:
            entered = gradebook.fill_in(grades) if gradebook else {}
            if gradebook:
                folder.write("gradebook.csv", gradebook.as_csv())
            copies = feedback.save_copies(grades, folder)
            feedback.save_students_pages(grades, folder)
            zipped = feedback.save_zip(grades, folder, scheme, is_moodle)
            self.notes = {}
            for grade in grades:
                later = (each.get(grade) for each in (entered, copies, zipped))
                notes = ["Late." if grade.is_late else "", *grade.notes, *later]
                self.notes[grade] = " ".join(filter(None, notes))
            feedback.save_overview(self.notes, copies, folder)
            self.sheet.write(self.notes)
        finally:
            folder.save()  # it says which files we wrote
        file, self.advice = folder.path / "gradebook.csv", []
        if entered:
            self.advice.append(f"When the marks are ready, upload {file} first.")
            self.advice += [OLD_WORKSHEET] if is_moodle else []
        elif file.exists() and not gradebook:
            self.advice = [f"{file} is from an earlier run. Run mark with --gradebook to renew it."]
        if not all(zipped.values()):
            self.advice.append(how_to_send(folder.path / "feedback.zip", scheme, is_moodle))


def why_unused(choice: Choice) -> str:
    if choice.uploads:
        return "This download seems to be older than one that you have marked."
    unused = f"What this download has cannot be marked ({choice.file})."
    return " ".join(filter(None, [unused, *choice.notes]))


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
    if scheme == FROM_MOODLE:
        return NO_WORKSHEET
    return f"Unpack {file}, and send each student their page."
