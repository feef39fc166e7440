"""Judge an exercise, which opens no window. A check gets the answer as a module."""

import random
import sys
import time
from collections.abc import Callable, Iterator
from types import ModuleType

import numpy as np

from classroom.homework.answers import load
from classroom.homework.judging.judge import Judge, cases_of
from classroom.homework.tools import Check
from classroom.running import inside
from classroom.running.advice import EndlessLoopError, WrongAnswerError
from classroom.running.report import NO_START, STOPPED, Outcome
from classroom.running.watchdog import watchdog


class ExerciseJudge(Judge):
    def prepare_and_run(self, work: Callable[[], None]) -> None:
        sys.modules["py5"] = None  # type: ignore[assignment]  # importing it would start Java
        time.sleep = lambda seconds: None  # nobody is watching, so there is no need to wait
        self.reload()
        work()

    def reload(self) -> None:
        self.answer: ModuleType | None = None
        self.report.did_start, self.stopped_step = True, ""

    def cases(self, check: Check) -> Iterator[str]:
        if self.answer is None:
            yield "running the file from top to bottom"
            self.answer = load(self.file)
            yield ""
        yield from cases_of(check, self.answer)

    def attempt(self, check: Check, outcome: Outcome) -> None:
        if not self.report.did_start or check.step == self.stopped_step:
            return
        random.seed(1)  # so that an answer gets the same mark every time
        np.random.seed(1)  # noqa: NPY002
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
