"""The folder of results. It keeps every finished report, so that marking can stop and go on."""

import hashlib
import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from classroom import ROOT
from classroom.homework.answers import read_answer
from classroom.homework.jobs import judge_answer
from classroom.homework.mark.rows import Answer, is_a_mark, step_key
from classroom.homework.mark.students import Student
from classroom.homework.mark.submissions import Submission, Upload
from classroom.homework.proof import fingerprint
from classroom.homework.task import Task
from classroom.running.report import Report, report_from
from lib.backstage.storage import try_lock, write_whole

VERSION, REPORT_VERSION = 2, 1

Cells = dict[str, str]  # one row of marks.csv, by the keys of its columns


class KnownTask(NamedTuple):
    """Enough to tell a task from another one."""

    title: str
    steps: list[str]
    fingerprint: str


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
    checked_with: str = ""  # the fingerprint that the task had then
    is_late: bool = False
    shown: dict[str, Cells] = field(default_factory=dict)  # in each marks.csv, by the row's code
    typed: Cells = field(default_factory=dict)  # by the teacher; a mark is like "7.5 of 10"
    hash_when_typed: str = ""  # what file_hash was when the teacher last typed
    sent: list[str] = field(default_factory=list)  # each line of comment that went to a gradebook

    @property
    def owner(self) -> Student:
        return Student(self.student, self.id)

    def is_newer_than(self, source: str, upload: int, file_hash: str) -> bool:
        """Whether that answer is from an old download, which came before some late work."""
        was_replaced = file_hash != self.file_hash and file_hash in self.replaced
        is_older = 0 < upload < self.upload or (upload <= self.upload and was_replaced)
        return bool(self.key) and is_older and source != self.source


@contextmanager
def open_results(folder: Path) -> Iterator["Results"]:
    """Refuse a folder that `mark` did not make. Two runs on one folder take turns."""
    saved = folder / "saved"
    # Results from before there was a results.json have only marks.csv and the pages.
    has_pages = (folder / "overview.html").is_file() and (folder / "feedback").is_dir()
    is_ours = (saved / "results.json").is_file() or (has_pages and (folder / "marks.csv").is_file())
    # A first run that was killed at once may have left an empty folder `saved`.
    is_empty = not folder.is_file() and all(each == saved for each in folder.rglob("[!.]*"))
    if not (is_ours or is_empty):
        raise ValueError(f"{folder} is already in use: give --out a new or empty folder.")
    try:
        saved.mkdir(parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK):
            raise PermissionError(0, "it is read-only")
        lock = (saved / ".lock").open("ab")
    except OSError as problem:
        fix = "make room, or choose another --out"
        raise OSError(f"Cannot write in {folder} ({problem.strerror}): {fix}.") from None
    with lock:
        if not try_lock(lock):
            print(f"Waiting for another run that is using {folder}.", flush=True)
            while not try_lock(lock):
                time.sleep(0.2)
        yield Results(folder)


class Results:
    def __init__(self, folder: Path):
        self.folder, self.saved = folder, folder / "saved"
        self.file, self.sheet = self.saved / "results.json", folder / "marks.csv"
        self.records: list[Record] = []
        self.tasks: dict[str, KnownTask] = {}
        self.source = ""  # where the last download was
        self.listed: list[Student] = []  # in the last gradebook
        self.written: dict[str, str] = {}  # the hash of each file, as we left it
        if self.file.is_file():
            self.read()

    def read(self) -> None:
        try:
            stored = json.loads(self.file.read_bytes())
            stored = self.from_version_1(stored["rows"]) if stored["version"] == 1 else stored
            if stored["version"] == VERSION:
                self.records = [Record(**each) for each in stored["rows"]]
                self.tasks = {name: KnownTask(*each) for name, each in stored["tasks"].items()}
                self.listed = [Student(*each) for each in stored["listed"]]
                self.source, self.written = stored["source"], stored["written"]
                return
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError(f"{self.file} is damaged: give --out a new folder.") from None
        raise ValueError(f"{self.folder} was made by a newer Game Sketchbook: update this one.")

    def from_version_1(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        """It has no codes, and only its reports say what each step was out of."""
        steps: dict[str, Cells] = {}
        for row in rows:
            if stored := self.report(row["key"]):
                steps[row["task"]] = {step_key(p.title): str(p.out_of) for p in stored[0].parts}
        for row in rows:
            *older, newest = row.pop("written") or [{}]
            out_of = steps.get(row["task"], {}) | {"teacher_mark": newest.get("out_of", "")}
            older = [{k: text for k, text in old.items() if not is_a_mark(k)} for old in older]
            newest |= {f"checked {key}": text for key, text in newest.items() if is_a_mark(key)}
            newest |= row["typed"] | {f"out of {key}": most for key, most in out_of.items()}
            row["shown"] = {str(n): old for n, old in enumerate([*older, newest]) if "id" in old}
            row["sent"] = row["typed"].get("teacher_comment", "").splitlines()
            row["typed"] |= {
                k: f"{v} of {out_of[k]}" for k, v in row["typed"].items() if k in out_of
            }
        tasks = {name: ("", [*out_of], "") for name, out_of in steps.items()}
        unknown = {"listed": [], "source": "", "written": {}}
        return {"version": VERSION, "rows": rows, "tasks": tasks} | unknown

    def save(self) -> None:
        stored = {"version": VERSION, "rows": [*map(asdict, self.records)], "tasks": self.tasks}
        stored |= {"listed": self.listed, "source": self.source, "written": self.written}
        write_whole(self.file, json.dumps(stored).encode())

    def is_edited(self, file: Path) -> bool:
        """Whether someone has changed the file since we wrote it."""
        ours = self.written.get(file.relative_to(self.folder).as_posix())
        return (
            bool(ours) and file.is_file() and ours != hashlib.sha256(file.read_bytes()).hexdigest()
        )

    def write(self, file: Path, data: bytes) -> None:
        """If a person may have typed in the old file, keep a copy of it and say where."""
        name = file.relative_to(self.folder).as_posix()
        old = file.read_bytes() if file.is_file() else None
        if (
            old
            and old != data
            and (self.is_edited(file) or (name not in self.written and file.suffix == ".csv"))
        ):
            copies = (self.saved / f"{file.stem}-{n}{file.suffix}" for n in count(1))
            copy = next(each for each in copies if not each.exists() or each.read_bytes() == old)
            write_whole(copy, old)
            print(f"{file} is written again. The one that was there is kept as {copy}.")
        try:
            write_if_changed(file, data)
        except PermissionError:  # on Windows, a file that is open in Excel cannot be replaced
            fix = "Save it, close it, and run the same command again"
            raise OSError(f"{file} is open in another program. {fix}.") from None
        self.written[name] = hashlib.sha256(data).hexdigest()

    def report_file(self, key: str) -> Path:
        return self.saved / f"report-{key}.json"

    def mark(self, task: Task, submission: Submission, upload: Upload, key: str) -> Report:
        """Run the checks. The report is kept at once, unless the computer was at fault."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            file = submission.lay_out(Path(folder), upload)
            report, code = judge_answer(task, file), read_answer(file)
        if report.stopped or not report.trouble:
            stored = {"version": REPORT_VERSION, "code": code, "report": asdict(report)}
            write_whole(self.report_file(key), json.dumps(stored).encode())
        return report

    def report(self, key: str) -> tuple[Report, str] | None:
        """The stored report, and the code that it is about."""
        try:
            stored = json.loads(self.report_file(key).read_bytes())
            return report_from(stored["report"]), stored["code"]
        except (OSError, ValueError, KeyError, TypeError):  # then it is marked again
            return None

    def answer(self, key: str, file: str) -> Answer | None:
        if not (stored := self.report(key)) or stored[0].trouble:
            return None
        report, _ = stored
        return Answer(
            key, file, [part.mark for part in report.parts], report.crash_cost, report.note
        )


def write_if_changed(file: Path, data: bytes) -> None:
    if not file.is_file() or file.read_bytes() != data:
        file.parent.mkdir(exist_ok=True)
        write_whole(file, data)


def key_of(task: Task, submission: Submission, program: Upload) -> str:
    """It changes with all that a report depends on: the files, the task and the marker."""
    whole = hashlib.sha256(f"{version_of(task)} {program.path}".encode())
    for upload in [*submission.uploads, program]:
        whole.update(str(upload.path).encode() + hashlib.sha256(upload.file.read()).digest())
    return whole.hexdigest()[:24]


@cache
def version_of(task: Task) -> str:
    files = sorted(
        file for folder in ("lib", "classroom") for file in (ROOT / folder).rglob("*.py")
    )
    return fingerprint(task) + hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
