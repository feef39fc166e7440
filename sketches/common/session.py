"""What a finished game's sketch file calls. Import it above py5. docs/reference.md explains it."""

from sketches.common.backstage.startup import before_py5

before_py5()

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import py5

from lib.motion import Spot
from sketches.common.backstage.keys import press_of, release_of
from sketches.common.backstage.options import CommonOptions, read_options
from sketches.common.backstage.window import window_size
from sketches.common.draw import finish, flat, overlays
from sketches.common.play import inputs
from sketches.common.play.flow import Flow, Screen
from sketches.common.play.game import Controls, Game, Mode
from sketches.common.play.keyboard import COMMON_KEYS, Key, Switches
from sketches.common.play.medals import Race
from sketches.common.window_size import HEIGHT, WIDTH

__all__ = ["HEIGHT", "WIDTH", "Screen", "Session", "read_options", "window_size"]


class Session(Flow):
    """A game's Flow in py5's window, with real keys, mouse and sound. Make it in setup()."""

    def __init__(
        self,
        title: str,
        goal: str,
        keys: list[Key],
        options: CommonOptions,
        new_game: Callable[[str], Game],
        new_pilot: Callable[[], Any],
        controls: type[Controls] = Controls,
        race: Race | None = None,
        switches: Switches | None = None,
    ):
        py5.window_title(title)
        mode = Mode(goal, new_game, new_pilot, controls, race)
        super().__init__(mode, [*keys, *COMMON_KEYS], options, switches)

    def steps(self, hero_on_screen: Spot) -> Iterator[Any]:
        """Begin a frame, and give the controls for each step that is due in it."""
        inputs.lead_with_mouse(self, hero_on_screen, flat.pointer())
        yield from self.steps_due()
        overlays.plan_panels(self)

    def finish_frame(self, level: int = 0, notes: Sequence[str] = ()) -> None:
        """Draw the messages, the menus and the help over the game, and play the sounds."""
        overlays.draw_overlays(self, level, notes)
        finish.finish_frame(self)

    def key_pressed(self, event: py5.Py5KeyEvent) -> None:
        inputs.press_key(self, *press_of(event))

    def key_released(self, event: py5.Py5KeyEvent) -> None:
        inputs.release_key(self, release_of(event))

    def mouse_moved(self) -> None:
        inputs.point_at(self, *flat.pointer())

    def mouse_pressed(self) -> None:
        inputs.click(self, *flat.pointer())

    def mouse_released(self) -> bool:
        """Say whether this was a short click on the world."""
        return inputs.release_mouse(self)

    def close(self) -> None:
        finish.close_window(self)
