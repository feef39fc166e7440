"""Assignment: Quest

Open task-sheet.html in a browser, and do its steps in order:
  1. The main menu
  2. The pause menu
  3. The statistics
  4. The help
  5. The health bar and the ammo bar
  6. Pads that make health and ammo
  7. The quest giver
  8. Fetching the item
  9. Laser traps

To run this file in Thonny, tick py5 > Imported mode for py5, and press F5.
To see your marks, save this file, open check_my_work.py and press F5.
"""

from lib.motion import clamp, distance
from lib.palette import BLUE, CREAM, GOLD, INK, LEAF, NIGHT, PINE, RED, SAND, SLATE, VIOLET, Colour
from lib.points import CollectiblePoint, Point


class Adventurer(Point):
    def __init__(self, posx: float, posy: float):
        super().__init__(posx, posy)
        self.health = self.max_health = 50
        self.ammo = self.max_ammo = 20
        self.gold = self.quests = 0


class Pad(CollectiblePoint):
    """A spot that makes "health" or "ammo". It is visible while a supply lies on it."""

    def __init__(self, posx: float, posy: float, kind: str):
        super().__init__(posx, posy, is_visible=False)
        self.kind = kind


class Laser(Point):
    """An emitter. Its beam goes straight to the right, or straight down, to the Point `end`."""

    def __init__(self, posx: float, posy: float, end: Point):
        super().__init__(posx, posy)
        self.end = end


player = Adventurer(450, 410)
giver = Point(450, 300)
item = Point()  # the thing to fetch, while there is a quest
pads: list[Pad] = []
lasers: list[Laser] = []


def setup():
    # py5 calls this once, at the start. Step 1 begins here.
    pass


def draw():
    # py5 calls this for every frame, 60 times a second.
    pass
