"""What came of running one answer: a sketch, an exercise or a bot."""

import json
import math
from dataclasses import asdict, dataclass, field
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


@dataclass
class Part:
    """One step of a task, or one level of a race."""

    title: str
    mark: int | None  # None if it is for the teacher to mark
    out_of: int
    checks: list[Outcome] = field(default_factory=list)
    picture: str = ""  # a PNG or a GIF, in base64
    route: list[Any] = field(default_factory=list)  # the tiles that a bot walked

    @property
    def failure(self) -> Outcome | None:
        """The check to work on first."""
        failed = [check for check in self.checks if check.passed is False]
        return next(iter(failed or [check for check in self.checks if not check.passed]), None)


@dataclass
class Report:
    parts: list[Part] = field(default_factory=list)
    screen: str = ""  # a PNG of the sketch in play, in base64
    advice: list[str] = field(default_factory=list)  # about the whole answer, to be read first
    crash_cost: int = 0  # the marks that are taken off for a crash
    note: str = ""  # for the teacher
    stopped: str = ""  # why the answer was ended before the last check, if that was its own fault
    trouble: str = ""  # why these marks cannot be trusted
    did_start: bool = True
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
        return not (self.failures or self.crash_cost)

    def as_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def crash_cost(out_of: int) -> int:
    return math.ceil(CRASH_SHARE * out_of)


def report_from(fields: dict[str, Any]) -> Report:
    parts = [
        Part(**part | {"checks": [Outcome(**check) for check in part["checks"]]})
        for part in fields["parts"]
    ]
    return Report(**{name: fields[name] for name in vars(Report())} | {"parts": parts})
