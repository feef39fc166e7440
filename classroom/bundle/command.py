"""`sketchbook bundle [FILE.zip]`: check what is asked, gather the parts, and zip them."""

import argparse
import os
import tempfile
from pathlib import Path

from classroom.bundle import archive, licences, runtime, sources
from classroom.bundle.archive import Contents, inside
from classroom.setup import environment
from classroom.setup.environment import say
from lib.reading.textfile import typed_path

DEFAULT_NAME = "games-for-windows.zip"
NO_CONDA_TOOL = (
    "Making the zip needs a conda tool to download Python and Java for Windows, and none was "
    "found: "
    "install micromamba, or Miniforge for mamba and conda, then try again in a new terminal."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE.zip",
        nargs="?",
        default=DEFAULT_NAME,
        help=f"the zip to make (default: {DEFAULT_NAME})",
    )
    parser.add_argument("--replace", action="store_true", help="replace the zip if it exists")


def run(args: argparse.Namespace) -> int:
    target = typed_path(args.file).absolute()
    check_target(target, args.replace)
    contents = sources.contents()
    with tempfile.TemporaryDirectory(prefix="bundle-") as scratch:
        contents |= inside("runtime", fetch_runtime(Path(scratch)))
        say("Step 4 of 4: writing the zip...")
        check_target(target, args.replace)  # again, since fetching takes a while
        archive.write(contents, target)
    launchers = ", ".join(name for name in contents if "/" not in name and name.endswith(".bat"))
    print(f"Made {target} ({target.stat().st_size / 1e6:.0f} MB).")
    print(f"On Windows, extract it all, then double-click a game: {launchers}")
    return 0


def check_target(target: Path, replace: bool) -> None:
    if target.is_dir():
        raise ValueError(f"{target} is a folder: name a file, such as {DEFAULT_NAME}.")
    if target.suffix.lower() != ".zip":
        raise ValueError(f"{target.name} does not end in .zip: name a file such as {DEFAULT_NAME}.")
    if not target.parent.is_dir():
        raise ValueError(f"There is no folder {target.parent}: make it, or name another.")
    if not os.access(target.parent, os.W_OK):
        raise ValueError(f"The folder {target.parent} is read-only: name a file somewhere else.")
    if os.path.lexists(target) and not replace:
        raise ValueError(f"{target} exists already: name another file, or add --replace.")


def fetch_runtime(scratch: Path) -> Contents:
    """Python with its packages, Java, and the licences of them all."""
    from classroom.bundle import wheels  # here, since it needs more than the standard library

    if not (tools := environment.conda_tools()):
        raise OSError(NO_CONDA_TOOL)
    needs = wheels.project_needs()

    say("Step 1 of 4: downloading Python and Java for Windows...")
    packages = runtime.fetch(tools, scratch)
    say("Step 2 of 4: downloading the Python packages for Windows...")
    libraries = wheels.fetch(needs, scratch / "wheels")
    wheels.install({licences.STANDARD_PACKAGE}, scratch / "spdx")
    texts = licences.contents(packages, scratch / "wheels", libraries, scratch / "spdx")
    say("Step 3 of 4: removing the unused parts of Java...")
    java = runtime.java_files(packages, scratch / "java")

    return {
        **inside("python", runtime.python_files(packages)),
        **inside("python/Lib/site-packages", libraries),
        **inside("java", java),
        **inside("licences", texts),
    }
