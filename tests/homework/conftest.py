import pytest

from classroom import cli
from tests.homework.teaching import python_without
from tests.window.conftest import desktop, pytest_collection_modifyitems  # noqa: F401 - for pytest

NOT_WITH_PY5 = ["psutil", "platformdirs", "jinja2", "markupsafe", "markdown_it", "pytest"]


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
    """A Python like Thonny's, which is given py5 as a plug-in but has nothing of this project."""
    return python_without(NOT_WITH_PY5, tmp_path_factory.mktemp("thonny"))
