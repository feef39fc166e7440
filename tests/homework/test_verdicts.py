"""What `check` says of a step that fails, on small exercises."""

import pytest

from tests.homework.teaching import write

TASK = "# Sums\n\n## Double (2 marks)\n\n## Half (2 marks)\n"
ANSWER = "def double(x):\n    return 2 * x\n\ndef half(x):\n    return x / 2\n"
WRONG = "def double(x):\n    return 0\n\ndef half(x):\n    return 0\n"
CHECKS = """
from classroom.homework import expect, step

def gives(answer, name, wanted):
    expect(getattr(answer, name)(4) == wanted, "The result is wrong.")

@step("Double")
def doubles(answer):
    {}

@step("Half")
def halves(answer):
    {}
"""


@pytest.fixture
def check(sketchbook):
    def run(first, second, mine=WRONG):
        checks = CHECKS.format(first, second)
        write("sums", {"task.md": TASK, "answer.py": ANSWER, "checks.py": checks})
        write(".", {"mine.py": mine})
        said = sketchbook("check mine.py --task sums")[1]
        return [line.split()[0] for line in said.splitlines() if " of 2 " in line], said

    return run


@pytest.mark.parametrize(
    "checks",
    [
        ['expect(answer.double(4) == 8, "Wrong.")', 'expect(answer.half(4) == 2, "Wrong.")'],
        ['gives(answer, "double", 8)', 'gives(answer, "half", 2)'],
    ],
    ids=["written twice", "in one helper"],
)
def test_two_steps_that_fail_with_the_same_words_both_fail(check, checks):
    assert check(*checks)[0] == ["FAIL", "FAIL"]


def test_a_step_that_needs_a_failing_step_is_not_tried(check):
    verdicts, _ = check('gives(answer, "double", 8)', 'doubles(answer); gives(answer, "half", 2)')
    assert verdicts == ["FAIL", "-"]


def test_the_advice_says_that_a_tuple_cannot_be_changed(check):
    mine = "def double(x):\n    pair = (x, x)\n    pair[0] += x\n"
    _, said = check('gives(answer, "double", 8)', 'gives(answer, "half", 2)', mine)
    assert "A tuple cannot be changed" in " ".join(said.split())


def test_an_answer_with_chance_of_its_own_gets_the_same_words_every_time(check):
    mine = "import random\ndef double(x):\n    return random.Random().random()\n"
    checks = "expect(answer.double(4) == 8, str(answer.double(4)))", 'gives(answer, "half", 2)'
    assert check(*checks, mine) == check(*checks, mine)
