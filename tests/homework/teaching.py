"""What a teacher and a student do by hand."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from classroom import ROOT
from classroom.setup import machine

CATCH = ROOT / "classroom/new/data/catch"
PACKAGES = sysconfig.get_path("purelib")
PRESS_F5 = "import runpy, sys; sys.path.append(sys.argv[1]); runpy.run_path('check_my_work.py')"


def write(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text, encoding="utf-8")


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")


def python_without(names, folder):
    """A Python with no packages. Even when it is shown PACKAGES, it cannot import these names."""
    venv.create(folder, symlinks=os.name != "nt")
    own_packages = sysconfig.get_path("purelib", "venv", vars={"base": folder})
    hiding = f"import sys; sys.modules.update(dict.fromkeys({names!r}))"
    write(own_packages, {"hidden.pth": hiding})
    return machine.program(folder, "python")


def check_my_work(thonny, folder):
    """As in Thonny, only this one process is told where the plug-ins are."""
    env = os.environ | machine.variables_with_java(Path(sys.prefix))
    env.pop("PYTHONPATH", None)
    command = [thonny, "-c", PRESS_F5, PACKAGES]
    return subprocess.check_output(command, cwd=folder, env=env, text=True, timeout=300)
