"""The options and the switches of Quest, besides those that every game has."""

from dataclasses import dataclass
from pathlib import Path

from lib.quests import Tables, load_tables
from lib.reading.textfile import typed_path
from sketches.common.backstage.options import CommonOptions, file_to_keep, number, option
from sketches.common.play.keyboard import Switches


@dataclass(frozen=True)
class Options(CommonOptions):
    quests: int | None = option(None, number(1, 1_000_000))
    tables: Tables | None = option(None, lambda path: load_tables(typed_path(path)))
    descent: bool = False  # this and the next are for descent/mode.py
    save: Path | None = option(None, file_to_keep)


@dataclass
class QuestSwitches(Switches):
    quest_shown: bool = True
    lasers_visible: bool = False
    laser_damage: bool = True

    def news_of(self, switch: str) -> str:
        """A player who is used to WASD presses D by accident, and should know what it did."""
        state = "on" if self.laser_damage else "off"
        return f"Laser damage {state}" if switch == "laser_damage" else ""

    def notes(self) -> list[str]:
        """The switches that are not as they began."""
        changed = {
            "Damage off (D)": not self.laser_damage,
            "Beams shown (L)": self.lasers_visible,
            "Quest hidden (Q)": not self.quest_shown,
        }
        return [note for note in changed if changed[note]]
