"""Have an answer judged in a confined process. The jobs that run there are at the end."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from classroom.homework.answers import as_utf_8, read_answer
from classroom.homework.judge import ExerciseJudge, Judge
from classroom.homework.starters import starter_modules
from classroom.homework.task import Task, encoded, read_task
from classroom.homework.task_text import TaskError
from classroom.running import inside
from classroom.running.confinement import Copy
from classroom.running.report import STOPPED, Report
from classroom.running.runner import WINDOW, Child, Needs, last_report
from classroom.running.screen import ComputerError

SECONDS = 3.0  # for one call to an exercise's code; a right answer needs a hundredth of that
MOST_TURNS = 25  # in one process, because OpenGL keeps a little memory at every restart
NO_WINDOW = Needs(megabytes=300)


def judge_answer(task: Task, file: Path, seconds: float = SECONDS, films: bool = False) -> Report:
    """If the report has any `trouble`, it gives no mark."""
    report = verdict(task, copy_of(task, file), seconds, None, films)
    for name, data in task.data_files.items():
        theirs = file.parent / name
        if theirs.is_file() and theirs.read_bytes().splitlines() != data.splitlines():
            report.note = f"{report.note} It was marked with its own, changed {name}.".strip()
    return report


def film_of(file: Path) -> Report:
    """Film any sketch, for a gallery. If there is no `film`, or it crashed, read its `reason`."""
    copy = Copy(file.name, {file.name: as_utf_8(read_answer(file))}, file.absolute().parent)
    with closing(Child("classroom.homework.sketch_judge:film_alone", copy, [], WINDOW)) as child:
        return last_report(child)


def judge_text(
    task: Task, text: str, pose: int | None = None, modules: dict[str, str] | None = None
) -> Report:
    """Judge the model answer or a starter. With `pose`, its `screen` is that step's picture."""
    copy = copy_with(task, text, task.modules if modules is None else modules)
    report = verdict(task, copy, SECONDS, pose, False)
    if report.trouble:
        raise ComputerError(f"This computer cannot mark {task.title}. {report.trouble}")
    return report


def try_the_model_answer(task: Task, pose: int | None = None) -> Report:
    """Raise an error unless this computer gives the model answer every mark."""
    report = judge_text(task, task.answer_text, pose)
    if not report.is_perfect:
        raise not_every_mark(task, report)
    return report


class InTurn:
    """Judges changed copies of the model answer in one process, so that Java starts only once.

    With `is_quick`, it stops at the first crash or failure, and the marks mean nothing.
    """

    def __init__(self, task: Task, is_quick: bool):
        self.task, self.is_quick = task, is_quick
        self.child: Child | None = None

    def report_on(self, text: str) -> Report:
        task = self.task
        if not self.child:
            copy, self.turns = copy_with(task, task.answer_text, task.modules), 0
            self.child = start("mark_in_turn", task, copy, self.is_quick)
            if self.is_quick and not self.report_on(task.answer_text).is_perfect:
                raise TaskError(task.answer, None, "It passed the checks once, but not twice.")
        self.child.send(as_utf_8(text))
        report = report_of(self.child)
        if report.trouble:
            raise ComputerError(f"The faults could not all be tried. {report.trouble}")
        self.turns += 1
        if report.stopped or self.turns == MOST_TURNS:  # a bad fault may have ended the process
            self.close()
        return report

    def close(self) -> None:
        if self.child:
            self.child.close()
        self.child = None


def copy_of(task: Task, file: Path) -> Copy:
    """A module that is not handed in is the starter's, since the answer's would earn marks."""
    return copy_with(task, read_answer(file), starter_modules(task, tidy=False), file)


def copy_with(task: Task, text: str, modules: dict[str, str], file: Path | None = None) -> Copy:
    """The text as this file. With no file, it has only what a hand-out has beside it."""
    program, folder = (file.name, file.absolute().parent) if file else (task.file_name, None)
    given = (task.media if file else {}) | task.data_files | encoded(modules)
    files = {
        name: data for name, data in given.items() if not (folder and (folder / name).exists())
    }
    return Copy(program, files | {program: as_utf_8(text)}, folder)


def start(job: str, task: Task, copy: Copy, *arguments: Any) -> Child:
    needs = WINDOW if task.is_sketch else NO_WINDOW
    return Child(f"{__name__}:{job}", copy, [str(task.folder), *arguments], needs)


def report_of(child: Child) -> Report:
    report = last_report(child)
    if report.mistake:
        raise ValueError(report.mistake)
    return report


def verdict(task: Task, copy: Copy, seconds: float, pose: int | None, films: bool) -> Report:
    with closing(start("mark", task, copy, seconds, pose, films)) as child:
        report = report_of(child)
    if report.is_marked and (reason := report.stopped or report.trouble):
        report.note = f"{report.note} It could not be filmed. {reason.splitlines()[0]}".strip()
        if report.stopped:
            report.advice, report.has_crashed = [report.stopped, *report.advice], True
        if report.stopped or report.out_of:  # with no checks, we know nothing else about it
            report.stopped = report.trouble = ""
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


def not_every_mark(task: Task, report: Report) -> TaskError:
    result = f"gets only {report.score}" if report.out_of else "does not run"
    problem = f"The model answer {result}, so this task cannot be used yet."
    if report.has_crashed or not report.did_start:
        advice = report.advice or [report.failures[0][2].advice]
        return TaskError(task.answer, None, f"{problem}\n{advice[0]}")
    number, part, failure = report.failures[0]
    place = task.steps[number - 1].checks[part.checks.index(failure)].place
    advice = [f"Step {number}, {part.title}: {failure.title}", failure.advice, *report.advice]
    return TaskError(*place, "\n".join([f"{problem} It fails this check.", *advice]))


def mark(file: Path, folder: str, seconds: float, pose: int | None, films: bool) -> None:
    def work(judge: Judge) -> None:
        judge.mark()
        judge.take_pictures(pose, films)
        judge.send()

    with_a_judge(file, folder, seconds, work, films_failures=pose is None)


def mark_in_turn(file: Path, folder: str, is_quick: bool) -> None:
    def work(judge: Judge) -> None:
        while True:
            file.write_bytes(inside.inbox.get())
            judge.forget()
            judge.find_a_failure() if is_quick else judge.mark()
            judge.send()
            inside.send(inside.DONE)

    with_a_judge(file, folder, SECONDS, work, films_failures=False)


def with_a_judge(
    file: Path, folder: str, seconds: float, work: Callable[[Judge], None], films_failures: bool
) -> None:
    def or_tell(action: Callable[[], None]) -> None:
        try:
            action()
        except TaskError as mistake:
            inside.send(Report(mistake=str(mistake)).as_json())
        except (TimeoutError, ComputerError) as trouble:
            inside.send(Report(trouble=str(trouble)).as_json())

    task = read_task(Path(folder))
    judge: Judge
    if task.is_sketch:
        from classroom.homework.sketch_judge import SketchJudge  # an exercise starts sooner without

        judge = SketchJudge(task, file, films_failures)
    else:
        judge = ExerciseJudge(task, file, seconds)
    # A sketch's work is done inside a call from Java, so each part needs its own `try`.
    or_tell(lambda: judge.prepare_and_run(lambda: or_tell(lambda: work(judge))))
