"""The options, keys and help of Quest."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from lib.motion import Spot
from lib.quests import Tables, load_tables
from sketches.common.game import Controls
from sketches.common.keyboard import ARROWS, COMMON_KEYS, Binding
from sketches.common.options import Options, number, option
from sketches.common.session import Session
from sketches.quest.pilot import Pilot
from sketches.quest.rules import QuestGame

REPORTED_SWITCHES = "paused", "quest_shown", "help_shown", "lasers_visible", "laser_damage"


def save_path(text: str) -> Path:
    path = Path(text).expanduser().absolute()
    if path.is_dir():
        raise ValueError("name a file, such as save=mine.json")
    return path


@dataclass(frozen=True)
class QuestOptions(Options):
    quests: int | None = option(None, number(1, 1_000_000))
    tables: Tables | None = option(None, lambda path: load_tables(Path(path).expanduser()))
    descent: bool = False  # this and the next are for descent/session.py
    save: Path | None = option(None, save_path)


class QuestSession(Session[QuestGame]):
    title = "Quest"
    bindings = (
        Binding("Arrows", tuple(ARROWS), "move", "Move"),
        Binding("Space", ("space",), "action", "Shoot ahead"),
        Binding("Click", (), "aim", "Shoot there"),
        Binding("Q", ("q",), "quest_shown", "Show the quest", starts_on=True),
        Binding("S or P", ("s", "p"), "paused", "Pause with statistics", starts_on=False),
        Binding("L", ("l",), "lasers_visible", "Show the beams", starts_on=False),
        Binding("D", ("d",), "laser_damage", "Laser damage", starts_on=True),
        *COMMON_KEYS,
        Binding("", (), "calm", "Less flashing and shaking", starts_on=False),
    )
    options: QuestOptions
    aim: Spot | None = None  # where the player has clicked since the last step

    def goal(self) -> str:
        return (
            "Fetch what the quest giver asks for. Shoot the red emitters to get past their beams."
        )

    def first_game(self) -> QuestGame:
        return QuestGame(self.seed, self.options.tables, self.options.quests)

    def new_pilot(self) -> Callable[[QuestGame], Controls]:
        return Pilot().controls

    def shoot_at(self, spot: Spot) -> None:
        if self.running and not self.on["autopilot"]:
            self.aim = spot

    def controls(self) -> Controls:
        controls = super().controls()
        aim = self.aim or controls.aim
        self.aim = None  # one click, one shot
        return replace(controls, aim=aim, laser_damage=self.on["laser_damage"])

    def report(self) -> dict[str, object]:
        return super().report() | {switch: self.on[switch] for switch in REPORTED_SWITCHES}
