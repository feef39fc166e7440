"""The rows of a sketch's table of keys, and the keys that are down now."""

from dataclasses import dataclass
from typing import Any

from sketches.common.play.steering import Mouse

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
WASD = {"a": (-1, 0), "d": (1, 0), "w": (0, -1), "s": (0, 1)}

REPEAT_DELAY = 0.4  # seconds
MOST_REPEATS = 4  # steps in one frame


@dataclass
class Key:
    """One row of a table of keys. The help screen is made from the table."""

    caption: str  # such as "Space", or "S or P"
    job: str
    label: str

    def is_called(self, name: str) -> bool:
        return name != "" and name in self.caption.lower().split(" or ")


@dataclass
class Action(Key):
    """A key that sets a field of the controls for one step: the job "drop" is controls.drop."""

    repeats: bool = False  # while it is down, the job "shoot" also sets controls.shoot_held


class Switch(Key):
    """A key that turns a field of the switches on and off: the job "xray" is switches.xray."""


@dataclass
class Switches:
    """What can be turned on and off in every game."""

    paused: bool = False
    help_shown: bool = False
    sound: bool = True
    xray: bool = False
    autopilot: bool = False
    calm: bool = False

    def news_of(self, switch: str) -> str:
        """What to tell the player when this switch has been turned on or off, if anything."""
        return ""


MOVE = Key("Arrows, WASD", "move", "Move")
MOVE_BY_ARROWS = Key("Arrows", "move", "Move")  # for a game that needs the letters
COMMON_KEYS = [
    Key("Hold mouse", "lead", "Walk to the pointer"),
    Switch("H", "help_shown", "Help"),
    Switch("M", "sound", "Sound"),
    Switch("X", "xray", "X-ray"),
    Key(", and .", "step", "Step, when paused"),
    Switch("Tab", "autopilot", "Autopilot"),
    Key("Esc", "menu", "Menu"),
    Switch("", "calm", "Less flashing and shaking"),  # it has no key, but is in the options menu
]


class Keyboard:
    """Collects what the player does between steps, so that even the shortest tap counts."""

    def __init__(self, keys: list[Key]):
        self.directions = ARROWS | WASD if MOVE in keys else ARROWS
        self.repeating = [key.job for key in keys if isinstance(key, Action) and key.repeats]
        self.mouse = Mouse()
        self.held: dict[object, str] = {}  # for each key that is down, what it counts as
        self.tapped: set[str] = set()  # pressed since the last step, and perhaps up again
        self.actions: list[dict[str, object]] = []  # such as {"drop": True}; one for each step
        self.step_held_for = 0.0  # seconds that "," or "." has been down
        self.ever_focused = False  # a 2D window may not know at first that it has the keyboard
        self.was_focused = False  # in the last frame

    def watch_focus(self, focused: bool) -> None:
        """Call this in every frame. While another window has the keyboard, let go of every key.

        That window gets the releases. Once is not enough, because a press can arrive a frame late.
        """
        if self.ever_focused and not (focused and self.was_focused):
            self.held.clear()
            self.mouse.release()
        self.ever_focused |= focused
        self.was_focused = focused

    def take_controls(self) -> dict[str, Any]:
        """The fields of the controls for the next step, such as {"dx": -1, "dy": 0}."""
        names = self.tapped.union(self.held.values())
        down = {self.directions[name] for name in names if name in self.directions}
        down = down or {self.mouse.direction}
        self.tapped.clear()
        action = self.actions.pop(0) if self.actions else {}
        action |= {f"{job}_held": True for job in self.repeating if job in names}
        return {"dx": sum(dx for dx, _ in down), "dy": sum(dy for _, dy in down), **action}

    def repeated_steps(self, seconds: float) -> int:
        """Holding "," or "." repeats it, faster and faster. Negative steps go back."""
        direction = ("." in self.held.values()) - ("," in self.held.values())
        seconds = min(seconds, REPEAT_DELAY / 4)  # so that one slow frame cannot repeat a tap
        self.step_held_for = self.step_held_for + seconds if direction else 0
        return direction * min(int(self.step_held_for / REPEAT_DELAY), MOST_REPEATS)

    def forget_presses(self) -> None:
        self.tapped.clear()
        self.actions.clear()
