"""Check one file in a process of its own, and collect the result."""

import json
import os
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from classroom.homework.checker.catalogue import Exercise
from classroom.homework.limits import run_limited
from classroom.homework.report import Part, Report

ROOT = Path(__file__).resolve().parents[3]  # the folder that holds classroom and lib
SECONDS = 3.0  # for one call to the student's code; a right answer needs a hundredth of that
SLOW_CALLS = 40  # all the calls together may take as long as this many of the slowest
MEGABYTES = 400

STUCK = "Your code was stuck in one very long calculation. Look for a huge number or range."
DIED = "Python itself stopped in the middle of your code. Look for os._exit(), or a huge list."
PAST_LIMIT = {
    "time": "Your code is too slow to finish all the checks. Look for work that it does twice.",
    "memory": "Your code fills the memory. Look for a huge list, or a loop that never ends.",
}
NOT_BEGUN = "The starter passes this check too, so it counts once you pass one of the others."
NOT_TRIED = "This was not tried, because the file did not load or had to be stopped."


@dataclass
class Failure:
    title: str  # of the check
    case: str  # the call that failed, and perhaps a map on the lines below it
    advice: str

    def __str__(self) -> str:
        call, _, picture = self.case.partition("\n")
        if "(# wall" in self.advice:  # one map is enough
            picture = ""
        return "\n\n".join(filter(None, [f"I tried {call}.", picture, self.advice]))


@dataclass
class Result:
    titles: list[str]  # of all the checks
    starter_passes: list[str]  # the titles of those that need no work
    passed: list[bool] = field(default_factory=list)  # for those that were tried, in order
    failures: list[Failure] = field(default_factory=list)
    case: str = ""  # the latest call
    stopped: bool = True  # until the last check has ended by itself
    finished: bool = False  # the child has said all that it will

    @property
    def all_pass(self) -> bool:
        return sum(self.passed) == len(self.titles)

    @property
    def score(self) -> str:
        return f"{sum(self.passed)} of {len(self.titles)}"

    def fail(self, advice: str) -> None:
        """Fail the check that is running, if one still is."""
        if len(self.passed) < len(self.titles):
            self.failures.append(Failure(self.titles[len(self.passed)], self.case, advice))
            self.passed.append(False)

    def save(self, file: Path) -> None:
        """Add a line to the file. The last whole line is the one that counts."""
        with file.open("a", encoding="utf-8") as lines:
            lines.write(json.dumps(self, default=vars) + "\n")


def read_result(line: str) -> Result:
    fields = json.loads(line)
    return Result(**fields | {"failures": [Failure(**each) for each in fields["failures"]]})


def check(exercise: Exercise, file: Path, seconds: float = SECONDS) -> Result:
    """Run the checks in the file's own folder, as an editor would run the file."""
    file = file.resolve()
    # A fixed hash seed keeps sets of words in one order, so that a verdict can be repeated.
    env = os.environ | {"PYTHONHASHSEED": "0", "PYTHONPATH": str(ROOT)}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        result_file, error_file = Path(folder, "result"), Path(folder, "errors")
        # -P keeps the user's folder off sys.path, and -B leaves no __pycache__ in it.
        command = [sys.executable, "-P", "-B", "-m", "classroom.homework.checker.child"]
        ending = run_limited(
            [*command, exercise.topic, str(file), str(seconds), str(result_file)],
            folder=file.parent,
            env=env,
            seconds=SLOW_CALLS * max(seconds, SECONDS),
            megabytes=MEGABYTES,
            errors=error_file,
        )
        complaint = error_file.read_text(encoding="utf-8", errors="replace").strip()
        if not result_file.exists():
            reason = complaint.rpartition("\n")[2]
            raise OSError(f"The checker cannot start ({reason}): run `python run.py setup`.")
        result = read_result(result_file.read_text(encoding="utf-8").split("\n")[-2])
    if ending.limit:
        result.fail(PAST_LIMIT[ending.limit])
    elif not result.finished:
        result.fail(STUCK if "Timeout (" in complaint else DIED)
    return result


def mark_exercise(exercise: Exercise, file: Path, seconds: float = SECONDS) -> Report:
    """Give a mark for each check, but none to a file that does no more than the starter."""
    result = check(exercise, file, seconds)
    advice = {failure.title: str(failure) for failure in result.failures}
    passing = {title for title, passed in zip(result.titles, result.passed, strict=False) if passed}
    begun = bool(passing - set(result.starter_passes))
    report = Report(exercise.topic)
    for title in result.titles:
        if title not in passing:
            report.parts.append(Part(title, 0, 1, advice.get(title, NOT_TRIED)))
        elif begun:
            report.parts.append(Part(title, 1, 1))
        else:
            report.parts.append(Part(title, 0, 1, NOT_BEGUN))
    if not passing:
        report.note = "It does not run, or a name that the task asks for is missing."
    elif not begun:
        report.note = "It passes no more checks than the starter does."
    return report
