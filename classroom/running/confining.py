"""Keep someone else's code from changing files, starting programs and using the network.

Python's audit hook does this on every system, but only for Python's own functions. On Linux,
Landlock also protects the files from Java and from everything else.
"""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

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


def confine(folder: Path) -> None:
    """From now on, write only in this folder. Call this before any thread is started."""
    if sys.platform == "linux":
        lock_the_land(folder)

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


def lock_the_land(folder: Path) -> None:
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
