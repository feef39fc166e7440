"""Test any py5 sketch by playing it, frame by frame. See docs/testing.md.

    def test_the_ball_moves(play):
        game = play("ball.py", seed=1)
        before = game["x"]
        game.hold("right", frames=10)
        assert game["x"] > before and game.find_text("Score")

pytest gives a test `play` by itself. Without pytest, write `from classroom.testing import play`.
playing.py lists all that a game can do.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from classroom.testing.remote import RunningSketch, SketchError

__all__ = ["RunningSketch", "SketchError", "play"]


def play(file: str | Path, seed: int = 1, args: Sequence[str] = ()) -> RunningSketch:
    """Start a sketch, and return after its setup() and its first draw()."""
    caller = Path(sys._getframe(1).f_globals.get("__file__", "notebook"))
    return RunningSketch(find(file, caller.parent), seed, args)


def find(file: str | Path, beside: Path) -> Path:
    """Look beside the test, and then in the folder that it was started from."""
    for path in beside / file, Path(file):
        if path.is_file():
            return path.resolve()
    raise FileNotFoundError(f"There is no sketch {file} in {beside.resolve()}: check its name.")


if sys.modules.get("pytest"):
    import pytest

    @pytest.fixture(name="play")
    def play_fixture(request: pytest.FixtureRequest) -> Iterator[Callable[..., RunningSketch]]:
        """play(file, seed=1) starts a py5 sketch, which is closed when the test ends."""
        with ExitStack() as games:

            def start(file: str | Path, seed: int = 1, args: Sequence[str] = ()) -> Any:
                __tracebackhide__ = True
                return games.enter_context(
                    RunningSketch(find(file, request.path.parent), seed, args)
                )

            yield start
