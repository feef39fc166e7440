"""The `desktop` fixture: one private screen for all the tests that open a window."""

import os

import pytest

from tests.window.desktop import Desktop, missing
from tests.window.game_window import QUICK_JAVA


@pytest.hookimpl(tryfirst=True)  # before -m chooses among the tests
def pytest_collection_modifyitems(items):
    for item in items:
        if "desktop" in item.fixturenames:
            item.add_marker(pytest.mark.window)


@pytest.fixture(scope="session")
def desktop():
    if reason := missing():
        if os.environ.get("CI"):
            pytest.fail(f"Window tests may not be skipped in CI: {reason}", pytrace=False)
        pytest.skip(reason)
    with Desktop(quick_java=True) as desktop:
        yield desktop


@pytest.fixture
def play(play, desktop, monkeypatch):
    """The usual `play`, on our screen. Use `desktop` itself only for real keys and windows."""
    for name, value in {"DISPLAY": desktop.display, **QUICK_JAVA}.items():
        monkeypatch.setenv(name, value)
    return play


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """A game that is started without `desktop.env` must not find the real records or save."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
def end_forgotten_games(request):
    """A test that fails must not leave its game running under the next one."""
    windows = []
    if "desktop" in request.fixturenames:
        windows = request.getfixturevalue("desktop").windows
    already_open = len(windows)
    yield
    for window in windows[already_open:]:
        window.kill()
