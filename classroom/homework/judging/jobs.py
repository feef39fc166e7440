"""The jobs that asking.py gives to a child process."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from classroom.homework.faults import planted_faults
from classroom.homework.judging.exercises import ExerciseJudge
from classroom.homework.judging.judge import Judge
from classroom.homework.judging.sketches import SketchJudge
from classroom.homework.task import read_task
from classroom.homework.task_text import TaskError
from classroom.running import inside
from classroom.running.report import Outcome, Part, Report
from classroom.running.screen import ComputerError


def mark(file: Path, folder: str, seconds: float, pose: int | None) -> None:
    def work(judge: Judge) -> None:
        judge.mark()
        judge.send()

    with_a_judge(file, folder, seconds, pose, work)


def try_faults(file: Path, folder: str, seconds: float, indexes: list[int]) -> None:
    """Plant these faults in turn. Each gets a report, which is perfect if no check notices it."""

    def notices(judge: Judge, text: str) -> bool:
        file.write_text(text, encoding="utf-8")
        judge.reload()
        for check in (check for step in judge.task.steps for check in step.checks):
            outcome = Outcome("")
            with suppress(TaskError, TimeoutError):  # a fault can upset a check too
                judge.attempt(check, outcome)
            if not outcome.passed:
                return True
        return False

    def work(judge: Judge) -> None:
        faults = planted_faults(answer := file.read_text(encoding="utf-8"))
        if notices(judge, answer):  # or every fault would seem to be noticed
            raise TaskError(judge.task.answer, None, "It passed the checks once, but not twice.")
        for index in indexes:
            outcome = Outcome(faults[index].what, not notices(judge, faults[index].text))
            inside.send(Report([Part("", 0, 0, [outcome])], tried_a_fault=True).as_json())

    with_a_judge(file, folder, seconds, None, work)


def with_a_judge(
    file: Path, folder: str, seconds: float, pose: int | None, work: Callable[[Judge], None]
) -> None:
    def or_tell(action: Callable[[], None]) -> None:
        try:
            action()
        except TaskError as mistake:
            inside.send(Report(mistake=str(mistake)).as_json())
        except (TimeoutError, ComputerError) as trouble:
            inside.send(Report(trouble=str(trouble)).as_json())

    task = read_task(Path(folder))
    judge = (SketchJudge if task.is_sketch else ExerciseJudge)(task, file, seconds, pose)
    # A sketch's work is done on another thread, so each part needs its own `try`.
    or_tell(lambda: judge.prepare_and_run(lambda: or_tell(lambda: work(judge))))
