"""Find out whose each file in a download is, and who that is in the gradebook's list.

An entry is what a student uploaded: a file, a folder or a zip. One naming scheme is settled for
the whole download, and it reads the entries' names. What is unsure is left to the teacher.
"""

import hashlib
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from classroom.homework.leaks import OUR_FILES
from classroom.homework.mark import download
from classroom.homework.mark.download import COPY_MARK, PROGRAM, File, is_ours

PLAIN = "the students' own, with one file, folder or zip for each"
FROM_MOODLE, FROM_CANVAS = "Moodle's", "Canvas's"
MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_(?:file|onlinetext|[a-z]+)_?(.*)")
BLACKBOARD = re.compile(r".+?_(.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
CANVAS_IDS = re.compile(
    r"(?=(?:^|_)([1-9]\d*|anon_[^\W_]+)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html)))"
)
DATE = re.compile(r"20\d\d([01]\d[0-3]\d)?")
ENDINGS = re.compile(r"(\.(py|txt|ipynb|zip|rar|7z|pdf|docx?|png|jpe?g|html))+$", re.IGNORECASE)
COPY_NUMBER = re.compile(r" ?\(\d+\)$")
MOST_PROGRAMS = 100  # from one student
LONGEST_NAME = 8  # words
NO_ANSWER = "none"  # in place of a hash
UNSURE = "Its name is not like the others, so I cannot tell whose it is."


class Student(NamedTuple):
    name: str
    id: str = ""  # in Canvas or Moodle


class Listed(NamedTuple):
    """A student in the gradebook."""

    student: Student
    logins: tuple[str, ...] = ()
    group: str = ""
    status: str = ""  # Moodle says here if the work is late, or only a draft

    @cache  # noqa: B019 - a class list is small
    def spellings(self) -> set[str]:
        """For "Desk, Blue": deskblue, bluedesk, and that student's logins."""
        own = words(self.student.name)
        turns = {"".join(own[start:] + own[:start]) for start in range(len(own))}
        return turns | {"".join(words(login)) for login in self.logins}

    def is_called(self, name: str) -> bool:
        return "".join(words(name)) in self.spellings()


class Label(NamedTuple):
    """What an entry's name says."""

    student: Student
    own_name: str  # as the student named it
    number: int = 0  # a later upload has a higher one
    late: bool = False


Labels = dict[PurePosixPath, Label]  # for each entry that follows a scheme


class Names(NamedTuple):
    """What a scheme has to go by."""

    paths: list[PurePosixPath]  # of all the files
    entries: list[PurePosixPath]  # those in the outermost folder that holds the whole class
    listed: list[Listed]
    task_names: Collection[str]


class Upload(NamedTuple):
    file: File
    path: PurePosixPath  # as the student named it
    entry: PurePosixPath  # the file, folder or zip in the download that holds it
    label: Label

    @property
    def is_program(self) -> bool:
        return bool(PROGRAM.fullmatch(self.path.name))

    def files(self) -> dict[PurePosixPath, bytes]:
        return download.as_it_runs(self.file, self.path)


@dataclass
class Submission:
    student: Student
    uploads: list[Upload] = field(default_factory=list)  # the oldest first
    changed: list[Upload] = field(default_factory=list)  # named like our files, but different
    problem: str = ""  # why none of it can be marked

    def hash_with(self, programs: list[Upload]) -> str:
        """The hash of the programs comes first, because an old folder knows only that part."""
        # A file's date can change when it is copied, so the order must not depend on that.
        by_path = sorted(self.uploads, key=lambda each: (each.path, each.file.path))
        parts = [u for u in by_path if u in programs], [u for u in by_path if u not in programs]
        hashes = (hashlib.sha256(b"".join(each.file.read() for each in part)) for part in parts)
        return "".join(each.hexdigest() for each in hashes) if programs else NO_ANSWER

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
    source: Path, work: Path, task_names: Collection[str] = (), listed: Collection[Listed] = ()
) -> tuple[str, list[Submission]]:
    """The name of the download's naming scheme, and what each student handed in."""
    files = download.read_download(source, work)
    paths = [file.path for file in files if file.path.name != "__init__.py"]
    if not paths:
        raise ValueError(f"{source} has no files: name the folder or zip with the answers.")
    outermost = entries_of(paths, listed, task_names)
    entries = [each for entry in outermost for each in students_in(entry, paths, listed)]
    # Our own files can lie beside the answers, where each would look like a student.
    theirs = {place for path in paths if not is_ours(path) for place in [path, *path.parents]}
    ours = *OUR_FILES, *download.OUR_FOLDERS
    entries = [entry for entry in entries if entry in theirs or entry.name not in ours]
    scheme, labels = choose_scheme(Names(paths, entries, [*listed], task_names))
    if scheme == FROM_MOODLE:  # it numbers no uploads, but gives every file the download's date
        date = download.date_of(source)
        labels = {entry: label._replace(number=date) for entry, label in labels.items()}
    submissions = share_out(files, labels, set(entries))
    submissions.sort(key=lambda each: (natural(each.student.name), each.student))
    for submission in submissions:
        submission.uploads.sort(key=age)
        if sum(upload.is_program for upload in submission.uploads) > MOST_PROGRAMS:
            submission.problem = f"There are over {MOST_PROGRAMS} Python files."
    return scheme, submissions


def entries_of(
    paths: list[PurePosixPath], listed: Collection[Listed], task_names: Collection[str]
) -> list[PurePosixPath]:
    """Go into any folder that holds every program, unless it is one student's, as a/maze.py is."""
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
        names = {path.parts[len(holder.parts)] for path in programs}
        is_nameless = programs[0].parent == holder and stem_of(programs[0]).lower() in task_names
        is_alone = len(names) == 1 and (len(inside) > 1 or is_nameless)
        if is_alone or called(holder, listed) or MOODLE.match(holder.name):
            return sorted(inside | left_outside)
        folder, left_outside = holder, left_outside | inside - {holder}


def students_in(
    entry: PurePosixPath, paths: list[PurePosixPath], listed: Collection[Listed]
) -> list[PurePosixPath]:
    """The entry itself, unless the gradebook shows that it is a folder of several students."""
    depth = len(entry.parts)
    inside = {entry / path.parts[depth] for path in paths if path.parts[:-1][:depth] == entry.parts}
    if len(inside) < 2 or MOODLE.match(entry.name) or called(entry, listed):
        return [entry]
    students = {student for each in inside for student in called(each, listed)}
    return sorted(inside) if len(students) > 1 else [entry]


def called(entry: PurePosixPath, listed: Collection[Listed]) -> list[Listed]:
    name = "".join(words(stem_of(entry)))
    return [each for each in listed if name in each.spellings()]


def share_out(files: list[File], labels: Labels, entries: set[PurePosixPath]) -> list[Submission]:
    """An entry that does not follow the scheme is kept apart, for the teacher to look at."""
    by_owner: dict[tuple[Student, str], Submission] = {}
    for file in files:
        places = [*reversed(file.path.parents), file.path]
        found = [each for each in places if each in labels] or [*entries.intersection(places)]
        if not found:
            continue  # it is ours, and lies beside the answers
        entry = found[0]
        label = labels.get(entry) or Label(Student(entry.name), entry.name)
        problem = "" if entry in labels else UNSURE
        new = Submission(label.student, problem=problem)
        submission = by_owner.setdefault((label.student, problem), new)
        upload = Upload(
            file, download.safe_path(label.own_name) / file.path.relative_to(entry), entry, label
        )
        if not (is_ours(file.path) or download.is_our_launcher(file)):
            submission.uploads.append(upload)
        elif upload.is_program and download.has_new_lines(file):
            submission.changed.append(upload)
    return list(by_owner.values())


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


def used_beside(program: Upload, others: list[Upload]) -> list[Upload]:
    """A program that lies loose in a folder may use the modules, pictures and data/ beside it."""
    if program.entry != program.file.path:
        return []
    used = [program]
    loose = [each for each in others if each.entry == each.file.path]
    for user in filter(lambda each: each.is_program, used):  # it grows as we go
        code = user.file.read()
        used += [each for each in loose if each not in used and uses(code, each)]
    data = [each for each in others if each.entry.name == "data" and not each.is_program]
    return used[1:] + data


def choose_scheme(names: Names) -> tuple[str, Labels]:
    """The name of the first scheme that fits, and what it makes of the entries."""
    for name, labels in (
        (FROM_MOODLE, labelled(names, moodle)),
        ("Blackboard's", labelled(names, blackboard)),
        (FROM_CANVAS, canvas(names)),
        ('like those of Google Classroom, with " - " beside the student', halves(names)),
    ):
        if labels:
            return name, labels
    return PLAIN, {entry: plain_label(entry, names) for entry in names.entries}


def plain_label(entry: PurePosixPath, names: Names) -> Label:
    """desk-01.py and desk-01.pdf are one student's, but maze.py and maze.ipynb may not be."""
    is_nameless = stem_of(entry).lower() in names.task_names
    return Label(Student(entry.name if is_nameless else stem_of(entry)), entry.name)


def stem_of(entry: PurePosixPath) -> str:
    return ENDINGS.sub("", entry.name) or entry.name


def labelled(names: Names, read: Callable[[str], Label | None]) -> Labels:
    """Labels on the files, or on the folders round them. Most entries must have one."""
    labels = {}
    for path in names.paths:
        for entry in [*reversed(path.parents[:-1]), path]:
            if label := read(entry.name):
                labels[entry] = label
                break
    others = set(names.entries) - {place for each in labels for place in [each, *each.parents]}
    return labels if len(labels) >= len(others) else {}


def moodle(name: str) -> Label | None:
    """Desk 01_4101_assignsubmission_file is a folder, or the start of a file's name."""
    found = MOODLE.fullmatch(name)
    return Label(Student(found[1], found[2] or ""), found[3]) if found else None


def blackboard(name: str) -> Label | None:
    """Homework 2_desk01_attempt_2026-12-01-10-00-00_maze.py, with a receipt beside it."""
    if not (found := BLACKBOARD.fullmatch(name)):
        return None
    return Label(Student(found[1]), found[3] or "receipt.txt", int(found[2].replace("-", "")))


def canvas(names: Names) -> Labels:
    """desk01_LATE_4101_90017_maze.py has the student's id, and then the number of the upload."""
    ids = {each.student.id for each in names.listed}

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

    labels = labelled(names, read)
    return labels if is_really_canvas(labels, names) else {}


def is_really_canvas(labels: Labels, names: Names) -> bool:
    """Other names, such as cs_101_1_desk01.py, can look like Canvas's one at a time."""
    ids = {label.student.id for label in labels.values()}
    owners = {(label.student, entry.parent) for entry, label in labels.items()}
    numbers = [label.number for label in labels.values() if label.number]
    if len(owners) > len(ids) or len(numbers) > len(set(numbers)):
        return False  # an id has one owner, and each upload has a number of its own
    if ids & {each.student.id for each in names.listed}:
        return True
    if any(entry not in names.entries for entry in labels):
        # In a student's own folder, such a name proves little.
        return len(ids) > len({entry.parent for entry in labels})
    if len(ids) > 1 or len(labels) == 1:
        return True
    # They would all be one student's, so they must look like one student's files.
    files = [label.own_name.lower() for label in labels.values()]
    has_an_answer = any(name.startswith(tuple(names.task_names)) for name in files)
    return has_an_answer and len(set(files)) == len(files)


def is_a_date(found: re.Match[str]) -> bool:
    """An id may look like a year, but then a long upload number follows it, and not a month."""
    has_an_upload = len(found[1]) == 4 and len(found[2] or "") > 4
    return bool(DATE.fullmatch(found[1])) and not has_an_upload


def halves(names: Names) -> Labels:
    """Google Classroom's maze - Desk 01.py, or Desk 01 - maze.py."""
    split = {
        entry: COPY_NUMBER.sub("", stem_of(entry)).rpartition(" - ")[::2]
        for entry in names.entries
        if " - " in entry.name
    }
    if 2 * len(split) < len(names.entries):
        return {}

    def evidence(side: int) -> tuple[int, int, int]:
        """That the students are on this side: the gradebook, the task's name, or variety."""
        own, others = ([pair[index] for pair in split.values()] for index in (side, 1 - side))
        known = sum(any(each.is_called(name) for each in names.listed) for name in set(own))
        tasks = sum(other.lower() in names.task_names for other in others)
        files = [pair[1 - side] for entry, pair in split.items() if entry.suffix != ".txt"]
        repeats = len(files) - len(set(files))
        return known, tasks, repeats

    left, right = evidence(0), evidence(1)
    if left == right:
        return {}
    side = int(right > left)
    owners = {entry: pair[side] for entry, pair in split.items()}
    return {
        entry: Label(Student(name), entry.name.replace(f" - {name}" if side else f"{name} - ", ""))
        for entry, name in owners.items()
    }


def by_id_and_name(student: Student, listed: list[Listed]) -> list[Listed]:
    """For group work Moodle gives the group's id, which may be some student's id too."""
    members = [each for each in listed if each.group and words(each.group) == words(student.name)]
    if len({each.group for each in members}) > 1:
        return [each for each in members if each.group == student.name]
    same_id = [each for each in listed if each.student.id == student.id]
    return members or [each for each in same_id if has_the_name(student, each)]


def has_the_name(student: Student, listed: Listed) -> bool:
    in_download, in_list = words(student.name), words(listed.student.name)
    is_anonymous = "participant" in in_download and in_list[-1:] == [student.id]
    return (
        is_anonymous or Counter(in_list) <= Counter(in_download) or listed.is_called(student.name)
    )


def names_in_the_list(
    students: list[Student], listed: list[Listed], task_names: Collection[str]
) -> dict[Student, list[Listed]]:
    """A name may have other words round it, if those are the task's or the class uses them too."""
    spelt = defaultdict(list)
    for each in listed:
        for spelling in each.spellings():
            spelt[spelling].append(each)
    found: dict[Student, list[tuple[Listed, str]]] = defaultdict(list)
    for student in set(students):
        parts = words(student.name)
        for start in range(len(parts)):
            for end in range(start + 1, min(start + LONGEST_NAME, len(parts)) + 1):
                rest = " ".join(parts[:start] + parts[end:])
                found[student] += [
                    (each, rest) for each in spelt.get("".join(parts[start:end]), [])
                ]
    rests = Counter(rest for each, rest in {pair for pairs in found.values() for pair in pairs})
    tasks = {" ".join(words(name)) for name in task_names}
    matches: dict[Student, list[Listed]] = defaultdict(list)
    for student, pairs in found.items():
        whole = {each for each, rest in pairs if not rest}
        sure = whole or {
            each for each, rest in pairs if rest in tasks or 2 * rests[rest] > max(len(found), 2)
        }
        matches[student] = [*sure] if len(sure) == 1 else []
    return matches


def words(name: str) -> list[str]:
    """The same however an accent is stored. A number is a word of its own."""
    name = unicodedata.normalize("NFKC", name).casefold()
    letters = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name)
    return re.findall(r"\d+|[^\d ]+", "".join(letters))


def natural(name: str) -> list[tuple[int, str]]:
    """A key that sorts desk-2 before desk-10."""
    return [(int(word), "") if word.isdecimal() else (-1, word) for word in words(name)]
