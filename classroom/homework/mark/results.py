"""The folder of results. It keeps every finished report, so that marking can stop and go on."""

import hashlib
import json
import os
import tempfile
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

from classroom import ROOT
from classroom.homework.answers import read_answer
from classroom.homework.judging.asking import judge_answer
from classroom.homework.mark.rows import Answer
from classroom.homework.mark.submissions import Submission, Upload
from classroom.homework.proof import fingerprint
from classroom.homework.task import Task
from classroom.running.report import Report, report_from
from lib.backstage.saving import write_whole

VERSION = 1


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
    written: list[dict[str, str]] = field(default_factory=list)  # our cells in each marks.csv
    typed: dict[str, str] = field(default_factory=dict)  # the teacher's cells
    hash_when_typed: str = ""  # what file_hash was when the teacher last typed


class Results:
    def __init__(self, folder: Path):
        """Refuse a folder that `mark` did not make."""
        self.folder, self.saved = folder, folder / "saved"
        self.file, self.sheet = self.saved / "results.json", folder / "marks.csv"
        # Results from before there was a results.json have only marks.csv and the pages.
        has_pages = (folder / "overview.html").is_file() and (folder / "feedback").is_dir()
        is_ours = self.file.is_file() or (has_pages and self.sheet.is_file())
        # A first run that was killed at once may have left an empty folder `saved`.
        is_empty = not folder.is_file() and all(
            each == self.saved for each in folder.rglob("[!.]*")
        )
        if not (is_ours or is_empty):
            raise ValueError(f"{folder} is already in use: give --out a new or empty folder.")
        self.records = self.read() if self.file.is_file() else []

    def read(self) -> list[Record]:
        try:
            stored = json.loads(self.file.read_bytes())
            if stored["version"] == VERSION:
                return [Record(**each) for each in stored["rows"]]
        except (ValueError, KeyError, TypeError):
            raise ValueError(f"{self.file} is damaged: give --out a new folder.") from None
        raise ValueError(f"{self.folder} was made by a newer Game Sketchbook: update this one.")

    def save(self) -> None:
        stored = {"version": VERSION, "rows": [*map(asdict, self.records)]}
        try:
            self.saved.mkdir(parents=True, exist_ok=True)
            if not os.access(self.folder, os.W_OK):
                raise PermissionError(0, "it is read-only")
            write_whole(self.file, json.dumps(stored).encode())
        except OSError as problem:
            fix = "make room, or choose another --out"
            raise OSError(f"Cannot write in {self.folder} ({problem.strerror}): {fix}.") from None

    def write_sheet(self, file: Path, data: bytes) -> None:
        """On Windows, a file that is open in Excel cannot be replaced."""
        try:
            write_if_changed(file, data)
        except PermissionError:
            fix = "Save it, close it, and run the same command again"
            raise OSError(f"{file} is open in another program. {fix}.") from None

    def report_file(self, key: str) -> Path:
        return self.saved / f"report-{key}.json"

    def mark(self, task: Task, submission: Submission, upload: Upload, key: str) -> Report:
        """Run the checks. The report is kept at once, unless the computer was at fault."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            file = submission.lay_out(Path(folder), upload)
            report, code = judge_answer(task, file), read_answer(file)
        if report.stopped or not report.trouble:
            stored = {"version": VERSION, "code": code, "report": json.loads(report.as_json())}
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
    folders = "lib", "classroom/running", "classroom/testing", "classroom/homework/judging"
    files = sorted(file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    files += sorted((ROOT / "classroom/assignments").glob("*.py"))
    return fingerprint(task) + hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()
