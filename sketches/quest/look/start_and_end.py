"""The pictures behind Quest's main menu and its last screen: an island that floats in the sky."""

import math

import numpy as np
import py5

from lib.palette import BARK, BRICK, CREAM, LEAF, NIGHT, PINE, PINK, RED, WOOD, Colour
from sketches.common.draw.camera import UPRIGHT, Camera
from sketches.common.draw.effects import draw_confetti
from sketches.common.draw.flat import CENTRE, begin_flat, draw_label, draw_title
from sketches.common.draw.mesh import Mesh, join
from sketches.common.draw.models import MODELS
from sketches.common.draw.mote_kinds import FIREFLIES
from sketches.common.draw.motes import draw_motes
from sketches.common.draw.solid import begin_solid, draw_shape, draw_whole_hero, kept_shape, model
from sketches.common.draw.terrain import copies, paint, stacked, terrain_mesh
from sketches.common.play.hero import FACING_US, Hero
from sketches.common.play.menus import MENU_X
from sketches.quest.look.places import lit, standing_mesh, tiles_of
from sketches.quest.look.scene import MEADOW, ROAD, draw_fallen, draw_floating, draw_giver
from sketches.quest.rules import QuestGame

# A dash is sky, a dot is grass, and a colon is road. 1 is the tower, and L is a lamp.
PLAN = """
-P...T-
T.H..1P
...::..
L.:::.f
.::::.L
-f:::f-
--.::--
"""
THINGS = {
    "T": ("tree", LEAF),
    "P": ("pine", PINE),
    "H": ("house", BRICK),
    "f": ("flower", PINK),
}
TURF = 0.22  # tiles of green above the earth
EARTH_LAYERS = np.array([-1.2, -0.8, -TURF])  # the heights between them
LAMPLIGHT = 230, 160, 50

DAY, SUNSET = (120, 198, 244), (255, 186, 150)  # the colours of the sky
HERO_SPOT, GIVER_SPOT, ITEM_SPOT = (3.9, 5.7), (4.9, 3.9), (2.3, 5.0)  # on the island
CLOUDS = (0, -3, 0.2), (7, -5, -0.5), (13, 1, -2.5), (18, -1, -1.5), (4, 3, -3.2)  # x, y and z
SKY_WIDTH = 24  # tiles; a cloud that has drifted across it starts again
SECONDS_PER_ITEM = math.pi  # one full turn of it


def island_mesh(at_night: bool) -> Mesh:
    symbols = np.array([list(row) for row in PLAN.split()])
    land, walls = symbols != "-", np.zeros(symbols.shape, bool)
    colours = paint(walls, MEADOW)
    colours[symbols == ":"] = paint(walls, MEADOW._replace(floor=ROAD))[symbols == ":"]
    props = [copies(*thing, np.argwhere(symbols == mark)) for mark, thing in THINGS.items()]
    props += [standing_mesh("tower", tile) for tile in tiles_of(symbols == "1")]
    top = terrain_mesh(walls, colours, props, land)
    top.corners[..., 2] = top.corners[..., 2].clip(-TURF)

    earth = stacked([land, land], np.full((*land.shape, 2, 3), [BARK, WOOD]), EARTH_LAYERS)
    island = join([top, earth])
    if at_night:
        island = lit(island, tiles_of(symbols == "L"), LAMPLIGHT)
    return join([copies("street lamp", CREAM, np.argwhere(symbols == "L")), island])


def draw_island(time: float, sky: Colour) -> Hero:
    """The island and the giver, on the right of the window. This returns a hero to put there."""
    turn = 0.3 + 0.06 * math.sin(time * 0.4)
    view = Camera(0.8, 3.6, distance=15.2, pitch=math.radians(30), turn=turn)
    begin_solid()
    py5.camera(*view.eye, *view.target, *UPRIGHT)
    py5.background(*sky)
    py5.shape(kept_shape(island_mesh, sky == NIGHT))
    if sky == NIGHT:
        draw_motes(view, FIREFLIES._replace(number=40), time, calm=True)
    else:
        for x, y, z in CLOUDS:
            draw_shape(model("cloud"), ((x + time * 0.15) % SKY_WIDTH - 14, y - 2), z, size=1.1)
    hero = Hero(HERO_SPOT)
    hero.angle = FACING_US + 0.25 + 0.15 * math.sin(time)
    draw_giver(GIVER_SPOT, hero, time)
    return hero


def draw_each_item_in_turn(time: float) -> None:
    items = [name for name in MODELS if name.startswith("item ")]
    draw_floating(items[int(time / SECONDS_PER_ITEM + 0.25) % len(items)], ITEM_SPOT, time)


def draw_start_scene(time: float) -> None:
    draw_whole_hero(draw_island(time, DAY), time)
    draw_each_item_in_turn(time)
    begin_flat()
    draw_title("Quest", MENU_X, 76)
    draw_label("Odd jobs for a brave fox.", MENU_X, 146, align=CENTRE)


def draw_end_scene(game: QuestGame, time: float) -> None:
    if game.won:
        draw_whole_hero(draw_island(time, SUNSET), time, z=0.4 * abs(math.sin(time * 4)))
        draw_each_item_in_turn(time)
        begin_flat()
        draw_confetti(time)
        draw_title("You win!", MENU_X, 56)
    else:
        draw_fallen(draw_island(time, NIGHT))
        begin_flat()
        draw_label("Out of health!", 500, 445, align=CENTRE)
        draw_title("Game over", MENU_X, 56, RED)
