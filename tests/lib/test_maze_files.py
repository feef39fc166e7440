"""Other people's mazes open as they were drawn, or get a message."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from lib.maze import Maze, generate
from lib.maze_files import read_marked_maze, read_maze

PLAIN = "#####\n#...#\n###.#\n#...#\n#####"
CSV = "\n".join(",".join(row) for row in PLAIN.replace("#", "1").replace(".", "0").split())
POSTS = "+--+--+\n|     |\n+--+  +\n|     |\n+--+--+"
MOUSE = "o---o---o\n| S     |\no---o   o\n| G     |\no---o---o"
MOVING_AI = "type octile\nheight 5\nwidth 5\nmap\n" + PLAIN.replace("#", "@", 7).replace("#", "T")
ROOMS = ["#######", "#.....#", "#####.#", "#.....#", "#######"]
ROOM_GRID = np.array([[tile == "#" for tile in row] for row in ROOMS])
MAZE = generate(6, 9, seed=1)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        if isinstance(content, str):
            (tmp_path / "maze.txt").write_bytes(content.encode())
            return tmp_path / "maze.txt"
        Image.fromarray(content).save(tmp_path / "maze.png")
        return tmp_path / "maze.png"

    return save


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("#", "%"),
        PLAIN.replace("#", "█").replace(".", " "),
        "\n".join(" ".join(row) for row in PLAIN.split()),
        CSV,
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace("\n", "\n\n"),
        ",," + CSV.replace("\n", ",\n,,"),
        CSV.replace("1", "#").replace("0", "1"),
        CSV.replace("0", "0.0").replace("1", "1.00e+00"),
        POSTS,
        MOUSE,
        MOVING_AI,
    ],
)
def test_every_notation_gives_the_same_maze_however_it_is_saved(saved, text):
    assert str(read_maze(saved(text))) == PLAIN
    untidy = f"\ufeffOur first maze\n\n{text}\n\n".replace("\n", "\r\n")
    assert str(read_maze(saved(untidy))) == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        MOUSE,
        MOUSE.replace("G", "F"),
        "#####\n#A  #\n### #\n#B\n#####",
        "%%%%%\n%P G%\n%%% %\n%. o%\n%%%%%",
        "Maze\nFind the way from S to F.\n\n#####\n#S..#\n###.#\n#F..#\n#####",
    ],
)
def test_a_marked_start_and_goal_are_kept(saved, text):
    marked = read_marked_maze(saved(text))
    assert (marked.start, marked.goal) == ((1, 1), (3, 1))


@pytest.mark.parametrize(("wall", "passage", "margin"), [(1, 1, 0), (5, 5, 7), (2, 14, 1)])
def test_a_picture_gives_its_maze_at_any_scale(saved, wall, passage, margin):
    white = ~MAZE.grid
    for axis, tiles in enumerate(MAZE.grid.shape):
        white = white.repeat(np.resize([wall, passage], tiles), axis)
    assert read_maze(saved(np.pad(white, margin, constant_values=True))) == MAZE


@pytest.mark.parametrize("across", [1, 1.1, 1.5, 1.9, 2, 2.5, 3.3, 4])
@pytest.mark.parametrize("down", [1, 1.5, 2, 3.3])
def test_an_enlarged_picture_is_read_correctly_or_refused(saved, across, down):
    rows, cols = MAZE.grid.shape
    picture = Image.fromarray(~MAZE.grid).resize((round(cols * across), round(rows * down)))
    try:
        assert read_maze(saved(np.asarray(picture))) == MAZE
    except ValueError as error:
        assert "how many pixels make one tile" in str(error)  # noqa: PT017
        assert across % 1 or down % 1


def joined(separator):
    return lambda rows: "\n".join(separator.join(row) for row in rows)


NOTATIONS = [
    *map(joined, ["", " ", ",", ", ", ";", "\t", "|"]),
    lambda rows: "\n    ".join(rows),  # the first line has lost its indent
    lambda rows: json.dumps({"rows": len(rows), "grid": rows, "start": [1, 1]}, indent=2),
    lambda rows: f"maze = {[list(row) for row in rows]}".replace("],", "],  # a row\n"),
    lambda rows: "\n".join(str(list(row)) for row in rows),
    lambda rows: str(np.array([list(row) for row in rows])),
]


@settings(max_examples=200)
@given(
    maze=st.builds(generate, st.integers(2, 6), st.integers(2, 6), seed=st.integers(0, 99)),
    symbols=st.sampled_from(
        ["#.", "# ", "#-", "X-", "X ", "* ", "*0", "10", "01", "WP", "+-", "@.", "█░"]
    ),
    ends=st.sampled_from(["", "SG", "SE", "se", "AB", "23", "ST"]),
    above=st.sampled_from(["", "Our maze\n", "{0} {1}\n", "{0}\n{1}\n", "{1},{0}\n1 1\n\n"]),
    write=st.sampled_from(NOTATIONS),
)
def test_a_maze_reads_back_from_any_notation(tmp_path_factory, maze, symbols, ends, above, write):
    tiles = np.where(maze.grid, *symbols)
    corners = [(1, 1), (len(tiles) - 2, len(tiles[0]) - 2)] if ends else [None, None]
    for corner, letter in zip(corners, ends, strict=False):
        tiles[corner] = letter
    file = tmp_path_factory.getbasetemp() / "notation.txt"
    file.write_text(above.format(*tiles.shape) + write([*map("".join, tiles)]), encoding="utf-8")
    marked = read_marked_maze(file)
    assert (marked.maze, [marked.start, marked.goal]) == (maze, corners)


@pytest.mark.parametrize("kind", [bool, int, float])
@pytest.mark.parametrize("write", [str, repr, lambda grid: json.dumps(grid.tolist())])
def test_a_printed_array_opens(saved, kind, write):
    assert read_maze(saved(write(MAZE.grid.astype(kind)))) == MAZE


def test_a_border_of_zeros_is_wall_and_the_reader_says_so(saved, capsys):
    assert str(read_maze(saved(CSV.translate(str.maketrans("01", "10"))))) == PLAIN
    assert "0 was read as the maze's wall" in capsys.readouterr().err


@pytest.mark.parametrize("suffix", ["bmp", "gif", "jpg", "pgm", "tiff", "webp"])
def test_a_picture_opens_in_any_format(tmp_path, suffix):
    pixels = ~MAZE.grid.repeat(6, 0).repeat(6, 1)
    Image.fromarray(pixels).convert("L").save(tmp_path / f"maze.{suffix}")
    assert read_maze(tmp_path / f"maze.{suffix}") == MAZE


@pytest.mark.parametrize(("wall", "passage"), [(2, 14), (1, 9), (4, 10)])
def test_thin_walls_are_read_even_if_two_columns_are_alike(saved, wall, passage):
    grid = ROOM_GRID
    white = ~grid.repeat(np.resize([wall, passage], 5), 0).repeat(np.resize([wall, passage], 7), 1)
    assert read_maze(saved(white)) == Maze(grid)


def test_dark_grey_is_wall_in_a_picture_of_16_bits(saved):
    assert read_maze(saved(np.where(MAZE.grid, 5000, 65535).astype(np.uint16))) == MAZE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no maze here"),
        (PLAIN.replace("###.#", "###?#"), "line 3: unknown symbol"),
        (PLAIN.replace("###.#", "###."), "line 3: this row has 4"),
        (PLAIN.replace("...", "S.S"), "line 2: keep only one"),
        ("#" * 2002 + "\n#.#", "at most 2001"),
        ("0,1,0,0\n0,0,0,1\n1,0,1,1\n1,0,0,1", "either 0 or 1"),
        ("    *    \n S  * *  \n    * *  \n      * E", r"either \* or the empty space is"),
        ("X,,,X\n,,,X\nX,X,,\nX,,,X", "either X or the empty space is"),
        ("#####\n# S\n#   #\n#####", "line 2: this row has 3 .* spaces or dots for floor"),
        ("00000\n01010\n01010\n00000", "either 0 or 1"),
        ("XXXXX\nX-Q-X\nX-Q-X\nXXXXX", "line 2: unknown symbol 'Q'"),
        ("11111\n100001\n101101\n111111", "line 1: this row has 5"),
        ("####\n    #A  #\n    #  B#\n    #####", "line 1: indent"),
        ("a = [[1], [1], [1]]\nb = [[1], [0], [1]]", "several lists"),
        ("[\n[1, 1, 1],\n[1, exit, 1],\n[1, 1, 1]]", "line 3: change 'exit'"),
        (CSV.replace("0", "2", 1), "line 2: unknown symbol '2'"),
        (CSV.replace("1", "NaN", 1), "line 1: change 'NaN'"),
        (CSV.replace("0", "", 1), "line 2: change an empty cell"),
        ("1,1,1\n,,\n,,\n1,0,1\n1,1,1", "line 2: .* is empty"),
        (",#,#,#\n#,0,#,\n#,#,#,", "line 1: change an empty cell"),
        (POSTS.replace("|     |", "| |   |"), "line 2: put every post"),
        (MOVING_AI.replace("height 5", "height 6"), "not 6 by 5"),
        (MAZE.grid, "which colour is the wall"),
        (~ROOM_GRID.repeat([2, 14, 2, 14, 2], 0).repeat([2, 20] * 3 + [2], 1), "make one tile"),
        (np.full((5, 5), 128, np.uint8), "grey or coloured"),
        (np.zeros((1, 4101), bool), "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unclear_file_gets_a_message(saved, content, message):
    with pytest.raises(ValueError, match=rf"maze\.\w+: .*{message}"):
        read_maze(saved(content))
