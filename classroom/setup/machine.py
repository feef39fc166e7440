"""Can this computer show a py5 window? If not, say why and what to do.

py5 needs Java and a display, and its own errors about them mislead. These checks use only the
standard library and start no program, so they can run before every game.

A `prefix` is the folder of a Python environment, as in `sys.prefix`.
"""

import ctypes
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

OLDEST_JAVA = 17
WINDOWS = sys.platform == "win32"
MACOS = sys.platform == "darwin"
USES_X11 = sys.platform not in ("win32", "darwin")


@dataclass(frozen=True)
class Java:
    """One installation of Java. A headless one cannot open windows."""

    home: Path
    version: int
    headless: bool

    @property
    def usable(self) -> bool:
        return self.version >= OLDEST_JAVA and not self.headless


def program(prefix: Path, name: str) -> Path:
    """Where an environment keeps a command, such as py5-run-sketch."""
    return prefix / "Scripts" / f"{name}.exe" if WINDOWS else prefix / "bin" / name


def importing_from(root: Path, env: dict[str, str]) -> dict[str, str]:
    """These environment variables, changed so that Python prefers the packages under `root`."""
    return env | {"PYTHONPATH": os.pathsep.join(filter(None, [str(root), env.get("PYTHONPATH")]))}


def hand_over(command: list[str], env: dict[str, str]) -> int:
    """Let another program take our place. It hears Ctrl-C, and its exit code is ours."""
    if not WINDOWS:
        os.execve(command[0], command, env)  # never returns
    signal.signal(signal.SIGINT, lambda *_: None)  # on Windows we must stay, and keep quiet
    return subprocess.call(command, env=env)


def read_java(home: Path) -> Java | None:
    """The Java in this folder, if there is one. Its files say enough, and running it is slow."""
    try:
        release = (home / "release").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
    version = re.search(r'^JAVA_VERSION="(?:1\.)?(\d+)', release, re.MULTILINE)  # 1.8 is Java 8
    if not version or not any(home.glob("bin/java*")):
        return None
    headless = USES_X11 and not (home / "lib" / "libawt_xawt.so").exists()
    return Java(home, int(version[1]), headless)


def java_homes(prefix: Path) -> Iterator[Path]:
    """The folders that may hold a Java, the preferred ones first."""
    if chosen := os.environ.get("JAVA_HOME"):
        yield Path(chosen)
    yield from (prefix / "lib/jvm", prefix / "Library/lib/jvm", prefix / "Library")  # conda's
    for folder in (".jdk", ".jre"):  # py5-install-jdk's
        yield from homes_under(Path.home() / folder)
    yield from system_java_homes()


def system_java_homes() -> Iterator[Path]:
    """The Java on the PATH, then those in the places that installers use."""
    if command := shutil.which("java"):
        yield Path(command).resolve().parent.parent
    if WINDOWS:
        programs = Path(os.environ.get("PROGRAMFILES", "C:/Program Files"))
        for vendor in ("Eclipse Adoptium", "Java", "Microsoft", "Amazon Corretto", "Zulu"):
            yield from homes_under(programs / vendor)
    else:
        for folder in ("/usr/lib/jvm", "/usr/lib64/jvm", "/Library/Java/JavaVirtualMachines"):
            yield from homes_under(Path(folder))


def homes_under(folder: Path) -> list[Path]:
    """The folders inside this one. On macOS a Java's home is two levels further in."""
    return sorted([*folder.glob("*"), *folder.glob("*/Contents/Home")], reverse=True)


def find_java(prefix: Path) -> Java | None:
    """The first Java that py5 can use; failing that the newest, so that its fault can be named.

    py5 does not look in all these places itself: give it the answer as JAVA_HOME.
    """
    found = [java for home in java_homes(prefix) if (java := read_java(home))]
    newest = max(found, key=lambda java: java.version, default=None)
    return next((java for java in found if java.usable), newest)


def variables_with_java(prefix: Path) -> dict[str, str]:
    """Our environment variables, with JAVA_HOME set to a Java that py5 can use if there is one."""
    java = find_java(prefix)
    return dict(os.environ) | ({"JAVA_HOME": str(java.home)} if java and java.usable else {})


def java_problem(java: Java | None, prefix: Path) -> str | None:
    """What is wrong with this Java and how to fix it, or None if all is well."""
    if java is None:
        fault = f"py5 needs Java {OLDEST_JAVA} or newer, and none was found."
    elif java.version < OLDEST_JAVA:
        fault = f"py5 needs Java {OLDEST_JAVA} or newer, but {java.home} is Java {java.version}."
    elif java.headless:
        fault = (
            f"The Java in {java.home} is headless: it cannot open a window.\n"
            f"Add the rest of it (on Debian or Ubuntu, the package openjdk-{java.version}-jre)."
        )
    else:
        return None
    return (
        f"{fault}\n"
        "This command puts a complete Java in your home folder, with no administrator's rights:\n"
        f"    {java_installer(prefix)}\n"
        'When it says "installed to", try again.\n'  # its exit code is 0 even when it fails
        "If you have a suitable Java elsewhere, set JAVA_HOME to its folder."
    )


def java_installer(prefix: Path) -> str:
    """The command that installs Java, written as it must be typed on this system."""
    installer = str(program(prefix, "py5-install-jdk"))
    if WINDOWS and " " in installer:
        return f'"{installer}"    (in PowerShell, put & and a space before it)'
    if MACOS:  # python.org's Python has no certificates for downloads, so lend it the system's
        return f"SSL_CERT_FILE=/etc/ssl/cert.pem {shlex.quote(installer)}"
    return installer if WINDOWS else shlex.quote(installer)


def processor_problem() -> str | None:
    """Why py5 cannot be installed for this kind of Python, or None if it can."""
    if sysconfig.get_platform() != "win-arm64":
        return None
    return (
        "This Python is built for Windows on ARM, and JPype, which py5 needs, is not.\n"
        'Get the "Windows installer (64-bit)" from python.org, not the ARM64 one, and run the\n'
        "same command with that Python. Windows 11 can run it on ARM."
    )


def display_problem() -> str | None:
    """Why no window can open here and how to fix it, or None if all is well."""
    if not USES_X11:
        return None
    display = os.environ.get("DISPLAY")
    if not display:
        fault = "DISPLAY is not set"
    elif not display_answers(display):
        fault = f"DISPLAY is {display}, which does not answer"
    else:
        return None
    return (
        f"There is no display to open a window on: {fault}.\n"
        "Start the game from a terminal on the desktop (Wayland needs XWayland), or use ssh -X.\n"
        "To run it with no visible window, put xvfb-run before the command. The tests need no "
        "display."
    )


def window_problem(prefix: Path) -> str:
    """Every reason why py5 could not open a window here. Empty if there is none."""
    problems = [java_problem(find_java(prefix), prefix), display_problem()]
    return "\n\n".join(problem for problem in problems if problem)


def display_answers(display: str) -> bool:
    """Knock at an X display in the way that Java will."""
    try:
        x11 = ctypes.CDLL("libX11.so.6")
    except OSError:
        return True  # We cannot tell, and Java may have its own copy of the library.
    x11.XOpenDisplay.restype = ctypes.c_void_p
    connection = x11.XOpenDisplay(os.fsencode(display))
    if connection:
        x11.XCloseDisplay(ctypes.c_void_p(connection))
    return bool(connection)
