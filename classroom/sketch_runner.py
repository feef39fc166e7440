"""The program behind `sketchbook play FILE.py`, for a sketch in imported mode or in module mode.

    python -m classroom.sketch_runner FILE [OPTION ...]

py5's own runner leaves a frozen window after an error, and always reports success. This does not.
"""

import re
import runpy
import sys
from pathlib import Path
from typing import Any

from py5_tools import imported

from sketches.common.backstage import java
from sketches.common.backstage.hiding import warn_of_hiding_files

IMPORTS_PY5 = re.compile(r"^\W*(import ([\w. ]+, *)*py5|from py5 import)\b", re.MULTILINE)
NOT_PLAIN_UTF_8 = re.compile("^\ufeff|\ufffd")


def run(file: Path, options: list[str]) -> None:
    text = file.read_text(encoding="utf-8", errors="replace")
    in_module_mode = IMPORTS_PY5.search(text)
    if not in_module_mode and NOT_PLAIN_UTF_8.search(text):
        sys.exit(f"py5 cannot read {file.name}: save it as UTF-8, without a byte order mark (BOM).")
    warn_of_hiding_files(file.parent)
    java.keep_windows_sharp()
    imported.set_imported_mode(not in_module_mode)  # this must come before py5 is imported
    started = watch_every_sketch()
    sys.path.insert(0, str(file.parent))  # the sketch's own modules, and its own lib, come first
    sys.argv = [str(file), "--sketch-args", *options] if options else [str(file)]
    if in_module_mode:
        runpy.run_path(str(file), run_name="__main__")
    else:
        imported.run_code(file, sketch_args=options)
    if not started:
        advice = " End it with py5.run_sketch()." if in_module_mode else ""
        sys.exit(f"{file.name} did not start a sketch.{advice}")


def watch_every_sketch() -> list[object]:
    """Make an error close a sketch's window. Each sketch joins the list as it starts."""
    from py5 import Sketch

    from sketches.common.backstage.crashes import close_on_error

    started: list[object] = []
    start: Any = Sketch._run_sketch  # private to py5, but every way to start goes through it

    def start_watched(sketch: Sketch, *args: Any, **options: Any) -> None:
        started.append(sketch)
        close_on_error(sketch)
        start(sketch, *args, **options)

    Sketch._run_sketch = start_watched  # type: ignore[method-assign, assignment]
    return started


if __name__ == "__main__":
    run(Path(sys.argv[1]), sys.argv[2:])
