"""What the rules of every game have in common: controls go in, state and events come out."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lib.motion import Spot, spot_of
from lib.palette import Colour
from lib.points import PlayerPoint, Point
from sketches.common.play.medals import Race
from sketches.common.sound import tune_called

STEP = 1 / 60  # seconds of play in one step of the rules
MOST_BURSTS = 8


@dataclass(frozen=True)
class Controls:
    """What a person or the autopilot does during one step. A game adds more in a child class."""

    dx: int = 0  # -1 left, 1 right
    dy: int = 0  # -1 up (forward), 1 down (back)


@dataclass(frozen=True)
class Event:
    """Something that just happened, to be heard and seen."""

    sound: str
    spot: Spot | None = None  # where a burst of sparkles goes
    colour: Colour = (0, 0, 0)
    message: str = ""

    def __post_init__(self) -> None:
        if self.sound:  # "" is silence
            tune_called(self.sound)  # so that a wrong name is refused at the line that has it


class Effects:
    """The bursts and the message that recent events have left on the screen."""

    def __init__(self) -> None:
        self.time = 0.0  # seconds; it stops while the game is paused
        self.bursts: deque[tuple[float, Spot, Colour]] = deque(maxlen=MOST_BURSTS)
        self.message = ""
        self.message_time = 0.0

    def add(self, event: Event) -> None:
        if event.spot:
            self.bursts.append((self.time, event.spot, event.colour))
        if event.message:
            self.message, self.message_time = event.message, self.time


class Game:
    """The state of one game. It knows nothing of windows, keys or the real clock."""

    player: PlayerPoint

    def __init__(self) -> None:
        self.time = 0.0  # seconds played
        self.events: list[Event] = []  # the events of the latest step

    def step(self, controls: Controls) -> None:
        """Play for one sixtieth of a second."""
        self.events = []
        if not self.over:
            self.time += STEP
            self.apply_rules(controls)

    def apply_rules(self, controls: Any) -> None:
        raise NotImplementedError

    def counters(self) -> dict[str, int]:
        """The numbers that the option `report` prints."""
        return {}

    @property
    def won(self) -> bool:
        return self.player.get_is_finished()

    @property
    def over(self) -> bool:
        return self.won

    @property
    def has_progress(self) -> bool:
        """Whether the player would lose something by starting again."""
        return False

    def announce(self, sound: str, message: str = "", at: Point | None = None) -> None:
        """Ask for a sound, a line of text, and a burst in the place and colour of `at`."""
        if at is None:
            self.events.append(Event(sound, message=message))
        else:
            self.events.append(Event(sound, spot_of(at), (at.r, at.g, at.b), message))


def do_nothing(*arguments: object) -> None:
    pass


@dataclass
class Mode:
    """One way to play. Most sketches have one mode, and Quest has two."""

    goal: str  # what the help screen says to do
    new_game: Callable[[str], Game]  # makes a game from a seed
    new_pilot: Callable[[], Any]  # makes an autopilot, which has a method controls(game)
    controls: type[Controls] = Controls
    race: Race | None = None  # for a game that is played against the clock
    look: Any = None  # how it is drawn, in a sketch that has several modes
    # These three are for a game that is saved.
    after_step: Callable[[], None] = do_nothing
    before_leaving: Callable[[], None] = do_nothing
    ask_for_new_game: Callable[[], None] | None = None
