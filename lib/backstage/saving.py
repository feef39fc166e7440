"""Write a file whole or not at all, even if the disk is full or the program is killed.

Only the standard library may be imported here, since run.py uses this before set-up.
"""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

ABANDONED_SECONDS = 600  # another program may still be writing a draft that is younger


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Give a draft to write in. It takes the place of `path` only when it is complete."""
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
