"""Whatever plain Python or py5-run-sketch runs, `sketchbook play` and play() run too."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from classroom import ROOT, cli
from classroom.homework import in_a_game
from classroom.running.advice import sentence
from classroom.running.sketch_file import runs_itself
from classroom.running.watchdog import raise_in
from classroom.testing import SketchError
from sketches.keymaster.bot import BotError
from tests.homework.teaching import write
from tests.window.desktop import PATIENCE, wait_until

HELPED = {
    "mine.py": '''"""Thonny needs no
import py5
"""
# import py5
from lib.points import Point
from spot import draw_spot

def setup():
    global hero
    size(200, 100)
    hero = load_image("hero.png")
    print(random_int(10**6), Point(width).posx, list(pargs))

def draw():
    background(255)
    draw_spot()
    image(hero, frame_count, 0)

def keyPressed():
    pass

def mouse_pressed():
    hero = None
''',
    "spot.py": "# PY5 IMPORTED MODE CODE\ndef draw_spot():\n    circle(100, height / 2, 20)\n",
}
STARTED_BY_ANOTHER = {
    "mine.py": "import py5_tools\npy5_tools.add_options('-Dmine=yes')\nimport game\ngame.start()\n",
    "game.py": """import time
import jpype, py5

class Game(py5.Sketch):
    def settings(self):
        self.size(200, 100)

    def draw(self):
        self.background(255 * (jpype.JClass("java.lang.System").getProperty("mine") == "yes"))
        self.circle(100, 50, 20)

def start():
    game = Game()
    game.run_sketch(block=False)
    while not game.is_dead:
        time.sleep(0.1)
""",
}
STATIC = {"mine.py": "\ufeffsize(200, 100)\nbackground(255)\ncircle(width / 2, 50, 20)\n"}
SKETCH = "def setup():\n    size(200, 100)\n    {}\n"


@pytest.fixture
def launch(desktop, tmp_path):
    """Play sketch/mine.py from another folder."""

    def run(files, *options):
        write(tmp_path / "sketch", files)
        (tmp_path / "sketch/data").mkdir(exist_ok=True)
        Image.new("RGB", (1, 1), "red").save(tmp_path / "sketch/data/hero.png")
        return subprocess.run(
            [sys.executable, "-m", "classroom", "play", "sketch/mine.py", *options],
            cwd=tmp_path,
            env=desktop.env | {"PYTHONPATH": str(ROOT)},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )

    return run


def test_a_sketch_finds_its_files_obeys_the_options_and_is_told_its_slips(
    launch, play, tmp_path, capsys
):
    played = launch(HELPED, "seed=7", "frames=5", "shot=end.png", "a=1")
    number, rest = played.stdout.split(" ", 1)
    assert (played.returncode, rest) == (0, "200 ['seed=7', 'frames=5', 'shot=end.png', 'a=1']\n")
    with Image.open(tmp_path / "end.png") as shot:
        assert (shot.size, shot.getpixel((5, 0))) == ((200, 100), (255, 0, 0))
    game = play(tmp_path / "sketch/mine.py", seed=7)
    tested = capsys.readouterr().out
    assert f"{number} 200" in tested
    assert game.shapes("circle")
    for said in played.stderr, tested:
        assert "Rename it to key_pressed().\n\nline 19:  def keyPressed():" in said
        assert "`global hero`" in said


@pytest.mark.parametrize("files", [STARTED_BY_ANOTHER, STATIC], ids=["by another file", "static"])
def test_a_sketch_runs_however_it_is_started(launch, play, tmp_path, files):
    played = launch(files, "frames=2", "shot=end.png")
    assert (played.returncode, played.stderr) == (0, "")
    game = play(tmp_path / "sketch/mine.py")
    game.restart()
    with Image.open(tmp_path / "end.png") as shot:
        assert shot.size == (game.width, game.height) == (200, 100)
        assert shot.getpixel((0, 0)) == tuple(game.pixels()[0, 0]) == (255, 255, 255)
    assert game.shapes("circle")[0].is_at(100, 50)


def test_a_3d_sketch_may_take_six_seconds_to_load_after_it_sets_its_frame_rate(launch):
    slow = "import time\n" + SKETCH.format("frame_rate(30); time.sleep(6)")
    played = launch({"mine.py": slow.replace("100)", "100, P3D)")}, "frames=3")
    assert (played.returncode, played.stderr) == (0, "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (SKETCH.format("fill((1, 2, 3))"), "as in fill(*RED).\n\nline 3:  fill((1, 2, 3))\n"),
        ("hero = load_image('hero.png')\n" + SKETCH.format(""), "Call load_image() in setup()."),
        ("import py5\n", "end the file with py5.run_sketch()."),
        ("import spot\n" + SKETCH.format("spot.draw_spot()"), "spot.py, line 3:  circle(1 / 0"),
    ],
    ids=["in a hook", "at the top", "never started", "in a module"],
)
def test_a_mistake_gets_its_line_one_sentence_and_exit_code_1(launch, text, said):
    played = launch({"mine.py": text, "spot.py": HELPED["spot.py"].replace("100", "1 / 0")})
    assert (played.returncode, said in played.stderr) == (1, True), played.stderr
    assert len(played.stderr.splitlines()) <= 3


IMPORTED_MODE = {
    "lives += 1": "Begin draw() with `global lives`",
    "setup()": "Do not call setup() yourself",
    "load_image('hero')": 'Write "hero.png" in place of "hero"',
    "load_image('villain.png')": "beside your sketch or in a folder called data",
    "size(1, 2)": "at the very top of setup()",
    "circle(1, 2)": "Check how many values circle() takes",
    "text('Score: ' + which, 1, 2)": 'f"Score: {score}"',
    "globals().update(random=__import__('random')); random(5)": "hides py5's random()",
}
NAME_BY_NAME = {
    "rect(1, 2, 3, 4)": "`from py5 import rect`",
    "print(mouse_x)": "get_current_sketch().mouse_x",
    "size(1, 2)": "must be in a function called settings()",
}


@pytest.mark.parametrize("lines", [IMPORTED_MODE, NAME_BY_NAME], ids=["imported", "name by name"])
def test_each_usual_crash_gets_advice_that_fits(play, tmp_path, lines):
    text = "which = lives = None\ndef setup():\n    size(200, 100)\ndef draw():\n"
    text += "".join(f"    if which == {n}:\n        {line}\n" for n, line in enumerate(lines))
    if lines is NAME_BY_NAME:
        text = f"from py5 import run_sketch, size\n{text}run_sketch()".replace("setup", "settings")
    write(tmp_path, {"mine.py": text, "hero.png": ""})
    game = play(tmp_path / "mine.py")
    for number, advice in enumerate(lines.values()):
        game.restart()
        game["which"] = number
        with pytest.raises(SketchError) as crash:
            game.frames()
        assert advice in str(crash.value)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("fill(1\N{FULLWIDTH COMMA}2)", "with an English keyboard"),
        ("if key = 'a': pass", "'='? To compare two values, write ==."),
    ],
)
def test_a_line_that_python_cannot_read_gets_advice_that_fits(line, advice):
    with pytest.raises(SyntaxError) as mistake:
        compile(line, "mine.py", "exec")
    assert advice in sentence(mistake.value, Path("mine.py"))


def test_an_arrow_that_can_never_match_is_named_unless_the_variable_is_the_students(
    play, tmp_path, capsys
):
    text = "def draw():\n    print(key == LEFT, key_code == 'UP', key_code == DOWN)\n"
    write(tmp_path, {"mine.py": text, "own.py": "def is_left(key):\n    return key == LEFT\n"})
    play(tmp_path / "mine.py")
    play(tmp_path / "own.py")
    assert re.findall(r"Ask `key_code == (\w+)`", capsys.readouterr().out) == ["LEFT", "UP"]


def test_a_version_of_py5_without_our_names_gives_no_mark(desktop, tmp_path):
    breaks_py5 = "import py5_tools.split_setup as s\npy5_tools.add_options()\ndel s.transform\n"
    write(tmp_path, {"mine.py": f"import py5_tools\n{breaks_py5}import py5\npy5.run_sketch()\n"})
    command = [sys.executable, "-m", "classroom", "check", tmp_path / "mine.py"]
    command += ["--task", ROOT / "classroom/new/data/catch"]
    done = subprocess.run(command, cwd=ROOT, env=desktop.env, capture_output=True, check=False)
    said = " ".join(done.stdout.decode().split())
    assert "It could not be marked. This version of py5 lacks names" in said
    assert "of 100" not in said


@pytest.mark.parametrize(
    ("text", "is_for_python"),
    [
        ("import os, py5 as p", True),
        ("from py5 import *\nrun_sketch()", True),
        ("from py5 import size\ndef setup(): pass", False),
        ("def draw(): pass\nrun_sketch()", False),
        ("words = '''\nimport py5\n'''", False),
        ("import py5\ndef draw(:\n", True),
        ("import py5_tools", False),
    ],
)
def test_the_mode_comes_from_the_code_and_not_from_its_words(text, is_for_python):
    assert runs_itself(text) == is_for_python


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["nowhere.py"], "There is no file nowhere.py"),
        (["quest.py"], "give only its name: collectibles, keymaster, quest"),
        ([__file__, "frames=many"], "use a whole number"),
        ([__file__, "shot=a.jpg"], "name a .png file"),
    ],
)
def test_a_typing_mistake_is_refused_before_java_starts(words, said, capsys):
    assert cli.main(["play", *words]) == 2
    assert said in capsys.readouterr().err


def test_a_bug_of_ours_is_not_shown_as_a_typing_mistake(monkeypatch):
    monkeypatch.setattr("classroom.games.summary", int)
    with pytest.raises(ValueError, match="invalid literal") as bug:
        cli.main(["list"])
    assert "not in what you typed" in bug.value.__notes__[0]


def test_a_looping_bot_is_stopped_in_a_confined_game_too(tmp_path, monkeypatch):
    def once_it_loops(thread, error):  # so short a time may be up before the bot has begun
        wait_until(lambda: hasattr(bot.module, "loops"), "the bot's loop")
        raise_in(thread, error)

    monkeypatch.setattr(in_a_game, "raise_in", once_it_loops)
    monkeypatch.setattr(in_a_game, "STUCK_SECONDS", 0.05)
    monkeypatch.setattr(sys, "path", [*sys.path])
    write(tmp_path, {"bot.py": "while True: loops = True\n"})
    bot = in_a_game.BotInThisProcess(tmp_path / "bot.py")
    with pytest.raises(BotError, match=r"bot\.py, line 1: It gave no answer"):
        bot.restart()
