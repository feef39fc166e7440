"""Filling in a Canvas gradebook or a Moodle grading worksheet."""

import pytest

from classroom.homework.finding import task_called
from classroom.homework.mark.gradebook import Gradebook, with_comment

CANVAS = """Student;ID;Section;Essay (7);Search (8)
    Points Possible;;;10,00;20,00
Blué, Desk;1;A;9,00;
"""
MOODLE = """Identifier,Full name,Grade,Maximum grade,Grade can be changed,Feedback comments
Participant 1,Desk 01,4.00,50.000,Yes,Well done.
Participant 2,Desk 02,3.00,50.000,No,
"""


def filled(folder, text, column=None, share=0.85, name="in.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    book = Gradebook(folder / name)
    book.choose_column(task_called("search"), column)
    notes = [book.enter(each.student, share, "Search: 8 of 8.\na < b") for each in book.listed]
    return book.as_csv().decode("utf-8-sig").replace("\r", ""), notes


@pytest.mark.parametrize("column", [None, "8", "search", "Search (8)"])
def test_the_copy_has_one_assignment_written_in_the_files_own_way(tmp_path, column):
    copy = "Student;ID;Section;Search (8)\n    Points Possible;;;20,00\nBlué, Desk;1;A;17,00\n"
    assert filled(tmp_path, CANVAS, column) == (copy, [""])


def test_a_worksheet_keeps_locked_grades_and_comments_and_adds_ours_once(tmp_path):
    copy, notes = filled(tmp_path, MOODLE)
    ours = "<p>Search: 8 of 8.</p><p>a &lt; b</p>"
    assert copy == MOODLE.replace("4.00", "42.50").replace("done.", f"done.{ours}")
    assert "replaces 4.00" in notes[0]
    assert "locked" in notes[1]
    assert filled(tmp_path, copy)[0] == copy


def test_a_second_upload_replaces_our_earlier_mark_and_repeats_no_comment():
    first = with_comment("<p>Not good yet.</p>", "A & B: 7.5 of 10.\nGood")
    second = with_comment(first, "A & B: 9 of 10.\nGood\nBetter")
    assert second == "<p>Not good yet.</p><p>A &amp; B: 9 of 10.</p><p>Good</p><p>Better</p>"
    third = with_comment("<p>A: 9 of 10. See me.</p>", "A: 7 of 10.")
    assert third == "<p>A: 7 of 10.</p><p>See me.</p>"


def test_points_may_have_their_thousands_grouped(tmp_path):
    assert filled(tmp_path, CANVAS.replace("20,00", "1.000,00"))[0].endswith(";850,00\n")


def test_full_marks_are_not_rounded_past_the_maximum(tmp_path):
    assert ",6.667,6.667," in filled(tmp_path, MOODLE.replace("50.000", "6.667"), share=1)[0]


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        (CANVAS.replace("Search", "Research"), None, "Add --column"),
        (CANVAS.replace("Search", "Job search"), None, "Add --column"),
        (CANVAS.replace("Search", "Job search"), "search", "Job search"),
        (CANVAS.replace("Essay", "Search"), None, "Add --column"),
        (CANVAS.replace("9,00;", "9,00;complete"), None, "does not take numbers"),
        (CANVAS.replace("Points Possible", ""), None, "no Points Possible row"),
        (MOODLE.replace("Maximum grade", "Scale"), None, "does not take numbers"),
        (MOODLE.replace("Participant 2", "Participant 1"), None, "repeated"),
        (MOODLE + "Participant 4,Desk", None, "has 2 cells"),
        ("name,mark\n", None, "not a complete Canvas gradebook"),
    ],
)
def test_a_gradebook_that_is_unclear_is_refused(tmp_path, text, column, message):
    with pytest.raises(ValueError, match=message):
        filled(tmp_path, text, column)


def test_a_workbook_gets_advice_on_how_to_make_the_csv(tmp_path):
    with pytest.raises(ValueError, match="Save As"):
        filled(tmp_path, "PK", name="in.xlsx")
