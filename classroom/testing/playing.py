"""All that a test, or a teacher's check, can do with a sketch. docs/testing.md has examples.

Time is counted in frames and chance is seeded, so the same calls always give the same game.
"""

import ast
import datetime
import operator
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from classroom.running.advice import WrongAnswerError, WrongCallError
from classroom.running.confinement import temporary_files_of_java
from classroom.running.screen import in_the_background
from classroom.running.sketch_file import SketchFile, own_modules, tree_of
from classroom.running.spelling import nearest
from classroom.testing.copies import copied, given, pass_on_changes, refill
from classroom.testing.drawn import Bounds, Colour, Drawn
from classroom.testing.film import Film
from classroom.testing.sight import Sight, number_after, pattern_for

if TYPE_CHECKING:
    from classroom.testing.hidden_window import Window

LARGEST_SEED = 2**32 - 1  # numpy's
# A short run gains nothing from Java's slower compiler, and one pixel must be one pixel.
JAVA_OPTIONS = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dsun.java2d.uiScale=1"
LOOPS = ast.For, ast.While, ast.comprehension


class Play:
    def __init__(self, window: "Window"):
        self._window = window
        self.width, self.height = int(window.applet.width), int(window.applet.height)
        self.is_3d = bool(window.applet.g.is3D())
        self._seen: tuple[object, Sight] | None = None
        self.film: Film | None = None
        self.inputs: list[str] = []  # the keys and clicks since the start
        self.before_input: Callable[[str], None] = lambda word: None  # for a replay's pictures

    def restart(self, seed: int = 1) -> None:
        """Run the file, setup() and one frame afresh. Another seed gives other chance."""
        self.inputs = []
        self._window.restart(checked_seed(seed))

    def frames(self, count: int = 1) -> None:
        if not isinstance(count, Integral) or count < 0:
            raise WrongCallError(f"Give a whole number of frames, 0 or more, and not {count!r}.")
        for _ in range(count):
            self._window.frame()
            if self.film:
                self.film.watch(self)

    def wait(self, seconds: float) -> None:
        self.frames(round(seconds * self._window.clock.rate))

    def wait_until(self: Any, condition: Callable[[], object], seconds: float = 5) -> bool:
        """Run frames until condition() is true. Return False if the time runs out first."""
        if not callable(condition):
            raise WrongCallError('Give wait_until a function, such as lambda: game["x"] > 5.')
        end = self.seconds + seconds
        while not condition():
            if self.seconds >= end:
                return False
            self.frames()
        return True

    def wait_until_still(self, seconds: float = 5, still: float = 1) -> bool:
        """Run frames until the picture has been the same for `still` seconds.

        Return False if it is still changing after `seconds`.
        """
        end = self.seconds + seconds
        while self.seconds <= end:
            if not self.wait_until(partial(self.picture_changed, self.pixels()), still):
                return True
        return False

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
        return [*self._window.controls.held]

    def _note(self, word: str) -> None:
        self.before_input(word)
        self.inputs.append(word)

    def press(self, *keys: str) -> None:
        """Put keys down and leave them down. No frame runs."""
        if keys:
            self._note(" + ".join(map(str, keys)))
        for key in keys:
            self._window.controls.press(key)
        self._window.raise_any_crash()

    def release(self, *keys: str) -> None:
        for key in keys:
            self._window.controls.release(key)
        self._window.raise_any_crash()

    def hold(self, *keys: str, frames: int) -> None:
        """Hold keys together for some frames, and let them go."""
        self.press(*keys)
        self.frames(frames)
        self.release(*sorted(keys, key=lambda key: key in ("shift", "control", "alt")))

    def tap(self, *keys: str) -> None:
        """Hold keys together for one frame, and run one more to show what came of it."""
        self.hold(*keys, frames=1)
        self.frames()

    def moved(self: Any, what: str | Callable[[], Any], *keys: str, frames: int = 10) -> Any:
        """Hold keys, and return how far something has moved: one number, or one for each axis.

        `what` is a name such as "x" or "ball.x", or a function that gives a number, a place or
        a thing on the screen.
        """
        if not (callable(what) or (isinstance(what, str) and re.fullmatch(r"[\w.]+", what))):
            raise WrongCallError(
                'Give moved a name, such as "ball.x", or a function, such as lambda: game["xs"][0].'
            )

        def now() -> Any:
            name, *fields = what.split(".") if isinstance(what, str) else [""]
            value = what() if callable(what) else reduce(getattr, fields, self[name])
            return np.array(getattr(value, "screen", value), float)

        before = now()
        self.hold(*keys, frames=frames)
        change = (now() - before).tolist()
        return tuple(change) if before.ndim else change

    def move_mouse(self, x: float, y: float) -> None:
        """No frame runs."""
        self._window.controls.move_mouse(x, y)
        self._window.raise_any_crash()

    def press_button(self, button: str = "left") -> None:
        """Put a button down where the mouse is, and leave it down. No frame runs."""
        self._note("a click at ({}, {})".format(*self._window.controls.place or (0, 0)))
        self._window.controls.press_button(button)
        self._window.raise_any_crash()

    def release_button(self, button: str = "left") -> None:
        self._window.controls.release_button(button)
        self._window.raise_any_crash()

    def click(self, x: float, y: float, button: str = "left", frames: int = 1) -> None:
        """Hold a button for some frames, and run one more to show what came of it."""
        self.move_mouse(x, y)
        self.press_button(button)
        self.frames(frames)
        self.release_button(button)
        self.frames()

    def click_text(self, words: str | re.Pattern[str], frames: int = 1) -> None:
        """Click the shortest text that holds these words."""
        if not (texts := self._texts_with(words)):
            raise WrongAnswerError(
                f"No text on the screen says {getattr(words, 'pattern', words)}."
            )
        self.click(*min(texts, key=lambda text: len(text.text)).screen, frames=frames)

    def drag(self, *places: tuple[float, float], button: str = "left") -> None:
        """Hold a button while the mouse goes through these places, one in each frame."""
        self.move_mouse(*places[0])
        self.press_button(button)
        for place in places:
            self.move_mouse(*place)
            self.frames()
        self.release_button(button)
        self.frames()

    def scroll(self, notches: int) -> None:
        """Turn the mouse's wheel towards you, or away if negative, and run one frame."""
        self._window.controls.scroll(notches)
        self.frames()

    def __getitem__(self, name: str) -> Any:
        """A global variable or a function, or a field if the sketch is a class. See copies.py."""
        holder = self._holder_of(name)
        return copied(holder[name] if isinstance(holder, dict) else getattr(holder, name))

    def __setitem__(self, name: str, value: Any) -> None:
        holder = self._holder_of(name)
        (operator.setitem if isinstance(holder, dict) else setattr)(holder, name, given(value))

    def __contains__(self, name: str) -> bool:
        return name in self._window.program.names or name in dir(self._window.program.sketch)

    def _holder_of(self, name: str) -> Any:
        pass_on_changes()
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
        result = self._window.guarded(self[name], *(values := given(args)))
        self._window.raise_any_crash()
        for mine, theirs in zip(args, values, strict=True):  # it may have changed a list
            if mine is not theirs:
                refill(mine, copied(theirs))
        return copied(result)

    def _code(self) -> list[ast.AST]:
        """Every part of the sketch's code, and of its own modules."""
        program = self._window.program
        texts = [program.text(), *own_modules(program.text(), program.file.parent).values()]
        return [node for text in texts for node in ast.walk(tree_of(text))]

    def has_class(self, name: str = "") -> bool:
        return any(isinstance(n, ast.ClassDef) and name in ("", n.name) for n in self._code())

    def has_call(self, name: str) -> bool:
        """Whether the code has a call of this function or method, even one that never runs."""
        return any(f".{call}".endswith(f".{name}") for call in calls_in(self._code()))

    def has_nested_loop(self) -> bool:
        """Whether a loop is written inside another, or calls a function that has one."""
        code = self._code()
        looping = {n.name for n in code if isinstance(n, ast.FunctionDef) and loops_in(n)}
        for node in code:
            parts = [*getattr(node, "body", [])] if isinstance(node, ast.For | ast.While) else []
            calls = calls_in(inner for part in parts for inner in ast.walk(part))
            if any(map(loops_in, parts)) or {call.split(".")[-1] for call in calls} & looping:
                return True
        return any(hasattr(node, "generators") and loops_in(node) > 1 for node in code)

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
        """All that is on the screen and can be seen, in the order of drawing."""
        return self._sight().shown(lambda thing: True)

    def shapes(
        self,
        *names: str,
        at: tuple[float, float] | None = None,
        within: float = 1,
        colour: Colour | None = None,
    ) -> list[Drawn]:
        """What these functions drew. With no names: everything but text and the background."""
        if colour is not None and (isinstance(colour, str) or np.shape(colour) != (3,)):
            raise WrongCallError(f"Give a colour as (red, green, blue), and not as {colour!r}.")
        return self._sight().shown(
            lambda thing: (
                (thing.name in names if names else thing.name not in ("text", "background"))
                and (colour is None or thing.colour == tuple(colour))
                and (at is None or thing.is_at(*at, within))
            )
        )

    @property
    def texts(self) -> list[Drawn]:
        """The pieces of text that a player can read, and the lines that they make together."""
        return [*self._sight().texts]

    def find_text(self, words: str | re.Pattern[str]) -> Drawn | None:
        """The first text that holds these words, in capitals or not, or this compiled pattern."""
        return next(iter(self._texts_with(words)), None)

    def _texts_with(self, words: str | re.Pattern[str]) -> list[Drawn]:
        pattern = pattern_for(words) if isinstance(words, str) else words
        return [text for text in self.texts if pattern.search(text.text)]

    def read_number(self, label: str = "") -> float | None:
        """The first number after these words on the screen."""
        texts = sorted(self.texts, key=lambda text: not text.is_old)[::-1]  # new, whole lines first
        numbers = (number_after(label, text.text) for text in texts)
        return next((number for number in numbers if number is not None), None)

    def called(self, name: str, ever: bool = False) -> bool:
        """Whether the last frame called this drawing function, such as "background" or "lights".

        Any other function of py5's, such as "load_image", counts from the sketch's start.
        With `ever`, so does a drawing function.
        """
        return self._window.has_called(name, ever)

    def pixels(self) -> NDArray[np.uint8]:
        """The screen as it really looks: pixels()[y, x] is (red, green, blue)."""
        return np.array(self._window.canvas.picture())

    def picture_changed(self: Any, since: Any, box: Iterable[float] | None = None) -> bool:
        """`since` is what pixels() gave earlier, or a function that does something to the game."""
        before = self.pixels() if callable(since) else since
        if not isinstance(before, np.ndarray) or before.shape != (self.height, self.width, 3):
            raise WrongCallError(
                "Give picture_changed an earlier pixels(), or a function, such as "
                'lambda: game.tap("space").'
            )
        if callable(since):
            since()
        edges = (0, 0, self.width, self.height) if box is None else box
        left, top, right, bottom = (max(0, round(edge)) for edge in edges)
        return bool((before != self.pixels())[top:bottom, left:right].any())

    def save_picture(self, file: str | Path) -> None:
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        self._window.canvas.picture().save(file)

    def record(self) -> None:
        """Film the game from now on, for save_gif()."""
        self.film = Film()
        self.film.watch(self)

    def save_gif(self, file: str | Path, width: int = 480) -> None:
        if not self.film:
            raise WrongCallError("Nothing has been filmed: call record() before you play.")
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).write_bytes(self.film.gif(width))


def window_for(
    file: Path, args: Sequence[str], start: float | None = None, postpones: bool = False
) -> "Window":
    """Start py5 for a sketch. `start` is what time.time() says at first. See postponing.py too."""
    nine_today = datetime.datetime.combine(datetime.date.today(), datetime.time(9))
    os.environ["SKETCHBOOK_MUTE"] = "1"
    program = SketchFile(file, args)
    sys.setswitchinterval(0.0001)  # or a busy thread would hold up each call to Java
    sys.modules["IPython"] = None  # type: ignore[assignment]  # py5 would spend time importing it
    with in_the_background():
        program.start_py5(*temporary_files_of_java(), *JAVA_OPTIONS)
    del sys.modules["IPython"]
    program.hold_every_start()
    from classroom.testing.hidden_window import Window  # it imports py5

    return Window(program, nine_today.timestamp() if start is None else start, postpones)


def checked_seed(seed: Any) -> int:
    if not isinstance(seed, Integral) or not 0 <= int(seed) <= LARGEST_SEED:
        raise WrongCallError(
            f"A seed is a whole number from 0 to {LARGEST_SEED}, and not {seed!r}."
        )
    return int(seed)


def calls_in(code: Iterable[ast.AST]) -> list[str]:
    return [ast.unparse(node.func) for node in code if isinstance(node, ast.Call)]


def loops_in(node: ast.AST) -> int:
    return sum(isinstance(inner, LOOPS) for inner in ast.walk(node))
