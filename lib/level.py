"""A Key Master level, and the text form in which you can type one of your own.

    #########      #    wall
    #a..@.A.#      .    floor (or a space)
    ###B###b#      @    the start
    #########      a-e  keys;  A-E  their doors

A map has at most 201 tiles a side, with one start and from 1 to 12 doors.
Letters may repeat, and spare keys are fine. The border may have gaps, since off the map
counts as wall, and so does what is missing at the end of a short row. A title above the map,
indentation that all its rows share, and a space between every two tiles are ignored.
"""

from dataclasses import dataclass

from lib.maze import FLOOR, WALL, Maze, with_marks
from lib.palette import BRIGHTS, ICE, PINK, SAND, Colour
from lib.reading.rows import TITLE_ADVICE, first_row, lined_up, spacing
from lib.search import Tile
from lib.signs import Scene, Sign
from lib.solver import RoomPlan

START = "@"
LETTERS = "abcde"
SYMBOLS = frozenset(WALL + FLOOR + " " + START + LETTERS + LETTERS.upper())
LEGEND = "use # for wall, . for floor, @ for the start, a-e for keys and A-E for doors"

MAX_LEVEL_SIDE = 201
MAX_DOORS = 12  # at worst the solver tries every set of open doors: 2 ** 12 of them
MAX_MAP_BYTES = 250_000  # for read_text: room for the largest map in any encoding


@dataclass(frozen=True)
class Level:
    """A maze with a start, keys and doors. A key opens a door that has the same letter."""

    maze: Maze
    start: Tile
    keys: dict[Tile, str]
    doors: dict[Tile, str]  # lower-case letters, like the keys'

    def __str__(self) -> str:
        doors = {tile: letter.upper() for tile, letter in self.doors.items()}
        return with_marks(str(self.maze), self.keys | doors | {self.start: START})

    def scene(self) -> Scene:
        """What a picture of it shows."""
        doors = [Sign(tile, each.upper(), _colour_of(each)) for tile, each in self.doors.items()]
        keys = [Sign(tile, each, _colour_of(each)) for tile, each in self.keys.items()]
        return Scene(self.maze.grid, hero=self.start, squares=doors, discs=keys)

    def _repr_png_(self) -> bytes:
        """The picture that a notebook shows."""
        from lib.pictures import preview  # here, since only pictures need Pillow

        return preview(self)

    @classmethod
    def parse(cls, text: str) -> "Level":
        """Read a typed map. Unless it can be won, raise a ValueError that says where it fails."""
        if not isinstance(text, str):
            raise TypeError(f"Level.parse needs the text of a map, not a {type(text).__name__}")
        typed = TypedMap(text)
        starts = list(typed.find(START))
        if not starts:
            raise ValueError(f"{typed.span()}: the map has no start: put an @ on a floor tile")
        if len(starts) > 1:
            raise ValueError(f"{typed.where(starts[1])}: this is a second start: keep only one @")
        doors = typed.find(LETTERS.upper())
        if not doors:
            raise ValueError(f"{typed.span()}: the map has no door: add a door A and its key a")
        if len(doors) > MAX_DOORS:
            where = typed.where(list(doors)[MAX_DOORS])
            raise ValueError(f"{where}: too many doors: a map may have at most {MAX_DOORS}")
        maze = Maze([[symbol == WALL for symbol in row] for row in typed.rows])
        level = cls(maze, starts[0], typed.find(LETTERS), doors)
        if fault := RoomPlan(level).fault():
            door, reason = fault
            raise ValueError(f"{typed.where(door)}: door {doors[door].upper()} {reason}")
        return level


class TypedMap:
    """The rectangle of symbols in a text, which remembers where it was, for error messages."""

    def __init__(self, text: str) -> None:
        # Pasting from a web page can bring no-break spaces, which look just like spaces.
        lines = text.lstrip("\ufeff").replace("\xa0", " ").splitlines()
        while lines and not lines[-1].strip():
            lines.pop()
        self.top = first_row(lines, SYMBOLS)
        lines = lines[self.top :]
        if not lines:
            raise ValueError(f"line 1: there is no map here: {LEGEND}")
        lines, self.left = lined_up(lines, self.top)
        self.step = spacing(lines)
        if not any(WALL + " " * (self.step - 1) + WALL in line for line in lines):
            self.step = 1  # with no spaced-out wall, the spaces are floor
        lines = [line[:: self.step] for line in lines]
        width = max(len(line.rstrip()) for line in lines)
        for row, line in enumerate(lines):
            self._check_row(row, line, width)
        self._check_short_rows(lines, width)
        self.rows = [line[:width].ljust(width, WALL) for line in lines]

    def find(self, symbols: str) -> dict[Tile, str]:
        """Return the tiles that hold any of these symbols, each with its symbol in lower case."""
        return {
            (row, col): symbol.lower()
            for row, line in enumerate(self.rows)
            for col, symbol in enumerate(line)
            if symbol in symbols
        }

    def where(self, tile: Tile) -> str:
        """Say where a tile is in the text, counting from 1 as editors do."""
        row, col = tile
        return f"line {self.top + row + 1}, column {self.left + col * self.step + 1}"

    def span(self) -> str:
        """Say which lines of the text hold the map."""
        return f"line {self.top + 1} to line {self.top + len(self.rows)}"

    def _check_row(self, row: int, line: str, width: int) -> None:
        """Raise ValueError unless the line holds only symbols, and not too many."""
        length = len(line.rstrip())
        if row >= MAX_LEVEL_SIDE or length > MAX_LEVEL_SIDE:
            where = self.where((row, MAX_LEVEL_SIDE if length > MAX_LEVEL_SIDE else 0))
            raise ValueError(f"{where}: a map may be at most {MAX_LEVEL_SIDE} tiles a side")
        for col, symbol in enumerate(line[:width]):
            if symbol not in SYMBOLS:
                advice = LEGEND if row else f"{LEGEND}; {TITLE_ADVICE}"
                raise ValueError(f"{self.where((row, col))}: unknown symbol {symbol!r}: {advice}")

    def _check_short_rows(self, lines: list[str], width: int) -> None:
        """Raise ValueError if a row is short for a reason that filling it with wall would hide."""
        for row, line in enumerate(lines):
            if len(line) >= width:
                continue
            where = self.where((row, len(line)))
            if not line.strip():
                raise ValueError(f"{where}: this line inside the map is empty: remove it")
            if "".join(lines[0].split()).isalpha() and (row == 0 or len(lines[0]) == width):
                raise ValueError(
                    f"{self.where((0, 0))}: if this line is a row, "
                    f"make every row the same length; {TITLE_ADVICE}"
                )
            if lines[0].startswith("# # #") and WALL * 2 not in "\n".join(lines):
                raise ValueError(f"{where}: put one space between every two tiles, or none at all")


def _colour_of(letter: str) -> Colour:
    """The colour of a key and its door in a picture. After the last colour they begin again."""
    colours = (*BRIGHTS, PINK, ICE, SAND)
    return colours[(ord(letter) - ord("a")) % len(colours)]
