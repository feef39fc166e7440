"""`sketchbook new`."""

import re
import subprocess
import sys

import pytest

from classroom import cli, games

PAGE = (games.ROOT / "docs/your-own-game.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_in_the_project_it_writes_the_game_that_the_manual_prints(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "ROOT", tmp_path.resolve())
    (tmp_path / "sketches").mkdir()
    assert cli.main(["new", "treasure"]) == 0
    (printed,) = re.findall(r"(?s)```python\n(.*?)```", PAGE)
    assert printed in games.sketch_file("treasure").read_text()


def test_a_new_bot_is_the_wall_follower_and_never_replaces_a_file(tmp_path):
    assert cli.main(["new", "mine", "--bot"]) == 0
    assert "right hand on the wall" in (tmp_path / "mine.py").read_text()
    (tmp_path / "mine.py").write_text("my work")
    assert cli.main(["new", "mine.py", "--bot"]) == 2
    assert (tmp_path / "mine.py").read_text() == "my work"


@pytest.mark.parametrize("name", ["mine", "random", "../up", "my game", "2048"])
def test_a_name_that_is_taken_or_unusable_is_refused(name, tmp_path, capsys):
    (tmp_path / "mine").mkdir()
    assert cli.main(["new", name]) == 2
    assert name in capsys.readouterr().err
    assert [path.name for path in tmp_path.rglob("*")] == ["mine"]


PLAY_A_COPY = """
import sys
from tests.games import playing
playing.SKETCHES = playing.Path(sys.argv[1]).resolve()
original = f"sketches.{sys.argv[2]}"
for name in [name for name in sys.modules if name.startswith(original)]:
    del sys.modules[name]
session = playing.start("gems", "play")
playing.wait(session, 0.1)
assert original not in sys.modules
print(session.sketch["TITLE"], session.timed_mode.race.name, len(playing.drawn(session)) > 0)
"""


@pytest.mark.parametrize("game", ["collectibles", "keymaster", "quest"])
def test_a_copy_of_a_game_uses_only_its_own_files_and_best_times(game, tmp_path):
    assert cli.main(["new", "gems", "--from", game]) == 0
    command = [sys.executable, "-c", PLAY_A_COPY, tmp_path, game]
    done = subprocess.run(command, cwd=games.ROOT, capture_output=True, text=True, check=False)
    assert re.fullmatch(r"Gems Gems, .* True\n", done.stdout), done.stderr


def test_a_copy_cannot_have_the_name_of_one_of_its_files(capsys):
    assert cli.main(["new", "rules", "--from", "quest"]) == 2
    assert "choose another name" in capsys.readouterr().err
