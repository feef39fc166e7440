"""What came of running one answer: a sketch, an exercise or a bot."""

import json
import math
from dataclasses import asdict, dataclass, field, replace
from typing import Any

NO_START = "It does not start."
STOPPED = "It had to be stopped."
CRASH_SHARE = 0.1  # of all the marks that checks give


@dataclass
class Outcome:
    """What one check found."""

    title: str
    passed: bool | None = None  # None if it was not tried
    advice: str = ""  # what happened instead
    pressed: str = ""  # the keys and clicks that led up to that
    staged: str = ""  # a sentence, if the check also moved things itself


@dataclass
class Part:
    """One step of a task, or one level of a race."""

    title: str
    mark: int | None  # None if it is for the teacher to mark
    out_of: int
    checks: list[Outcome] = field(default_factory=list)
    moments: list[list[str]] = field(default_factory=list)  # of its failure: captions and WebPs
    picture: str = ""  # the same as one GIF. Every picture in a report is in base64.
    route: list[Any] = field(default_factory=list)  # the tiles that a bot walked

    @property
    def failure(self) -> Outcome | None:
        """The check to work on first."""
        failed = [check for check in self.checks if check.passed is False]
        return next(iter(failed or [check for check in self.checks if not check.passed]), None)


@dataclass
class Report:
    parts: list[Part] = field(default_factory=list)
    film: str = ""  # an animated WebP of the sketch in play
    small_film: str = ""  # the same, for a gallery's wall
    still: str = ""  # a WebP of one moment of the film
    screen: str = ""  # a PNG of that moment, or of the one that a task sheet shows
    advice: list[str] = field(default_factory=list)  # about the whole answer, to be read first
    crash_cost: int = 0  # the marks that are taken off for a crash
    note: str = ""  # for the teacher
    stopped: str = ""  # why the answer was ended before the last check, if that was its own fault
    trouble: str = ""  # why these marks cannot be trusted
    did_start: bool = True
    has_crashed: bool = False  # in a check, or in plain play, where it costs no marks
    is_marked: bool = False  # nothing that goes wrong after this, in the film, changes a mark
    mistake: str = ""  # one in the teacher's files

    @property
    def mark(self) -> int:
        return max(0, sum(part.mark or 0 for part in self.parts) - self.crash_cost)

    @property
    def out_of(self) -> int:
        """The marks that checks can give. The steps that a teacher marks are not counted."""
        return sum(part.out_of for part in self.parts if part.mark is not None)

    @property
    def score(self) -> str:
        return f"{self.mark} of {self.out_of}"

    @property
    def failures(self) -> list[tuple[int, Part, Outcome]]:
        """Each unfinished step, with its number and the check to work on first."""
        return [(n, part, part.failure) for n, part in enumerate(self.parts, 1) if part.failure]

    @property
    def is_perfect(self) -> bool:
        has_failed = self.has_crashed if self.out_of == 0 else self.failures or self.crash_cost
        return self.did_start and not has_failed

    @property
    def reason(self) -> str:
        """Why it did not start, or crashed or was stopped, in one line."""
        advice = self.advice or [failure.advice for _, _, failure in self.failures]
        has_failed = self.has_crashed or not self.did_start
        return " ".join(("".join(advice[:1]) * has_failed or self.stopped or self.trouble).split())

    def as_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def crash_cost(out_of: int) -> int:
    return math.ceil(CRASH_SHARE * out_of)


def report_from(fields: dict[str, Any]) -> Report:
    parts = [
        Part(**part | {"checks": [Outcome(**check) for check in part["checks"]]})
        for part in fields["parts"]
    ]
    known = {name: fields[name] for name in fields.keys() & vars(Report()).keys()}
    return replace(Report(**known), parts=parts)
