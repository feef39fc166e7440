"""`sketchbook handout`: write what a student needs for one task, as a folder or a zip."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from classroom.homework.finding import task_called
from classroom.homework.handout.contents import contents, list_what_goes_out, zipped
from classroom.homework.proof import prove, stored_proof
from classroom.homework.task import Files, Task
from lib.backstage.storage import write_whole
from lib.reading.textfile import typed_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="NAME",
        help="the folder of your task, or one of ours, such as keymaster or ex3",
    )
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
    task, place = task_called(args.name), typed_path(args.folder)
    is_zip = place.suffix.lower() == ".zip"
    refuse_to_replace([place if is_zip else place / task.file_name])  # before the slow part
    files = files_for(task, args.from_step)
    write(
        {place: zipped(files)} if is_zip else {place / name: data for name, data in files.items()}
    )
    names = dict.fromkeys(name.partition("/")[0] for name in files)
    print(f"Wrote {place}, with {', '.join(names)}.")
    list_what_goes_out(task, args.from_step - 1)
    print("Students open task-sheet.html first.")
    return 0


def files_for(task: Task, from_step: int) -> Files:
    if from_step != 1 and not (task.steps[1:] and task.has_adds):
        why = "no `Adds:` lines" if task.steps[1:] else "only one step"
        raise ValueError(f"{task.name} has {why}: leave out --from-step.")
    if not 1 <= from_step <= len(task.steps):
        raise ValueError(f"--from-step must be from 1 to {len(task.steps)} for {task.name}.")
    proof = stored_proof(task) or prove(task)
    if not any(step.checks for step in task.steps[from_step - 1 :]):
        raise ValueError(
            f"--from-step {from_step} would give away the whole answer: begin earlier."
        )
    if from_step - 1 in proof.giveaways:
        raise ValueError(
            "Nothing was written, because this starter already answers a step. Give each step an "
            "`Adds:` line in task.md, with the names that the step brings in."
        )
    return contents(task, from_step - 1, proof.pictures)


def refuse_to_replace(files: Iterable[Path]) -> None:
    for file in files:
        in_the_way = [folder for folder in file.parents if folder.is_file()]
        if file.exists() or file.is_symlink() or in_the_way:
            there = in_the_way[0] if in_the_way else file
            raise ValueError(f"{there} already exists, so nothing was written: use a new name.")


def write(files: dict[Path, bytes]) -> None:
    """Write all of the files, or none of them if one would replace something."""
    refuse_to_replace(files)
    try:
        for file, data in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, data)
    except OSError as problem:
        for each in filter(Path.exists, files):  # half a hand-out would block the next try
            each.unlink()
        raise OSError(f"Cannot write {file} ({problem.strerror}): choose another place.") from None
