"""Decide a mark: run a task's checks one by one, and share each step's marks among those that pass.

This runs in a child process. An exercise is judged here, and a sketch in sketch_judge.py.
"""

import inspect
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import lib
from classroom.homework.answers import load, read_answer
from classroom.homework.task import Task, teachers_mistake
from classroom.homework.task_text import Section, TaskError
from classroom.homework.tools import Check, expect
from classroom.running import advice, inside
from classroom.running.advice import EndlessLoopError, WrongAnswerError
from classroom.running.chance import Chance
from classroom.running.report import NO_START, STOPPED, Outcome, Part, Report
from classroom.running.screen import refuse_to_blame_the_answer
from classroom.running.watchdog import watchdog

ODD_VALUE = "Check that each name in the task holds the kind of value that the task asks for."
PLAIN = int, float, str, tuple

Cause = tuple[str, int, str]  # the file and the line where a check failed, and the values there


class Judge:
    """What is the same for an exercise and for a sketch."""

    def __init__(self, task: Task, file: Path):
        self.task, self.file = task, file
        lib.__path__.append(str(file.parent / "lib"))  # a student may keep a module there

    def prepare_and_run(self, work: Callable[[], None]) -> None:
        """Get ready to run the answer, and do the work."""
        raise NotImplementedError

    def forget(self) -> None:
        """Begin a new report, on the file as it is now."""
        self.report = Report([unmarked(step) for step in self.task.steps])
        self.causes: dict[int, Cause] = {}  # by the id of each outcome that failed with an error

    def attempt(self, check: Check, outcome: Outcome) -> None:
        """Run one check, and fill in its outcome. It stays None if nothing more can be tried."""
        raise NotImplementedError

    def after_failure(self, check: Check, outcome: Outcome, part: Part) -> None:
        """Find out more about the check that has just failed."""

    def take_pictures(self, pose: int | None, films: bool) -> None:
        """Put any pictures in the report. `pose` is the index of a step, for the task sheet."""

    def find_a_failure(self) -> None:
        for step, part in zip(self.task.steps, self.report.parts, strict=True):
            for check, outcome in zip(step.checks, part.checks, strict=True):
                with suppress(TaskError, TimeoutError):  # a planted fault can upset a check too
                    self.attempt(check, outcome)
                if not outcome.passed:
                    return

    def mark(self) -> None:
        for step, part in zip(self.task.steps, self.report.parts, strict=True):
            self.mark_step(step, part)
        self.find_what_was_not_tried()

    def mark_step(self, step: Section, part: Part) -> None:
        for check, outcome in zip(step.checks, part.checks, strict=True):
            self.attempt(check, outcome)
            self.add_up()
            if outcome.passed is False:
                self.after_failure(check, outcome, part)

    def add_up(self) -> None:
        for step, part in zip(self.task.steps, self.report.parts, strict=True):
            passing = [c for c, o in zip(step.checks, part.checks, strict=True) if o.passed]
            if any(not check.starter_passes for check in passing):
                part.mark = step.marks * len(passing) // len(step.checks)
            elif step.checks:
                part.mark = 0

    def find_what_was_not_tried(self) -> None:
        """A check that fails just as one of an earlier step did has not got to its own rule.

        The same words do not show that. It must be the same line, values and keys too.
        """
        first_step: dict[tuple[Cause, str, str], int] = {}
        barred: dict[int, dict[str, None]] = {}
        for number, part in enumerate(self.report.parts, 1):
            for outcome in [each for each in part.checks if each.passed is False]:
                if not (cause := self.causes.get(id(outcome))):
                    continue
                failure = cause, outcome.advice, outcome.pressed
                if (earlier := first_step.setdefault(failure, number)) < number:
                    outcome.passed, outcome.pressed = None, ""
                    outcome.advice = f"This cannot be tried until step {earlier} works."
                    barred.setdefault(earlier, {})[str(number)] = None
            if not any(outcome.passed is False for outcome in part.checks):
                part.picture, part.moments = "", []
        for earlier, steps in barred.items():
            self.tell_teacher(f"Not tried, because step {earlier} fails: step {', '.join(steps)}.")

    def tell_teacher(self, note: str) -> None:
        if note not in self.report.note:
            self.report.note = f"{self.report.note} {note}".strip()

    def send(self) -> None:
        inside.send(self.report.as_json())

    def has_the_model_answer(self) -> bool:
        if not self.task.answer.is_file():
            return False
        files = {self.file.parent / name: text for name, text in self.task.modules.items()}
        files[self.file] = self.task.answer_text
        return all(file.is_file() and read_answer(file) == text for file, text in files.items())

    def fail(self, outcome: Outcome, error: BaseException) -> str:
        """Return the advice for the student. If the mistake is the teacher's, raise TaskError."""
        outcome.passed, self.causes[id(outcome)] = False, cause_of(error)
        if isinstance(error, TaskError):
            raise error
        refuse_to_blame_the_answer(error)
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
        self.tell_teacher(f"The check in {where} could not use one of the sketch's values.")
        return f"{type(error).__name__}: {error}. {ODD_VALUE}"


def cause_of(error: BaseException) -> Cause:
    steps = traceback.walk_tb(error.__traceback__)
    frame, line = [step for step in steps if step[0].f_code is not expect.__code__][-1]
    values = [value for value in frame.f_locals.values() if isinstance(value, PLAIN)]
    return frame.f_code.co_filename, line, repr(values)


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


class ExerciseJudge(Judge):
    """An exercise opens no window. A check gets the answer as a module."""

    def __init__(self, task: Task, file: Path, seconds: float):
        super().__init__(task, file)
        self.seconds = seconds  # for one call to the answer

    def prepare_and_run(self, work: Callable[[], None]) -> None:
        sys.modules["py5"] = None  # type: ignore[assignment]  # importing it would start Java
        time.sleep = lambda seconds: None  # nobody is watching, so there is no need to wait
        self.chance = Chance()
        self.forget()
        work()

    def forget(self) -> None:
        super().forget()
        self.answer: ModuleType | None = None
        self.stopped_step = ""

    def cases(self, check: Check) -> Iterator[str]:
        if self.answer is None:
            yield "running the file from top to bottom"
            self.answer = load(self.file)
            yield ""
        yield from cases_of(check, self.answer)

    def attempt(self, check: Check, outcome: Outcome) -> None:
        if not self.report.did_start or check.step == self.stopped_step:
            return
        self.chance.restart(1)  # so that an answer gets the same mark every time
        cases = self.cases(check)
        case: str | None = ""
        try:
            while case is not None:
                outcome.advice = tried(case)  # the call may never come back, so say it now
                self.send()
                inside.printed.take()
                with watchdog.limit(self.seconds):
                    case = next(cases, None)
        except BaseException as error:  # noqa: BLE001 - even sys.exit() is only a wrong answer
            advice = self.fail(outcome, error)
            if isinstance(error, WrongAnswerError) and "\n\n" in advice:  # one diagram is enough
                outcome.advice = outcome.advice.partition("\n")[0]
            outcome.advice = f"{outcome.advice}\n\n{advice}{inside.printed.summary()}".strip()
            if self.answer is None:
                self.report.note, self.report.did_start = NO_START, False
            elif isinstance(error, EndlessLoopError | MemoryError):  # its other checks would be too
                self.report.note, self.stopped_step = STOPPED, check.step
        else:
            outcome.passed, outcome.advice = True, ""


def tried(case: str) -> str:
    call, _, diagram = str(case).partition("\n")
    return f"I tried {call}.\n\n{diagram}".strip() if call else ""
