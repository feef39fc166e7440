"""Assignment: Collectibles

Open task-sheet.html in a browser, and do its steps in order:
  1. A window with a name (done for you)
  2. The player (done for you)
  3. The dots (done for you)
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

COUNT = 15  # dots
PLAYER_SIZE = 32  # pixels across
DOT_SIZE = 18

player = PlayerPoint()
dots: list[CollectiblePoint] = []
collected = 0


def setup():
    size(750, 500)
    text_font(create_font("SansSerif.bold", 28))
    player.set(width / 2, height / 2, *ORANGE, finished=False)
    for _ in range(COUNT):
        dots.append(CollectiblePoint(random(width), random(height), *choice(BRIGHTS), True))


def draw():
    background(*NIGHT)
    draw_label("Collectibles", 20, 40, LEFT)
    for dot in dots:
        if dot.get_is_visible():
            draw_point(dot, DOT_SIZE)
    draw_point(player, PLAYER_SIZE)


def draw_point(spot: Point, weight: int) -> None:
    stroke(spot.r, spot.g, spot.b)
    stroke_weight(weight)
    point(spot.posx, spot.posy)


def draw_label(words: str, x: float, y: float, align: int) -> None:
    fill(*CREAM)
    text_align(align)
    text(words, x, y)
