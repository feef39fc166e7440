"""`sketchbook bundle [FILE.zip]`: zip this copy's games, a launcher for each, and the runtime."""

import argparse
import json
import re
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

from classroom import games
from classroom.bundle import licences, runtime
from classroom.bundle.runtime import DATA, PROJECT, Contents, inside, project_file, windows_text
from classroom.outputs import check_output
from classroom.setup import environment
from classroom.setup.environment import say
from classroom.setup.student_copy import files_in, teachers_places, without_answers
from lib.backstage.storage import whole_file
from lib.reading.textfile import typed_path

DEFAULT_NAME = "games-for-windows.zip"
NO_CONDA_TOOL = (
    "Making the zip needs a conda tool to download Python and Java for Windows, and none was "
    "found: install micromamba or Miniforge, then try again in a new terminal."
)

SOURCES = (
    *("lib", "sketches/__init__.py", "sketches/common"),
    *("classroom/launcher.py", "classroom/games.py", "classroom/running", "classroom/__init__.py"),
    *("classroom/setup/machine.py", "classroom/setup/__init__.py"),  # the launcher imports these
)
LONGEST_NAME = 130  # letters: half of what Windows allows in a path, the rest being the player's
WINDOWS_REFUSES = re.compile(
    r"""[<>:"|?*\\\x00-\x1f]                               # these characters,
      | [ .](/|$)                                          # a space or a dot at the end,
      | (^|/)(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|/|$)   # and the names of devices
    """,
    re.IGNORECASE | re.VERBOSE,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = f"the zip to make (default: {DEFAULT_NAME})"
    parser.add_argument("file", metavar="FILE.zip", nargs="?", default=DEFAULT_NAME, help=about)
    parser.add_argument("--only", metavar="GAME", help="leave out every game but this one")
    parser.add_argument("--replace", action="store_true", help="replace the zip if it exists")


def run(args: argparse.Namespace) -> int:
    target = typed_path(args.file).absolute()
    check_output(target, [".zip"], args.replace, "--replace")
    contents = our_files(args.only)
    with tempfile.TemporaryDirectory(prefix="bundle-") as scratch:
        contents |= inside("runtime", fetch_runtime(Path(scratch)))
        say("Step 4 of 4: writing the zip...")
        check_output(target, [".zip"], args.replace, "--replace")  # fetching takes a while
        write(contents, target)
    launchers = ", ".join(name for name in contents if "/" not in name and name.endswith(".bat"))
    print(f"Made {target} ({target.stat().st_size / 1e6:.0f} MB).")
    print(f"On Windows, extract it all, then double-click a game: {launchers}")
    return 0


def write(contents: Contents, target: Path) -> None:
    try:
        with (
            whole_file(target) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped,
        ):
            for name, item in contents.items():
                if isinstance(item, Path):
                    zipped.write(item, name)
                else:
                    zipped.writestr(name, item)
    except OSError as problem:
        raise OSError(f"Cannot write {target}: {problem}. Fix that, then try again.") from None


def fetch_runtime(scratch: Path) -> Contents:
    """Python with its packages, Java, and the licences of them all."""
    if not environment.conda_tools():
        raise OSError(NO_CONDA_TOOL)
    needs = runtime.project_needs()

    say("Step 1 of 4: downloading Python and Java for Windows...")
    packages = runtime.fetch_packages(scratch / "conda")
    say("Step 2 of 4: downloading the Python packages for Windows...")
    libraries = runtime.fetch_wheels(needs, scratch / "wheels")
    runtime.install({licences.STANDARD_PACKAGE}, scratch / "spdx")
    texts = licences.contents(packages, scratch / "wheels", libraries, scratch / "spdx")
    say("Step 3 of 4: removing the unused parts of Java...")
    java = runtime.java_files(packages, scratch / "java")

    return {
        **inside("python", runtime.python_files(packages)),
        **inside("python/Lib/site-packages", libraries),
        "python/Lib/site-packages/games.pth": b"../../../..",  # so that Python finds our files
        **inside("java", java),
        **inside("licences", texts),
    }


def our_files(only: str | None = None) -> Contents:
    if not games.names():
        raise ValueError(f"There is no game in {games.ROOT}: add a sketches/NAME/NAME.py.")
    names = games.names() if only is None else [games.sketch_file(only).stem]
    folders = folders_of(names[0]) if only else ["sketches", "classroom/exercises"]
    launcher = windows_text((DATA / "launcher.bat").read_text(encoding="utf-8"))
    return {
        **{f"{name}.bat": launcher for name in names},
        "README.txt": windows_text((DATA / "README.txt").read_text(encoding="utf-8")),
        **our_licence(),
        **source_files([*SOURCES, *folders]),
    }


def folders_of(game: str) -> list[str]:
    """The game's own folder, and any other under sketches that its code names."""
    folders = [f"sketches/{game}"]
    for folder in folders:
        code = b"".join(file.read_bytes() for file in (games.ROOT / folder).rglob("*.py"))
        named = re.findall(r"\bsketches(?:[./]| import )(\w+)", code.decode(errors="replace"))
        folders += sorted({f"sketches/{name}" for name in named} - set(folders))
    return folders


def source_files(sources: list[str]) -> Contents:
    chosen: Contents = {}
    files = [file for source in sources for file in files_in(games.ROOT / source)]
    for file in sorted({*teachers_places(games.ROOT)} & {*files}):
        say(f"Leaving out {file.relative_to(games.ROOT).as_posix()}, which is a model answer.")
    for file in without_answers(files, games.ROOT):
        name = file.relative_to(games.ROOT).as_posix()
        if kind := leftover(file):
            say(f"Leaving out {name}, which is {kind}.")
        else:
            chosen[name] = file
    check_names(list(chosen))
    return chosen


def leftover(file: Path) -> str | None:
    """What this file is, if playing or bundling left it among the sources."""
    if file.match("hs_err_pid*.log"):
        return "Java's report of a crash"
    if file.suffix.lower() == ".zip":
        return "a zip"
    return "a saved game" if is_save(file) else None


def is_save(file: Path) -> bool:
    """The option save=FILE can give a save any name, so only its contents tell."""
    try:
        data = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        return False
    return isinstance(data, dict) and data.keys() >= {"version", "seed", "depth", "hero"}


def check_names(names: list[str]) -> None:
    """Refuse now a name that Windows would refuse later, on someone else's computer."""
    seen: dict[str, str] = {}
    for name in names:
        if WINDOWS_REFUSES.search(name) or not name.isprintable():
            raise ValueError(f"Windows allows no file called {name!r}: rename it.")
        if len(name) > LONGEST_NAME:
            raise ValueError(
                f"{name} is too long for Windows: shorten it to {LONGEST_NAME} letters."
            )
        if (twin := seen.setdefault(name.lower(), name)) != name:
            raise ValueError(f"Windows treats {twin} and {name} as one file: rename one of them.")


def our_licence() -> Contents:
    if file := project_file("LICENSE"):
        return {"LICENSE.txt": file}
    for installed in metadata.distributions(name=PROJECT):
        if text := installed.read_text("licenses/LICENSE"):
            return {"LICENSE.txt": windows_text(text)}
    return {}
