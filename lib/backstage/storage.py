"""Keep files safely: write one whole or not at all, take turns at it, and store data as JSON.

Only the standard library may be imported here, since run.py uses this before set-up.
"""

import errno
import json
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from lib.reading.textfile import read_text

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

ABANDONED_SECONDS = 600  # another program may still be writing a draft that is younger
TURN_SECONDS = 5  # the usual wait for another program to finish with a file
LARGEST = 10**15  # of any number in a stored file

Data = dict[str, Any]


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Give a draft to write in. It takes the place of `path` only when it is complete.

    So the old file stays if the disk is full, or if the program is killed.
    """
    path = path.resolve()  # a link stays a link
    clear_drafts(path)
    draft = path.with_name(f".{path.name}.{secrets.randbits(32)}.tmp")  # each writer has its own
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file
            shutil.copymode(path, draft)
        replace_patiently(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def replace_patiently(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file during the moment in which another program reads it."""
    for _ in range(10):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.02)
    draft.replace(path)


def write_whole(path: Path, data: bytes) -> None:
    with whole_file(path) as file:
        file.write(data)


def check_new(path: Path | None, overwrite: bool) -> None:
    """Raise ValueError if writing this file would replace one, and the user has not asked to."""
    if path and os.path.lexists(path) and not overwrite:
        raise ValueError(f"{path} already exists: choose another name, or add the option overwrite")


def clear_drafts(path: Path) -> None:
    """Remove the drafts of this file that a killed program has left beside it."""
    with suppress(OSError):
        for other in path.parent.glob(".*.tmp"):
            is_draft = re.fullmatch(rf"\.{re.escape(path.name)}\.\d+\.tmp", other.name)
            if is_draft and time.time() - other.stat().st_mtime > ABANDONED_SECONDS:
                other.unlink()


@contextmanager
def my_turn(path: Path, seconds: float = TURN_SECONDS, notice: str = "") -> Iterator[None]:
    """Make other programs wait while this one works on `path`. If it must wait, print `notice`.

    The lock is an empty file beside `path`. It lets go even if the program is killed.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    lock, deadline = path.with_name(f".{path.name}.lock"), time.monotonic() + seconds
    with suppress(OSError):
        lock.touch(exist_ok=False)
        lock.chmod(0o666)  # several accounts may share the folder
    with lock.open("ab") as file:
        while not try_lock(file):
            if time.monotonic() >= deadline:
                raise OSError(errno.EBUSY, f"another program is using {path.name}")
            if notice:
                print(notice, file=sys.stderr, flush=True)
            notice = ""
            time.sleep(0.02)
        yield


def try_lock(file: BinaryIO) -> bool:
    """Lock a file, unless another program has. Closing it unlocks it."""
    try:
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def data_folder() -> Path:
    """Where the games keep a player's files."""
    from platformdirs import user_data_path  # here, since it is not in the standard library

    return user_data_path("game-sketchbook", appauthor=False)


def read_stored(
    path: Path, version: int, max_bytes: int, check: Callable[[Data], object] = bool
) -> Data | None:
    """The checked contents of a JSON file that has a version, or None if there is no file.

    A bad file raises ValueError with the end of a sentence, such as "is damaged (...)".
    """
    if not os.path.exists(path):  # noqa: PTH110 - Path.exists() raises in a locked folder
        return None
    try:
        data = json.loads(read_text(path, max_bytes))
        if whole_number(data, "version", 1) <= version:
            check(data)
            return dict(data)
    except (ValueError, KeyError, TypeError, RecursionError) as problem:
        cause = str(problem).removeprefix(f"{path} ")
        raise ValueError(f"is damaged ({cause})") from None
    raise ValueError("is from a newer version of the Game Sketchbook")


def write_stored(path: Path, data: Data) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, as_bytes(data))


def as_bytes(data: Data) -> bytes:
    return json.dumps(data, indent=2).encode()


def whole_number(table: object, name: str, low: int, high: int = LARGEST) -> int:
    value = table.get(name) if isinstance(table, dict) else None
    if type(value) is not int or not low <= value <= high:
        raise ValueError(f"{name} should be a whole number from {low} to {high}")
    return value
