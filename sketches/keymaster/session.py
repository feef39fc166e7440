"""The options, keys, help and extra buttons of Key Master."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lib.level import MAX_MAP_BYTES
from lib.locks import DEFAULT_ALGORITHM, LEVELS, Level, make_level
from lib.maze import ALGORITHMS
from lib.textfile import read_text
from sketches.common.game import Controls
from sketches.common.keyboard import COMMON_KEYS, MOVE, PAUSE, Binding
from sketches.common.menus import Box, Button, Choice
from sketches.common.options import Options, number, one_of, option
from sketches.common.session import Session
from sketches.keymaster.pilot import Pilot
from sketches.keymaster.rules import KeyMaster


def load_map(path: str) -> Level:
    return Level.parse(read_text(Path(path).expanduser(), MAX_MAP_BYTES))


@dataclass(frozen=True)
class KeyMasterOptions(Options):
    level: int = option(1, number(1, LEVELS))
    algorithm: str = option(DEFAULT_ALGORITHM, one_of(ALGORITHMS))
    map: Level | None = option(None, load_map)

    def __post_init__(self) -> None:
        if self.map and self.level != 1:
            raise ValueError("A map is a single level: leave out either map= or level=")


class KeyMasterSession(Session[KeyMaster]):
    title = "Key Master"
    bindings = (MOVE, Binding("Space", ("space",), "action", "Drop the key"), PAUSE, *COMMON_KEYS)
    options: KeyMasterOptions

    def goal(self) -> str:
        return (
            "Open every door. Touch a key to pick it up, one at a time, "
            "and carry it to the door with the same colour and symbol. "
            "The map fills in as you explore; on it, doors are filled squares."
        )

    def first_game(self) -> KeyMaster:
        return self.game_from(self.options.level)

    def next_game(self) -> KeyMaster:
        return self.game_from(1)

    def game_from(self, level: int) -> KeyMaster:
        last = 1 if self.options.map else LEVELS
        return KeyMaster(self.level_maker(), first=level, last=last)

    def level_maker(self) -> Callable[[int], Level]:
        typed, seed, algorithm = self.options.map, self.seed, self.options.algorithm

        def level_for(number: int) -> Level:
            return typed or make_level(number, seed, algorithm)

        return level_for

    def new_pilot(self) -> Callable[[KeyMaster], Controls]:
        return Pilot().controls

    def restart_level(self) -> None:
        self.game.load_level(self.game.number)
        self.begin(self.game)

    def restart_choices(self) -> list[Choice]:
        return [("Restart Level", self.restart_level), *super().restart_choices()]

    def hud_buttons(self) -> list[Button]:
        return [Button("New Game", self.new_game, Box(552, 460, 108, 30)), *super().hud_buttons()]
