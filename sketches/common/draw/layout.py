"""Where the panels of this frame are, so that they keep clear of each other and of the action."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lib.motion import Spot
from lib.palette import Colour
from sketches.common.play.menus import Box

FAINT = 0.6  # how strongly a panel shows when something that matters is under it
FADE_REACH = 14  # pixels; a panel begins to fade when such a thing is this near


class Tag(NamedTuple):
    """A label for something in the world. It is drawn last, and only if there is room."""

    words: str
    x: float
    y: float
    size: int
    colour: Colour
    paper: Colour


@dataclass
class Layout:
    dialogs: list[Box] = field(default_factory=list)  # a menu or the help; it hides other panels
    panels: list[tuple[Box, float]] = field(default_factory=list)  # and how strongly each shows
    in_sight: list[tuple[float, float, float]] = field(default_factory=list)  # x, y and radius
    tags: list[Tag] = field(default_factory=list)

    def clear(self) -> None:
        self.dialogs, self.panels, self.in_sight, self.tags = [], [], [], []

    def keep_in_sight(self, places: Iterable[Spot], radius: float = 20) -> None:
        """From now on in this frame, panels over these places on the screen are faint."""
        self.in_sight += [(x, y, radius) for x, y in places]

    def has_room_for(self, box: Box) -> bool:
        taken = self.dialogs + [panel for panel, strength in self.panels if strength]
        return not any(box.overlaps(other) for other in taken)

    def add_panel(self, box: Box, fades: bool) -> float:
        """Returns how strongly the panel should show, from 0 (not at all) to 1."""
        strength = 1.0
        if any(box.overlaps(dialog) for dialog in self.dialogs if dialog != box):
            strength = 0
        elif fades:
            strength = FAINT + (1 - FAINT) * self.clearance(box) / FADE_REACH
        self.panels.append((box, strength))
        return strength

    def clearance(self, box: Box) -> float:
        """The pixels from the box to the nearest thing that matters, from 0 to FADE_REACH."""
        (middle_x, middle_y), gap = box.centre, float(FADE_REACH)
        across, down = box.width / 2, box.height / 2
        for x, y, radius in self.in_sight:
            beside, below = abs(x - middle_x) - across, abs(y - middle_y) - down
            if beside < gap + radius and below < gap + radius:  # most are too far off to matter
                gap = min(gap, math.hypot(max(beside, 0), max(below, 0)) - radius)
        return max(gap, 0)

    def hides(self, x: float, y: float) -> bool:
        """Whether this place is on the latest panel, and a menu hides that panel."""
        return any(strength == 0 and box.holds(x, y) for box, strength in self.panels[-1:])


layout = Layout()
