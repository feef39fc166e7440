"""The `tour` fixture: all the games are played once, and many tests read what was seen."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.promises.commands import RELEASED, sketchbook
from tests.window.conftest import desktop, pytest_collection_modifyitems  # noqa: F401 - for pytest
from tests.window.desktop import PATIENCE
from tests.window.game_window import QUICK_JAVA


@pytest.fixture(scope="session")
def tour(desktop, tmp_path_factory):  # noqa: F811
    """What tour.py saw in today's games, with a village and models kept from the release."""
    copy = tmp_path_factory.mktemp("tour")
    sketchbook("copy", copy).check_returncode()
    shutil.copytree(RELEASED, copy, dirs_exist_ok=True)
    # Two changes such as a class makes, which show that these are the files that the games read.
    edit(copy / "sketches/quest/data/village.txt", "TT........:", "TT.T......:")
    edit(copy / "sketches/common/data/models.txt", "*", "v")
    shutil.copy(Path(__file__).with_name("tour.py"), copy)
    played = subprocess.run(
        [sys.executable, "tour.py"],
        cwd=copy,
        env=desktop.env | QUICK_JAVA | {"PYTHONPATH": str(copy)},
        capture_output=True,
        text=True,
        timeout=8 * PATIENCE,
        check=False,
    )
    if played.returncode != 0:
        pytest.fail(played.stdout + played.stderr, pytrace=False)
    return json.loads((copy / "tour.json").read_text(encoding="utf-8"))


def edit(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
