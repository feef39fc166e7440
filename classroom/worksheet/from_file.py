"""The worksheet for a maze that someone else made, and where its route starts and ends."""

from pathlib import Path

from classroom.worksheet.pages import Page, route_pages
from lib.maze_files import read_marked_maze
from lib.pictures import NIGHT_TIME, PAPER
from lib.reading.maze_marks import MarkedMaze, has_outer_wall, pieces_of_floor
from lib.search import Grid, Tile, distances

MOST_TILES = 512  # a side; more could not be told apart on a printed page
THICK_WALL, THIN_PATH = 0.9, 0.5  # tiles


def file_pages(path: Path, title: str | None, colour: bool) -> list[Page]:
    """Return a page with the maze in a file, and a page with its answer."""
    marked = read_marked_maze(path)
    maze, style = marked.maze, NIGHT_TIME if colour else PAPER
    if max(maze.grid.shape) > MOST_TILES:
        raise ValueError(f"{path} is too large to print: use at most {MOST_TILES} tiles a side.")
    try:
        route = maze.solve(*ends_of(marked))
    except ValueError:
        raise ValueError(f"{path} has no way from its start to its finish: open a wall.") from None
    if len(route) == 1:
        raise ValueError(f"{path} has walls all round its start: open one of them.")
    if not maze.grid[::2, ::2].all():  # thin walls that meet only at a corner would look open
        style = style._replace(wall_width=THICK_WALL, path_width=THIN_PATH)
    steps = f"{len(route) - 1} steps from tile to tile"
    return route_pages(maze, str(maze), route, steps, title, style, "From a file")


def ends_of(marked: MarkedMaze) -> tuple[Tile, Tile]:
    """Choose the start and finish: the file's marks, gaps in the outer wall, or far tiles."""
    grid, goal = marked.maze.grid, marked.goal
    gaps = [gap for gap in pieces_of_floor(_edge_only(grid)) if not gap & {marked.start, goal}]
    ways_out = [min(gap) for gap in gaps] if has_outer_wall(grid) else []
    start = marked.start
    if start is None and ways_out:
        start = ways_out.pop(0)
    elif start is None and goal:
        start = _farthest(grid, goal)
    elif start is None:
        largest = max(pieces_of_floor(grid), key=len)
        start = min(largest)
    return start, goal or (ways_out[-1] if ways_out else _farthest(grid, start))


def _farthest(grid: Grid, start: Tile) -> Tile:
    return list(distances(grid, start))[-1]


def _edge_only(grid: Grid) -> Grid:
    """Return the grid with every tile turned to wall, except those on its edge."""
    filled = grid.copy()
    filled[1:-1, 1:-1] = True
    return filled
