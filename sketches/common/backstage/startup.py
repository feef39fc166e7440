"""What must be done before py5 is imported, since that starts Java."""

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
