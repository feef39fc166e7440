"""Have one answer judged in a process of its own."""

from pathlib import Path
from typing import Any

from classroom.homework.answers import as_utf_8, read_answer
from classroom.homework.starters import starter_modules
from classroom.homework.task import Task, encoded
from classroom.homework.task_text import TaskError
from classroom.running.copies import Copy
from classroom.running.report import STOPPED, Report
from classroom.running.runner import WINDOW, Child, Needs, last_report
from classroom.running.screen import ComputerError

SECONDS = 3.0  # for one call to an exercise's code; a right answer needs a hundredth of that
NO_WINDOW = Needs(megabytes=300)


def start(
    job: str, task: Task, file: Path | None, text: str, modules: dict[str, str], *arguments: Any
) -> Child:
    """Run the text as this file. With no file, it has only what a hand-out has beside it."""
    program, folder = (file.name, file.absolute().parent) if file else (task.file_name, None)
    given = (task.media if file else {}) | task.data_files | encoded(modules)
    files = {
        name: data for name, data in given.items() if not (folder and (folder / name).exists())
    }
    copy = Copy(program, files | {program: as_utf_8(text)}, folder)
    needs = WINDOW if task.is_sketch else NO_WINDOW
    job = f"classroom.homework.judging.{job}"
    return Child(job, copy, [str(task.folder), *arguments], needs)


def judge_answer(task: Task, file: Path, seconds: float = SECONDS) -> Report:
    """If the report has any `trouble`, it gives no mark."""
    modules = starter_modules(task)  # for one that is not handed in; the answer's would earn marks
    return finished(task, start("jobs:mark", task, file, read_answer(file), modules, seconds, None))


def judge_text(
    task: Task, text: str, pose: int | None = None, modules: dict[str, str] | None = None
) -> Report:
    """Judge the model answer or a starter. With `pose`, its `screen` is that step's picture."""
    modules = task.modules if modules is None else modules
    report = finished(task, start("jobs:mark", task, None, text, modules, SECONDS, pose))
    if report.trouble:
        raise ComputerError(f"This computer cannot mark {task.title}. {report.trouble}")
    return report


def finished(task: Task, child: Child) -> Report:
    report = last_report(child)
    if report.mistake:
        raise ValueError(report.mistake)
    if report.stopped:
        untried = [each for part in report.parts for each in part.checks if each.passed is None]
        last_step = next((part.checks for part in reversed(report.parts) if part.checks), [])
        if task.is_sketch or not untried or not any(each is untried[0] for each in last_step):
            report.trouble = f"{STOPPED} Some steps were not tried. {report.stopped}"
        else:  # the child could not fail its last check itself
            untried[0].passed = False
            untried[0].advice = f"{untried[0].advice}\n\n{report.stopped}".strip()
            report.note = STOPPED
    return report


def try_the_model_answer(task: Task, pose: int | None = None) -> Report:
    """Raise an error unless this computer gives the model answer every mark."""
    report = judge_text(task, task.answer_text, pose)
    if not report.is_perfect:
        raise not_every_mark(task, report)
    return report


def not_every_mark(task: Task, report: Report) -> TaskError:
    score = f"The model answer gets only {report.score}, so this task cannot be used yet."
    if report.crash_cost or not report.did_start:
        return TaskError(
            task.answer, None, f"{score}\n{(report.advice or [report.failures[0][2].advice])[0]}"
        )
    number, part, failure = report.failures[0]
    place = task.steps[number - 1].checks[part.checks.index(failure)].place
    advice = "\n".join(
        [f"Step {number}, {part.title}: {failure.title}", failure.advice, *report.advice]
    )
    return TaskError(*place, f"{score} It fails this check.\n{advice}")
