"""`sketchbook doctor`: try each thing that the games need, and say how to fix what fails.

A probe really uses the thing. A broken Java or graphics driver can crash or hang whoever tries
it, so each probe runs in a Python of its own, with a time limit.
"""

import argparse
import importlib.metadata
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from classroom import ROOT
from classroom.setup import machine
from sketches.common.backstage.crashes import exit_at_once

TIME_LIMIT = 45  # seconds for one probe, on a slow computer
FOUND = "found: "  # starts a probe's answer, to tell it from whatever Java prints
PREFIX = Path(sys.prefix)

NEEDS = {"Java": "Python", "Display": "Java", "OpenGL": "Display", "Sound": "Java"}
FIXES = {
    "Python": "Run `python run.py setup`. If that does nothing, delete .sketchbook first.\n"
    "In an environment of your own, install the project again with pip.",
    "Java": "Java must be built for the same processor as Python. This command installs one:\n"
    f"    {machine.java_installer(PREFIX)}\n"
    "Then unset JAVA_HOME or set it to the new folder.",
    "Display": "Start from a terminal on the desktop. On Debian or Ubuntu, Java also needs the\n"
    "packages libxext6, libxi6, libxrender1 and libxtst6.",
    "OpenGL": "Update the graphics driver. On Debian or Ubuntu, install libgl1, libgl1-mesa-dri\n"
    "and libglx-mesa0. Collectibles is in 2D, and plays without OpenGL.",
    "Sound": "The games play silently. For sound, plug in speakers or headphones and choose them\n"
    "in the system's settings. On Debian or Ubuntu, also install libasound2-plugins.",
}


def probe_python() -> str:
    for package in ("numpy", "PIL", "platformdirs", "psutil", "jpype", "py5_tools"):
        importlib.import_module(package)
    py5_version = importlib.metadata.version("py5")
    return f"{platform.python_version()} with py5 {py5_version}, at {sys.executable}"


def probe_java() -> str:
    import jpype

    jpype.startJVM()
    ask = jpype.JClass("java.lang.System").getProperty
    return f"{ask('java.version')}, at {ask('java.home')}"


def probe_window(renderer: str) -> str:
    """Open a small window, and answer from inside draw(): on macOS run_sketch() never returns."""
    import py5
    from jpype import JClass

    class Probe(py5.Sketch):
        def settings(self) -> None:
            self.size(200, 200, getattr(py5, renderer))

        def draw(self) -> None:
            self.background(0)
            if renderer == "P3D":
                card = JClass("processing.opengl.PGraphicsOpenGL").OPENGL_RENDERER
                answer(f"a 3D window opened, on {card}")
            answer("a window opened")

    Probe().run_sketch(block=True)  # type: ignore[no-untyped-call]
    raise RuntimeError("the window closed before it had drawn")


def probe_sound() -> str:
    import jpype

    from sketches.common.sound import open_clip

    jpype.startJVM()
    if open_clip(bytes(2000)) is None:  # a moment of silence
        sys.exit("Java found no sound device that it can use")
    return "a sound device opened"


PROBES: dict[str, Callable[[], str]] = {
    "Python": probe_python,
    "Java": probe_java,
    "Display": lambda: probe_window("JAVA2D"),
    "OpenGL": lambda: probe_window("P3D"),
    "Sound": probe_sound,
}


def answer(finding: str) -> None:
    """Give a probe's answer, and end its Python without waiting for Java."""
    print(f"\n{FOUND}{finding}")
    exit_at_once(0)


def run_probe(name: str) -> tuple[bool, str]:
    """Whether the probe worked, and what it found or why it failed."""
    env = machine.importing_from(ROOT, machine.variables_with_java(PREFIX))
    with tempfile.TemporaryDirectory() as folder:  # a Java that crashes leaves a log behind
        try:
            done = subprocess.run(
                [sys.executable, "-X", "utf8", "-m", "classroom.setup.doctor", name],
                cwd=folder,
                env=env,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=TIME_LIMIT,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return False, f"no answer after {TIME_LIMIT} seconds"
    if FOUND in done.stdout and done.returncode == 0:
        return True, done.stdout.rpartition(FOUND)[2].strip()
    # The reason is the last line of the errors that is not an indented part of a traceback.
    reasons = [line for line in done.stderr.splitlines() if line[:1].strip()]
    return False, reasons[-1] if reasons else f"it stopped with code {done.returncode}"


def examine(name: str, working: set[str]) -> tuple[str, str]:
    """The verdict, and what to say about the thing: if it does not work, the fault and the fix."""
    if name == "Display" and (problem := machine.display_problem()):
        return "PROBLEM", problem  # this much can be told without Java
    if name in NEEDS and NEEDS[name] not in working:
        return "not tried", f"it needs {NEEDS[name]} to be ok"
    if name == "Java" and (problem := machine.java_problem(machine.find_java(PREFIX), PREFIX)):
        return "PROBLEM", problem
    works, finding = run_probe(name)
    if works:
        return "ok", finding
    return "none" if name == "Sound" else "PROBLEM", f"{finding}\n{FIXES[name]}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Two small windows open for a moment. The games also work without sound."


def run(args: argparse.Namespace) -> int:
    working: set[str] = set()
    for name in PROBES:
        verdict, words = examine(name, working)
        if verdict == "ok":
            working.add(name)
        print(f"{name:<9}{verdict:<11}" + words.replace("\n", "\n" + " " * 20), flush=True)
    return 0 if working >= set(PROBES) - {"Sound"} else 1


if __name__ == "__main__":
    answer(PROBES[sys.argv[1]]())
