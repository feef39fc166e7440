"""Run a task's checks one by one, and share each step's marks among those that pass."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from classroom.homework.answers import read_answer
from classroom.homework.task import Task, teachers_mistake
from classroom.homework.task_text import Section, TaskError
from classroom.homework.tools import Check
from classroom.running import advice, inside
from classroom.running.report import Outcome, Part, Report

ODD_VALUE = "Check that each name in the task holds the kind of value that the task asks for."


class Judge:
    """What is the same for an exercise and for a sketch."""

    def __init__(self, task: Task, file: Path, seconds: float):
        self.task, self.file, self.seconds = task, file, seconds
        self.report = Report([unmarked(step) for step in task.steps])

    def prepare_and_run(self, work: Callable[[], None]) -> None:
        """Get ready to run the answer, and do the work."""
        raise NotImplementedError

    def reload(self) -> None:
        """The file has changed."""
        raise NotImplementedError

    def attempt(self, check: Check, outcome: Outcome) -> None:
        """Run one check, and fill in its outcome. It stays None if nothing more can be tried."""
        raise NotImplementedError

    def illustrate(self, pose: int | None) -> None:
        """Add pictures to the report."""

    def mark(self) -> None:
        for step, part in zip(self.task.steps, self.report.parts, strict=True):
            for check, outcome in zip(step.checks, part.checks, strict=True):
                self.attempt(check, outcome)
                passing = [c for c, o in zip(step.checks, part.checks, strict=True) if o.passed]
                has_begun = any(not each.starter_passes for each in passing)
                part.mark = step.marks * len(passing) // len(step.checks) if has_begun else 0

    def send(self) -> None:
        inside.send(self.report.as_json())

    def has_the_model_answer(self) -> bool:
        return self.task.answer.is_file() and read_answer(self.file) == self.task.answer_text

    def explain(self, error: BaseException) -> str:
        """The advice for the student. If the mistake is the teacher's, raise TaskError instead."""
        if isinstance(error, TaskError):
            raise error
        if advice.quote_last(advice.places_of(error), self.file):
            return advice.explain(error, self.file)
        if isinstance(error, AssertionError):
            line = traceback.extract_tb(error.__traceback__)[-1].line
            return str(error) or f"This was not true: {line}"
        mistake = teachers_mistake(error, self.task.folder)
        if is_surely_the_teachers(error) or self.has_the_model_answer():
            raise mistake
        if not self.task.is_sketch:
            return advice.explain(error, self.file)
        where = str(mistake).partition(": ")[0].removeprefix(str(self.task.folder))[1:]
        self.report.note = f"The check in {where} could not use one of its values."
        return f"{type(error).__name__}: {error}. {ODD_VALUE}"


def is_surely_the_teachers(error: BaseException) -> bool:
    """An error inside a check may come from an odd value in the answer. These cannot."""
    if isinstance(error, AttributeError):
        return type(error.obj).__module__.startswith("classroom.")
    if isinstance(error, TypeError):  # a call of ours with the wrong arguments
        return str(error).startswith(("Play.", "Drawn.", "expect(", "expect_names("))
    return isinstance(error, advice.WrongCallError | NameError | ImportError | OSError)


def unmarked(step: Section) -> Part:
    outcomes = [Outcome(check.title) for check in step.checks]
    return Part(step.title, 0 if step.checks else None, step.marks, outcomes)


def cases_of(check: Check, subject: Any) -> Iterator[str]:
    """Run a check. If it yields what it is about to try, pass that on."""
    result = check.function(subject)
    if inspect.isgenerator(result):
        yield from result
    elif result is not None:
        raise TaskError(*check.place, "A check must not return anything. Use expect() in it.")
