"""Pictures that move, and pictures with controls.

A notebook gets each of them twice: as widgets (see player.py), and as a plain picture. The
widgets hide the plain picture. So it shows where they cannot run, as in a notebook opened again.
"""

import base64
import copy
import inspect
import uuid
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from importlib.util import find_spec
from io import BytesIO
from typing import Any

from lib.drawing import Drawing

LAST_FRAME_SECONDS = 2.5

# The values of each panel's controls, so that they stay when its cell runs again.
chosen: dict[str, dict[str, object]] = {}


class DrawnWhenNeeded(Sequence[Drawing]):
    """Like the list [draw(step) for step in steps], but with no wait for the whole of it."""

    def __init__(self, draw: Callable[[Any], Drawing], steps: Iterable[Any]) -> None:
        self.draw, self.steps = draw, list(steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: Any) -> Any:
        return _as_it_is_now(self.draw(self.steps[index]))


class Animation:
    """Drawings shown one after another, with buttons to play, pause and step.

    Animation(range(100), draw=frame) calls frame(0), frame(1), ... only as each one is shown.
    """

    def __init__(
        self,
        drawings: Iterable[Any],
        per_second: float = 10,
        draw: Callable[[Any], Drawing] | None = None,
    ) -> None:
        self.frames: Sequence[Drawing] = (
            DrawnWhenNeeded(draw, drawings) if draw else [_as_it_is_now(each) for each in drawings]
        )
        self.milliseconds = 1000 / per_second
        if not self.frames:
            raise ValueError("an animation needs at least one drawing")

    @cached_property
    def gif(self) -> bytes:
        first, *rest = (frame.image() for frame in self.frames)
        times = [self.milliseconds] * len(rest) + [1000 * LAST_FRAME_SECONDS]
        file = BytesIO()
        first.save(file, "GIF", save_all=True, append_images=rest, duration=times, loop=0)
        return file.getvalue()

    def _repr_html_(self) -> str:
        return _image_tag("An animation", "gif", self.gif)

    def _ipython_display_(self) -> None:
        _show(self._repr_html_(), self, {}, lambda: self.frames)


class ControlPanel:
    """What `controls` returns. At the end of a cell, it shows itself."""

    def __init__(self, draw: Callable[..., Drawing | Animation], choices: dict[str, Any]) -> None:
        self._draw = draw
        self._arguments = {}
        for name, argument in inspect.signature(draw).parameters.items():
            if argument.default is argument.empty:
                raise TypeError(f"give each argument a first value in its def line, as in {name}=5")
            self._arguments[name] = argument.default, choices.pop(name, argument.default)
        if choices:
            raise TypeError(f"the function has no argument called {next(iter(choices))}")
        self._name = f"{getattr(draw, '__name__', draw)}{self._arguments}"
        # If the values that were chosen before now fail, the next run has the first ones again.
        self._redraw(**chosen.pop(self._name, {}))

    @property
    def drawing(self) -> Drawing:
        """The picture for the controls as they stand now. Of an animation, it is the last frame."""
        return (self._shown or self._redraw(**self._values)).frames[-1]

    def _redraw(self, **values: object) -> Animation:
        self._values = values
        self._shown: Animation | None = None  # if drawing fails, the old picture is not theirs
        result = self._draw(**values)
        self._shown = result if isinstance(result, Animation) else Animation([result])
        chosen[self._name] = values
        return self._shown

    def _ipython_display_(self) -> None:
        shown = self._shown or self._redraw(**chosen[self._name])
        plain = _image_tag("A picture", "png", shown.frames[-1].png())
        arguments = {
            name: (first, choices, self._values.get(name, first))
            for name, (first, choices) in self._arguments.items()
        }
        _show(plain, shown, arguments, lambda **values: self._redraw(**values).frames)


def controls(draw: Callable[..., Drawing | Animation], /, **choices: object) -> ControlPanel:
    """Show what `draw` returns, with a control for each of its arguments.

    A pair such as size=(4, 20) makes a slider, and a list makes a menu.
    """
    if not callable(draw):
        raise TypeError("controls needs your function, with no brackets after its name")
    return ControlPanel(draw, choices)


def _as_it_is_now(drawing: object) -> Drawing:
    """A copy, because a loop may go on to add shapes to the same drawing."""
    if not isinstance(drawing, Drawing):
        raise TypeError(f"this needs a drawing, such as picture(maze), not {drawing!r:.60}")
    now = copy.copy(drawing)
    now.shapes = list(drawing.shapes)
    return now


def _image_tag(words: str, kind: str, file: bytes) -> str:
    return f'<img alt="{words}" src="data:image/{kind};base64,{base64.b64encode(file).decode()}">'


def _show(
    plain: str,
    first: Animation,
    arguments: dict[str, Any],
    redraw: Callable[..., Sequence[Drawing]],
) -> None:
    from IPython.display import display_html  # only IPython calls this function

    name = f"plain-{uuid.uuid4()}"
    if find_spec("ipywidgets"):
        from classroom.notebook_support.player import AFTER_A_RESTART, Player

        Player(first.frames, first.milliseconds, arguments, redraw).display(hide=name)
        plain = f"<p>{AFTER_A_RESTART}</p>{plain}"
    display_html(f'<div class="{name}">{plain}</div>', raw=True)
