"""`sketchbook handout`: write what a student needs for one task, as a folder or a zip."""

import argparse
from pathlib import Path

from classroom.homework.assignments.assignment import NAMES, assignment_called
from classroom.homework.checker.catalogue import EXERCISES
from classroom.homework.handout.contents import Files, for_assignment, for_exercise, zipped
from lib.paths import typed_path
from lib.saving import write_whole

CHOICES = f"{', '.join(NAMES)}, or an exercise from ex1 to ex{len(EXERCISES)}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help=CHOICES)
    parser.add_argument(
        "folder", metavar="FOLDER", help="the folder to make; a name that ends in .zip makes a zip"
    )
    parser.add_argument(
        "--from-step",
        type=int,
        default=1,
        metavar="N",
        help="begin an assignment at this step, with the earlier ones done",
    )


def run(args: argparse.Namespace) -> int:
    files = files_for(args.name.lower(), args.from_step)
    place = typed_path(args.folder)
    if place.suffix.lower() == ".zip":
        write({place: zipped(files)})
    else:
        write({place / name: data for name, data in files.items()})
    names = dict.fromkeys(name.partition("/")[0] for name in files)
    print(f"Wrote {place}, with {', '.join(names)}.")
    print("Students open task-sheet.html first.")
    return 0


def files_for(name: str, from_step: int) -> Files:
    if name in NAMES:
        assignment = assignment_called(name)
        if not 1 <= from_step <= len(assignment.steps):
            raise ValueError(f"--from-step must be from 1 to {len(assignment.steps)} for {name}.")
        return for_assignment(assignment, from_step - 1)
    for exercise in EXERCISES:
        starter = exercise.starter
        if name in (f"ex{exercise.number}", exercise.topic, starter.stem, starter.name):
            if from_step != 1:
                raise ValueError("An exercise has no steps: leave out --from-step.")
            return for_exercise(exercise)
    raise ValueError(f"There is no task called {name!r}: choose {CHOICES}.")


def write(files: dict[Path, bytes]) -> None:
    """Write all of the files, or none of them if one would replace something."""
    for file in files:
        in_the_way = [folder for folder in file.parents if folder.is_file()]
        if file.exists() or file.is_symlink() or in_the_way:
            there = in_the_way[0] if in_the_way else file
            raise ValueError(f"{there} already exists, so nothing was written: use a new name.")
    try:
        for file, data in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, data)
    except OSError as problem:
        for each in filter(Path.exists, files):  # half a hand-out would block the next try
            each.unlink()
        raise OSError(f"Cannot write {file} ({problem.strerror}): choose another place.") from None
