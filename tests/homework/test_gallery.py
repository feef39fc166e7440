"""`sketchbook gallery`: which sketches it shows, what it keeps private, and its page."""

import base64
import hashlib
import io
from pathlib import Path

import pytest
from PIL import Image

from classroom.homework import gallery
from classroom.running.report import Report
from tests.homework.teaching import write
from tests.window.browser import new_page

STILL = "size(300, 200)\nbackground({})\n"
MOVING = """
from shades import RED

def setup():
    size(200, 200)
    global words
    words = load_strings("data/words.txt")

def draw():
    background(*RED)
    circle(frame_count, 100, 20)
"""
CRASHES = "def setup():\n    size(200, 200)\n\ndef draw():\n    print(1 / (30 - frame_count))\n"
PLAYING = "document.querySelectorAll('main img[src$=\"small.webp\"]')"


@pytest.fixture
def filmed(monkeypatch):
    """A camera that needs no Java. It gives the texts that it has filmed."""
    texts = []

    def film_of(file):
        texts.append(text := file.read_text(encoding="utf-8"))
        colour, data = tuple(hashlib.sha256(text.encode()).digest()[:3]), io.BytesIO()
        Image.new("RGB", (30, 20), colour).save(data, "WEBP", lossless=True)
        film = base64.b64encode(data.getvalue()).decode()
        return Report(film=film, small_film=film, still=film)

    monkeypatch.setattr(gallery, "film_of", film_of)
    return texts


def test_a_sketch_is_filmed_with_what_lies_beside_it_and_a_crash_is_left_out(screen, sketchbook):
    beside = {"shades.py": "RED = 255, 0, 0", "data/words.txt": "hello", "essay.txt": "Words."}
    write("class", {"desk-01.py": MOVING, "desk-02/art.py": CRASHES, **beside})
    code, said = sketchbook("gallery class --out wall")
    left_out = said.partition("left out:\n")[2].partition("\n\n")[0].splitlines()
    assert (code, [line.split()[0] for line in left_out]) == (0, ["desk-02,", "essay:"]), said
    assert "ZeroDivisionError" in left_out[0]
    (film,) = Path("wall/films").glob("*-large.js")
    data = base64.b64decode(film.read_text(encoding="utf-8").split('"')[3])
    with Image.open(io.BytesIO(data)) as picture:
        assert picture.n_frames > 20
        assert picture.convert("RGB").getpixel((5, 5))[0] > 240


def test_each_students_latest_sketches_are_shown_without_backups(filmed, sketchbook):
    files = "deskone_4101_901_art.py", "deskone_4101_905_art-1.py", "deskone_4101_906_art_old.py"
    files += "deskone_4101_907_old_town.py", "desktwo_4102_902_test.py"
    write("class", {name: STILL.format(number) for number, name in enumerate(files)})
    code, said = sketchbook("gallery class --out wall")
    assert (code, "art_old.py: Its name looks like a backup's." in said) == (0, True)
    assert sorted(filmed) == [STILL.format(number) for number in (1, 3, 4)]


def test_names_are_shown_only_when_asked_for_and_code_never(filmed, sketchbook):
    write("class", {f"desk&{number}.py": STILL.format(number) for number in range(9)})
    assert sketchbook("gallery class --out wall")[0] == 0
    files = [file for file in Path("wall").rglob("*") if file.is_file()]
    everything = b"".join(str(file).encode() + file.read_bytes() for file in files)
    assert (len(files), b"desk" in everything, b"size(300" in everything) == (28, False, False)
    assert sketchbook("gallery class --out named --names --title <b>Art")[0] == 0
    html = Path("named/index.html").read_text(encoding="utf-8")
    places = [html.index(f"desk&amp;{number}") for number in range(9)]
    assert places != sorted(places)  # or the class list would say whose each is
    assert "<b>Art" not in html


def test_nothing_is_written_over_and_an_empty_gallery_is_refused(filmed, sketchbook):
    write(".", {"class/a.py": STILL.format(0), "site/index.html": "mine", "sums/a.py": "x = 1"})
    assert sketchbook("gallery class --out site")[0] == 2
    assert Path("site/index.html").read_text(encoding="utf-8") == "mine"
    code, said = sketchbook("gallery sums --out wall")
    assert (code, "no gallery" in said, Path("wall").exists()) == (2, True, False)


def test_a_large_wall_plays_what_is_in_sight_opens_large_and_can_be_still(filmed, sketchbook):
    write("class", {f"desk-{number}.py": STILL.format(number) for number in range(90)})
    assert sketchbook("gallery class --out wall")[0] == 0
    with new_page() as page:
        page.goto(Path("wall/index.html").resolve().as_uri())
        page.wait_for_function(f"{PLAYING}.length > 0 && {PLAYING}.length <= 40")
        page.get_by_text("No. 90").click()
        assert page.evaluate(f"{PLAYING}.length") == 0
        page.wait_for_function("large.tagName == 'CANVAS' && large.width == 30")
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#name") == "No. 1"
        page.keyboard.press("Escape")
        # The line that times a slide now moves only when we say.
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
        page.get_by_text("Slide show").click()
        page.wait_for_function("viewer.open && viewer.className == 'show'")
        page.evaluate("slide.finish()")
        page.locator("#name", has_text="No. 2").wait_for()
        page.locator("canvas#large").wait_for()
        page.keyboard.press(" ")
        assert page.evaluate("[slide.playState, large.tagName]") == ["paused", "CANVAS"]
        page.evaluate("document.fullscreenElement && document.exitFullscreen()")

        page.emulate_media(reduced_motion="reduce")
        page.goto(Path("wall/index.html").resolve().as_uri())
        page.set_viewport_size({"width": 375, "height": 667})
        page.wait_for_function("inSight.size > 0")
        assert page.evaluate(f"[{PLAYING}.length, document.body.scrollWidth]") == [0, 375]
