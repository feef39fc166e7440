"""Which key does what, and which keys are down."""

from dataclasses import dataclass

from sketches.common.game import Controls

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
WASD = {"a": (-1, 0), "d": (1, 0), "w": (0, -1), "s": (0, 1)}
DIRECTIONS = ARROWS | WASD

REPEAT_DELAY = 0.4  # seconds
MOST_REPEATS = 4  # steps in one frame

CODED = "\uffff"  # Processing's character for a key that types nothing
ARROW_CODES = {37: "left", 38: "up", 39: "right", 40: "down"}
NAMED_CHARACTERS = {" ": "space", "\n": "enter", "\r": "enter", "\t": "tab", "\x1b": "escape"}


@dataclass(frozen=True)
class Binding:
    """One row of a game's table of keys. The help screen and the options menu are made from it."""

    caption: str  # the keys, as the help screen names them
    keys: tuple[str, ...]
    job: str
    label: str
    starts_on: bool | None = None  # True or False makes this job a switch


MOVE = Binding("Arrows, WASD", (*ARROWS, *WASD), "move", "Move")
PAUSE = Binding("P", ("p",), "paused", "Pause", starts_on=False)
COMMON_KEYS = (
    Binding("H", ("h",), "help_shown", "Help", starts_on=False),
    Binding("M", ("m",), "sound", "Sound", starts_on=True),
    Binding("X", ("x",), "xray", "X-ray", starts_on=False),
    Binding(", and .", (",", "."), "step", "Step, when paused"),
    Binding("Tab", ("tab",), "autopilot", "Autopilot", starts_on=False),
    Binding("Esc", ("escape",), "menu", "Menu"),
)


def switches(bindings: tuple[Binding, ...]) -> dict[str, bool]:
    """The jobs that are switches, each as it is at the start."""
    return {each.job: each.starts_on for each in bindings if each.starts_on is not None}


def key_name(character: str, code: int) -> str:
    """One name for a key, whatever Shift and Caps Lock have made of its character."""
    if character == CODED:  # in P3D some keys that do type share the arrows' codes
        return ARROW_CODES.get(code, "")
    if character in NAMED_CHARACTERS:
        return NAMED_CHARACTERS[character]
    if ord("A") <= code <= ord("Z") or (character in "<>" and code in (ord(","), ord("."))):
        return chr(code).lower()
    return character.lower()


class Keyboard:
    """Gathers what the player does between steps, so that even the shortest tap counts."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self.tapped: set[str] = set()  # pressed since the last step, and perhaps up again
        self.step_held_for = 0.0  # seconds that "," or "." has been down
        self.actions = 0  # presses of Space that no step has used yet
        self.ever_focused = False  # a 2D window may not know at first that it has the keyboard
        self.was_focused = False  # in the last frame

    def watch_focus(self, focused: bool) -> None:
        """Call this in every frame. Another window gets the releases, so let go of every key.

        Once is not enough: a last press can arrive a frame after the news that focus has gone.
        """
        if self.ever_focused and not (focused and self.was_focused):
            self.held.clear()
        self.ever_focused |= focused
        self.was_focused = focused

    def controls(self, move_keys: tuple[str, ...]) -> Controls:
        """The controls for the next step."""
        down = {DIRECTIONS[name] for name in move_keys if name in self.held | self.tapped}
        action = self.actions > 0
        self.actions = max(0, self.actions - 1)
        self.tapped.clear()
        return Controls(sum(dx for dx, _ in down), sum(dy for _, dy in down), action)

    def repeated_steps(self, seconds: float) -> int:
        """Holding "," or "." repeats it, ever faster. Negative steps go back."""
        direction = ("." in self.held) - ("," in self.held)
        self.step_held_for = self.step_held_for + seconds if direction else 0
        return direction * min(int(self.step_held_for / REPEAT_DELAY), MOST_REPEATS)

    def forget_presses(self) -> None:
        self.tapped.clear()
        self.actions = 0
