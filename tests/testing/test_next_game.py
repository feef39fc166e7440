"""A sketch's next game begins in the process of its last one, and yet afresh."""

import pytest

from classroom import testing
from classroom.testing import SketchError

pytestmark = pytest.mark.window

SKETCH = """\
import os, sys, py5, helper
sys.runs = helper.runs = getattr(sys, "runs", 0) + getattr(helper, "runs", 0) + 1
process, luck, spoils = os.getpid(), py5.random_int(100), False
def settings():
    py5.size(*helper.SIZE, py5.P3D)
def draw():
    if spoils:
        py5.sphere_detail(3)
        py5.noise_detail(1)
        py5.hint(py5.DISABLE_DEPTH_TEST)
        py5.text_size(60)
        py5.no_fill()
        os.chdir("..")
        layer = py5.create_graphics(9, 9, py5.P2D)
        layer.begin_draw()
        py5.push()
        py5.begin_shape()
        1 / 0
    py5.text(str((py5.noise(0.3), os.path.exists("helper.py"))), 0, 12)
    py5.translate(60, 60)
    py5.sphere(30)
    py5.box(20)
py5.run_sketch()
"""


def test_the_next_game_is_afresh_even_after_a_crash_or_an_edit(tmp_path):
    (file := tmp_path / "sketch.py").write_text(SKETCH)
    (tmp_path / "helper.py").write_text("SIZE = 200, 120")
    with testing.play(file) as first:
        process, luck, picture = first["process"], first["luck"], first.pixels()
        first["spoils"] = True
        first.press("shift")
        with pytest.raises(SketchError, match="ZeroDivisionError"):
            first.frames()
    with testing.play(file) as second:
        assert (second["process"], second["luck"], second["sys"].runs) == (process, luck, 1)
        assert (second.held, second["is_key_pressed"], second["frame_count"]) == ([], False, 1)
        assert not second.picture_changed(picture)
        with pytest.raises(SketchError, match="has been closed"):
            first.frames()
    (tmp_path / "helper.py").write_text("SIZE = 300, 120")
    with testing.play(file) as third:
        assert third.pixels().shape == (120, 300, 3)


def test_a_sketch_finds_the_tests_packages_and_they_start_afresh_too(tmp_path, monkeypatch):
    for folder in "packages", "game":
        (tmp_path / folder).mkdir()
    (tmp_path / "packages/tally.py").write_text("runs = []")
    (file := tmp_path / "game/sketch.py").write_text("import tally\ntally.runs.append(1)\n")
    monkeypatch.syspath_prepend(tmp_path / "packages")
    for _ in range(2):
        with testing.play(file) as game:
            assert game["tally"].runs == [1]
