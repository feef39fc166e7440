import re
import sysconfig
import venv
from pathlib import Path

import pytest

from classroom import cli
from tests.window.conftest import desktop, pytest_collection_modifyitems  # noqa: F401 - for pytest

NOT_WITH_PY5 = "sketchbook|psutil|platformdirs|jinja2|markupsafe|markdown_it|pytest"


@pytest.fixture
def sketchbook(tmp_path, monkeypatch, capsys):
    """Type a command in an empty folder. It gives the exit code, and all that was said."""
    monkeypatch.chdir(tmp_path)

    def run(words):
        code = cli.main(words.split())
        said = "".join(capsys.readouterr())
        assert "Traceback" not in said
        return code, said

    return run


@pytest.fixture
def screen(desktop, monkeypatch):  # noqa: F811 - it is a fixture
    for name, value in desktop.env.items():
        monkeypatch.setenv(name, value)


@pytest.fixture(scope="session")
def thonny(tmp_path_factory):
    """A Python with no packages, and a folder of plug-ins that has py5 but not this project."""
    folder = tmp_path_factory.mktemp("thonny")
    venv.create(folder, symlinks=True)
    (folder / "plugins").mkdir()
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if not re.search(NOT_WITH_PY5, package.name, re.IGNORECASE):
            (folder / "plugins" / package.name).symlink_to(package)
    return folder
