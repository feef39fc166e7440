"""Judge a sketch by playing it. Each check gets the game just after its first frame."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from classroom.homework.films import (
    BUILD_SECONDS,
    FOR_A_PROJECTOR,
    FOR_FEEDBACK,
    FOR_FEEDBACK_IN_3D,
    Camera,
    as_png,
    listed,
    replay,
)
from classroom.homework.judge import Judge, cases_of
from classroom.homework.repairs import Skipper
from classroom.homework.task import Task
from classroom.homework.task_text import Section, TaskError
from classroom.homework.tools import Check
from classroom.running import inside
from classroom.running.advice import CrashError, EndlessLoopError
from classroom.running.report import NO_START, Outcome, Part, Report, crash_cost
from classroom.running.screen import ComputerError, refuse_to_blame_the_answer
from classroom.running.slips import Slip, sure_slips
from classroom.running.watchdog import watchdog
from classroom.testing.playing import Play, window_for

CHECK_SECONDS = 120  # of the processor's time, for all the frames of one check
MORNING = datetime(2027, 1, 15, 8).timestamp()  # when every sketch starts, so that marks never vary
COVERED = "The player cannot see this, because background() covers it."


class SketchJudge(Judge):
    def __init__(self, task: Task, file: Path, films_failures: bool):
        super().__init__(task, file)
        self.films_failures = films_failures

    def prepare_and_run(self, work: Callable[[], None]) -> None:
        self.window = window_for(self.file, [], MORNING, postpones=True)
        self.forget()
        if failure := self.skipping_crashes(lambda: self.window.load(1)):
            self.report.advice, self.report.note, self.report.did_start = [failure], NO_START, False
            self.send()
            return

        def begin() -> None:
            self.play = Play(self.window)
            self.skipping_crashes(self.window.start, only_once=True)
            work()

        self.window.open(begin)

    def forget(self) -> None:
        super().forget()
        self.skipper, self.skips = Skipper(self.window.program), True
        self.crash = ""  # the first
        self.wipes: list[tuple[Outcome, int | None]] = []  # see Canvas.wiping_line
        self.wiping_slip: int | None = None
        self.window.program.forget()

    def find_a_failure(self) -> None:
        self.skips = False  # any crash fails the check
        super().find_a_failure()

    def skipping_crashes(self, work: Callable[[], None], only_once: bool = False) -> str:
        """After a crash, skip that line and start again. Return a crash that cannot be skipped."""
        while True:
            try:
                work()
            except CrashError as crash:
                cause = crash.__cause__ or crash
                refuse_to_blame_the_answer(cause)
                if self.skips and not self.crash:
                    self.crash = str(crash)
                if not (self.skips and self.skipper.skip(cause)) or only_once:
                    return str(crash)
            else:
                return ""

    def play_check(self, check: Check) -> None:
        with watchdog.limit(CHECK_SECONDS):
            self.play.restart()
            list(cases_of(check, self.play))

    def attempt(self, check: Check, outcome: Outcome) -> None:
        try:
            if crash := self.skipping_crashes(lambda: self.play_check(check)):
                outcome.advice = "Your sketch crashed." if crash == self.crash else crash
                return
        except EndlessLoopError:
            raise TimeoutError(f"This check took too long: {check.title}") from None
        except (TimeoutError, ComputerError):
            raise
        except BaseException as error:  # noqa: BLE001 - a sketch's names may hold anything
            closed = "" if self.play.is_open else "Your sketch closed its window. "
            outcome.advice = closed + self.fail(outcome, error)
            outcome.pressed = listed(self.play.inputs)
        else:
            outcome.passed = True
        self.wipes.append((outcome, self.window.canvas.wiping_line))

    def passes(self, check: Check) -> bool:
        """For a replay or a guess, where nothing that goes wrong may cost the answer its mark."""
        outcome = Outcome("")
        with suppress(TimeoutError, TaskError):
            self.attempt(check, outcome)
        return bool(outcome.passed)

    def after_failure(self, check: Check, outcome: Outcome, part: Part) -> None:
        wiping_line = self.window.canvas.wiping_line
        if self.films_failures and not part.picture:
            is_first = not any(each.picture for each in self.report.parts)
            replay(self.play, partial(self.passes, check), outcome, part, is_first)
        for slip in self.slips_behind(check, wiping_line):
            advice = slip.told(self.file)
            self.found_slips.setdefault(advice, slip)
            outcome.advice = f"The slip in line {slip.node.lineno} makes this fail."  # and no guess
            self.causes.pop(id(outcome), None)
            if slip.node.lineno == wiping_line:
                self.wiping_slip = wiping_line

    def slips_behind(self, check: Check, wiping_line: int | None) -> list[Slip]:
        """The fewest slips that make this check pass when they are mended."""
        before, needed = self.skipper.mended, self.skipper.suspects(wiping_line)

        def passes_with(slips: list[Slip]) -> bool:
            self.skipper.mend([*before, *slips])
            return self.passes(check)

        self.skips = False  # a crash that a wrong guess causes is not the student's
        try:
            if not needed or not passes_with(needed):
                return []
            for slip in [*needed]:
                others = [other for other in needed if other is not slip]
                needed = others if others and passes_with(others) else needed
            return needed
        finally:
            self.skips = True
            if self.skipper.mended is not before:
                self.skipper.mend(before)

    def mark_step(self, step: Section, part: Part) -> None:
        self.found_slips: dict[str, Slip] = {}
        super().mark_step(step, part)
        for advice, slip in self.found_slips.items():
            if advice not in self.report.advice:
                self.report.advice.append(advice)
                self.tell_teacher(f"Line {slip.node.lineno}: {slip.advice}")
        if barring := [slip for slip in self.found_slips.values() if slip.bars_the_way]:
            self.skipper.mend([*self.skipper.mended, *barring])  # so it is charged only once
            self.tell_teacher("The later steps were marked with that mended.")

    def mark(self) -> None:
        super().mark()
        for outcome, line in self.wipes:
            if line and line == self.wiping_slip and outcome.passed:
                outcome.passed, outcome.advice = False, COVERED
        self.add_up()
        if self.crash:
            self.report.crash_cost = crash_cost(self.report.out_of)
            self.tell_of_the_crash()

    def tell_of_the_crash(self) -> None:
        if self.crash and not self.report.has_crashed:
            self.report.has_crashed = True
            self.report.advice.insert(0, self.crash)
            self.tell_teacher(f"It crashes. {self.crash.splitlines()[0]}")

    def take_pictures(self, pose: int | None, films: bool) -> None:
        if not self.task.has_checks:
            self.report.advice += sure_slips(self.window.program.tree(), self.file)
        if pose is not None:
            self.take_the_screen(pose)
        elif films or not self.task.has_checks:
            self.report.is_marked = True
            self.send()
            self.film(is_kept=films)

    def film(self, is_kept: bool) -> None:
        """The film shows the sketch as it was handed in, up to any crash."""
        self.skipper = Skipper(self.window.program)  # so no line is skipped or mended
        self.window.program.forget()
        camera = Camera(FOR_FEEDBACK_IN_3D if self.play.is_3d else FOR_FEEDBACK)
        if script := self.task.film:  # it may fail on an answer that is not finished
            with suppress(Exception, EndlessLoopError), watchdog.limit(CHECK_SECONDS):
                self.play.restart()
                camera.shoot(self.play, lambda play: list(cases_of(script, play)))
        if camera.seconds < BUILD_SECONDS:
            try:
                self.play.restart()
                camera.shoot(self.play)
            except CrashError as crash:
                self.crash = self.crash or str(crash)
                self.tell_of_the_crash()
        if not (camera.shots or any(part.mark for part in self.report.parts)):
            self.report.did_start, self.report.note = False, f"{NO_START} {self.report.note}"
        if is_kept:
            camera.fill_in(self.report)

    def take_the_screen(self, pose: int) -> None:
        step, outcome = self.task.steps[pose], Outcome("")
        if self.task.film and self.has_the_model_answer():
            self.attempt(self.task.film, outcome)
            if not outcome.passed:
                raise TaskError(*self.task.film.place, f"This film fails: {outcome.advice}")
        outcome = Outcome("")
        if step.pose or step.checks:
            self.attempt(step.pose or step.checks[0], outcome)
        else:
            self.attempt(Check(lambda play: play.wait(BUILD_SECONDS), step.title), outcome)
            self.tell_of_the_crash()
        if step.pose and self.report.parts[pose].mark in (None, step.marks) and not outcome.passed:
            raise TaskError(*step.pose.place, f"This picture fails: {outcome.advice}")
        self.report.screen = as_png(self.window.canvas.picture())


def film_alone(file: Path) -> None:
    """The job of filming a sketch that has no task."""
    report, window = Report(did_start=False), window_for(file, [], MORNING, postpones=True)

    def work() -> None:
        camera = Camera(FOR_A_PROJECTOR)
        try:
            window.start()
            report.did_start = True
            camera.shoot(Play(window))
        except CrashError as crash:
            report.advice, report.has_crashed = [str(crash)], True
        camera.fill_in(report, has_small_film=True)
        inside.send(report.as_json())

    try:
        window.load(1)
    except CrashError as crash:
        inside.send(Report(advice=[str(crash)], did_start=False, has_crashed=True).as_json())
    else:
        window.open(work)
