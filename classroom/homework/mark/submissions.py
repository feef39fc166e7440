"""Find each student's files in a download, and lay them out as Python can run them."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from classroom import ROOT
from classroom.homework.mark.owners import Student, Upload, by_student
from classroom.homework.mark.unpacking import read_download, safe_path

OUR_FOLDERS = "lib", "classroom", "sketches", "tests", "benchmarks", "docs"
OUR_PATHS = {
    PurePosixPath(file.relative_to(ROOT).as_posix())
    for folder in OUR_FOLDERS
    for pattern in ("*.py", "*.ipynb")
    for file in (ROOT / folder).rglob(pattern)
}
OUR_FILES = "check_my_work.py", "checker.pyz", "task-sheet.html"
MOST_PROGRAMS = 100  # from one student
STARTERS = PurePosixPath("classroom/exercises")  # ours, but for the student to change
PROGRAM = re.compile(r"(.+?)(\.py|\.ipynb|\.py\.txt|\.ipynb\.txt)+", re.IGNORECASE)
COPY_NUMBER = re.compile(r"(?:-| ?\()(\d+)\)?(?=\.\w+$)")  # maze-1.py or maze (1).py


class Program(NamedTuple):
    file: Path  # where it belongs among the student's files; run it with scratch_copy()
    code: bytes  # kept here, since a newer copy may have taken its place
    shown: str  # its name in the download
    late: bool
    is_imported: bool  # by another of the student's programs


@dataclass
class Submission:
    student: Student
    names: list[str]  # of all the student's files in the download
    programs: list[Program] = field(default_factory=list)  # the oldest first
    problems: dict[str, str] = field(default_factory=dict)  # about the files that cannot be read


def find_submissions(source: Path, work: Path, task_names: Collection[str]) -> list[Submission]:
    """Unpack the download into the empty folder `work`, one folder to a student."""
    uploads = by_student(read_download(source), task_names)
    uploads = {who: own for who, own in uploads.items() if not is_no_student(who, own)}
    if not uploads:
        raise ValueError(f"{source} has no files: name the folder or zip with the answers.")
    share_loose_files(uploads, task_names)
    return [
        lay_out(student, own, work / str(number))
        for number, (student, own) in enumerate(uploads.items())
    ]


def is_no_student(who: Student, uploads: list[Upload]) -> bool:
    """Our own files can lie beside the answers, where each would look like a student."""
    names = {*OUR_FOLDERS, *(name.removesuffix(".py") for name in OUR_FILES)}
    return who.name == "__init__" or (
        who.name in names and all(is_ours(upload.file.path) for upload in uploads)
    )


def share_loose_files(uploads: dict[Student, list[Upload]], task_names: Collection[str]) -> None:
    """A file with no owner's name, which an answer beside it uses, belongs with that answer."""
    loose = {
        student: own[0]
        for student, own in uploads.items()
        if len(own) == 1 and own[0].path == PurePosixPath(own[0].file.path.name)
    }
    for owner, needed in loose.items():
        users = [each for each in loose if each in uploads and uses(loose[each], needed)]
        if users and needed.path.stem not in task_names:
            for user in users:
                uploads[user] += uploads[owner]
            del uploads[owner]


def uses(user: Upload, other: Upload) -> bool:
    """Whether one file imports the other, or names it as a file of data."""
    if user is other or not PROGRAM.fullmatch(user.path.name):
        return False
    program = PROGRAM.fullmatch(COPY_NUMBER.sub("", other.path.name))
    name = (program[1] if program else other.path.name).encode()
    if name not in user.file.data:
        return False
    # In a notebook, a line of code begins with a quotation mark.
    importing = rb'(?m)(^|")[ \t]*(from|import) (?!lib\b)[\w., ]*\b%b\b' % re.escape(name)
    return not program or bool(re.search(importing, user.file.data))


def is_ours(path: PurePosixPath) -> bool:
    """Whether the file came with the hand-out or the project, and is not there to be edited."""
    tails = [PurePosixPath(*path.parts[index:]) for index in range(len(path.parts))]
    return path.name in OUR_FILES or any(
        tail.parts[0] in OUR_FOLDERS and tail.parent != STARTERS and tail in OUR_PATHS
        for tail in tails
    )


def age(upload: Upload) -> tuple[int, int, tuple[int, ...]]:
    copy = COPY_NUMBER.search(upload.path.name)
    return upload.number, int(copy[1]) if copy else 0, upload.file.saved


def lay_out(student: Student, uploads: list[Upload], folder: Path) -> Submission:
    submission = Submission(student, [str(upload.file.path) for upload in uploads])
    own = sorted((upload for upload in uploads if not is_ours(upload.path)), key=age)
    if sum(bool(PROGRAM.fullmatch(upload.path.name)) for upload in own) > MOST_PROGRAMS:
        submission.problems[submission.names[0]] = f"There are over {MOST_PROGRAMS} Python files."
        return submission
    for upload in own:
        shown = str(upload.file.path)
        try:
            file, data = write(upload, folder)
        except ValueError as problem:
            submission.problems[shown] = f"It {problem}."
        except OSError as error:
            submission.problems[shown] = f"It cannot be unpacked ({error.strerror})."
        else:
            if file.suffix == ".py":
                is_imported = any(uses(other, upload) for other in own)
                submission.programs.append(Program(file, data, shown, upload.late, is_imported))
    return submission


def write(upload: Upload, folder: Path) -> tuple[Path, bytes]:
    if upload.file.problem:
        raise ValueError(upload.file.problem)
    file, data = folder / safe_path(str(upload.path)), upload.file.data
    if program := PROGRAM.fullmatch(file.name):
        data = notebook_code(data) if ".ipynb" in file.name.lower() else data
        file = file.with_name(f"{program[1]}.py")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    # The student's code knows helpers-1.py as helpers.py, so the newest copy gets that name too.
    file.with_name(COPY_NUMBER.sub("", file.name)).write_bytes(data)
    return file, data


def notebook_code(data: bytes) -> bytes:
    """The code cells as one program. Lines such as `%pip` and `!ls` become `pass`."""
    try:
        cells = [cell for cell in json.loads(data)["cells"] if cell["cell_type"] == "code"]
        code = "\n\n".join("".join(cell["source"]) for cell in cells)
        return re.sub(r"^([ \t]*)[%!]+[a-zA-Z].*", r"\1pass", code, flags=re.MULTILINE).encode()
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("is not a notebook that Jupyter can open") from None
