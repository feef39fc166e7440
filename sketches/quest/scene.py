"""How Quest's village, traps, supplies and items look."""

import math
from collections.abc import Container
from itertools import cycle

import numpy as np

from lib.motion import Spot, along, bearing, distance, spot_of
from lib.palette import (
    BLUE,
    BRICK,
    CREAM,
    GOLD,
    LEAF,
    PINE,
    PINK,
    RED,
    SLATE,
    VIOLET,
    Colour,
)
from lib.quests import Quest
from sketches.common.hero import FACING_US, Hero
from sketches.common.mesh import Mesh
from sketches.common.stage import LEAN, Stage
from sketches.common.terrain import (
    SEEN_SIDES,
    WALL_HEIGHT,
    Theme,
    copies,
    paint,
    some_of,
    terrain_mesh,
)
from sketches.quest.lasers import Laser
from sketches.quest.rules import QuestGame
from sketches.quest.supplies import COLOURS, Pad, Supply
from sketches.quest.village import LOCATION_NAMES, MAP, MASONRY, tiles_marked

MEADOW = Theme("The Village", (44, 110, 88), (136, 200, 108), (140, 136, 164), (186, 184, 204))
ROAD, PAVING = (244, 220, 168), (226, 214, 204)
ROOFS = BRICK, BLUE, VIOLET, PINE
BEAM_HEIGHT = 0.32  # tiles
GLIMPSE_SECONDS = 0.5  # that a hidden beam shows after it has hurt
ITEM_LEAN = math.radians(30)


def village_mesh(stage: Stage) -> Mesh:
    masonry = np.isin(MAP, MASONRY)
    colours = paint(masonry, MEADOW)
    for symbols, floor in (":@WG", ROAD), (",I" + "".join(LOCATION_NAMES), PAVING):
        tiles = np.isin(MAP, list(symbols))
        colours[tiles] = paint(masonry, MEADOW._replace(floor=floor))[tiles]

    def mesh(name: str, tint: Colour = LEAF) -> Mesh:
        return stage.models[name].mesh(tint, SEEN_SIDES)

    trees = np.argwhere(MAP == "T")
    props = [
        copies(mesh("tree"), trees[trees.sum(axis=1) % 2 == 0]),
        copies(mesh("pine", PINE), trees[trees.sum(axis=1) % 2 == 1]),
        copies(mesh("bush", PINE), np.argwhere(MAP == "B")),
        copies(mesh("pillar"), np.argwhere(MAP == "I")),
        copies(mesh("well"), np.argwhere(MAP == "W")),
        copies(mesh("altar"), np.argwhere(np.isin(MAP, list(LOCATION_NAMES)))),
        copies(mesh("flower", PINK), some_of(MAP == ".", 0.1)),
        copies(mesh("tuft", PINE), some_of(masonry, 0.15), WALL_HEIGHT),
    ]
    for (row, col), roof in zip(tiles_marked("H"), cycle(ROOFS)):
        props.append(mesh("house", roof).moved(col + 1.5, row + 1))
    return terrain_mesh(masonry, colours, props)


def draw_village(stage: Stage, game: QuestGame, time: float) -> None:
    stage.sketch.background(*MEADOW.sky)
    stage.terrain("village", lambda: village_mesh(stage))
    spot = spot_of(game.giver)
    towards_hero = bearing(spot, spot_of(game.player))
    angle = FACING_US - 0.7 * math.cos(towards_hero)  # watches the hero, but never turns its back
    stage.shadow(spot, 0.75)
    stage.model("giver", spot, z=0.04 + 0.03 * math.sin(time * 2), angle=angle, lean=LEAN)


def draw_laser(stage: Stage, laser: Laser, time: float, beams_shown: bool) -> None:
    base = along(spot_of(laser), laser.angle, -0.2)
    stage.model("emitter", base, angle=laser.angle, size=1.15, tint=RED if laser.is_on else SLATE)
    if laser.is_on and (beams_shown or time - laser.hit_at < GLIMPSE_SECONDS):
        stage.rod(spot_of(laser), laser.end, BEAM_HEIGHT, 0.13, RED)
        stage.rod(spot_of(laser), laser.end, BEAM_HEIGHT + 0.06, 0.04, CREAM)


def draw_pad(stage: Stage, pad: Pad, time: float) -> None:
    stage.model("pad", spot_of(pad), tint=COLOURS[pad.kind])
    draw_supply(stage, pad, time)


def draw_supply(stage: Stage, supply: Supply, time: float) -> None:
    if supply.get_is_visible():
        draw_floating(stage, supply.kind, spot_of(supply), time)


def draw_floating(stage: Stage, name: str, spot: Spot, time: float, size: float = 1) -> None:
    """A model that bobs and turns, lingering whenever it faces the camera."""
    turn = time * 2 - 0.45 * math.sin(time * 4)
    z = 0.34 + 0.08 * math.sin(time * 3)
    stage.model(name, spot, z, FACING_US + turn, size, ITEM_LEAN)


def item_model(models: Container[str], quest: Quest) -> str:
    name = f"item {quest.item.casefold()}"
    return name if name in models else "item chest"


def draw_item(stage: Stage, game: QuestGame) -> None:
    if game.quest is None:
        return
    name = item_model(stage.models, game.quest)
    if game.carrying:
        z = 1.3 + 0.05 * math.sin(game.time * 6)
        stage.model(name, (game.player.posx, game.player.posy - 0.25), z, size=0.9, lean=ITEM_LEAN)
    elif game.item.get_is_visible():
        stage.shadow(spot_of(game.item), 1.1, GOLD, z=0.17)
        draw_floating(stage, name, spot_of(game.item), game.time, size=1.3)


def draw_fallen(stage: Stage, hero: Hero) -> None:
    """Flat on its back."""
    stage.shadow((hero.posx, hero.posy - 0.4), 0.8)
    stage.model("hero", spot_of(hero), z=0.35, lean=1.35, tint=(hero.r, hero.g, hero.b))


def draw_adventurer(stage: Stage, game: QuestGame) -> None:
    hero = game.player
    if hero.health == 0:
        draw_fallen(stage, hero)
        return
    stage.hero(hero, game.time)
    stage.model("blaster", hero.beside(right=0.42, ahead=0.2), z=0.35, angle=hero.angle)
    for shot in game.shots:
        tail = along(spot_of(shot), shot.angle, -min(0.6, distance(hero, shot)))
        stage.rod(tail, spot_of(shot), 0.45, 0.16, BLUE)
