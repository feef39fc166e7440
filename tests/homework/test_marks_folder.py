"""A folder of marks belongs to one class and one task, and loses nothing that was typed in it."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from classroom import ROOT
from classroom.homework.finding import task_called
from classroom.homework.mark.review import Review
from classroom.homework.starters import starter
from lib.backstage.storage import my_turn
from tests.homework.teaching import edit, write
from tests.homework.test_marking import (  # noqa: F401 - two are fixtures
    DOUBLE,
    GRADED,
    GRADES,
    MARK,
    RIGHT,
    STYLE,
    WRONG,
    first_run,
    grades,
    marked,
    save,
    sheet,
    type_in,
)

WORKSHEET = """\
Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 1,Desk 01,,10.00,-,<p>Good</p>
"""


def stops(sketchbook, command=GRADED):
    """What the command says. It must stop, and change nothing."""

    def files():
        return {file: file.read_bytes() for file in Path("out").rglob("*") if file.is_file()}

    before = files()
    code, said = sketchbook(command)
    assert (code, files()) == (2, before), said
    return said


def start_again(files):
    shutil.rmtree("class")
    shutil.rmtree("out")
    write("class", files)


def test_a_typed_mark_stays_the_same_share_when_the_tasks_marks_change(sketchbook):
    type_in(0, {"teacher_mark": "9"})
    type_in(1, {STYLE: "3"})
    sketchbook(GRADED)
    edit("sums/task.md", "(4 marks)", "(40 marks)")
    edit("sums/task.md", "(6 marks)", "(60 marks)")
    assert "Your 9 of 10 counts as 90 of 100." in sketchbook(GRADED)[1]
    assert (grades()[:2], sheet()[0]["teacher_mark"]) == (["9.00", "3.00"], "90")
    type_in(0, {"teacher_mark": "9"})
    sketchbook(GRADED)
    assert grades()[:2] == ["0.90", "3.00"]


@pytest.mark.parametrize(
    ("column", "clear", "grade"), [("teacher_mark", "5 of 10", "5.00"), (STYLE, "3 of 6", "5.20")]
)
def test_a_mark_that_was_typed_while_the_task_changed_must_say_what_it_is_out_of(
    sketchbook, column, clear, grade
):
    type_in(0, {column: clear[0]})
    edit("sums/task.md", "(6 marks)", "(96 marks)")
    assert f"Write {clear!r} or" in stops(sketchbook)
    type_in(0, {column: clear})
    assert (sketchbook(GRADED)[0], grades()[0]) == (0, grade)


def test_a_mark_for_a_step_that_is_renamed_holds_the_grade_back(sketchbook):
    type_in(0, {DOUBLE: "3", STYLE: "6"})
    sketchbook(GRADED)
    type_in(0, {DOUBLE: "1"})
    for file in "sums/task.md", "sums/checks.py":
        edit(file, "Double", "Twice")
    assert ("Your 1 of 4 is for a step" in sketchbook(GRADED)[1], grades()[0]) == (True, "")
    type_in(0, {"old step 0: double": "", "step 1: Twice": "1"})
    assert (sketchbook(GRADED)[0], grades()[0]) == (0, "7.00")


def test_a_missing_students_answer_is_marked_again_when_the_task_changes(sketchbook):
    type_in(0, {STYLE: "6"})
    Path("class/desk01_1_10_sums.py").unlink()
    edit("sums/task.md", "(4 marks)", "(1 marks)")
    assert (sketchbook(GRADED)[0], sheet()[0]["mark"], grades()[0]) == (0, "7", "10.00")
    assert zipfile.ZipFile("out/feedback.zip").namelist() == ["desk01_1_10_sums.py"]


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("other", "d1 d2"),
        ("other", "d1"),
        ("class", "d1 d2"),
        ("class", "d1 d7"),
        ("class", "d7 d8"),
    ],
)
def test_another_class_is_refused_unless_the_teacher_says_it_is_the_same(sketchbook, source, names):
    start_again({"d1.py": RIGHT, "d2.py": WRONG})
    sketchbook(MARK)
    type_in(0, {"teacher_mark": "9", "teacher_comment": "Private."})
    shutil.rmtree("class")
    write(source, {f"{name}.py": f"{WRONG}# Mine.\n" for name in names.split()})
    command = MARK.replace("class", source)
    assert "another class" in stops(sketchbook, command)
    if names == "d1":
        assert (sketchbook(f"{command} --same-class")[0], sheet()[0]["teacher_mark"]) == (0, "9")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("d{}.py", ["d7.py"]),
        ("d{}.py", ["d7.py", "d8.py"]),
        ("d{0}_{0}_1{0}_sums.py", ["d7_7_17_sums.py"]),
        ("d{0}_{0}_1{0}_sums.py", ["d1_1_21_sums.py", "d7_7_17_sums.py", "d8_8_18_sums.py"]),
    ],
)
def test_a_few_strangers_are_late_work_only_if_the_teacher_says_so(sketchbook, first, second):
    start_again({first.format(number): RIGHT for number in range(1, 6)})
    sketchbook(MARK)
    write("late", dict.fromkeys(second, WRONG))
    command = MARK.replace("class", "late")
    said = stops(sketchbook, command)
    assert said.index("late work, add --same-class") < said.index("a new folder")
    assert sketchbook(f"{command} --same-class")[0] == 0
    assert [row["mark"] for row in sheet()][1:6] == ["4", "4", "4", "4", "0"]
    assert sketchbook(command)[0] == 0  # now they are known


def test_namesakes_who_changed_nothing_do_not_show_that_it_is_the_same_class(sketchbook):
    unchanged = dict.fromkeys(["d1.py", "d2.py"], starter(task_called("sums")))
    start_again(unchanged | {"d3.py": RIGHT})
    sketchbook(MARK)
    write("other", unchanged | {"d3.py": WRONG})
    assert "another class" in stops(sketchbook, MARK.replace("class", "other"))


def test_one_late_students_folder_keeps_its_name(sketchbook):
    start_again({"d1/sums.py": RIGHT, "d2/sums.py": WRONG})
    sketchbook(MARK)
    write("late", {"d2/sums.py": RIGHT})
    sketchbook(f"{MARK.replace('class', 'late')} --same-class")
    assert {row["student"]: row["mark"] for row in sheet()} == {"d1": "4", "d2": "4"}


def test_a_change_to_a_students_module_alone_is_a_new_answer(sketchbook):
    own = "Desk 02_2_assignsubmission_file"
    answer = {f"{own}/sums.py": "import mine\ndef double(n):\n    return mine.TIMES * n\n"}
    start_again(answer | {f"{own}/mine.py": "TIMES = 3\n"})
    write("late", answer | {f"{own}/mine.py": "TIMES = 2\n"})
    sketchbook(MARK)
    type_in(0, {STYLE: "1"})
    assert "has changed since you typed" in sketchbook(MARK.replace("class", "late"))[1]
    assert (sketchbook(MARK)[0], sheet()[0]["mark"]) == (0, "5")


def test_modules_and_data_that_lie_beside_the_answers_are_no_students(sketchbook):
    answer = "import first\ndef double(n):\n    return first.second.TIMES * n\n"
    second = "TIMES = int(open('data/times.txt').read())\n"
    beside = {"first.py": "import second\n", "second.py": second, "data/times.txt": "2"}
    start_again({"d1.py": answer, "d2.py": WRONG} | beside)
    sketchbook(MARK)
    assert {row["student"]: row["mark"] for row in sheet()} == {"d1": "4", "d2": "0"}


def test_another_classs_gradebook_is_refused(sketchbook):
    sketchbook(GRADED)
    write(".", {"grades.csv": GRADES.replace('Desk",', 'Desk",7')})
    assert "lists other students" in stops(sketchbook)


def test_a_sheet_from_another_folder_of_marks_is_refused(sketchbook):
    sketchbook(MARK.replace("--out out", "--out other"))
    shutil.copy("other/marks.csv", "out")
    assert "row 2: I cannot tell whose" in stops(sketchbook)


def test_another_task_is_refused_even_if_its_folder_has_the_same_name(sketchbook):
    sketchbook(MARK)
    assert "holds the marks for sums" in stops(sketchbook, MARK.replace("sums", "maze"))
    edit("sums/task.md", "# Sums", "# Products")
    assert "title" in stops(sketchbook, MARK)
    with pytest.raises(ValueError, match="title"):
        Review(Path("out"))
    assert sketchbook(f"{MARK} --same-class")[0] == 0


def test_another_assignments_column_is_not_filled_with_these_marks(sketchbook):
    sketchbook(GRADED)
    edit("grades.csv", "Sums (8)", "SUMS (8)")
    assert sketchbook(GRADED)[0] == 0
    edit("grades.csv", "SUMS (8)", "Sums (8)")
    sketchbook(GRADED)
    edit("grades.csv", "Sums (8)", "Sums (9)")
    assert "Sums (8)" in stops(sketchbook)
    sketchbook(MARK)
    assert "Sums (8)" in stops(sketchbook)


def test_a_folder_that_has_lost_its_memory_does_not_take_the_checks_marks_for_typing(sketchbook):
    shutil.rmtree("out/saved")
    write("class", {"desk02_2_12_sums.py": RIGHT})
    code, said = sketchbook(MARK)
    assert (code, "Put back" in said, sheet()[1]["mark"]) == (2, True, "0")


def test_a_task_whose_folder_is_renamed_keeps_its_marks(sketchbook):
    type_in(0, {"teacher_mark": "7"})
    Path("sums").rename("adding")
    assert sketchbook(GRADED.replace("sums", "adding"))[0] == 0
    assert (grades()[0], [row["task"] for row in sheet()]) == ("7.00", ["adding"] * 3)


def test_a_folder_of_late_work_is_added_to_the_class_that_the_gradebook_lists(sketchbook):
    start_again({"d1.py": RIGHT, "d2.py": WRONG})
    sketchbook(GRADED)
    type_in(0, {STYLE: "5"})
    write("late", {"d3.py": f"{RIGHT}# Late.\n"})
    assert sketchbook(GRADED.replace("class", "late"))[0] == 0
    assert {row["student"]: row["mark"] for row in sheet()} == {"d1": "9", "d2": "0", "d3": "4"}
    assert grades()[0] == "9.00"
    assert zipfile.ZipFile("out/feedback.zip").namelist() == ["feedback-d1.html"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("desk02_2_11_sums.py", "desk02_LATE_2_12_sums-1.py"),
        ("Desk 02_2_assignsubmission_file/sums.py",) * 2,
    ],
)
def test_an_old_download_does_not_undo_late_work(sketchbook, first, second):
    start_again({first: WRONG})
    write("late", {second: RIGHT})
    for command in GRADED, GRADED.replace("class", "late"), GRADED:
        said = sketchbook(command)[1]
    assert (sheet()[0]["mark"], "seems to be older" in said) == ("4", True)


@pytest.mark.parametrize("days", ["123", "132", "312", "213", "21", "212", "14", "141"])
def test_the_latest_moodle_download_counts_in_whatever_order_they_are_marked(sketchbook, days):
    """On day 3 the first answer is handed in again. The download of day 4 has been unpacked."""
    own = "Desk 02_2_assignsubmission_file/sums.py"
    answers = {"1": RIGHT, "2": WRONG, "3": RIGHT, "4": WRONG}
    shutil.rmtree("out")
    write("day4", {own: answers["4"]})
    for day in "123":
        with zipfile.ZipFile(f"day{day}", "w") as download:
            download.writestr(zipfile.ZipInfo(own, (2026, 12, int(day), 9, 0, 0)), answers[day])
    for day in days:
        assert sketchbook(MARK.replace("class", f"day{day}"))[0] == 0
    assert sheet()[0]["mark"] == ("4" if answers[max(days)] == RIGHT else "0")


@pytest.mark.parametrize("name", ["screen.png", "sums.7z"])
def test_a_late_file_that_cannot_be_marked_is_named_and_takes_no_answers_place(sketchbook, name):
    write("late", {f"desk01_LATE_1_12_{name}": ""})
    assert sketchbook(MARK.replace("class", "late"))[0] == 0
    [row] = [row for row in sheet() if row["student"] == "desk01"]
    assert row["mark"] == "4"
    assert f"desk01_LATE_1_12_{name}" in row["note"]
    assert "The answer from an earlier run counts." in row["note"]


@pytest.mark.parametrize("heading", ["teacher_mark", "teacher_comment", STYLE])
def test_what_is_typed_under_a_renamed_heading_is_not_passed_over(sketchbook, heading):
    type_in(0, {heading: "5"})
    edit("out/marks.csv", heading, "Mine")
    assert "put back its heading" in stops(sketchbook)
    edit("out/marks.csv", "Mine", heading)
    assert (sketchbook(GRADED)[0], sheet()[0][heading]) == (0, "5")


def test_a_new_picture_in_the_tasks_folder_marks_everything_again(sketchbook):
    write("sums", {"fox.png": ""})
    assert "Answers to mark: 2." in sketchbook(MARK)[1]


def test_an_answer_that_looks_like_one_to_our_own_task_is_still_tried(sketchbook):
    ours = "def carve(rows, cols, rng):\n    pass\n"
    write("class", {"desk03_3_12_mine.py": f"{ours}double = lambda n: 2 * n\n"})
    sketchbook(MARK)
    assert sheet()[2]["mark"] == "4"


def test_a_total_that_is_added_up_by_hand_does_not_overrule_the_steps(sketchbook):
    for cells, grade in ({STYLE: "1", "mark": "5"}, "5.00"), ({STYLE: "2"}, "6.00"):
        type_in(0, cells)
        assert (sketchbook(GRADED)[0], grades()[0]) == (0, grade)


def test_an_edited_gradebook_is_not_written_over(sketchbook):
    sketchbook(GRADED)
    edit("out/gradebook.csv", "1.00", "8.00")
    assert "Type your changes in" in stops(sketchbook)
    assert "you downloaded" in stops(sketchbook, f"{MARK} --gradebook out/gradebook.csv")
    Path("out/gradebook.csv").unlink()
    assert sketchbook(GRADED)[0] == 0


@pytest.mark.parametrize(
    ("name", "old"),
    [("marks.csv", "desk01_1_10"), ("feedback/feedback-desk01-1.html", "Your code")],
)
def test_whatever_else_was_typed_is_kept_and_the_place_is_named(sketchbook, name, old):
    edit(f"out/{name}", old, "My own words")
    kept = sketchbook(MARK)[1].partition("is kept as ")[2].partition(".\n")[0]
    assert "My own words" in Path(kept).read_text(encoding="utf-8")
    assert "is kept as" not in sketchbook(MARK)[1]


def test_words_in_any_alphabet_that_are_added_to_our_note_are_kept(sketchbook):
    type_in(0, {"note": f"{sheet()[0]['note']} Спросить."})
    assert "is now in the column 'your note'" in sketchbook(MARK)[1]
    assert sheet()[0]["your note"] == "Спросить."


def test_each_correction_in_a_spreadsheet_that_stayed_open_counts(sketchbook):
    still_open = sheet()
    for cells, grade in [
        ({STYLE: "5", DOUBLE: "1"}, "6.00"),
        ({DOUBLE: "3"}, "8.00"),
        ({"teacher_mark": "2"}, "2.00"),
        ({"teacher_mark": "7,5"}, "7.50"),
    ]:
        still_open[0] |= cells
        save(still_open)
        assert (sketchbook(GRADED)[0], grades()[0]) == (0, grade)


@pytest.mark.parametrize("column", ["teacher_mark", STYLE, "teacher_comment"])
@pytest.mark.parametrize("age", [0, 1, 2, 3])
def test_an_old_sheet_never_brings_an_old_value_back(sketchbook, column, age):
    """The sheets are ours, then with a 1 typed, then ours with that 1, then with a 2 typed."""
    sheets = []
    for text in "1", "2":
        sheets.append(sheet())
        type_in(0, {column: text})
        sheets.append(sheet())
        sketchbook(GRADED)
    save(sheets[age])
    if age in (0, 2):  # it may just as well be a correction in a spreadsheet that stayed open
        assert "row 2: I cannot tell if" in stops(sketchbook)
        type_in(0, {column: "2"})
    assert (sketchbook(GRADED)[0], sheet()[0][column]) == (0, "2")


def test_a_mark_in_an_old_sheet_does_not_replace_one_that_it_never_showed(sketchbook):
    old = sheet()
    write("class", {"desk01_1_12_sums.py": f"{RIGHT}# Again.\n"})
    sketchbook(GRADED)
    type_in(0, {"teacher_mark": "8"})
    sketchbook(GRADED)
    save([old[0] | {"teacher_mark": "5"}])
    assert "type '8' there again" in stops(sketchbook)
    Path("out/marks.csv").unlink()
    assert (sketchbook(GRADED)[0], grades()[0]) == (0, "8.00")


def test_names_that_were_sorted_without_their_rows_are_refused(sketchbook):
    first, second = sheet()
    save([first | {"student": "desk02", "teacher_mark": "3"}, second | {"student": "desk01"}])
    assert "row 2: I cannot tell whose" in stops(sketchbook)


def test_a_row_with_no_code_is_named_if_it_may_be_from_an_older_sheet(sketchbook):
    old = [{key: text for key, text in row.items() if key != "row_code"} for row in sheet()]
    write("class", {"desk02_2_12_sums.py": RIGHT})
    sketchbook(MARK)
    save(old)
    assert "row 3: I cannot tell if" in stops(sketchbook)


@pytest.mark.parametrize("name", ["marks.xlsx", "marks.ods", "marks (1).csv", "Copy of marks.csv"])
def test_marks_that_are_saved_under_another_name_are_not_ignored(sketchbook, name):
    write("out", {name: "PK"})
    assert f"{name} is newer than marks.csv" in stops(sketchbook)
    os.utime(f"out/{name}", (1e9, 1e9))
    assert sketchbook(MARK)[1].count(f"{name} is not read") == 1


def test_a_comment_that_was_uploaded_to_moodle_is_replaced(sketchbook):
    start_again({"Desk 01_1_assignsubmission_file/sums.py": RIGHT})
    write(".", {"grades.csv": WORKSHEET})
    sketchbook(GRADED)
    for comment, html in (
        ("Good\nA & B", "<p>Good</p><p>A &amp; B</p>"),
        ("No", "<p>No</p>"),
        ("", ""),
    ):
        type_in(0, {"teacher_mark": "7", "teacher_comment": comment})
        said = sketchbook(GRADED)[1]
        assert (
            sheet("out/gradebook.csv")[0]["Feedback comments"]
            == f"<p>Good</p><p>Sums: 7 of 10.</p>{html}"
        )
        shutil.copy("out/gradebook.csv", "grades.csv")
    assert said.index("gradebook.csv first") < said.index("new worksheet") < said.index("zip last")
    said = sketchbook(MARK)[1]
    assert ("will not accept" in said, "upload" in said.lower()) == (True, False)


def test_a_mark_that_is_taken_back_takes_its_comment_out_of_moodle(sketchbook):
    start_again({"Desk 01_1_assignsubmission_file/sums.py": RIGHT})
    write(".", {"grades.csv": WORKSHEET})
    sketchbook(GRADED)
    type_in(0, {"teacher_mark": "5", "teacher_comment": "For another desk."})
    sketchbook(GRADED)
    shutil.copy("out/gradebook.csv", "grades.csv")
    type_in(0, {"teacher_mark": "", "teacher_comment": ""})
    assert "keeps 5.00 until you clear it" in sketchbook(GRADED)[1]
    assert sheet("out/gradebook.csv")[0]["Feedback comments"] == "<p>Good</p>"


def test_a_typed_mark_that_is_replaced_is_named(sketchbook):
    type_in(0, {"teacher_mark": "5"})
    sketchbook(MARK)
    type_in(0, {"teacher_mark": "8"})
    assert "the whole task is changed from 5 of 10 to 8 of 10." in sketchbook(MARK)[1]


def test_a_download_with_no_answer_gives_each_student_the_reason(sketchbook):
    start_again({"d1.pdf": "%PDF", "d2.pdf": "%PDF"})
    code, said = sketchbook(GRADED)
    assert (code, "d1; d2: There is no Python file" in said, "upload" in said) == (0, True, False)


@pytest.mark.parametrize("again", ["-1", " (1)", "-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f"])
def test_a_second_upload_of_a_text_file_is_the_answer(sketchbook, again):
    write("class", {"desk02_2_12_sums.py.txt": WRONG, f"desk02_2_13_sums.py{again}.txt": RIGHT})
    sketchbook(MARK)
    assert sheet()[1]["mark"] == "4"


def started():
    command = [sys.executable, "-m", "classroom", *MARK.split()]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True)


def test_a_change_to_the_marker_marks_everything_again(sketchbook, monkeypatch):
    shutil.copytree(ROOT / "classroom/homework", "copy/classroom/homework")
    monkeypatch.setattr("classroom.homework.mark.verdicts.ROOT", Path("copy"))
    sketchbook(MARK)
    assert "Answers to mark: 0." in sketchbook(MARK)[1]
    edit("copy/classroom/homework/tools.py", "def expect", "def  expect")
    assert "Answers to mark: 2." in sketchbook(MARK)[1]


def test_a_second_run_waits_for_its_turn():
    with my_turn(Path("out/saved/results.json")):
        process = started()
        assert any("Waiting for another run" in line for line in process.stderr)
        type_in(0, {STYLE: "5"})
    process.communicate()
    assert (process.returncode, sheet()[0]["mark"]) == (0, "9")


@pytest.mark.parametrize("change", ["date", "text"])
def test_a_side_file_does_not_make_an_old_download_new(sketchbook, change):
    own = "Desk 02_2_assignsubmission_file"
    start_again({f"{own}/sums.py": WRONG, f"{own}/a.txt": "a", f"{own}/b.txt": "b"})
    os.utime(f"class/{own}/a.txt", (1e9, 1e9))
    sketchbook(MARK)
    type_in(0, {STYLE: "1"})
    os.utime(f"class/{own}/b.txt", (9e8, 9e8))
    assert "has changed" not in sketchbook(MARK)[1]
    write("late", {f"{own}/sums.py": RIGHT})
    sketchbook(MARK.replace("class", "late"))
    write("class", {f"{own}/b.txt": "b" if change == "date" else "c"})
    assert ("seems to be older" in sketchbook(MARK)[1], sheet()[0]["mark"]) == (True, "5")
