"""Find out which tasks a file answers, and check it on one of them.

The marker is imported only for a whole sketch, since an exercise's hand-out does not have it.
"""

import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from classroom.homework.assignments.assignment import Assignment
from classroom.homework.checker.catalogue import EXERCISES, Exercise, has_heading, recognise_all
from classroom.homework.checker.loading import read_answer
from classroom.homework.checker.results import check
from classroom.homework.checker.showing import first_unfinished, printable, show_report, show_result

Task = Exercise | Assignment

SIGN_OF_A_SKETCH = re.compile(r"^def +(setup|draw) *\( *\)|Assignment: ", re.MULTILINE)


class Verdict(NamedTuple):
    name: str  # of the task
    score: str
    not_yet: str  # the title of the first check or step that fails, or "" if none does
    can_be_played: bool = True


def tasks_in(file: Path) -> list[Task]:
    text = read_answer(file)
    if SIGN_OF_A_SKETCH.search(text) and not any(has_heading(text, each) for each in EXERCISES):
        from classroom.homework.marker.marking import recognise_assignment

        if assignment := recognise_assignment(file):
            return [assignment]
    if exercises := recognise_all(file):
        return [*exercises]
    raise ValueError(
        f"{file} is not an answer to any exercise or assignment: "
        "begin from a starter, and keep the heading at its top"
    )


def judge(task: Task, file: Path, seconds: float, *, show: bool) -> Verdict:
    """With `show`, also print every check or step, and explain the first that fails."""
    if show:
        heading = task.heading if isinstance(task, Exercise) else f"Assignment: {task.title}"
        print(printable(f"{heading} ({file.name})"), end="\n\n", flush=True)
    if isinstance(task, Assignment):
        return judge_sketch(task, file, show)
    result = check(task, file, seconds)
    if show:
        show_result(result)
    not_yet = result.failures[0].title if result.failures else ""
    return Verdict(task.topic, result.score, not_yet, result.passed[0] and not result.stopped)


def judge_sketch(assignment: Assignment, file: Path, show: bool) -> Verdict:
    from classroom.homework.marker.marking import mark_sketch

    with tempfile.TemporaryDirectory() as pictures:
        report = mark_sketch(assignment, file, Path(pictures))
        if show:
            show_report(report, file)
    step = first_unfinished(report)
    return Verdict(assignment.name, f"{report.mark} of {report.out_of}", step.title if step else "")
