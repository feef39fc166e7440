"""Lay out one of a student's programs in a scratch copy of its folder."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from classroom.homework.mark.submissions import Program

# A student's folder or module with one of these names must not be imported in place of ours.
OUR_PACKAGES = "lib", "classroom", "sketches"


@contextmanager
def scratch_copy(program: Program) -> Iterator[Path]:
    """Give the program's path in a copy of its folder, which is deleted afterwards."""
    home = program.file.parent

    def ours(folder: str, names: list[str]) -> list[str]:
        at_top = Path(folder) == home
        return [name for name in names if at_top and Path(name).stem.lower() in OUR_PACKAGES]

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        file = Path(scratch, "answer", program.file.name)
        shutil.copytree(home, file.parent, ignore=ours)
        file.write_bytes(program.code)
        yield file
