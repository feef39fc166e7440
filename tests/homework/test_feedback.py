"""feedback.zip follows the rules of Moodle and of Canvas."""

import ast
import io
import json
import zipfile
from pathlib import Path

from classroom import ROOT
from tests.homework.teaching import write

RIGHT = (ROOT / "classroom/exercises/solutions/ex2_collecting.py").read_text(encoding="utf-8")
MARK = "mark download --task collecting --out marks"


def returned():
    with zipfile.ZipFile("marks/feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_moodle_gets_a_page_only_under_an_id_that_is_that_students(sketchbook):
    folders = "Desk_1_41_assignsubmission_file", "Blue team_42_assignsubmission_file"
    write("download", {f"{folder}/ex2_collecting.py": RIGHT for folder in folders})
    Path("grades.csv").write_text(
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
        "Participant 41,Desk_1,Submitted for grading - 2 hours late,,10.00,-,<p>Seen.</p>\n"
        "Participant 42,Desk 2,No submission,,10.00,-,\n"
    )
    _, said = sketchbook(f"{MARK} --gradebook grades.csv")
    [(name, page)] = returned().items()
    assert name == "Desk 1_41_assignsubmission_file/feedback.html"
    assert b"handed in late" in page
    assert "not in feedback.zip" in said
    assert "<p>Seen.</p><p>" in Path("marks/gradebook.csv").read_text(encoding="utf-8")


def test_without_a_gradebook_no_page_is_sent_to_an_id_that_may_be_a_groups(sketchbook):
    write("download", {"Blue team_42_assignsubmission_file/ex2_collecting.py": RIGHT})
    _, said = sketchbook(MARK)
    [name] = returned()
    assert "assignsubmission" not in name
    assert "again with --gradebook" in said


def test_canvas_gets_back_the_kind_of_file_that_was_handed_in(sketchbook):
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "outputs": [], "source": RIGHT}
    notebook = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
    write("download", {"team_7_LATE_4101_901_ex2.py": RIGHT, "desk2_4102_902_ex2.ipynb": notebook})
    with zipfile.ZipFile("download/desk3_4103_903_work.zip", "w") as archive:
        archive.writestr("ex2_collecting.py", RIGHT)
    sketchbook(MARK)
    files = returned()
    program = files["team7_LATE_4101_901_ex2.py"].decode()  # Canvas would take _7_ for an id
    assert ast.dump(ast.parse(program)) == ast.dump(ast.parse(RIGHT))
    assert "# FEEDBACK: " in program
    assert "# This was handed in late." in program
    own, added = json.loads(files["desk2_4102_902_ex2.ipynb"])["cells"]
    assert own == cell
    assert "FEEDBACK: " in added["source"]
    assert added["id"] != own["id"]
    assert zipfile.ZipFile(io.BytesIO(files["desk3_4103_903_work.zip"])).read("feedback.html")
