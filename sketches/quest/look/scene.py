"""How Quest's village, supplies and items look."""

import math
from collections.abc import Callable
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import py5

from lib.motion import Spot, bearing, spot_of
from lib.palette import BLUE, BRICK, INK, LEAF, PINE, PINK, VIOLET, WOOD, mix
from lib.quests import Quest
from sketches.common.backstage.options import exit_on_mistake
from sketches.common.backstage.window import remembered
from sketches.common.draw import terrain
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import Mesh, join, merged
from sketches.common.draw.models import MODELS, load_models
from sketches.common.draw.mote_kinds import PETALS
from sketches.common.draw.motes import draw_motes
from sketches.common.draw.solid import LEAN, draw_land, draw_shadow, draw_shape, model
from sketches.common.draw.terrain import WALL_HEIGHT, Landscape, copies, paint, some_of
from sketches.common.play.game import do_nothing
from sketches.common.play.hero import FACING_US, Hero
from sketches.quest.look import hud, places, xray
from sketches.quest.look.places import beside
from sketches.quest.rules import QuestGame
from sketches.quest.world.adventurer import Supply
from sketches.quest.world.village import LOCATION_NAMES, MASONRY, OPEN, village_map

MEADOW = Landscape("The Village", (84, 176, 226), (136, 200, 108), (140, 136, 164), (186, 184, 204))
ROAD, PAVING = (244, 220, 168), (226, 214, 204)
ROOFS = BRICK, BLUE, VIOLET, PINE
FEW_PETALS = PETALS._replace(number=24)
VIEW_DISTANCE = 17  # tiles
ITEM_LEAN = math.radians(30)
ANY_ITEM = "item chest"  # for an item that has no model of its own
MODELS_NEEDED = [ANY_ITEM, "health", "ammo", "gold", *places.MODELS_NEEDED]


class Look(NamedTuple):
    """The functions that draw a mode. The village and the Descent each have their own."""

    viewpoint: Callable[[Any], tuple[Spot, float]]  # viewpoint(game): where to look, how far off
    draw_place: Callable[[Any, Camera, bool], None]  # draw_place(game, view, calm)
    draw_xray: Callable[[Any, Camera], None]
    things_to_see: Callable[[Any], list[tuple[Spot, float]]]  # no panel may hide these
    draw_more_display: Callable[[Any, Camera], None] = do_nothing


@exit_on_mistake()
def read_data(sketch_file: str, more_models: list[str]) -> None:
    """Read the models and the village now, so that a mistake in them is found at once."""
    load_models(sketch_file, MODELS_NEEDED + more_models)
    village_map()


def new_camera() -> Camera:
    return Camera()


@remembered()  # it is slow to build, and the Descent keeps coming back to it
def village_mesh() -> Mesh:
    village = village_map()
    symbols = village.symbols.copy()
    props = []
    for number in LOCATION_NAMES:
        props += places.flat_meshes(village, number)
        for tile, name in places.furnish(village, number).items():
            props.append(places.standing_mesh(name, tile))
            symbols[tile] = ","  # the thing stands on paving, instead of a wall or a pillar
    masonry = np.isin(symbols, MASONRY)
    colours = paint(masonry, MEADOW)
    for marks, floor in (":@WG", ROAD), (",I" + "".join(LOCATION_NAMES), PAVING):
        tiles = np.isin(symbols, list(marks))
        colours[tiles] = paint(masonry, MEADOW._replace(floor=floor))[tiles]
    built = masonry | np.isin(symbols, places.PAVED)
    for number, (floor, wall) in places.COLOURS.items():
        tiles = built & beside(places.floor_of(village, number))
        theme = MEADOW._replace(floor=floor, wall=mix(wall, INK, 0.15), cap=wall)
        colours[tiles] = paint(masonry, theme)[tiles]
    # Where nobody can walk up to them, half of the trees and bushes are enough.
    rows, cols = np.indices(symbols.shape)
    grown = beside(np.isin(village.symbols, OPEN)) | ((rows + cols) % 2 == 0)
    trees, leafy = grown & (symbols == "T"), (rows + cols // 2) % 2 == 0
    props += [
        copies("tree", LEAF, np.argwhere(trees & leafy)),
        copies("pine", PINE, np.argwhere(trees & ~leafy)),
        copies("bush", PINE, np.argwhere(grown & (symbols == "B"))),
        copies("pillar", LEAF, np.argwhere(symbols == "I")),
        copies("well", LEAF, np.argwhere(symbols == "W")),
        copies("altar", LEAF, np.argwhere(np.isin(symbols, list(LOCATION_NAMES)))),
        copies("flower", PINK, some_of(symbols == ".", 0.1)),
        copies("tuft", PINE, some_of(masonry, 0.15), WALL_HEIGHT),
    ]
    for (row, col), roof in zip(village.tiles_marked("H"), cycle(ROOFS)):
        props.append(copies("house", roof, np.array([(row + 0.5, col + 1)])))
    land = terrain.terrain_mesh(masonry, colours, [merged(join(props))])
    land.colours[land.corners[..., 2].min(axis=1) < -1, :, :3] = WOOD  # the cliff above the sea
    return terrain.without_covered_floor(land, symbols.shape)


def behind_the_hero(game: QuestGame) -> tuple[Spot, float]:
    return spot_of(game.player), VIEW_DISTANCE


def draw_village(game: QuestGame, view: Camera, calm: bool) -> None:
    """The land and the quest giver."""
    py5.background(*MEADOW.sky)
    draw_land(view, village_mesh)
    draw_motes(view, FEW_PETALS, game.time, calm)
    if view.sees(*spot_of(game.giver)):
        draw_giver(spot_of(game.giver), game.player, game.time)


VILLAGE_LOOK = Look(behind_the_hero, draw_village, xray.draw_xray, hud.things_to_see)


def draw_giver(spot: Spot, hero: Hero, time: float) -> None:
    towards_hero = bearing(spot, spot_of(hero))
    angle = FACING_US - 0.7 * math.cos(towards_hero)  # it watches, but never turns its back
    draw_shadow(spot, 0.75)
    draw_shape(model("giver"), spot, 0.04 + 0.03 * math.sin(time * 2), angle, lean=LEAN)


def draw_supply(supply: Supply, time: float) -> None:
    if supply.get_is_visible():
        draw_floating(supply.kind, spot_of(supply), time)


def draw_floating(name: str, spot: Spot, time: float, size: float = 1) -> None:
    """A model that bobs and turns. It slows down whenever it faces the camera."""
    turn = time * 2 - 0.45 * math.sin(time * 4)
    z = 0.34 + 0.08 * math.sin(time * 3)
    draw_shape(model(name), spot, z, FACING_US + turn, size, ITEM_LEAN)


def item_model(quest: Quest) -> str:
    name = f"item {quest.item.casefold()}"
    return name if name in MODELS else ANY_ITEM


def draw_fallen(hero: Hero) -> None:
    """Draw the model lying flat on its side."""
    draw_shadow((hero.posx, hero.posy - 0.4), 0.8)
    draw_shape(model("hero", (hero.r, hero.g, hero.b)), spot_of(hero), z=0.35, angle=0, lean=1.35)
