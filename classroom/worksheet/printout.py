"""`sketchbook maze`: a puzzle and its answer key, as text or as pictures."""

import argparse
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from classroom.outputs import check_output, write_file
from classroom.worksheet.masks import joined, mask_for
from lib.carving import ALGORITHMS
from lib.drawing import Drawing, missing_letters
from lib.locks import Level, make_level
from lib.maze import FLOOR, Maze, generate, with_marks
from lib.maze_files import read_marked_maze
from lib.palette import mix
from lib.pictures import NIGHT_TIME, PAPER, Style, gallery, picture
from lib.reading.maze_marks import MarkedMaze, has_outer_wall, pieces_of_floor
from lib.reading.textfile import typed_path
from lib.search import Grid, Tile, distances, neighbours
from lib.seeds import LONGEST_SEED, pick_seed
from lib.solver import solve

DEFAULT_SIZE = 12, 16  # cells
FEWEST_CELLS, MOST_CELLS = 2, 60  # a side; with more, a pencil would not fit on a printed page
LONGEST_TITLE = 40  # characters
FORMATS = ".txt", ".png", ".svg"

PAGE_WIDTH, MARGIN = 760, 30  # pixels
PUZZLE_SIZE = PAGE_WIDTH - 2 * MARGIN
TITLE_SIZE, NOTE_SIZE, NOTE_SPACING = 30, 15, 22
PRINT_ZOOM = 3  # about 300 dots an inch, across a sheet of A4 or Letter
ROUTE = "*"
SHADE = 0.12  # how much of the walls' colour the floor of a shape gets

LEVEL_RULES = [
    "Start at {start} and open every door. In which order?",
    "Key a opens door A, and so on. You can carry one key at a time.",
]

MOST_TILES = 512  # a side; more could not be told apart on a printed page
THICK_WALL, THIN_PATH = 0.9, 0.5  # tiles


class Puzzle(NamedTuple):
    """A puzzle or its answer, both typed and drawn."""

    notes: list[str]  # {start} becomes "@" in text, and "the fox" in a picture
    typed: str
    drawn: Drawing


@dataclass(frozen=True)
class Page:
    title: str
    puzzle: Puzzle
    style: Style
    recipe: str  # what to ask for to get this puzzle again

    def text(self) -> str:
        notes = [note.format(start="@") for note in self.puzzle.notes]
        return "\n".join([self.title, *notes, self.recipe, "", self.puzzle.typed, ""])

    def drawing(self) -> Drawing:
        notes = [*(note.format(start="the fox") for note in self.puzzle.notes), self.recipe]
        drawn = self.puzzle.drawn
        top = MARGIN + TITLE_SIZE + NOTE_SPACING * (len(notes) + 1)
        page = Drawing(PAGE_WIDTH, top + drawn.height + MARGIN, self.style.floor)
        middle = PAGE_WIDTH / 2
        # A W is nearly as wide as it is tall, and a Chinese letter is square.
        width = sum(1 if east_asian_width(each) in "WF" else 1 / 1.15 for each in self.title)
        title_size = min(TITLE_SIZE, PUZZLE_SIZE / width)
        page.text((middle, MARGIN + TITLE_SIZE / 2), self.title, title_size, self.style.text)
        for line, note in enumerate(notes, start=1):
            y = MARGIN + TITLE_SIZE + NOTE_SPACING * line
            page.text((middle, y), note, NOTE_SIZE, self.style.text)
        page.paste(drawn, middle - drawn.width / 2, top)
        return page

    def contents(self, suffix: str) -> bytes:
        """Return the page as the bytes of a .png, .svg or .txt file."""
        if suffix == ".png":
            if missing := missing_letters(self.title) or missing_letters(self.recipe):
                raise ValueError(f"No font was found for {missing}: ask for an .svg file.")
            return self.drawing().png(PRINT_ZOOM)
        return (self.drawing().svg() if suffix == ".svg" else self.text()).encode()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    sizes = f"from {FEWEST_CELLS} to {MOST_CELLS} cells a side (default 12x16)"
    add("file", nargs="?", type=typed_path, help="a .txt, .png or .svg file; with none, print it")
    either("--size", type=size, metavar="ROWSxCOLS", help=sizes)
    either("--level", type=int, choices=range(1, 6), help="a Key Master level, with keys and doors")
    either("--from", dest="source", type=typed_path, metavar="FILE", help="a maze file to solve")
    add("--shape", metavar="WORD", help="a word, or a picture file, whose shape the maze fills")
    add("--seed", type=seed, help="a word or number: the same one gives the same puzzle")
    carvers = f"{', '.join(ALGORITHMS)} (default wilson)"
    add("--algorithm", choices=ALGORITHMS, metavar="NAME", help=carvers)
    add("--title", type=title, help=f"a heading of up to {LONGEST_TITLE} characters")
    add("--answer", action="store_true", help="print the answer key too (a file always gets one)")
    add("--colour", "--color", action="store_true", help="the games' colours, for a projector")
    add("--overwrite", action="store_true", help="replace files that already exist")


def size(text: str) -> tuple[int, int]:
    """Read 10x15 as 10 rows of 15 cells, and 10 as a square."""
    if match := re.fullmatch(r"(\d{1,9})(?:[xX×](\d{1,9}))?", text):
        rows, cols = int(match[1]), int(match[2] or match[1])
        if min(rows, cols) >= FEWEST_CELLS and max(rows, cols) <= MOST_CELLS:
            return rows, cols
    raise argparse.ArgumentTypeError(
        f"write rows and columns as in 10x15, each from {FEWEST_CELLS} to {MOST_CELLS}"
    )


def seed(text: str) -> str:
    return one_line(text, LONGEST_SEED)


def title(text: str) -> str:
    # Text from a word processor may hold no-break spaces and other unusual ones.
    plain = "".join(" " if unicodedata.category(each) == "Zs" else each for each in text)
    return one_line(plain, LONGEST_TITLE)


def one_line(text: str, longest: int) -> str:
    if not (text.strip() and text.isprintable() and len(text) <= longest):
        raise argparse.ArgumentTypeError(f"use one line of 1 to {longest} characters")
    return text


def run(args: argparse.Namespace) -> int:
    """Print or save the worksheet, and return the exit code."""
    if args.shape is not None and args.level:
        raise ValueError("A level cannot have a shape: leave out --level or --shape.")
    if args.source and (args.shape or args.seed or args.algorithm):
        raise ValueError(
            "--from uses the file's own maze: leave out --shape, --seed and --algorithm."
        )
    files = []
    if args.file:
        files = [args.file, args.file.parent / f"{args.file.stem}-answer{args.file.suffix}"]
    for file in files:
        check_output(file, FORMATS, args.overwrite, "--overwrite")
    question, answer = pages_for(args)
    if not files:
        print(question.text(), end="\n" * args.answer)
    for file, page in zip(files, [question, answer], strict=False):
        write_file(file, page.contents(file.suffix.lower()))
        print(f"Wrote {file}")
    if args.answer:
        print(answer.text(), end="")
    return 0


def pages_for(args: argparse.Namespace) -> tuple[Page, Page]:
    word, algorithm = args.seed or pick_seed(), args.algorithm or "wilson"
    style, chance = NIGHT_TIME if args.colour else PAPER, f"{algorithm}, seed {word}"
    if args.source:
        recipe, puzzles = "From a file", from_a_file(args.source, style)
    elif args.level:
        recipe = f"Level {args.level}, {chance}"
        puzzles = with_doors(make_level(args.level, word, algorithm), style)
    elif args.shape is not None:
        mask = mask_for(args.shape, args.size)
        recipe, puzzles = f"Shaped, {chance}", in_a_shape(mask, algorithm, word, style)
    else:
        rows, cols = args.size or DEFAULT_SIZE
        maze = generate(rows, cols, algorithm, word)
        route = maze.solve((1, 1), (2 * rows - 1, 2 * cols - 1))
        recipe, puzzles = f"Size {rows}x{cols}, {chance}", to_cross(maze, route, style)
    title = args.title or ("Key Master" if args.level else "Maze")
    question, answer = puzzles
    return Page(title, question, style, recipe), Page(f"{title}: answer key", answer, style, recipe)


def in_a_shape(mask: Grid, algorithm: str, seed: str, style: Style) -> tuple[Puzzle, Puzzle]:
    """A maze to cross from the left of the shape to its right."""
    maze = generate(len(mask), len(mask[0]), algorithm, seed, mask=joined(mask))
    cells = [(2 * row + 1, 2 * col + 1) for col, row in np.argwhere(mask.T).tolist()]
    route = maze.solve(cells[0], cells[-1])
    # Solid wall round the shape would use a lot of ink, so only walls beside a cell are shown.
    shown = sliding_window_view(np.pad(~maze.grid, 1), (3, 3)).any(axis=(2, 3))
    hidden = [(row, col) for row, col in np.argwhere(~shown).tolist()]
    # The shape is shaded and its bridges are not, so that letters are easy to read.
    shaded = cells + [tile for cell in cells for tile in neighbours(maze.grid, cell)]
    return to_cross(Maze(maze.grid & shown), route, style, hidden=hidden, shaded=shaded)


def to_cross(
    maze: Maze,
    route: list[Tile],
    style: Style,
    steps: str = "",
    hidden: Sequence[Tile] = (),
    shaded: Sequence[Tile] = (),
) -> tuple[Puzzle, Puzzle]:
    """The maze with S and F at the ends of a route, and the same with the route shown."""
    ends = {route[0]: "S", route[-1]: "F"}
    tints = dict.fromkeys(shaded, mix(style.floor, style.wall, SHADE))

    def puzzle(note: str, path: list[Tile]) -> Puzzle:
        drawn = picture(maze, path=path, tints=tints, labels=ends, size=PUZZLE_SIZE, style=style)
        return Puzzle([note], typed(str(maze), path, ends | dict.fromkeys(hidden, " ")), drawn)

    steps = steps or f"{len(route) // 2} steps"
    return puzzle("Find the way from S to F.", []), puzzle(f"The way takes {steps}.", route)


def with_doors(level: Level, style: Style) -> tuple[Puzzle, Puzzle]:
    """The routes overlap, so the answer has a map for each door."""
    columns = min(len(level.doors), 2)
    size = PUZZLE_SIZE // columns
    order, maps, drawings = [], [], {}
    for step, errand in enumerate(solve(level), start=1):
        letter = level.doors[errand.door]
        caption = f"{step}. Take key {letter} to door {letter.upper()}"
        order.append(letter.upper())
        maps.append(f"{caption}\n{typed(str(level), errand.path, {})}")
        drawings[caption] = picture(level, path=errand.path, size=size, style=style)
    notes = [f"The order of the doors: {', '.join(order)}."]
    question = Puzzle(LEVEL_RULES, str(level), picture(level, size=PUZZLE_SIZE, style=style))
    return question, Puzzle(notes, "\n\n".join(maps), gallery(drawings, columns, style))


def typed(text: str, path: Iterable[Tile], labels: dict[Tile, str]) -> str:
    """Return a typed map with a path on its empty floor, and labels on top."""
    rows = text.splitlines()
    route = {(row, col): ROUTE for row, col in path if rows[row][col] == FLOOR}
    return with_marks(text, route | labels)


def from_a_file(path: Path, style: Style) -> tuple[Puzzle, Puzzle]:
    marked = read_marked_maze(path)
    maze = marked.maze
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
    return to_cross(maze, route, style, f"{len(route) - 1} steps from tile to tile")


def ends_of(marked: MarkedMaze) -> tuple[Tile, Tile]:
    """Choose the start and finish: the file's marks, gaps in the outer wall, or far tiles."""
    grid, goal = marked.maze.grid, marked.goal
    edge_only = grid.copy()
    edge_only[1:-1, 1:-1] = True
    gaps = [gap for gap in pieces_of_floor(edge_only) if not gap & {marked.start, goal}]
    ways_out = [min(gap) for gap in gaps] if has_outer_wall(grid) else []
    start = marked.start
    if start is None and ways_out:
        start = ways_out.pop(0)
    elif start is None and goal:
        start = farthest(grid, goal)
    elif start is None:
        largest = max(pieces_of_floor(grid), key=len)
        start = min(largest)
    return start, goal or (ways_out[-1] if ways_out else farthest(grid, start))


def farthest(grid: Grid, start: Tile) -> Tile:
    return list(distances(grid, start))[-1]
