"""Write a file whole or not at all, even if the disk is full or the program is killed.

Only the standard library may be imported here, since run.py uses this before set-up.
"""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Give a draft to write in. It takes the place of `path` only when it is complete."""
    path = path.resolve()  # a link stays a link
    clear_drafts(path)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there may be no old file
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with whole_file(path) as file:
        file.write(data)


def clear_drafts(path: Path) -> None:
    """Remove the drafts of this file that a killed program has left beside it."""
    with suppress(OSError):
        for other in path.parent.glob(".*.tmp"):
            if re.fullmatch(rf"\.{re.escape(path.name)}\.\d+\.tmp", other.name):
                other.unlink()
