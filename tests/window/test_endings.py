"""A game ends when it fails or is told to, and at no other time."""

import shutil
import signal

import pytest

from tests.games.playing import SKETCHES
from tests.window.desktop import report

BOTH_RENDERERS = pytest.mark.parametrize("game", ["collectibles", "keymaster"])

DAWDLE = "__import__('time').sleep(2)"
IN_A_THREAD = "sys.modules['py5'].get_current_sketch().launch_thread(lambda: 1 / 0)"
# py5 calls a sketch dead first, and blames the error after. This holds it between the two.
SLOW_TO_BLAME = (
    "py5 = sys.modules['py5']",
    "py5.get_current_sketch()._shutdown = lambda: __import__('time').sleep(2)",
    "1 / 0",
)
# P3D seems stopped for a moment in frame_rate(). This lasts long enough for py5 to notice.
SEEMS_STOPPED = (
    "py5 = sys.modules['py5']",
    "surface = type(py5.get_current_sketch().get_surface())",
    "is_stopped, surface.is_stopped = surface.is_stopped, lambda self: True",
    "__import__('time').sleep(0.6)",
    "surface.is_stopped = is_stopped",
)


@pytest.fixture
def changed(tmp_path):
    """Gives a copy of a game's sketch file, with more lines at the top of one function."""

    def change(game, hook, *lines):
        for folder in "lib", "sketches":
            shutil.copytree(SKETCHES.parent / folder, tmp_path / folder)
        sketch = tmp_path / "sketches" / game / f"{game}.py"
        before, heading, after = sketch.read_text().partition(f"def {hook}() -> None:\n")
        assert heading
        sketch.write_text(before + heading + "".join(f"    {line}\n" for line in lines) + after)
        return sketch

    return change


@pytest.mark.parametrize(
    ("game", "hook", "lines"),
    [
        pytest.param("collectibles", "setup", ["1 / 0"], id="in setup, 2D"),
        pytest.param("keymaster", "setup", ["1 / 0"], id="in setup, 3D"),
        pytest.param("collectibles", "draw", SLOW_TO_BLAME, id="on a slow computer, 2D"),
        pytest.param("keymaster", "draw", SLOW_TO_BLAME, id="on a slow computer, 3D"),
        pytest.param("collectibles", "setup", [IN_A_THREAD], id="in a thread"),
    ],
)
def test_an_error_prints_its_traceback_and_ends_the_program(desktop, changed, game, hook, lines):
    ended = desktop.run(changed(game, hook, *lines))
    assert ended.returncode == 1
    assert "ZeroDivisionError" in ended.stderr


def test_a_slow_3d_game_outlives_setting_its_frame_rate_and_finishes_quitting(desktop, changed):
    call = "session.finish_frame(session.game.number, notes)"
    finish = f"{call}; print('frames:', len(session.clock.frames))"
    sketch = changed("keymaster", "setup", *SEEMS_STOPPED)
    text = sketch.read_text().replace(call, finish)
    assert "session.close()" in text
    sketch.write_text(text.replace("session.close()", f"{DAWDLE}; session.close()"))
    ended = desktop.run(sketch, "seed=1", "frames=200", "report")
    assert (ended.returncode, ended.stderr, report(ended)["seed"]) == (0, "", "1")
    assert "frames: 200" in ended.stdout


def test_a_3d_game_that_takes_six_seconds_to_set_up_does_not_freeze(desktop, changed):
    ended = desktop.run(changed("keymaster", "setup", "__import__('time').sleep(6)"), "frames=3")
    assert (ended.returncode, ended.stderr) == (0, "")


def test_a_slow_2d_game_finishes_quitting(desktop, changed):
    sketch = changed("collectibles", "exiting", DAWDLE)
    ended = desktop.run(sketch, "seed=1", "frames=5", "report")
    assert (ended.returncode, ended.stderr, report(ended)["seed"]) == (0, "", "1")


def test_a_game_whose_window_cannot_open_ends(desktop, changed):
    sketch = changed("keymaster", "setup")
    sketch.write_text(sketch.read_text().replace(", P3D)", ", 'no.such.Renderer')"))
    ended = desktop.run(sketch)
    assert ended.returncode == 1
    assert "no.such.Renderer" in ended.stderr


@BOTH_RENDERERS
def test_ctrl_c_in_the_terminal_ends_the_game(desktop, game):
    # Tests that run in the background ignore Ctrl-C, and so would every game that they start.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        window = desktop.launch(game)
    finally:
        signal.signal(signal.SIGINT, before)
    window.process.send_signal(signal.SIGINT)
    assert window.wait().returncode != 0
