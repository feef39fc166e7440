"""Read every file in a folder or a zip, and in the zips inside it. Nothing is written here."""

import io
import lzma
import os
import re
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

MEGABYTE = 1_000_000
CLASS_BYTES, CLASS_FILES = 500 * MEGABYTE, 50_000  # once unpacked
STUDENT_BYTES, STUDENT_FILES = 50 * MEGABYTE, 5_000  # for one zip inside, with the zips in that
MOST_ZIPS_DEEP = 3
CLUTTER = "__MACOSX", "__pycache__", "venv", "site-packages", "Thumbs.db", "desktop.ini"
DAMAGED = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError
UNREADABLE = "is damaged, or has a password"


class File(NamedTuple):
    path: PurePosixPath  # inside the download, where a zip counts as a folder
    data: bytes = b""
    saved: tuple[int, ...] = ()  # year, month, day, hour, minute, second
    problem: str = ""  # why it has no data, such as "is damaged"


class Allowance:
    """How much more may be read, so that a small zip cannot fill the memory."""

    def __init__(self, size: int, count: int):
        self.size, self.count = size, count
        self.limit = f"{size // MEGABYTE} MB or {count:,} files"

    def spend(self, size: int, count: int = 1) -> None:
        self.size, self.count = self.size - size, self.count - count
        if self.size < 0 or self.count < 0:
            raise OverflowError(f"contains more than {self.limit}")


def read_download(source: Path) -> list[File]:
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
        for outer in in_folder(source) if source.is_dir() else in_zip(source, packed):
            for file in opened(outer, Allowance(STUDENT_BYTES, STUDENT_FILES)):
                allowance.spend(len(file.data))
                files.append(file)
    except OverflowError as problem:
        raise ValueError(f"{source} {problem}: mark the class in smaller parts.") from None
    except zipfile.BadZipFile:
        raise ValueError(f"{source} is damaged: download it again.") from None
    return sorted(files)


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def in_folder(source: Path) -> Iterator[File]:
    for folder, folders, names in os.walk(source):
        folders[:] = [name for name in folders if not is_clutter(name)]
        links = [name for name in folders if Path(folder, name).is_symlink()]
        for name in [*names, *links]:
            if not is_clutter(name):
                file = Path(folder, name)
                yield on_disk(file, safe_path(file.relative_to(source).as_posix()))
        if not (folders or names) and Path(folder) != source:
            yield File(safe_path(Path(folder).relative_to(source).as_posix()), problem="is empty")


def on_disk(file: Path, path: PurePosixPath) -> File:
    if file.is_symlink() or not file.is_file():
        return File(path, problem="is a link, or not an ordinary file")
    if file.stat().st_size > STUDENT_BYTES:
        return File(path, problem=f"is larger than {STUDENT_BYTES // MEGABYTE} MB")
    try:
        return File(path, file.read_bytes(), time.localtime(file.stat().st_mtime)[:6])
    except OSError as error:
        return File(path, problem=f"cannot be read ({error.strerror})")


def in_zip(source: Path | io.BytesIO, allowance: Allowance) -> Iterator[File]:
    with zipfile.ZipFile(source) as archive:
        entries = archive.infolist()
        allowance.spend(sum(entry.file_size for entry in entries), len(entries))
        paths = [safe_path(entry.filename) for entry in entries]
        folders = {folder for path in paths for folder in path.parents}
        for entry, path in zip(entries, paths, strict=True):
            if not path.parts or any(map(is_clutter, path.parts)):
                continue
            if not entry.is_dir():
                try:
                    with archive.open(entry) as packed:  # read no more than it says it holds
                        yield File(path, packed.read(entry.file_size), entry.date_time)
                except DAMAGED:
                    yield File(path, problem=UNREADABLE)
            elif path not in folders:
                yield File(path, problem="is empty")


def opened(file: File, allowance: Allowance, depth: int = 1) -> list[File]:
    """The files in a zip. Any other file stands for itself."""
    if file.path.suffix.lower() != ".zip" or file.problem:
        return [file]
    if depth > MOST_ZIPS_DEEP:
        return [File(file.path, problem="is inside too many other zips")]
    try:
        inside = [
            each._replace(path=file.path / each.path)
            for packed in in_zip(io.BytesIO(file.data), allowance)
            for each in opened(packed, allowance, depth + 1)
        ]
    except OverflowError as problem:
        return [File(file.path, problem=str(problem))]
    except (*DAMAGED, ValueError):
        return [File(file.path, problem=UNREADABLE)]
    return inside or [File(file.path, problem="is empty")]


def safe_path(name: str) -> PurePosixPath:
    """A path that stays inside its folder on every system: no `..`, no root and no drive."""
    parts = [part.rstrip(". ") for part in re.split(r"[/\\]", name)]
    forbidden = r'[<>:"|?*\x00-\x1f\ud800-\udfff]'
    return PurePosixPath(*(re.sub(forbidden, "_", part) for part in parts if part))
