"""A teacher writes, verifies, hands out and marks a task of their own, outside the project."""

import re
from pathlib import Path

import pytest

from classroom.homework.finding import task_called, tasks_answered
from tests.homework.teaching import check_my_work, edit, write

SUMS = {
    "task.md": """\
# Sums

Is `a < b`? <script>

## Double (4 marks)
Adds: double

## Style (6 marks)
""",
    "answer.py": "def double(number):\n    return number + number\n",
    "checks.py": '''\
from classroom.homework import expect, step

@step("Double")
def doubles(answer):
    """Twice 2 is 4."""
    assert answer.double(2) == 4, "It is not 4."
''',
}
WRONG = "def double(number):\n    return 5\n"


@pytest.fixture
def sums(sketchbook):
    write("sums", SUMS)


def test_the_example_goes_from_new_to_a_class_of_marks(screen, sketchbook, thonny):
    assert sketchbook("new catch --assignment")[0] == 0
    code, said = sketchbook("verify catch")
    assert (code, re.findall(r"gets (\d+) of 100", said)[0]) == (0, "100")
    assert sorted(re.findall(r"starter.* gets (\d+)", said)) == ["0", "30", "60"]
    assert "`text_size(24)` was left out" in said
    assert "`move_ball()` was left out" not in said

    assert sketchbook("handout catch out --from-step 2")[0] == 0
    sheet = Path("out/task-sheet.html").read_text(encoding="utf-8")
    assert len(set(re.findall(r'src="(data:image/png[^"]+)', sheet))) == 3
    assert check_my_work(thonny, "out").endswith("\n30 of 100\n")

    files = {"desk-01/catch.py": Path("out/catch.py").read_text("utf-8"), "desk-02.pdf": ""}
    write("class", files)
    assert sketchbook("mark class --task catch --out marks")[0] == 0
    assert ",catch,30,100," in Path("marks/marks.csv").read_text(encoding="utf-8")
    [picture] = re.findall(
        r'<img [^>]*src="([^"]+)', Path("marks/overview.html").read_text("utf-8")
    )
    assert Path("marks", picture).read_bytes().startswith(b"\x89PNG")


def test_a_copy_of_an_exercise_is_verified_handed_out_and_checked(sketchbook, thonny):
    assert sketchbook("new rules --assignment --from ex2")[0] == 0
    assert sketchbook("verify rules --quick")[0] == 0
    assert sketchbook("handout rules out")[0] == 0
    assert check_my_work(thonny, "out").endswith("\n0 of 7\n")
    assert sketchbook("new rules --assignment") == (
        2,
        "rules already exists: choose another name.\n",
    )


def test_a_step_with_no_checks_is_left_to_the_teacher(sums, sketchbook):
    more = "\n@film\ndef shown(answer): pass\n\ndef forgotten(answer): pass\n"
    write("sums", {"checks.py": SUMS["checks.py"].replace("expect,", "film,") + more})
    said = sketchbook("verify sums --quick")[1]
    assert "Step 2, Style, has no checks" in said
    assert re.findall(r"Nothing uses (\w+)", said) == ["forgotten"]
    code, said = sketchbook("check sums/answer.py --task sums")
    assert (code, said.splitlines()[-1]) == (0, "4 of 4")
    assert re.search(r"\? of 6 +Step 2: Style \(your teacher marks this\)", said)
    assert sketchbook("handout sums out")[0] == 0
    sheet = Path("out/task-sheet.html").read_text(encoding="utf-8")
    assert "Your teacher marks this step." in sheet
    assert "Is <code>a &lt; b</code>? &lt;script&gt;" in sheet


def test_verify_lists_the_faults_that_no_check_notices_and_still_passes(sums, sketchbook):
    edit("sums/answer.py", "number + number", "number + number + 0")
    code, said = sketchbook("verify sums")
    unnoticed = re.findall(r"line \d.*", said)
    assert (code, unnoticed) == (0, ["line 2: `number + number + 0` became `number + number - 0`"])


def test_a_starter_that_earns_marks_fails_verify_and_is_not_handed_out(sums, sketchbook):
    write("sums", {"starter.py": SUMS["answer.py"]})
    code, said = sketchbook("verify sums")
    assert (code, "already earns 4 for step 1" in said) == (1, True)
    assert (sketchbook("handout sums out")[0], Path("out").exists()) == (2, False)


def test_a_task_may_have_more_than_nine_steps(sketchbook, thonny, monkeypatch):
    monkeypatch.setattr("classroom.homework.verify.starters_of", lambda task: [10])  # to prove
    check = "@step('Part {0}')\ndef c{0}(answer):\n    assert answer.f{0}() == {0}\n"
    files = {
        "task.md": ("# Many\n", "## Part {0} (1 mark)\nAdds: f{0}\n"),
        "answer.py": ("", "def f{0}():\n    return {0}\n"),
        "checks.py": ("from classroom.homework import step\n", check),
    }
    for name, (top, each) in files.items():
        write("many", {name: top + "".join(map(each.format, range(1, 12)))})
    assert sketchbook("handout many out --from-step 11")[0] == 0
    said = check_my_work(thonny, "out")
    assert said.endswith("\n10 of 11\n")
    assert "Start with step 11" in said


def test_data_and_helpers_go_with_the_task_and_a_class_list_does_not(sums, sketchbook, thonny):
    answer = "from helper import factor\n\ndef double(number):\n    return number * factor()\n"
    files = {
        "answer.py": answer,
        "helper.py": "def factor():\n    return int(open('factor.txt').read())\n",
        "factor.txt": "2",
        "wanted.py": "from pathlib import Path\n"
        "FOUR = int(Path(__file__).with_name('four.txt').read_text())\n",
        "four.txt": "4",
        "class list.csv": "desk-01",
    }
    write("sums", files)
    edit("sums/task.md", "Adds:", "Use `factor()`.\n\nAdds:")
    edit("sums/checks.py", "== 4", "== FOUR")
    edit("sums/checks.py", "step\n", "step\nfrom wanted import FOUR\n")
    code, said = sketchbook("handout sums out")
    assert (code, "no code loads them: class list.csv." in said) == (0, True)
    assert {path.name for path in Path("out").iterdir()} & {*files} == {"helper.py", "factor.txt"}
    write("out", {"sums.py": answer})
    assert check_my_work(thonny, "out").endswith("\n4 of 4\n")

    write("class", {"desk-01.py": answer, "desk-02.py": WRONG})  # with no helper beside them
    assert sketchbook("mark class --task sums --out marks")[0] == 0
    assert re.findall(r",sums,(\d)", Path("marks/marks.csv").read_text("utf-8")) == ["4", "0"]

    write("sums", {"four.txt": "5"})
    assert sketchbook("handout sums again")[0] == 2


def test_handout_refuses_with_the_check_that_a_changed_answer_fails(sums, sketchbook):
    assert sketchbook("verify sums --quick")[0] == 0
    write("sums", {"answer.py": WRONG})
    code, said = sketchbook("handout sums out")
    assert (code, Path("out").exists()) == (2, False)
    assert all(words in said for words in ("checks.py, line 3", "Twice 2 is 4.", "It is not 4."))


def test_checks_that_need_the_model_answer_are_not_handed_out(sums, sketchbook):
    edit("sums/checks.py", "step\n", "step\nimport answer as model\n")
    code, said = sketchbook("handout sums out")
    assert (code, "checks.py: It imports the model answer" in said) == (2, True)


def test_optimised_python_does_not_turn_a_check_off(sums, sketchbook, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "2")
    write(".", {"mine.py": WRONG})
    code, said = sketchbook("check mine.py --task sums")
    assert (code, said.splitlines()[-1]) == (1, "0 of 4")


@pytest.mark.parametrize(
    ("file", "old", "new", "line"),
    [
        ("checks.py", "(answer):", "(answer)", 4),
        ("checks.py", '"Double"', '"Dubble"', 3),
        ("checks.py", '@step("Double")', "@step", 3),
        ("checks.py", "import expect", "import expekt", 1),
        ("checks.py", "== 4", "== fuor", 6),
        ("checks.py", "== 4", "== 4 / 0", 6),
        ("checks.py", "== 4", "== {}[4]", 6),
        ("checks.py", "assert", "return", 3),
        ("task.md", "4 marks", "4.5 marks", 5),
    ],
)
def test_a_teachers_mistake_has_its_file_and_line_and_gives_no_mark(
    sums, sketchbook, file, old, new, line
):
    edit(Path("sums", file), old, new)
    write("class", {"desk-01.py": "def double(number):\n    return 2 * number\n"})
    for words in "check class/desk-01.py --task sums", "mark class --task sums --out marks":
        code, said = sketchbook(words)
        assert (code, f"{file}, line {line}: " in said, "FAIL" in said) == (2, True, False)
    assert not Path("marks/marks.csv").exists()


def test_an_exercise_of_two_steps_needs_no_adds_lines(sketchbook):
    half = '\n@step("Style")\ndef half(answer):\n    """Half."""\n    assert answer.half(4) == 2\n'
    write("sums", SUMS | {"checks.py": SUMS["checks.py"] + half})
    write("sums", {"answer.py": SUMS["answer.py"] + "\ndef half(number):\n    return number / 2\n"})
    write("sums", {"task.md": SUMS["task.md"].replace("Adds: double", "")})
    assert sketchbook("verify sums --quick")[0] == 0
    assert "no `Adds:` lines" in sketchbook("handout sums out --from-step 2")[1]


@pytest.mark.parametrize("name", ["pong.py", "quest.py"])
def test_a_game_is_not_taken_for_a_task_of_ours_by_a_name_alone(sketchbook, name):
    game = "def clamp(x):\n    return x\n\ndef draw():\n    print(player, dots)\n"
    write(".", {name: game, "own/task.md": "# Own\n## A game (5 marks)\n"})
    assert tasks_answered(Path(name), task_called("own")) == []
    write(".", {"mine.py": game.replace("player, dots", "")})
    assert "is not an answer to any" in sketchbook("check mine.py")[1]
