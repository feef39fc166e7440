"""Run someone else's code in a copy of its folder, and keep it from changing other files,
starting programs and using the network.

Python's audit hook does this on every system, but only for Python's own functions. On Linux,
Landlock also protects the files from Java and from everything else.
"""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from classroom.running.advice import ForbiddenError

# All that Python, Java and OpenGL need. Any other variable may hold a password.
NEEDED_VARIABLES = re.compile(
    r"PATH|PATHEXT|JAVA_HOME|PYTHONHOME|DISPLAY|LANG|LC_\w+|TZ|(DY)?LD_LIBRARY_PATH|PULSE_SERVER"
    r"|SYSTEMROOT|SYSTEMDRIVE|WINDIR|PROGRAMFILES|NUMBER_OF_PROCESSORS|PROCESSOR_ARCHITECTURE"
    r"|(LIBGL|MESA|DRI|GALLIUM|__GL|__GLX|FONTCONFIG)_\w+|XDG_RUNTIME_DIR"
)
HOMES = "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"
DEVICES = "null", "dri", "nvidia*", "dxg", "snd"  # in /dev: a graphics card is written to

# For each of Python's audit events that changes a file: which of its arguments are paths.
CHANGES = dict.fromkeys(["os.rename", "os.link", "shutil.move"], (0, 1)) | {"os.symlink": (1,)}
CHANGES |= dict.fromkeys(["os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.utime"], (0,))
CHANGES |= dict.fromkeys(["os.chmod", "os.chown", "os.chflags"], (0,))
CHANGES |= dict.fromkeys(["os.setxattr", "os.removexattr"], (0,))
CHANGES |= {"shutil.rmtree": (0,), "sqlite3.connect": (0,), "_winapi.CopyFile2": (1,)}
STARTS = re.compile(
    r"subprocess\.|_posixsubprocess\.|_winapi\.CreateProcess|webbrowser\.|pty\."
    r"|os\.(system|exec|spawn|posix_spawn|fork|startfile|kill)|winreg\.(Set|Create|Delete|Save)"
)
CONNECTS = re.compile(r"socket\.(connect|bind|send|getaddrinfo|gethostby|getnameinfo)")
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

is_trusting = False


def safe_variables(variables: Mapping[str, str], folder: Path) -> dict[str, str]:
    """The environment for confined code. Its home is its own temporary folder."""
    kept = {name: value for name, value in variables.items() if NEEDED_VARIABLES.fullmatch(name)}
    screen_key = variables.get("XAUTHORITY") or os.path.expanduser("~/.Xauthority")  # noqa: PTH111
    places = dict.fromkeys([*HOMES, "TMPDIR", "TEMP", "TMP"], str(folder))
    return kept | places | {"XAUTHORITY": screen_key}


def temporary_files_of_java() -> list[Any]:
    """The options that make Java keep its own files where Python keeps them."""
    # On Windows Java reads TMP by itself, and an accent in an option would arrive garbled.
    folder = [] if sys.platform == "win32" else [f"-Djava.io.tmpdir={tempfile.gettempdir()}"]
    return [*folder, "-XX:-UsePerfData"]


def confine(folder: Path) -> None:
    """From now on, write only in this folder. Call this before any thread is started."""
    if sys.platform == "linux":
        use_landlock(folder)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            # With an open folder, a name could be changed in it without its whole path.
            if arguments[2] & WRITING or (arguments[1] is None and is_a_folder(arguments[0])):
                refuse_if_outside(arguments[0], folder)
        elif event in CHANGES:
            for index in CHANGES[event]:
                refuse_if_outside(arguments[index], folder)
        elif STARTS.match(event) and not is_trusting and (event, arguments[:1]) != END_OF_CHILD:
            raise ForbiddenError("start or stop another program")
        elif CONNECTS.match(event):
            raise ForbiddenError("use the network")

    sys.addaudithook(audit)


END_OF_CHILD = "os.killpg", (0,)  # which is how we end ourselves


@contextmanager
def trusting() -> Iterator[None]:
    """For py5's own start, which may ask other programs about this computer."""
    global is_trusting
    is_trusting = True
    try:
        yield
    finally:
        is_trusting = False


def is_a_folder(path: Any) -> bool:
    return not isinstance(path, int) and Path(os.fsdecode(path)).is_dir()


def refuse_if_outside(path: Any, folder: Path) -> None:
    if isinstance(path, int) or is_trusting:  # a number is a file that is open already
        return
    name = os.fsdecode(path)
    if name != os.devnull and not Path(name.removeprefix("file:")).resolve().is_relative_to(folder):
        raise ForbiddenError(f"change {name}, which is outside its own folder")


def use_landlock(folder: Path) -> None:
    try:
        from landlock import FSAccess, LandlockError, Ruleset
    except ImportError:  # a hand-out does not have it, and runs only its own student's code
        return
    with suppress(LandlockError):  # Linux before 5.13, or with Landlock switched off
        reading = FSAccess.READ_FILE | FSAccess.READ_DIR | FSAccess.EXECUTE
        rules = Ruleset(FSAccess.all() & ~reading)
        rules.allow(folder)
        for device in (path for name in DEVICES for path in Path("/dev").glob(name)):
            rules.allow(device, rules=FSAccess.all_file() & ~reading)
        rules.apply()


# The folder may be someone's whole desktop, so what is past these limits is only linked to.
MOST_BYTES, MOST_FILES = 50_000_000, 1000
LEFT_OUT = "__pycache__", "venv"


class Copy(NamedTuple):
    """A folder to make for someone's code to run in."""

    program: str  # the name of the file to run
    files: Mapping[str, bytes]
    source: Path | None = None  # where all the other files are copied from

    def make(self, folder: Path) -> Path:
        for name, data in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        if self.source:
            copy_the_rest(self.source, folder)
        return folder / self.program


def copy_the_rest(source: Path, target: Path) -> None:
    size = count = 0
    folders = [source]
    for folder in folders:  # the nearest first, since an answer is likeliest to use those
        for path in sorted(folder.iterdir()):
            copy, count = target / path.relative_to(source), count + 1
            if path.name.startswith(".") or path.name in LEFT_OUT or copy.is_file():
                continue
            with suppress(OSError):  # the answer could not have read it either
                has_room = count <= MOST_FILES and size + path.stat().st_size <= MOST_BYTES
                if has_room and path.is_file():
                    size += path.stat().st_size
                    shutil.copyfile(path, copy)
                elif has_room and not path.is_symlink() and not target.is_relative_to(path):
                    next(path.iterdir(), None)  # this fails for a folder that cannot be read
                    copy.mkdir(exist_ok=True)
                    folders.append(path)
                else:
                    copy.symlink_to(path)
