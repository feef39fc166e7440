"""Assignment: Key Master

Open task-sheet.html in a browser, and do its steps in order:
  1. The start scene
  2. The maze
  3. A creature that walks
  4. The creature turns
  5. Doors and keys
  6. Carrying a key
  7. Opening doors
  8. A New Game button
  9. Five levels and the end

To run this file in Thonny, tick py5 > Imported mode for py5, and press F5.
To see your marks, save this file, open check_my_work.py and press F5.
"""

from random import choice

from lib.maze import generate
from lib.motion import distance, middle, slide, spot_of, tile_of
from lib.palette import BLUE, BRICK, BRIGHTS, CREAM, GOLD, INK, NIGHT, ORANGE, PINE, STONE, Colour
from lib.points import PlayerPoint, Point
from lib.search import Tile, flood_fill, is_floor

COLOURS = list(BRIGHTS)  # red, gold, green, blue and violet, each as (r, g, b)


class Piece(Point):
    """A door or a key: a Point that also has a home tile and a size."""

    def __init__(self, home: Tile, colour: Colour):
        super().__init__(*middle(home), *colour)
        self.home = home
        self.colour = colour
        self.size = 1.0


scene = "start"  # or "maze", or "end"
level = 1
maze = generate(8, 8)
player = PlayerPoint(0, 0, *ORANGE)  # places are in tiles: x to the right, y towards us
doors: list[Piece] = []
keys: list[Piece] = []


def setup():
    # py5 calls this once, at the start. Step 1 begins here.
    pass


def draw():
    # py5 calls this for every frame, 60 times a second.
    pass
