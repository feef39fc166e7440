"""Marking a class is a job that a teacher comes back to."""

import csv
import errno
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from classroom import ROOT, cli
from classroom.homework.mark import folder, verdicts
from classroom.running import runner
from classroom.running.report import Report
from tests.homework.teaching import edit, write
from tests.homework.test_own_assignment import SUMS, WRONG
from tests.window.desktop import PATIENCE

RIGHT = "def double(number):\n    return 2 * number\n"
MARK = "mark class --task sums --out out"
GRADED = f"{MARK} --gradebook grades.csv"
DOUBLE, STYLE = "step 1: Double", "step 2: Style"
GRADES = """\
Student,ID,SIS Login ID,Section,Sums (8)
    Points Possible,,,,10.00
"01, Desk",1,d1,A,
"02, Desk",2,d2,A,1.00
"03, Desk",3,d3,A,
"""


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    place = tmp_path_factory.mktemp("marked")
    write(place / "sums", SUMS)
    write(place / "class", {"desk01_1_10_sums.py": RIGHT, "desk02_2_11_sums.py": WRONG})
    write(place, {"grades.csv": GRADES})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(place)
        assert cli.main(MARK.split()) == 0
    return place


def once_for_each(function, key):
    """Most tests mark the same few answers, and each process takes a while to start."""
    results = {}

    def remembered(*args, **options):
        if (known := key(*args)) not in results:
            results[known] = function(*args, **options)
        return results[known]

    return remembered


def task_and_files(task, file):
    beside = sorted(each for each in file.parent.rglob("*") if each.is_file())
    return task.fingerprint, file.name, *((each.name, each.read_bytes()) for each in beside)


QUICKER = {
    "judge_answer": once_for_each(verdicts.judge_answer, task_and_files),
    "try_the_model_answer": once_for_each(verdicts.try_the_model_answer, lambda t: t.fingerprint),
}


@pytest.fixture(autouse=True)
def marked(first_run, sketchbook, monkeypatch):
    for name, function in QUICKER.items():
        monkeypatch.setattr(verdicts, name, function)
    shutil.copytree(first_run, ".", dirs_exist_ok=True)


def sheet(file="out/marks.csv"):
    text = Path(file).read_text(encoding="utf-8-sig")
    separator = ";" if text.startswith("student;") else ","
    return list(csv.DictReader(text.splitlines(keepends=True), delimiter=separator))


def save(rows, separator=",", encoding="utf-8"):
    headings = list(dict.fromkeys(key for row in rows for key in row))
    with Path("out/marks.csv").open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, headings, delimiter=separator)
        writer.writeheader()
        writer.writerows(rows)


def type_in(index, cells):
    rows = sheet()
    rows[index] |= cells
    save(rows)


def grades():
    return [row["Sums (8)"] for row in sheet("out/gradebook.csv")[1:]]


def test_only_what_is_new_or_changed_is_marked(sketchbook):
    assert "Answers to mark: 0." in sketchbook(MARK)[1]
    write("class", {"desk02_2_11_sums.py": f"{RIGHT}# Mended.\n"})
    assert "Answers to mark: 1." in sketchbook(MARK)[1]
    edit("sums/checks.py", "It is not 4.", "It should be 4.")
    assert "Answers to mark: 2." in sketchbook(MARK)[1]


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_a_stop_loses_no_finished_mark(sketchbook, stop):
    slow = f"import threading\nthreading.Event().wait()\n{RIGHT}"
    write("class", {"desk03_3_12_sums.py": f"{RIGHT}# Mine.\n", "desk04_4_13_sums.py": slow})
    command = [sys.executable, "-m", "classroom", *MARK.split()]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "desk03" in line)
        getattr(process, stop)()
        process.communicate()
    assert len(list(Path("out/saved").glob("report-*"))) == 3  # half a report is not kept
    Path("class/desk04_4_13_sums.py").unlink()
    assert "Answers to mark: 0." in sketchbook(MARK)[1]
    assert [row["mark"] for row in sheet()] == ["4", "0", "4"]


def test_a_report_that_ctrl_c_has_cut_short_is_not_kept(sketchbook, monkeypatch):
    both_have_begun, is_killed = threading.Barrier(2), threading.Event()

    def judge_answer(task, file, films):
        both_have_begun.wait(PATIENCE)
        if "Ctrl-C" in file.read_text(encoding="utf-8"):
            raise KeyboardInterrupt
        assert is_killed.wait(PATIENCE)
        return Report(note="It could not be filmed.")

    write("class", {"desk01_1_12_sums.py": f"{RIGHT}# Ctrl-C\n", "desk02_2_13_sums.py": RIGHT * 2})
    with monkeypatch.context() as patch:
        patch.setattr(verdicts, "judge_answer", judge_answer)
        patch.setattr(runner, "CORES", 2)
        patch.setattr(runner, "alive", [SimpleNamespace(kill=is_killed.set)])
        patch.setattr(verdicts, "try_the_model_answer", lambda task: None)
        assert "Stopped." in sketchbook(MARK)[1]
    assert len([*Path("out/saved").glob("report-*")]) == 2


def test_a_full_disk_is_named_and_loses_nothing(sketchbook, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    type_in(0, {"teacher_mark": "9"})
    with monkeypatch.context() as patch:
        patch.setattr("classroom.homework.mark.feedback.whole_file", full)
        code, said = sketchbook(GRADED)
    assert (code, "The disk is full" in said) == (1, True)
    assert "Answers to mark: 0." in sketchbook(GRADED)[1]
    assert grades()[0] == "9.00"


def test_a_folder_that_cannot_be_written_is_found_before_marking(sketchbook):
    code, said = sketchbook("mark class --task sums --out grades.csv/out")
    assert (code, "Cannot write in" in said, "Answers to mark" in said) == (1, True, False)


def test_results_of_a_later_version_are_left_alone(sketchbook):
    edit("out/saved/results.json", '"version": 2', '"version": 3')
    code, said = sketchbook(MARK)
    assert (code, "newer" in said) == (2, True)


def test_no_grade_is_entered_until_the_teacher_has_marked_their_step(sketchbook):
    assert f"{STYLE!r}: 2." in sketchbook(GRADED)[1]
    assert f"Fill in {STYLE}." in sheet()[0]["note"]
    assert grades() == ["", "1.00", ""]
    type_in(0, {STYLE: "5"})
    type_in(1, {STYLE: "0", DOUBLE: "2"})
    sketchbook(GRADED)
    assert grades() == ["9.00", "2.00", ""]


def overview():
    return Path("out/overview.html").read_text(encoding="utf-8")


def test_a_step_that_waits_in_every_row_is_named_once_and_hides_no_note(sketchbook):
    write("class", {"desk03_LATE_3_12_sums.py": f"{RIGHT}# Mine.\n"})
    assert sketchbook(MARK)[1].count("Style") == 1
    assert overview().count(STYLE) == 1
    assert overview().index(">desk03<") < overview().index(">desk02<")
    type_in(0, {STYLE: "5"})
    assert "Then upload" in sketchbook(MARK)[1]


def test_a_class_from_canvas_has_no_test_student(sketchbook):
    write(".", {"grades.csv": GRADES + '"Student, Test",9,x,A,\n'})
    sketchbook(GRADED)
    assert [row["student"] for row in sheet()] == ["desk01", "desk02", "03, Desk"]


def test_the_teacher_is_told_that_their_mark_hides_a_new_answers(sketchbook):
    type_in(1, {"teacher_mark": "1"})
    write("class", {"desk02_2_12_sums.py": RIGHT})
    assert "Your 1 for the whole task still counts" in sketchbook(MARK)[1]
    assert "Your mark replaces 4." in overview()
    type_in(1, {"teacher_comment": "Thanks."})
    assert "Your 1 for the whole task still counts" in sketchbook(MARK)[1]


def test_a_steps_mark_that_hides_a_new_answers_is_named_with_both_values(sketchbook):
    for text in "2", "0":
        type_in(1, {DOUBLE: text})
        said = sketchbook(MARK)[1]
    assert "Your mark for 'Double' is changed from 2 of 4 to 0 of 4." in said
    write("class", {"desk02_2_12_sums.py": RIGHT})
    assert "Your 0 for 'Double' still counts, but the checks now give 4." in sketchbook(MARK)[1]


def test_the_overview_says_whose_feedback_canvas_cannot_take(sketchbook):
    write("class", {"desk03_3_12_sums.pdf": "%PDF"})
    sketchbook(MARK)
    type_in(2, {"teacher_comment": "Please send the program."})
    sketchbook(MARK)
    assert "not in feedback.zip" in overview()


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16")])
def test_what_was_typed_outlasts_any_save_and_a_deleted_row(sketchbook, separator, encoding):
    rows = sheet()
    rows[0] |= {"teacher_mark": "7,5", "teacher_comment": "Très bien;\nmerci", "seen": "yes"}
    save(rows[::-1], separator, encoding)
    assert sketchbook(GRADED)[0] == 0
    Path("out/marks.csv").write_text("student,id,task,mark\ndesk02,2,sums,0\n")
    assert sketchbook(GRADED)[0] == 0
    assert (grades()[0], sheet()[0]["seen"]) == ("7.50", "yes")
    page = Path("out/feedback/feedback-desk01-1.html").read_text(encoding="utf-8")
    assert "7.5 of 10" in page
    assert "Très bien" in page


def test_a_mark_or_a_note_that_is_typed_over_ours_is_kept(sketchbook):
    type_in(0, {"mark": "8", "note": "Ask about the loop."})
    for is_news in True, False:
        assert ("is now in teacher_mark" in sketchbook(GRADED)[1]) == is_news
        assert (grades()[0], sheet()[0]["your note"]) == ("8.00", "Ask about the loop.")
    type_in(0, {"teacher_mark": ""})
    assert "Your mark for the whole task, 8 of 10, is taken back." in sketchbook(GRADED)[1]
    assert grades()[0] == ""


def test_a_resubmission_keeps_the_typing_and_a_stale_save_does_not_undo_it(sketchbook):
    type_in(1, {STYLE: "3"})
    stale = sheet()
    write("class", {"desk02_2_12_sums.py": RIGHT})
    sketchbook(GRADED)
    assert (grades()[1], "has changed since you typed" in sheet()[1]["note"]) == ("7.00", True)
    type_in(1, {"teacher_comment": "Better."})
    sketchbook(GRADED)
    save(stale)
    sketchbook(GRADED)
    assert (grades()[1], sheet()[1]["teacher_comment"]) == ("7.00", "Better.")
    type_in(1, {DOUBLE: "0"})  # the same as before the resubmission, but meant
    sketchbook(GRADED)
    assert grades()[1] == "3.00"


def test_a_late_first_submission_joins_the_row_that_the_gradebook_gave_it(sketchbook):
    sketchbook(GRADED)
    type_in(2, {"teacher_mark": "0", "teacher_comment": "Where is it?"})
    write("class", {"desk03_LATE_3_12_sums.py": RIGHT})
    assert sketchbook(GRADED)[0] == 0
    [row] = sheet()[2:]
    assert (row["mark"], row["teacher_comment"], grades()[2]) == ("4", "Where is it?", "0.00")
    assert "has changed since you typed" in row["note"]


def test_a_row_is_still_known_when_the_students_name_in_it_changes(sketchbook):
    shutil.rmtree("class")
    shutil.rmtree("out")
    write("class", {"d1.py": RIGHT, "d2.py": WRONG})
    sketchbook(GRADED)
    type_in(2, {STYLE: "1"})  # this row has the gradebook's name and id
    stale = sheet()
    write("class", {"d3.py": RIGHT})
    assert (sketchbook(GRADED)[0], grades()[2]) == (0, "5.00")
    save(stale)
    assert (sketchbook(GRADED)[0], grades()[2], len(sheet())) == (0, "5.00", 3)


def test_a_teachers_mark_stays_with_a_student_whose_file_is_renamed(sketchbook):
    shutil.rmtree("class")
    shutil.rmtree("out")
    write("class", {"Desk 01.py": RIGHT})
    sketchbook(GRADED)
    type_in(0, {"teacher_mark": "1"})
    Path("class/Desk 01.py").rename("class/desk-01.py")
    assert (sketchbook(GRADED)[0], grades()[0], len(sheet())) == (0, "1.00", 3)


def test_typing_that_is_saved_while_the_pages_are_made_is_kept(sketchbook, monkeypatch):
    with monkeypatch.context() as patch:
        late = lambda *_: type_in(0, {"teacher_comment": "Neat."})  # noqa: E731
        patch.setattr("classroom.homework.mark.feedback.save_overview", late)
        assert "Run the same command again" in sketchbook(MARK)[1]
    assert (sketchbook(MARK)[0], sheet()[0]["teacher_comment"]) == (0, "Neat.")


def test_a_file_that_excel_holds_open_loses_nothing(sketchbook, monkeypatch):
    def locked(file, data, write_whole=folder.write_whole):
        if file.name == "marks.csv":
            raise PermissionError
        write_whole(file, data)

    type_in(0, {STYLE: "5"})
    with monkeypatch.context() as patch:
        patch.setattr(folder, "write_whole", locked)
        code, said = sketchbook(GRADED)
    assert (code, "open in another program" in said) == (1, True)
    type_in(0, {STYLE: "6"})
    assert (sketchbook(GRADED)[0], grades()[0]) == (0, "10.00")


@pytest.mark.parametrize(
    "cells",
    [
        *({"teacher_mark": text} for text in ("good", "11", "-1", "nan")),
        {STYLE: "7"},
        {"out_of": "20", "teacher_mark": "9"},
        {"mark": "3", "teacher_mark": "5"},
        {"id": "9", STYLE: "5"},
        {"id": "1", STYLE: "5"},
    ],
    ids=str,
)
def test_a_mistake_is_named_with_its_row_and_changes_nothing(sketchbook, cells):
    type_in(1, cells)
    typed = sheet()
    code, said = sketchbook(GRADED)
    assert (code, "marks.csv, row 3: " in said, sheet()) == (2, True, typed)
    assert not Path("out/gradebook.csv").exists()


def test_a_computer_that_fails_midway_gives_no_mark_and_leaves_the_grade(sketchbook, monkeypatch):
    type_in(1, {STYLE: "3"})
    write("class", {"desk02_2_12_sums.py": f"{RIGHT}# Mended.\n"})
    with monkeypatch.context() as patch:
        patch.setattr(
            verdicts, "judge_answer", lambda *_, **__: Report(trouble="Java has stopped.")
        )
        code, said = sketchbook(GRADED)
    assert (code, "Java has stopped." in said, grades()[1]) == (1, True, "1.00")
    assert (sketchbook(GRADED)[0], grades()[1]) == (0, "7.00")


def test_a_computer_that_cannot_run_a_sketch_gives_no_mark(sketchbook, monkeypatch):
    monkeypatch.setattr("classroom.setup.machine.find_java", lambda _: None)
    write("games", {"desk01_1_10_collectibles.py": "def setup():\n    size(800, 600)\n"})
    code, said = sketchbook("mark games --task collectibles --out marks")
    assert (code, Path("marks/marks.csv").exists()) == (1, False), said
