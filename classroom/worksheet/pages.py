"""The two pages of a worksheet: a puzzle and its answer key, as text or as pictures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import east_asian_width

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from classroom.worksheet.shapes import joined
from lib.drawing import Drawing, missing_letters
from lib.locks import make_level
from lib.maze import FLOOR, Maze, generate, with_marks
from lib.palette import mix
from lib.pictures import NIGHT_TIME, PAPER, Style, gallery, picture
from lib.search import Grid, Tile, neighbours
from lib.solver import solve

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


@dataclass(frozen=True)
class Page:
    """A title, some lines of notes, and the same puzzle both typed and drawn."""

    title: str
    notes: list[str]  # {start} becomes "@" in text, and "the fox" in a picture
    typed: str
    drawn: Drawing
    style: Style
    recipe: str  # what to ask for to get this puzzle again

    def text(self) -> str:
        notes = [note.format(start="@") for note in self.notes]
        return "\n".join([self.title, *notes, self.recipe, "", self.typed, ""])

    def drawing(self) -> Drawing:
        notes = [*(note.format(start="the fox") for note in self.notes), self.recipe]
        top = MARGIN + TITLE_SIZE + NOTE_SPACING * (len(notes) + 1)
        page = Drawing(PAGE_WIDTH, top + self.drawn.height + MARGIN, self.style.floor)
        middle = PAGE_WIDTH / 2
        # A W is nearly as wide as it is tall, and a Chinese letter is square.
        width = sum(1 if east_asian_width(each) in "WF" else 1 / 1.15 for each in self.title)
        title_size = min(TITLE_SIZE, PUZZLE_SIZE / width)
        page.text((middle, MARGIN + TITLE_SIZE / 2), self.title, title_size, self.style.text)
        for line, note in enumerate(notes, start=1):
            y = MARGIN + TITLE_SIZE + NOTE_SPACING * line
            page.text((middle, y), note, NOTE_SIZE, self.style.text)
        page.paste(self.drawn, middle - self.drawn.width / 2, top)
        return page

    def contents(self, suffix: str) -> bytes:
        """Return the page as the bytes of a .png, .svg or .txt file."""
        if suffix == ".png":
            if missing := missing_letters(self.title) or missing_letters(self.recipe):
                raise ValueError(f"No font was found for {missing}: ask for an .svg file.")
            return self.drawing().png(PRINT_ZOOM)
        return (self.drawing().svg() if suffix == ".svg" else self.text()).encode()


def maze_pages(
    size: tuple[int, int], algorithm: str, seed: str, title: str | None, colour: bool
) -> list[Page]:
    """Make a maze to cross from corner to corner, and its answer key."""
    rows, cols = size
    maze = generate(rows, cols, algorithm, seed)
    route = maze.solve((1, 1), (2 * rows - 1, 2 * cols - 1))
    recipe = f"Size {rows}x{cols}, {algorithm}, seed {seed}"
    style = NIGHT_TIME if colour else PAPER
    return route_pages(maze, str(maze), route, f"{len(route) // 2} steps", title, style, recipe)


def shape_pages(
    mask: Grid, algorithm: str, seed: str, title: str | None, colour: bool
) -> list[Page]:
    """Make a maze in a shape, to cross from left to right, and its answer key."""
    bridged = joined(mask)
    maze = generate(len(mask), len(mask[0]), algorithm, seed, mask=bridged)
    cells = [(2 * row + 1, 2 * col + 1) for col, row in np.argwhere(mask.T).tolist()]
    route = maze.solve(cells[0], cells[-1])
    # Solid wall round the shape would use a lot of ink, so only walls beside a cell are shown.
    shown = sliding_window_view(np.pad(~maze.grid, 1), (3, 3)).any(axis=(2, 3))
    hidden = [(row, col) for row, col in np.argwhere(~shown).tolist()]
    text = with_marks(str(maze), dict.fromkeys(hidden, " "))
    outline, steps = Maze(maze.grid & shown), f"{len(route) // 2} steps"
    style = NIGHT_TIME if colour else PAPER
    recipe = f"Shaped, {algorithm}, seed {seed}"
    # The shape is shaded and its bridges are not, so that letters are easy to read.
    shaded = cells + [tile for cell in cells for tile in neighbours(maze.grid, cell)]
    return route_pages(outline, text, route, steps, title, style, recipe, shaded)


def route_pages(
    maze: Maze,
    text: str,
    route: list[Tile],
    steps: str,
    title: str | None,
    style: Style,
    recipe: str,
    shaded: Sequence[Tile] = (),
) -> list[Page]:
    """Make one page with S and F at the ends of a route, and one that shows the route."""
    ends = {route[0]: "S", route[-1]: "F"}
    tints = dict.fromkeys(shaded, mix(style.floor, style.wall, SHADE))

    def page(heading: str, note: str, path: list[Tile]) -> Page:
        drawn = picture(maze, path=path, tints=tints, labels=ends, size=PUZZLE_SIZE, style=style)
        return Page(heading, [note], typed(text, path, ends), drawn, style, recipe)

    title = title or "Maze"
    return [
        page(title, "Find the way from S to F.", []),
        page(f"{title}: answer key", f"The way takes {steps}.", route),
    ]


def level_pages(
    number: int, algorithm: str, seed: str, title: str | None, colour: bool
) -> list[Page]:
    """Make a level's two pages. The routes overlap, so the answer has a map for each door."""
    level, style = make_level(number, seed, algorithm), NIGHT_TIME if colour else PAPER
    columns = 1 if number == 1 else 2
    size = PUZZLE_SIZE // columns
    order, maps, drawings = [], [], {}
    for step, errand in enumerate(solve(level), start=1):
        letter = level.doors[errand.door]
        caption = f"{step}. Take key {letter} to door {letter.upper()}"
        order.append(letter.upper())
        maps.append(f"{caption}\n{typed(str(level), errand.path, {})}")
        drawings[caption] = picture(level, path=errand.path, size=size, style=style)

    title, recipe = title or "Key Master", f"Level {number}, {algorithm}, seed {seed}"
    puzzle = picture(level, size=PUZZLE_SIZE, style=style)
    notes = [f"The order of the doors: {', '.join(order)}."]
    answer = gallery(drawings, columns, style)
    return [
        Page(title, LEVEL_RULES, str(level), puzzle, style, recipe),
        Page(f"{title}: answer key", notes, "\n\n".join(maps), answer, style, recipe),
    ]


def typed(text: str, path: Iterable[Tile], labels: dict[Tile, str]) -> str:
    """Return a typed map with a path on its empty floor, and labels on top."""
    rows = text.splitlines()
    route = {(row, col): ROUTE for row, col in path if rows[row][col] == FLOOR}
    return with_marks(text, route | labels)
