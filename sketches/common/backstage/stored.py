"""The small JSON files that the games keep for a player. Each has a version."""

import errno
import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from lib.backstage.saving import write_whole
from lib.reading.textfile import read_text

LARGEST = 10**15  # of any number in a file
TURN_SECONDS = 5  # the longest wait for another window to finish with a file

Data = dict[str, Any]


def data_folder() -> Path:
    return user_data_path("game-sketchbook", appauthor=False)


def read_stored(
    path: Path, version: int, max_bytes: int, check: Callable[[Data], None]
) -> Data | None:
    """The checked contents of the file, or None if there is no file.

    A bad file raises ValueError with the end of a sentence, such as "is damaged (...)".
    """
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists() raises in a locked folder
        return None
    try:
        data = json.loads(read_text(path, max_bytes))
        if whole_number(data, "version", 1) <= version:
            check(data)
            return dict(data)
    except (ValueError, RecursionError) as problem:
        cause = str(problem).removeprefix(f"{path} ")
        raise ValueError(f"is damaged ({cause})") from None
    raise ValueError("is from a newer version of the game")


def as_bytes(data: Data) -> bytes:
    return json.dumps(data, indent=2).encode()


@contextmanager
def my_turn(path: Path) -> Iterator[None]:
    """Make other windows wait while this one reads the file, changes it and writes it.

    The lock is an empty database beside the file, because sqlite3 is Python's only lock that
    works on every system. It lets go even if the program is killed.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_name(f".{path.name}.lock")
    with suppress(OSError):
        lock.touch(exist_ok=False)
        lock.chmod(0o666)  # several accounts may share the folder
    lock.touch()  # if that is not allowed, this says why
    try:
        with closing(sqlite3.connect(lock, timeout=TURN_SECONDS)) as database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN EXCLUSIVE")
            yield
    except sqlite3.Error as problem:
        cause = f"another program is using {lock.name}, or it cannot be locked"
        raise OSError(errno.EBUSY, cause) from problem


def write_stored(path: Path, data: Data) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, as_bytes(data))


def whole_number(table: object, name: str, low: int, high: int = LARGEST) -> int:
    value = table.get(name) if isinstance(table, dict) else None
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} should be a whole number from {low} to {high}")
    return value
