"""The program that runs one student's code, so that nothing it does can stop the checker.

    python -m classroom.homework.checker.child TOPIC FILE SECONDS RESULT

It saves a Result before every call to that code, since the call may never come back.
"""

import faulthandler
import importlib
import inspect
import io
import os
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any

import psutil

from classroom.homework.checker.advice import ENDLESS, explain, last_line, quote
from classroom.homework.checker.catalogue import BY_TOPIC, Exercise
from classroom.homework.checker.checks.tools import Cases, expect
from classroom.homework.checker.loading import load
from classroom.homework.checker.results import MEGABYTES, Result
from classroom.homework.checker.spelling import near_miss
from classroom.homework.limits import PAUSE_SECONDS, megabytes_in_use

KEPT_BYTES = 400  # of what the student's code prints
FLOOD_BYTES = 20_000
MOST_MEGABYTES = MEGABYTES - 100  # stop before we are stopped, while we can still name the line
LAST_RESORT_SECONDS = 2  # beyond the time limit
LOADS = "the file runs, and has the names that the task asks for"


def titles(checks: list[object]) -> list[str]:
    return [LOADS, *(inspect.getdoc(check) or "" for check in checks)]


class Printed(io.RawIOBase):
    """Stands in for the screen, and keeps only the end of what is printed."""

    tail = b""
    total = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1  # the real output, which nobody reads

    def close(self) -> None:
        """Stay open, even if the student's code throws away sys.stdout."""

    def write(self, data: Any) -> int:
        self.tail = (self.tail + bytes(data))[-KEPT_BYTES:]
        self.total += len(data)
        return len(data)

    def forget(self) -> None:
        self.tail, self.total = b"", 0

    def summary(self) -> str:
        lines = self.tail.decode(errors="replace").strip().splitlines()[-5:]
        if not lines:
            return ""
        flood = " a lot of text. Is there a print() inside a loop? It ended with"
        return "\n".join([f"\n\nIt printed{flood * (self.total > FLOOD_BYTES)}:", *lines])

    def as_text(self) -> io.TextIOWrapper:
        """The same kind of object as the real sys.stdout, with all of its methods."""
        screen: Any = self
        return io.TextIOWrapper(screen, "utf-8", "replace", write_through=True)


class Examiner:
    def __init__(self, exercise: Exercise, file: Path, seconds: float, result_file: Path):
        self.exercise, self.file, self.seconds = exercise, file, seconds
        self.result_file = result_file
        module = importlib.import_module(f"classroom.homework.checker.checks.{exercise.topic}")
        self.checks = module.CHECKS
        self.result = Result(titles(module.CHECKS), titles(module.STARTER_PASSES))
        self.saving = threading.Lock()
        self.printed = Printed()
        sys.stdout, sys.stderr = self.printed.as_text(), self.printed.as_text()
        self.begin_case("")

    def examine(self) -> None:
        threading.Thread(target=self.watch, daemon=True).start()
        if self.passes(self.load_answer()):
            for check in self.checks:
                self.passes(check(self.answer))
        self.result.stopped = False
        self.finish()

    def load_answer(self) -> Cases:
        yield "running the file from top to bottom"
        self.answer = load(self.file)
        for name in self.exercise.defines:
            expect(
                callable(getattr(self.answer, name, None)),
                f"The file has no function or class called {name}. "
                "Spell it as the task does, and do not indent its first line."
                + near_miss(name, vars(self.answer).keys() - self.exercise.defines),
            )

    def passes(self, cases: Cases) -> bool:
        try:
            for case in cases:
                self.begin_case(case)
        except BaseException as error:  # noqa: BLE001 - even sys.exit() is only a wrong answer
            self.result.fail(explain(error, self.file) + self.printed.summary())
            return False
        self.result.passed.append(True)
        return True

    def begin_case(self, case: str) -> None:
        self.deadline = time.monotonic() + self.seconds
        self.printed.forget()
        self.result.case = case
        with self.saving:
            self.result.save(self.result_file)
        # One huge sum, such as 9**9**9, keeps even watch() from running. This stops that too.
        faulthandler.dump_traceback_later(self.seconds + LAST_RESORT_SECONDS, exit=True, file=2)

    def watch(self) -> None:
        """Wait beside the student's code, and end the check if it takes too long or too much."""
        process = psutil.Process()
        while time.monotonic() < self.deadline and megabytes_in_use(process) < MOST_MEGABYTES:
            time.sleep(PAUSE_SECONDS)
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        place = quote(self.file, last_line(traceback.extract_stack(frame), self.file))
        too_slow = time.monotonic() >= self.deadline
        trouble = f"was still running after {self.seconds:g} s" if too_slow else "fills the memory"
        self.result.fail(f"Your code {trouble}. {ENDLESS}{place}{self.printed.summary()}")
        self.finish()

    def finish(self) -> None:
        with self.saving:
            self.result.finished = True
            self.result.save(self.result_file)
            os._exit(0)  # at once, whichever threads are still running


if __name__ == "__main__":
    topic, file, seconds, result_file = sys.argv[1:]
    sys.argv = [file]
    sys.modules["py5"] = None  # type: ignore[assignment]  # importing it would start Java
    Examiner(BY_TOPIC[topic], Path(file), float(seconds), Path(result_file)).examine()
