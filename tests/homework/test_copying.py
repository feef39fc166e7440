"""Copies are pointed out, and independent answers are not. All the answers are model-written."""

import ast
from pathlib import Path

import pytest

from classroom.homework.finding import task_called
from classroom.homework.mark.similarity import find_copies, matching_lines
from classroom.homework.starters import starter

HERE = Path(__file__).parent
EXERCISES = (HERE / "exercise_answers.txt").read_text(encoding="utf-8").split("=== ")
TOO_SHORT = {"ex2": range(7), "ex3": [2]}


def answers_to(name):
    texts = [each.removeprefix(name) for each in EXERCISES if each.startswith(name)]
    texts += [file.read_text(encoding="utf-8") for file in HERE.glob(f"answers/{name}_*.py")]
    return [*texts, task_called(name).answer_text]


def disguised(text):
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = f"my_{node.id}"
    tree.body.reverse()
    return f"# All my own work.\n{ast.unparse(tree)}"


def copies_among(texts, name):
    found = find_copies(texts, task_called(name))
    return {index: match.other for index, match in found.items()}


@pytest.mark.parametrize("name", ["ex2", "ex3", "ex4", "collectibles", "keymaster", "quest"])
def test_a_disguised_copy_is_found_unless_it_is_short_and_independent_answers_are_not(name):
    texts = answers_to(name)
    assert copies_among(texts, name) == {}
    found = copies_among([*texts, *map(disguised, texts)], name)
    long_ones = [index for index in range(len(texts)) if index not in TOO_SHORT.get(name, [])]
    assert {index: other for index, other in found.items() if index < len(texts)} == {
        index: index + len(texts) for index in long_ones
    }


def test_an_added_line_does_not_hide_a_copy():
    text = answers_to("ex4")[0]
    copy = text.replace("    while queue:", "    print('start', start)\n    while queue:")
    assert copies_among([text, disguised(copy)], "ex4") == {0: 1, 1: 0}


@pytest.mark.parametrize(("right", "wrong"), [("queue:", "queue"), ("popleft()", "popleft(")])
def test_one_syntax_error_does_not_hide_a_copy(right, wrong):
    text = answers_to("ex4")[0]
    assert right in text
    assert copies_among([text, text.replace(right, wrong, 1)], "ex4") == {0: 1, 1: 0}


def test_the_lines_that_match_are_marked_and_the_others_are_not():
    shared = "for a in range(9):\n    total = total + a * a\n"
    text, other = f"print('mine')\n\n{shared}", f"# Theirs.\n{shared.replace('total', 'n')}"
    assert matching_lines(text, other, task_called("ex2")) == [3, 4]


def test_the_same_text_is_pointed_out_even_if_it_is_short_or_broken():
    short, broken = answers_to("ex2")[0], "def clamp(:"
    assert copies_among([short, broken, short, broken], "ex2") == {0: 2, 2: 0, 1: 3, 3: 1}


def test_sharing_a_starter_is_not_copying():
    given = starter(task_called("collectibles"), 5)
    assert copies_among([given, given, given + "\nlives = 3\n"], "collectibles") == {}


def test_a_very_long_sum_does_not_stop_the_comparison():
    assert copies_among(["x = " + "1 + " * 600 + "1"], "ex2") == {}
