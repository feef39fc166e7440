"""All that a test, or a teacher's check, can do with a sketch. docs/testing.md has examples.

Time is counted in frames and chance is seeded, so the same calls always give the same game.
"""

import re
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from classroom.running.advice import WrongAnswerError, WrongCallError
from classroom.running.spelling import nearest
from classroom.testing.drawn import Bounds, Drawn
from classroom.testing.film import Film
from classroom.testing.remote import checked_seed
from classroom.testing.seeing import Sight, pattern_for

if TYPE_CHECKING:
    from classroom.testing.window import Window


class Play:
    def __init__(self, window: "Window"):
        self._window = window
        self.width, self.height = int(window.applet.width), int(window.applet.height)
        self.is_3d = bool(window.applet.g.is3D())
        self._seen: tuple[object, Sight] | None = None
        self.film: Film | None = None
        self.inputs: list[str] = []  # the keys and clicks since the start
        self.frames_played = 0  # a restart does not change this

    def restart(self, seed: int = 1) -> None:
        """Run the file, setup() and one frame afresh. Another seed gives other chance."""
        self.inputs = []
        self._window.restart(checked_seed(seed))

    def frames(self, count: int = 1) -> None:
        if not isinstance(count, Integral) or count < 0:
            raise WrongCallError(f"Give a whole number of frames, 0 or more, and not {count!r}.")
        for _ in range(count):
            self._window.frame()
            self.frames_played += 1
            if self.film:
                self.film.watch(self)

    def wait(self, seconds: float) -> None:
        self.frames(round(seconds * self._window.clock.rate))

    @property
    def seconds(self) -> float:
        """The time since the sketch started, by its own clock."""
        return self._window.clock.seconds

    @property
    def is_open(self) -> bool:
        """False after exit_sketch(), or after an Esc that the sketch did not intercept."""
        return self._window.is_open

    @property
    def held(self) -> list[str]:
        """The keys that are down."""
        return self._window.controls.held

    def press(self, *keys: str) -> None:
        """Put keys down and leave them down. No frame runs."""
        self.inputs += [" + ".join(map(str, keys))] if keys else []
        for key in keys:
            self._window.controls.press(key, self.seconds)
        self._window.raise_any_crash()

    def release(self, *keys: str) -> None:
        for key in keys:
            self._window.controls.release(key)
        self._window.raise_any_crash()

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
        """No frame runs."""
        self._window.controls.move_mouse(x, y)
        self._window.raise_any_crash()

    def click(self, x: float, y: float, button: str = "left") -> None:
        """Hold a button for one frame, and run one more to show what came of it."""
        self.drag((x, y), button=button)

    def drag(self, *places: tuple[float, float], button: str = "left") -> None:
        """Hold a button while the mouse goes through these places, one in each frame."""
        self.inputs.append("a click at ({:.0f}, {:.0f})".format(*places[0]))
        self.move_mouse(*places[0])
        self._window.controls.press_button(button)
        self.frames()
        for place in places[1:]:
            self.move_mouse(*place)
            self.frames()
        self._window.controls.release_button()
        self.frames()

    def scroll(self, notches: int) -> None:
        """Turn the mouse's wheel towards you, or away if negative, and run one frame."""
        self._window.controls.scroll(notches)
        self.frames()

    def __getitem__(self, name: str) -> Any:
        """A global variable or a function. If the sketch is a class, one of its fields."""
        holder = self._holder_of(name)
        return holder[name] if isinstance(holder, dict) else getattr(holder, name)

    def __setitem__(self, name: str, value: Any) -> None:
        holder = self._holder_of(name)
        if isinstance(holder, dict):
            holder[name] = value
        else:
            setattr(holder, name, value)

    def __contains__(self, name: str) -> bool:
        return name in self._window.program.names or name in dir(self._window.program.sketch)

    def _holder_of(self, name: str) -> Any:
        sketch, names = self._window.program.sketch, self._window.program.names
        # In imported mode, py5 keeps a function under each of its names such as `width`.
        if name in names and getattr(names[name], "__self__", None) is not sketch:
            return names
        if name in dir(sketch):
            return sketch
        other = nearest(name, names.keys() - dir(sketch))
        raise WrongAnswerError(
            f"Your sketch has no global variable or function called `{name}`."
            + (f" It has `{other}`: the two must be spelt the same." if other else "")
        )

    def call(self, name: str, *args: Any) -> Any:
        """Call one of the sketch's functions, and return what it does."""
        result = self._window.guarded(self[name], *args)
        self._window.raise_any_crash()
        return result

    def _sight(self) -> Sight:
        """It is slow to work out, so it is kept until the sketch draws again."""
        now = self._window.canvas.all_calls, self.is_open
        if self._seen is None or self._seen[0] != now:
            things = self._window.canvas.things() if self.is_open else []
            sight = Sight(things, Bounds(0, 0, self.width, self.height), self.pixels)
            self._seen = now, sight
        return self._seen[1]

    @property
    def drawn(self) -> list[Drawn]:
        """What the last frame left on the screen, and can be seen, in the order of drawing."""
        return self._sight().shown(lambda thing: True)

    def shapes(self, *names: str) -> list[Drawn]:
        """What these functions drew. With no names: everything but text and the background."""
        if names:
            return self._sight().shown(lambda thing: thing.name in names)
        return self._sight().shown(lambda thing: thing.name not in ("text", "background"))

    @property
    def texts(self) -> list[Drawn]:
        """The pieces of text that a player can read, and the lines that they make together."""
        return [*self._sight().texts]

    def find_text(self, words: str | re.Pattern[str]) -> Drawn | None:
        """The first text that holds these words, in capitals or not, or this compiled pattern."""
        pattern = pattern_for(words) if isinstance(words, str) else words
        return next((text for text in self.texts if pattern.search(text.text)), None)

    def called(self, name: str, ever: bool = False) -> bool:
        """Whether the last frame called this drawing function, such as "background" or "lights".

        Any other function of py5's, such as "load_image", counts from the sketch's start.
        With `ever`, so does a drawing function.
        """
        return self._window.has_called(name, ever)

    def pixels(self) -> NDArray[np.uint8]:
        """The screen as it really looks: pixels()[y, x] is (red, green, blue)."""
        return self._window.canvas.pixels()

    def save_picture(self, file: str | Path) -> None:
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(self.pixels()).save(file)

    def record(self) -> None:
        """Film the game from now on, for save_gif()."""
        self.film = Film()
        self.film.watch(self)

    def save_gif(self, file: str | Path, width: int = 480) -> None:
        if not self.film:
            raise WrongCallError("Nothing has been filmed: call record() before you play.")
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).write_bytes(self.film.gif(width))
