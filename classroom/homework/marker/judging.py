"""Run an assignment's checks on a sketch, and write down the marks after every step."""

import inspect
import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from classroom.homework.assignments.assignment import Assignment, Check, Step
from classroom.homework.checker.checks.tools import WrongAnswerError
from classroom.homework.marker.crashes import Crashes, explain
from classroom.homework.marker.order import Order
from classroom.homework.marker.play import Play
from classroom.homework.report import Part, Report

BLANK = (
    "Your window is blank: nothing is drawn in it. py5 draws by calling your setup() and draw()."
)
NO_FRAME = "Your sketch stops there before it shows anything, so no step can earn marks yet."
ODD_VALUE = (
    "Check that each variable named in the task has the kind of value that the task asks for."
)


def reason_for(failure: str, crash: str, play: Play) -> str:
    if crash:  # it may be the cause, or it may belong to another step
        return f"{crash}\n\nI skipped that line and kept playing. {failure}"
    return f"{BLANK} {failure}" if play.is_blank else failure


class Judge:
    def __init__(self, order: Order, assignment: Assignment, crashes: Crashes):
        self.order, self.steps, self.crashes = order, assignment.steps, crashes
        self.report = Report(assignment.name)
        self.first_crash: tuple[Check, str] | None = None
        self.crash_has_cost_marks = False

    def refuse(self, advice: str) -> None:
        self.report.parts = [Part(step.title, 0, step.marks, advice) for step in self.steps]
        self.report.note = f"It does not start. {advice.splitlines()[0]}"
        self.write()

    def run(self, play: Play, game_lines: set[int]) -> None:
        if self.order.job == "pose":
            for index in map(int, self.order.steps.split()):
                self.report.note += self.attempt(play, self.steps[index].pose)
                self.photograph(play, f"step-{index + 1}")
            self.write()
            return
        if self.never_shows_a_frame(play, game_lines):
            self.refuse(f"{self.crashes.first}\n\n{NO_FRAME}")
            return
        for number, step in enumerate(self.steps, 1):
            self.report.parts.append(self.mark(play, step, number))
            self.write()
        self.charge_for_crash(play)
        self.write()
        # The last finished step but one shows the game in play, where the last may show its end.
        done = [index for index, part in enumerate(self.report.parts[:-1]) if part.mark]
        self.attempt(play, self.steps[max(done, default=0)].pose)
        self.report.screen = self.photograph(play, "screen")
        self.write()

    def never_shows_a_frame(self, play: Play, game_lines: set[int]) -> bool:
        """Whether a player gets an empty window, through a crash that no step can be blamed for."""
        self.crashes.plays_on = False
        self.attempt(play, Play.frames)
        self.crashes.plays_on = True
        if not self.crashes.first or self.crashes.first_line in game_lines:
            return False
        return all(thing.name == "background" for thing in play.drawn)

    def mark(self, play: Play, step: Step, number: int) -> Part:
        part, passed = Part(step.title, 0, step.marks), 0
        for check in step.checks:
            failure = self.attempt(play, check)
            if crash := self.crashes.first:
                self.first_crash = self.first_crash or (check, crash)
                self.crash_has_cost_marks |= bool(failure)
            if not failure:
                passed += 1
            elif not part.advice:
                part.advice = f"{inspect.getdoc(check)}\n{reason_for(failure, crash, play)}"
                part.picture = self.photograph(play, f"step-{number}")
        part.mark = step.marks * passed // len(step.checks)
        return part

    def attempt(self, play: Play, check: Check) -> str:
        """Run a check on a fresh sketch, and say what went wrong, if anything did."""
        self.crashes.forget()
        try:
            play.restart()
            check(play)
        except WrongAnswerError as error:
            return str(error)
        except BaseException as error:  # noqa: BLE001 - a sketch's names may hold anything
            advice = explain(error, self.crashes.file)
            return (
                advice if "\nline " in advice else f"{type(error).__name__}: {error}. {ODD_VALUE}"
            )
        return ""

    def charge_for_crash(self, play: Play) -> None:
        """A sketch that crashes cannot have full marks, even if every check saw what it wanted."""
        if self.first_crash is None:
            return
        check, crash = self.first_crash
        self.report.note = f"It crashes. {crash.splitlines()[0]}"
        if not self.crash_has_cost_marks:
            self.attempt(play, check)
            last = self.report.parts[-1]
            last.mark, last.advice = 0, f"The finished game must run without a crash.\n{crash}"
            last.picture = self.photograph(play, f"step-{len(self.steps)}")

    def photograph(self, play: Play, name: str) -> Path | None:
        path = Path(self.order.pictures, f"{name}.png")
        with suppress(Exception):  # py5 may refuse to paint what the sketch asked for
            play.save_picture(path)
            return path
        return None

    def write(self) -> None:
        draft = Path(self.order.results).with_suffix(".draft")
        draft.write_text(json.dumps(asdict(self.report), default=str), encoding="utf-8")
        draft.replace(self.order.results)
