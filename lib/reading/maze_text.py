"""Read a maze that is written as text: the symbol that forms its border is the wall."""

import re
import sys
from itertools import pairwise
from statistics import mode

from lib.maze import WALL, Maze
from lib.reading.maze_marks import MarkedMaze, check_size, has_outer_wall, pieces_of_floor
from lib.reading.rows import first_row, lined_up, lines_of, separated_rows, spacing
from lib.search import Tile

Rows = dict[int, str]  # one character for each tile, by the number of the line in the file

WALLS = "#%█"  # these need no border
STARTS, GOALS, KEY_MASTER = "AS", "BEFG", "@abcdeABCDE"
FLOORS = " ." + STARTS + GOALS + KEY_MASTER
PACMAN = "Po1234"  # Pacman, capsules and ghosts
OFTEN_FLOOR = "0.-_"  # a border of these could also be open ground around the walls
MOVING_AI = re.compile(r"type +octile\s+height +(\d{1,9})\s+width +(\d{1,9})\s+map *\n")
POSTS = re.compile(r"\s*[+o][+o ]*-[-+o\s]*")  # a line such as +--+  +--+
WALL_ADVICE = "change the symbol that means wall to #"
POSTS_ADVICE = "put every post and | under a top post, with only dashes, spaces, S and G between"
SIZES = re.compile(r"(# )?\s*\d{1,3}([\s,;x]+\d{1,4}){0,5}[\s,;]*")  # a line such as 21 31


def parse_maze(text: str) -> MarkedMaze:
    """Return the maze in a text, whichever way it is written."""
    if header := MOVING_AI.search(text):
        return _read_moving_ai(text, header)
    lines = _lines(text)
    ends_in_solid_wall = re.search("###" if "|" in text else r"([#+o]) ?\1 ?\1", lines[-1])
    if sum(bool(POSTS.fullmatch(line)) for line in lines) > 1 and not ends_in_solid_wall:
        return _read_posts(lines)
    return _read_grid(separated_rows(lines) or _typed_rows(lines))


def is_key_master_map(text: str) -> bool:
    """Was this meant as a map of our own, even if there is a mistake in it?"""
    lines = _lines(text)
    tiles = "" if separated_rows(lines) else "".join(_typed_rows(lines).values())
    ours = "".join(sorted(symbol for symbol in tiles if symbol in KEY_MASTER))
    only_ends = ours in ("", "AB") or (ours in "Ee" and "S" in tiles.upper())
    return not only_ends and (_wall_of(lines) in WALLS + "." or {"@", "a"} <= set(tiles))


def _lines(text: str) -> list[str]:
    """Return the lines, with a list's rows taken out of it, and lines of sizes left empty."""
    text = re.sub(r"(?i)(?<![\w.])(\d)(\.0+(e\+?0+)?|e\+0+)(?![\w.])", r"\1", text)  # 1.0e+00 is 1
    end = text.find("\n", len(text.rstrip(" \xa0\t\n,;`'\"")))  # of the last line with tiles in it
    lines = lines_of(text[: end if end >= 0 else None].replace("\xa0", " "))
    has_sizes = False  # below the sizes, a line such as 1 1 says where the start is
    for index, line in enumerate(lines[:10]):
        numbers = re.findall(r"\d+", line) if SIZES.fullmatch(line) else []
        has_sizes |= any(int(number) > 1 for number in numbers)
        if has_sizes and 0 < len("".join(numbers)) < len(re.sub(r"[\s,;]", "", lines[-1])):
            lines[index] = ""
        elif line.strip() and not re.search(r"[a-z]{2}", line):
            break
    return lines


def _wall_of(lines: list[str]) -> str:
    """Return the commonest symbol on the border, unless the maze has one of the usual walls."""
    tiles = "".join(line for line in lines if not re.search("[f-z][a-z]", line))
    usual = max(WALLS, key=tiles.count)
    border = lines[-1] + "".join(line.strip()[:1] + line.strip()[-1:] for line in lines)
    wall = mode("".join(border.split()) or WALL)
    could_be_floor = wall in FLOORS + PACMAN * (usual == "%") or set(tiles) <= set("#01")
    return usual if could_be_floor and usual in tiles else wall


def _typed_rows(lines: list[str]) -> Rows:
    """Return the rows without the title, the indent and any spaces between the tiles."""
    wall = _wall_of(lines)
    floors = FLOORS + PACMAN * (wall == "%") + mode("".join(lines[-2:]).replace(wall, "") or ".")
    top = first_row([line.replace(wall, WALL) for line in lines], set(WALL + floors))
    lines, _ = lined_up(lines[top:], top)
    if spacing(lines) == 2 and any(f"{wall} {wall}" in line for line in lines):
        lines = [line[::2] for line in lines]
    width = max((len(line.rstrip()) for line in lines), default=0)
    check_size(len(lines), width)
    if {"A", "B", "@"} & set("".join(lines)) == {"A", "B"}:
        lines = [line and line.ljust(width) for line in lines]  # CS50 leaves floor off the end
    return {number: line[:width] for number, line in enumerate(lines, start=top + 1)}


def _read_grid(rows: Rows) -> MarkedMaze:
    """Tell the wall, the floor, the start and the goal from each other."""
    wall, tiles = _wall_of([*rows.values()] or [""]), "".join(rows.values())
    if wall not in tiles or (wall not in WALLS and len(rows) < 3):
        raise ValueError("there is no maze here: draw its walls with # and its floor with dots")
    rest = tiles.replace(wall, "")
    floor = "." if " " in rest or "." in rest else mode(sorted(rest) or ".")
    floor = "." if floor in FLOORS and rest.count(floor) < 3 else floor
    known = FLOORS + PACMAN * (wall == "%") + floor
    names = dict(zip("sefg", "SEFG", strict=True)) if rest.count("s") == 1 else {}
    strange = sorted(symbol for symbol in rest if symbol not in known and symbol not in names)
    ends = [symbol for symbol in rest if symbol not in (" ", floor) and symbol in known + "s"]
    if strange and len(strange + ends) == len(set(strange + ends)) == 2:  # such as 2 and 3
        start, goal = sorted(strange + ends, key=lambda e: (e in GOALS) - (e in STARTS + "@s"))
        names = {start: "S", goal: "G"}
        print(f"{start} was read as the maze's start, and {goal} as its goal.", file=sys.stderr)
    maze = _maze_of(rows, wall, floor + known + "".join(names))
    in_pieces = wall in OFTEN_FLOOR and len(pieces_of_floor(maze.grid)) > 1
    if in_pieces or not (wall in WALLS or has_outer_wall(maze.grid)):
        other = mode(rest or " ").replace(" ", "the empty space")
        raise ValueError(f"either {min(wall, other)} or {max(wall, other)} is wall: {WALL_ADVICE}")
    if wall in OFTEN_FLOOR:
        print(f"{wall} was read as the maze's wall. If wrong, {WALL_ADVICE}.", file=sys.stderr)
    names = {floor: "."} | names | {wall: WALL}
    rows = {number: row.translate(str.maketrans(names)) for number, row in rows.items()}
    if _find(rows, "@"):  # the letters are keys and doors
        return MarkedMaze(maze, _only(rows, "@"))
    if _find(rows, "P"):  # Pacman's goal is the food, if there is only one piece
        food = _find(rows, ".")
        return MarkedMaze(maze, _only(rows, "P"), food[0] if len(food) == 1 else None)
    return MarkedMaze(maze, _only(rows, STARTS), _only(rows, GOALS))


def _read_moving_ai(text: str, header: re.Match[str]) -> MarkedMaze:
    """Read a .map file from the Moving AI Lab's collection, which has four kinds of wall."""
    lines = enumerate(text[header.end() :].split("\n"), text.count("\n", 0, header.end()) + 1)
    maze = _maze_of({number: row.strip() for number, row in lines if row.strip()}, "@OTW", ".GS")
    if maze.grid.shape != (int(header[1]), int(header[2])):
        raise ValueError(f"the map is not {header[1]} by {header[2]} tiles: correct its size")
    return MarkedMaze(maze)


def _read_posts(lines: list[str]) -> MarkedMaze:
    """Read posts with walls between them: +--+ or, as in micromouse, o---o."""
    top = next(i for i, line in enumerate(lines) if re.match(r"\s*[+o][-+o ]+$|\s*\|", line))
    lines, _ = lined_up(lines[top:], top)
    posts = [col for col, symbol in enumerate(lines[0]) if symbol in "+o"]
    if len(posts) < 2 or len(lines) % 2 == 0:
        raise ValueError(f"line {top + 1}: begin and end the maze with posts, such as +--+--+")
    check_size(len(lines), 2 * len(posts) - 1)
    cuts = [0, *[col + after for col in posts for after in (0, 1)][1:-1], None]
    rows = {}
    for index, line in enumerate(lines):
        # These turn what is in a post's column, and what is between two posts, into tiles.
        on, between = ({"+": WALL, "o": WALL}, {"-": WALL, "": " "})
        if index % 2:
            on, between = {"|": WALL, "": " "}, {"": " ", "S": "S", "G": "G", "E": "G", "F": "G"}
        parts = [re.sub(r"-+", "-", line[left:right].strip()) for left, right in pairwise(cuts)]
        tiles = [(between if col % 2 else on).get(part, "?") for col, part in enumerate(parts)]
        if "?" in tiles or len(line.rstrip()) > posts[-1] + 1:
            raise ValueError(f"line {top + index + 1}: {POSTS_ADVICE}")
        rows[top + index + 1] = "".join(tiles)
    goals = _find(rows, "G")  # a micromouse maze often has four, side by side
    return MarkedMaze(_maze_of(rows, WALL, " SG"), _only(rows, "S"), goals[0] if goals else None)


def _maze_of(rows: Rows, walls: str, floors: str) -> Maze:
    """Return the maze, if its rows are equally long and hold only these characters."""
    width = max(map(len, rows.values()), default=0)
    has_spaces = " " in floors and any(" " in row for row in rows.values())
    floor = "spaces or dots" if has_spaces else floors.strip()[0]
    legend = f"use {walls[0]} for wall and {floor} for floor"
    for number, row in rows.items():
        if unknown := [symbol for symbol in row if symbol not in walls + floors]:
            raise ValueError(f"line {number}: unknown symbol {unknown[0]!r}: {legend}")
        if len(row) < width:
            raise ValueError(f"line {number}: this row has {len(row)} tiles, not {width}: {legend}")
    return Maze([[symbol in walls for symbol in row] for row in rows.values()])


def _find(rows: Rows, symbols: str) -> list[Tile]:
    """Return the tiles that hold any of these characters."""
    lines = enumerate(rows.values())
    return [
        (row, mark.start()) for row, line in lines for mark in re.finditer(f"[{symbols}]", line)
    ]


def _only(rows: Rows, symbols: str) -> Tile | None:
    """Return the tile that marks one end of the maze, if there is one."""
    tiles = _find(rows, symbols)
    if len(tiles) > 1:
        raise ValueError(f"line {list(rows)[tiles[1][0]]}: keep only one start and one goal")
    return tiles[0] if tiles else None
