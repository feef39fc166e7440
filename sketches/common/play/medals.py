"""Races against the clock: the medals, the referee, and the file that keeps the best times.

The "par" is the slowest time that earns gold, in seconds. Other times are in tenths of a second.
"""

import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from lib.backstage import storage
from lib.backstage.storage import Data
from lib.palette import GOLD, MIST, WOOD, Colour
from lib.seeds import spelling
from sketches.common.backstage.options import CommonOptions

UNFAIR_SWITCHES = {  # each ends the sentence "No record, because ..."
    ("autopilot", True): "the autopilot played",
    ("xray", True): "the X-ray was on",
    ("lasers_visible", True): "the beams were shown",
    ("laser_damage", False): "laser damage was off",
}

VERSION = 1  # of the records file
MAX_BYTES = 5_000_000  # room for about 90,000 best times
SETTINGS = "sound", "calm"  # the switches that are remembered


class Race(NamedTuple):
    """What makes a game a race. Only times of the same name and seed are compared."""

    name: str  # the game, with every option that changes how long it takes
    par: Callable[[Any], float]  # given the finished game, the seconds that earn gold


class Medal(NamedTuple):
    name: str
    pars: float  # 1.5 means that a run may take 1.5 times as long as the par
    colour: Colour
    corners: int  # how many corners its shape has

    def limit(self, par: float) -> int:
        """The slowest time that earns this medal, in tenths, rounded up to a whole second."""
        return 10 * math.ceil(math.ceil(par) * self.pars)


MEDALS = [Medal("Gold", 1, GOLD, 10), Medal("Silver", 1.5, MIST, 6), Medal("Bronze", 2.5, WOOD, 3)]


class Result(NamedTuple):
    """How a race ended."""

    time: int
    par: float  # seconds
    best_before: int | None
    unfair: str  # the reason why this run does not count, or "" if it counts
    saved: bool

    @property
    def medal(self) -> Medal | None:
        earned = [medal for medal in MEDALS if self.time <= medal.limit(self.par)]
        return earned[0] if earned and not self.unfair else None

    @property
    def next_medal(self) -> Medal | None:
        """The medal to try for next."""
        if self.unfair:
            return MEDALS[0]
        missed = [medal for medal in MEDALS if self.time > medal.limit(self.par)]
        return missed[-1] if missed else None

    @property
    def is_record(self) -> bool:
        return not self.unfair and (self.best_before is None or self.time < self.best_before)


def tenths_of(seconds: float) -> int:
    return round(seconds * 10)


def stopwatch(tenths: int) -> str:
    """From 754 to "1:15.4"."""
    return f"{tenths // 600}:{tenths % 600 / 10:04.1f}"


class Referee:
    """It watches one run, and at its end says whether the time counts."""

    def __init__(self, race: Race | None, seed: str, speed: float):
        self.race = race
        self.seed = seed
        self.unfair = "" if speed == 1 else "the speed was changed"
        self.result: Result | None = None  # None until a race has been won

    def rule_out(self, reason: str) -> None:
        """This run will set no record. The first reason is the one that is shown."""
        self.unfair = self.unfair or reason

    def watch(self, switches: object) -> None:
        for switch in vars(switches).items():
            if switch in UNFAIR_SWITCHES:
                self.rule_out(UNFAIR_SWITCHES[switch])

    def finish(self, game: Any, records: "RecordsFile") -> None:
        if self.race and game.won:
            name, time = f"{self.race.name}, seed {spelling(self.seed)}", tenths_of(game.time)
            best_before = records.best_time(name)
            saved = not self.unfair and records.keep_time(name, time)
            self.result = Result(time, self.race.par(game), best_before, self.unfair, saved)


class RecordsFile:
    """A player's best times and settings. docs/options.md has the format.

    Every change is made to the file as it is at that moment, so two windows can share it.
    """

    def __init__(self, options: CommonOptions):
        self.path: Path = options.records or storage.data_folder() / "records.json"
        self.read_only = options.autopilot
        self.unfit = False  # it is damaged or newer, and must be left alone
        self.complaint = ""  # the latest one, so that it is not printed again and again
        storage.clear_drafts(self.path.resolve())

    def settings(self) -> dict[str, bool]:
        return {name: on for name, on in self.read()["settings"].items() if name in SETTINGS}

    def keep_setting(self, name: str, on: bool) -> None:
        self.change(lambda data: data["settings"].update({name: on}))

    def best_time(self, race: str) -> int | None:
        """In tenths of a second."""
        times: dict[str, int] = self.read()["best_tenths"]
        return times.get(race)

    def keep_time(self, race: str, tenths: int) -> bool:
        """Keep this time unless the file has a better one. Say whether the file was written."""

        def add_time(data: Data) -> None:
            times = data["best_tenths"]
            times[race] = min(tenths, times.pop(race, tenths))  # the latest race goes last

        return self.change(add_time)

    def read(self) -> Data:
        data = None
        try:
            data = storage.read_stored(self.path, VERSION, MAX_BYTES, check_records)
            self.unfit = False
        except ValueError as problem:
            self.unfit = True
            self.complain(f"{problem}. It was not changed: move it away, or use records=FILE")
        return data or {"version": VERSION, "settings": {}, "best_tenths": {}}

    def change(self, edit: Callable[[Data], None]) -> bool:
        """Read the file, edit what it holds, and write it. Say whether it was written."""
        if self.read_only:
            self.complain("is never written by a game that was started with the option autopilot")
            return False
        try:
            with storage.my_turn(self.path):
                data = self.read()
                if self.unfit:
                    return False
                edit(data)
                if len(storage.as_bytes(data)) > MAX_BYTES:
                    self.complain(
                        "is full, so nothing was added. Move it away, or use records=FILE"
                    )
                    return False
                storage.write_stored(self.path, data)
        except OSError as problem:
            self.complain(f"cannot be written ({problem.strerror}). Name another with records=FILE")
            return False
        return True

    def complain(self, complaint: str) -> None:
        if complaint != self.complaint:
            print(f"The records file {self.path} {complaint}.", file=sys.stderr)
        self.complaint = complaint


def check_records(data: Data) -> None:
    for name in "settings", "best_tenths":
        if not isinstance(data.get(name), dict):
            raise ValueError(f"{name} should be a table in curly brackets")
    for name, on in data["settings"].items():
        if not isinstance(on, bool):
            raise ValueError(f"{name} should be true or false")
    for race in data["best_tenths"]:
        storage.whole_number(data["best_tenths"], race, 0)
