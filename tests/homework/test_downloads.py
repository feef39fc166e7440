"""Whose each file in a class's download is, and which row of the gradebook is theirs."""

import io
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from classroom.homework.finding import task_called
from classroom.homework.mark.command import plan, task_names
from classroom.homework.mark.gradebook import Gradebook

MAZE = task_called("maze")
WORK = "def carve(rows, cols, rng):\n    return 1\n"
OTHER = WORK.replace("1", "2")
CANVAS = "Student,ID,Section,Maze (7)\nPoints Possible,,,20\nDesk 01,11,A,\nDesk 02,12,A,\n"
MOODLE = """Identifier,Full name,Group,Grade,Maximum grade
Participant 11,Desk 01,Red,,20
Participant 12,Desk 02,Blue,,20
Participant 13,Desk 03,Red,,20
"""
ANONYMOUS = "Identifier,Grade,Maximum grade\nParticipant 11,,20\nParticipant 12,,20\n"


def zipped(files):
    """Each file is a minute newer than the one before it."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for number, (name, contents) in enumerate(files.items()):
            archive.writestr(zipfile.ZipInfo(name, (2026, 1, 1, 0, number % 60, 0)), contents)
    return data.getvalue()


def note_of(choice):
    return " ".join(filter(None, choice.notes))


def planned(folder, files, gradebook="", task=MAZE):
    files = files if isinstance(files, dict) else dict.fromkeys(files, WORK)
    (folder / "class.zip").write_bytes(zipped(files))
    (folder / "grades.csv").write_text(gradebook, encoding="utf-8")
    book = Gradebook(folder / "grades.csv") if gradebook else None
    (folder / "work").mkdir()
    return plan(folder / "class.zip", folder / "work", task, book, None)[1]


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("a_11_900_maze.py|b_LATE_12_901_maze_2026_1_2.py", "a|b"),
        ("a_11_900_maze.py|a_11_901_maze-1.py", "a"),
        ("LATE_anon_aB3_900_maze.py|anon_cD4_901_maze.py", "anon_aB3|anon_cD4"),
        ("cs_101_1_a.py|cs_101_2_b.py", "cs_101_1_a|cs_101_2_b"),
        ("cs_101_501_maze.py|cs_101_502_maze.py", "cs_101_501_maze|cs_101_502_maze"),
        ("all/a/week_1_2_maze.py|all/b/week_2_3_maze.py", "a|b"),
        ("a_11_assignsubmission_file_maze.py.txt|a_12_assignsubmission_file/src/m.py", "a|a"),
        ("a - ex3_maze.py|b - ex3_maze.py", "a|b"),
        ("W_a_attempt_2026-01-01-10-00-00_m.py|W_a_attempt_2026-01-01-10-00-00.txt", "a"),
        ("maze.py|maze.zip|maze(1).py", "maze(1)|maze.py|maze.zip"),
        ("a/maze.py|b/.DS_Store|c/venv/maze.py|d/|__MACOSX/a/._maze.py", "a|b|c|d"),
        ("a.py|a.pdf|docs/m.py|check_my_work.py|lib/points.py", "a|docs"),
    ],
)
def test_one_scheme_says_who_the_students_are(tmp_path, files, students):
    rows = planned(tmp_path, files.split("|"))
    assert sorted(row.student.name for row in rows) == students.split("|")


@pytest.mark.parametrize(
    ("gradebook", "files"),
    [
        (CANVAS, {"team_2_11_900_m.py": "11", "x_99_901_m.py": ""}),
        (CANVAS, {"am/desk-01.py": "11", "am/desk-02.py": "12", "pm/desk-03.py": ""}),
        (CANVAS, {"desk-01.py": "", "Desk 01.py": "", "desk02_maze.py": "12"}),
        (CANVAS, {"Desk 02_11_assignsubmission_file/m.py": ""}),
        (MOODLE, {"Red_12_assignsubmission_file/m.py": "11 13"}),
        (MOODLE, {"Green_12_assignsubmission_file/m.py": ""}),
        (MOODLE, {"Red-Desk 03_13_assignsubmission_file/m.py": "13"}),
        (MOODLE.replace("Blue", "RED"), {"Red_12_assignsubmission_file/m.py": "11 13"}),
        (ANONYMOUS, {"Participant_12_assignsubmission_file/m.py": "12"}),
    ],
)
def test_an_answer_goes_to_its_own_rows_of_the_gradebook_or_has_a_note(tmp_path, gradebook, files):
    choices = planned(tmp_path, [*files], gradebook)
    places = Gradebook(tmp_path / "grades.csv").places_of(choices, task_names(MAZE)).items()
    assert {c.file: " ".join(each.id for each in place.listed) for c, place in places} == files
    assert all(place.listed or place.notes or choice.notes for choice, place in places)


def test_what_cannot_be_marked_has_a_row_with_the_reason(tmp_path):
    files = {"a.pdf": "%PDF", "b.zip": "no zip", "c.ipynb": "{", "d/": "", "e.py": "#" * 300_000}
    reasons = "no Python file", "damaged", "not a notebook", "empty", "too large"
    for row, reason in zip(planned(tmp_path, files), reasons, strict=True):
        assert reason in note_of(row)
        assert not row.uploads


def test_a_zip_cannot_write_outside_its_folder(tmp_path):
    inner = zipped(dict.fromkeys(["../../up.py", f"{tmp_path}/root.py", "..\\..\\back.py"], WORK))
    row, _ = planned(tmp_path, {"a.zip": inner, "b.py": WORK})
    row.submission.lay_out(tmp_path / "x" / "y", row.uploads[0])
    assert not [*tmp_path.glob("*.py"), *tmp_path.glob("x/*.py")]


OWNERS = "", "a/", "b/old/", "a_11_90{}_", "b_12_90{}_", "a - ", "a_11_assignsubmission_file/"
NAMES = "maze.py", "maze-1.py", "final.py", "test_maze.py", "lib/mine.py", "random.py", "x.py.txt"


@seed(20)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.tuples(*map(st.sampled_from, (OWNERS, NAMES))), min_size=1, max_size=3))
def test_every_file_that_could_be_an_answer_has_a_row_or_is_named_in_one(names):
    files = {
        owner.format(number) + name: WORK.replace("1", str(number))
        for number, (owner, name) in enumerate(names)
    }
    with tempfile.TemporaryDirectory() as folder:
        rows = planned(Path(folder), files)
    named = {
        str(upload.file.path)
        for row in rows
        for upload in row.submission.uploads
        if upload in row.uploads
        or str(upload.path) in note_of(row)
        or str(upload.file.path) in row.file
    }
    assert named == set(files)
