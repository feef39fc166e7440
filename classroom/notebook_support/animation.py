"""Pictures that move, and pictures with controls.

A notebook gets each of them twice: as widgets (see player.py), and as a plain picture. The
widgets hide the plain picture. So it shows where they cannot run, as in a notebook opened again.
"""

import base64
import copy
import inspect
import uuid
from collections.abc import Callable, Iterable
from functools import cached_property
from importlib.util import find_spec
from io import BytesIO
from typing import Any

from lib.drawing import Drawing

LAST_FRAME_SECONDS = 2.5


class Animation:
    """Drawings shown one after another, with buttons to play, pause and step."""

    def __init__(self, drawings: Iterable[Drawing], per_second: float = 10) -> None:
        self.frames = [_as_it_is_now(drawing) for drawing in drawings]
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
        self._first = self._animation()

    def _animation(self, **values: object) -> Animation:
        result = self._draw(**values)
        return result if isinstance(result, Animation) else Animation([result])

    def _ipython_display_(self) -> None:
        plain = _image_tag("A picture", "png", self._first.frames[-1].png())
        _show(plain, self._first, self._arguments, lambda **now: self._animation(**now).frames)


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
    plain: str, first: Animation, arguments: dict[str, Any], redraw: Callable[..., list[Drawing]]
) -> None:
    from IPython.display import display_html  # only IPython calls this function

    name = f"plain-{uuid.uuid4()}"
    if find_spec("ipywidgets"):
        from classroom.notebook_support.player import Player

        Player(first.frames, first.milliseconds, arguments, redraw).display(hide=name)
    display_html(f'<div class="{name}">{plain}</div>', raw=True)
