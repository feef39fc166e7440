"""A folder of marks. It belongs to one class and one task, and remembers them from run to run."""

import hashlib
import math
import os
import re
import secrets
from collections.abc import Iterator, Sized
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from classroom.homework.mark.download import File
from classroom.homework.mark.owners import NO_ANSWER, UNSURE, Label, Student, Submission, Upload
from classroom.homework.mark.similarity import Likeness
from classroom.homework.mark.verdicts import Choice, kept_verdict
from classroom.homework.task import Task
from classroom.outputs import free_name
from classroom.running.spelling import plain
from lib.backstage.storage import my_turn, read_stored, write_stored, write_whole

VERSION, MAX_BYTES = 2, 500_000_000  # of saved/results.json
HASH_LETTERS = 64  # a file_hash is the hash of the programs, and then that of the other files

Cells = dict[str, str]  # one row of marks.csv, by the keys of its columns


class KnownTask(NamedTuple):
    """Enough to tell a task from another one."""

    title: str
    steps: list[str]
    fingerprint: str


class LastRun(NamedTuple):
    """So that `review` can go on from it."""

    source: str = ""  # where the download was
    scheme: str = ""
    tasks: tuple[str, ...] = ()  # their folders
    column: str = ""  # of the gradebook, if there was one


class Seen(NamedTuple):
    """A row of marks.csv, at a moment when we wrote it or read it."""

    cells: Cells
    typed: Cells  # what its record held then
    out_of: dict[str, int]  # for each column that takes a mark


class Place(NamedTuple):
    """Where a choice belongs in the gradebook."""

    student: Student  # as in the choice, except that a group's id says that it is one
    listed: tuple[Student, ...] = ()  # several, for a group
    contested: tuple[Student, ...] = ()  # they match another choice too
    is_late: bool = False
    notes: tuple[str, ...] = ()

    @property
    def gradebook_id(self) -> str:
        return self.listed[0].id if len(self.listed) == 1 else ""


Places = dict[Choice, Place]


@dataclass(eq=False)
class Record:
    """What is remembered from run to run about one student and one task."""

    student: str = ""
    id: str = ""
    task: str = ""
    gradebook_id: str = ""  # so that the student is still known if their file is renamed
    file: str = ""
    page: str = ""  # the name of the student's feedback page
    key: str = ""  # of the report that stands for the answer, if its files were not kept
    kept: dict[str, Any] = field(default_factory=dict)  # the choice, whose files are in saved/
    file_hash: str = ""  # as in that choice
    source: str = ""  # the download that it came from
    upload: int = 0  # its number there, if a later upload has a higher one
    replaced: list[str] = field(default_factory=list)  # the file_hash of each earlier answer
    absence: str = ""  # a note, if the answer is not from the last download
    seen: dict[str, list[Seen]] = field(default_factory=dict)  # by the row's code, oldest first
    typed: Cells = field(default_factory=dict)  # by the teacher; a mark is like "7.5 of 10"
    hash_when_typed: str = ""  # what file_hash was when the teacher last typed
    sent: list[str] = field(default_factory=list)  # each line of comment that went to a gradebook

    @property
    def owner(self) -> Student:
        return Student(self.student, self.id)

    @property
    def has_a_new_answer(self) -> bool:
        """Whether it has changed since the teacher typed, or looked at it in `review`."""
        return bool(self.typed) and self.hash_when_typed != self.file_hash

    def has_had(self, choice: Choice) -> bool:
        """Whether we have seen these very files. An old folder knows less of their hash."""
        return choice.file_hash.startswith((self.file_hash, *self.replaced))

    def is_newer_than(self, choice: Choice, source: str) -> bool:
        """Whether another download gave us a later answer than that choice, or the only one."""
        if source == self.source or not (self.key or self.kept.get("chosen")):
            return False
        if not choice.uploads:
            return True
        if self.upload and choice.upload_number not in (0, self.upload):
            return choice.upload_number < self.upload
        # No number tells us, so an answer is the older one if it has been replaced before.
        programs = choice.file_hash[:HASH_LETTERS]
        if not self.file_hash.startswith(programs):  # then the files beside them do not matter
            return any(old.startswith(programs) for old in self.replaced)
        return self.has_had(choice) and not choice.file_hash.startswith(self.file_hash)


def step_key(title: str) -> str:
    """A step's column is known by its title, so the steps may be numbered again."""
    return f"step:{plain(title)}"


@contextmanager
def open_folder(path: Path) -> Iterator["Folder"]:
    """Refuse a folder that `mark` did not make. Two runs on one folder take turns."""
    file = path / "saved" / "results.json"
    # Results from before there was a results.json have only marks.csv and the pages.
    is_old = all((path / name).exists() for name in ("overview.html", "feedback", "marks.csv"))
    # A first run that was killed at once may have left an empty folder `saved`.
    is_empty = not path.is_file() and all(each == file.parent for each in path.rglob("[!.]*"))
    if not (file.is_file() or is_old or is_empty):
        raise ValueError(f"{path} is already in use: give --out a new or empty folder.")
    with ExitStack() as turn:
        try:
            turn.enter_context(my_turn(file, math.inf, f"Waiting for another run on {path}."))
            if not os.access(path, os.W_OK):
                raise PermissionError(0, "it is read-only")
        except OSError as problem:
            fix = "make room, or choose another --out"
            raise OSError(f"Cannot write in {path} ({problem.strerror}): {fix}.") from None
        yield Folder(path)


class Folder:
    def __init__(self, path: Path):
        self.path, self.saved, self.file = path, path / "saved", path / "saved" / "results.json"
        self.records: list[Record] = []
        self.tasks: dict[str, KnownTask] = {}
        self.last_run, self.stamp = LastRun(), ""  # each save has a stamp of its own
        self.listed: list[Student] = []  # in the last gradebook
        self.column = ""  # of that gradebook, even if the last run had none
        self.written: dict[str, str] = {}  # the hash of each file, as we left it
        try:
            read_stored(self.file, VERSION, MAX_BYTES, self.load)
        except ValueError as problem:
            raise ValueError(f"{self.file} {problem}: give --out a new folder.") from None

    def load(self, stored: dict[str, Any]) -> None:
        if stored["version"] == 1:
            self.load_version_1(stored["rows"])
            return
        self.records = [Record(**each) for each in stored["rows"]]
        for seen in (record.seen for record in self.records):
            seen |= {code: [Seen(*each) for each in seen[code]] for code in seen}
        self.tasks = {name: KnownTask(*each) for name, each in dict(stored["tasks"]).items()}
        self.listed = [Student(*each) for each in stored["listed"]]
        self.last_run, self.column = LastRun(*stored["last_run"]), stored["column"]
        self.stamp, self.written = stored["stamp"], stored["written"]

    def load_version_1(self, rows: list[dict[str, Any]]) -> None:
        """It has no codes, and only its reports say what each step was out of."""
        steps = {
            row["task"]: {step_key(part.title): part.out_of for part in report.parts}
            for row in rows
            if (report := kept_verdict(self.saved, row["key"]).report)
        }
        self.tasks = {name: KnownTask("", [*out_of], "") for name, out_of in steps.items()}
        for row in rows:
            written, typed = row.pop("written"), row["typed"]
            self.records.append(record := Record(**row))
            if not written:
                continue
            total = {"teacher_mark": int(written[-1]["out_of"] or 0)}
            out_of = steps.get(record.task, {}) | total
            marks = {key: f"{typed[key]} of {out_of[key]}" for key in out_of if key in typed}
            record.typed, record.sent = typed | marks, typed.get("teacher_comment", "").splitlines()
            rows_shown = [*written, written[-1] | typed]
            record.seen[""] = [Seen(cells, typed | marks, out_of) for cells in rows_shown]

    def save(self) -> None:
        self.stamp = secrets.token_hex(4)
        stored = {"version": VERSION, "rows": [*map(vars, self.records)], "tasks": self.tasks}
        stored |= {"listed": self.listed, "last_run": self.last_run, "written": self.written}
        write_stored(self.file, stored | {"column": self.column, "stamp": self.stamp})

    def is_edited(self, name: str) -> bool:
        """Whether someone has changed the file since we wrote it."""
        file = self.path / name
        return file.is_file() and self.written.get(name) not in (None, hash_of(file.read_bytes()))

    def write(self, name: str, data: bytes) -> None:
        """If a person may have typed in the old file, keep a copy of it and say where."""
        file = self.path / name
        old = file.read_bytes() if file.is_file() else b""
        is_unknown = name not in self.written and file.suffix == ".csv"
        if old and old != data and (is_unknown or self.is_edited(name)):
            copy = free_name(self.saved / file.name, old, first="-1")
            write_whole(copy, old)
            print(f"{file} is written again. The one that was there is kept as {copy}.")
        try:
            if old != data:
                file.parent.mkdir(exist_ok=True)
                write_whole(file, data)
        except PermissionError:  # on Windows, a file that is open in Excel cannot be replaced
            fix = "Save it, close it, and run the same command again"
            raise OSError(f"{file} is open in another program. {fix}.") from None
        self.written[name] = hash_of(data)

    def check_tasks(self, tasks: list[Task], is_same: bool) -> None:
        """Refuse another task. One whose folder was only renamed is the same task."""
        known = {r.task: self.tasks.get(r.task) for r in self.records if r.file and r.task}
        for task in tasks:
            new = KnownTask(task.title, [step_key(s.title) for s in task.steps], task.fingerprint)
            for name in [name for name in known if known[name] == new and task.name not in known]:
                known[task.name] = known.pop(name)
                for record in self.records:
                    record.task = task.name if record.task == name else record.task
            old = known.get(task.name) or new
            is_another = old.title not in ("", new.title) or not {*old.steps} & {*new.steps}
            if is_another and not is_same:
                raise self.doubt("the task's title or all of its steps have changed")
            self.tasks[task.name] = new
        if known and not any(task.name in known for task in tasks):
            raise ValueError(
                f"{self.path} holds the marks for {', '.join(known)}, and not for "
                f"{', '.join(task.name for task in tasks)}: give --out a new folder. If you have "
                "renamed the task's folder, give it its old name back."
            )

    def find_records(self, places: Places, taken: list[Record]) -> dict[Choice, Record]:
        """Each choice's record, which is new if the student is."""
        unused = [record for record in self.records if record not in taken]
        chosen: dict[Choice, Record] = {}
        for is_last_try in False, True:  # so that no choice takes the record that is another's own
            for choice, place in [pair for pair in places.items() if pair[0] not in chosen]:
                found = [r for r in unused if is_about(r, choice.task_name, place, is_last_try)]
                if found:
                    chosen[choice] = max(found, key=lambda r: (bool(r.typed), bool(r.task)))
                    unused.remove(chosen[choice])
        return {choice: chosen.get(choice) or Record(file_hash=NO_ANSWER) for choice in places}

    def doubt(self, reason: str) -> ValueError:
        return ValueError(
            f"{self.path} may hold the marks of another class or task, because {reason}. If they "
            "are the same, as with late work, add --same-class to mark. If they are not, give "
            "--out a new folder."
        )

    def check_class(
        self, places: Places, records: dict[Choice, Record], run: LastRun, listed: list[Student]
    ) -> None:
        """Refuse a download, unless most of its students are known by more than their names."""
        if len({plain(self.column), plain(run.column)} - {""}) > 1:
            raise self.doubt(f"its marks were for the column {self.column}")
        has_both_lists = bool(listed and self.listed)
        if has_both_lists and not is_most(len({*listed} & {*self.listed}), listed, self.listed):
            raise self.doubt("the gradebook lists other students")
        for choice, old in records.items():
            if len({old.gradebook_id, places[choice].gradebook_id} - {""}) > 1:
                raise self.doubt(f"{choice.student.name!r} has another id in this gradebook")

        def is_known(choice: Choice) -> bool:
            old, place = records[choice], places[choice]
            is_listed = has_both_lists and bool(place.listed or place.contested)
            has_the_id = bool(old.id) and old.owner == place.student
            return is_listed or has_the_id or (bool(old.file) and old.has_had(choice))

        before = [record for record in self.records if record.file]
        # Anyone may hand in the starter, so it does not show who they are.
        answers = [c for c in places if c.uploads and not c.likeness.is_a_starter] or [*places]
        unknown = [choice for choice in answers if not is_known(choice)]
        if not before or is_most(len(answers) - len(unknown), answers, before):
            return
        # In a tiny class, one new answer is half of them. It will do if all else is as it was.
        is_renewed = run.source == self.last_run.source and {*before} <= {*records.values()}
        changed = [choice for choice in unknown if records[choice].file]
        is_all_new = unknown == answers and len(answers) > len(changed)
        if not is_renewed or len(changed) > 1 or is_all_new:
            raise self.doubt("too few of these students are in it with the same id or answer")

    def keep(self, choice: Choice, record: Record) -> None:
        """Copy a student's files, so that the download is not needed again."""
        own, uploads = choice.submission or Submission(choice.student), []
        for file, path, entry, label in own.uploads:
            copy = self.saved / "files" / hash_of(data := file.read())
            if not copy.is_file() or copy.stat().st_size != len(data):
                copy.parent.mkdir(exist_ok=True)
                copy.write_bytes(data)
            uploads.append([*map(str, (file.path, path, entry)), copy.name, file.problem, label])
        facts = vars(choice) | {"task": None, "submission": None, "uploads": uploads}
        chosen = [own.uploads.index(each) for each in choice.uploads]
        record.kept = facts | {"problem": own.problem, "chosen": chosen}
        if not choice.file_hash.startswith(record.file_hash):
            record.replaced.append(record.file_hash)
        if choice.file_hash.startswith(record.hash_when_typed):
            record.hash_when_typed = choice.file_hash
        record.file, record.key = "" if own.problem == UNSURE else choice.file, ""
        record.file_hash, record.upload = choice.file_hash, choice.upload_number
        record.source = self.last_run.source

    def restored(self, record: Record, task: Task | None) -> Choice:
        """A student who is not in the download keeps their row, and their answer."""
        if not record.kept:
            return self.without_files(record, task)
        facts, uploads = dict(record.kept), []
        for *paths, name, problem, (student, *label) in facts["uploads"]:
            whole, path, entry = map(PurePosixPath, paths)
            file = File(whole, self.saved / "files" / name, problem=problem)
            uploads.append(Upload(file, path, entry, Label(Student(*student), *label)))
        own = Submission(Student(*facts["student"]), uploads, problem=facts.pop("problem"))
        chosen = [uploads[index] for index in facts.pop("chosen")]
        facts |= {"student": own.student, "task": task, "submission": own, "uploads": chosen}
        facts |= {"likeness": Likeness(*facts["likeness"]), "is_absent": bool(record.absence)}
        return Choice(**facts)

    def without_files(self, record: Record, task: Task | None) -> Choice:
        """An old folder has only the report, which counts if its steps are still the task's."""
        report = kept_verdict(self.saved, record.key).report
        steps = [(step_key(part.title), part.out_of) for part in report.parts] if report else []
        fits = task and steps == [(step_key(step.title), step.marks) for step in task.steps]
        if task and record.key and not fits and "teacher_mark" not in record.typed:
            raise ValueError(
                f"{record.student!r} is not in this download, and their earlier mark does not fit "
                "the task as it is now. Put their answer in the download, so that it is marked "
                f"again, or type a teacher_mark such as '0 of {task.marks}' in marks.csv."
            )
        earlier = record.key if fits else ""
        return Choice(record.owner, task, record.file, is_absent=True, earlier=earlier)

    def remember(self, records: dict[Choice, Record], places: Places) -> None:
        """Bring the names up to date. A page keeps its name, so a link to it goes on working."""
        self.records = [*dict.fromkeys([*self.records, *records.values()])]
        pages = {places[choice].student: old.page for choice, old in records.items() if old.page}
        taken = {record.page.casefold() for record in self.records}
        for choice, record in records.items():
            record.student, record.id = places[choice].student
            record.task = choice.task_name or record.task
            record.gradebook_id = places[choice].gradebook_id or record.gradebook_id
            stem = re.sub(r"\W+", "-", f"{record.student[:40]} {record.id}").strip("-")
            while record.owner not in pages:
                if (name := f"feedback-{stem}.html").casefold() not in taken:
                    pages[record.owner] = name
                    taken.add(name.casefold())
                stem += "-2"
            record.page = pages[record.owner]


def is_most(count: int, some: Sized, others: Sized) -> bool:
    """Whether that is over half of the smaller group."""
    return 2 * count > min(len(some), len(others))


def is_about(record: Record, task: str, place: Place, is_last_try: bool) -> bool:
    """At the last try, the student may have had no task, the gradebook's name or another file."""
    if record.task != task and (record.task or not is_last_try):
        return False
    students = [place.student, *place.listed] if is_last_try else [place.student]
    if any(record.id == each.id and (each.id or record.student == each.name) for each in students):
        return True
    return is_last_try and "" != record.gradebook_id == place.gradebook_id


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
