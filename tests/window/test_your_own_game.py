"""The fourth game, exactly as docs/your-own-game.md prints it."""

import re
import shutil
from itertools import pairwise

import pytest
from PIL import Image

from classroom import cli
from lib.palette import GOLD
from tests.window.desktop import ROOT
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


def test_the_arrow_keys_pick_up_every_coin(play, sketch, capsys):
    game = play(sketch)
    stops = [(thing.posy, thing.posx) for thing in [game["player"], *game["coins"]]]
    assert pixels_of(Image.fromarray(game.pixels()), GOLD) > 100 * len(game["coins"])
    for start, goal in pairwise(stops):
        for (row, col), (row2, col2) in pairwise(game["maze"].solve(start, goal)):
            game.hold(ARROWS[row2 - row, col2 - col], frames=1)
    assert pixels_of(Image.fromarray(game.pixels()), GOLD) == 0
    assert game.find_text("You win!")
    game.tap("escape")
    assert (game.is_open, capsys.readouterr().out) == (False, "")


def test_the_new_3d_sketch_opens_and_closes_with_nothing_printed(desktop, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(desktop.env, "PYTHONPATH", str(ROOT))
    assert cli.main(["new", "garden", "--3d"]) == 0
    ended = desktop.launch(next(tmp_path.rglob("garden.py")), cwd=tmp_path).close()
    assert (ended.returncode, ended.stderr) == (0, "")
