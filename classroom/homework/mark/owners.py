"""Work out whose each file is, from the names that Canvas, Moodle and Google Classroom give."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from classroom.homework.mark.unpacking import File

# desk01_LATE_4101_90017_maze.py has the student's id, and then the number of the upload.
CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>[1-9]\d*|anon_[^\W_]+)_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<rest>.+)|(?P<page>(?:text|link)\.html))"
)
# "Desk 01_4101_assignsubmission_file" is a folder, or else the start of a file's name.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<rest>.*)")
DATE = re.compile(r"20\d\d[01]\d[0-3]\d_\d{6}")  # as in desk01_20260130_101500_maze.py
ENDINGS = re.compile(r"(\.(py|txt|ipynb|zip|rar|7z|pdf|docx?|png|jpe?g))+$", re.IGNORECASE)


class Student(NamedTuple):
    name: str
    id: str = ""  # in Canvas or Moodle


class Upload(NamedTuple):
    file: File
    path: PurePosixPath  # as the student named it
    number: int = 0  # Canvas gives a later upload a higher one
    late: bool = False


def by_student(files: list[File], task_names: Collection[str]) -> dict[Student, list[Upload]]:
    uploads = defaultdict(list)
    plain, depth = [], shared_depth(files)
    for file in files:
        if labelled := read_label(file, depth):
            uploads[labelled[0]].append(labelled[1])
        else:
            plain.append(file)
    tops = {file.path.parts[depth] for file in plain}
    named = {name for top in tops if (name := name_beside_task(top, task_names))}
    for file in plain:
        top, *rest = file.path.parts[depth:]
        name, own_name = split_name(top, named)
        uploads[Student(name)].append(Upload(file, PurePosixPath(own_name, *rest)))
    return dict(sorted(uploads.items()))


def read_label(file: File, depth: int) -> tuple[Student, Upload] | None:
    """Read the label that Canvas or Moodle has put on the file, or on a folder round it."""
    for index, part in enumerate(file.path.parts):
        inside = file.path.parts[index + 1 :]
        if label := MOODLE.fullmatch(part):
            path = PurePosixPath(label["rest"], *inside)
            return Student(label["name"], label["id"] or ""), Upload(file, path)
        if (label := CANVAS.fullmatch(part)) and not DATE.search(part):
            if not (label["name"] or label["id"].startswith("anon")):
                continue
            if index > depth and not re.search(r"_\d{3,}_", part):
                continue  # a student's own desk-01/level_1_2_map.txt
            path = PurePosixPath(label["rest"] or label["page"], *inside)
            upload = Upload(file, path, int(label["upload"] or 0), bool(label["late"]))
            return Student(label["name"] or label["id"], label["id"]), upload
    return None


def shared_depth(files: list[File]) -> int:
    """How many folders lie round the whole class."""
    depth = 0
    while len({file.path.parts[depth] for file in files}) == 1 and all(
        len(file.path.parts) > depth + 1 for file in files
    ):
        depth += 1
    return depth


def halves(top: str) -> tuple[str, str]:
    first, _, second = ENDINGS.sub("", top).partition(" - ")
    return first, second


def name_beside_task(top: str, task_names: Collection[str]) -> str:
    """The student in "desk-01 - quest.py" or "quest - desk-01.py". Otherwise, nothing."""
    first, second = halves(top)
    return second if first.lower() in task_names else first if second.lower() in task_names else ""


def split_name(top: str, students: Collection[str]) -> tuple[str, str]:
    """The student, and the file's own name. A name with no label is all that we know of both."""
    first, second = halves(top)
    if second and first in students:
        return first, top.removeprefix(f"{first} - ")
    if second in students:
        return second, top.replace(f" - {second}", "", 1)
    return ENDINGS.sub("", top), top
