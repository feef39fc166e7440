"""Assignment: Collectibles

Open task-sheet.html in a browser, and do its steps in order:
  1. A window with a name
  2. The player
  3. The dots
  4. The walls
  5. Moving through an endless world
  6. Walls that stop the player
  7. Dots that stay in the window
  8. Collecting and counting
  9. The end

To run this file in Thonny, tick py5 > Imported mode for py5, and press F5.
To see your marks, save this file, open check_my_work.py and press F5.
"""

from random import choice, choices

from lib.motion import clamp, distance
from lib.palette import BRIGHTS, CREAM, DUSK, NIGHT, ORANGE
from lib.points import CollectiblePoint, PlayerPoint, Point

player = PlayerPoint()
dots: list[CollectiblePoint] = []
collected = 0


def setup():
    # py5 calls this once, at the start. Step 1 begins here.
    pass


def draw():
    # py5 calls this for every frame, 60 times a second.
    pass
