"""Typed maps are read kindly, refused clearly, and solved under the real rules."""

from dataclasses import replace
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.level import MAX_DOORS, MAX_LEVEL_SIDE, Level
from lib.solver import solve
from tests.level_checker import route_wins, winnable

MAP = """\
#########
#a..@.Ab#
###B#####
#########"""


def test_a_map_gives_its_start_keys_and_doors():
    level = Level.parse(MAP)
    assert level.start == (1, 4)
    assert level.keys == {(1, 1): "a", (1, 7): "b"}
    assert level.doors == {(1, 6): "a", (2, 3): "b"}
    assert str(level) == MAP


@pytest.mark.parametrize(
    "text",
    [
        MAP.replace(".", " "),
        MAP.replace(".", "\xa0"),
        "\ufeff" + MAP.replace("\n", "\r\n"),
        f"\n  \n{MAP}\n\n \n",
        f"My first maze, by Zoë\n\n{MAP}",
        f"# Level 1 #\n{indent(MAP, '    ')}",
        MAP.replace("\n", " \t \n"),
        indent(MAP, "\t"),
        f"Ace\n{MAP}",
        f"## Cave #\n{MAP}",
        "Ace\n" + "\n".join(" ".join(row) for row in MAP.splitlines()),
        MAP.replace("B#####", "B"),
        MAP[5:],
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(text):
    assert Level.parse(text) == Level.parse(MAP)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no map here"),
        (MAP.replace("a.", "ax"), "line 2, column 3: unknown symbol 'x'"),
        ("Title\n\n" + indent(MAP.replace("a.", "ax"), "  "), "line 4, column 5: unknown"),
        ("#x" + MAP[2:], "line 1, column 2: unknown symbol 'x'"),
        ("#bfB..#\n#@.aA.#\n#######", "line 1, column 3: unknown symbol 'f'"),
        ("#bfB.#\n#@.aA.#\n#######", "line 1, column 3: unknown symbol 'f'"),
        ("#xxxxx#\n#@.aA.#\n#######", "line 1, column 2: unknown symbol 'x'"),
        ("bfB\n@aA", "line 1, column 2: unknown symbol 'f'"),
        ("Ace\n.@.aA.", "line 1, .* if this line is a title"),
        ("# # # #\n# @ x #", "line 2, column 5: unknown symbol 'x'"),
        ("# # # # #\n# @a A #\n# # # # #", "line 2, .* one space between"),
        (MAP.replace("b#\n", "b#\n\n"), "line 3, .* empty"),
        (MAP.replace("@", "."), "no start"),
        (MAP.replace(".A", "@A"), "line 2, column 6: this is a second start"),
        ("#@a#", "no door"),
        ("@" + "aA" * (MAX_DOORS + 1), "too many doors"),
        ("@aA" + "." * MAX_LEVEL_SIDE, "at most 201 tiles"),
        ("@aA" + "\n..." * MAX_LEVEL_SIDE, "line 202, .* at most 201 tiles"),
        ("#@.A.a#", "line 1, column 4: door A cannot be opened"),
        ("#@aAB.#", "column 5: door B cannot be opened"),
        ("#@aAA.#", "column 5: door A cannot be opened"),
        ("#aB@Ab#", "door B cannot be opened"),
        ("bc@BACa", "door A cannot be opened"),
        ("#@a#A.#", "door A cannot be reached"),
    ],
)
def test_a_bad_map_is_refused_with_the_place_at_fault(text, message):
    with pytest.raises(ValueError, match=message):
        Level.parse(text)


def test_the_solver_does_not_waste_a_key_on_the_nearer_door():
    errands = solve(Level.parse(".A@a...Aa"))
    assert [errand.door for errand in errands] == [(0, 7), (0, 1)]


def test_the_solver_prefers_the_nearer_errand():
    assert solve(Level.parse("A.a....@bB"))[0].path == [(0, 7), (0, 8), (0, 9)]


def test_the_solver_goes_on_from_the_middle_of_a_game():
    level = replace(Level.parse(MAP), start=(1, 7), keys={(1, 7): "b"}, doors={(2, 3): "b"})
    [errand] = solve(level)
    assert errand.path == [(1, 7), (1, 6), (1, 5), (1, 4), (1, 3), (2, 3)]
    assert solve(replace(level, doors={})) == []


def test_the_solver_names_the_door_that_it_cannot_open():
    with pytest.raises(ValueError, match=r"door B at \(2, 3\) cannot be opened"):
        solve(replace(Level.parse(MAP), keys={(1, 1): "a"}))


def test_the_most_tangled_map_is_still_judged():
    with pytest.raises(ValueError, match="door A cannot be opened"):
        Level.parse("@" + "a" * (MAX_DOORS - 1) + "\n" + "A" * MAX_DOORS)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.permutations("@aaabAAAB#####......"))
def test_a_map_is_accepted_and_solved_exactly_when_it_can_be_won(symbols):
    text = "\n".join("".join(symbols[index : index + 5]) for index in range(0, 20, 5))
    if winnable(text):
        level = Level.parse(text)
        assert str(level) == text
        assert route_wins(text, solve(level))
    else:
        with pytest.raises(ValueError, match=r"door [AB] cannot"):
            Level.parse(text)
