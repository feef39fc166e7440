"""A short form of the changes of level in benchmarks/soak/windows.py."""

import pytest

from benchmarks.soak import windows
from tests.window.game_window import QUICK_JAVA


@pytest.mark.parametrize("mode", ["Key Master", "The Descent"])
def test_changes_of_level_do_not_fill_the_java_heap(desktop, mode, monkeypatch):
    monkeypatch.setattr(desktop, "env", desktop.env | QUICK_JAVA)
    seen = windows.level_changes(desktop, mode, changes=10)
    assert len(seen["changed_at"]) == 10
    # The heap rises and falls with the size of the level. Only a leak lifts its lowest point.
    heap = [sample["heap"] for sample in seen["memory"]]
    assert min(heap[5:]) < 1.25 * min(heap[:5]), heap
