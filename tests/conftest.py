"""Settings for every test."""

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, however slow or busy the computer is.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def own_save(tmp_path, monkeypatch):
    """Where the Descent saves by default: never the real data folder of whoever runs the tests."""
    path = tmp_path / "data" / "descent.json"
    monkeypatch.setattr("sketches.quest.descent.saves.default_path", lambda: path)
    return path
