"""A small copy of the project, with stand-ins for conda, pip and Java: no network is used."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.window.desktop import PATIENCE, ROOT, wait_until

WINDOWS = sys.platform == "win32"
WINDOWS_NEEDS = "SYSTEMROOT", "COMSPEC", "PATHEXT"
IN_A_GROUP = {
    "process_group": 0,
    "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
}
no_signals = pytest.mark.skipif(WINDOWS, reason="Windows cannot send a signal to just one program")
CTRL_C = pytest.param("ctrl-c", marks=no_signals)

# Each stand-in notes its call, then hangs or fails if a file in the project tells it to.
STAND_IN = """\
import os, pathlib, shutil, sys, time
name = {name!r}
try:
    with open("calls", "a", encoding="utf-8") as calls:
        print(name, *sys.argv[1:], file=calls)
    while os.path.exists(name + ".hangs"):
        time.sleep(0.02)
except KeyboardInterrupt:
    sys.exit(1)
if os.path.exists(name + ".fails"):
    sys.exit(name + " went wrong")
print(name, "is making progress")
if name != "pip":
    import venv
    prefix = pathlib.Path(sys.argv[sys.argv.index("--prefix") + 1])
    prefix.mkdir()  # like conda, refuse a folder that is already there
    venv.create(prefix, symlinks=os.name != "nt")
    shutil.copytree({java!r}, prefix / "lib" / "jvm")
"""

VENV_WITH_NO_PIP = """\
import os, sys
del sys.path[0]  # or this file would import itself
import venv
venv.create(sys.argv[1], symlinks=os.name != "nt")
"""

GAME = """\
import json, os, pathlib, sys, time
print(json.dumps({"argv": sys.argv[1:], "cwd": os.getcwd(), "prefix": sys.prefix,
                  "java": os.environ.get("JAVA_HOME")}), flush=True)
if "stay" in sys.argv:
    pathlib.Path("playing").touch()
    time.sleep(600)
sys.exit(2 if "bad" in sys.argv else 0)
"""


def make_java(home, version="21.0.4", headless=False):
    """The files by which a Java is known."""
    for file in ["bin/java"] if headless else ["bin/java", "lib/libawt_xawt.so"]:
        (home / file).parent.mkdir(parents=True, exist_ok=True)
        (home / file).touch(mode=0o755)
    (home / "release").write_text(f'IMPLEMENTOR="Us"\nJAVA_VERSION="{version}"\n')
    return home


class Project:
    """The real run.py in a folder with a space in its name, and a game called demo."""

    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "my games"
        self.env = {"PATH": str(folder / "bin"), "HOME": str(folder), "USERPROFILE": str(folder)}
        self.env |= {name: os.environ[name] for name in WINDOWS_NEEDS if WINDOWS}
        self.started = []
        for name in ("run.py", "pyproject.toml", "environment.yml"):
            self.write(name, (ROOT / name).read_text(encoding="utf-8"))
        unused = shutil.ignore_patterns("assignments", "exercises", "notebooks", "mark", "testing")
        for package in ("classroom", "lib", "sketches/common/backstage"):
            shutil.copytree(ROOT / package, self.root / package, ignore=unused)
        self.write("sketches/demo/demo.py", GAME)
        self.write("sketches/common/options.py", "")
        self.write("tests/__init__.py")
        # `python -m` looks in the working folder first, so these hide the real ones.
        self.write("pip.py", STAND_IN.format(name="pip", java=""))
        self.write("pytest.py", GAME)
        self.write("venv.py", VENV_WITH_NO_PIP)
        self.java = make_java(folder / "java")
        (folder / "bin").mkdir()
        self.add_tool("micromamba")

    def write(self, name, text=""):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def add_tool(self, name):
        script = self.folder / f"{name}.py"
        script.write_text(STAND_IN.format(name=name, java=str(self.java)), encoding="utf-8")
        self.env["PYTHON"] = sys.executable
        if WINDOWS:
            tool = self.folder / "bin" / f"{name}.cmd"
            tool.write_text(f'@"%PYTHON%" "%~dp0../{name}.py" %*\n')
        else:
            tool = self.folder / "bin" / name
            tool.write_text(f'#!/bin/sh\nexec "$PYTHON" "{script}" "$@"\n')
        tool.chmod(0o755)
        return tool

    def start(self, *arguments):
        """Start run.py from outside the project, as a terminal would: in a group of its own."""
        process = subprocess.Popen(
            [sys.executable, self.root / "run.py", *arguments],
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **{} if WINDOWS else IN_A_GROUP,
        )
        self.started.append(process)
        return process

    def run(self, *arguments):
        return finish(self.start(*arguments))

    def calls(self):
        """The stand-ins' calls so far, each as one line."""
        log = self.root / "calls"
        return log.read_text("utf-8").splitlines() if log.exists() else []

    def tools_called(self):
        return [call.split()[0] for call in self.calls()]

    def start_and_hang_in(self, tool, *extras):
        """Start set-up, and return once it is inside this tool."""
        self.write(f"{tool}.hangs")
        before = len(self.calls())
        process = self.start("setup", *extras)
        wait_until(lambda: tool in self.tools_called()[before:], tool)
        return process

    def release(self, tool):
        (self.root / f"{tool}.hangs").unlink()


def stop(process, how="kill"):
    """End a program and all that it has started, with Ctrl-C or with no warning."""
    if not WINDOWS:
        os.killpg(process.pid, signal.SIGINT if how == "ctrl-c" else signal.SIGKILL)
    else:
        first = psutil.Process(process.pid)
        for each in first, *first.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                each.kill()
    return finish(process)


def finish(process):
    out, err = process.communicate(timeout=PATIENCE)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    yield project
    for process in project.started:
        if process.returncode is None:
            stop(process)
