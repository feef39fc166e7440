"""`sketchbook mark`, on small classes."""

import csv
import io
import json
import re
import zipfile

import pytest

from classroom import cli
from classroom.homework.finding import task_called
from classroom.homework.mark import unpacking
from classroom.homework.mark.owners import Student
from classroom.homework.mark.pages import save_pages
from classroom.homework.mark.rows import Row, file_stems, plan_rows
from classroom.homework.mark.submissions import find_submissions
from classroom.running.report import Part, Report
from tests.classroom.test_exercises import STARTERS

STARTER = (STARTERS / "ex3_maze.py").read_text(encoding="utf-8")
MODEL = (STARTERS / "solutions" / "ex3_maze.py").read_text(encoding="utf-8")
RIGHT = MODEL.replace("trail", "way")
WRONG = "def carve(rows, cols, rng):\n    raise ValueError('<script>')\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def download(tmp_path, files):
    (tmp_path / "class.zip").write_bytes(zipped(files))
    return tmp_path / "class.zip"


def planned(tmp_path, files, task=None):
    found = find_submissions(download(tmp_path, files), tmp_path / "work", file_stems(task))
    return [row for submission in found for row in plan_rows(submission, task)]


def marked(tmp_path, files, *options):
    out = tmp_path / "out"
    assert cli.main(["mark", str(download(tmp_path, files)), "--out", str(out), *options]) == 0
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table))


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("desk01_4101_900_ex3_maze.py", ("desk01", "4101")),
        ("desk01_LATE_4101_900_2_3_maze.py", ("desk01", "4101")),
        ("LATE_anon_aB3x9_900_maze.py", ("anon_aB3x9", "anon_aB3x9")),
        ("Desk 01_4101_assignsubmission_file/src/maze.py", ("Desk 01", "4101")),
        ("Desk 01_4101_assignsubmission_file_/maze.py", ("Desk 01", "4101")),
        ("Desk 01_4101_assignsubmission_file_maze.py.txt", ("Desk 01", "4101")),
        ("desk-01 - ex3_maze.py", ("desk-01", "")),
        ("ex3_maze - desk-01.py", ("desk-01", "")),
        ("desk-01/week 1/maze.PY", ("desk-01", "")),
        ("desk-01/week_1_2_maze.py", ("desk-01", "")),
        ("desk_01_02_maze.py", ("desk_01_02_maze", "")),
    ],
)
def test_a_files_name_says_whose_it_is(tmp_path, name, student):
    rows = planned(tmp_path, {f"class/{name}": RIGHT, "class/zz.py": RIGHT, "__MACOSX/._a.py": ""})
    assert [(row.student, row.task_name) for row in rows] == [
        (student, "maze"),
        (("zz", ""), "maze"),
    ]


def test_our_own_files_beside_the_answers_are_not_students(tmp_path):
    ours = "__init__.py", "check_my_work.py", "checker.pyz", "task-sheet.html", "lib/points.py"
    rows = planned(tmp_path, dict.fromkeys(ours, "") | {"desk-01.py": RIGHT, "docs/a.py": RIGHT})
    assert [row.student.name for row in rows] == ["desk-01", "docs"]


def test_what_cannot_be_marked_gets_a_row_with_the_reason(tmp_path):
    reasons = {
        "a.pdf": ("%PDF", "no Python file"),
        "b.zip": ("not a zip", "damaged"),
        "c.ipynb": ("{", "not a notebook"),
        "d.py": ("print(1)", "--task"),
        "e/": ("", "empty"),
        "f.py": ("#" * 300_000, "too large"),
        "g.zip": (zipped({"big.py": bytes(unpacking.STUDENT_BYTES + 1)}), "more than 50 MB"),
        "h_7_text.html": ("<p>Sorry</p>", "no Python file"),
    }
    rows = planned(tmp_path, {name: content for name, (content, _) in reasons.items()})
    assert [row.student.name for row in rows] == list("abcdefgh")
    for row, (_, reason) in zip(rows, reasons.values(), strict=True):
        assert reason in row.note
        assert not row.program


def test_the_newest_copy_counts_unless_it_is_the_starter(tmp_path):
    files = {"a_1_100_maze-1.py": RIGHT, "a_1_99_maze.py": WRONG, "a_1_101_ex3_maze.py": STARTER}
    assert [row.file for row in planned(tmp_path, files) if row.counts] == ["a_1_100_maze-1.py"]


@pytest.mark.parametrize("other", ["import maze", "from lib.maze import Maze\ndef clamp(): ..."])
def test_an_answer_is_not_mistaken_for_a_module_of_another_file(tmp_path, other):
    rows = planned(tmp_path, {"a/maze.py": RIGHT, "a/main.py": other, "b.py": ""})
    assert [row.file for row in rows if row.task_name == "maze"] == ["a/maze.py"]


def test_the_task_option_says_what_a_nameless_file_answers(tmp_path):
    rows = planned(tmp_path, {"a.py": "print(1)", "b.py": RIGHT}, task_called("ex4"))
    assert [(row.task_name, bool(row.program)) for row in rows] == [
        ("search", True),
        ("maze", False),
    ]


@pytest.mark.parametrize(
    ("code", "note"),
    [
        (STARTER, "It is the starter, unchanged."),
        ("# all my own work\n" + MODEL.partition("\n")[2], "It is our model answer, unchanged."),
        ("from lib.carving import prim as carve", "It uses our own answer, lib.carving.prim."),
        ("import lib.maze as m\ncarve = m.carve", "It uses our own answer, lib.maze.carve."),
        (RIGHT + "\nfrom lib.maze import Maze", ""),
    ],
    ids=["starter", "model", "import", "attribute", "own"],
)
def test_our_own_code_gets_a_note(tmp_path, code, note):
    assert [row.note for row in planned(tmp_path, {"ex3_maze.py": code})] == [note]


def test_a_zip_cannot_write_outside_its_folder(tmp_path):
    names = "../../../up.py", f"{tmp_path}/root.py", "..\\..\\..\\back.py"
    rows = planned(tmp_path, {"a.zip": zipped(dict.fromkeys(names, RIGHT)), "b.py": RIGHT})
    assert len(rows) == 4
    assert all(file.is_relative_to(tmp_path / "work") for file in tmp_path.rglob("*.py"))


def test_a_download_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "CLASS_BYTES", unpacking.MEGABYTE)
    with pytest.raises(ValueError, match="more than 1 MB"):
        planned(tmp_path, {"a.py": bytes(2 * unpacking.MEGABYTE)})


def test_earlier_results_are_not_overwritten(tmp_path, capsys):
    source = download(tmp_path, {"a.py": RIGHT})
    assert cli.main(["mark", str(source), "--out", str(tmp_path)]) == 2
    assert "new or empty folder" in capsys.readouterr().err


def test_answers_run_with_their_own_modules_and_our_lib(tmp_path):
    cell = {"cell_type": "code", "source": ["%pip install numpy\n", RIGHT]}
    handout = {
        "maze/ex3_maze.py": "import lib.maze\n" + RIGHT,
        "maze/lib/__init__.py": "raise SystemExit",
        "maze/check_my_work.py": WRONG,
        "maze/classroom/assignments/maze/checks.py": WRONG,
    }
    files = {
        "a_1_10_ex3_maze.py": "import mine\ndef carve(*given):\n    return mine.carve(*given)",
        "a_1_11_mine.py": WRONG,
        "a_1_12_mine-1.py": RIGHT,
        "b_LATE_2_13_maze.ipynb": json.dumps({"cells": [cell]}),
        "c_3_14_maze.zip": zipped(handout),
    }
    rows = marked(tmp_path, files)
    assert [(row["student"], row["note"]) for row in rows] == [("a", ""), ("b", "Late."), ("c", "")]
    assert all(row["mark"] == row["out_of"] != "" for row in rows)


def test_the_overview_puts_the_hardest_step_first(tmp_path):
    def row(name, *marks):
        parts = [Part(f"step {index}", mark, 10) for index, mark in enumerate(marks)]
        return Row(Student(name), task=task_called("quest"), report=Report(parts))

    save_pages([row("a", 10, 9, 2), row("b", 10, 10, 4), row("c", 0, 0, 0)], tmp_path)
    page = (tmp_path / "overview.html").read_text(encoding="utf-8")
    assert re.findall(r"(step \d).*?(\d+%)", page) == [("step 2", "30%"), ("step 1", "95%")]


def test_names_and_output_stay_text(tmp_path, capsys):
    rows = marked(tmp_path, {"=1+1.py": WRONG, "é&lt\x1b[2J.pdf": ""})
    assert [row["student"] for row in rows] == ["'=1+1", "é&lt_[2J"]
    assert "\x1b" not in capsys.readouterr().out
    pages = "".join(page.read_text(encoding="utf-8") for page in tmp_path.rglob("*.html"))
    assert "&lt;script&gt;" in pages
    assert "<script>" not in pages
    assert "é&amp;lt" in pages


CANVAS = """Student,ID,SIS Login ID,Section,Essay (7),Maze (8),Current Score
    Points Possible,,,,10.00,20.00,(read only)
"01, Desk",1,d1,A,9.00,,90.00
"02, Desk",2,d2,A,8.00,EX,80.00
"03, Desk",3,d3,A,7.00,5.00,70.00
"""


def test_a_class_goes_into_a_copy_of_the_gradebook(tmp_path):
    book = tmp_path / "grades.csv"
    book.write_text(CANVAS)
    files = {"a_1_10_maze.py": RIGHT, "a_1_9_maze.py": WRONG, "b_2_11_maze.py": RIGHT}
    rows = marked(tmp_path, files, "--gradebook", str(book))
    filled = (tmp_path / "out" / "gradebook.csv").read_text(encoding="utf-8-sig")
    assert filled == CANVAS.replace("9.00,,", "9.00,20.00,")
    assert book.read_text() == CANVAS
    assert "excused" in rows[-2]["note"]
    assert (rows[-1]["id"], rows[-1]["mark"]) == ("3", "")
