"""Finding Java and a display, and the messages when they will not do."""

import ctypes.util
from pathlib import Path
from unittest.mock import ANY, Mock, call

import pytest

from classroom.setup import doctor, machine
from sketches.common.backstage import crashes
from tests.setup.conftest import make_java


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder on a Linux computer whose only Java would be in home/system."""
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(machine, "USES_X11", True)
    monkeypatch.setattr(machine, "system_java_homes", lambda: [tmp_path / "system"])
    return tmp_path


def problem(home):
    return machine.java_problem(machine.find_java(home / "env"), home / "env")


@pytest.mark.parametrize(
    ("text", "version"), [("1.8.0_402", 8), ("11.0.2", 11), ("17", 17), ("25-ea", 25)]
)
def test_the_version_is_read_from_the_release_file(tmp_path, text, version):
    assert machine.read_java(make_java(tmp_path, text)).version == version


def test_what_an_uninstaller_leaves_behind_is_not_a_java(tmp_path):
    (make_java(tmp_path) / "bin/java").unlink()
    assert machine.read_java(tmp_path) is None


def test_each_place_is_preferred_to_those_after_it(home, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(home / "chosen"))
    conda = ["env/lib/jvm", "env/Library/lib/jvm"]
    installed = [".jdk/jdk-21", ".jre/jdk-21-jre/Contents/Home"]
    for place in reversed(["chosen", *conda, *installed, "system"]):
        make_java(home / place)
        assert machine.find_java(home / "env").home == home / place


@pytest.mark.parametrize("fault", [{"version": "11.0.2"}, {"headless": True}])
def test_installing_a_java_mends_things_whatever_java_home_says(home, monkeypatch, fault):
    monkeypatch.setenv("JAVA_HOME", str(make_java(home / "chosen", **fault)))
    assert str(machine.program(home / "env", "py5-install-jdk")) in problem(home)
    make_java(home / ".jdk/jdk-21")
    assert problem(home) is None


def test_no_java(home):
    assert "needs Java 17 or newer, and none was found" in problem(home)
    assert "py5-install-jdk" in problem(home)


def test_an_old_java_is_named(home):
    make_java(home / "system", "1.8.0_402")
    assert f"{home / 'system'} is Java 8" in problem(home)


def test_a_headless_java_is_named_with_the_package_that_completes_it(home):
    make_java(home / "system", "17.0.9", headless=True)
    assert f"{home / 'system'} is headless" in problem(home)
    assert "openjdk-17-jre" in problem(home)


def test_on_windows_the_installer_is_an_exe_in_scripts(monkeypatch):
    monkeypatch.setattr(machine, "WINDOWS", True)
    installer = Path("my games/Scripts/py5-install-jdk.exe")
    assert f'"{installer}"' in machine.java_problem(None, Path("my games"))


def test_on_macos_the_installer_is_lent_the_certificates_of_the_system(monkeypatch):
    monkeypatch.setattr(machine, "WINDOWS", False)
    monkeypatch.setattr(machine, "MACOS", True)
    assert "    SSL_CERT_FILE=/etc/ssl/cert.pem " in machine.java_problem(None, Path("env"))


def test_on_windows_a_probe_ends_without_letting_the_dlls_tidy_up(monkeypatch):
    system = Mock(platform="win32")
    for module in ("sys", "os", "ctypes"):
        monkeypatch.setattr(crashes, module, system)
    doctor.answer("a window opened")
    terminate = call.windll.kernel32.TerminateProcess(ANY, 0)
    assert system.mock_calls[-2:] == [terminate, call._exit(0)]


def test_only_x11_needs_display_to_be_set(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(machine, "USES_X11", True)
    assert "DISPLAY is not set" in machine.display_problem()
    monkeypatch.setattr(machine, "USES_X11", False)
    assert machine.display_problem() is None


def test_a_display_that_does_not_answer_is_named(monkeypatch):
    if not (machine.USES_X11 and ctypes.util.find_library("X11")):
        pytest.skip("there is no X library to ask")
    monkeypatch.setenv("DISPLAY", "nonsense")
    assert "nonsense, which does not answer" in machine.display_problem()
