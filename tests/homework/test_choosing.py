"""Which of one student's files is the answer, and what it is run with."""

import csv
import json

import pytest

from classroom import ROOT
from classroom.homework.finding import task_called
from classroom.homework.starters import starter
from tests.homework.test_downloads import MAZE, OTHER, WORK, note_of, planned, zipped


def own_rows(folder, files, task=MAZE):
    files = {f"a/{name}": text for name, text in files.items()} | {"b/notes.pdf": ""}
    rows = planned(folder, files | {"c/x.py": "print()"}, task=task)
    return [row for row in rows if row.student.name == "a"]


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@pytest.mark.parametrize(
    ("oldest_first", "chosen"),
    [
        ({"week-1.py": OTHER, "final.py": WORK}, ["final.py"]),
        ({"final.py": OTHER, "fixed.py": WORK}, ["final.py", "fixed.py"]),
        ({"maze-1.py": OTHER, "maze.py": WORK}, ["maze-1.py", "maze.py"]),
        ({"maze.py": OTHER, "maze (1).py": WORK}, ["maze (1).py"]),
        ({"maze.py": WORK, "test_maze.py": OTHER, "backup/maze.py": OTHER}, ["maze.py"]),
        ({"mine.py": WORK, "ex3_maze.py": starter(MAZE)}, ["mine.py"]),
        ({"mine.py": WORK, "ex3_maze.ipynb": notebook(starter(MAZE))}, ["mine.py"]),
        ({"mine.py": "carve = lambda *a: 1", "ex3_maze.py": starter(MAZE)}, ["mine.py"]),
    ],
)
def test_real_work_counts_and_both_are_tried_if_name_and_date_differ(
    tmp_path, oldest_first, chosen
):
    [row] = own_rows(tmp_path, oldest_first)
    assert [upload.path.name for upload in row.uploads] == chosen


def test_a_class_in_one_folder_is_not_taken_for_one_students_versions(tmp_path):
    [row] = own_rows(tmp_path, {f"desk-{n}.py": WORK.replace("1", str(n)) for n in range(5)})
    assert len(row.uploads) == 5


def test_a_starter_from_a_later_step_does_not_replace_work_and_is_noted(tmp_path):
    task = task_called("keymaster")
    files = {"mine.py": starter(task, 1) + "speed = 2\n", "keymaster.py": starter(task, 3)}
    [row] = own_rows(tmp_path, files, task)
    assert row.file == "a/mine.py"
    assert "1 of the steps done" in note_of(row)


def test_in_a_whole_project_only_the_students_work_is_marked(tmp_path):
    ours = [ROOT / "run.py", *ROOT.glob("lib/*.py"), *ROOT.glob("classroom/exercises/**/*.py")]
    files = {file.relative_to(ROOT).as_posix(): file.read_bytes() for file in ours}
    [row] = own_rows(tmp_path, files | {"classroom/exercises/ex3_maze.py": WORK}, None)
    assert (row.file, note_of(row)) == ("a/classroom/exercises/ex3_maze.py", "")


def test_a_whole_hand_out_needs_no_note(tmp_path, sketchbook):
    assert sketchbook("handout doors out")[0] == 0
    task, out = task_called("doors"), tmp_path / "out"
    files = {f.relative_to(out).as_posix(): f.read_bytes() for f in out.rglob("*.*") if f.is_file()}
    files[task.file_name] += b"mine = 1\n"
    [row] = own_rows(tmp_path, files, task)
    assert (row.file, note_of(row)) == (f"a/{task.file_name}", "")


def test_an_answer_that_needs_its_own_module_with_one_of_our_names_gets_no_mark(tmp_path):
    files = {"m.py": "from lib.cells import mine\n" + WORK, "lib/cells.py": "mine = 1"}
    [row] = own_rows(tmp_path, files)
    assert not row.uploads
    assert "lib/cells.py" in note_of(row)


def test_a_numbered_file_does_not_replace_the_one_beside_it(tmp_path):
    [row] = own_rows(tmp_path, {"m.py": WORK, "level.txt": "zero", "level-1.txt": "one"})
    program = row.submission.lay_out(tmp_path / "run", row.uploads[0])
    assert program.with_name("level.txt").read_text() == "zero"


def test_notebooks_and_own_modules_in_lib_earn_their_marks(tmp_path, sketchbook):
    right = MAZE.answer_text
    files = {
        "a.ipynb": notebook("pip install numpy", "%%capture\n%%time\n" + right, "carve?\n!ls"),
        "b.ipynb": notebook("%%writefile x.py\n" + right, "%%writefile -a x.py\n#", "%run x.py"),
        "c.ipynb": notebook("from IPython import get_ipython\n%time n = 1\n%cd .", right, "n"),
        "d/ex3_maze.py": "from lib.mine import n\n" + right,
        "d/lib/mine.py": "n = 1",
    }
    (tmp_path / "class.zip").write_bytes(zipped(files))
    assert sketchbook("mark class.zip --out out --task maze")[0] == 0
    with (tmp_path / "out" / "marks.csv").open(encoding="utf-8-sig") as table:
        assert [row["mark"] for row in csv.DictReader(table)] == [str(MAZE.marks)] * 4
