"""Planting small faults in a model answer."""

import pytest

from classroom.homework.verify import planted_faults


@pytest.mark.parametrize(
    ("text", "faulty"),
    [
        ("a < b <= c", ["a >= b <= c", "a < b > c"]),
        (
            "a == b or c is not d or e in f",
            [
                "a != b or c is not d or e in f",
                "a == b or c is d or e in f",
                "a == b or c is not d or e not in f",
            ],
        ),
        ("a -= -b", ["a += -b", "a -= +b"]),
        ("collect(dot)", ["None"]),
    ],
)
def test_each_fault_changes_one_thing(text, faulty):
    assert [fault.text for fault in planted_faults(text)] == faulty


@pytest.mark.parametrize(
    "text",
    [
        "size(a + 1, -b)",
        "py5.run_sketch(block=a < b)",
        "a = print(b - 1)",
        "super().__init__(a + 1)",
        "def f(a: Literal[-1]) -> Literal[-2]: ...",
        "if __name__ == '__main__':\n    main(a + 1)",
        "match a:\n    case -1: pass",
    ],
)
def test_what_is_no_part_of_the_game_is_left_alone(text):
    assert planted_faults(text) == []
