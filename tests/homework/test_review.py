"""`review`, and what the pages say about a teacher's own marks."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import pytest

from classroom.homework.mark.review import Review
from tests.homework.teaching import write
from tests.homework.test_marking import (  # noqa: F401 - two are fixtures
    DOUBLE,
    GRADED,
    GRADES,
    MARK,
    RIGHT,
    STYLE,
    first_run,
    grades,
    marked,
    overview,
    save,
    sheet,
    type_in,
)
from tests.window.browser import new_page
from tests.window.desktop import wait_until

FIRST = "sums-feedback-desk01-1.html"


def reviewing():
    return closing(Review(Path("out")))


def type_on_page(review, key, text, seen=""):
    data = json.dumps({"name": FIRST, "key": key, "text": text, "seen": seen}).encode()
    with urlopen(f"{review.server.address}save", data) as answer:
        return json.load(answer)


def page_of(desk):
    return Path(f"out/feedback/feedback-desk0{desk}-{desk}.html").read_text(encoding="utf-8")


@pytest.mark.window  # a browser's
def test_a_class_is_marked_from_the_keyboard_after_its_download_has_gone(sketchbook, monkeypatch):
    monkeypatch.setattr("classroom.homework.mark.review.PAUSE", 0.1)
    write("class", {"desk02_2_12_sums.py": f"import mine\n{RIGHT}"})
    write("class", {"desk02_2_13_mine.py": "n = 1  # <b>Mine</b>\n"})
    sketchbook(GRADED)
    shutil.rmtree("class")
    Path("grades.csv").unlink()
    with reviewing() as review, new_page() as page:
        page.goto(review.server.address)
        assert (page.title(), page.inner_text("#left")) == ("01, Desk", "2")
        page.wait_for_selector("input:focus")
        page.keyboard.type("55\n")
        page.get_by_text("Write a number from 0 to 6").wait_for()
        page.wait_for_selector("input:focus:read-write")
        for key in "Backspace", "Tab", "Tab":
            page.keyboard.press(key)
        with review.lock:  # so the next student's mark is typed before their page has come
            page.keyboard.type("Neat.\n3.")
        page.wait_for_url("**/*desk02*")
        page.keyboard.type("5")
        assert page.input_value("[name='step:style']") == ""
        assert "Press Esc" in page.inner_text("#news")
        assert page.inner_text("#left") == "1"
        assert "# <b>Mine</b>" in page.inner_text("article")
        wait_until(lambda: sheet()[0]["teacher_comment"] == "Neat.", "the files to follow")
        assert grades()[0] == "9.00"
        page.keyboard.press("Escape")
        page.keyboard.type("3.5\n")
        page.get_by_text("Everyone who handed in has a mark.").wait_for()
        assert grades()[:2] == ["9.00", "7.50"]
        write("late", {"desk02_2_14_sums.py": RIGHT})
        write(".", {"grades.csv": GRADES})
        sketchbook(GRADED.replace("class", "late"))
        page.goto(review.server.address)
        assert (page.title(), page.inner_text("#left")) == ("02, Desk", "1")
        page.keyboard.press("Enter")
        page.get_by_text("Everyone who handed in has a mark.").wait_for()
        page.go_back()
        page.wait_for_selector("textarea:focus")
        for width in 1366, 390:
            page.set_viewport_size({"width": width, "height": 800})
            assert page.locator("html").evaluate("each => each.scrollWidth <= each.clientWidth")


@pytest.mark.window  # a browser's
def test_a_refused_mark_is_still_told_when_another_box_has_been_saved(sketchbook):
    sketchbook(GRADED)
    with reviewing() as review, new_page() as page:
        page.goto(review.server.address)
        page.fill("[name='step:style']", "55")
        page.fill("[name=teacher_mark]", "7")
        page.locator("#score", has_text="7 of 10").wait_for()
        assert "Write a number from 0 to 6" in page.inner_text("#news")
        page.fill("[name='step:style']", "5")
        page.get_by_text("Saved.", exact=True).wait_for()


def test_the_page_and_a_spreadsheet_that_stays_open_lose_nothing(sketchbook):
    sketchbook(GRADED)
    still_open = sheet()
    with reviewing() as review:
        assert type_on_page(review, "step:style", "5")["score"] == "9 of 10"
        type_on_page(review, "teacher_comment", "From the page.")
        review.write_files()
        still_open[0] |= {"teacher_comment": "From the sheet.", DOUBLE: "3"}
        still_open[1] |= {STYLE: "2"}
        save(still_open)
        type_on_page(review, "teacher_comment", "On the page.", seen="From the page.")
    assert grades()[:2] == ["8.00", "2.00"]
    assert sheet()[0]["teacher_comment"] == "From the sheet.\nOn the page."


def test_late_work_that_is_marked_during_a_review_joins_it(sketchbook):
    sketchbook(GRADED)
    with reviewing() as review:
        write("late", {"desk03_LATE_3_12_sums.py": f"{RIGHT}# Late.\n"})
        sketchbook(GRADED.replace("class", "late"))
        assert len(type_on_page(review, "teacher_mark", "7")["left"]) == 2
    assert (grades()[0], sheet()[2]["student"]) == ("7.00", "desk03")


def test_a_mistake_in_the_spreadsheet_is_told_and_does_not_stop_a_save(sketchbook):
    with reviewing() as review:
        type_in(1, {STYLE: "good"})
        type_on_page(review, "teacher_mark", "7")
    assert "marks.csv, row 3" in review.problem
    type_in(1, {STYLE: ""})
    assert (sketchbook(GRADED)[0], grades()[0]) == (0, "7.00")


def test_a_student_who_hands_in_again_is_left_until_the_teacher_saves_there(sketchbook):
    type_in(0, {STYLE: "5"})
    write("class", {"desk01_1_12_sums.py": f"{RIGHT}# Again.\n"})
    sketchbook(MARK)
    with reviewing() as review:
        html = review.file(FIRST).decode()
        assert ('"left">2<' in html, "has changed since" in html) == (True, True)
        assert "this row" not in html
        answer = review.marks.folder.records[0].file_hash
        for shown, is_left in ("an earlier answer", True), (answer, False):
            saved = review.save(FIRST, "teacher_comment", "Neat.", "", answer=shown)
            assert (FIRST in json.loads(saved)["left"]) == is_left


def test_a_row_that_is_unclear_is_told_at_once_and_the_pages_go_on_working(sketchbook):
    old = sheet()
    with reviewing() as review:
        type_on_page(review, "step:style", "3")
        review.write_files()
        for has_another_run in False, True:
            if has_another_run:
                Path("out/marks.csv").unlink()
                sketchbook(MARK)
            save([old[0] | {STYLE: "2"}])
            assert b"7 of 10" in review.file(FIRST)
            assert b"if desk01's '2' for 'Style' is new" in review.trouble()
    assert sheet()[0][STYLE] == "2"


def test_a_row_with_a_mistake_does_not_undo_what_is_typed_on_the_page(sketchbook):
    with reviewing() as review:
        type_in(0, {"teacher_mark": "5", STYLE: "good"})
        type_on_page(review, "teacher_mark", "7")
        assert type_on_page(review, "teacher_comment", "Neat.")["score"] == "7 of 10"


def test_drawings_with_no_checks_are_filmed_marked_by_eye_and_played(screen, sketchbook):
    write(
        "face",
        {"task.md": "# A face\n\nDraw one.\n\n## The face (10 marks)\nTwo eyes.\n<!-- Mine. -->\n"},
    )
    write(
        "faces",
        {"d1.py": "size(99, 99)\nimport eyes\ncircle(9, 9, eyes.SIZE)\n", "eyes.py": "SIZE = 9\n"},
    )
    assert "for you to mark" in sketchbook("mark faces --task face --out art")[1]
    with closing(Review(Path("art"))) as review:
        html = review.file("index.html").decode()
        assert ("image/webp" in html, "<h2>eyes.py" in html) == (True, True)
        assert ("Two eyes." in html, "Mine." in html) == (True, False)
        review.save("face-feedback-d1.html", "step:theface", "7", "")
        with urlopen(review.play("face-feedback-d1.html").decode()) as watched:
            assert watched.status == 200
    assert [row["mark"] for row in sheet("art/marks.csv")] == ["7"]


def test_a_folder_that_mark_did_not_make_is_left_alone(sketchbook):
    code, said = sketchbook("review nowhere")
    assert (code, "first run mark" in said, Path("nowhere").exists()) == (2, True, False)


def test_an_overruled_step_loses_its_failure_and_a_mark_by_eye_gets_no_cross(sketchbook):
    for words in "Start with step 1", "It is not 4.", "✗":
        assert words in page_of(2)
    type_in(1, {DOUBLE: "1", STYLE: "2", "teacher_comment": "See `double` in line 2."})
    sketchbook(GRADED)
    for words in "Start with step 1", "It is not 4.", "✗":
        assert words not in page_of(2)
    anchor = page_of(2).partition('See <code>double</code> in <a href="#')[2].partition('"')[0]
    assert f'id="{anchor}"' in page_of(2)
    assert "Feedback for 02, Desk" in page_of(2)
    assert ("✎ 1" in overview(), "See <code>double</code>" in overview()) == (True, True)


def test_a_low_mark_needs_a_look(sketchbook):
    type_in(0, {STYLE: "0"})
    type_in(1, {STYLE: "6"})
    sketchbook(MARK)
    assert overview().count('class="look"') == 1


def test_an_answer_that_does_not_start_has_its_reason_and_no_red_zero(sketchbook):
    write("class", {"desk02_2_12_sums.py": "def double(number)\n    return 4\n"})
    said = sketchbook(MARK)[1]
    for text in said, sheet()[1]["note"], page_of(2).partition('class="no-start"')[2]:
        assert "It does not start." in text
        assert "line 1" in text
    assert 'class="number missed"' not in overview()


def test_failures_that_say_the_same_thing_are_said_once(sketchbook):
    checks = Path("sums/checks.py").read_text(encoding="utf-8")
    write("sums", {"checks.py": checks + checks.replace("doubles", "again")})
    sketchbook(MARK)
    assert page_of(2).count("It is not 4.") == 1
