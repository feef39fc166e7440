"""`handout`, `check` and `mark`, and answers to the hand-outs that classes already have."""

import ast
import csv
import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.promises.commands import RELEASED, ROOT, sketchbook

HANDED_OUT = RELEASED / "homework"
PART_DONE = HANDED_OUT / "part-done/ex2_collecting.py"
GAMES = ["collectibles", "keymaster", "quest"]
EXERCISES = ["ex1_points", "ex2_collecting", "ex3_maze", "ex4_search", "ex5_doors", "ex6_quests"]
BESIDE_THE_STARTER = {"task-sheet.html", "check_my_work.py", "checker.pyz"}
COLUMNS = ["student", "id", "file", "task", "mark", "out_of", "note"]
# No screen, and a Java that cannot start.
NO_JAVA = {"DISPLAY": "", "JAVA_TOOL_OPTIONS": "-XX:+NoSuchOption"}

RIGHT = """\
import math

def clamp(value, low, high):
    return max(low, min(value, high))

def collect(dot, player, threshold):
    near = math.hypot(dot.posx - player.posx, dot.posy - player.posy) < threshold
    if near and dot.get_is_visible():
        dot.set_is_visible(False)
        return True
    return False
"""
CANVAS = """\
Student,ID,SIS Login ID,Section,Collecting (7)
    Points Possible,,,,14.00
"01, Desk",4101,d1,A,
"02, Desk",4102,d2,A,
"03, Desk",4103,d3,A,9.00
"""
MOODLE = """\
Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 4101,Desk 01,,14.00,Yes,-
Participant 4102,Desk 02,,14.00,Yes,-
Participant 4103,Desk 03,9.00,14.00,Yes,-
"""


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


def files_in(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def hand_out(name, place, *flags):
    done = sketchbook("handout", name, place, *flags, env=NO_JAVA)
    assert done.returncode == 0, done.stderr
    return place


def mark(source, out, *flags, env=NO_JAVA):
    done = sketchbook("mark", source, "--out", out, *flags, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return rows_of(out / "marks.csv")


def pick(row, names):
    return [row[name] for name in names.split()]


def functions_in(file):
    tree = ast.parse(file.read_text(encoding="utf-8"))
    return {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}


# handout


@pytest.mark.parametrize("starter", GAMES + EXERCISES)
def test_a_hand_out_has_a_sheet_a_starter_and_a_checker_and_needs_no_java(tmp_path, starter):
    folder = hand_out(starter.partition("_")[0], tmp_path / "work")
    assert files_in(folder).keys() >= {f"{starter}.py", *BESIDE_THE_STARTER}


def test_a_name_that_ends_in_zip_gets_the_same_files_in_a_zip(tmp_path):
    with zipfile.ZipFile(hand_out("ex2", tmp_path / "work.zip")) as archive:
        zipped = {name for name in archive.namelist() if not name.endswith("/")}
    assert zipped == files_in(hand_out("ex2", tmp_path / "work")).keys()
    assert "lib/points.py" in zipped


def test_from_step_gives_the_earlier_steps_and_no_later_one(tmp_path):
    given = functions_in(hand_out("collectibles", tmp_path, "--from-step", 4) / "collectibles.py")
    assert given == functions_in(HANDED_OUT / "from-step-4/collectibles.py")


@pytest.mark.parametrize(("mine", "place"), [("ex2_collecting.py", "."), ("a.zip", "a.zip")])
def test_a_hand_out_writes_nothing_if_one_of_its_files_is_there(tmp_path, mine, place):
    (tmp_path / mine).write_text("mine")
    assert sketchbook("handout", "ex2", tmp_path / place).returncode != 0
    assert files_in(tmp_path) == {mine: b"mine"}


def test_a_student_checks_their_work_with_the_hand_out_alone(tmp_path):
    shutil.copy(PART_DONE, hand_out("ex2", tmp_path))
    done = subprocess.run(
        [sys.executable, "check_my_work.py"],
        cwd=tmp_path,
        env=os.environ | NO_JAVA | {"PYTHONPATH": "", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
    assert "5 of 7" in done.stdout, done.stderr


# check


def test_the_model_answer_gets_100(desktop):
    """test_every_verdict.py marks all three."""
    done = sketchbook("check", "sketches/quest/simple.py", env=desktop.env)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.splitlines()[-1] == "100 of 100"


def test_check_gives_a_row_for_each_file_of_a_folder_and_fails_if_one_does(tmp_path):
    (tmp_path / "desk01.py").write_text(RIGHT)
    assert sketchbook("check", tmp_path, env=NO_JAVA).returncode == 0
    shutil.copy(PART_DONE, tmp_path / "desk02.py")
    done = sketchbook("check", tmp_path, env=NO_JAVA)
    assert done.returncode == 1
    assert re.findall(r"(?m)^(\w+) .*(desk\d+)\.py +(\w+) +(\d+ of \d+)", done.stdout) == [
        ("pass", "desk01", "collecting", "7 of 7"),
        ("FAIL", "desk02", "collecting", "5 of 7"),
    ]


def test_a_mistake_in_the_check_command_exits_with_2(tmp_path):
    assert sketchbook("check", tmp_path / "absent.py").returncode == 2


# mark


@pytest.mark.parametrize(
    ("name", "student", "gradebook", "column"),
    [
        ("desk0{0}_410{0}_9001{0}_answer.py", "desk0{0}", CANVAS, "Collecting (7)"),
        ("Desk 0{0}_410{0}_assignsubmission_file/answer.py", "Desk 0{0}", MOODLE, "Grade"),
    ],
    ids=["Canvas", "Moodle"],
)
def test_a_download_becomes_marks_pages_and_a_gradebook(tmp_path, name, student, gradebook, column):
    download, grades, out = tmp_path / "class.zip", tmp_path / "grades.csv", tmp_path / "marks"
    with zipfile.ZipFile(download, "w") as archive:
        archive.writestr(name.format(1), RIGHT)
        archive.write(PART_DONE, name.format(2))
    grades.write_text(gradebook)
    rows = mark(download, out, "--task", "collecting", "--gradebook", grades)

    assert list(rows[0])[: len(COLUMNS)] == COLUMNS
    assert sorted(pick(row, "student id task mark out_of") for row in rows if row["mark"]) == [
        [student.format(1), "4101", "collecting", "7", "7"],
        [student.format(2), "4102", "collecting", "5", "7"],
    ]
    pages = [page.read_text(encoding="utf-8") for page in (out / "feedback").glob("*.html")]
    for who in [f"0{n}, Desk" if gradebook == CANVAS else f"Desk 0{n}" for n in (1, 2)]:
        assert who in (out / "overview.html").read_text(encoding="utf-8")
        assert sum(who in page for page in pages) == 1
    entered = [row[column] for row in rows_of(out / "gradebook.csv")]
    assert entered[-3:] == ["14.00", "10.00", "9.00"]  # the third desk handed in nothing
    assert grades.read_text() == gradebook


def test_mark_refuses_a_folder_that_holds_other_files(tmp_path):
    (tmp_path / "marks.csv").write_text("mine")
    assert sketchbook("mark", PART_DONE.parent, "--out", tmp_path).returncode != 0
    assert files_in(tmp_path) == {"marks.csv": b"mine"}


def test_released_results_open_and_keep_a_mark_that_the_teacher_changed(tmp_path):
    out = shutil.copytree(RELEASED / "results", tmp_path / "marks")
    sheet = out / "marks.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"collecting,5,7", b"collecting,6,7"))
    (tmp_path / "class").mkdir()
    shutil.copy(PART_DONE, tmp_path / "class/desk01_1_10_ex2_collecting.py")
    (tmp_path / "class/desk02_2_13_ex2_collecting.py").write_text(RIGHT)
    (tmp_path / "class/desk03_3_12_a.pdf").write_text("")
    marks = [pick(row, "id mark teacher_mark") for row in mark(tmp_path / "class", out)]
    assert marks == [["1", "5", "6"], ["2", "7", ""], ["3", "", ""]]
    assert "6 of 7" in (out / "feedback/001-desk01.html").read_text(encoding="utf-8")


def marked_again(folder):
    """The grades and comments that a released folder of marks gives, with its task and class."""
    flags = "--task", folder / "sums", "--gradebook", folder / "grades.csv"
    rows = mark(folder / "class.zip", folder / "marks", *flags)
    assert pick(rows[0], "teacher_comment seen") == ["Très bien.", "yes"]
    return [row["Grade"] for row in rows_of(folder / "marks/gradebook.csv")]


def test_released_marks_keep_all_that_was_typed_before_and_after_the_last_run(tmp_path):
    folder = shutil.copytree(RELEASED / "marked-class", tmp_path / "work")
    assert marked_again(folder) == ["9.00", "3.00", "8.00", "7.50"]
    old = (RELEASED / "marked-class/marks/gradebook.csv").read_bytes()
    assert (folder / "marks/saved/gradebook-1.csv").read_bytes() == old


def test_released_marks_know_what_they_were_out_of(tmp_path):
    folder = shutil.copytree(RELEASED / "marked-class", tmp_path / "work")
    for file, old, new in [
        (folder / "sums/task.md", b" marks)", b"0 marks)"),
        (folder / "marks/marks.csv", b",8,", b",8 of 10,"),  # typed since the last run
    ]:
        file.write_bytes(file.read_bytes().replace(old, new))
    assert marked_again(folder) == ["9.00", "3.00", "8.00", "7.50"]


def test_a_released_mark_is_not_used_for_a_missing_student_if_the_steps_have_changed(tmp_path):
    folder = shutil.copytree(RELEASED / "marked-class", tmp_path / "work")
    task, late = folder / "sums/task.md", folder / "late/Desk 04_4_assignsubmission_file"
    shutil.copytree(folder / "sums", late, ignore=shutil.ignore_patterns("checks.py"))
    task.write_bytes(task.read_bytes().replace(b"4 marks", b"1 marks").replace(b"6 m", b"9 m"))
    done = sketchbook("mark", late.parent, "--task", task.parent, "--out", folder / "marks")
    assert (done.returncode, "'Desk 01' is not in this download" in done.stderr) == (2, True)


# Hand-outs that classes already have


def marks_then_and_now(files, folder, env):
    """Each file is handed in from a desk of its own, with no word of which task it answers."""
    desks = {f"desk-{number:02}": file for number, file in enumerate(files, 1)}
    for desk, file in desks.items():
        (folder / "class" / desk).mkdir(parents=True)
        shutil.copy(HANDED_OUT / file, folder / "class" / desk)
    then = [row for row in rows_of(HANDED_OUT / "marks.csv") if row["file"] in files]
    now = mark(folder / "class", folder / "marks", env=env)
    return (
        {row["file"]: pick(row, "task mark out_of") for row in then},
        {desks[row["student"]]: pick(row, "task mark out_of") for row in now},
    )


def test_an_answer_to_a_released_exercise_keeps_its_mark(tmp_path):
    files = ["part-done/ex2_collecting.py", *(f"starters/{name}.py" for name in EXERCISES)]
    then, now = marks_then_and_now(files, tmp_path, NO_JAVA)
    assert now == then


def test_an_answer_to_a_released_assignment_keeps_its_mark(desktop, tmp_path):
    files = ["from-step-4/collectibles.py", "starters/ex1_points.py"]  # a class has two desks
    then, now = marks_then_and_now(files, tmp_path, desktop.env)
    assert now == then


@pytest.mark.parametrize("game", GAMES)
def test_a_released_starter_finds_all_that_it_imports(game):
    starter = HANDED_OUT / f"starters/{game}.py"
    done = subprocess.run(
        [sys.executable, starter],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        timeout=120,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, b"")
