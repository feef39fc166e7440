"""Each kind of maze file that `read_maze` opened still gives the same maze."""

import numpy as np
import pytest
from PIL import Image

from lib.maze import Maze
from lib.maze_files import read_maze

ROWS = ["#######", "#...#.#", "#.#.#.#", "#.#...#", "#######"]
WALLS = [[tile == "#" for tile in row] for row in ROWS]
TEXT = "\n".join(ROWS) + "\n"

FILES = {
    "dots.txt": TEXT,
    "titled.txt": "Our maze\n" + "".join(f"    {row}\n" for row in ROWS),
    "cs50.txt": "#######\n#A  #B#\n# # # #\n# #   #\n#######\n",
    "blocks.txt": "███████\n█S  █G█\n█ █ █ █\n█ █   █\n███████\n",
    "pacman.lay": "%%%%%%%\n%P..%G%\n%.%.%o%\n% %.. %\n%%%%%%%\n",
    "posts.txt": "+--+--+--+\n|     |  |\n+  +  +  +\n|  |     |\n+--+--+--+\n",
    "mouse.txt": "o---o---o---o\n| S     | G |\no   o   o   o\n|   |       |\no---o---o---o\n",
    "moving-ai.map": "type octile\nheight 5\nwidth 7\nmap\n"
    "@@@@@@@\n@.G.T.@\n@.O.T.@\n@.WS..@\n@@@@@@@\n",
    "sheet.csv": "".join(",".join(str(int(wall)) for wall in row) + "\n" for row in WALLS),
}


@pytest.mark.parametrize("name", FILES)
def test_a_maze_in_text_opens(tmp_path, name):
    (tmp_path / name).write_text(FILES[name], encoding="utf-8")
    maze = read_maze(str(tmp_path / name))
    assert isinstance(maze, Maze)
    assert maze.grid.tolist() == WALLS


@pytest.mark.parametrize(("wall", "passage", "margin"), [(1, 1, 0), (8, 8, 0), (2, 14, 10)])
def test_a_picture_of_a_maze_opens(tmp_path, wall, passage, margin):
    widths = [wall, passage] * 4
    black = np.repeat(np.repeat(WALLS, widths[:5], axis=0), widths[:7], axis=1)
    Image.fromarray(~np.pad(black, margin)).save(tmp_path / "maze.png")
    assert read_maze(path=tmp_path / "maze.png").grid.tolist() == WALLS


def test_short_rows_are_filled_with_floor_as_in_cs50(tmp_path):
    (tmp_path / "maze.txt").write_text("#####\n#A#B#\n#\n#####\n")
    assert read_maze(tmp_path / "maze.txt").grid[2].tolist() == [True, False, False, False, False]


def test_a_file_with_no_maze_in_it_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("Bring a pencil on Monday.\n")
    with pytest.raises(ValueError, match=r"\w"):
        read_maze(tmp_path / "notes.txt")
