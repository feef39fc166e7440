"""A starter is the model answer without the lines of the later steps."""

import re
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.homework.starters import Cutter, starter
from classroom.homework.task import read_task
from tests.homework.teaching import write
from tests.promises.commands import RELEASED

TASK = {
    "task.md": "# Cut\n## Now (1 mark)\nAdds: now\n## Later (1 mark)\nAdds: later\n",
    "checks.py": "from classroom.homework import step\n\n"
    "@step('Now')\ndef first(answer):\n    assert getattr(answer, 'now', 0)\n",
}


def program(code, indent="    "):
    """In these tests | begins a new line, and > is an indent."""
    return code.replace("> ", indent).replace("|", "\n") + "\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        # A name takes along its definition, its uses and their comments.
        (
            "a()||# Why.|later = 2  # How.|b()|||@c|def later():|> d()|> # End.||e()",
            "a()||b()|||e()",
        ),
        (
            "class C:|> def later(self):|> > a()||> def f(self):|> > b()",
            "class C:|> def f(self):|> > b()",
        ),
        ("for a in later:|> b()|c('é', later=1)|d(e.later)|f('later')", "f('later')"),
        ("from a import b, later|import c, later|b(later)", "from a import b, later|import c"),
        ("from . import (|> a,|> later,|)|a()", "from . import a|a()"),
        ("def f():|> global a|> a = later|c(a)", "def f():|> pass"),
        ("def f():|> global a, later|> a = 1", "def f():|> global a|> a = 1"),
        # A branch goes, and the others stay.
        ("if later:|> a()|elif b:|> c()|else:|> d()", "if b:|> c()|else:|> d()"),
        ("if a:|> b()|elif c:|> later()|else:|> d()", "if a:|> b()|else:|> d()"),
        ("if a:|> b()|else:  # Why.|> later()|c()", "if a:|> b()|c()"),
        ("if a:|> later()|elif later:|> b()|else:|> if c:|> > d()", "if c:|> d()"),
        ("if a: later()|while b:|> later()|c()", "c()"),
        ("try:|> a()|> later()|except E:|> later()", "try:|> a()|except E:|> pass"),
        ("match a:|> case 1:|> > later()|> case _:|> > b()", "match a:|> case _:|> > b()"),
        # What has lost its value takes along its uses.
        ("a = later|b = a|a += 1|c(b)|d(e.a)", "d(e.a)"),
        ("a = later|def f(a):|> b(a)", "def f(a):|> b(a)"),
        ("def f():|> global a|> a = later|> b()|c(a)", "def f():|> b()"),
        ("def f():|> a = later|> b(a)|> c()|a = 1|d(a)", "def f():|> c()|a = 1|d(a)"),
        ("a = later|a = 1|b(a)", "a = 1|b(a)"),
        ("def f(a=later):|> b()|f()|c()", "c()"),
        # An emptied function stays, unless only py5 calls it.
        ("def f():|> 'Doc.'|> # Why.|> later()", "def f():|> 'Doc.'|> pass"),
        ("def key_pressed():|> later()|a()", "a()"),
    ],
)
@pytest.mark.parametrize("indent", ["  ", "\t"])
def test_the_lines_of_a_later_step_go_and_the_others_stay(before, after, indent):
    text = program(before, indent)
    assert Cutter(text, {"later"}).text() == program(after, indent)
    assert Cutter(text, set()).text() == text.replace(f"{indent}# End.\n", "")


@pytest.mark.parametrize(
    "code",
    [
        "a, later = 1, 2",
        "a, b = 1, later",
        "a = later = 0",
        "print('é'); later = 1",
        "if 1: print(); later = 1",
        "def f(): later = 1",
        "if later: a()|else: b()",
    ],
)
def test_a_line_that_belongs_to_two_steps_is_refused(sketchbook, code):
    write("cut", TASK | {"answer.py": program(f"later = 0|{code}|now = f()")})
    for words in "verify cut", "handout cut out":
        code, said = sketchbook(words)
        assert (
            code,
            bool(re.search("answer.py, line [23]: ", said)),
            "a line of its own" in said,
        ) == (2, True, True)


def test_a_class_is_still_marked_if_a_line_cannot_be_cut(sketchbook):
    write(
        "cut",
        TASK | {"answer.py": "import aid\nnow, later = 1, 2\n", "aid.py": "now, later = 1, 2"},
    )
    write("class", {"desk-01.py": "now = 3\n"})
    assert sketchbook("mark class --task cut --out marks")[0] == 0
    assert ",cut,1," in Path("marks/marks.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "done", "file"),
    [
        ("collectibles", 3, "from-step-4/collectibles.py"),
        *((name, 0, f"starters/{name}.py") for name in ("collectibles", "keymaster", "quest")),
    ],
)
def test_a_released_answer_gives_the_released_starter(name, done, file):
    task = read_task(RELEASED / "assignments" / f"my_{name}")
    released = (RELEASED / "homework" / file).read_text(encoding="utf-8")
    assert starter(task, done).split('"""', 2)[2] == released.split('"""', 2)[2]


# In these, KEEP becomes a numbered call, and NAME is either `later` or a new name.
SIMPLE = ["KEEP", "NAME('é')", "import os as NAME", "NAME = (\n1)", "b = NAME", "print(b)"]
COMPOUND = [
    ["if NAME:", "elif (NAME and\n  d):", "else:"],
    ["if NAME:"],
    ["for c in NAME:"],
    ["while NAME:"],
    ["try:", "except E:", "finally:"],
    ["with NAME as c:"],
    ["def f(c=NAME):"],
]


@st.composite
def programs(draw):
    """A program, and the calls in it that cannot depend on `later`."""
    numbers, needed = count(), []

    def block(depth, is_safe):
        text = ""
        for _ in range(draw(st.integers(1, 2))):
            text += draw(st.sampled_from(["", "\n", "  " * depth + "# About.\n"]))
            is_simple = depth > 2 or draw(st.booleans())
            for shape in (
                [draw(st.sampled_from(SIMPLE))] if is_simple else draw(st.sampled_from(COMPOUND))
            ):
                call, name = (
                    f"keep({next(numbers)})",
                    draw(st.sampled_from(["later", f"n{next(numbers)}"])),
                )
                line = shape.replace("KEEP", call).replace("NAME", name)
                needed.extend([call] * (is_safe and line == call))
                text += "  " * depth + line + draw(st.sampled_from(["\n", "  # c\n"]))
                text += (
                    ""
                    if is_simple
                    else block(depth + 1, is_safe and not re.search("later|except", line))
                )
        return text

    return "def draw():\n" + block(1, True), needed


@settings(derandomize=True, deadline=None, max_examples=150)
@given(programs())
def test_any_program_still_compiles_and_loses_only_what_depends_on_the_name(program):
    text, needed = program
    left = Cutter(text, {"later"}).text()
    compile(left, "starter", "exec")
    assert "later" not in left
    assert [call for call in needed if call not in left] == []
