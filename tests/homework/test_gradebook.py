"""Filling in a Canvas gradebook or a Moodle grading worksheet."""

import pytest

from classroom.homework.mark.gradebook import Gradebook
from classroom.homework.mark.owners import Student

CANVAS = """Student;ID;SIS Login ID;Section;Week 1 (7);Week 2 (8)
;;;;Manual Posting;
    Points Possible;;;;10,00;20,00
Blué, Desk;1;d1;A;9,00;
"""
MOODLE = """Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 1,Desk Blue,,50.00,Yes,-
Participant 2,Desk Red,3.00,50.00,No,-
Participant 3,Desk Red,4.00,50.00,Yes,-
"""


def opened(tmp_path, text, column=None):
    (tmp_path / "in.csv").write_text(text, encoding="utf-8")
    return Gradebook(tmp_path / "in.csv", "maze", column)


def saved(tmp_path, gradebook):
    gradebook.save(tmp_path / "out.csv")
    return (tmp_path / "out.csv").read_text(encoding="utf-8-sig")


def test_a_grade_is_scaled_and_written_in_the_files_own_way(tmp_path):
    gradebook = opened(tmp_path, CANVAS, "week 2")
    assert gradebook.enter(Student("desk-blue\u0301"), 0.85) == ""
    assert saved(tmp_path, gradebook) == CANVAS.replace("9,00;", "9,00;17,00")


def test_a_worksheet_takes_only_the_grades_that_are_certain_and_allowed(tmp_path):
    gradebook = opened(tmp_path, "\ufeffWeek 1\n\n" + MOODLE)
    assert "locked" in gradebook.enter(Student("Desk Red", "2"), 1)
    assert "Not entered" in gradebook.enter(Student("Desk Red"), 1)
    assert "Not entered" in gradebook.enter(Student("Desk Blue", "9"), 1)
    assert "replaces 4.00" in gradebook.enter(Student("Desk Red", "3"), 0.5)
    assert saved(tmp_path, gradebook) == MOODLE.replace("4.00", "25.00")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CANVAS, "Add --column"),
        ("name,mark\n", "not a complete Canvas gradebook"),
        (MOODLE.replace("Maximum Grade", "Scale"), "graded in points"),
        (MOODLE.replace("Participant 2", "Participant 1"), "repeated"),
        (MOODLE + "Participant 4,Desk", "has 2 cells"),
    ],
)
def test_a_gradebook_that_is_unclear_is_refused(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        opened(tmp_path, text)
