"""The overview, the students' pages and the pages of copies."""

import csv
from pathlib import Path

import pytest

from tests.homework.teaching import write
from tests.homework.test_choosing import notebook
from tests.homework.test_feedback import MARK, RIGHT
from tests.window.browser import new_page

SCRIPT = "<script>document.title = 'ran'</script>"
CRASHES = RIGHT.replace("return low", f"return lwo  # {SCRIPT}")
OWN = RIGHT.replace("distance < threshold", "threshold > distance")


@pytest.fixture
def marked(sketchbook):
    answers = {"desk-1.py": OWN, "desk-2.py": CRASHES, "desk-10.py": CRASHES}
    write("download/period-4", answers)
    sketchbook(MARK)
    with Path("marks/marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows[1] |= {"teacher_mark": "0.25", "teacher_comment": SCRIPT}
    with Path("marks/marks.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    assert sketchbook(MARK)[0] == 0


@pytest.fixture
def page():
    with new_page() as page:
        yield page


def test_a_students_page_has_no_note_and_a_copy_that_is_replaced_is_forgotten(marked, sketchbook):
    own = Path("marks/feedback/feedback-desk-2.html").read_text(encoding="utf-8")
    assert "the same text as" in Path("marks/overview.html").read_text(encoding="utf-8")
    for secret in "desk-1", "period-4", "the same text as", str(Path.cwd()):
        assert secret not in own
    assert list(Path("marks/copies").iterdir())
    write("download/period-4", {"desk-10.py": OWN + "\nLIVES = 3\n"})
    sketchbook(MARK)
    assert not list(Path("marks/copies").iterdir())


def test_a_notebooks_page_has_only_its_own_code_with_the_failing_line_marked(sketchbook):
    write("download", {"desk-1.ipynb": notebook(CRASHES)})
    sketchbook(MARK)
    own = Path("marks/feedback/feedback-desk-1.html").read_text(encoding="utf-8")
    assert "MagicMock" not in own
    assert "lwo" in own.partition('class="hll"')[2].splitlines()[0]


@pytest.mark.window  # a browser's
def test_the_pages_sort_and_fit_a_laptop_and_a_phone(marked, page):
    def desks():
        return [int(name[5:]) for name in page.locator("tbody td:first-child").all_inner_texts()]

    def fits(selector):
        return page.locator(selector).evaluate("each => each.scrollWidth <= each.clientWidth")

    for width in 1366, 390:
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(Path("marks/overview.html").resolve().as_uri())
        assert desks() == [2, 10, 1]  # those with a note come first
        assert fits("html")
        assert fits(".scrolls")
        for heading, order in (
            ("Student", [1, 2, 10]),
            ("Student", [10, 2, 1]),
            ("Mark", [2, 10, 1]),
        ):
            page.get_by_role("button", name=heading).click()
            assert desks() == order
        page.get_by_text("side by side").first.click()
        page.wait_for_url("**/copies/*")  # and for all of that page, which a click does not
        assert page.locator(".sides h2").all_inner_texts() == ["desk-2", "desk-10"]
        assert fits("html")
        page.go_back()
        page.get_by_role("link", name="desk-2").click()
        page.wait_for_url("**/feedback/*")
        assert SCRIPT in page.locator(".comment").inner_text()
        assert f"return lwo  # {SCRIPT}" in page.locator(".hll").inner_text()
        assert page.title() == "Feedback for desk-2"
        assert fits("html")
