"""Name and write the files that a command makes, without replacing anyone's work."""

import os
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path

from lib.backstage.storage import write_whole


def check_output(file: Path, endings: Sequence[str], may_replace: bool, option: str = "") -> None:
    """Refuse a file that a command could not write, or must not replace, before any work."""
    if file.is_dir():
        raise ValueError(f"{file} is a folder: name a file.")
    if file.suffix.lower() not in endings:
        raise ValueError(f"Cannot make {file}: its name must end in {' or '.join(endings)}.")
    if not file.parent.is_dir():
        raise ValueError(f"There is no folder {file.parent}: make it first.")
    if not os.access(file.parent, os.W_OK):
        raise ValueError(f"The folder {file.parent} is read-only: name a file somewhere else.")
    if not may_replace:
        refuse_to_replace(file, option)


def refuse_to_replace(path: Path, option: str = "") -> None:
    """A file is also in the way if it has the name of one of the path's folders."""
    for there in filter(os.path.lexists, [path, *filter(Path.is_file, path.parents)]):
        other_way = f", or add {option}" if option else ""
        raise ValueError(f"{there} already exists: choose another name{other_way}.")


def free_name(name: Path, data: bytes = b"", first: str = "", joiner: str = "-") -> Path:
    """The first of a.png, a-2.png, a-3.png and so on that is free, or holds this very data.

    With first="-1", they begin at a-1.png.
    """
    file, numbers = name.with_stem(name.stem + first), count(2)
    while os.path.lexists(file) and not (data and file.is_file() and file.read_bytes() == data):
        file = name.with_stem(f"{name.stem}{joiner}{next(numbers)}")
    return file


def write_file(file: Path, data: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, data)
    except OSError as problem:
        raise OSError(f"Cannot write {file} ({problem.strerror}): choose another place.") from None


def write_new(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write all of the files, or none of them: half of them would block the next try."""
    for name in files:
        refuse_to_replace(folder / name)
    try:
        for name, data in files.items():
            write_file(folder / name, data)
    except OSError:
        for file in filter(Path.exists, map(folder.joinpath, files)):
            file.unlink()
        raise
