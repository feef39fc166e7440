"""A folder of marks. It belongs to one class and one task, and remembers them from run to run."""

import hashlib
import math
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from classroom.homework.mark.download import File
from classroom.homework.mark.owners import UNSURE, Label, Student, Submission, Upload
from classroom.homework.mark.similarity import Likeness
from classroom.homework.mark.verdicts import Choice, Verdict, kept_verdict
from classroom.homework.task import Task
from classroom.running.spelling import plain
from lib.backstage.storage import my_turn, read_stored, write_stored, write_whole

VERSION, MAX_BYTES = 2, 500_000_000  # of saved/results.json

KEPT = (
    "student",
    "file",
    "notes",
    "is_recognised",
    "likeness",
    "is_late",
    "file_hash",
)  # of a choice

Cells = dict[str, str]  # one row of marks.csv, by the keys of its columns


class KnownTask(NamedTuple):
    """Enough to tell a task from another one."""

    title: str
    steps: list[str]
    fingerprint: str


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
    key: str = ""  # of the report
    file_hash: str = ""  # it changes whenever the student's file does
    source: str = ""  # the download that it came from
    upload: int = 0  # its number there, if a later upload has a higher one
    replaced: list[str] = field(default_factory=list)  # the file_hash of each earlier answer
    kept: dict[str, Any] = field(default_factory=dict)  # the choice, whose files are in saved/
    is_absent: bool = True  # from the last download
    is_late: bool = False
    shown: dict[str, Cells] = field(default_factory=dict)  # in each marks.csv, by the row's code
    typed: Cells = field(default_factory=dict)  # by the teacher; a mark is like "7.5 of 10"
    hash_when_typed: str = ""  # what file_hash was when the teacher last typed
    sent: list[str] = field(default_factory=list)  # each line of comment that went to a gradebook

    @property
    def owner(self) -> Student:
        return Student(self.student, self.id)

    def is_newer_than(self, choice: Choice, source: str) -> bool:
        """Whether another download gave us a later answer than that choice, or the only one."""
        number, is_the_same = choice.upload_number, choice.file_hash == self.file_hash
        was_replaced = choice.file_hash in self.replaced and not is_the_same
        is_older = 0 < number < self.upload or (number <= self.upload and was_replaced)
        return bool(self.key) and (is_older or not choice.uploads) and source != self.source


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
        self.last_run: dict[str, Any] = {"source": ""}  # so that `review` can do it again
        self.listed: list[Student] = []  # in the last gradebook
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
        self.tasks = {name: KnownTask(*each) for name, each in dict(stored["tasks"]).items()}
        self.listed = [Student(*each) for each in stored["listed"]]
        self.last_run, self.written = stored["last_run"], stored["written"]

    def load_version_1(self, rows: list[dict[str, Any]]) -> None:
        """It has no codes, and only its reports say what each step was out of."""
        steps = {
            row["task"]: {step_key(part.title): str(part.out_of) for part in report.parts}
            for row in rows
            if (report := kept_verdict(self.saved, row["key"]).report)
        }
        self.tasks = {name: KnownTask("", [*out_of], "") for name, out_of in steps.items()}
        for row in rows:
            written, typed = row.pop("written"), row["typed"]
            self.records.append(record := Record(**row))
            if not written:
                continue
            out_of = steps.get(record.task, {}) | {"teacher_mark": written[-1]["out_of"]}
            for n, old in enumerate(written):
                shown = record.shown[str(n)] = {k: old[k] for k in old if not k.startswith("step:")}
            shown |= old | typed | {f"checked {key}": old[key] for key in old.keys() - shown.keys()}
            shown |= {f"out of {key}": most for key, most in out_of.items()}
            record.sent = typed.get("teacher_comment", "").splitlines()
            typed |= {key: f"{typed[key]} of {out_of[key]}" for key in out_of if key in typed}

    def save(self) -> None:
        stored = {"version": VERSION, "rows": [*map(asdict, self.records)], "tasks": self.tasks}
        stored |= {"listed": self.listed, "last_run": self.last_run, "written": self.written}
        write_stored(self.file, stored)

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
            copies = (self.saved / f"{file.stem}-{n}{file.suffix}" for n in count(1))
            copy = next(each for each in copies if not each.exists() or each.read_bytes() == old)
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

    def check_tasks(self, tasks: list[Task]) -> None:
        """Refuse another task. One whose folder was only renamed is the same task."""
        known = {r.task: self.tasks.get(r.task) for r in self.records if r.file and r.task}
        for task in tasks:
            new = KnownTask(task.title, [step_key(s.title) for s in task.steps], task.fingerprint)
            for name in [name for name in known if known[name] == new and task.name not in known]:
                known[task.name] = known.pop(name)
                for record in self.records:
                    record.task = task.name if record.task == name else record.task
            old = known.get(task.name) or new
            has_its_steps = old.steps == new.steps if old.title else {*old.steps} & {*new.steps}
            if old.title != new.title and not has_its_steps:
                raise ValueError(
                    f"{self.path} holds the marks for another task, whose title and steps differ: "
                    "give --out a new folder. If it is the same task, put back its old title for "
                    "one run."
                )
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
        return {choice: chosen.get(choice) or Record() for choice in places}

    def other_class(
        self, places: Places, records: dict[Choice, Record], source: str, listed: list[Student]
    ) -> str:
        """Any reason to fear that a name here is another student's, in another class."""
        back = {each: old for each, old in records.items() if old.file or old.typed}
        for choice, old in back.items():
            if len({old.gradebook_id, places[choice].gradebook_id} - {""}) > 1:
                return f"{choice.student.name!r} has another id in this gradebook"
        if listed and self.listed:
            if 2 * len({*listed} & {*self.listed}) <= min(len(listed), len(self.listed)):
                return "the gradebook lists other students"
            if all(place.listed or place.contested for c, place in places.items() if c.uploads):
                return ""
        known = sum(bool(record.file) for record in self.records)
        new = sum(bool(choice.uploads) for choice in places if choice not in back)
        same = sum(old.file_hash in ("", "none", each.file_hash) for each, old in back.items())
        if known and not back and new > max(1, known / 2):  # fewer would be late work
            return "none of its students is in this download"
        is_unchanged = same > known / 2 or (same == len(back) and not new)
        is_mixed = new and len(back) < known  # some have come, and some have gone
        is_a_class_of_one = known + new == 1
        is_renewed = self.last_run["source"] == source and (same or is_a_class_of_one)
        if is_unchanged or (is_renewed and not is_mixed):
            return ""
        for choice, old in back.items():
            if not (old.id and old.owner == places[choice].student):
                return f"most answers differ, and {choice.student.name!r} may be a namesake"
        return ""

    def keep(self, choice: Choice, own: Submission) -> dict[str, Any]:
        """Copy a student's files, so that the download is not needed again."""
        uploads = []
        for file, path, entry, label in own.uploads:
            data = file.read()
            copy = self.saved / "files" / hash_of(data)
            if not copy.is_file() or copy.stat().st_size != len(data):
                copy.parent.mkdir(exist_ok=True)
                copy.write_bytes(data)
            uploads.append([*map(str, (file.path, path, entry)), copy.name, file.problem, label])
        chosen = [own.uploads.index(upload) for upload in choice.uploads]
        facts = {name: getattr(choice, name) for name in KEPT}
        return {"facts": facts, "problem": own.problem, "uploads": uploads, "chosen": chosen}

    def restored(self, record: Record, task: Task | None) -> Choice:
        uploads = []
        for *paths, name, problem, (student, *label) in record.kept["uploads"]:
            whole, path, entry = map(PurePosixPath, paths)
            file = File(whole, self.saved / "files" / name, problem=problem)
            uploads.append(Upload(file, path, entry, Label(Student(*student), *label)))
        facts = record.kept["facts"]
        facts = facts | {
            "student": Student(*facts["student"]),
            "likeness": Likeness(*facts["likeness"]),
        }
        own = Submission(facts["student"], uploads, problem=record.kept["problem"])
        chosen = [uploads[index] for index in record.kept["chosen"]]
        return Choice(task=task, submission=own, uploads=chosen, **facts)

    def absent(self, record: Record, task: Task | None, has_an_older: bool) -> Choice:
        """A student who is not in this download keeps their row, and their answer."""
        why = "This download has no newer answer." if has_an_older else "Not in this download."
        notes = [why, "The answer from an earlier run counts." if record.key else ""]
        if record.kept and task:
            choice = self.restored(record, task)
            return replace(choice, notes=notes + choice.notes, is_absent=True)
        report = kept_verdict(self.saved, record.key).report  # version 1 kept no files
        steps = [(step_key(part.title), part.out_of) for part in report.parts] if report else []
        fits = task and steps == [(step_key(step.title), step.marks) for step in task.steps]
        if task and record.key and not fits and "teacher_mark" not in record.typed:
            raise ValueError(
                f"{record.student!r} is not in this download, and their earlier mark does not fit "
                "the task as it is now. Put their answer in the download, so that it is marked "
                f"again, or type a teacher_mark such as '0 of {task.marks}' in marks.csv."
            )
        choice = Choice(record.owner, task, record.file, notes, earlier=record.key if fits else "")
        file_hash = record.file_hash or "none"
        return replace(choice, is_absent=True, is_late=record.is_late, file_hash=file_hash)

    def remember(
        self, records: dict[Choice, Record], places: Places, verdicts: dict[Choice, Verdict]
    ) -> None:
        """Bring the records up to date. A page keeps its name, so a link to it goes on working."""
        self.records = [*dict.fromkeys([*records.values(), *self.records])]
        pages = {places[choice].student: old.page for choice, old in records.items() if old.page}
        taken = {record.page.casefold() for record in self.records}
        for record in self.records:
            record.is_absent = True
        for choice, record in records.items():
            place, own = places[choice], choice.submission
            record.student, record.id = place.student
            record.task = choice.task_name or record.task
            record.gradebook_id = place.gradebook_id or record.gradebook_id
            record.file = "" if own and own.problem == UNSURE else choice.file
            if record.file_hash not in ("", choice.file_hash, *record.replaced):
                record.replaced.append(record.file_hash)
            record.file_hash, record.is_late = choice.file_hash, choice.is_late or place.is_late
            record.hash_when_typed = record.hash_when_typed or record.file_hash
            record.key = verdicts[choice].key if own else record.key
            if own and not choice.is_absent:
                record.source, record.upload = self.last_run["source"], choice.upload_number
                record.kept, record.is_absent = self.keep(choice, own), False
            stem = re.sub(r"\W+", "-", f"{record.student[:40]} {record.id}").strip("-")
            while record.owner not in pages:
                if (name := f"feedback-{stem}.html").casefold() not in taken:
                    pages[record.owner] = name
                    taken.add(name.casefold())
                stem += "-2"
            record.page = pages[record.owner]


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
