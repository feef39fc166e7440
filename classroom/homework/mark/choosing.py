"""Choose, among one student's files, the one that answers each task. Nothing is run yet."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from classroom.homework.answers import read_answer
from classroom.homework.finding import tasks_answered
from classroom.homework.mark.likeness import likeness, steps_given
from classroom.homework.mark.rows import Row
from classroom.homework.mark.submissions import COPY_MARK, Submission, Upload, our_copy, uses
from classroom.homework.task import Task

SPARE = re.compile(
    r"(?i)(?<![a-z])(tests?|old|older|backups?|bak|copy|draft|orig|original|scratch)(?![a-z])"
)
FINAL = re.compile(r"(?i)final")
DEFINED = re.compile(rb"(?m)^(?:def +|class +|(?=\w+ *[=:]))(\w+)")
MOST_VERSIONS = 4  # more files than this may be a whole class in one folder
NOTHING = "There is no Python file or notebook here that the student wrote."
NO_TASK = "I cannot tell which task it answers. Add --task, with a name of ours or your own folder."


class Program(NamedTuple):
    upload: Upload
    text: str
    tasks: list[Task]


class Chooser:
    """`has_dates` is False for Moodle, where every file has the date of the download."""

    def __init__(self, task: Task | None, has_dates: bool, work: Path):
        self.task, self.has_dates, self.work = task, has_dates, work

    def programs_of(self, submission: Submission, problems: list[str]) -> Iterator[Program]:
        for upload in submission.uploads:
            file = self.work / "program.py"
            try:
                if upload.file.problem or (upload.is_program and not upload.is_borrowed):
                    path, data = next(iter(upload.files().items()))
                    (file := self.work / path.name[-100:]).write_bytes(data)
                    yield Program(upload, read_answer(file), tasks_answered(file, self.task))
            except ValueError as problem:
                problems.append(f"{upload.path} {str(problem).removeprefix(f'{file} ')}.")

    def rows_for(self, submission: Submission) -> list[Row]:
        """A row for each task that is answered, and always at least one."""
        notes = [submission.problem] if submission.problem else []
        programs = [] if notes else list(self.programs_of(submission, notes))
        groups = self.by_task(programs)
        rows = [self.row_for(submission, task, group) for task, group in groups.items() if group]
        placed = [each for group in groups.values() for each in group]
        others = [each for each in programs if each not in placed and not is_imported(each, placed)]
        others = [each for each in others if not (rows and is_a_starter(each))]
        if submission.changed:
            changed = ", ".join(str(upload.path) for upload in submission.changed[:10])
            notes.append(f"Not used, because we have our own files of these names: {changed}.")
        if others and rows:
            notes.append(f"Not marked, as no answer to this task: {names(others)}.")
        elif others:
            wrong_task = f"It does not look like an answer to {self.task and self.task.name}."
            notes.append(f"{names(others)}: {wrong_task if self.task else NO_TASK}")
        if not rows:
            files = ", ".join(str(upload.file.path) for upload in submission.uploads[:3])
            rows = [Row(submission.student, self.task, files, [], submission)]
            notes = notes or [NOTHING]
        rows[0].notes += notes
        return rows

    def by_task(self, programs: list[Program]) -> dict[Task, list[Program]]:
        """An unchanged starter counts only if there is no real work."""
        if self.task:
            answers = [each for each in programs if self.task in each.tasks]
            if all(map(is_a_starter, answers)):  # so try the files that might answer it
                answers += [each for each in programs if not each.tasks]
            return {self.task: answers}
        begun = [each for each in programs if each.tasks and not is_a_starter(each)]
        tasks = [task for each in begun or programs for task in each.tasks]
        return {task: [each for each in programs if task in each.tasks] for task in tasks}

    def row_for(self, submission: Submission, task: Task, programs: list[Program]) -> Row:
        best = self.best_of(programs, task)
        upload, text, tasks = best[-1]
        row = Row(submission.student, task, str(upload.file.path), [], submission)
        row.choices, row.is_recognised = [each.upload for each in best], bool(tasks)
        if any(needs_own_copy(text, changed) for changed in submission.changed):
            row.choices = []
            row.notes.append("It needs the student's changes in lib/: give a teacher_mark.")
        data = b"".join(each.file.read() for each in row.choices)
        row.file_hash = hashlib.sha256(data).hexdigest() if row.choices else ""
        row.is_late = upload.label.late
        row.notes.append(likeness(text, task).note)
        if given := steps_given(text, task):
            row.notes.append(f"It began from a starter with {given} of the steps done.")
        if left := [each for each in programs if each not in best and not is_imported(each, best)]:
            row.notes.append(f"Not counted: {names(left)}.")
        return row

    def best_of(self, programs: list[Program], task: Task) -> list[Program]:
        """Narrow them down. If several are left, nothing says which one the student meant."""
        everything = programs
        for is_better in (
            lambda each: not likeness(each.text, task).is_a_starter,
            lambda each: not SPARE.search(str(each.upload.path)),
            lambda each: not is_imported(each, everything) or not task.is_sketch,
        ):
            programs = list(filter(is_better, programs)) or programs
        newest = max(each.upload.label.number for each in programs)
        programs = [each for each in programs if each.upload.label.number == newest]
        if len(programs) > MOST_VERSIONS:
            return programs
        by_name, by_date = last_by_name(programs), self.last_by_date(programs)
        agreed = [each for each in by_name if each in by_date]
        return list({each.text: each for each in agreed or by_name + by_date}.values())

    def last_by_date(self, programs: list[Program]) -> list[Program]:
        # Files in different folders may be those of different students, so dates do not settle it.
        if not self.has_dates or len({each.upload.path.parent for each in programs}) > 1:
            return programs
        latest = max(each.upload.file.saved for each in programs)
        return [each for each in programs if each.upload.file.saved == latest]


def last_by_name(programs: list[Program]) -> list[Program]:
    if len({COPY_MARK.sub("", str(each.upload.path)) for each in programs}) == 1:
        return programs[-1:]  # maze.py, maze (1).py and maze (2).py are in that order
    return [each for each in programs if FINAL.search(each.upload.path.stem)] or programs


def is_a_starter(program: Program) -> bool:
    return any(likeness(program.text, task).is_a_starter for task in program.tasks)


def needs_own_copy(text: str, changed: Upload) -> bool:
    """Whether the code uses a name that is in the student's copy of our module, but not in ours."""
    ours = our_copy(changed.file.path)
    if not ours or ours.parent.name != "lib":
        return False
    added = set(DEFINED.findall(changed.file.read())) - set(DEFINED.findall(ours.read_bytes()))
    used = set(re.findall(rb"\w+", text.encode()))
    return ours.stem.encode() in used and bool(added & used)


def is_imported(program: Program, others: list[Program]) -> bool:
    return any(uses(each.text.encode(), program.upload) for each in others if each is not program)


def names(programs: list[Program]) -> str:
    return ", ".join(str(each.upload.path) for each in programs)


def lend_loose_files(rows: list[Row]) -> list[Row]:
    """In a plain folder, a file that answers nothing is no student if an answer uses it."""

    def loose_file(row: Row) -> Upload | None:
        uploads = row.submission.uploads if row.submission else []
        return uploads[0] if uploads and uploads[0].entry == uploads[0].file.path else None

    answers = [row for row in rows if loose_file(row) and row.choices and row.is_recognised]
    lent = []
    for row in rows:
        if (other := loose_file(row)) and not (row.choices and row.is_recognised):
            for user in answers:
                if user.submission and uses(user.choices[-1].file.read(), other):
                    user.submission.uploads.insert(0, other._replace(is_borrowed=True))
                    user.notes.append(f"It uses {other.path}, which lies beside it.")
                    lent.append(id(row))
    return [row for row in rows if id(row) not in lent]
