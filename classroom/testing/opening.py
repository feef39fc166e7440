"""Start py5 in the mode that a sketch is written in. That must be chosen before it is imported."""

import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from classroom.running.confining import trusting
from classroom.running.screen import in_the_background

if TYPE_CHECKING:
    from classroom.testing.window import Window

# Such a file is run as `python FILE` would run it, and any other as py5-run-sketch would.
RUNS_ITSELF = re.compile(
    r"^\W*import ([\w. ]+, *)*py5\b|^\W*from py5 import(?s:.*)run_sketch\(",
    re.MULTILINE,
)
# A short run gains nothing from Java's slower compiler, and one pixel must be one pixel.
JAVA_OPTIONS: list[Any] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dsun.java2d.uiScale=1"]
OPEN_CODE_SOURCE: Any = "--add-opens=java.base/java.security=ALL-UNNAMED"  # see locate_processing()


def runs_itself(text: str) -> bool:
    return bool(RUNS_ITSELF.search(re.sub(r"#.*", "", text)))


def window_for(file: Path, args: Sequence[str], start: float, postpones: bool) -> "Window":
    """`start` is what time.time() says at the start. See postponing.py for `postpones`."""
    import py5_tools

    py5_tools.set_imported_mode(not runs_itself(file.read_text("utf-8", errors="replace")))
    py5_tools.add_options(*temporary_files_of_java(), *JAVA_OPTIONS, OPEN_CODE_SOURCE)
    sys.setswitchinterval(0.0001)  # or a busy thread would hold up each call to Java
    sys.modules["IPython"] = None  # type: ignore[assignment]  # py5 would spend time importing it
    with trusting(), in_the_background():
        from classroom.testing.window import Window
    del sys.modules["IPython"]
    locate_processing()

    return Window(file, args, start, postpones)


def locate_processing() -> None:
    """Processing can load a picture or a font only if it knows where its own code is.

    JPype forgets to tell it when py5 is installed in a folder with an accent in its path.
    """
    from jpype import JClass

    processing = JClass("processing.core.PApplet").class_
    source = processing.getProtectionDomain().getCodeSource()
    if source.getLocation() is None:
        location = source.getClass().getDeclaredField("location")
        location.setAccessible(True)
        location.set(source, JClass("java.io.File")(".").toURI().toURL())  # any place will do


def temporary_files_of_java() -> list[Any]:
    """The options that make Java keep its own files where Python keeps them."""
    # On Windows Java reads TMP by itself, and an accent in an option would arrive garbled.
    folder = [] if sys.platform == "win32" else [f"-Djava.io.tmpdir={tempfile.gettempdir()}"]
    return [*folder, "-XX:-UsePerfData"]
