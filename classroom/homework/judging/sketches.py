"""Judge a sketch by playing it. Each check gets the game just after its first frame."""

import base64
import io
import math
from collections.abc import Callable
from itertools import groupby

from PIL import Image

from classroom.homework.judging.judge import Judge, cases_of
from classroom.homework.judging.skipping import Skipper
from classroom.homework.task_text import TaskError
from classroom.homework.tools import Check
from classroom.running.advice import CrashError, EndlessLoopError
from classroom.running.report import NO_START, Outcome
from classroom.running.watchdog import watchdog
from classroom.testing.film import Film
from classroom.testing.opening import window_for
from classroom.testing.playing import Play

CRASH_SHARE = 0.1  # of all the marks that checks give
CHECK_SECONDS = 120  # of the processor's time, for all the frames of one check
MORNING = 1_800_000_000  # what time.time() says when a sketch starts, so that marks never vary
REPLAY_FRAMES = 120
SMALL = 400  # the width of a picture of a failure, in pixels
MOST_INPUTS = 8  # that are listed with a failure


class SketchJudge(Judge):
    def prepare_and_run(self, work: Callable[[], None]) -> None:
        self.window = window_for(self.file, [], MORNING, postpones=True)
        self.skipper: Skipper | None = Skipper(self.window.program)
        self.lengths: dict[Check, int] = {}  # how many frames each check played
        self.crash = ""  # the first
        if failure := self.skipping_crashes(lambda: self.window.load(1)):
            self.report.advice, self.report.note = [failure], NO_START
            self.report.did_start = False
            self.send()
            return

        def begin() -> None:
            self.play = Play(self.window)
            self.skipping_crashes(self.window.start, only_once=True)
            work()

        self.window.open(begin)

    def reload(self) -> None:
        self.skipper = None  # any crash fails the check
        self.window.program.forget()

    def skipping_crashes(self, work: Callable[[], None], only_once: bool = False) -> str:
        """After a crash, skip that line and start again. Return a crash that cannot be skipped."""
        while True:
            try:
                work()
            except CrashError as crash:
                self.crash = self.crash or str(crash)
                if not (self.skipper and self.skipper.skip(crash.__cause__)) or only_once:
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
        except BaseException as error:  # noqa: BLE001 - a sketch's names may hold anything
            closed = "" if self.play.is_open else "Your sketch closed its window. "
            outcome.passed, outcome.advice = False, closed + self.explain(error)
            outcome.pressed = listed(self.play.inputs)
            self.lengths[check] = self.play.frames_played
        else:
            outcome.passed = True

    def mark(self) -> None:
        super().mark()
        if self.crash:
            self.report.crash_cost = crash_cost(self.report.out_of)
            self.report.advice.append(self.crash)
            self.report.note = f"It crashes. {self.crash.splitlines()[0]}"

    def illustrate(self, pose: int | None) -> None:
        steps, failures = self.task.steps, self.report.failures
        for number, part, failure in failures if pose is None else []:
            check = steps[number - 1].checks[part.checks.index(failure)]
            if check in self.lengths:
                part.picture = self.picture_of(check, moves=number == failures[0][0])
        # The last finished step but one shows the game in play, where the last may show its end.
        done = [index for index, part in enumerate(self.report.parts[:-1]) if part.mark]
        step = steps[max(done, default=0) if pose is None else pose]
        if pose is not None and step.pose:
            outcome = Outcome("")
            self.attempt(step.pose, outcome)
            if not outcome.passed and self.report.parts[pose].mark == step.marks:
                raise TaskError(*step.pose.place, f"This picture fails: {outcome.advice}")
        elif step.pose or step.checks:
            self.attempt(step.pose or step.checks[0], Outcome(""))
        self.report.screen = as_png(Image.fromarray(self.play.pixels()))

    def picture_of(self, check: Check, moves: bool) -> str:
        """Play the check again. It goes just as before, so we know when it is about to fail."""
        first_frame = self.lengths[check] - (REPLAY_FRAMES if moves else -1)
        self.play.film = film = Film(first_frame, shows_keys=True)
        self.attempt(check, Outcome(""))
        self.play.film, film.first_frame = None, 0
        film.watch(self.play, is_last=True)
        return base64.b64encode(film.gif(SMALL)).decode()


def crash_cost(out_of: int) -> int:
    return math.ceil(CRASH_SHARE * out_of)


def listed(inputs: list[str]) -> str:
    words = [word for word, _ in groupby(inputs)]
    return ", ".join(["..."] * (len(words) > MOST_INPUTS) + words[-MOST_INPUTS:]) or "nothing"


def as_png(picture: Image.Image) -> str:
    data = io.BytesIO()
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(data, "PNG")
    return base64.b64encode(data.getvalue()).decode()
