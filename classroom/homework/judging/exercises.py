"""Judge an exercise, which opens no window. A check gets the answer as a module."""

import sys
import time
from collections.abc import Callable, Iterator
from types import ModuleType

from classroom.homework.answers import load
from classroom.homework.judging.judge import Judge, cases_of
from classroom.homework.tools import Check
from classroom.running import inside
from classroom.running.advice import EndlessLoopError
from classroom.running.report import NO_START, Outcome
from classroom.running.watchdog import watchdog


class ExerciseJudge(Judge):
    def then(self, work: Callable[[], None]) -> None:
        sys.modules["py5"] = None  # type: ignore[assignment]  # importing it would start Java
        time.sleep = lambda seconds: None  # nobody is watching, so there is no need to wait
        self.reload()
        work()

    def reload(self) -> None:
        self.answer: ModuleType | None = None
        self.is_over = False

    def cases(self, check: Check) -> Iterator[str]:
        if self.answer is None:
            yield "running the file from top to bottom"
            self.answer = load(self.file)
            yield ""
        yield from cases_of(check, self.answer)

    def attempt(self, check: Check, outcome: Outcome) -> None:
        if self.is_over:
            return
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
            advice = self.explain(error) + inside.printed.summary()
            # One map is enough.
            before = outcome.advice.partition("\n")[0] if "(# wall" in advice else outcome.advice
            outcome.passed, outcome.advice = False, f"{before}\n\n{advice}".strip()
            self.is_over = self.answer is None or isinstance(error, EndlessLoopError | MemoryError)
            if self.is_over:
                self.report.note = "It had to be stopped." if self.answer else NO_START
                self.report.stopped = advice
        else:
            outcome.passed, outcome.advice = True, ""


def tried(case: str) -> str:
    call, _, diagram = str(case).partition("\n")
    return f"I tried {call}.\n\n{diagram}".strip() if call else ""
