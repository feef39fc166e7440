"""The Python packages for Windows: py5, and all that it and this project depend on."""

import shutil
import sys
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from classroom.bundle.archive import Contents, files_under
from classroom.bundle.runtime import PYTHON
from classroom.bundle.sources import PROJECT, project_file
from classroom.setup.environment import run_in_view

# What a condition such as `; sys_platform == "win32"` is asked about.
WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
}
FOR_HOMEWORK = {"ipython", "jinja2", "markdown-it-py", "pygments"}  # the games do not need these
SPARE = (
    *("bin/*", "Scripts/*", "*/direct_url.json"),  # these hold paths of this computer
    *("numpy/*tests/*", "numpy/f2py/*", "*.pyi", "*.lib", "*.chm"),
    *("pythonwin/*", "adodbapi/*", "isapi/*", "win32*/[Dd]emos/*", "win32*/test/*"),
    *(f"py5/natives/{system}-*" for system in ("linux", "macosx", "android", "freebsd")),
    *(f"py5/jars/{kind}/*" for kind in ("pdf", "svg", "dxf")),  # these only write such files
)


def project_needs() -> set[str]:
    """The project's dependencies, with any that a student has added to pyproject.toml."""
    try:
        if file := project_file("pyproject.toml"):
            project = tomllib.loads(file.read_text(encoding="utf-8"))["project"]
            needs = on_windows(project["dependencies"])
        else:
            needs = on_windows(metadata.requires(PROJECT) or [])
        return {need for need in needs if Requirement(need).name not in FOR_HOMEWORK}
    except (tomllib.TOMLDecodeError, InvalidRequirement, KeyError) as problem:
        cause = str(problem).splitlines()[0]
        raise ValueError(f"Correct the dependencies in pyproject.toml: {cause}") from None
    except metadata.PackageNotFoundError:
        raise OSError("The project is not installed: use python run.py bundle.") from None


def on_windows(requirements: Iterable[str], extras: Iterable[str] = ()) -> set[str]:
    """Those requirements that hold on Windows, without their conditions."""
    cases = [WINDOWS | {"extra": extra} for extra in ("", *extras)]
    needs = set()
    for requirement in map(Requirement, requirements):
        if not requirement.marker or any(map(requirement.marker.evaluate, cases)):
            requirement.marker = None
            needs.add(str(requirement))
    return needs


def fetch(needs: set[str], folder: Path) -> Contents:
    """Install what is needed, then what that needs, and so on until nothing is missing.

    pip could follow the needs itself, but it would judge their conditions by this computer.
    On a Mac it would look for py5's Mac-only packages, and never for the Windows-only ones.
    """
    print(f"    {len(needs)} requirements so far", file=sys.stderr, flush=True)
    install(needs, folder)
    further = set()
    for need in map(Requirement, needs):
        for package in metadata.distributions(name=need.name, path=[str(folder)]):
            further |= on_windows(package.requires or [], need.extras)
    if further <= needs:
        return files_under(folder, SPARE)
    shutil.rmtree(folder)  # a new need may rule out a version that we have
    return fetch(needs | further, folder)


def install(needs: set[str], folder: Path) -> None:
    command: list[str | Path] = [sys.executable, "-P", "-m", "pip", "install", "--target", folder]
    command += ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    command += ["--no-deps", "--no-compile", "--no-user", "--quiet", *sorted(needs)]
    if not run_in_view(command):
        raise OSError(
            "pip could not download the Python packages, for the reason above. "
            "Check the network, and that each dependency has a wheel for Windows."
        )
