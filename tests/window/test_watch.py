"""`sketchbook watch`: once through a real browser, and then through what its page asks."""

import http.client
import json
import signal
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import numpy as np
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from classroom import ROOT, cli
from classroom.running.confinement import Copy
from classroom.watch import values
from classroom.watch.command import Watch, watch
from classroom.watch.sources import Sources
from tests.homework.teaching import edit, write
from tests.window.browser import new_page
from tests.window.desktop import wait_until
from tests.window.watching import (
    CATCH,
    MENDED,
    drag,
    frame_on,
    go_to,
    point_at,
    wait_for_frame,
    watching,
)


def test_a_bug_is_found_mended_and_kept_without_playing_to_it_again(desktop, tmp_path):
    file = tmp_path / "catch.py"
    file.write_text(CATCH)
    with new_page() as page, watching(file, page, desktop.env, held="ArrowRight") as command:

        def shows(name, text):
            page.locator(".variable", has_text=name).get_by_text(text, exact=True).wait_for()

        def line(number):
            return page.locator(f".line[data-line='{number}']")

        shows("paddle_x", "400")
        page.evaluate("dispatchEvent(new Event('blur'))")
        wait_for_frame(page, max(80, frame_on(page) + 5))
        page.keyboard.press("F8")
        page.get_by_role("button", name="Play").wait_for()
        assert page.evaluate("document.documentElement.scrollHeight") == 660
        assert page.locator("#picture").bounding_box()["width"] == 750

        go_to(page, 65)
        page.keyboard.press("F9")
        shows("ball_y", "450 → 456")
        point_at(page, 460, 465)
        page.locator("#call", has_text="rect(330, 455, 140, 20, 10)").wait_for()
        assert "pointed" in line(26).get_attribute("class")
        line(22).hover(position={"x": 5, "y": 5})
        page.locator("#call", has_text="and 10 more").wait_for()

        file.write_text(CATCH.replace("score += 1", "score += "))
        page.locator(".line.wrong[data-line='45']").wait_for()
        assert frame_on(page) == 66
        file.write_text(MENDED.replace("score += 1", "scor += 1"))
        page.locator("#problem", has_text="Did you mean score?").wait_for()
        page.locator("#picture[data-frame='63']").wait_for()
        file.write_text(MENDED)
        shows("ball_y", "426 → 420")
        assert page.inner_text("#printed") == "frame 63<b>Caught!</b>"

        drag(page, line(6).locator(".number"), 30)
        shows("score", "11")
        assert file.read_text() == MENDED
        page.get_by_role("button", name="Keep this number").click()
        wait_until(lambda: "score = 10\n" in file.read_text(), "the number to be kept")

        write(tmp_path, {"test_catch.py": "# my own"})
        for what, name in ("picture", "frame-66.png"), ("gif", "catch.gif"), ("test", "catch_2.py"):
            page.click("#keep summary")
            for variable in "score", "paddle_x", "trail":
                page.get_by_label(f"Test {variable}").check()
            page.click(f"#save-{what}")
            page.locator("#hint", has_text=name).wait_for()

        children = psutil.Process(command.pid).children(recursive=True)
        command.send_signal(signal.SIGHUP)
        assert (len(children), psutil.wait_procs(children, 20)[1]) == (1, [])
        page.locator("#busy", has_text="The command has stopped").wait_for()

    with Image.open(tmp_path / "catch.gif") as gif:
        assert gif.n_frames > 10
    with Image.open(tmp_path / "catch-frame-66.png") as picture:
        assert picture.getpixel((398, 420)) == (255, 210, 62)
    written = (tmp_path / "test_catch_2.py").read_text()
    assert 'assert game["score"] == 11' in written
    assert written.count("game.press(") == 1
    assert (tmp_path / "test_catch.py").read_text() == "# my own"
    as_python = [sys.executable, tmp_path / "test_catch_2.py"]
    said = subprocess.check_output(
        as_python, env=desktop.env | {"PYTHONPATH": str(ROOT)}, text=True
    )
    assert said.endswith("The test passes.\n")


class Page:
    """Asks what the page would."""

    def __init__(self, watched):
        self.watched, self.address, self.frame = watched, urlsplit(watched.server.address), 1

    def request(self, method, path, values=None, **headers):
        with closing(http.client.HTTPConnection(self.address.netloc)) as connection:
            body = None if values is None else json.dumps(values)
            connection.request(method, path, body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read()

    def ask(self, verb, **values):
        return self.request("POST", self.address.path + verb, values)

    def show(self, frame=None, live=None, extra=""):
        """Wait for the frame. The answer gets the variables' texts, and every notice."""
        self.frame, notice = frame or self.frame, ""
        while True:
            status, data = self.ask("show", frame=self.frame, live=live, extra=extra, known={})
            assert status == 200, data
            header, now, _, picture = data.split(b"\n", 3)
            news, live = json.loads(header), None
            notice += news["notice"]
            if news["progress"] is None and not news.get("is_filling"):
                texts = {label: text for label, text, _ in json.loads(now or "[]")}
                return news | {"values": texts, "notice": notice, "jpeg": picture}

    def step(self, *events, held=None):
        return self.show(self.frame + 1, {"events": events, "held": held})


@pytest.fixture
def start(desktop, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", desktop.display)
    opened = []

    def run(files, copy=None):
        write(tmp_path, files)
        opened.append(Watch(tmp_path / "mine.py", copy))
        return Page(opened[-1])

    yield run
    for watched in opened:
        watched.close()


COUNTER = """\
import os
import rules

steps, luck = 0, random_int(10**9)

def setup():
    size(120, 80, P3D)

def draw():
    global steps
    steps += rules.STEP * is_key_pressed
    background(0)
    translate(60, 40)
    box(20)
    with open("log.txt", "a") as file:
        file.write(os.environ["SKETCHBOOK_MUTE"] or "heard ")
"""


def test_going_back_editing_and_mistakes(start, tmp_path):
    page = start({"mine.py": COUNTER.replace("steps, luck", "steps luck"), "rules.py": "STEP = 1"})
    assert page.show()["problem"]["place"] == ["mine.py", 4]
    write(tmp_path, {"mine.py": COUNTER})
    luck = page.show()["values"]["luck"]
    page.step(["press", "a"])
    page.step(held=[["press", "a"]])
    assert page.step(held=[])["values"]["steps"] == "2"  # it was let go while the page was paused
    assert page.step()["keys"] == [["a", 2, 4]]

    *_, box, move = page.show(3, extra="shapes")["shapes"]
    assert (box["call"], box["places"]) == ("box(20)", [["mine.py", 14]])
    assert (move["call"], move["axes"][0]) == ("translate(60, 40)", [60, 40])
    assert page.step(["move_mouse", 9, 9])["length"] == 5  # the earlier play is followed
    page.show(2)
    assert page.step(["press", "b"])["keys"] == [["a", 2, None], ["b", 3, None]]

    write(tmp_path, {"rules.py": "STEP = 50"})
    after_a_save = page.show()
    assert (after_a_save["values"]["steps"], after_a_save["length"]) == ("100", 3)
    page.ask("tweak", name="rules.py", line=1, column=7, old="50", new="-4")
    assert page.show()["values"]["steps"] == "-8"
    edit(tmp_path / "mine.py", "120, 80", "200, 100")
    assert page.ask("keep_numbers")[0] == 400
    assert (tmp_path / "rules.py").read_text() == "STEP = 50"
    assert page.show()["size"] == [200, 100]
    assert (tmp_path / "log.txt").read_text() == "heard " * 6  # once for each new frame

    edit(tmp_path / "mine.py", "    box(20)", "    while steps > 50: pass")
    stuck = page.show()
    assert (stuck["problem"]["place"], stuck["end"]) == (["mine.py", 14], 3)
    assert "loop that never ends" in stuck["problem"]["words"]
    assert (page.show(2)["values"]["steps"], page.show()["stop"]) == ("50", "")

    edit(tmp_path / "mine.py", "while steps > 50: pass", "print(open('log.txt').read())")
    assert "reads log.txt, which it has changed" in page.show(3)["notice"]
    assert b"does not match" in page.ask("save_test", frame=3, picked=[["steps"]])[1]

    edit(
        tmp_path / "mine.py",
        "print(open('log.txt').read())",
        "steps = int.from_bytes(os.urandom(8))",
    )
    page.show(3)
    assert "does not give what you saw" in page.show(2, extra="shapes")["notice"]
    for seed, is_the_same in (1, True), (2, False):
        page.ask("restart", seed=seed)
        assert (page.show(1)["values"]["luck"] == luck) == is_the_same


OPEN_FILES = """\
import logging
logging.basicConfig(filename="logged.txt", format="%(message)s")
logs = [open(f"{mode}.txt", mode) for mode in ("w", "w+", "a", "a+", "x")]
best = [open(f"best-{mode}.txt", mode) for mode in ("w", "r+")]

def setup():
    begin_record(SVG, "drawing.svg")

def draw():
    for file in logs:
        file.write(f"{frame_count} ")
    for file in best:
        file.seek(0)
        file.write(f"best: {frame_count}")
    logging.error(frame_count)
    circle(50, 50, frame_count)
    if frame_count == 4:
        end_record()
"""


def test_files_that_stay_open_through_a_replay_get_all_that_is_written_once(start, tmp_path):
    page = start({"mine.py": OPEN_FILES, "best-r+.txt": ""})
    page.show()
    page.step()
    page.watched.recording.end_the_child()  # as an endless loop may do
    assert (tmp_path / "w.txt").read_text() == "1 2 "
    page.step()
    edit(tmp_path / "mine.py", "circle(50", "circle(60")
    page.step()
    assert (tmp_path / "logged.txt").read_text().split() == ["1", "2", "3", "4"]
    for mode in "w", "w+", "a", "a+", "x":
        assert (tmp_path / f"{mode}.txt").read_text() == "1 2 3 4 ", mode
    for mode in "w", "r+":
        assert (tmp_path / f"best-{mode}.txt").read_text() == "best: 4", mode
    assert (tmp_path / "drawing.svg").read_text().count("<circle") == 8  # fills and outlines


def test_while_it_plays_the_picture_is_one_frame_behind_and_no_crash_is_missed(start):
    page = start({"mine.py": "def draw():\n    global x\n    x = 6 // (4 - frame_count)"})
    page.show()
    shown = [page.show(n, {"events": [], "held": None}, "ahead") for n in range(2, 6)]
    assert [each["values"]["x"] for each in shown] == ["2", "3", "6", "6"]
    assert [bool(each["stop"]) for each in shown] == [False, False, False, True]
    assert (shown[-1]["wanted"], shown[-1]["problem"]["place"]) == (4, ["mine.py", 3])


def test_a_move_that_comes_after_a_loop_of_moves_can_be_pointed_at(start):
    page = start({"mine.py": "def draw():\n    for n in range(99): rotate(0)\n    translate(5, 6)"})
    calls = [each["call"] for each in page.show(extra="shapes")["shapes"]]
    assert calls == ["rotate(0)"] * 30 + ["translate(5, 6)"]


def test_a_module_that_is_imported_late_is_watched_too(start, tmp_path):
    text = "x = 0\ndef draw():\n    global x\n    if frame_count == 2:\n        from late import x"
    page = start({"mine.py": text, "late.py": "x = 1"})
    page.show()
    assert page.step()["values"]["x"] == "1"
    write(tmp_path, {"late.py": "x = 2"})
    assert page.show()["values"]["x"] == "2"


def test_memory_that_old_plays_leave_behind_never_adds_up_to_a_mistake(start):
    text = "import sys\nvars(sys).setdefault('left', []).append(b'x' * 200_000_000)\n"
    page = start({"mine.py": text + "plays = len(sys.left)\ndef draw():\n    pass"})
    plays = []
    while plays.count("1") < 2:  # if the process were never renewed, its memory would be full
        page.ask("restart", seed=1)
        shown = page.show(1)
        assert not shown["problem"]
        plays.append(shown["values"]["plays"])
    assert plays[:2] == ["1", "2"]


def test_a_sketch_that_is_a_class_shows_its_fields(start):
    text = "import py5\nclass Mine(py5.Sketch):\n    def setup(self):\n        self.lives = 3\n"
    shown = start({"mine.py": text + "Mine().run_sketch()"}).show()
    assert (shown["values"], shown["is_static"]) == ({"lives": "3"}, True)


def test_someone_elses_sketch_is_confined_and_nothing_is_saved(start, tmp_path):
    text = f"def draw():\n    open({str(tmp_path / 'escaped')!r}, 'w')\n"
    page = start({"mine.py": text}, Copy("mine.py", {"mine.py": text.encode()}))
    assert "does not let an answer change" in page.show()["problem"]["words"]
    assert page.ask("save_picture", frame=1)[0] == 403
    assert [file.name for file in tmp_path.iterdir() if file.is_file()] == ["mine.py"]


def test_only_a_request_with_the_secret_and_our_own_host_is_answered(start):
    page = start({"mine.py": "pass"})
    path = page.address.path
    assert (page.address.hostname, page.request("GET", path)[0]) == ("127.0.0.1", 200)
    for wrong in "/", "/index.html", path[:-2] + "/", path + "../command.py", path + "%2e%2e/x":
        assert page.request("GET", wrong)[0] == 403
    assert page.request("GET", path, Host="example.com")[0] == 403
    assert page.request("POST", "/restart", {"seed": 1})[0] == 403
    live = {"events": [["save_picture", "x.png"]], "held": None}
    assert page.ask("show", frame=2, live=live, extra="", known={})[0] == 400


def test_a_notebooks_cell_shows_the_page_and_closes_the_last_one(desktop, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", desktop.display)
    write(tmp_path, {"mine.py": "pass"})
    first = watch(tmp_path / "mine.py")
    with closing(watch(tmp_path / "mine.py")) as second:
        assert f'<iframe src="{second.server.address}"' in second._repr_html_()
        assert (first.is_closed, second.is_closed) == (True, False)


def test_a_missing_file_is_named(capsys):
    assert cli.main(["watch", "nowhere.py"]) == 2
    assert "There is no file" in capsys.readouterr().err


@pytest.mark.parametrize(("encoding", "head"), [("utf-8-sig", "#"), ("cp1252", "# coding: cp1252")])
def test_keeping_a_number_changes_no_other_byte(tmp_path, encoding, head):
    file, text = tmp_path / "mine.py", head + "\r\nwords = 'é', {}, {}\r\n"
    file.write_bytes(text.format(5, 0.5).encode(encoding))
    sources = Sources(file)
    sources.tweak("mine.py", 2, 13, "5", "-120")
    sources.tweak("mine.py", 2, 16, "0.5", "0.7")
    sources.keep_tweaks()
    assert file.read_bytes() == text.format(-120, 0.7).encode(encoding)


PLAIN = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
VALUES = st.recursive(
    PLAIN, lambda inner: st.lists(inner) | st.dictionaries(PLAIN, inner) | st.sets(PLAIN)
)


@settings(max_examples=40)
@given(VALUES)
def test_any_value_can_be_shown_and_its_assertions_hold(value):
    game = {"x": value}
    json.dumps(values.tree_of(game))
    for line in values.assertions(game, [["x"]]):
        exec(line, {"game": game, "approx": pytest.approx})


def test_a_number_from_numpy_is_shown_as_a_number():
    assert values.tree_of({"x": np.array(3.0)}) == [["x", "3.0", None]]


def test_a_huge_or_endless_value_is_cut_short_and_says_so():
    endless = []
    endless += [endless, "a" * 10**6, 10**5000, list(range(10**5))]
    shown = json.dumps(values.tree_of({"endless": endless}))
    assert len(shown) < 50_000
    for words in "no room to show more", "cut after 200 characters", "a huge number":
        assert words in shown
