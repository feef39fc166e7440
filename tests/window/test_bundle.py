"""The real Windows bundle, made from a student's copy and played under Wine.

It needs the network, a conda tool and some minutes, so it runs only when asked for.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from classroom.setup import student_copy
from lib.palette import ORANGE
from tests.window.desktop import report, stop, wait_until

pytestmark = pytest.mark.skipif(
    os.environ.get("SKETCHBOOK_TEST_BUNDLE") != "1",
    reason="set SKETCHBOOK_TEST_BUNDLE=1 to build the Windows bundle and play it under Wine",
)

TIME_LIMIT = 600  # seconds for a build or a game, on a very busy computer
STOPPED = "The game has stopped"
FAILED = re.compile(f"{STOPPED}|py5 encountered an error|java.lang.\\w+Exception")
WINE = {
    # No offers to install .NET or a browser, and no debugger. Wine 8 lacks parts of the other two.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d;ucrtbase=n,b;wbemprox=d",
    "WINEDEBUG": "-all",
    "LC_ALL": "C.UTF-8",
}
# Any one of these would stop a game that took notice of it.
ALREADY_INSTALLED = {
    "PYTHONHOME": r"C:\Python27",
    "JAVA_HOME": r"C:\Java8",
    "JAVA_TOOL_OPTIONS": "-XX:NoSuchOption",
    "_JAVA_OPTIONS": "-XX:NoSuchOption",
    "TCL_LIBRARY": r"C:\Python27\tcl",
}
OWN_GAME = """
import bz2, ctypes, decimal, json, lzma, sqlite3, ssl, sys, tkinter, turtle, xml.etree.ElementTree
import jpype, py5
from lib.maze import generate
from helper import GREETING

def setup():
    py5.size(200, 200)
    py5.circle(100, 100, 50)
    py5.save("own.jpg")
    py5.image(py5.load_image("own.jpg"), 0, 0)
    py5.shape(py5.load_shape(__file__.replace("own.py", "own.svg")))
    synthesiser = jpype.JClass("javax.sound.midi.MidiSystem").getSynthesizer()
    jpype.JClass("javax.sound.sampled.AudioSystem").getMixerInfo()
    tcl = tkinter.Tcl().eval("expr 6 * 7")
    print(json.dumps([GREETING, tcl, bool(synthesiser), *sys.argv[1:]]), flush=True)

def draw():
    py5.exit_sketch()

py5.run_sketch()
"""
IMPORTED_MODE = """
from lib.palette import ORANGE

def setup():
    size(200, 200, P3D)
    text_font(create_font("font/ProcessingSansPro-Regular.ttf", 12))

def draw():
    background(*ORANGE)
    box(width / 4)
    if frame_count == 5:
        save("plain.png")
        exit_sketch()
"""
ADDED = {
    "own/own.py": OWN_GAME,
    "own/helper.py": "GREETING = 'hello'\n",
    "own/own.svg": '<svg width="9" height="9"><circle cx="4" cy="4" r="3"/></svg>',
    "plain/plain.py": IMPORTED_MODE,
    "slip/slip.py": IMPORTED_MODE.replace("box(", "bocks("),
    "typo/typo.py": "print('one bracket short'\n",
    "early/early.py": "import py5\ndef settings():\n    print(1 / 0)\npy5.run_sketch()\n",
}


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy")
    student_copy.copy_to(copy, answers=True)
    for name, text in ADDED.items():
        (copy / "sketches" / name).parent.mkdir(exist_ok=True)
        (copy / "sketches" / name).write_text(text)
    keymaster = (copy / "sketches/keymaster/keymaster.py").read_text("utf-8")
    spoilt = keymaster.replace("def setup() -> None:", "def setup() -> None:\n    oops")
    shutil.copytree(copy / "sketches/keymaster/data", copy / "sketches/spoilt/data")
    (copy / "sketches/spoilt/spoilt.py").write_text(spoilt, "utf-8")
    command = [sys.executable, "-m", "classroom", "bundle", "games.zip"]
    subprocess.run(command, cwd=copy, timeout=TIME_LIMIT, check=True)
    return copy / "games.zip"


@pytest.fixture(scope="module")
def folder(bundle, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unzipped") / "Élève & co" / "my games (2)"
    with zipfile.ZipFile(bundle) as zipped:
        zipped.extractall(folder)
    # Java seeds its random numbers with a call that Windows has and Wine 8 lacks
    # (GetAnycastIpAddressTable). Putting its other source first is the one change made for Wine.
    settings = folder / "runtime/java/conf/security/java.security"
    swap = {"=SUN": "=SunMSCAPI", "=SunMSCAPI": "=SUN"}
    settings.write_text(re.sub("(?m)=(SUN|SunMSCAPI)$", lambda m: swap[m[0]], settings.read_text()))
    return folder


@pytest.fixture(scope="module")
def wine(desktop, tmp_path_factory):
    """The variables for a Windows of our own."""
    assert shutil.which("wine"), "this test needs Wine: on Debian, the packages wine and wine64"
    env = desktop.env | WINE | {"WINEPREFIX": str(tmp_path_factory.mktemp("wine"))}
    subprocess.run(["wineboot", "--init"], env=env, timeout=TIME_LIMIT, check=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, timeout=TIME_LIMIT, check=True)
    yield env | ALREADY_INSTALLED
    subprocess.run(["wineserver", "--kill"], env=env, check=False)  # only this WINEPREFIX's


@pytest.fixture
def launch(wine, tmp_path):
    """Start a launcher, at whose keyboard nobody types. Return it and the file of its output."""
    started = []

    def launch(launcher, *options):
        log = tmp_path / "console.txt"
        with log.open("w") as file:  # under Wine, Python can print to a pipe but not to a file
            console = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=file)
        command = ["wine", "cmd", "/c", "call", f"Z:{launcher}".replace("/", "\\"), *options]
        streams = {"stdin": subprocess.PIPE, "stdout": console.stdin, "stderr": console.stdin}
        started.extend([console, subprocess.Popen(command, cwd=tmp_path, env=wine, **streams)])
        return started[-1], log

    yield launch
    for process in started:
        process.stdin.close()
        stop(process)


def read(log):
    """The console's text, without a warning that Java gives under Wine over and over."""
    return re.sub(r"OpenJDK .* affinity failed.*\n", "", log.read_text(errors="replace"))


def play(launch, launcher, *options):
    """Run a game that should quit by itself, and return its CompletedProcess."""
    process, log = launch(launcher, *options)
    wait_until(lambda: process.poll() is not None or FAILED.search(read(log)), "it", TIME_LIMIT)
    assert not FAILED.search(read(log)), read(log)
    assert process.poll() == 0, read(log)
    return subprocess.CompletedProcess(process.args, 0, read(log))


def test_the_zip_is_small_and_whole_and_holds_nothing_of_this_computer(bundle):
    assert bundle.stat().st_size < 150e6
    with zipfile.ZipFile(bundle) as zipped:
        names = zipped.namelist()
        ours = [str(path).encode() for path in (bundle.parent, Path.home() / ".", sys.prefix)]
        ours = [path + b"/" for path in ours] + [b"/tmp/bundle-"]
        for name in names:
            data = zipped.read(name)
            assert [path for path in ours if path in data] == [], name
    assert max(map(len, names)) <= 130
    assert len({name.lower() for name in names}) == len(names)
    assert {
        *("runtime/python/vcruntime140.dll", "runtime/python/vcruntime140_1.dll"),
        *("runtime/python/msvcp140.dll", "runtime/java/bin/jsound.dll"),
        *("runtime/licences/python/LICENSE", "runtime/licences/openjdk/LICENSE"),
    } <= set(names)


@pytest.mark.parametrize("game", ["collectibles", "keymaster", "quest"])
def test_each_game_plays_and_its_console_closes(launch, folder, tmp_path, game):
    options = ["autopilot", "seed=maple", "frames=150", f"shot={game}.png", "report"]
    assert report(play(launch, folder / f"{game}.bat", *options))["seed"] == "maple"
    with Image.open(tmp_path / f"{game}.png") as picture:
        assert picture.getcolors(maxcolors=50) is None  # a blank window has fewer


def test_a_students_own_game_has_the_standard_library_and_the_rest_of_py5(launch, folder, tmp_path):
    done = play(launch, folder / "own.bat", "a=1", "two words")
    assert json.dumps(["hello", "42", True, "--sketch-args", "a=1", "two words"]) in done.stdout


def test_a_students_sketch_in_imported_mode_plays(launch, folder):
    play(launch, folder / "plain.bat")
    with Image.open(folder / "sketches/plain/plain.png") as picture:
        assert picture.getpixel((150, 150))[:3] == ORANGE


def assert_stays_until_a_key(process, log, last_words):
    """The launcher says its last words, waits for a key, and then fails."""
    wait_until(lambda: last_words in read(log) or process.poll() is not None, "it", TIME_LIMIT)
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(3)
    process.communicate(b"\n", timeout=TIME_LIMIT)
    assert process.returncode != 0


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("typo", [], "Python cannot read your file"),
        ("early", [], "ZeroDivisionError"),
        ("spoilt", [], "NameError"),
        ("slip", [], "NameError"),
        ("keymaster", ["level=9"], "from 1 to 5"),
    ],
)
def test_the_message_of_a_broken_game_stays(launch, folder, game, options, message):
    process, log = launch(folder / f"{game}.bat", *options)
    assert_stays_until_a_key(process, log, STOPPED)
    assert message in read(log)


def test_a_launcher_inside_the_zip_says_to_extract_it(launch, folder, tmp_path):
    alone = shutil.copy(folder / "quest.bat", tmp_path)  # as Windows does on a double-click
    process, log = launch(alone)
    assert_stays_until_a_key(process, log, "Extract All")
    assert "Extract All" in read(log)
