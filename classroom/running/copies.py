"""Copy a student's folder, so that their code can save files beside itself and harm nothing."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

# The folder may be someone's whole desktop, so what is past these limits is only linked to.
MOST_BYTES, MOST_FILES = 50_000_000, 1000
LEFT_OUT = "__pycache__", "venv"


class Copy(NamedTuple):
    """A folder to make for someone's code to run in."""

    program: str  # the name of the file to run
    files: Mapping[str, bytes]
    source: Path | None = None  # where all the other files are copied from

    def make(self, folder: Path) -> Path:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        if self.source:
            copy_the_rest(self.source, folder)
        return folder / self.program


def copy_the_rest(source: Path, target: Path) -> None:
    size = count = 0
    folders = [source]
    for folder in folders:  # the nearest first, since an answer is likeliest to use those
        for path in sorted(folder.iterdir()):
            copy, count = target / path.relative_to(source), count + 1
            if path.name.startswith(".") or path.name in LEFT_OUT or copy.is_file():
                continue
            with suppress(OSError):  # the answer could not have read it either
                has_room = count <= MOST_FILES and size + path.stat().st_size <= MOST_BYTES
                if has_room and path.is_file():
                    size += path.stat().st_size
                    shutil.copyfile(path, copy)
                elif has_room and not path.is_symlink() and not target.is_relative_to(path):
                    next(path.iterdir(), None)  # this fails for a folder that cannot be read
                    copy.mkdir(exist_ok=True)
                    folders.append(path)
                else:
                    copy.symlink_to(path)
