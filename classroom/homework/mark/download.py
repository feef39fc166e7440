"""List every file in a class's download, and in the zips inside it. Zips unpack to the disk.

This also says which files are ours, and what a program or a notebook becomes when it is run.
"""

import json
import lzma
import os
import re
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from classroom import ROOT
from classroom.homework.leaks import OUR_FILES

MEGABYTE = 1_000_000
CLASS_BYTES, CLASS_FILES = 500 * MEGABYTE, 50_000  # once unpacked
STUDENT_BYTES, STUDENT_FILES = 50 * MEGABYTE, 5_000  # for one zip inside, with the zips in that
MOST_ZIPS_DEEP = 3
CLUTTER = "__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"
DAMAGED = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError
UNREADABLE = "is damaged, or has a password"
ODD_COMPRESSION = "uses a kind of compression that Python cannot unpack: unpack that zip by hand"
NO_FILES = "is empty, apart from any hidden files or venv"
NAMES_ARE_UTF_8 = 0x800  # one of a zip's flags

OUR_FOLDERS = "lib", "classroom", "sketches", "tests", "benchmarks", "docs"
# What Canvas or a browser adds to a name that it has seen: maze-1.py, maze (1).py, or a UUID.
AGAIN = r"(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:-| ?\()(\d|(?<=\()\d\d)\)?)"
COPY_MARK = re.compile(rf"{AGAIN}(?=\.\w+$)")
PROGRAM = re.compile(rf"(.+?)(?:\.(?:py|ipynb)(?:{AGAIN}?\.txt)?)+", re.IGNORECASE)

# Magics, ! lines and ? become calls of jupyter(), which do nothing. Only %run has an effect.
STAND_INS = """\
from __future__ import annotations
from unittest.mock import MagicMock as jupyter
display = print
"""
# A page shows this in their place. It has as many lines, so that line numbers stay true.
ABOUT_STAND_INS = """\
# These are the notebook's code cells, joined into one program.
# A line that began with % or ! may look different here.

"""
RUNS_ITS_CELL = "time", "capture", "prun"
CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
TIMED = re.compile(r"(?m)^([ \t]*(?:[\w, ]+= *)?)%(?:time|prun) +")
RUN = re.compile(r"""(?m)^([ \t]*)%run +(?:-\w +)*["']?([\w./ -]+?)(?:\.py|\.ipynb)?["']? *$""")
RUN_IN_PYTHON = (
    r"\1exec(__import__('pathlib').Path(__file__, '..', '\2.py').resolve().read_bytes())"
)
# In a cell of one line, Jupyter lets a magic go without its %.
BARE_MAGIC = re.compile(
    r"\s*(pip|conda|cd|ls|pwd|cat|mkdir|matplotlib|time|timeit|run|whos?)( +[^=(\s].*)?\s*"
)


class File(NamedTuple):
    path: PurePosixPath  # inside the download, where a zip counts as a folder
    stored: Path | None = None  # where its bytes are
    saved: tuple[int, ...] = ()  # year, month, day, hour, minute, second
    problem: str = ""  # why it has no bytes, such as "is damaged"

    def read(self) -> bytes:
        return self.stored.read_bytes() if self.stored else b""


class Allowance:
    """How much more may be unpacked, so that a small zip cannot fill the disk."""

    def __init__(self, size: int, count: int):
        self.size, self.count = size, count
        self.limit = f"{size // MEGABYTE} MB or {count:,} files"

    def spend(self, size: int, count: int = 1) -> None:
        self.size, self.count = self.size - size, self.count - count
        if self.size < 0 or self.count < 0:
            raise OverflowError(f"contains more than {self.limit}")


def read_download(source: Path, work: Path) -> list[File]:
    if not source.exists():
        raise ValueError(f"{source} does not exist: check its spelling and its folder.")
    if not source.is_dir() and not (source.is_file() and zipfile.is_zipfile(source)):
        raise ValueError(
            f"{source} is not a folder or a complete zip: name the folder or zip with the class's "
            "answers."
        )
    files, allowance = [], Allowance(CLASS_BYTES, CLASS_FILES)
    try:
        packed = Allowance(CLASS_BYTES, CLASS_FILES)
        for outer in in_folder(source) if source.is_dir() else in_zip(source, packed, work):
            for file in opened(outer, Allowance(STUDENT_BYTES, STUDENT_FILES), work):
                allowance.spend(file.stored.stat().st_size if file.stored else 0)
                files.append(file)
    except OverflowError as problem:
        raise ValueError(f"{source} {problem}: mark the class in smaller parts.") from None
    except zipfile.BadZipFile:
        raise ValueError(f"{source} is damaged: download it again.") from None
    return sorted(files, key=lambda file: file.path)


def date_of(source: Path) -> int:
    """A zip's latest date, such as 20261201093000. A folder gives 0: copying changes its dates."""
    if source.is_dir():
        return 0
    with zipfile.ZipFile(source) as archive:
        latest = max(entry.date_time for entry in archive.infolist())
    return int("".join(f"{part:02}" for part in latest))


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def in_folder(source: Path) -> Iterator[File]:
    for folder, folders, names in os.walk(source):
        # Results that were put among the answers are not a student.
        is_ours = [name for name in folders if Path(folder, name, "saved", "results.json").exists()]
        folders[:] = [name for name in folders if not is_clutter(name) and name not in is_ours]
        links = [name for name in folders if Path(folder, name).is_symlink()]
        names = [name for name in names if not is_clutter(name)]
        place = safe_path(Path(folder).relative_to(source).as_posix())
        for name in [*names, *links]:
            yield on_disk(Path(folder, name), place / safe_path(name))
        if place.parts and not (folders or names):
            yield File(place, problem=NO_FILES)


def on_disk(file: Path, path: PurePosixPath) -> File:
    if file.is_symlink() or not file.is_file():
        return File(path, problem="is a link, or not an ordinary file")
    if file.stat().st_size > STUDENT_BYTES:
        return File(path, problem=f"is larger than {STUDENT_BYTES // MEGABYTE} MB")
    if not os.access(file, os.R_OK):
        return File(path, problem="cannot be read, because of its permissions")
    return File(path, file, time.localtime(file.stat().st_mtime)[:6])


def in_zip(source: Path, allowance: Allowance, work: Path) -> Iterator[File]:
    with zipfile.ZipFile(source) as archive:
        files, folders = [], set()
        for entry in archive.infolist():
            path = safe_path(name_of(entry))
            wanted = PurePosixPath(*takewhile(lambda name: not is_clutter(name), path.parts))
            if wanted == path and path.parts and not entry.filename.endswith(("/", "\\")):
                files.append((entry, path))
            elif wanted.parts:
                folders.add(wanted)
        allowance.spend(sum(entry.file_size for entry, _ in files), len(files))
        for entry, path in files:
            yield unpacked(archive, entry, path, work)
        # A student whose folder has nothing that we keep still needs a row.
        paths = [*folders, *(path for _, path in files)]
        for folder in folders - {parent for path in paths for parent in path.parents}:
            yield File(folder, problem=NO_FILES)


def name_of(entry: zipfile.ZipInfo) -> str:
    """Many programs write a name in UTF-8 without saying so."""
    if not entry.flag_bits & NAMES_ARE_UTF_8:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def unpacked(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: PurePosixPath, work: Path
) -> File:
    try:
        with archive.open(entry) as packed:
            data = packed.read(entry.file_size)  # no more than it says it holds
    except NotImplementedError:
        return File(path, problem=ODD_COMPRESSION)
    except DAMAGED:
        return File(path, problem=UNREADABLE)
    with tempfile.NamedTemporaryFile(dir=work, delete=False) as stored:
        stored.write(data)
    return File(path, Path(stored.name), entry.date_time)


def opened(file: File, allowance: Allowance, work: Path, depth: int = 1) -> list[File]:
    """The files in a zip. Any other file stands for itself."""
    if file.path.suffix.lower() != ".zip" or not file.stored:
        return [file]
    if depth > MOST_ZIPS_DEEP:
        return [File(file.path, problem="is inside too many other zips")]
    try:
        inside = [
            each._replace(path=file.path / each.path)
            for packed in in_zip(file.stored, allowance, work)
            for each in opened(packed, allowance, work, depth + 1)
        ]
    except OverflowError as problem:
        return [File(file.path, problem=str(problem))]
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return [File(file.path, problem=UNREADABLE)]
    return inside or [File(file.path, problem=NO_FILES)]


def safe_path(name: str) -> PurePosixPath:
    """A path that stays inside its folder on every system: no `..`, no root and no drive."""
    parts = [part.rstrip(". ") for part in re.split(r"[/\\]", name)]
    forbidden = r'[<>:"|?*\x00-\x1f\ud800-\udfff]|^(?=(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$))'
    return PurePosixPath(*(re.sub(forbidden, "_", part) for part in parts if part))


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


def as_it_runs(file: File, path: PurePosixPath) -> dict[PurePosixPath, bytes]:
    """What a file of this name becomes on the disk, with the program first. Raises ValueError."""
    if file.problem:
        raise ValueError(file.problem)
    if not (program := PROGRAM.fullmatch(path.name)):
        return {path: file.read()}
    is_a_notebook = ".ipynb" in path.name.lower()
    code, written = notebook_files(file.read()) if is_a_notebook else (file.read(), {})
    beside = {path.parent / safe_path(name): data for name, data in written.items()}
    return {path.with_name(f"{program[1]}.py"): code} | beside


def notebook_files(data: bytes) -> tuple[bytes, dict[str, bytes]]:
    """The program, and the files that its cells write with %%writefile."""
    from IPython.core.inputtransformer2 import TransformerManager  # it is slow to import

    try:
        cells = [
            "".join(c["source"]) for c in json.loads(data)["cells"] if c["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError("is not a notebook that Jupyter can open") from None
    code: list[str] = []
    written: dict[str, bytes] = {}
    for cell in cells:
        if BARE_MAGIC.fullmatch(cell):
            cell = f"%{cell.strip()}"
        while (magic := CELL_MAGIC.match(cell)) and magic[1] in RUNS_ITS_CELL:
            cell = cell[magic.end() :]
        if not magic:
            cell = RUN.sub(RUN_IN_PYTHON, TIMED.sub(r"\1", cell))
            cell = re.sub(r"(?m)^from __future__ .*", "", cell)  # it may only come first
            code.append(TransformerManager().transform_cell(cell))
        elif magic[1] in ("writefile", "file") and (options := magic[2].split()):
            name = options[-1].strip("\"'")
            before = written.get(name, b"") if {"-a", "--append"} & {*options} else b""
            written[name] = before + f"{cell[magic.end() :]}\n".encode(errors="replace")
    program = STAND_INS + "\n".join(code).replace("get_ipython()", "jupyter()")
    return program.encode(errors="replace"), written
