"""A sketch looks the same in py5 itself, in a test and in the marker."""

import pickle
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from classroom.running.runner import WINDOW, Child
from classroom.running.screen import variables_for_a_window

pytestmark = pytest.mark.window

EXAMPLES = Path(__file__).parent / "examples"
RUNNER = ["-m", "py5_tools.tools.run_sketch"]
EDGE_PIXELS = 10  # where paint builds up in OpenGL, an edge may be rounded the other way
MORE_FRAMES = 7  # finish.py saves the eighth


def in_py5(file, runner, picture):
    env = variables_for_a_window() | {
        "REAL_PICTURE": str(picture),
        "TMPDIR": str(picture.parent),
        "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:-UsePerfData",
    }
    command = [sys.executable, "-B", *runner, file]
    subprocess.run(command, cwd=EXAMPLES, env=env, check=True, timeout=60)
    return np.asarray(Image.open(picture).convert("RGB"))


def in_the_marker(file):
    job = "tests.testing.postponed:pictures"
    with closing(Child(job, file, [MORE_FRAMES], WINDOW)) as child:
        return pickle.loads(child.receive(120) or pytest.fail(child.ending().reason))


@pytest.mark.parametrize("name", ["imported_java2d", "module_p2d", "class_p3d", "static"])
def test_a_sketch_shows_the_picture_that_py5_shows(name, tmp_path):
    file = EXAMPLES / f"{name}.py"
    real = in_py5(file, [] if name.endswith(("p2d", "p3d")) else RUNNER, tmp_path / "real.png")
    pictures = in_the_marker(file)
    for way, picture in pictures.items():
        Image.fromarray(picture).save(tmp_path / f"{way}.png")  # to look at after a failure
    wrong = {way: int((picture != real).any(axis=2).sum()) for way, picture in pictures.items()}
    assert max(wrong.values()) <= (EDGE_PIXELS if name == "module_p2d" else 0), wrong
