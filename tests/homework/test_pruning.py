"""Taking the later steps out of a model answer."""

import ast
import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.homework.pruning import without

CHAIN = """\
def draw():
    if a:
        one()
    elif b:
        two()
    else:
        three()
"""


@pytest.mark.parametrize(
    ("gone", "left"),
    [
        ("a", "if b:|    two()|else:|    three()"),
        ("two", "if a:|    one()|else:|    three()"),
        ("three", "if a:|    one()|elif b:|    two()"),
        ("one b", "three()"),
        ("one two three", "pass"),
    ],
)
def test_a_branch_goes_and_the_others_stay(gone, left):
    lines = without(CHAIN, set(gone.split())).splitlines()
    assert "|".join(line[4:] for line in lines[1:]) == left


def test_a_name_takes_along_its_definition_its_uses_and_their_comments():
    text = """\
SPEED = 2  # pixels
SIZE = 3


def move():
    return SPEED


def setup():
    global score, lives
    score = 0
    # Three is enough.
    lives = 3
    step = move()
    for dot in dots:
        dot.posx += step


def key_pressed():
    move()
"""
    left = "SIZE = 3\n\n\ndef setup():\n    global score\n    score = 0\n"
    assert without(text, {"SPEED", "move", "lives"}) == left
    assert without(text, set()) == text


def test_a_method_goes_and_its_class_stays():
    text = "class Key:\n    def drop(self):\n        pass\n\n    def draw(self):\n        box(1)\n"
    assert without(text, {"drop"}) == "class Key:\n    def draw(self):\n        box(1)\n"


def check(before, after):
    """Take `later` out of a program with | for a new line, at three kinds of indent."""
    for indent in "  ", "    ", "\t":
        text, left = (
            "".join(line + "\n" for line in code.replace("> ", indent).split("|") if code)
            for code in (before, after)
        )
        assert without(text, {"later"}) == left
        assert without(text, set()) == text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("try:|> a()|> later()|except E:|> later()", "try:|> a()|except E:|> pass"),
        ("try:|> a()|except* later:|> b()|except* E:|> c()", "try:|> a()|except* E:|> c()"),
        ("try:|> later()|except E:|> a()|else:|> b()|finally:|> c()", "b()|c()"),
        ("try:|> a()|except later:|> b()|else:|> c()", "a()|c()"),
        ("# Why.|try:|> a()|finally:|> later()", "# Why.|a()"),
        ("try: a()|except later: b()|finally: c()", "try: a()|finally: c()"),
        ("match a:|> case 1:|> > later()|> case _:|> > b()", "match a:|> case _:|> > b()"),
        ("match a:|> case [*later]: b()|> case {**later}: c()", ""),
        ("match later:|> case 1: a()|b()", "b()"),
        (
            "for a in b:|> c()|> later()|else:  # none|> d()",
            "for a in b:|> c()|else:  # none|> d()",
        ),
        ("while later:|> a()|else:|> if b:|> > c()", "if b:|> c()"),
        ("with later() as a:|> b(a)|> c()", "c()"),
        ("async def f():|> async with later:|> > await a()", "async def f():|> await a()"),
        ("async def f():|> async for a in later: b()|> c()", "async def f():|> c()"),
        ("if (later|> and a):|> b()|elif (c|> and d):|> e()", "if (c|> and d):|> e()"),
        ("if later:|> a()|else:|> b = '''|> #'''|> c()", "b = '''|> #'''|c()"),
        ("if a:|> b()|> # Done.|later()", "if a:|> b()|> # Done."),
        ("if later:|> b()|> # Done.|c()|# The end.", "c()|# The end."),
    ],
)
def test_each_clause_stays_or_goes_on_its_own(before, after):
    check(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a('é'); later(); b(); later()  # Why.", "a('é'); b()  # Why."),
        ("if a: later(); b()", "if a: b()"),
        ("if later: a()|else: b(); c()", "b(); c()"),
        ('a, later = "one", 2', 'a = "one"'),
        ("(a, b), c = (0xFF, later), 3", "a, c = 0xFF, 3"),
        ("a, *later = b()", "a, *_ = b()"),
        ("a = later = b = 0", "a = b = 0"),
        ("for a, later in b: c(a)", "for a, _ in b: c(a)"),
        ("del a, later", "del a"),
        ("import a as later, b|from c import d as later", "import b"),
        ("with (a() as b,|> later):  # Why.|> c(b)", "with a() as b:  # Why.|> c(b)"),
        ("try: a()|except (E, later) as e: b(e)", "try: a()|except (E) as e: b(e)"),
        ("try: a()|except E as later: b(later); c()", "try: a()|except E: c()"),
    ],
)
def test_what_shares_a_line_with_a_name_stays(before, after):
    check(before, after)


def test_the_other_patterns_of_a_case_stay():
    text = "match a:\n    case 1 | b.later | 3:\n        c()\n"
    assert without(text, {"later"}) == text.replace("b.later | ", "")


def test_a_name_from_a_library_stays_imported_for_the_student_to_use():
    check("from a import b, later|b(later)", "from a import b, later")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a = later|b = a|c(b)|d(e.a)", "d(e.a)"),
        ("a = later|a += 1|a = a + 1|b(a)", ""),
        ("a = later|def f(a): b(a)|c([a for a in d])", "def f(a): b(a)|c([a for a in d])"),
        ("def f():|> global a|> a = later|b(a)", ""),
        ("@later|def f(): a()|f()|b()", "b()"),
        ("def f(a=later): b()|f()|class C(later): pass|C()", ""),
        ("if (a := later()): b()|c(a)", ""),
        ("class C:|> a = later|> b = 1|d(C.a)|d(C.b)", "class C:|> b = 1|d(C.b)"),
        (
            "class C:|> def f(self): self.a = later|C().f()|b(c.a)",
            "class C:|> def f(self): pass|C().f()",
        ),
        ("def f():|> a = later|> def g():|> > nonlocal a|> > a = 1|> b()", "def f():|> b()"),
    ],
)
def test_what_has_lost_its_value_takes_along_its_uses(before, after):
    check(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a = later|a = 1|b(a)", "a = 1|b(a)"),
        ("if (a := b()): later()|c(a)", "if (a := b()): pass|c(a)"),
        ("a.posx = later|b(a.posx)", "b(a.posx)"),
        ("class later:|> def remove(self): pass|dots.remove(a)", "dots.remove(a)"),
    ],
)
def test_what_has_a_value_from_elsewhere_stays(before, after):
    check(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("def f():|> 'Doc.'|> # Why.|> later()  # How.|f()", "def f():|> 'Doc.'|> pass|f()"),
        ("def f(): later()|f()", "def f(): pass|f()"),
        ("def f():|> global later|f()", "def f():|> pass|f()"),
        ("class C:|> @a|> def later(self): b()|C()", "class C:|> pass|C()"),
    ],
)
def test_an_emptied_definition_that_is_still_used_gets_pass(before, after):
    check(before, after)


# In these, KEEP becomes a numbered call, and NAME is either `later` or a new name.
SIMPLE = ["KEEP", "NAME('é')", "a, NAME = KEEP, 2", "import os as NAME", "NAME = (\n1)", "b = NAME"]
SIMPLE += ["print(b)", "print('''\n    # text''')", "(NAME := 1)", "del c, NAME"]
# Each statement is its headers. A block under one marked ? depends on what is above it.
COMPOUND = [
    ["?if NAME:", "?elif (NAME and\n  d):", "else:"],
    ["?for c in NAME:", "else:"],
    ["?async for c, NAME in d:"],
    ["?while NAME:", "else:"],
    ["try:", "?except NAME:", "?except E as NAME:", "else:", "finally:"],
    ["try:", "?except* NAME:", "else:"],
    ["try:", "finally:"],
    ["with NAME as c, d:"],
    ["async with NAME:"],
    ["?async def f(c=NAME):"],
    ["?@NAME\n>async def g():"],
    ["?match NAME:\n>>case [NAME]:", "?>case _:"],
]


@st.composite
def programs(draw):
    """A program, and the calls in it that cannot depend on `later`."""
    unit = draw(st.sampled_from(["  ", "    ", "\t"]))
    numbers, needed = count(), []

    def fill(code, safe):
        code = re.sub(
            "NAME", lambda _: "later" if draw(st.booleans()) else f"n{next(numbers)}", code
        )
        call = f"keep({next(numbers)})"
        if safe and "KEEP" in code:
            needed.append(call)
        return code.replace("KEEP", call)

    def row(safe):
        codes = draw(st.lists(st.sampled_from(SIMPLE), min_size=1, max_size=2))
        return "; ".join(fill(code, safe) for code in codes) + draw(st.sampled_from(["", "  # c"]))

    def block(depth, safe):
        text = ""
        for _ in range(draw(st.integers(1, 2))):
            text += draw(st.sampled_from(["", "\n", unit * depth + "# About.\n"]))
            if depth > 2 or draw(st.booleans()):
                text += unit * depth + row(safe) + "\n"
                continue
            doubt = False
            for shape in draw(st.sampled_from(COMPOUND)):
                header = fill(shape.lstrip("?"), safe)
                doubt = "later" in header or (doubt and "case" in header) or "except" in header
                inner = safe and not (doubt and shape.startswith("?"))
                text += unit * depth + header.replace("\n>", "\n" + unit * depth).replace(">", unit)
                if draw(st.booleans()):
                    text += " " + row(inner) + "\n"
                else:
                    text += "\n" + block(depth + 1 + ("case" in header), inner)
        return text

    return "async def draw():\n" + block(1, True), needed


@settings(derandomize=True, deadline=None, max_examples=150)
@given(programs())
def test_any_program_still_compiles_and_loses_only_what_depends_on_the_name(program):
    text, needed = program
    assert without(text, set()) == text
    left = without(text, {"later"})
    compile(left, "starter", "exec")
    assert "later" not in left
    assert [call for call in needed if call not in left] == []
    assert strings(left) <= strings(text)


def strings(text):
    return {node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)}
