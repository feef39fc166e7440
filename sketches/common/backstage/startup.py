"""What must be done before py5 is imported, since that starts Java."""

import os
import sys
from functools import cache
from pathlib import Path

PACKAGES = {"lib", "sketches", "classroom", "py5", "py5_tools", "jpype", "numpy", "PIL"}


def before_py5() -> None:
    folder = Path(sys.argv[0]).resolve().parent  # the sketch's
    if warn_of_hiding_files(folder):
        sys.path.sort(key=lambda entry: Path(entry).resolve() == folder)  # it is searched last
    from sketches.common.backstage import java  # not at the top: it needs the real modules

    java.keep_windows_sharp()


@cache  # so that it is said only once
def warn_of_hiding_files(folder: Path) -> bool:
    """Print one line for each file here that has a module's name. Return whether any has.

    A student's random.py can be imported in place of Python's own, with very puzzling errors.
    """
    taken = sys.stdlib_module_names | PACKAGES
    files = sorted(file for file in folder.glob("*.py") if file.stem in taken)
    for file in files:
        print(
            f"{file} can hide the real module {file.stem}: rename it, for example to "
            f"my_{file.name}.",
            file=sys.stderr,
        )
    return bool(files)


def smooth_only_with_a_graphics_card() -> None:
    """Smoothed edges halve the frame rate of Linux's software renderer.

    no_smooth() still asks for a window with four samples a pixel, so Mesa itself must be told.
    """
    has_card = any(Path("/dev", name).exists() for name in ("dri", "nvidiactl", "dxg"))
    if sys.platform == "linux" and (not has_card or os.environ.get("LIBGL_ALWAYS_SOFTWARE") == "1"):
        os.environ.setdefault("DRI_NO_MSAA", "1")
