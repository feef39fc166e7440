"""Mazes, levels and dungeons draw themselves truly, and without Java."""

import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFont

from lib import drawing, pictures
from lib.drawing import Drawing, missing_letters
from lib.dungeon import make_dungeon
from lib.level import Level
from lib.locks import make_level
from lib.maze import Maze, generate
from lib.palette import GOLD, LILAC, NIGHT
from lib.pictures import gallery, picture, shades

MAZE = generate(5, 8, seed=7)


def colour_at(image, grid, tile):
    """The colour in the middle of a tile. The picture has half a tile of margin all round."""
    pixels = image.width / (grid.shape[1] + 1)
    return image.getpixel((int((tile[1] + 1) * pixels), int((tile[0] + 1) * pixels)))


def words_in(drawing):
    return [each.text for each in ElementTree.fromstring(drawing.svg()).findall("{*}text")]


def test_all_three_show_themselves_without_java_or_a_screen():
    code = """
import sys
from lib.dungeon import make_dungeon
from lib.locks import make_level
from lib.maze import generate
for thing in generate(5, 5, seed=1), make_level(2, 1), make_dungeon(2, 1):
    print(thing._repr_png_()[1:4].decode())
print({"py5", "py5_tools", "jpype"} & set(sys.modules))
"""
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).resolve().parents[2],
        env=env | {"JAVA_HOME": "nowhere", "PATH": ""},
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    assert done.stdout.split() == ["PNG", "PNG", "PNG", "set()"]


@pytest.mark.parametrize(
    "maze", [MAZE, generate(1, 1, seed=1), Maze(make_dungeon(1, 7).grid), Maze(np.ones((4, 6)))]
)
def test_every_wall_is_drawn_and_no_other(maze):
    image = picture(maze, size=900).image()
    drawn = [colour_at(image, maze.grid, tile) == LILAC for tile in np.ndindex(maze.grid.shape)]
    assert drawn == maze.grid.ravel().tolist()


def test_a_path_and_a_tint_cover_their_own_tiles_only():
    path, blue = MAZE.solve((1, 1), (9, 15)), (0, 0, 255)
    floor = set(MAZE.distances((1, 1)))
    tinted = min(floor - set(path))
    image = picture(MAZE, path=path, tints={tinted: blue}).image()
    expected = dict.fromkeys(floor, NIGHT) | dict.fromkeys(path, GOLD) | {tinted: blue}
    assert {tile: colour_at(image, MAZE.grid, tile) for tile in floor} == expected


def test_keys_doors_and_stairs_are_told_apart_by_letters():
    assert sorted(words_in(picture(make_level(5, 7)))) == list("ABCDEabcde")
    assert sorted(words_in(picture(Level.parse("#a..@.A.#")))) == ["A", "a"]
    assert sorted(words_in(picture(make_dungeon(3, 7)))) == ["<", ">", "L"]


@pytest.mark.parametrize("letter", "fghz")
def test_a_level_may_have_keys_beyond_e(letter):
    level = Level(MAZE, (1, 1), keys={(3, 3): letter}, doors={(5, 5): letter})
    assert words_in(picture(level)) == [letter.upper(), letter]


def test_a_sixth_key_has_a_colour_of_its_own():
    keys = {(1, 2 * index + 3): letter for index, letter in enumerate("abcdef")}
    assert len({sign.colour for sign in Level(MAZE, (1, 1), keys, {}).scene().discs}) == 6


def test_shades_can_be_read_without_colour():
    tints = shades({(0, number): number for number in range(20)})
    greys = [
        Image.new("RGB", (1, 1), each).convert("L").getpixel((0, 0)) for each in tints.values()
    ]
    assert greys == sorted(set(greys), reverse=True)
    assert shades({}) == {}


def test_a_huge_maze_gets_a_pixel_for_each_tile():
    grid = np.random.default_rng(1).random((401, 601)) < 0.5
    image = Image.open(BytesIO(Maze(grid)._repr_png_()))
    assert np.array_equal(np.array(image), grid)


def test_a_gallery_has_rows_and_captions():
    one = picture(MAZE, size=180)
    sheet = gallery({"a": one, "b & c": one, "d": one}, columns=2)
    assert words_in(sheet) == ["a", "b & c", "d"]
    assert (sheet.width, sheet.height) == (360, 2 * (one.height + pictures.CAPTION_HEIGHT))


def test_mistakes_are_explained():
    with pytest.raises(TypeError, match="needs a Maze, a Level or a Dungeon"):
        picture("###")
    with pytest.raises(ValueError, match="at least one drawing"):
        gallery({})


def test_the_typeface_has_accents_and_cyrillic():
    assert missing_letters("Élève Привет <&> ሰላም") == "ሰላም"


def poster(words):
    sheet = Drawing(60, 30, NIGHT)
    sheet.text((30, 15), words, 20, GOLD)
    return sheet.png()


def test_a_poster_says_which_letters_it_cannot_draw(capsys):
    poster("Zoë")
    assert capsys.readouterr().err == ""
    poster("Zoë ሰላም")
    assert "for ሰላም, so the PNG has boxes: use SVG" in capsys.readouterr().err


def test_a_poster_uses_a_font_of_the_computer_for_letters_that_ours_lacks(monkeypatch, capsys):
    try:
        ImageFont.truetype("DejaVuSans.ttf")
    except OSError:
        pytest.skip("this computer has no DejaVu Sans")
    usual = poster("Zoë")
    monkeypatch.setattr(drawing, "OTHER_FONTS", ("not-here.ttf", "DejaVuSans.ttf"))
    assert poster("აბ") != poster("გდ")  # two pairs of boxes would look the same
    assert poster("Zoë") == usual
    assert capsys.readouterr().err == ""
