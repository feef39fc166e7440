"""Settings for every test."""

import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

# The tests start hundreds of Pythons. With this set, each would compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
DATA = tempfile.TemporaryDirectory()  # no game that a test starts may find real records
os.environ.update(XDG_DATA_HOME=DATA.name, WIN_PD_OVERRIDE_LOCAL_APPDATA=DATA.name)

# The same examples on every run, however slow or busy the computer is.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
# Hypothesis also tries the numbers and words that it finds in any of our modules that is loaded.
# Then the examples would depend on which tests ran before. It has no setting to turn that off.
providers.is_local_module_file = lambda path: False


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """The tests copy the project dozens of times, and need not survive a power cut."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def own_save(tmp_path, monkeypatch):
    """The Descent's save, beside the records: never in the data folder of whoever runs tests."""
    path = tmp_path / "data" / "descent.json"
    monkeypatch.setattr("lib.backstage.storage.data_folder", lambda: path.parent)
    return path
