"""The handle that play() gives to a notebook. All but the last tests share one kernel."""

import base64
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from lib.palette import INK
from tests.window.desktop import ROOT, wait_until
from tests.window.game_window import TITLES
from tests.window.kernel import CellError, start_kernel

IMPORT = "from classroom.live import play"
GAMES = {
    "Collectibles": "'collectibles'",
    "KeyMaster": "'keymaster', level=2",
    "QuestGame": "'quest'",
    "Descent": "'quest', descent=True",
}
# As on a busy computer: a second request to close would arrive when the window has gone.
SLOW_TO_CLOSE = """
import py5, time
sketch = py5.get_current_sketch()
exit_now = sketch.exit_sketch
sketch.exit_sketch = lambda: (time.sleep(0.5), exit_now())
"""


@pytest.fixture(scope="module")
def shared_kernel(desktop, tmp_path_factory):
    with start_kernel(desktop, ROOT, tmp_path_factory.mktemp("kernel")) as kernel:
        kernel.run(IMPORT)
        yield kernel


@pytest.fixture
def kernel(shared_kernel):
    yield shared_kernel
    shared_kernel.run("if 'live' in globals(): live.stop()")


def wait_for_windows(desktop, count):
    def counted():
        found = desktop.xdotool("search", "--onlyvisible", "--name", TITLES, check=False)
        return len(found.split()) == count

    wait_until(counted, f"{count} windows")


def frame(kernel):
    return Image.open(BytesIO(base64.b64decode(kernel.run("live.frame()")["image/png"])))


@pytest.mark.parametrize("kind", GAMES)
def test_a_game_is_read_changed_shown_and_stopped(desktop, kernel, kind):
    kernel.run(f"live = play({GAMES[kind]}, seed='maple', mute=True)\nlive.switch(paused=True)")
    assert kernel.value("type(live.peek()).__name__") == repr(kind)
    before = frame(kernel)
    assert before.size == (750, 500)
    assert before.getcolors(maxcolors=50) is None  # it has more

    kernel.run("x = live.peek().player.posx\nlive.peek().player.posx += 5")
    assert kernel.value("live.peek().player.posx == x") == "True"
    kernel.run("with live.change() as game:\n    game.player.posx = x + 1")
    assert kernel.value("live.peek().player.posx == x + 1") == "True"
    after = frame(kernel)
    assert ImageChops.difference(before, after).getbbox()
    assert after.getpixel((730, 250)) != INK  # no curtain hides the change

    kernel.run("with live.change() as game:\n    game.player.posx, began = x, game.time")
    kernel.run("live.switch(paused=False, autopilot=True)")
    wait_until(lambda: kernel.value("live.peek().time > began") == "True", "play to go on")
    kernel.run("live.stop()\nlive.stop()")
    wait_for_windows(desktop, 0)
    assert kernel.value("live.running, live.peek().time > began") == "(False, True)"
    with pytest.raises(CellError, match="has ended: start another"):
        frame(kernel)


def test_a_new_game_replaces_the_running_one(desktop, kernel):
    kernel.run("old = play('keymaster', mute=True)\nlive = play('collectibles', mute=True)")
    kernel.run("old.stop()")
    wait_for_windows(desktop, 1)
    assert kernel.value("old.running, live.running") == "(False, True)"


def test_a_closed_3d_game_leaves_no_shapes_for_the_next_one_to_free(kernel):
    kernel.run("""
live = play("keymaster")
from jpype import JClass
opengl = JClass("processing.opengl.PGraphicsOpenGL").class_
watched = opengl.getDeclaredField("reachableWeakReferences")
watched.setAccessible(True)
assert watched.get(None).size() > 0
live.stop()
assert watched.get(None).size() == 0
""")


def test_a_notebook_leaves_the_real_save_and_records_alone(desktop, kernel, tmp_path):
    rich = "\nwith live.change() as game:\n    game.player.gold = 999"
    saves = {file: file.read_bytes() for file in desktop.folder.rglob("*.json")}
    kernel.run("live = play('quest', descent=True, mute=True)" + rich)
    assert "notebook" in kernel.value("live._session.referee.unfair")
    kernel.run("live.switch(calm=not live._session.switches.calm)\nlive.stop()")
    assert {file: file.read_bytes() for file in desktop.folder.rglob("*.json")} == saves
    mine = tmp_path / "mine.json"
    start = f"live = play('quest', descent=True, mute=True, save={str(mine)!r})"
    kernel.run(start + rich)
    assert kernel.value(start + "\nlive.peek().player.gold") == "999"


def test_mistakes_are_explained_and_the_game_goes_on(kernel):
    kernel.run("live = play('collectibles', mute=True)")
    for code, message in {
        "play('chess')": "ValueError: There is no game called 'chess': choose from",
        "live.switch(flying=True)": "ValueError: There is no switch 'flying': choose from",
        "with live.change():\n    live.frame()": "RuntimeError: .* unindent this line",
        "with live.change():\n    live.stop()": "RuntimeError: .* unindent this line",
        "with live.change():\n    play('quest')": "RuntimeError: .* unindent this line",
        "with live.change():\n    1 / 0": "ZeroDivisionError",
    }.items():
        with pytest.raises(CellError, match=message):
            kernel.run(code)
        assert frame(kernel).size == (750, 500)
    assert kernel.value("live.running") == "True"


def test_a_shot_does_not_replace_a_file_unasked(kernel, tmp_path):
    (shot := tmp_path / "mine.png").write_text("mine")
    with pytest.raises(CellError, match=r"ValueError: .* add the option overwrite"):
        kernel.run(f"play('collectibles', shot={str(shot)!r})")


@pytest.mark.parametrize("option", ["level=9", "sead=1"])
def test_a_bad_option_is_named(kernel, option):
    with pytest.raises(CellError, match=f"ValueError: .* option '{option}'"):
        kernel.run(f"play('keymaster', {option})")


@pytest.mark.parametrize("name", ["collectibles", "quest"])  # one of each renderer
def test_an_error_in_a_game_closes_its_window_and_spares_the_kernel(desktop, kernel, name):
    kernel.run(f"live = play('{name}', mute=True)")
    kernel.run("with live.change() as game:\n    game.player.posx = 'oops'")
    with pytest.raises(CellError, match=r"An error ended the game: \w*TypeError"):
        frame(kernel)
    wait_for_windows(desktop, 0)
    assert kernel.value(f"live = play('{name}', mute=True)\nlive.running") == "True"


def test_closing_the_window_ends_the_game(desktop, kernel):
    desktop.xdotool("key", "shift")  # the window manager may miss the first keys on a screen
    kernel.run("live = play('keymaster', mute=True)")
    wait_for_windows(desktop, 1)
    window = desktop.xdotool("search", "--onlyvisible", "--name", TITLES).strip()
    desktop.xdotool("windowactivate", "--sync", window, "key", "alt+F4")
    wait_for_windows(desktop, 0)
    wait_until(lambda: kernel.value("live.running") == "False", "the handle to notice")
    assert kernel.value("live = play('collectibles', mute=True)\nlive.running") == "True"


def test_the_kernel_shuts_down_cleanly_while_a_game_runs(desktop, tmp_path):
    with start_kernel(desktop, ROOT, tmp_path) as kernel:
        kernel.run(f"{IMPORT}\nlive = play('quest', descent=True, mute=True)")
        kernel.run(SLOW_TO_CLOSE)
        exit_code, terminal = kernel.shut_down()
    assert exit_code == 0, terminal
    assert not any(noise in terminal for noise in ("Traceback", "fatal error", "X11Util"))
    wait_for_windows(desktop, 0)


def test_without_a_display_play_says_so(desktop, tmp_path):
    with start_kernel(desktop, ROOT, tmp_path) as kernel:
        kernel.run(f"{IMPORT}\nimport os\ndel os.environ['DISPLAY']")
        with pytest.raises(CellError, match="There is no display"):
            kernel.run("play('quest')")
