"""Judge a sketch by playing it. Each check gets the game just after its first frame."""

import base64
import io
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from PIL import Image

from classroom.homework.judge import Judge, cases_of
from classroom.homework.repairs import Skipper
from classroom.homework.task import Task
from classroom.homework.task_text import Section, TaskError
from classroom.homework.tools import Check
from classroom.running.advice import CrashError, EndlessLoopError
from classroom.running.report import NO_START, Outcome, Part, crash_cost
from classroom.running.screen import ComputerError, refuse_to_blame_the_answer
from classroom.running.slips import Slip
from classroom.running.watchdog import watchdog
from classroom.testing.film import Film
from classroom.testing.playing import Play, window_for

CHECK_SECONDS = 120  # of the processor's time, for all the frames of one check
MORNING = 1_800_000_000  # what time.time() says when a sketch starts, so that marks never vary
MOST_INPUTS = 8  # that are listed with a failure
REPLAY_FRAMES = 120  # before the failure
REPLAY_WIDTH = 400  # pixels; a class's pages must be small enough to upload
MOST_BYTES = 150_000  # of one replay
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
                self.crash = self.crash or str(crash) * self.skips
                if not (self.skips and self.skipper.skip(cause)) or only_once:
                    return str(crash)
            else:
                return ""

    def play_check(self, check: Check) -> None:
        self.play.frames_played = 0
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
        self.attempt(check, outcome := Outcome(""))
        return bool(outcome.passed)

    def after_failure(self, check: Check, outcome: Outcome, part: Part) -> None:
        wiping_line = self.window.canvas.wiping_line
        if self.films_failures and not part.picture:
            is_first = not any(each.picture for each in self.report.parts)
            replay = partial(self.attempt, check, Outcome("")) if is_first else None
            part.picture = failure_of(self.play, replay)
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
            self.report.advice.insert(0, self.crash)
            self.tell_teacher(f"It crashes. {self.crash.splitlines()[0]}")

    def take_the_screen(self, pose: int | None) -> None:
        # The last finished step but one shows the game in play, where the last may show its end.
        done = [index for index, part in enumerate(self.report.parts[:-1]) if part.mark]
        index = max(done, default=0) if pose is None else pose
        step, outcome = self.task.steps[index], Outcome("")
        if step.pose or step.checks:
            self.attempt(step.pose or step.checks[0], outcome)
        is_done = pose is not None and self.report.parts[index].mark == step.marks
        if step.pose and is_done and not outcome.passed:
            raise TaskError(*step.pose.place, f"This picture fails: {outcome.advice}")
        self.report.screen = screen_of(self.play)


def listed(inputs: list[str]) -> str:
    words = [word for word, _ in groupby(inputs)]
    return ", ".join(["..."] * (len(words) > MOST_INPUTS) + words[-MOST_INPUTS:]) or "nothing"


def screen_of(play: Play) -> str:
    data = io.BytesIO()
    Image.fromarray(play.pixels()).quantize(128, Image.Quantize.FASTOCTREE).save(data, "PNG")
    return base64.b64encode(data.getvalue()).decode()


def failure_of(play: Play, play_again: Callable[[], None] | None) -> str:
    """The screen now, with the keys under it. With `play_again`, also the moments before."""
    # A check goes the same way every time, so we know when it is about to fail.
    film = Film(first_frame=play.frames_played - REPLAY_FRAMES, shows_keys=True)
    if play_again:
        play.film = film
        play_again()
        play.film = None
    film.watch(play, is_last=True)
    while len(gif := film.gif(REPLAY_WIDTH)) > MOST_BYTES and len(film.pictures) > 1:
        for _ in range(len(film.pictures) // 2):
            film.pictures.popleft()
    return base64.b64encode(gif).decode()
