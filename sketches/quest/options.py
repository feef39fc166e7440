"""The options of Quest, besides those that every game has."""

from dataclasses import dataclass
from pathlib import Path

from lib.quests import Tables, load_tables
from lib.reading.paths import typed_path
from sketches.common.backstage.options import CommonOptions, file_to_keep, number, option


@dataclass(frozen=True)
class Options(CommonOptions):
    quests: int | None = option(None, number(1, 1_000_000))
    tables: Tables | None = option(None, lambda path: load_tables(typed_path(path)))
    descent: bool = False  # this and the next are for descent/mode.py
    save: Path | None = option(None, file_to_keep)
