"""List every file in a folder or a zip, and in the zips inside it. Zips unpack to the disk."""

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
