"""Read a maze that someone else made, as text or as a picture: `read_maze("maze1.txt")`."""

from contextlib import suppress
from pathlib import Path

from PIL import Image

from lib.level import MAX_LEVEL_SIDE, MAX_MAP_BYTES, Level
from lib.locks import place_doors
from lib.maze import Maze
from lib.reading.maze_marks import MarkedMaze, pieces_of_floor
from lib.reading.maze_png import read_picture
from lib.reading.maze_text import is_key_master_map, parse_maze
from lib.reading.textfile import read_text
from lib.search import Tile, flood_fill
from lib.solver import with_walls

__all__ = ["read_maze"]

MAX_TEXT_BYTES = 10_000_000
MOST_DOORS = 3
SEED = 1  # always the same, so that a class can compare its times on one file


def read_maze(path: str | Path) -> Maze:
    """Return the maze in a file, or raise a ValueError that says what to change in the file."""
    return read_marked_maze(path).maze


def read_marked_maze(path: str | Path) -> MarkedMaze:
    """Return the maze in a file, with the start and the goal if the file marks them."""
    text = None if is_picture(path) else read_text(path, MAX_TEXT_BYTES)
    try:
        return read_picture(Path(path)) if text is None else parse_maze(text)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def is_picture(path: str | Path) -> bool:
    return Path(path).suffix.lower() in Image.registered_extensions()


def read_level(path: Path) -> Level:
    """Return the level in a file. If the file has no keys and doors, place them."""
    if is_picture(path):
        return _add_locks(read_marked_maze(path))
    text = read_text(path, MAX_MAP_BYTES)
    try:
        return Level.parse(text)
    except ValueError:
        if is_key_master_map(text):
            raise
    return _add_locks(parse_maze(text))


def _add_locks(marked: MarkedMaze) -> Level:
    """Keep the file's start if it has one. If not, place as many doors as fit."""
    maze = marked.maze
    if max(maze.grid.shape) > MAX_LEVEL_SIDE:
        raise ValueError(f"it is too large to play: use at most {MAX_LEVEL_SIDE} tiles a side")
    if marked.start:
        return _with_one_door(maze, marked.start, marked.goal)
    area = max(pieces_of_floor(maze.grid), key=len)
    rows, cols = map(range, maze.grid.shape)
    only_area = [[(row, col) not in area for col in cols] for row in rows]
    for doors in range(MOST_DOORS, 0, -1):
        with suppress(ValueError):  # that many doors do not fit
            level = place_doors(Maze(only_area), doors, SEED)
            return Level(maze, level.start, level.keys, level.doors)
    return _with_one_door(maze, min(area), None)


def _with_one_door(maze: Maze, start: Tile, goal: Tile | None) -> Level:
    """Put the door on the goal or on the farthest tile, and its key far from both ends."""
    from_start = maze.distances(start)
    door = goal or list(from_start)[-1]
    if door not in from_start:
        raise ValueError("walls separate the start from the goal: open a way between them")
    from_door = maze.distances(door)
    before_door = flood_fill(with_walls(maze, {door} - {start}), start) - {start}
    if not before_door:
        raise ValueError("there is no room for a key and a door: add more floor beside the start")
    key = max(sorted(before_door), key=lambda tile: from_start[tile] * from_door[tile])
    return Level(maze, start, {key: "a"}, {door: "a"})
