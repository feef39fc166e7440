"""Menus as plain data: columns of buttons, and where on the screen they are."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sketches.common.window_size import HEIGHT, WIDTH

MENU_X = 170  # pixels; the start and end screens keep their right side for the picture
ROW = 41  # pixels from one button to the next
GAP = 6
HEADING = 56  # pixels above the buttons of a menu in a panel
NOTE_LINE = 26
HIGHEST = 96  # pixels from the top; a menu leaves room above it for Quest's statistics

Choice = tuple[str, Callable[[], object]]  # a label, and what choosing it does


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


class Button(NamedTuple):
    label: str
    choose: Callable[[], object]
    box: Box


class Menu(NamedTuple):
    buttons: list[Button]
    title: str = ""
    notes: Sequence[str] = ()
    panel: Box | None = None  # None for buttons that have no panel behind them
    greyed: Sequence[str] = ()  # the labels of buttons that would do nothing now


def column(
    choices: Sequence[Choice], x: float, top: float, width: float = 220, step: float = ROW
) -> list[Button]:
    """Buttons one below another, centred on x."""
    return [
        Button(label, choose, Box(x - width / 2, top + row * step, width, step - GAP))
        for row, (label, choose) in enumerate(choices)
    ]


def panel_menu(title: str, choices: Sequence[Choice], notes: Sequence[str] = ()) -> Menu:
    """A menu in a panel in the middle of the window. A long menu gets thinner buttons."""
    above = HEADING + NOTE_LINE * len(notes) + GAP * bool(notes)
    step = min(ROW, (HEIGHT - HIGHEST - above - 2 * GAP) // len(choices))
    height = above + step * len(choices) + GAP
    panel = Box(WIDTH / 2 - 220, max(HIGHEST, (HEIGHT - height) / 2), 440, height)
    return Menu(column(choices, WIDTH / 2, panel.y + above, 380, step), title, notes, panel)


class MenuStack:
    """The menus that are open, one on top of another, and the button that is selected."""

    def __init__(self) -> None:
        # Functions that make a menu, so that its labels are always up to date.
        self.pages: list[Callable[[], Menu]] = []
        self.selected = 0

    def open(self, page: Callable[[], Menu]) -> None:
        self.pages.append(page)
        self.selected = 0

    def close(self) -> None:
        self.pages.pop()
        self.selected = 0
