"""`sketchbook copy FOLDER`: the games and lessons, laid out as here, for a student to edit."""

import argparse
import os
import re
from collections.abc import Iterator
from pathlib import Path

from classroom import ROOT
from lib.backstage.storage import write_whole
from lib.reading.textfile import typed_path

PACKAGES = ("lib", "sketches", "classroom")
# A download of the project has these as well. An installed wheel has only the packages.
COMPANIONS = (
    *("run.py", "pyproject.toml", "environment.yml", "README.md", "CHANGELOG.md", "LICENSE"),
    *("docs", "tests", "benchmarks"),
)
# What a student must not be given. The tests and the benchmarks are full of sample answers.
ANSWERS = (
    *(f"sketches/{game}/simple.py" for game in ("collectibles", "keymaster", "quest")),
    *("classroom/exercises/solutions", "tests", "benchmarks"),
)
ANSWER_LINE = re.compile(r"""(?im)^[ \t*_-]*answer[ *_]*:(?:[*_]+ )?[ \t`"']*(.+\.py)""")
HOW_TO_GET_ANSWERS = "Use the original project, or a copy made with `copy FOLDER --answers`."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        help="a new or empty folder; or an earlier copy, to put back its missing files",
    )
    parser.add_argument(
        "--answers",
        action="store_true",
        help="for a teacher: also copy the model answers, and the tests, which hold sample answers",
    )


def run(args: argparse.Namespace) -> int:
    if not args.folder.strip():
        raise ValueError("Name a folder for the copy, as in: sketchbook copy my-games")
    if args.answers and not has_answers(ROOT):
        raise ValueError(f"{ROOT} has no answers to copy: run this in the original project.")
    folder = typed_path(args.folder).resolve()
    try:
        copied, kept = copy_to(folder, args.answers)
    except OSError as problem:
        raise OSError(f"Cannot copy to {folder}: {problem.strerror or problem}.") from None
    print(f"Files copied to {folder}: {copied}.")
    if kept:
        print(f"Files that were there already, and are unchanged: {kept}.")
    if not args.answers and has_answers(folder):
        print("This folder still has answers from before. For students, copy to a new folder.")
    elif not args.answers:
        print("The answers to the homework were left out. A teacher can add --answers.")
    command = "python run.py" if (folder / "run.py").exists() else "sketchbook"
    print(f"Go into that folder, and try: {command} play collectibles")
    return 0


def is_copy(folder: Path) -> bool:
    packages = all((folder / package).is_dir() for package in PACKAGES)
    return packages and (folder / "classroom" / "games.py").is_file()


def enclosing_copy(folder: Path) -> Path | None:
    """The copy that this folder is in, if it is in one."""
    return next(filter(is_copy, [folder, *folder.parents]), None)


def is_an_answer(file: Path, project: Path = ROOT) -> bool:
    return any(file.is_relative_to(project / name) for name in ANSWERS)


def teachers_places(project: Path) -> Iterator[Path]:
    """The folder and the model answer of each assignment that a teacher keeps among our code."""
    sheets = [sheet for name in (*PACKAGES, "docs") for sheet in (project / name).rglob("task.md")]
    examples = (project / "classroom" / "new").rglob("task.md")
    for sheet in {*sheets, *project.glob("*/task.md")} - {*examples}:
        text = sheet.read_text("utf-8", "replace").replace("\0", "")  # so UTF-16 is read too
        for name in ["answer.py", *ANSWER_LINE.findall(text)]:
            answer = Path(os.path.normpath(sheet.parent / name.replace("\\", "/")))
            if answer.is_file() and not is_an_answer(answer, project):
                yield from (sheet.parent, answer)


def without_answers(files: list[Path], project: Path) -> list[Path]:
    """The files that are no answer of ours, and no part of a teacher's assignment."""
    private = {*teachers_places(project), *(project / name for name in ANSWERS)}
    return [file for file in files if private.isdisjoint([file, *file.parents])]


def has_answers(project: Path) -> bool:
    """Whether any model answer is there. A folder called tests may be a student's own."""
    return any((project / name).exists() for name in ANSWERS if name not in COMPANIONS)


def originals() -> list[Path]:
    """The files and folders to copy."""
    # Beside a wheel's packages, anything called docs or tests belongs to some other library.
    downloaded = (ROOT / "run.py").is_file() and (ROOT / "environment.yml").is_file()
    names = PACKAGES + COMPANIONS if downloaded else PACKAGES
    return [ROOT / name for name in names if (ROOT / name).exists()]


def files_in(path: Path) -> Iterator[Path]:
    """Every file at or under this path, but not what Python, Jupyter or the system left there."""
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in sorted(path.iterdir()):
            if child.name != "__pycache__" and not child.name.startswith("."):
                yield from files_in(child)


def is_ours(file: Path, folder: Path) -> bool:
    """Whether an earlier copy to this folder, which was cut short, could have left this file."""
    original = ROOT / file.relative_to(folder)
    return original.is_file() and original.read_bytes() == file.read_bytes()


def copy_to(folder: Path, answers: bool = False) -> tuple[int, int]:
    """Copy the files that the folder lacks. Return how many were copied, and how many kept."""
    if folder == ROOT or any(folder.is_relative_to(path) for path in originals()):
        raise ValueError(f"{folder} is part of the original: name a folder somewhere else.")
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file: name a new folder.")
    files = [file for path in originals() for file in files_in(path)]
    files = files if answers else without_answers(files, ROOT)
    if not is_copy(folder) and not all(is_ours(file, folder) for file in files_in(folder)):
        raise ValueError(f"{folder} has other files in it: name a new or empty folder.")
    copied = kept = 0
    for file in files:
        target = folder / file.relative_to(ROOT)
        if target.exists() or target.is_symlink():
            kept += 1
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, file.read_bytes())
            copied += 1
    return copied, kept
