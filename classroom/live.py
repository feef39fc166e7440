"""Start a game from a notebook, and reach into it while it runs.

    live = play("quest", seed="maple")
    live.peek().player.gold
    with live.change() as game:
        game.player.gold = 999
    live.frame()
    live.stop()

The game runs on a thread of its own. It holds a lock while it plays and draws a frame, and we
take the same lock to look at it, so that neither side sees the other's work half done.
"""

import atexit
import copy
import functools
import inspect
import tempfile
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from PIL.Image import Image

from classroom import games
from classroom.notebook_support.loading import MACOS, load, start_java, wait_for
from sketches.common.play.flow import Flow

__all__ = ["play"]

_started: list["LiveGame"] = []  # the latest game, if there is one: py5 runs one at a time


def play(name: str, **options: object) -> "LiveGame":
    """Open a game's window in place of any earlier one, as in play("keymaster", level=3)."""
    file = games.sketch_file(name)
    defaults: dict[str, object] = {"play": True}
    # Experiments must not spoil a player's records, settings or save of the Descent.
    defaults["records"] = Path(_scratch().name) / f"{uuid.uuid4()}.json"
    if file.stem == "quest":
        defaults["save"] = Path(_scratch().name) / f"{uuid.uuid4()}.json"
    start_java()
    _stop_latest()  # first, because the new game may read what the old one saves
    _started.append(LiveGame(load(file, defaults | options)))
    atexit.register(_stop_latest)  # a game that outlives Python would crash it
    return _started[0]._start()


class LiveGame:
    """The handle of a game that play() has started."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        self._sketch: Any = None
        self._lock = threading.RLock()
        self._changing = False
        self._ended = False
        self._error: Exception | None = None
        self._frames = 0
        self._wants_picture = False
        self._wants_to_stop = False
        self._picture: Image

    @property
    def running(self) -> bool:
        """Is the game still going, paused or not?"""
        return not (self._ended or self._error)

    @property
    def _session(self) -> Flow:
        return cast(Flow, self._module.session)  # the sketch's setup() makes it

    def peek(self) -> Any:
        """A copy of the game's state as it is now. Changing the copy does nothing to the game."""
        self._wait_until_open()
        with self._lock:
            return copy.deepcopy(self._session.game)

    @contextmanager
    def change(self) -> Iterator[Any]:
        """Hold the game still for the length of a `with` block, and give it the real state."""
        self._wait_until_open()
        self._check_running()
        with self._lock:
            self._changing = True
            self._session.referee.rule_out("a notebook changed the game")
            try:
                yield self._session.game
            finally:
                self._changing = False
                self._session.pilot = self._session.mode.new_pilot()  # its route is out of date
                self._session.history.forget()

    def switch(self, **switches: bool) -> None:
        """Turn things on or off, as in switch(autopilot=True, paused=False)."""
        self._wait_until_open()
        self._check_running()
        on = vars(self._session.switches)
        if unknown := sorted(switches.keys() - on.keys()):
            raise ValueError(f"There is no switch {unknown[0]!r}: choose from {', '.join(on)}.")
        with self._lock:
            for name, wanted in switches.items():
                if on[name] != bool(wanted):
                    self._session.flip(name)

    def frame(self) -> Image:
        """A picture of the next frame, which shows itself at the end of a cell."""
        with self._lock:
            self._wants_picture = True
        self._wait(lambda: not (self._wants_picture and self.running), "draw a frame")
        if self._wants_picture:
            self._check_running()
        return self._picture

    def stop(self) -> None:
        """Close the window, if it is still open. peek() goes on working."""
        self._check_not_changing("close")
        with self._lock:
            self._wants_to_stop = True
        if not MACOS:
            self._wait(self._has_closed, "close")

    def __repr__(self) -> str:
        state = "running" if self.running else "stopped"
        title = getattr(self._module, "TITLE", self._module.__name__)
        seed = f"seed {self._session.seed}, " if hasattr(self._module, "session") else ""
        return f"<{title}, {seed}{state}>"

    def _start(self) -> "LiveGame":
        """Hand the sketch's functions to py5."""
        import py5

        if py5.get_current_sketch().is_running:
            raise RuntimeError("Another sketch is running: close its window and try again.")
        functions = {
            name: self._guarded(function)
            for name, function in inspect.getmembers(self._module, inspect.isfunction)
            if function.__module__ == self._module.__name__
        }
        py5.run_sketch(block=False, sketch_functions=functions)
        self._sketch = py5.get_current_sketch()
        if not MACOS:  # there it opens after the cell, or when the cell first needs it
            self._wait_until_open()
        return self

    def _wait_until_open(self) -> None:
        if self._frames == 0:
            self._wait(lambda: self._frames > 0 or not self.running, "open")
            if self._error:
                self._check_running()

    def _guarded(self, function: Callable[..., None]) -> Callable[..., None]:
        """The same function, but it holds the lock, and tells us what has happened."""

        @functools.wraps(function)
        def guarded(*arguments: object) -> None:
            with self._lock:
                try:
                    function(*arguments)
                    if function.__name__ == "draw":
                        self._after_draw()
                except Exception as error:
                    self._error = self._error or error
                    raise
                finally:
                    self._ended |= function.__name__ == "exiting"

        return guarded

    def _after_draw(self) -> None:
        self._frames += 1
        if self._wants_to_stop:
            self._session.quit()
        if self._wants_picture:  # only the drawing thread may read the window's pixels
            self._picture = self._sketch.to_pil().convert("RGB")
            self._wants_picture = False

    def _has_closed(self) -> bool:
        return self._sketch is None or (not self.running and bool(self._sketch.is_dead))

    def _check_running(self) -> None:
        if self._error:
            raise RuntimeError(f"An error ended the game: {self._error!r}") from self._error
        if self._ended:
            raise RuntimeError("The game has ended: start another with play().")

    def _check_not_changing(self, what: str) -> None:
        if self._changing:
            raise RuntimeError(f"The game cannot {what} during change(): unindent this line.")

    def _wait(self, is_done: Callable[[], bool], what: str) -> None:
        self._check_not_changing(what)
        wait_for(is_done, f"The game did not {what}.")


def _stop_latest() -> None:
    if _started:
        _started[0].stop()
        _started.clear()


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="sketchbook-")  # Python removes it on leaving
