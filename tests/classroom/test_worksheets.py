"""`sketchbook maze`, as a teacher types it."""

from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from classroom import cli
from classroom.worksheet.masks import mask_for
from lib.locks import make_level
from lib.maze import ALGORITHMS, Maze, generate
from lib.reading.maze_marks import pieces_of_floor


@pytest.fixture
def maze(tmp_path, monkeypatch, capsys):
    """Run the command in an empty folder, and return its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    capsys.readouterr()

    def run(*words):
        try:
            code = cli.main(["maze", *words])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


def maps_in(text):
    blocks = [[row for row in block.splitlines() if row[0] == "#"] for block in text.split("\n\n")]
    return [np.array([list(row) for row in block]) for block in blocks if block]


def words_in(file):
    return [each.text for each in ElementTree.parse(file).findall("{*}text")]


def files():
    return sorted(file.name for file in Path().iterdir())


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_answer_key_marks_the_way_through_the_same_maze(maze, algorithm):
    _, out, _ = maze("--size", "5x9", "--seed", "7", "--algorithm", algorithm, "--answer")
    puzzle, answer = maps_in(out)
    expected = generate(5, 9, algorithm, 7)
    way = expected.solve((1, 1), (9, 17))
    assert np.array_equal(puzzle == "#", expected.grid)
    assert np.array_equal(np.where(answer == "*", ".", answer), puzzle)
    assert (puzzle[way[0]], puzzle[way[-1]]) == ("S", "F")
    assert {tuple(tile) for tile in np.argwhere(answer == "*")} == set(way[1:-1])


def test_a_page_has_no_answer_and_says_how_to_make_it_again(maze):
    code, out, _ = maze()
    assert (code, "*" in out, files()) == (0, False, [])
    assert maze("--seed", out.split("seed ")[1].split()[0])[1] == out


@pytest.mark.parametrize("number", range(1, 6))
def test_a_level_is_the_games_own_with_a_map_for_each_door(maze, number):
    _, out, _ = maze("--level", str(number), "--seed", "maple", "--answer")
    assert str(make_level(number, "maple")) in out
    assert ["*" in each for each in maps_in(out)] == [False] + [True] * number


@pytest.mark.parametrize(
    ("puzzle", "suffix"),
    [*product(["--size=2", "--level=1"], [".txt", ".svg"]), ("--size=2", ".PNG")],
)
def test_a_file_gets_an_answer_key_beside_it(maze, puzzle, suffix):
    assert maze(f"a{suffix}", puzzle)[0] == 0
    assert files() == [f"a-answer{suffix}", f"a{suffix}"]
    assert Path(f"a{suffix}").read_bytes() != Path(f"a-answer{suffix}").read_bytes()


def test_a_png_is_grey_for_a_printer_unless_colour_is_asked_for(maze):
    maze("grey.png", "--level=1")
    maze("bright.png", "--size=2", "--colour")
    grey, bright = (np.array(Image.open(name)) for name in ("grey-answer.png", "bright.png"))
    assert grey.shape[1] == 2280
    assert (grey[..., 0] == grey[..., 2]).all()
    assert (bright[..., 0] != bright[..., 2]).any()


@pytest.mark.parametrize("title", ['Élève <b>&amp; "ça" {0}', "迷宫 ]]> <!--"])
def test_a_title_and_a_seed_stay_text(maze, title):
    for file in "a.svg", "a.txt":
        maze(file, "--title", title, "--seed", "<{x}&>", "--size=60")
    assert words_in("a.svg")[0:3:2] == [title, "Size 60x60, wilson, seed <{x}&>"]
    assert words_in("a-answer.svg")[0] == f"{title}: answer key"
    assert Path("a.txt").read_text(encoding="utf-8").splitlines()[0] == title


@pytest.mark.parametrize("existing", ["a.svg", "a-answer.svg"])
def test_nothing_is_replaced_unless_asked(maze, existing):
    Path(existing).write_text("mine")
    code, _, err = maze("a.svg")
    assert (code, files(), Path(existing).read_text()) == (2, [existing], "mine")
    assert "--overwrite" in err
    assert maze("a.svg", "--overwrite")[0] == 0
    assert Path(existing).read_text(encoding="utf-8").startswith("<svg")


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        *((["--size", size], "from 2 to 60") for size in ("1", "61x5", "5x0", "big", "9" * 5000)),
        (["--level", "6"], "choose from"),
        (["--level", "2", "--size", "9"], "not allowed with"),
        (["--algorithm", "magic"], "wilson"),
        (["--seed", " "], "1 to 24 characters"),
        (["--title", "x" * 41], "1 to 40 characters"),
        (["--title", "two\nlines"], "one line"),
        (["a.pdf"], ".txt or .png or .svg"),
        (["nowhere/a.png"], "make it first"),
        (["a.png", "--title", "迷宫"], "ask for an .svg"),
    ],
)
def test_a_mistake_gets_one_line_and_no_file(maze, words, mend):
    code, out, err = maze(*words)
    assert (code, out, len(err.splitlines()), files()) == (2, "", 1, [])
    assert mend in err


def test_a_file_that_cannot_be_written_gets_one_line(maze, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        result = maze("a.txt")
    assert result == (1, "", "Cannot write a.txt (Permission denied): choose another place.\n")


def shaped_answer(out):
    rows = out.split("\n\n")[-1].splitlines()
    return np.array([list(row) for row in rows])


@pytest.mark.parametrize("word", ["I", "Zoë", "Two words", "Abbreviation"])
def test_a_word_makes_one_connected_maze_with_its_answer(maze, word):
    tiles = shaped_answer(maze("--shape", word, "--seed", "7", "--answer")[1])
    solid = np.isin(tiles, ["#", " "])
    start, finish = (tuple(np.argwhere(tiles == mark)[0]) for mark in "SF")
    assert len(Maze(solid).distances(start)) == (~solid).sum()
    way = Maze(solid).solve(start, finish)
    assert {tuple(tile) for tile in np.argwhere(tiles == "*")} == set(way[1:-1])


@pytest.mark.parametrize(("word", "holes"), [("Al", 1), ("Ada", 3), ("Bob", 5)])
def test_letters_keep_their_holes(word, holes):
    around = np.pad(mask_for(word, None), 1)
    assert sum(len(piece) > 4 for piece in pieces_of_floor(around)) == holes + 1


def test_an_accent_does_not_touch_the_word_above_it():
    assert not mask_for("Eee Ễễễ", None).any(axis=1)[10:35].all()


@pytest.mark.parametrize("background", ["white", (0, 0, 0, 0)])
def test_a_picture_gives_its_shape_with_a_bridge_between_its_pieces(maze, background):
    image = Image.new("RGBA", (100, 100), background)
    image.paste("yellow", (10, 10, 40, 40))
    image.paste("black", (60, 10, 90, 40))
    image.save("two.png")
    tiles = shaped_answer(maze("--shape", "two.png", "--size", "8", "--answer")[1])
    assert np.isin(tiles[1::2, 1::2], list(".*SF")).sum(axis=0).tolist() == [3, 3, 3, 1, 1, 3, 3, 3]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Fox --algorithm eller", "eller cannot follow a shape: choose backtracker"),
        ("Fox --level 1", "leave out --level or --shape"),
        ("Fox --size 8", "too small to read"),
        ("Abbreviations", "up to 12 letters"),
        ("ሰላም", "No font was found for ሰላም"),
        ("missing.png", "no picture missing.png"),
        ("blank.png", "dark one on white"),
        ("text.png", "save it as PNG"),
    ],
)
def test_a_shape_that_cannot_be_made_says_what_to_change(maze, words, message):
    Image.new("L", (9, 9), "white").save("blank.png")
    Path("text.png").write_text("not a picture")
    code, out, errors = maze("--shape", *words.split())
    assert (code, out, message in errors) == (2, "", True)


@pytest.mark.parametrize(
    ("rows", "answer"),
    [
        ("#####|#B A#|#####", "#####|#F*S#|#####"),  # the file's marks
        ("# #####|#     #|##### #", "#S#####|#*****#|#####F#"),  # gaps in the outer wall
        ("#######|# #   #|#######", "#######|#.#S*F#|#######"),  # the largest piece of floor
    ],
)
def test_a_maze_from_a_file_is_solved_between_its_own_ends(maze, rows, answer):
    Path("ours.txt").write_text(rows.replace("|", "\n"))
    assert maze("--from", "ours.txt", "--answer")[1].endswith(answer.replace("|", "\n") + "\n")


@pytest.mark.parametrize(
    ("words", "message"), [([], "no way from its start"), (["--seed", "7"], "leave out --shape")]
)
def test_a_file_that_makes_no_worksheet_says_why(maze, words, message):
    Path("ours.txt").write_text("#######\n#A # B#\n#######")
    code, _, errors = maze("sheet.svg", "--from", "ours.txt", *words)
    assert (code, message in errors, files()) == (2, True, ["ours.txt"])
