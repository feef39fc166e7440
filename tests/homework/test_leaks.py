"""A hand-out holds what the student needs, and never the answer or the teacher's other files."""

import gzip
import importlib.util
import io
import json
import marshal
import re
import shutil
import textwrap
import zipfile
from pathlib import Path

import pytest

from classroom.homework.finding import task_called
from classroom.homework.verify import Proof
from tests.homework.teaching import CATCH, check_my_work, edit, write

TOTAL = """\
def total(prices, limit):
    result = 0
    for price in prices:
        if price < limit:
            result += price
    return result
"""
RENAMED = TOTAL.replace("total", "model").replace("price", "cost").replace("result", "s")
REWRITTEN = "def total(prices, limit):\n    return sum(p for p in prices if p < limit)\n"
BODY = textwrap.dedent(TOTAL.partition("\n")[2])
SKELETON = (
    "def total(prices, limit):\n    result = 0\n    # Your code goes here.\n    return result\n"
)
SHOP = {
    "task.md": "# Shop\n\nAdd up.\n\n## The sum (4 marks)\n\nAdds: total\n",
    "answer.py": TOTAL,
    "checks.py": '''\
from classroom.homework import step

@step("The sum")
def total(answer):
    """Only the cheap things count."""
    assert answer.total([1, 2, 9], 5) == 3
''',
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def commented(code):
    return textwrap.indent(code, "# ")


def add(files, folder="shop"):
    """Put each text, or each file's bytes, at the end of its file."""
    for name, more in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        with Path(folder, name).open("ab") as file:
            file.write(more if isinstance(more, bytes) else more.encode())


def handed_out(folder="out"):
    """Every file that a student can read, by its name."""
    files = [file for file in Path(folder).rglob("*") if file.is_file()]
    found = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
    with zipfile.ZipFile(Path(folder, "checker.pyz")) as checker:
        names = [name for name in checker.namelist() if name.startswith("task/")]
        return found | {name: checker.read(name) for name in names}


@pytest.fixture
def shop(sketchbook):
    write("shop", SHOP)


@pytest.fixture
def unproved(shop, monkeypatch):
    """What goes out does not depend on running the answer, which is the slow part."""
    monkeypatch.setattr("classroom.homework.handout.prove", lambda _: Proof({}, {}))


NOTEBOOK = json.dumps({"cells": [{"source": RENAMED.splitlines(keepends=True)}]}, indent=1)
DOCUMENT = "".join(
    f"<w:p><w:t>{line}</w:t></w:p>" for line in BODY.replace("<", "&lt;").split("\n")
)
COMPILED = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(TOTAL, "a", "exec"))
LEAKS = {  # the first file of each is the one to name
    "a copy that the checks import": {"model.py": TOTAL, "checks.py": "import model\n"},
    "a renamed copy in a package": {"ref/a.py": RENAMED, "checks.py": "from ref.a import model\n"},
    "another solution in the checks": {"old.py": REWRITTEN, "checks.py": "import old\n"},
    "a docstring in the checks": {"checks.py": f'def why():\n    """\n{BODY}"""\n'},
    "comments beside other lines": {"starter.py": textwrap.indent(BODY, "wait = 1  # ") + SKELETON},
    "a comment in the starter": {"starter.py": SKELETON + commented(REWRITTEN)},
    "a docstring in the starter": {"starter.py": f'"""Try:\n{RENAMED}"""\n{SKELETON}'},
    "a string in the answer": {"answer.py": f'print("""\n{REWRITTEN}""")\n'},
    "a spare copy in the answer": {"answer.py": RENAMED, "checks.py": "SPARE = 'model'"},
    "a module of the starter": {"aid.py": RENAMED, "starter.py": f"import aid\n{SKELETON}"},
    "the sheet": {"task.md": f"\n```python\n{BODY}```\n"},
    "a quotation on the sheet": {"task.md": "\n" + textwrap.indent(REWRITTEN, "> ")},
    "a picture on the sheet": {"a.svg": f"<text>{REWRITTEN}</text>", "task.md": "\n![](a.svg)"},
    "a listed file": {"b.txt": TOTAL, "task.md": "\nHand out: b.txt"},
    "a backup": {"data/answer.py.bak": TOTAL.replace("\n", "  # so\r\n").replace(" < ", "<")},
    "a listing": {"data/a.txt": "".join(map("{:>6}\t{}".format, range(9), BODY.splitlines(True)))},
    "a list of changes": {"data/a.diff": textwrap.indent(REWRITTEN, "+")},
    "rich text": {"data/a.rtf": BODY.replace("\n", "\\par\n").replace("    ", "\\tab ")},
    "UTF-16": {"data/a.txt": BODY.encode("utf-16")},
    "a notebook": {"data/a.ipynb": NOTEBOOK},
    "a zip in a zip": {"data/a.dat": zipped({"b.zip": zipped({"c.py": TOTAL})})},
    "gzip": {"data/a.gz": gzip.compress(TOTAL.encode())},
    "a document": {"data/a.docx": zipped({"word/document.xml": DOCUMENT})},
    "compiled code": {"data/a.pyc": COMPILED},
    "a zip that cannot be read": {"data/a.zip": zipped({"a.py": TOTAL}).replace(b"PK\3", b"PK\0")},
}


@pytest.mark.parametrize("files", LEAKS.values(), ids=LEAKS)
def test_a_file_that_holds_the_answer_is_named_and_nothing_is_written(unproved, sketchbook, files):
    add(files)
    code, said = sketchbook("handout shop out")
    assert (code, Path("out").exists()) == (2, False)
    assert said.startswith(f"{Path('shop', next(iter(files))).resolve()}: ")
    assert " holds " in said


def test_verify_refuses_a_leak_too(shop, sketchbook):
    add(LEAKS["a copy that the checks import"])
    code, said = sketchbook("verify shop --quick")
    assert (code, "model.py: " in said, "ready" in said) == (2, True, False)


def test_code_that_is_taken_from_lib_must_be_kept_out(unproved, sketchbook):
    shutil.copytree(task_called("ex1").folder, "points")
    write("points", {"answer.py": task_called("ex1").answer_text + "import lib.points\n"})
    write("points", {"task.md": f"# P\n## {task_called('ex1').steps[0].title} (1 mark)\n"})
    code, said = sketchbook("handout points out")
    assert (code, "points.py: " in said, "Keep out:" in said) == (2, True, True)


@pytest.mark.parametrize(
    "files",
    [
        {"task.md": "\nHint: Begin with `result = 0`, and then write `for price in prices:`."},
        {"task.md": f"\n```python\n{SKELETON}```\nWrite `def total(prices, limit):`."},
        {"starter.py": SKELETON + "# Hint: result += price\n"},
        {"starter.py": TOTAL.replace("+=", "-="), "task.md": "\nMend the one mistake."},
        {"data/example.py": "def count(words):\n    for word in words:\n        print(word)\n"},
    ],
)
def test_a_hint_a_skeleton_and_an_example_are_no_leak(unproved, sketchbook, files):
    add(files)
    assert sketchbook("handout shop out")[0] == 0


def test_a_later_starter_holds_its_steps_and_the_search_follows_the_step(unproved, sketchbook):
    shutil.copytree(CATCH, "catch")
    paddle = re.search(r"(?s)def move_paddle.*?\n\n\n", (CATCH / "answer.py").read_text("utf-8"))
    add({"data/paddle.txt": paddle[0]}, "catch")
    assert "move_paddle()" in sketchbook("handout catch out")[1]
    assert sketchbook("handout catch out --from-step 2")[0] == 0


OLD_TRIES = {
    "a comment": "# return sum(cheap)\n# Or: cheap = filter(ok, prices)\n",
    "a comment of several lines": "# s = sum(\n#     cheap for cheap in ps\n#     if ok\n# )\n",
    "code in a sentence": "# All they need is sum(cheap for cheap in ps if cheap<top), really.\n",
    "a sum": "# Just cheap + 2 * dear\n",
    "a label": "#SOLUTION>> for cheap in ps: s+=cheap\n",
    "words for the teacher": "# Solution: add up the cheap ones.\n",
    "words that stand alone": "# Go through the list, and add up the cheap ones.\n\n",
    "a comment beside code": "LOW = 0  # then just sum(filter(cheap, ps))\n",
    "a string as a comment": 'LOW = 0\n"""\nfor cheap in ps:\n    s += cheap\n"""\n',
    "a docstring": 'class Till:\n    """Or sum(cheap for cheap in ps)."""\n\nTill()\n',
    "a string that is not used": 'OLD = "return sum(cheap)"\n',
    "a function": "def first_try(ps):\n    return sum(cheap)\n",
    "a function that calls itself": "def again(ps):\n    return cheap + again(ps[1:])\n",
    "two functions": "def one(ps):\n    return sum(cheap)\ndef two(ps):\n    return one(ps)\n",
    "a class": "class Old:\n    def add(self):\n        return sum(cheap)\n",
    "a method": "class Till:\n    def old(self):\n        return sum(cheap)\n\nTill()\n",
    "a lambda": "quick = lambda ps: sum(cheap)\n",
    "code that is switched off": "if False:\n    print(sum(cheap))\n",
    "code after a return": "def low():\n    return 0\n    return sum(cheap)\n\nlow()\n",
}


@pytest.mark.parametrize("adds", ["Adds: total", ""])
def test_every_old_try_at_the_answer_is_cut(unproved, sketchbook, adds):
    old = "".join(f"{each}RATE = 1\n\n" for each in OLD_TRIES.values())
    edit("shop/task.md", "Adds: total", adds)
    kept = "# The tax.\nTAX = 2  # per cent\n"
    total = f"# It adds the cheap ones.\n{TOTAL}    # It is the sum of the cheap ones.\n"
    write("shop", {"answer.py": f"{kept}\n{old}\n{total}"})
    assert sketchbook("handout shop out")[0] == 0
    starter = Path("out/shop.py").read_text(encoding="utf-8")
    assert re.findall(".*cheap.*", starter) == []
    assert (kept in starter, starter.count("RATE = 1")) == (True, len(OLD_TRIES))
    compile(starter, "shop.py", "exec")


@pytest.mark.parametrize("use", [RENAMED, "from till import model\n"], ids=["beside", "imported"])
def test_a_helper_that_only_the_students_part_calls_is_cut_unless_the_sheet_names_it(
    unproved, sketchbook, use
):
    total = "def total(prices, limit):\n    return model(prices, limit)\n"
    write("shop", {"answer.py": use + total, "till.py": RENAMED})
    code, said = sketchbook("handout shop out")
    assert (code, "does not name: model." in said) == (0, True)
    assert not [name for name, data in handed_out().items() if b"model" in data]
    add({"task.md": "\nUse `model`."})
    assert sketchbook("handout shop again")[0] == 0
    assert any(b"s += cost" in data for data in handed_out("again").values())


@pytest.mark.parametrize(
    ("file", "words", "is_given"),
    [
        ("task.md", "Add `up` the cheap prices, `all` of them.", False),
        ("checks.py", "# See cheap().", False),
        ("checks.py", 'cheap = "Add the cheap ones."', False),
        ("task.md", "Call cheap(prices, 5).", True),
        ("task.md", "```\nadd = cheap\n```", True),
        ("checks.py", 'get = lambda play: play["cheap"]', True),
        ("checks.py", "get = lambda answer: answer.cheap", True),
    ],
)
def test_an_ordinary_word_does_not_name_a_helper(unproved, sketchbook, file, words, is_given):
    total = "def total(prices, limit):\n    return cheap(prices, limit)\n"
    write("shop", {"answer.py": RENAMED.replace("model", "cheap") + total})
    add({file: f"\n{words}\n"})
    assert sketchbook("handout shop out")[0] == 0
    assert (b"def cheap" in handed_out()["shop.py"]) == is_given


GIVEN = {
    "getattr": 'class Till:\n    def on_a(self):\n        print()\ngetattr(Till(), "on_" + "a")()',
    "globals": 'def on_a():\n    print()\nglobals()["on_" + "a"]()',
    "eval": 'def on_a():\n    print()\neval("on_a()")',
    "a prompt": 'PROMPT = "Type your answer: "',
    "a table": "SQUARES = [n * n for n in range(10)]",
    "an example": "# For example, low(12, [0, -1.5]) is 0.\ndef low(a, b):\n    pass\nlow(1, 2)",
    "a docstring": 'def say(a):\n    """Use it like this: say("Hi!")"""\nsay(1)',
}


@pytest.mark.parametrize("code", GIVEN.values(), ids=GIVEN)
def test_what_is_meant_for_students_stays_in_the_starter(unproved, sketchbook, code):
    add({"answer.py": f"{code}\n"})
    status, said = sketchbook("handout shop out")
    assert (status, code in Path("out/shop.py").read_text(encoding="utf-8")) == (0, True)
    assert "Read the starter, shop.py" in said.splitlines()[-1]


@pytest.mark.parametrize("call", ["total(7, 7)", "low(prices, 7)", "low(1, 7) + sum(prices)"])
def test_a_call_that_is_more_than_an_example_of_given_code_is_cut(unproved, sketchbook, call):
    add({"answer.py": f"# Use {call}.\ndef low(a, b):\n    pass\nlow(1, 2)\n"})
    assert sketchbook("handout shop out")[0] == 0
    assert b"# Use" not in handed_out()["shop.py"]


def test_verify_plants_no_fault_in_code_that_the_answer_never_uses(shop, sketchbook):
    total = "def total(prices, limit):\n    return model(prices, limit)\n"
    write("shop", {"answer.py": f"{RENAMED}{total}def cloud(x):\n    return x + 1\n"})
    assert "The checks noticed 2 of the 2 faults." in sketchbook("verify shop")[1]


def test_a_class_that_the_sheet_offers_keeps_the_methods_that_the_answer_uses(unproved, sketchbook):
    till = "class Till:\n    def ring(self):\n        print()\n"
    write("shop", {"answer.py": f"{till}def total(prices, limit):\n    Till().ring()\n"})
    add({"task.md": "\nUse a `Till`."})
    assert sketchbook("handout shop out")[0] == 0
    assert till in Path("out/shop.py").read_text(encoding="utf-8")


def test_the_checks_go_out_with_no_comments_and_keep_their_line_numbers(unproved, sketchbook):
    notes = 'r"""Add the secret ones."""\n# sum(secret)\nLOW = "#0"  # secret\n"""\nsecret\n"""\n'
    write("shop", {"checks.py": f"{notes}import aid\n{SHOP['checks.py']}", "aid.py": notes})
    assert sketchbook("handout shop out")[0] == 0
    assert not [name for name, data in handed_out().items() if b"secret" in data]
    lines = handed_out()["task/checks.py"].decode().splitlines()
    assert (lines[2], lines[6], "cheap things" in lines[11]) == ('LOW = "#0"', "import aid", True)


def test_a_copy_is_found_though_its_lists_end_with_a_comma(unproved, sketchbook):
    body = "return sum(\n    [min(price, limit) for price in sorted(prices)],\n)\n"
    write("shop", {"answer.py": "def total(prices, limit):\n" + textwrap.indent(body, "    ")})
    add({"data/a.txt": body.replace("limit)", "limit,)")})
    assert "a.txt: This would go to the students" in sketchbook("handout shop out")[1]


def test_checks_cannot_bring_along_one_of_our_model_answers(unproved, sketchbook):
    assert sketchbook("new rules --assignment --from ex2")[0] == 0
    model = task_called("ex2").answer
    add({"checks.py": f"import classroom.exercises.solutions.{model.stem}\n"}, "rules")
    code, said = sketchbook("handout rules out")
    assert (code, "our model answers" in said) == (2, True)


@pytest.mark.parametrize("place", ["shop", "."])
def test_a_hand_out_is_not_put_in_a_folder_that_holds_the_answer(unproved, sketchbook, place):
    code, said = sketchbook(f"handout shop {place}")
    assert (code, "new folder" in said, Path(place, "shop.py").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("folder", "line", "answer"),
    [
        ("sketches/shop", "", "answer.py"),
        ("sketches/shop", "Answer: model.py", "model.py"),
        ("classroom/assignments/shop", "**Answer:** `../my model.py`", "../my model.py"),
        ("shop", "Answer: ../sketches/pong.py", "../sketches/pong.py"),
    ],
)
def test_a_students_copy_has_no_assignment_of_the_teachers(
    sketchbook, monkeypatch, folder, line, answer
):
    monkeypatch.setattr("classroom.setup.student_copy.ROOT", Path("project").resolve())
    task = {"task.md": f"{SHOP['task.md']}\n{line}\n", answer: TOTAL, "data/grades.csv": ""}
    write(f"project/{folder}", task)
    write("project/sketches", {"ball/ball.py": ""})
    assert sketchbook("copy theirs")[0] == 0
    assert [file.name for file in Path("theirs").rglob("*.*")] == ["ball.py"]


@pytest.mark.parametrize(
    ("adds", "module", "line"),
    [
        ("", "till.py", "from till import TAX, total"),
        ("Adds: total", "parts/till.py", "from parts import *"),
    ],
)
def test_the_answers_own_modules_are_cut_and_earn_a_student_nothing(
    shop, sketchbook, thonny, adds, module, line
):
    edit("shop/task.md", "Adds: total", adds)
    write("shop", {"answer.py": line, module: f"TAX = 2\n\n\n{TOTAL}"})
    write("shop", {"parts/__init__.py": "from .till import TAX, total", "parts/spare.py": TOTAL})
    code, said = sketchbook("handout shop out")
    assert (code, "PROBLEM" in said) == (0, False)
    assert re.search(f"cut as the answer is: .*{module}", said)
    assert b"TAX = 2" in handed_out()[module]
    assert not [name for name, data in handed_out().items() if b"result += price" in data]

    write("class", {"desk-01/shop.py": line})
    assert sketchbook("check class/desk-01/shop.py --task shop")[1].endswith("\n0 of 4\n")
    write(
        "out",
        {
            "shop.py": f"from {module[:-3].replace('/', '.')} import *",
            module: "TAX = 2\n" + REWRITTEN,
        },
    )
    assert check_my_work(thonny, "out").endswith("\n4 of 4\n")


def test_a_module_that_a_step_adds_is_not_handed_out(unproved, sketchbook):
    edit("shop/task.md", "Adds: total", "Adds: total till")
    answer = "import till\n\n\ndef total(prices, limit):\n    return till.model(prices, limit)\n"
    write("shop", {"answer.py": answer, "till.py": RENAMED})
    assert sketchbook("handout shop out")[0] == 0
    assert "till.py" not in handed_out()


def test_a_starter_that_answers_one_step_of_two_is_not_handed_out(shop, sketchbook):
    check = '@step("Tax")\ndef tax(answer):\n    assert answer.TAX == 2\n'
    add({"task.md": "\n## Tax (1 mark)\n", "answer.py": "TAX = 2\n", "checks.py": check})
    code, said = sketchbook("handout shop out")
    assert (code, "already answers a step" in said, Path("out").exists()) == (2, True, False)


def test_a_file_goes_out_only_for_a_reason_and_is_listed(unproved, sketchbook):
    code = '''
def load(number):
    """See notes.txt"""
    print("grades.csv")  # or "notes.txt"
    save_frame("solution.png")
    Path("notes.txt").write_text(table.to_csv("grades.csv"))
    warn("The marks are in grades.csv, and in marked/.", "marked")
    sprites = [f"sprites/{name}.png" for name in ("fox", "hen")]
    return open(f"level{number}.txt"), "./Words.txt", load_shape("ship.obj")
'''
    sheet = (
        "\nSee notes.txt, `[this](grades.csv)`, [the rules](the%20rules.txt) and ![](shown.png)."
    )
    listed = '\n\nHand out: "a tune.wav", sounds/ and extra.py.\n'
    given = "level1.txt level12.txt words.txt sprites/fox.png sprites/hen.png ship.obj ship.mtl"
    given = [*given.split(), "hull.png", "the rules.txt", "shown.png", "a tune.wav", "extra.py"]
    given += ["sounds/pop.wav", "data/pictures/fox.png", "data/marks.csv"]
    private = "notes.txt grades.csv solution.png marked/desk-01.txt sprites/solution.png old.py"
    add(dict.fromkeys([*given, *private.split(), "wanted.txt"], "1\n"))
    add({"ship.obj": "mtllib ship.mtl", "ship.mtl": "map_Kd hull.png"})
    add({"answer.py": code, "task.md": sheet + listed})
    add({"checks.py": 'NOTES = "notes.txt"\nWANTED = "wanted.txt"\nname = lambda: WANTED\n'})
    code, said = sketchbook("handout shop out")
    assert code == 0
    ours = {"shop.py", "task-sheet.html", "check_my_work.py", "checker.pyz", "task/task.md"}
    in_the_checker = {f"task/{name}" for name in [*given, "checks.py", "wanted.txt"]}
    assert handed_out().keys() - ours == {*given, *in_the_checker}
    lists = {words: set(names.split(", ")) for words, names in re.findall(r"(.*?): (.*)\.", said)}
    assert lists["Students get these files of yours, whole"] == set(given)
    assert lists["They can read these inside checker.pyz"] == {"checks.py", "wanted.txt"}
    assert lists["Left out, because no code loads them"] == set(private.split())


def test_an_answer_may_use_a_part_of_a_module_that_the_model_answer_does_not(shop, sketchbook):
    write("shop", {"answer.py": f"import aid\n{TOTAL}", "aid.py": "class Till:\n    pass\n"})
    write("desk", {"shop.py": f"from aid import Till\n{TOTAL}"})
    assert sketchbook("check desk/shop.py --task shop")[0] == 0


def test_an_answer_may_load_a_picture_that_the_model_answer_does_not(shop, sketchbook):
    add({"fox.png": "1"})
    write("desk", {"shop.py": f"open('fox.png').close()\n{TOTAL}"})
    assert sketchbook("check desk/shop.py --task shop")[0] == 0


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[Look](answer.py)", "links to answer.py"),
        ("Hand out: ../shop/answer.py", "not in the task's folder"),
        ("Hand out: wrods.txt", "line 9: `Hand out:` lists wrods.txt"),
        ("<!-- secret", "line 9: This note never ends"),
        ("<!-- secret <!-- inner --> secret -->", "line 9: This note never ends"),
    ],
)
def test_a_doubtful_line_of_the_task_is_refused(unproved, sketchbook, text, advice):
    add({"task.md": f"\n{text}\n"})
    code, said = sketchbook("handout shop out")
    assert (code, advice in said, Path("out").exists()) == (2, True, False)


def test_a_note_is_hidden_wherever_it_stands(unproved, sketchbook):
    notes = [
        "`a`<!-- secret -->`b`",
        "The ` key <!-- secret `x` --> and `y`",
        "``a``<!--\nsecret -> secret\n-->",
        "<!— secret —>",
        "```\nx <!-- secret -->\n```<!-- secret -->",
        "Write `<!-- shown -->`.",
    ]
    add({"task.md": "\n" + "\n\n".join(notes)})
    assert sketchbook("handout shop out")[0] == 0
    assert not [name for name, data in handed_out().items() if b"secret" in data]
    assert b"&lt;!-- shown --&gt;" in handed_out()["task-sheet.html"]
