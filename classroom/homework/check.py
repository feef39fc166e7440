"""`sketchbook check`: check an answer or a folder of answers, and play a game with one."""

import argparse
from pathlib import Path

from classroom.homework.answers import read_answer
from classroom.homework.finding import our_tasks, task_called, tasks_answered
from classroom.homework.jobs import SECONDS, judge_answer, try_the_model_answer
from classroom.homework.showing import printable, result_of, show_report, tidy
from classroom.homework.task import Task
from classroom.running.report import STOPPED, Report
from lib.reading.textfile import typed_path
from sketches.common.backstage.startup import warn_of_hiding_files

LEAST_SECONDS, MOST_SECONDS = 0.1, 600


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="FILE",
        help="a sketch, an exercise, or a folder of them; leave it out to list the exercises",
    )
    parser.add_argument(
        "--task",
        metavar="NAME",
        help="the folder of your task, or one of ours; without it, the file says which it answers",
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
    if not LEAST_SECONDS <= args.seconds <= MOST_SECONDS:
        raise ValueError(f"--seconds must be from {LEAST_SECONDS} to {MOST_SECONDS}.")
    paths = [typed_path(word) for word in args.paths]
    is_one_file = len(paths) == 1 and not paths[0].is_dir()
    if is_one_file:
        warn_of_hiding_files(paths[0].parent)
    checker = Checker(task_called(args.task) if args.task else None, args.seconds)
    if args.play is not None:
        if not is_one_file:
            raise ValueError("Name one file before --play, as in: check ex3_maze.py --play")
        return check_and_play(checker, paths[0], args.play)
    if not paths:
        return list_exercises()
    if is_one_file:
        return exit_code(checker.check_and_show(paths[0]))
    return check_many(checker, paths)


class Checker:
    def __init__(self, task: Task | None, seconds: float):
        self.task, self.seconds = task, seconds
        self.trusted: set[Task] = set()

    def tasks_in(self, file: Path) -> list[Task]:
        read_answer(file)  # so that a file that cannot be read is refused before anything starts
        if tasks := [self.task] if self.task else tasks_answered(file):
            return tasks
        raise ValueError(
            f"{file} is not an answer to any exercise or assignment of ours. For a task of your "
            "own, add --task and its folder. For one of ours, keep the starter's heading at its top"
        )

    def check(self, task: Task, file: Path) -> Report:
        report = judge_answer(task, file, self.seconds)
        # Before the student is blamed, make sure that the task and this computer both work.
        has_doubts = report.trouble or not (report.is_perfect or task.is_verified)
        if has_doubts and task.answer.is_file() and task not in self.trusted:
            try_the_model_answer(task)
            self.trusted.add(task)
        return report

    def check_and_show(self, file: Path) -> list[Report]:
        reports: list[Report] = []
        for task in self.tasks_in(file):
            heading = printable(f"{task.heading} ({file.name})")
            print("\n" * bool(reports) + heading, end="\n\n", flush=True)
            reports.append(report := self.check(task, file))
            if report.trouble:
                print(f"It could not be marked.\n\n{tidy(report.trouble)}")
            else:
                show_report(report, file, task)
        if len(reports) > 1:
            passing = sum(map(passes, reports))
            print(f"\nExercises in this file that pass: {passing} of {len(reports)}.")
        return reports

    def rows_for(self, file: Path) -> list[tuple[bool, str]]:
        """For each task that the file answers: whether it passes, and the rest of its row."""
        try:
            tasks = self.tasks_in(file)
        except ValueError as problem:
            return [(False, str(problem).removeprefix(f"{file} "))]
        reports = {task.name: self.check(task, file) for task in tasks}
        return [
            (passes(report), f"{name:<10}  {remark(report)}") for name, report in reports.items()
        ]


def passes(report: Report) -> bool:
    return report.is_perfect and not report.trouble


def exit_code(reports: list[Report]) -> int:
    return 0 if all(map(passes, reports)) else 1


def remark(report: Report) -> str:
    if report.trouble:
        return f"no mark: {report.trouble.splitlines()[0]}"
    if not report.out_of:
        return f"it {result_of(report)}"
    if report.failures:
        _, part, failure = report.failures[0]
        return f"{report.score}  not yet: {part.title if report.parts[1:] else failure.title}"
    return report.score + "  it crashes" * bool(report.crash_cost)


def list_exercises() -> int:
    starters = {task.starter: task.title for task in our_tasks() if task.starter}
    for folder in {file.parent for file in starters}:
        print(f"The starter files are in {folder}\n")
    for file, title in starters.items():
        print(f"  {file.name:<20}{title.partition(': ')[2]}")
    print("\nEach begins with its task. Edit one, and then give this command its path.")
    return 0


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


def check_many(checker: Checker, paths: list[Path]) -> int:
    files, others = sort_out(paths)
    in_one_folder = len({file.parent for file in files}) == 1
    names = {file: printable(file.name if in_one_folder else str(file)) for file in files + others}
    width, passing = max(len(names[file]) for file in files), 0
    for file in files:
        rows = checker.rows_for(file)
        passing += all(passed for passed, _ in rows)
        for passed, rest in rows:
            row = f"{'pass' if passed else 'FAIL'}  {names[file]:<{width}}  {rest}"
            print(printable(row), flush=True)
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


def check_and_play(checker: Checker, file: Path, options: list[str]) -> int:
    """The exit code is 1 for an unfinished answer, however its game ends."""
    from classroom.homework import in_a_game  # a hand-out's checker does not have it

    start_the_game = in_a_game.prepare(checker.tasks_in(file), file, options)
    reports = checker.check_and_show(file)
    if any(each.trouble or STOPPED in each.note or not each.did_start for each in reports):
        print("The game cannot start yet: your file must load, and every check must finish.")
        return 1
    if exit_code(reports):
        print("\nWarning: your answer is not finished, so the game may go wrong or stop.")
    return start_the_game() or exit_code(reports)
