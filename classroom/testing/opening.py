"""Start py5 for a sketch that is to be tested or marked, and make its Window."""

import datetime
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from classroom.running.confinement import temporary_files_of_java
from classroom.running.screen import in_the_background
from classroom.running.sketch_file import SketchFile

if TYPE_CHECKING:
    from classroom.testing.hidden_window import Window

# A short run gains nothing from Java's slower compiler, and one pixel must be one pixel.
JAVA_OPTIONS = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dsun.java2d.uiScale=1"


def window_for(
    file: Path, args: Sequence[str], start: float | None = None, postpones: bool = False
) -> "Window":
    """`start` is what time.time() says at the start. See postponing.py for `postpones`."""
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
