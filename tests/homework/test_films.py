"""The film of an answer in play, and the replay of a check that fails."""

import base64
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from classroom.homework.films import BUTTON, gist
from classroom.homework.jobs import film_of, judge_answer
from classroom.homework.task import read_task
from tests.homework.teaching import write
from tests.window.browser import new_page
from tests.window.desktop import wait_until

pytestmark = pytest.mark.window

TASK = "# Ball\n\nMove it.\n\n## Keys (10 marks)\n\n## Home (10 marks)\n\n## Still (10 marks)\n"
BALL = """\
from types import SimpleNamespace
ball, is_over = SimpleNamespace(x=50), False
def setup():
    size(200, 100)
def draw():
    is_flashing = 60 < frame_count <= 90
    background(*(255, 0, 0) if is_flashing else (0, 0, 255) if is_over else (255, 255, 255))
    circle(ball.x, 50, 20)
def key_pressed():
    ball.x += 10
"""
CHECKS = """\
from classroom.homework import expect, film, step
@step("Keys")
def keys(play):
    for key in "a", "b", "c", "c", "up", "down":
        play.tap(key)
    expect(play["ball"].x == 0, "It is not at the left.")
@step("Home")
def home(play):
    play["ball"].x = 150
    play.click(5, 5)
    expect(play["ball"].x == 50, "It is not at home.")
@step("Still")
def still(play):
    expect(not play.moved("ball.x"), "It moves.")
"""
NOISE = """\
import numpy as np
def setup():
    size(500, 500)
    frame_rate(2)
def draw():
    load_np_pixels()
    np_pixels[..., 1:] = np.random.randint(0, 256, (500, 500, 3), np.uint8)
    update_np_pixels()
"""
ENDING = "@film\ndef end(play):\n    play.wait(3)\n    play['is_over'] = True\n    play.wait(1)\n"


def seconds_of_each_colour(film):
    seconds = {}
    for picture in ImageSequence.Iterator(Image.open(io.BytesIO(base64.b64decode(film)))):
        colour = tuple(round(part / 255) for part in picture.convert("RGB").getpixel((2, 2)))
        seconds[colour] = seconds.get(colour, 0) + picture.info["duration"] / 1000
    return seconds


def report_on(folder, answer, checks):
    write(folder, {"task.md": TASK, "checks.py": checks})
    write(folder / "class", {"mine.py": answer})
    return judge_answer(read_task(folder), folder / "class/mine.py", films=True)


def test_a_scripted_film_and_the_replays_of_failures(tmp_path):
    report = report_on(tmp_path, BALL, CHECKS + ENDING + "    play['no_such_name']\n")
    colours = seconds_of_each_colour(report.film)
    assert colours == pytest.approx({(1, 1, 1): 2.5, (1, 0, 0): 0.5, (0, 0, 1): 2}, abs=0.2)
    keys, home, still = report.parts
    assert (keys.failure.pressed, keys.failure.staged) == ("..., b, c, up, down", "")
    after = [f"After I pressed {key}" for key in ("b", "c", "up", "down")]
    assert [caption for caption, _ in keys.moments] == ["Before I pressed b", *after]
    assert len({picture for _, picture in keys.moments}) == 5
    assert Image.open(io.BytesIO(base64.b64decode(keys.picture))).info["duration"] == 2000
    assert [caption for caption, _ in home.moments] == ["After I clicked at (5, 5)"]
    assert "moved or changed things" in home.failure.staged
    assert (still.mark, still.moments) == (10, [])


@pytest.mark.parametrize("trouble", ["1 / 0", "import os; os._exit(1)"])
def test_what_goes_wrong_only_in_the_film_costs_no_marks(tmp_path, trouble):
    report = report_on(tmp_path, f"{BALL}def mouse_dragged():\n    {trouble}\n", CHECKS)
    assert (report.score, report.trouble, report.did_start) == ("10 of 30", "", True)
    if trouble == "1 / 0":
        assert "line 12: 1 / 0" in report.reason
        assert seconds_of_each_colour(report.film)[1, 0, 0] == pytest.approx(0.5, abs=0.13)
    else:
        assert "It could not be filmed." in report.note


def test_any_sketch_is_filmed_with_no_task_and_a_busy_one_is_made_smaller(tmp_path):
    write(tmp_path, {"busy.py": NOISE, "bad.py": "size(9, 9"})
    report = film_of(Path(tmp_path, "busy.py"))
    assert 300_000 < len(base64.b64decode(report.film)) < 2_000_000
    assert 100_000 < len(base64.b64decode(report.small_film)) < 450_000
    report = film_of(Path(tmp_path, "bad.py"))
    assert (report.did_start, report.film) == (False, "")
    assert "Python cannot read your file" in report.reason


def test_a_change_inside_a_set_or_an_array_is_seen_and_a_player_is_no_button():
    seen, grid = {1}, np.zeros(2)
    before = gist(seen), gist(grid)
    seen.add(2)
    grid[1] = 1
    assert (gist(seen) != before[0], gist(grid) != before[1]) == (True, True)
    assert [*filter(BUTTON.search, ["Player 1", "Start!", "Display"])] == ["Start!"]


def test_the_still_of_a_sketch_that_waits_for_the_mouse_is_not_blank(tmp_path):
    paint = "def draw():\n    pass\ndef mouse_dragged():\n    circle(mouse_x, mouse_y, 9)\n"
    write(tmp_path, {"paint.py": paint})
    still = Image.open(io.BytesIO(base64.b64decode(film_of(tmp_path / "paint.py").still)))
    assert np.asarray(still).std() > 20


def test_the_teacher_is_told_of_a_data_file_that_the_student_has_changed(tmp_path):
    check = "from classroom.homework import step\n@step('Keys')\ndef keys(answer): pass\n"
    write(tmp_path / "task", {"task.md": TASK, "checks.py": check})
    write(tmp_path / "task/data", {"a.txt": "1\n", "b.txt": "2\n"})
    write(tmp_path / "class/data", {"a.txt": "1\r\n", "b.txt": "3\n"})
    write(tmp_path / "class", {"mine.py": ""})
    report = judge_answer(read_task(tmp_path / "task"), tmp_path / "class/mine.py")
    assert report.note == "It was marked with its own, changed data/b.txt."


def page_of(sketchbook, answer, steps):
    check = "@step('S{0}')\ndef s{0}(play):\n    play.tap('a')\n    assert not 1 + {0}\n"
    checks = "from classroom.homework import step\n" + "".join(map(check.format, range(steps)))
    text = "# Art\n\nDraw.\n\n" + "".join(f"## S{number} (1 marks)\n\n" for number in range(steps))
    write(".", {"art/task.md": text, "art/checks.py": checks, "class/d1/art.py": answer})
    assert sketchbook("mark class --task art --out out")[0] == 0
    return Path("out/feedback/feedback-d1.html").resolve()


def test_thirty_pages_of_noise_that_fails_every_step_would_zip_to_under_20_mb(screen, sketchbook):
    html = page_of(sketchbook, NOISE, steps=12).read_text(encoding="utf-8")
    assert html.count("data:image/webp") > 8
    assert 30 * Path("out/feedback.zip").stat().st_size < 20_000_000


def test_a_film_and_a_replay_stop_on_the_frame_at_which_they_are_paused(screen, sketchbook):
    file = page_of(sketchbook, BALL, steps=1)
    green = "document.querySelector('canvas').getContext('2d').getImageData(2, 2, 1, 1).data[1]"
    with new_page() as page:
        page.clock.pause_at(2**31)  # so that the film moves only when we say
        page.goto(file.as_uri())
        button = page.locator(".player button")
        button.wait_for()
        page.clock.run_for(1200)
        wait_until(lambda: page.evaluate(green) < 50, "the red flash, which is the second frame")
        button.click()
        page.clock.run_for(5000)
        assert (page.evaluate(green) < 50, button.inner_text()) == (True, "Play")
        page.get_by_role("slider").press("Home")
        wait_until(lambda: page.evaluate(green) > 200, "the white start")

        strip = "document.getAnimations()[0]"
        page.locator(".replay .pause").click()
        assert page.evaluate(f"{strip}.playState") == "paused"
        page.evaluate(f"{strip}.currentTime = 3000")
        shown = page.get_by_text("2 of 2: After I pressed a").bounding_box()
        assert shown["x"] == page.locator(".replay").bounding_box()["x"]


def test_a_sketch_that_earns_marks_but_crashes_at_once_is_said_to_crash(tmp_path):
    report = report_on(tmp_path, BALL.replace("50, 20)", "50, 20)\n    1 / 0"), CHECKS)
    assert (report.mark > 0, report.did_start) == (True, True)
    assert report.note.startswith("It crashes.")
