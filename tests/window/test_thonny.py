"""F5 in real Thonny, with thonny-py5mode's imported mode on and off."""

import importlib.util
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from classroom import cli
from classroom.homework.finding import task_called
from classroom.setup import student_copy
from lib.palette import GOLD, ORANGE
from tests.window.desktop import Window, wait_until
from tests.window.game_window import TITLES
from tests.window.test_games import MIDDLE, pixels_of

MODES = pytest.mark.parametrize("imported", [True, False], ids=["imported", "plain"])
CONFIGURATION = """\
[general]
single_instance = False
[run]
py5_imported_mode = {imported}
[shell]
# Otherwise Thonny wipes the command, and could wipe an error, before the test has read it.
clear_for_new_process = False
[assistance]
use_mypy = False
use_pylint = False
[layout]
left = 0
top = 0
width = 900
height = 700
"""

# A plug-in of our own, which keeps what Thonny's Shell shows in a file that the test can read.
SHELL_TO_FILE = """\
import os, pathlib
from thonny import get_runner, get_shell, get_workbench

def write():
    state = "idle" if get_runner() and get_runner().is_waiting_toplevel_command() else "busy"
    file = pathlib.Path(os.environ["THONNY_USER_DIR"], "shell.new")
    file.write_text(get_shell().text.get("1.0", "end") + state, encoding="utf-8")
    file.replace(file.with_suffix(".txt"))
    get_workbench().after(100, write)

def load_plugin():
    get_workbench().bind("WorkbenchReady", lambda event: write(), True)
"""


class Game(Window):
    """A game that Thonny has started. Its process, as far as we can see, is Thonny's."""

    def __init__(self, thonny):
        self.desktop, self.process, self.held = thonny.desktop, thonny.process, set()
        self._older = set()


class Thonny:
    """Thonny with one file open, and settings of its own in `folder`."""

    def __init__(self, desktop, folder, file, imported):
        self.desktop, self.folder = desktop, folder
        plugin = folder / "plugin" / "thonnycontrib" / "shell_to_file.py"
        plugin.parent.mkdir(parents=True)
        plugin.write_text(SHELL_TO_FILE)
        (folder / "configuration.ini").write_text(CONFIGURATION.format(imported=imported))
        env = {"THONNY_USER_DIR": str(folder), "PYTHONPATH": str(folder / "plugin")}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "thonny", file],
            cwd=folder,
            env=desktop.env | env,
            stdin=subprocess.DEVNULL,
            process_group=0,  # so that its Python and the game can be ended with it
        )

    def shell(self):
        file = self.folder / "shell.txt"
        return file.read_text(encoding="utf-8") if file.exists() else ""

    def wait_until_idle(self):
        wait_until(lambda: self.shell().endswith(">>> \nidle"), "Thonny's prompt")

    def windows(self, title):
        return self.desktop.xdotool("search", "--onlyvisible", "--name", title, check=False).split()

    def press(self, keys):
        window = wait_until(lambda: self.windows(r"^Thonny.*\.py"), "Thonny's window")[0]
        self.desktop.xdotool("windowactivate", "--sync", window, "sleep", 0.3, "key", keys)

    def run(self):
        """Press F5, and return the game once it shows its start screen."""
        self.press("F5")
        game = Game(self)
        game.wait_until_ready()
        wait_until(lambda: pixels_of(game.picture(), GOLD) > 5000, "the title and the Play button")
        return game

    def wait_until_the_game_has_gone(self):
        wait_until(lambda: not self.windows(TITLES), "the game's window to close")
        self.wait_until_idle()

    def kill(self):
        print(self.shell())  # pytest shows this if the test has failed
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not self.windows(f"^Thonny|{TITLES}"), "the windows to close")


@pytest.fixture
def open_in_thonny(desktop, tmp_path):
    if not all(map(importlib.util.find_spec, ["_tkinter", "thonny", "thonnycontrib"])):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("this needs Tk and Thonny: python run.py setup thonny")
    opened = []

    def start(file, imported):
        opened.append(Thonny(desktop, tmp_path / "thonny", file, imported))
        opened[-1].wait_until_idle()
        return opened[-1]

    yield start
    for thonny in opened:
        thonny.kill()


@pytest.fixture
def sketches(tmp_path):
    """A student's copy, since Thonny saves a file before it runs it."""
    student_copy.copy_to(tmp_path / "my games", answers=True)
    return tmp_path / "my games" / "sketches"


@pytest.mark.parametrize(("name", "imported"), [("collectibles", False), ("quest", True)])
def test_f5_plays_the_game_and_closing_it_is_quiet(open_in_thonny, sketches, name, imported):
    thonny = open_in_thonny(sketches / name / f"{name}.py", imported)
    game = thonny.run()
    assert game.title.lower().replace(" ", "").startswith(name)
    wait_until(lambda: "%Run" in thonny.shell(), "the command in the Shell")
    assert ("run_sketch.py" in thonny.shell()) == imported
    game.tap("Return")
    wait_until(lambda: pixels_of(game.picture(), ORANGE, MIDDLE) > 100, "the hero")
    game.flick("alt+F4")
    thonny.wait_until_the_game_has_gone()
    assert not any(word in thonny.shell() for word in ("Traceback", "Error", "Exception"))


def test_f5_plays_again_after_the_game_is_closed_or_stopped(open_in_thonny, sketches):
    thonny = open_in_thonny(sketches / "collectibles" / "collectibles.py", imported=True)
    thonny.run().flick("alt+F4")
    thonny.wait_until_the_game_has_gone()
    thonny.run()
    before = thonny.shell()  # which may say "idle" already, while the game runs
    thonny.press("ctrl+F2")
    wait_until(lambda: thonny.shell() != before, "Thonny to restart its Python")
    thonny.wait_until_the_game_has_gone()
    assert thonny.run().title.startswith("Collectibles")


@MODES
def test_an_error_in_draw_closes_the_game_and_is_shown(open_in_thonny, sketches, imported):
    file = sketches / "collectibles" / "collectibles.py"
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace("    session.finish_frame()", "    1 / 0"), encoding="utf-8")
    thonny = open_in_thonny(file, imported)
    thonny.press("F5")
    wait_until(lambda: "ZeroDivisionError" in thonny.shell(), "the error")
    thonny.wait_until_the_game_has_gone()
    assert "collectibles.py" in thonny.shell()


def test_f5_in_imported_mode_plays_a_model_answer(open_in_thonny, sketches):
    thonny = open_in_thonny(sketches / "keymaster" / "simple.py", imported=True)
    thonny.press("F5")
    game = Game(thonny)
    game.wait_until_ready()  # which waits for a picture in several colours
    game.flick("alt+F4")
    thonny.wait_until_the_game_has_gone()
    assert not any(word in thonny.shell() for word in ("Traceback", "Error", "Exception"))


@pytest.mark.parametrize(
    ("task", "imported"), [("collectibles", True), ("ex2", False)], ids=["imported", "plain"]
)
def test_f5_on_check_my_work_shows_the_marks(open_in_thonny, tmp_path, task, imported):
    folder = tmp_path / "my work"
    cli.main(["handout", task, str(folder), "--from-step", "2" if imported else "1"])
    thonny = open_in_thonny(folder / "check_my_work.py", imported)
    thonny.press("F5")
    first_step = task_called("collectibles").steps[0]
    last_line = f"\n{first_step.marks} of 100" if imported else "\n0 of 7"
    wait_until(lambda: last_line in thonny.shell(), "the marks")
    thonny.wait_until_the_game_has_gone()
    assert "Traceback" not in thonny.shell()
