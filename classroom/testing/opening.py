"""Start py5 in the mode that a sketch is written in. That must be chosen before it is imported."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from classroom.testing.window import Window

# Such a file is run as `python FILE` would run it, and any other as py5-run-sketch would.
RUNS_ITSELF = re.compile(
    r"^\W*import ([\w. ]+, *)*py5\b|^\W*from py5 import(?s:.*)run_sketch\(",
    re.MULTILINE,
)


def runs_itself(text: str) -> bool:
    return bool(RUNS_ITSELF.search(re.sub(r"#.*", "", text)))


def window_for(file: Path, args: Sequence[str], start: float, postpones: bool) -> "Window":
    """`start` is what time.time() says at the start. See postponing.py for `postpones`."""
    import py5_tools

    py5_tools.set_imported_mode(not runs_itself(file.read_text("utf-8", errors="replace")))
    py5_tools.add_options(*java_options())
    from classroom.testing.window import Window

    return Window(file, args, start, postpones)


def java_options() -> list[Any]:
    return [
        f"-Djava.io.tmpdir={tempfile.gettempdir()}",
        "-XX:-UsePerfData",  # or Java leaves a file in /tmp
        "-XX:TieredStopAtLevel=1",  # a short run gains nothing from Java's slower compiler
        "-XX:+UseSerialGC",
        "-Dsun.java2d.uiScale=1",
    ]
