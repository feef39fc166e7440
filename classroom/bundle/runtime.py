"""Python and Java for Windows: fetch conda-forge's packages, and pick what a game can use."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from classroom.bundle.archive import Contents, files_under
from classroom.setup import machine
from classroom.setup.environment import run_in_view, say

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


@dataclass(frozen=True)
class Package:
    """One conda package, as unpacked in the tool's cache.

    Files are taken from there, because installing writes this computer's paths into some.
    """

    name: str
    version: str
    licence: str
    folder: Path


def fetch(tools: list[Path], prefix: Path) -> list[Package]:
    """Download the packages with the first tool that works."""
    for tool in tools:
        command: list[str | Path] = [tool, "create", "--prefix", prefix / tool.stem]
        command += ["--override-channels", "--channel", "conda-forge"]
        command += [f"python={PYTHON}", f"openjdk={JAVA}"]
        if run_in_view(command, os.environ | FOR_WINDOWS):
            records = sorted((prefix / tool.stem).glob("conda-meta/*.json"))
            return [each for each in map(read_package, records) if each.name not in NOT_NEEDED]
        say(f"{tool.stem} failed, for the reason above.")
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
