"""Start a game from a notebook, and reach into it while it runs.

live = play("quest", seed="maple")
live.peek().player.gold
with live.change() as game:
    game.player.gold = 999
live.frame()
live.stop()
"""

import copy
import functools
import inspect
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from PIL.Image import Image

from classroom import games, sketchpad
from classroom.setup import machine
from classroom.sketchpad import NotebookSketch
from sketches.common.backstage.options import as_words
from sketches.common.play.flow import Flow

__all__ = ["play"]


def play(name: str, **options: object) -> "LiveGame":
    """Open a game's window in place of any earlier one, as in play("keymaster", level=3)."""
    file = games.sketch_file(name)
    defaults: dict[str, object] = {"play": True}
    # Experiments must not spoil a player's records, settings or save of the Descent.
    defaults["records"] = Path(scratch().name) / f"{uuid.uuid4()}.json"
    if file.stem == "quest":
        defaults["save"] = Path(scratch().name) / f"{uuid.uuid4()}.json"
    sketchpad.import_py5()
    sketchpad.close()  # first, because the new game may read what the old one saves
    return LiveGame(load(file, defaults | options))


class LiveGame:
    """The handle of a game that play() has started."""

    def __init__(self, module: ModuleType) -> None:
        functions = inspect.getmembers(module, inspect.isfunction)
        own = {name: each for name, each in functions if each.__module__ == module.__name__}
        self._module, self._sketch = module, NotebookSketch(own)
        if not machine.MACOS:  # there it opens after the cell, or when the cell first needs it
            self._wait_until_open()

    @property
    def running(self) -> bool:
        """Is the game still going, paused or not?"""
        return self._sketch.is_running

    @property
    def _session(self) -> Flow:
        return cast(Flow, self._module.session)  # the sketch's setup() makes it

    def peek(self) -> Any:
        """A copy of the game's state as it is now. Changing the copy does nothing to the game."""
        self._wait_until_open()
        with self._sketch.lock:
            return copy.deepcopy(self._session.game)

    @contextmanager
    def change(self) -> Iterator[Any]:
        """Hold the game still for the length of a `with` block, and give it the real state."""
        self._wait_until_open()
        self._check_running()
        with self._sketch.lock:
            NotebookSketch.is_held = True
            self._session.referee.rule_out("a notebook changed the game")
            try:
                yield self._session.game
            finally:
                NotebookSketch.is_held = False
                self._session.pilot = self._session.mode.new_pilot()  # its route is out of date
                self._session.history.forget()

    def switch(self, **switches: bool) -> None:
        """Turn things on or off, as in switch(autopilot=True, paused=False)."""
        self._wait_until_open()
        self._check_running()
        on = vars(self._session.switches)
        if unknown := sorted(switches.keys() - on.keys()):
            raise ValueError(f"There is no switch {unknown[0]!r}: choose from {', '.join(on)}.")
        with self._sketch.lock:
            for name, wanted in switches.items():
                if on[name] != bool(wanted):
                    self._session.flip(name)

    def frame(self) -> Image:
        """A picture of the next frame, which shows itself at the end of a cell."""
        sketchpad.refuse_if_held()
        with self._sketch.lock:
            self._sketch.wants_picture = True
        self._sketch.wait_for_picture()
        if self._sketch.wants_picture:
            self._check_running()
        return cast(Image, self._sketch.picture)

    def stop(self) -> None:
        """Close the window, if it is still open. peek() goes on working."""
        self._wait_until_open()
        self._sketch.close()

    def __repr__(self) -> str:
        state = "running" if self.running else "stopped"
        title = getattr(self._module, "TITLE", self._module.__name__)
        seed = f"seed {self._session.seed}, " if hasattr(self._module, "session") else ""
        return f"<{title}, {seed}{state}>"

    def _wait_until_open(self) -> None:
        if not self._sketch.picture:
            self.frame()

    def _check_running(self) -> None:
        if error := self._sketch.error:
            raise RuntimeError(f"An error ended the game: {error!r}") from error
        if not self.running:
            raise RuntimeError("The game has ended: start another with play().")


def load(file: Path, options: dict[str, object]) -> ModuleType:
    """Run a sketch file afresh, with these options as its command line, but open no window."""
    module = ModuleType(file.stem)
    module.__file__ = str(file)
    own_arguments, sys.argv = sys.argv, [str(file), "--sketch-args", *as_words(options)]
    try:
        exec(compile(file.read_bytes(), file, "exec"), vars(module))
    except SystemExit as ending:  # how a sketch refuses an option
        raise ValueError(str(ending.__cause__)) from None
    finally:
        sys.argv = own_arguments
    return module


@functools.cache
def scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="sketchbook-")  # Python removes it on leaving
