"""Read a maze that is written as text. docs/maze-files.md lists the ways to write one."""

import re
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from lib.maze import WALL, Maze
from lib.reading.maze_marks import MarkedMaze, check_size, has_outer_wall
from lib.reading.rows import first_row, margin, spacing, spreadsheet_rows
from lib.search import Tile

Rows = dict[int, str]  # one character for each tile, by the number of the line in the file

WALLS = "#%█"
KEY_MASTER = "@abcdeABCDE"
FLOORS = " .SGF" + KEY_MASTER
PACMAN_FLOORS = " .PGo1234"  # food, Pacman, ghosts and capsules
MOVING_AI_WALLS, MOVING_AI_FLOORS = "@OTW", ".GS"
MOVING_AI = re.compile(
    r"^\s*type +octile\s+height +(\d{1,9})\s+width +(\d{1,9}) *\n *map *\n", re.M
)
POSTS = re.compile(r"\s*[+o][+o ]*-[-+o\s]*")  # a line such as +--+  +--+
NUMBERS = re.compile(r'[,;\t" ]*[01#]"?([,;\t ])[01#,;\t" ]*')  # a line such as 1,0,0,1


def parse_maze(text: str) -> MarkedMaze:
    """Return the maze in a text, whichever way it is written."""
    lines = _lines(text)
    return _reader_for(lines)(lines)


def is_key_master_map(text: str) -> bool:
    """Was this meant as a map of our own, even if there is a mistake in it?"""
    lines = _lines(text)
    if _reader_for(lines) is not _read_tiles:
        return False
    wall, top = _wall_and_top(lines)
    tiles = "".join(lines[top:])
    ours = "".join(sorted(symbol for symbol in tiles if symbol in KEY_MASTER))
    only_ends = ours in ("", "AB") or (ours == "E" and "S" in tiles)
    return wall not in tiles or not only_ends


def _lines(text: str) -> list[str]:
    text = re.sub(r"\b([01])\.0+([eE]\+?0+)?\b", r"\1", text)  # numpy saves 1 as 1.000e+00
    lines = text.replace("\xa0", " ").split("\n")
    while lines and not lines[-1].strip():
        lines.pop()
    return lines


def _reader_for(lines: list[str]) -> Callable[[list[str]], MarkedMaze]:
    """Choose the function that reads this kind of text."""
    filled = [line for line in lines if line.strip(",;\t ")]
    if MOVING_AI.search("\n".join(filled[:10]) + "\n"):
        return _read_moving_ai
    if any(WALL * 3 in line for line in lines[-1:]):  # anything else above it is only a title
        return _read_tiles
    if sum(bool(POSTS.fullmatch(line)) for line in lines) > 1:
        return _read_posts
    if sum(bool(NUMBERS.fullmatch(line)) and bool(line.strip("# ")) for line in lines) > 1:
        return _read_numbers
    return _read_tiles


def _wall_and_top(lines: list[str]) -> tuple[str, int]:
    """Return the character that is used for walls, and the index of the first row."""
    wall = max(WALLS, key="".join(lines).count)
    symbols = set(WALL + (PACMAN_FLOORS if wall == "%" else FLOORS))
    return wall, first_row([line.replace(wall, WALL) for line in lines], symbols)


def _read_tiles(lines: list[str]) -> MarkedMaze:
    """Read one character for each tile, as CS50 and Berkeley's Pacman write it."""
    wall, top = _wall_and_top(lines)
    lines = lines[top:]
    if not any(wall in line for line in lines):
        raise ValueError("there is no maze here: draw its walls with # and its floor with dots")
    left = margin(lines)
    lines = [line[left:] for line in lines]
    if spacing(lines) == 2 and any(f"{wall} {wall}" in line for line in lines):
        lines = [line[::2] for line in lines]
    width = max(len(line.rstrip()) for line in lines)
    check_size(len(lines), width)
    rows = {number: line[:width] for number, line in enumerate(lines, start=top + 1)}
    if _find(rows, "A") and _find(rows, "B") and not _find(rows, "@"):
        # In CS50's files, what is missing at the end of a row is floor.
        rows = {number: row and row.ljust(width) for number, row in rows.items()}
    maze = _maze_of(rows, wall, FLOORS + PACMAN_FLOORS if wall == "%" else FLOORS)
    if _find(rows, "@"):  # the letters are keys and doors
        return MarkedMaze(maze, _only(rows, "@"))
    if _find(rows, "P"):  # Pacman's goal is the food, if there is only one piece
        food = _find(rows, ".")
        return MarkedMaze(maze, _only(rows, "P"), food[0] if len(food) == 1 else None)
    return MarkedMaze(maze, _only(rows, "AS"), _only(rows, "BEFG"))


def _read_moving_ai(lines: list[str]) -> MarkedMaze:
    """Read a .map file from the Moving AI Lab's collection."""
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    top = next(index for index, (_, line) in enumerate(filled) if line == "map")
    height, width = map(int, MOVING_AI.findall("\n".join(row for _, row in filled) + "\n")[0])
    rows = dict(filled[top + 1 :])
    if not rows or len(rows) != height or len(filled[top + 1][1]) != width:
        raise ValueError(f"the map is not {height} by {width} tiles: correct its height and width")
    return MarkedMaze(_maze_of(rows, MOVING_AI_WALLS, MOVING_AI_FLOORS))


def _read_posts(lines: list[str]) -> MarkedMaze:
    """Read posts with walls between them: +--+ or, as in micromouse, o---o."""
    top = next(
        index for index, line in enumerate(lines) if re.match(r"\s*[+o][-+o ]+$|\s*\|", line)
    )
    posts = [col for col, symbol in enumerate(lines[top]) if symbol in "+o"]
    if len(posts) < 2 or (len(lines) - top) % 2 == 0:
        raise ValueError(
            f"line {top + 1} to line {len(lines)}: begin and end the maze with a line of posts, "
            "such as +--+--+, and leave no empty line in it"
        )
    check_size(len(lines) - top, 2 * len(posts) - 1)
    # The pattern cuts a line into what is in each post's column and what is between them.
    gaps = [f"(.{{{right - left - 1}}})" for left, right in pairwise(posts)]
    row_pattern = re.compile(" " * posts[0] + "(.)" + "(.)".join(gaps) + r"(.)\s*")
    rows = {}
    for index, line in enumerate(lines[top:]):
        found = row_pattern.fullmatch(line.ljust(posts[-1] + 1))
        # These turn what is in a post's column, and what is between two posts, into tiles.
        on, between = ({"+": WALL, "o": WALL}, {"-": WALL, "": " "})
        if index % 2:
            on, between = {"|": WALL, "": " "}, {"": " ", "S": "S", "G": "G", "E": "G", "F": "G"}
        parts = [re.sub(r"-+", "-", part.strip()) for part in found.groups()] if found else ["?"]
        tiles = [(between if col % 2 else on).get(part, "?") for col, part in enumerate(parts)]
        if "?" in tiles:
            raise ValueError(
                f"line {top + index + 1}: put every post and | under a post of line {top + 1}, "
                "and nothing between them but dashes, spaces, S and G"
            )
        rows[top + index + 1] = "".join(tiles)
    goals = _find(rows, "G")  # a micromouse maze often has four, side by side
    return MarkedMaze(_maze_of(rows, WALL, " SG"), _only(rows, "S"), goals[0] if goals else None)


def _read_numbers(lines: list[str]) -> MarkedMaze:
    """Read a spreadsheet of 0 and 1, in which 1 is wall unless the walls are written as #."""
    rows = spreadsheet_rows(lines)
    used = set("".join(rows.values()))
    if WALL in used and len(used) == 2:
        return MarkedMaze(_maze_of(rows, WALL, "01"))
    maze = _maze_of(rows, "1", "0")
    if not has_outer_wall(maze.grid):
        raise ValueError(
            "there is no wall of 1s around this maze, so either 0 or 1 could be the wall: "
            "use Find and Replace to change the number that means wall to #"
        )
    return MarkedMaze(maze)


def _maze_of(rows: Rows, walls: str, floors: str) -> Maze:
    """Return the maze, if its rows are equally long and hold only these characters."""
    width = max(map(len, rows.values()), default=0)
    check_size(len(rows), width)
    legend = f"use {walls[0]} for wall and {floors.strip()[0]} for floor"
    for number, row in rows.items():
        if unknown := [symbol for symbol in row if symbol not in walls + floors]:
            raise ValueError(f"line {number}: unknown symbol {unknown[0]!r}: {legend}")
    for number, row in rows.items():
        if len(row) < width:
            raise ValueError(
                f"line {number}: this row has {len(row)} tiles, but the longest has {width}: "
                f"make every row the same length, and {legend}"
            )
    return Maze(np.array([[symbol in walls for symbol in row] for row in rows.values()]))


def _find(rows: Rows, symbols: str) -> list[Tile]:
    """Return the tiles that hold any of these characters."""
    pattern = re.compile(f"[{symbols}]")
    lines = enumerate(rows.values())
    return [(row, found.start()) for row, line in lines for found in pattern.finditer(line)]


def _only(rows: Rows, symbols: str) -> Tile | None:
    """Return the tile that marks one end of the maze, if there is one."""
    tiles = _find(rows, symbols)
    if len(tiles) > 1:
        number = list(rows)[tiles[1][0]]
        marks = " or ".join(symbol for symbol in symbols if _find(rows, symbol))
        raise ValueError(f"line {number}: keep only one {marks} in the maze")
    return tiles[0] if tiles else None
