"""The contents of a zip, and writing them so that the zip is either whole or not there."""

import sys
import zipfile
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from lib.backstage.storage import whole_file

Contents = dict[str, Path | bytes]  # for each name in the zip, a file to copy or the bytes to hold


def files_under(folder: Path, leaving_out: Sequence[str] = ()) -> Contents:
    """A folder's files, except those whose names fit a pattern such as "*.pdb" or "docs/*"."""
    files = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*"))}
    unwanted = ["*__pycache__/*", *leaving_out]
    return {
        name: file
        for name, file in files.items()
        if file.is_file() and not any(fnmatchcase(name, pattern) for pattern in unwanted)
    }


def inside(folder: str, contents: Contents) -> Contents:
    """The same contents, moved into a folder of the zip."""
    return {f"{folder}/{name}": item for name, item in contents.items()}


def windows_text(text: str) -> bytes:
    """Text with Windows' line ends. Without them, a .bat file's `goto` can lose its place."""
    return "".join(f"{line}\r\n" for line in text.splitlines()).encode()


def write(contents: Contents, target: Path) -> None:
    try:
        with (
            whole_file(target) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped,
        ):
            for done, (name, item) in enumerate(contents.items(), start=1):
                if isinstance(item, Path):
                    zipped.write(item, name)
                else:
                    zipped.writestr(name, item)
                show_progress(done, len(contents))
    except OSError as problem:
        raise OSError(f"Cannot write {target}: {problem}. Fix that, then try again.") from None


def show_progress(done: int, total: int) -> None:
    if done % 500 == 0 or done == total:
        print(f"    {done} of {total} files", file=sys.stderr, flush=True)
