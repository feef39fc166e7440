"""The fourth game, exactly as docs/your-own-game.md prints it."""

import re
import shutil
from itertools import pairwise
from unittest import mock

import pytest

from classroom import cli
from lib.palette import GOLD
from tests.window.desktop import ROOT, wait_until
from tests.window.test_games import pixels_of

ARROWS = {(0, -1): "Left", (0, 1): "Right", (-1, 0): "Up", (1, 0): "Down"}


@pytest.fixture
def sketch(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/your-own-game.md").read_text(), re.S)
    shutil.copytree(ROOT / "lib", tmp_path / "lib")
    file = tmp_path / "sketches/treasure/treasure.py"
    file.parent.mkdir(parents=True)
    file.write_text(code)
    return file


def test_real_keys_pick_up_every_coin(desktop, sketch):
    game = {"__file__": str(sketch), "__name__": "treasure"}
    with mock.patch.dict("sys.modules", py5=mock.Mock()), mock.patch("sys.path", []):
        exec(sketch.read_text(), game)
    stops = [(thing.posy, thing.posx) for thing in [game["player"], *game["coins"]]]
    window = desktop.launch(sketch)
    assert pixels_of(window.picture(), GOLD) > 100 * len(game["coins"])
    for start, goal in pairwise(stops):
        steps = pairwise(game["maze"].solve(start, goal))
        keys = [ARROWS[row2 - row, col2 - col] for (row, col), (row2, col2) in steps]
        desktop.xdotool("key", "--delay", 30, *keys)
    wait_until(lambda: pixels_of(window.picture(), GOLD) == 0, "the last coin to go")
    ended = window.close()
    assert (ended.returncode, ended.stderr) == (0, "")


def test_the_new_3d_sketch_opens_and_closes_with_nothing_printed(desktop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(desktop.env, "PYTHONPATH", str(ROOT))
    assert cli.main(["new", "garden", "--3d"]) == 0
    ended = desktop.launch(next(tmp_path.rglob("garden.py")), cwd=tmp_path).close()
    assert (ended.returncode, ended.stderr) == (0, "")
