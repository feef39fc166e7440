'''All that a check can do with a student's sketch. A check is a plain function:

    def walks_right(play: Play) -> None:
        """The right arrow moves the player to the right."""
        before = play["player"].posx
        play.hold("right", frames=10)
        expect(play["player"].posx > before, "I held the right arrow, but posx did not grow.")
        expect(play.find_text("score"), "No text on the screen says Score.")

Each check gets a sketch that has just started: its file, setup() and one draw() have run. Time is
counted in frames and chance is seeded, so a check goes the same way every time. A frame costs only
the student's Python until the check looks at `drawn` (a few ms) or at pixels (tens of ms).

A step's marks are shared evenly among its checks, so every check must fail while its step is not
done: pair "it does not happen here" with "it happens there" in one check.

Keys: "left", "right", "up", "down", "space", "enter", "tab", "shift", "escape", or one character.
See drawn.py for what is known about each thing on the screen.
'''

import inspect
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from classroom.homework.checker.checks.tools import WrongAnswerError, expect
from classroom.homework.marker.canvas import Canvas
from classroom.homework.marker.controls import Controls
from classroom.homework.marker.drawn import Box, Colour, Drawn
from classroom.homework.marker.looking import look_at
from classroom.homework.marker.steady import Chance, Clock

if TYPE_CHECKING:
    from classroom.homework.marker.program import Program

__all__ = ["Box", "Colour", "Drawn", "Play", "WrongAnswerError", "expect"]

UNOPENED = 100  # py5's width and height before size() is called


class Play:
    def __init__(self, program: "Program", clock: Clock, chance: Chance):
        self._program, self._clock, self._chance = program, clock, chance
        self._sketch = sketch = program.py5.get_current_sketch()
        self._canvas = Canvas(sketch)
        self._controls = Controls(program.py5, self._call_hook)
        self.width: int = sketch.width
        self.height: int = sketch.height
        self.is_3d = self._canvas.is_3d
        self.names: dict[str, Any] = {}  # the sketch's global names
        self._frames_wanted = np.inf
        sketch.loop = lambda: setattr(self, "_frames_wanted", np.inf)
        sketch.no_loop = lambda: setattr(self, "_frames_wanted", int(sketch.frame_count == 0))
        sketch.redraw = lambda: setattr(self, "_frames_wanted", max(self._frames_wanted, 1))

    def restart(self, seed: int = 1) -> None:
        """Run the file, setup() and one frame afresh. Another seed gives other chance."""
        self._canvas.clear()
        self._controls.restart()
        self._clock.restart()
        self._chance.restart(seed)
        self._frames_wanted = np.inf
        applet = self._sketch._instance
        applet.frameCount, applet.width, applet.height = 0, UNOPENED, UNOPENED
        self.names = self._program.run()
        applet.width, applet.height = self.width, self.height
        with patch.object(self._sketch, "size", lambda *args: None):  # the window is open already
            self._call_hook("settings")
        self._call_hook("setup")
        self.frames()

    def frames(self, count: int = 1) -> None:
        for _ in range(count):
            self._clock.sleep(1 / self._clock.rate)
            if self._canvas.repeats_keys:
                self._controls.repeat(self.seconds)
            if self._frames_wanted and "draw" in self.names:
                self._frames_wanted -= 1
                self._sketch._instance.frameCount += 1
                self._canvas.begin_frame()
                self._call_hook("draw")

    def wait(self, seconds: float) -> None:
        self.frames(round(seconds * self._clock.rate))

    @property
    def seconds(self) -> float:
        """The time since the sketch started, by its own clock."""
        return self._clock.seconds

    def press(self, *keys: str) -> None:
        """Put keys down and leave them down. No frame runs."""
        for key in keys:
            self._controls.press(key, self.seconds)

    def release(self, *keys: str) -> None:
        for key in keys:
            self._controls.release(key)

    def hold(self, *keys: str, frames: int) -> None:
        """Hold keys together for some frames, and let them go."""
        self.press(*keys)
        self.frames(frames)
        self.release(*keys)

    def tap(self, key: str) -> None:
        """Hold a key for one frame, and run one more to show what came of it."""
        self.hold(key, frames=1)
        self.frames()

    def move_mouse(self, x: float, y: float) -> None:
        self._controls.send_mouse("mouse_moved", x, y)

    def click(self, x: float, y: float) -> None:
        """Hold the left button for one frame, and run one more to show what came of it."""
        self.move_mouse(x, y)
        self._controls.send_mouse("mouse_pressed", x, y)
        self.frames()
        self._controls.send_mouse("mouse_released", x, y)
        self._controls.send_mouse("mouse_clicked", x, y)
        self.frames()

    def __getitem__(self, name: str) -> Any:
        expect(
            name in self.names,
            f"Your sketch has no global variable or function called `{name}`. The task needs it.",
        )
        return self.names[name]

    def __setitem__(self, name: str, value: Any) -> None:
        self.names[name] = value

    def call(self, name: str, *args: Any) -> Any:
        """Call one of the student's functions, and return what it does."""
        function = self[name]
        self._program.crashes.begin(0)
        try:
            return function(*args)
        finally:
            self._program.crashes.end()

    @property
    def drawn(self) -> list[Drawn]:
        """What the last frame left on the screen, in the order of drawing."""
        if self._canvas.seen is None:
            self._canvas.seen = look_at(self._canvas)
        return self._canvas.seen

    @property
    def is_blank(self) -> bool:
        return not self._canvas.showing

    def shapes(self, *names: str) -> list[Drawn]:
        """What these functions drew. With no names: everything but text and the background."""
        if names:
            return [thing for thing in self.drawn if thing.name in names]
        return [thing for thing in self.drawn if thing.name not in ("text", "background")]

    @property
    def texts(self) -> list[Drawn]:
        """The pieces of text whose middle is inside the window."""
        window = Box(0, 0, self.width, self.height)
        texts = self.shapes("text")
        return [text for text in texts if text.text.strip() and window.contains(*text.screen)]

    def find_text(self, pattern: str) -> Drawn | None:
        """The first text that holds this regular expression, in capitals or not."""
        return next((text for text in self.texts if re.search(pattern, text.text, re.I)), None)

    def called(self, name: str) -> bool:
        """Whether the last frame called this drawing function, such as "background" or "lights"."""
        return any(call[0] == name for call in self._canvas.frame.calls)

    def pixels(self) -> NDArray[np.uint8]:
        """The screen as it really looks: pixels()[y, x] is (red, green, blue)."""
        self._sketch.load_np_pixels()
        return np.array(self._sketch.np_pixels[:, :, 1:])

    def save_picture(self, path: Path) -> None:
        Image.fromarray(self.pixels()).save(path, compress_level=3)

    def _call_hook(self, name: str, event: Any = None) -> None:
        if callable(hook := self.names.get(name)):
            wants_event = event is not None and inspect.signature(hook).parameters
            try:
                self.call(name, *([event] if wants_event else []))
            except BaseException:  # noqa: BLE001 - whatever it is, the student is told
                self._program.crashes.note(0)
