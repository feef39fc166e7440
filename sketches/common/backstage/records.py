"""The file of a player's best times and settings. docs/options.md has the format."""

import sys
from collections.abc import Callable
from pathlib import Path

from lib.backstage.saving import clear_drafts
from sketches.common.backstage import stored
from sketches.common.backstage.options import CommonOptions
from sketches.common.backstage.stored import Data

VERSION = 1
MAX_BYTES = 5_000_000  # room for about 90,000 best times
SETTINGS = "sound", "calm"  # the switches that are remembered


class RecordsFile:
    """Every change is made to the file as it is at that moment, so two windows can share it."""

    def __init__(self, options: CommonOptions):
        self.path: Path = options.records or stored.data_folder() / "records.json"
        self.read_only = options.autopilot
        self.unfit = False  # it is damaged or newer, and must be left alone
        self.complaint = ""  # the latest one, so that it is not printed again and again
        clear_drafts(self.path.resolve())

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
            data = stored.read_stored(self.path, VERSION, MAX_BYTES, check)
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
            with stored.my_turn(self.path):
                data = self.read()
                if self.unfit:
                    return False
                edit(data)
                if len(stored.as_bytes(data)) > MAX_BYTES:
                    self.complain(
                        "is full, so nothing was added. Move it away, or use records=FILE"
                    )
                    return False
                stored.write_stored(self.path, data)
        except OSError as problem:
            self.complain(f"cannot be written ({problem.strerror}). Name another with records=FILE")
            return False
        return True

    def complain(self, complaint: str) -> None:
        if complaint != self.complaint:
            print(f"The records file {self.path} {complaint}.", file=sys.stderr)
        self.complaint = complaint


def check(data: Data) -> None:
    for name in "settings", "best_tenths":
        if not isinstance(data.get(name), dict):
            raise ValueError(f"{name} should be a table in curly brackets")
    for name, on in data["settings"].items():
        if not isinstance(on, bool):
            raise ValueError(f"{name} should be true or false")
    for race in data["best_tenths"]:
        stored.whole_number(data["best_tenths"], race, 0)
