"""Short forms of the long runs in benchmarks/soak that need a window."""

import pytest

from benchmarks.soak import launches, windows


@pytest.mark.parametrize("mode", ["Collectibles", "The Descent"])  # one for each renderer
def test_random_keys_and_changes_of_focus_leave_no_key_stuck(desktop, mode):
    assert windows.random_keys(desktop, mode, seconds=8)["held"] == []


@pytest.mark.usefixtures("desktop")  # to skip where none can be made; the trial makes its own
def test_a_launch_draws_reports_and_quits():
    assert launches.launch("keymaster", seed=0) == []


@pytest.mark.parametrize("mode", ["Key Master", "The Descent"])
def test_changes_of_level_do_not_fill_the_java_heap(desktop, mode):
    seen = windows.level_changes(desktop, mode, changes=20)
    assert len(seen["changed_at"]) == 20
    assert seen["memory"][-1]["heap"] < 1.5 * seen["memory"][2]["heap"]
