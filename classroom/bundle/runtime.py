"""Python, Java and py5 for Windows: fetch the packages, and pick what a game can use."""

import json
import os
import shutil
import sys
import tomllib
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement

from classroom import games
from classroom.setup import machine
from classroom.setup.environment import create_with_conda, run_in_view, say

Contents = dict[str, Path | bytes]  # for each name in the zip, a file to copy or the bytes to hold

DATA = Path(__file__).parent / "data"
PROJECT = "game-sketchbook"  # the name that pip knows us by
PYTHON = "3.12"
JAVA = 21
FOR_WINDOWS = {
    "CONDA_SUBDIR": "win-64",
    "CONDA_OVERRIDE_WIN": "10",
    "CONDA_ADD_PIP_AS_PYTHON_DEPENDENCY": "false",  # to install pip, conda would run python.exe
    "CONDA_REGISTER_ENVS": "false",  # this environment is gone in a minute
}
NOT_NEEDED = ("pip", "setuptools", "wheel", "packaging", "symlink-exe-runtime", "vcomp14")
PYTHON_SPARE = (
    *("info/*", "etc/*", "include/*", "libs/*", "Scripts/*", "Tools/*", "Library/include/*"),
    *("Library/share/*", "Library/bin/*.exe", "*.pdb", "*.lib", "*.pc", "*.pl", "*.sh", "*.cmake"),
    *("Lib/test/*", "Lib/idlelib/*", "Lib/ensurepip/*", "DLLs/_test*", "*api-ms-win-*"),
    # Additions to Tcl that tkinter does not use. They come without their licences.
    *(f"Library/lib/{name}*" for name in ("itcl", "tdbc", "thread", "sqlite", "nmake")),
)
JAVA_SPARE = ("jmods/*", "include/*", "lib/src.zip", "lib/ct.sym", "*.lib")
JAVA_MODULES = (
    "java.se",  # all of standard Java: windows, pictures, sound, the network
    "jdk.unsupported",  # for OpenGL
    "jdk.zipfs",  # for JPype, which looks inside jars
    "jdk.crypto.ec",  # for loading from https addresses
    "jdk.crypto.mscapi",  # for Windows' own certificates and random numbers
    "jdk.charsets",  # for Windows in every language
    "jdk.accessibility",  # without it, no window opens where a screen reader is set up
)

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
WHEELS_SPARE = (
    *("bin/*", "Scripts/*", "*/direct_url.json"),  # these hold paths of this computer
    *("numpy/*tests/*", "numpy/f2py/*", "*.pyi", "*.lib", "*.chm"),
    *("pythonwin/*", "adodbapi/*", "isapi/*", "win32*/[Dd]emos/*", "win32*/test/*"),
    *(f"py5/natives/{system}-*" for system in ("linux", "macosx", "android", "freebsd")),
    *(f"py5/jars/{kind}/*" for kind in ("pdf", "svg", "dxf")),  # these only write such files
)


class Package(NamedTuple):
    """One conda package, as unpacked in the tool's cache.

    Files are taken from there, because installing writes this computer's paths into some.
    """

    name: str
    version: str
    licence: str
    folder: Path


def files_under(folder: Path, leaving_out: Sequence[str] = ()) -> Contents:
    """A folder's files, except those whose names fit a pattern such as "*.pdb" or "docs/*"."""
    files = {file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*"))}
    unwanted = ["*__pycache__/*", *leaving_out]
    return {
        name: file
        for name, file in files.items()
        if file.is_file() and not any(fnmatchcase(name, pattern) for pattern in unwanted)
    }


def inside(folder: str, contents: Contents) -> Contents:
    """The same contents, moved into a folder of the zip."""
    return {f"{folder}/{name}": item for name, item in contents.items()}


def windows_text(text: str) -> bytes:
    """Text with Windows' line ends. Without them, a .bat file's `goto` can lose its place."""
    return "".join(f"{line}\r\n" for line in text.splitlines()).encode()


def fetch_packages(prefix: Path) -> list[Package]:
    if create_with_conda(prefix, [f"python={PYTHON}", f"openjdk={JAVA}"], os.environ | FOR_WINDOWS):
        records = sorted(prefix.glob("conda-meta/*.json"))
        return [each for each in map(read_package, records) if each.name not in NOT_NEEDED]
    raise OSError("Python and Java could not be downloaded. Check the network, then try again.")


def read_package(record: Path) -> Package:
    about = json.loads(record.read_bytes())
    folder = Path(about["link"]["source"])
    return Package(about["name"], about["version"], about.get("license", ""), folder)


def python_files(packages: list[Package]) -> Contents:
    """Python, and the libraries that it needs, the Visual C++ runtime among them."""
    files: Contents = {}
    for package in packages:
        if package.name != "openjdk":
            files |= files_under(package.folder, PYTHON_SPARE)
    # Beside python.exe, a DLL is found first, whatever else the computer has.
    return {name.removeprefix("Library/bin/"): file for name, file in files.items()}


def java_files(packages: list[Package], output: Path) -> Contents:
    """Java without its compiler and tools if jlink can take them out, or else all of it."""
    (package,) = [each for each in packages if each.name == "openjdk"]
    jdk = package.folder / "Library" / "lib" / "jvm"
    if jlink := find_jlink(jdk):
        command: list[str | Path] = [jlink, "--module-path", jdk / "jmods", "--output", output]
        command += ["--add-modules", ",".join(JAVA_MODULES), "--no-header-files", "--no-man-pages"]
        if run_in_view(command):
            return files_under(output, JAVA_SPARE)
    say(f"The zip will be larger, because Java {JAVA}'s jlink tool does not work here.")
    return files_under(jdk, JAVA_SPARE)


def find_jlink(windows_jdk: Path) -> Path | None:
    """A jlink that runs on this computer. It can trim Java for any system, of its own version."""
    if machine.WINDOWS:
        return windows_jdk / "bin" / "jlink.exe"
    for home in machine.java_homes(Path(sys.prefix)):
        java = machine.read_java(home)
        if java and java.version == JAVA and (home / "bin" / "jlink").is_file():
            return home / "bin" / "jlink"
    return None


def project_file(name: str) -> Path | None:
    """A file that a download of the project has, but an installed wheel does not."""
    file = games.ROOT / name
    return file if file.is_file() and (games.ROOT / "run.py").is_file() else None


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


def fetch_wheels(needs: set[str], folder: Path) -> Contents:
    """Install what is needed, then what that needs, and so on until nothing is missing.

    pip could follow the needs itself, but it would judge their conditions by this computer.
    On a Mac it would look for py5's Mac-only packages, and never for the Windows-only ones.
    """
    say(f"{len(needs)} requirements so far")
    install(needs, folder)
    further = set()
    for need in map(Requirement, needs):
        for package in metadata.distributions(name=need.name, path=[str(folder)]):
            further |= on_windows(package.requires or [], need.extras)
    if further <= needs:
        return files_under(folder, WHEELS_SPARE)
    shutil.rmtree(folder)  # a new need may rule out a version that we have
    return fetch_wheels(needs | further, folder)


def install(needs: set[str], folder: Path) -> None:
    command: list[str | Path] = [sys.executable, "-P", "-m", "pip", "install", "--target", folder]
    command += ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    command += ["--no-deps", "--no-compile", "--no-user", "--quiet", *sorted(needs)]
    if not run_in_view(command):
        raise OSError(
            "pip could not download the Python packages, for the reason above. "
            "Check the network, and that each dependency has a wheel for Windows."
        )
