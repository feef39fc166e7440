"""`sketchbook check`: check an answer or a folder of answers, and play a game with one."""

import argparse
import io
import sys
from pathlib import Path

from classroom import cli, games
from classroom.homework.checker.catalogue import EXERCISES, STARTERS, Exercise
from classroom.homework.checker.results import SECONDS
from classroom.homework.checker.showing import printable
from classroom.homework.checker.tasks import Task, Verdict, judge, tasks_in
from lib.paths import typed_path
from sketches.common.backstage.hiding import warn_of_hiding_files

LEAST_SECONDS, MOST_SECONDS = 0.1, 600
# With these game options, the student's code would never be called.
CLASHES = {"maze": ("map", "algorithm"), "doors": ("map",)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Checking runs each file's code, which can read and change your files."
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="FILE",
        help="a sketch, an exercise, or a folder of them; leave it out to list the exercises",
    )
    parser.add_argument(
        "--play",
        nargs="*",
        metavar="OPTION",
        help="then run the game with it, as in: --play seed=maple",
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=SECONDS,
        help=f"how long one call to an exercise's code may take (default: {SECONDS:g})",
    )


def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a student's name may have any letters
    if not LEAST_SECONDS <= args.seconds <= MOST_SECONDS:
        raise ValueError(f"--seconds must be from {LEAST_SECONDS} to {MOST_SECONDS}.")
    paths = [typed_path(word) for word in args.paths]
    is_one_file = len(paths) == 1 and not paths[0].is_dir()
    if is_one_file:
        warn_of_hiding_files(paths[0].parent)
    if args.play is not None:
        if not is_one_file:
            raise ValueError("Name one file before --play, as in: check ex3_maze.py --play")
        return check_and_play(paths[0], args.play, args.seconds)
    if not paths:
        return list_exercises()
    if is_one_file:
        return exit_code(check_one(tasks_in(paths[0]), paths[0], args.seconds))
    return check_many(paths, args.seconds)


def list_exercises() -> int:
    print(f"The starter files are in {STARTERS}\n")
    for exercise in EXERCISES:
        print(f"  {exercise.starter.name:<20}{exercise.title}")
    print("\nEach begins with its task. Edit one, and then give this command its path.")
    return 0


def exit_code(verdicts: list[Verdict]) -> int:
    return 1 if any(verdict.not_yet for verdict in verdicts) else 0


def check_one(tasks: list[Task], file: Path, seconds: float) -> list[Verdict]:
    verdicts: list[Verdict] = []
    for task in tasks:
        if verdicts:
            print()
        verdicts.append(judge(task, file, seconds, show=True))
    if len(tasks) > 1:
        passing = sum(not verdict.not_yet for verdict in verdicts)
        print(f"\nExercises in this file that pass: {passing} of {len(tasks)}.")
    return verdicts


def sort_out(paths: list[Path]) -> tuple[list[Path], list[Path]]:
    """The files to check, and everything else that is in the folders."""
    answers, others = [], []
    for path in paths:
        inside = sorted(path.iterdir()) if path.is_dir() else []
        found = [file for file in inside if is_answer(file)] if path.is_dir() else [path]
        if not found:
            raise ValueError(
                f"{path} has no .py files: name the folder that the answers are in. "
                "For subfolders, zips and notebooks, use `sketchbook mark`."
            )
        answers += found
        others += [file for file in inside if file not in found]
    return answers, others


def is_answer(file: Path) -> bool:
    is_python = file.suffix.lower() == ".py" and not file.is_dir()
    return is_python and not file.name.startswith(".") and file.name != "__init__.py"


def check_many(paths: list[Path], seconds: float) -> int:
    files, others = sort_out(paths)
    in_one_folder = len({file.parent for file in files}) == 1
    names = {file: printable(file.name if in_one_folder else str(file)) for file in files + others}
    width, passing = max(len(names[file]) for file in files), 0
    for file in files:
        rows = rows_for(file, seconds)
        passing += all(passed for passed, _ in rows)
        for passed, remark in rows:
            print(f"{'pass' if passed else 'FAIL'}  {names[file]:<{width}}  {remark}", flush=True)
    print(f"\nFiles that pass: {passing} of {len(files)}.")
    if passing < len(files):
        print("Check a file by itself to see what is wrong.")
    if others:
        print(
            "\nThese were not checked. For subfolders, zips and notebooks, use `sketchbook mark`."
        )
        for other in others:
            print(f"  {names[other]}{'/' if other.is_dir() else ''}")
    return 0 if passing == len(files) else 1


def rows_for(file: Path, seconds: float) -> list[tuple[bool, str]]:
    """For each task that the file answers: whether it passes, and the rest of its row."""
    try:
        verdicts = [judge(task, file, seconds, show=False) for task in tasks_in(file)]
    except ValueError as problem:
        return [(False, printable(str(problem).removeprefix(f"{file} ").replace("\n", " ")))]
    return [
        (not not_yet, f"{name:<10}  {score}" + (f"  not yet: {not_yet}" if not_yet else ""))
        for name, score, not_yet, _ in verdicts
    ]


def check_and_play(file: Path, options: list[str], seconds: float) -> int:
    """The exit code is 1 for an unfinished answer, however its game ends."""
    tasks = tasks_in(file)
    exercises = [task for task in tasks if isinstance(task, Exercise)]
    # Only one game can start, with every exercise in the file that is a part of it.
    played = [exercise for exercise in exercises if exercise.game == exercises[0].game]
    refuse_bad_options(played, options)
    verdicts = check_one(tasks, file, seconds)
    if not all(verdict.can_be_played for verdict in verdicts):
        print("The game cannot start yet: your file must load, and every check must finish.")
        return 1
    if exit_code(verdicts):
        print("\nWarning: your answer is not finished, so the game may go wrong or stop.")
    code = play_with(played, file, options) if played else cli.play([str(file), *options])
    return code or exit_code(verdicts)


def refuse_bad_options(exercises: list[Exercise], options: list[str]) -> None:
    """Do so now, and not after the seconds that Java takes to start."""
    from sketches.common.backstage.options import parse_options

    for exercise in exercises:
        for option in options:
            if option.partition("=")[0] in CLASHES.get(exercise.topic, ()):
                raise ValueError(f"With {option}, the game would not use your code: leave it out.")
        if kind := cli.options_of(exercise.game):
            parse_options(kind, options)


def play_with(exercises: list[Exercise], file: Path, options: list[str]) -> int:
    topics = [exercise.topic for exercise in exercises]
    # It is the autopilot that walks the paths of the search exercise.
    options = ["autopilot" if "search" in topics else "play", *options]
    print(f"Starting {exercises[0].game} with your code.", flush=True)
    program = ["-P", "-B", "-m", "classroom.homework.checker.play"]
    return games.launch([*program, ",".join(topics), str(file.resolve()), *options])
