"""Share a download's files among its students, and lay out each student's as Python needs them."""

import os
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from classroom import ROOT
from classroom.homework.mark import schemes
from classroom.homework.mark.notebooks import notebook_files
from classroom.homework.mark.students import Listed, Student, natural, words
from classroom.homework.mark.unpacking import File, read_download, safe_path

OUR_FILES = "check_my_work.py", "checker.pyz", "task-sheet.html"
OUR_FOLDERS = "lib", "classroom", "sketches", "tests", "benchmarks", "docs"
MOST_PROGRAMS = 100  # from one student
# What Canvas or a browser adds to a name that it has seen: maze-1.py, maze (1).py, or a UUID.
AGAIN = r"(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:-| ?\()(\d|(?<=\()\d\d)\)?)"
COPY_MARK = re.compile(rf"{AGAIN}(?=\.\w+$)")
PROGRAM = re.compile(rf"(.+?)(?:\.(?:py|ipynb)(?:{AGAIN}?\.txt)?)+", re.IGNORECASE)
UNSURE = "Its name is not like the others, so I cannot tell whose it is."


class Upload(NamedTuple):
    file: File
    path: PurePosixPath  # as the student named it
    entry: PurePosixPath  # the file, folder or zip in the download that holds it
    label: schemes.Label
    is_borrowed: bool = False  # it has no owner's name, but this student's code uses it

    @property
    def is_program(self) -> bool:
        return bool(PROGRAM.fullmatch(self.path.name))

    def files(self) -> dict[PurePosixPath, bytes]:
        """What it becomes on the disk, with the program first. Raises ValueError."""
        if self.file.problem:
            raise ValueError(self.file.problem)
        if not (program := PROGRAM.fullmatch(self.path.name)):
            return {self.path: self.file.read()}
        path = self.path.with_name(f"{program[1]}.py")
        if ".ipynb" not in self.path.name.lower():
            return {path: self.file.read()}
        code, written = notebook_files(self.file.read())
        return {path: code} | {
            path.parent / safe_path(name): data for name, data in written.items()
        }


@dataclass
class Submission:
    student: Student
    uploads: list[Upload] = field(default_factory=list)  # the oldest first
    changed: list[Upload] = field(default_factory=list)  # named like our files, but different
    problem: str = ""  # why none of it can be marked

    @property
    def is_nobodys(self) -> bool:
        return self.problem == UNSURE

    def lay_out(self, folder: Path, program: Upload) -> Path:
        """Write all the files, and return the path of this program among them."""
        for upload in [*self.uploads, program]:
            try:
                files = upload.files()
            except ValueError:  # its row says why
                continue
            as_new = {
                each.path for each in self.uploads if each.label.number >= upload.label.number
            }
            for path, data in files.items():
                # The student's code knows helpers-1.py as helpers.py, unless that is here too.
                known_as = path.with_name(COPY_MARK.sub("", path.name))
                for file in folder / path, folder / (path if known_as in as_new else known_as):
                    if not (file.is_dir() or any(place.is_file() for place in file.parents)):
                        file.parent.mkdir(parents=True, exist_ok=True)
                        file.write_bytes(data)
        return folder / next(iter(program.files()))


def find_submissions(
    source: Path, work: Path, task_names: Collection[str], listed: Collection[Listed] = ()
) -> tuple[str, list[Submission]]:
    """The name of the download's naming scheme, and what each student handed in."""
    files = read_download(source, work)
    paths = [file.path for file in files if file.path.name != "__init__.py"]
    if not paths:
        raise ValueError(f"{source} has no files: name the folder or zip with the answers.")
    entries = [e for entry in entries_of(paths, listed) for e in students_in(entry, paths, listed)]
    # Our own files can lie beside the answers, where each would look like a student.
    theirs = {place for path in paths if not is_ours(path) for place in [path, *path.parents]}
    entries = [e for e in entries if e in theirs or e.name not in (*OUR_FILES, *OUR_FOLDERS)]
    scheme, labels = schemes.choose_scheme(schemes.Download(paths, entries, [*listed], task_names))
    submissions = share_out(files, labels, set(entries))
    submissions.sort(key=lambda each: (natural(each.student.name), each.student))
    for submission in submissions:
        submission.uploads.sort(key=age)
        if sum(upload.is_program for upload in submission.uploads) > MOST_PROGRAMS:
            submission.problem = f"There are over {MOST_PROGRAMS} Python files."
    return scheme, submissions


def share_out(
    files: list[File], labels: schemes.Labels, entries: set[PurePosixPath]
) -> list[Submission]:
    """An entry that does not follow the scheme is kept apart, for the teacher to look at."""
    by_owner: dict[tuple[Student, str], Submission] = {}
    for file in files:
        places = [*reversed(file.path.parents), file.path]
        found = [each for each in places if each in labels] or [*entries.intersection(places)]
        if not found:
            continue  # it is ours, and lies beside the answers
        entry = found[0]
        label = labels.get(entry) or schemes.Label(Student(entry.name), entry.name)
        problem = "" if entry in labels else UNSURE
        new = Submission(label.student, problem=problem)
        submission = by_owner.setdefault((label.student, problem), new)
        upload = Upload(
            file, safe_path(label.own_name) / file.path.relative_to(entry), entry, label
        )
        if not (is_ours(file.path) or is_our_launcher(file)):
            submission.uploads.append(upload)
        elif upload.is_program and has_new_lines(file):
            submission.changed.append(upload)
    return list(by_owner.values())


def students_in(
    entry: PurePosixPath, paths: list[PurePosixPath], listed: Collection[Listed]
) -> list[PurePosixPath]:
    """The entry itself, unless the gradebook shows that it is a folder of several students."""
    depth = len(entry.parts)
    inside = {entry / path.parts[depth] for path in paths if path.parts[:-1][:depth] == entry.parts}
    if len(inside) < 2 or schemes.MOODLE.match(entry.name) or called(entry, listed):
        return [entry]
    students = {student for each in inside for student in called(each, listed)}
    return sorted(inside) if len(students) > 1 else [entry]


def called(entry: PurePosixPath, listed: Collection[Listed]) -> list[Listed]:
    name = "".join(words(schemes.stem_of(entry)))
    return [each for each in listed if name in each.spellings()]


def entries_of(paths: list[PurePosixPath], listed: Collection[Listed]) -> list[PurePosixPath]:
    """Go into any folder that holds every program, unless it is one student's."""
    programs = [p for p in paths if PROGRAM.fullmatch(p.name) and not is_ours(p)] or paths
    folder = PurePosixPath()
    left_outside: set[PurePosixPath] = set()
    while True:
        inside = {
            folder / path.parts[len(folder.parts)] for path in paths if folder in path.parents
        }
        holder = folder / programs[0].parts[len(folder.parts)]
        if not all(holder in path.parents for path in programs):
            return sorted(inside | left_outside)
        is_a_student = called(holder, listed)
        is_alone = len({path.parts[len(holder.parts)] for path in programs}) == 1
        if is_a_student or schemes.MOODLE.match(holder.name) or (is_alone and len(inside) > 1):
            return sorted(inside | left_outside)
        folder, left_outside = holder, left_outside | inside - {holder}


def is_ours(path: PurePosixPath) -> bool:
    """Whether the file came with the hand-out or the project, and is not there to be edited."""
    return path.name in OUR_FILES or "check-pictures" in path.parts or bool(our_copy(path))


def is_our_launcher(file: File) -> bool:
    """The name is not enough, because a student's answer may be called run.py too."""
    if file.path.name != "run.py":
        return False
    return file.read().split() == (ROOT / "run.py").read_bytes().split()


def our_copy(path: PurePosixPath) -> Path | None:
    """The project's file of that name, unless it is an exercise for the student to change."""
    for index, folder in enumerate(path.parts[:-1]):
        file = ROOT.joinpath(*path.parts[index:])
        if folder in OUR_FOLDERS and os.path.isfile(file):  # noqa: PTH113 - Path fails on long names
            return None if file.match("classroom/exercises/ex*") else file
    return None


def has_new_lines(file: File) -> bool:
    ours = our_copy(file.path)
    return bool(ours and set(file.read().splitlines()) - {b"", *ours.read_bytes().splitlines()})


def age(upload: Upload) -> tuple[int, int, tuple[int, ...]]:
    copy = COPY_MARK.search(upload.path.name)
    return upload.label.number, int((copy and copy[1]) or 0), upload.file.saved


def uses(code: bytes, other: Upload) -> bool:
    """Whether this code imports the other file, or names it as a file of data."""
    name = COPY_MARK.sub("", other.path.name)
    if not (program := PROGRAM.fullmatch(name)):
        return name.encode() in code
    # In a notebook, a line of code begins with a quotation mark.
    importing = rb'(?m)(^|")[ \t]*(from|import) (?!lib\b)[\w., ]*\b%b\b' % re.escape(
        program[1].encode()
    )
    is_pythons = program[1] in sys.stdlib_module_names
    return not is_pythons and program[1].encode() in code and bool(re.search(importing, code))
