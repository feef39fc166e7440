"""Planting small faults in a model answer."""

from pathlib import Path

import pytest

from classroom.homework.faults import Fault, planted_faults

SKETCHES = sorted((Path(__file__).parents[2] / "sketches").glob("*/simple.py"))


@pytest.mark.parametrize(
    ("text", "what", "faulty"),
    [
        ("a < b", "`<` became `>=`", "a >= b"),
        ("a <= b", "`<=` became `>`", "a > b"),
        ("(a)==(b)", "`==` became `!=`", "(a)!=(b)"),
        ("a in b", "`in` became `not in`", "a not in b"),
        ("a is  not b", "`is not` became `is`", "a is b"),
        ("(a not\n in b)", "`not in` became `in`", "(a in\n  b)"),
        ("(a  # x - y\n + b)", "`+` became `-`", "(a  # x - y\n - b)"),
        ("a -= 1", "`-=` became `+=`", "a += 1"),
        ("a = -b", "`-b` lost its minus", "a = b"),
        ("a = b if c else-d", "`-d` lost its minus", "a = b if c else d"),
        ("a = 'éé', b + c", "`+` became `-`", "a = 'éé', b - c"),
        ("a = f'{b + c}'", "`+` became `-`", "a = f'{b - c}'"),
        ("collect(dot)  # why", "`collect(dot)` was left out", "pass  # why"),
        ("f(\r\n a)\r\nb = 1", "`f(a)` was left out", "pass\r\n\r\nb = 1"),
        ("f(\n a); b = 1", "`f(a)` was left out", "pass \\\n; b = 1"),
        ("async def f(): await g()", "`g()` was left out", "async def f(): pass"),
    ],
)
def test_a_fault_changes_one_thing_and_says_what(text, what, faulty):
    assert [(fault.what, fault.text) for fault in planted_faults(text)] == [(what, faulty)]


def test_two_faults_on_a_line_are_told_apart():
    assert planted_faults("\na < b < c\n") == [
        Fault(2, "`<` became `>=` (1 of 2 on the line)", "\na >= b < c\n"),
        Fault(2, "`<` became `>=` (2 of 2 on the line)", "\na < b >= c\n"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "size(a + 1, -b)",
        "py5.run_sketch(block=a < b)",
        "a = print(b - 1)",
        "super().__init__(a + 1)",
        "a: Literal[-1] = 2 * 3",
        "def f(a: Literal[-1]) -> Literal[-2]: ...",
        "if __name__ == '__main__':\n    main(a + 1)",
    ],
)
def test_what_is_no_part_of_the_game_is_left_alone(text):
    assert planted_faults(text) == []


def test_a_fault_that_would_not_compile_is_left_out():
    assert planted_faults("match a:\n    case {-1: b, 1: c}: pass\n") == []


@pytest.mark.parametrize("path", SKETCHES, ids=lambda path: path.parent.name)
def test_each_fault_in_a_real_sketch_is_on_its_line_and_no_line_moves(path):
    text = path.read_text(encoding="utf-8")
    faults = planted_faults(text)
    assert len({fault[:2] for fault in faults}) == len(faults) > 20
    assert [fault.line for fault in faults] == sorted(fault.line for fault in faults)
    for fault in faults:
        pairs = zip(text.splitlines(), fault.text.splitlines(), strict=True)
        changed = [line for line, (old, new) in enumerate(pairs, 1) if old != new]
        assert changed[0] == fault.line
