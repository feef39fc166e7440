"""Key Master plays any maze file, and still explains a mistake in a map of its own."""

import pytest

from lib.level import Level
from lib.maze import generate
from sketches.keymaster.options import load_map


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "map.txt").write_text(text, encoding="utf-8")
        return load_map(tmp_path / "map.txt")

    return load


@pytest.mark.parametrize(
    ("text", "doors"),
    [
        (str(generate(9, 9, seed=1)), 3),
        ("1,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1", 1),
        ("#########\n#.....#.#\n#.###.###\n#.#.#.###\n#########", 1),
        ("%%%%%%\n%P G.%\n%%%%%%", 1),
        ("XXXXXX\nXS--EX\nXXXXXX", 1),
        ("######\n#s..e#\n######", 1),
    ],
    ids=["perfect", "open", "pockets", "pacman", "crosses", "small letters"],
)
def test_a_maze_without_keys_becomes_a_level_that_can_be_won(load, text, doors):
    level = load(text)
    assert len(level.doors) == doors
    assert Level.parse(str(level)) == level == load(text)  # parse refuses what cannot be won


def test_a_first_row_that_lost_its_indent_is_put_back(load):
    assert str(load("######\n    #@aA.#\n    ######")) == "######\n#@aA.#\n######"


def test_the_hero_starts_on_the_files_start_and_the_door_is_on_its_goal(load):
    assert str(load("#######\n#A B  #\n#######")) == "#######\n#@aA..#\n#######"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("#a..A#", "no start"),
        ("#...A#", "no start"),
        ("#abAB#", "no start"),
        ("#@...#", "no door"),
        ("#@.AB#", "door A"),
        ("#Sa.A#", "column 2: unknown symbol 'S'"),
        ("#@a%A#", "column 4: unknown symbol '%'"),
        ("#A.#B#", "walls separate"),
        ("#.####", "no room"),
        ("#" + "." * 201, "at most 201"),
    ],
)
def test_a_mistake_in_a_map_gets_its_own_message(load, row, message):
    with pytest.raises(ValueError, match=message):
        load(f"{'#' * len(row)}\n{row}\n{'#' * len(row)}")
