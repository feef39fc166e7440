"""A short form of the changes of level in benchmarks/soak/windows.py."""

import pytest

from benchmarks.soak import windows
from tests.window.game_window import QUICK_JAVA


@pytest.mark.parametrize("mode", ["Key Master", "The Descent"])
def test_changes_of_level_do_not_fill_the_java_heap(desktop, mode, monkeypatch):
    monkeypatch.setattr(desktop, "env", desktop.env | QUICK_JAVA)
    seen = windows.level_changes(desktop, mode, changes=12)
    assert len(seen["changed_at"]) == 12
    assert seen["memory"][-1]["heap"] < 1.5 * seen["memory"][2]["heap"]
