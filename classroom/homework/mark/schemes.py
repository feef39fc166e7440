"""Settle one naming scheme for the whole download, and so find out whose each file is.

An entry is what a student uploaded: a file, a folder or a zip. A scheme reads the entries' names.
"""

import re
from collections.abc import Callable, Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from classroom.homework.mark.students import Listed, Student

MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_(?:file|onlinetext|[a-z]+)_?(.*)")
BLACKBOARD = re.compile(r".+?_(.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
CANVAS_IDS = re.compile(
    r"(?=(?:^|_)([1-9]\d*|anon_[^\W_]+)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html)))"
)
DATE = re.compile(r"20\d\d([01]\d[0-3]\d)?")
ENDINGS = re.compile(r"(\.(py|txt|ipynb|zip|rar|7z|pdf|docx?|png|jpe?g|html))+$", re.IGNORECASE)
COPY_NUMBER = re.compile(r" ?\(\d+\)$")


class Label(NamedTuple):
    """What an entry's name says."""

    student: Student
    own_name: str  # as the student named it
    number: int = 0  # a later upload has a higher one
    late: bool = False


Labels = dict[PurePosixPath, Label]  # for each entry that follows a scheme


class Download(NamedTuple):
    """What a scheme has to go by."""

    paths: list[PurePosixPath]  # of all the files
    entries: list[PurePosixPath]  # those in the outermost folder that holds the whole class
    listed: list[Listed]
    task_names: Collection[str]


def choose_scheme(download: Download) -> tuple[str, Labels]:
    """The name of the first scheme that fits, and what it makes of the entries."""
    for name, scheme in SCHEMES.items():
        if labels := scheme(download):
            return name, labels
    return PLAIN, {entry: plain_label(entry, download) for entry in download.entries}


def plain_label(entry: PurePosixPath, download: Download) -> Label:
    """desk-01.py and desk-01.pdf are one student's, but maze.py and maze.ipynb may not be."""
    is_nameless = stem_of(entry).lower() in download.task_names
    return Label(Student(entry.name if is_nameless else stem_of(entry)), entry.name)


def stem_of(entry: PurePosixPath) -> str:
    return ENDINGS.sub("", entry.name) or entry.name


def labelled(download: Download, read: Callable[[str], Label | None]) -> Labels:
    """Labels on the files, or on the folders round them. Most entries must have one."""
    labels = {}
    for path in download.paths:
        for entry in [*reversed(path.parents[:-1]), path]:
            if label := read(entry.name):
                labels[entry] = label
                break
    others = set(download.entries) - {place for each in labels for place in [each, *each.parents]}
    return labels if len(labels) >= len(others) else {}


def moodle(download: Download) -> Labels:
    """Desk 01_4101_assignsubmission_file is a folder, or the start of a file's name."""

    def read(name: str) -> Label | None:
        found = MOODLE.fullmatch(name)
        return Label(Student(found[1], found[2] or ""), found[3]) if found else None

    return labelled(download, read)


def blackboard(download: Download) -> Labels:
    """Homework 2_desk01_attempt_2026-12-01-10-00-00_maze.py, with a receipt beside it."""

    def read(name: str) -> Label | None:
        if not (found := BLACKBOARD.fullmatch(name)):
            return None
        return Label(Student(found[1]), found[3] or "receipt.txt", int(found[2].replace("-", "")))

    return labelled(download, read)


def canvas(download: Download) -> Labels:
    """desk01_LATE_4101_90017_maze.py has the student's id, and then the number of the upload."""
    ids = {each.student.id for each in download.listed}

    def read(name: str) -> Label | None:
        # A group's name may hold numbers too. Take a known id, or else the first long one.
        readings = [
            each for each in CANVAS_IDS.finditer(name) if each[1] in ids or not is_a_date(each)
        ]
        found = max(readings, key=lambda each: (each[1] in ids, len(each[1]) > 2), default=None)
        if not found or not (found.start() or found[1].startswith("anon")):
            return None
        owner = name[: found.start()]
        student = Student(owner.removesuffix("LATE").rstrip("_") or found[1], found[1])
        return Label(student, found[3] or found[4], int(found[2] or 0), owner.endswith("LATE"))

    labels = labelled(download, read)
    return labels if is_really_canvas(labels, download) else {}


def is_really_canvas(labels: Labels, download: Download) -> bool:
    """Other names, such as cs_101_1_desk01.py, can look like Canvas's one at a time."""
    ids = {label.student.id for label in labels.values()}
    owners = {(label.student, entry.parent) for entry, label in labels.items()}
    numbers = [label.number for label in labels.values() if label.number]
    if len(owners) > len(ids) or len(numbers) > len(set(numbers)):
        return False  # an id has one owner, and each upload has a number of its own
    if ids & {each.student.id for each in download.listed}:
        return True
    if any(entry not in download.entries for entry in labels):
        # In a student's own folder, such a name proves little.
        return len(ids) > len({entry.parent for entry in labels})
    if len(ids) > 1 or len(labels) == 1:
        return True
    # They would all be one student's, so they must look like one student's files.
    names = [label.own_name.lower() for label in labels.values()]
    has_an_answer = any(name.startswith(tuple(download.task_names)) for name in names)
    return has_an_answer and len(set(names)) == len(names)


def is_a_date(found: re.Match[str]) -> bool:
    """An id may look like a year, but then a long upload number follows it, and not a month."""
    has_an_upload = len(found[1]) == 4 and len(found[2] or "") > 4
    return bool(DATE.fullmatch(found[1])) and not has_an_upload


def halves(download: Download) -> Labels:
    """Google Classroom's maze - Desk 01.py, or Desk 01 - maze.py."""
    split = {
        entry: COPY_NUMBER.sub("", stem_of(entry)).rpartition(" - ")[::2]
        for entry in download.entries
        if " - " in entry.name
    }
    if 2 * len(split) < len(download.entries):
        return {}

    def evidence(side: int) -> tuple[int, int, int]:
        """That the students are on this side: the gradebook, the task's name, or variety."""
        names, others = ([pair[index] for pair in split.values()] for index in (side, 1 - side))
        known = sum(any(each.is_called(name) for each in download.listed) for name in set(names))
        tasks = sum(other.lower() in download.task_names for other in others)
        files = [pair[1 - side] for entry, pair in split.items() if entry.suffix != ".txt"]
        repeats = len(files) - len(set(files))
        return known, tasks, repeats

    left, right = evidence(0), evidence(1)
    if left == right:
        return {}
    side = int(right > left)
    names = {entry: pair[side] for entry, pair in split.items()}
    return {
        entry: Label(Student(name), entry.name.replace(f" - {name}" if side else f"{name} - ", ""))
        for entry, name in names.items()
    }


PLAIN = "the students' own, with one file, folder or zip for each"
FROM_MOODLE, FROM_CANVAS = "Moodle's", "Canvas's"
SCHEMES = {
    FROM_MOODLE: moodle,
    "Blackboard's": blackboard,
    FROM_CANVAS: canvas,
    'like those of Google Classroom, with " - " beside the student': halves,
}
