"""A likely slip works, or gets a message that says what to use."""

from pathlib import Path

import pytest

from classroom.worksheet.printout import title
from lib import search
from lib.locks import Level, zones
from lib.maze import generate
from lib.pictures import gallery, picture, shades
from lib.reading.textfile import typed_path
from lib.solver import solve
from sketches.common.backstage.options import parse_options
from sketches.quest.options import Options

MAZE, TILE = generate(2, 2, seed=1), (1, 1)


@pytest.mark.parametrize(
    ("function", "arguments", "advice"),
    [
        (search.flood_fill, (MAZE, TILE), "maze.grid"),
        (search.shortest_path, ([[0, 0]], (0, 0), (0, 1)), "maze.grid"),
        (search.neighbours, (MAZE, TILE), "maze.grid"),
        (search.is_floor, (MAZE, TILE), "maze.grid"),
        (search.path_to, ({TILE: None}, (3, 3)), "did not reach"),
        (search.path_to, (MAZE, TILE), "breadth_first"),
        (solve, (MAZE,), "maze.solve"),
        (zones, (MAZE,), "needs a Level"),
        (Level.parse, (Path("map.txt"),), "text"),
        (gallery, ([picture(MAZE)],), "captions"),
        (gallery, ({"Mine": MAZE},), "captions"),
        (shades, ([TILE],), "distances"),
        (lambda tiles: picture(MAZE, tints=tiles), ({TILE},), "dictionaries"),
    ],
)
def test_the_wrong_kind_of_argument_gets_advice(function, arguments, advice):
    with pytest.raises((TypeError, ValueError), match=advice):
        function(*arguments)


@pytest.mark.parametrize("name", ["~ours.toml", "~$x.py", "~drafts/ours.toml", "ours~", "."])
def test_a_tilde_in_a_name_is_part_of_the_name(name):
    assert typed_path(name) == Path(name)


def test_a_tilde_by_itself_is_the_home_folder():
    assert typed_path("~/ours.toml") == Path.home() / "ours.toml"


def test_a_missing_file_with_a_tilde_is_named():
    with pytest.raises(ValueError, match=r"~ours\.toml does not exist"):
        parse_options(Options, ["tables=~ours.toml"])


def test_a_worksheet_title_may_hold_unusual_spaces():
    assert title("Room\xa012\u202f!") == "Room 12 !"
