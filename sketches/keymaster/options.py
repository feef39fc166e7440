"""The options of Key Master, besides those that every game has."""

from dataclasses import dataclass
from pathlib import Path

from lib.locks import DEFAULT_ALGORITHM, Level
from lib.maze import ALGORITHMS
from lib.maze_files import read_level
from lib.reading.textfile import typed_path
from sketches.common.backstage.options import CommonOptions, number, one_of, option
from sketches.keymaster.bot import bot_file
from sketches.keymaster.levels import LEVELS


def load_map(path: str | Path) -> Level:
    return read_level(typed_path(path))


@dataclass(frozen=True)
class Options(CommonOptions):
    level: int = option(1, number(1, len(LEVELS)))
    algorithm: str = option(DEFAULT_ALGORITHM, one_of(ALGORITHMS))
    map: Level | None = option(None, load_map)
    bot: Path | None = option(None, bot_file)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.map and self.level != 1:
            raise ValueError("A map is a single level: leave out either map= or level=")
