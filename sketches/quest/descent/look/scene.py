"""How the dungeon and its monsters look."""

import math

import py5

from lib.motion import Spot, along, bearing, distance, middle, spot_of
from lib.palette import CREAM, VIOLET
from sketches.common.draw import solid
from sketches.common.draw.camera import Camera
from sketches.common.draw.motes import draw_flames, draw_motes
from sketches.common.draw.solid import LEAN
from sketches.common.draw.terrain import Landscape
from sketches.quest.descent.look import land
from sketches.quest.descent.look.danger import draw_bolt, draw_signal
from sketches.quest.descent.monsters import SIGHT, Monster
from sketches.quest.descent.rules import Descent
from sketches.quest.descent.shop import entrances
from sketches.quest.look import scene

DUNGEON_DISTANCE = 20  # tiles; the camera stands back below ground, to show what is coming
COVERING = 2  # tiles; a boss this near could hide the hero
FLINCH_SECONDS = 0.12


def theme_at(depth: int) -> Landscape:
    return land.look_at(depth).theme


def viewpoint(game: Descent) -> tuple[Spot, float]:
    """The camera looks at the hero, or in a boss fight between the two."""
    if game.level is None:
        return scene.behind_the_hero(game)
    spot, boss = spot_of(game.player), game.level.boss
    if boss and boss.awake and (gap := distance(game.player, boss)) < SIGHT:
        spot = along(spot, bearing(spot, spot_of(boss)), gap / 2.5)
    return spot, DUNGEON_DISTANCE


def draw_place(game: Descent, view: Camera, calm: bool) -> None:
    """The village with its stairs and shop, or a level of the dungeon with all that lives there."""
    level, look = game.level, land.look_at(game.depth)
    if level is None:
        scene.draw_village(game, view, calm)
        solid.draw_shape(solid.model("stairs down"), middle(entrances().stairs))
        solid.draw_shape(solid.model("shop"), middle(entrances().shop))
        return
    py5.background(*look.theme.sky)
    emitters = land.emitter_tiles(level.lasers)
    solid.draw_land(view, land.dungeon_mesh, level.dungeon, look, emitters)
    draw_motes(view, look.motes, game.time, calm)
    if look.burns:
        draw_flames(land.flame_places(level.dungeon, emitters), game.time, calm)
    solid.draw_shape(solid.model("stairs up"), middle(level.dungeon.stairs_up))
    solid.draw_shape(solid.model("stairs down"), middle(level.dungeon.stairs_down))
    for monster in level.monsters:
        if monster.attack:
            draw_signal(level, monster, monster.attack)
    if game.portal_is_open:
        solid.draw_shadow(middle(level.portal), 1.4 + 0.2 * math.sin(game.time * 4), VIOLET)
        solid.draw_shape(solid.model("portal", VIOLET), middle(level.portal), lean=LEAN)
    for drop in level.drops:
        if view.sees(*spot_of(drop)):
            scene.draw_supply(drop, game.time)
    for monster in level.monsters:
        if view.sees(*spot_of(monster), margin=70):
            draw_monster(monster, game.time)
    for bolt in level.bolts:
        draw_bolt(bolt, game.time)
    if level.boss and distance(level.boss, game.player) < COVERING and game.player.health > 0:
        draw_hero_in_front(game, view)


def draw_hero_in_front(game: Descent, view: Camera) -> None:
    """A boss must not hide the hero. Shrunk towards the eye, it looks the same but is nearer."""
    with py5.push_matrix():
        py5.translate(*view.eye)
        py5.scale(0.85)
        py5.translate(*(-each for each in view.eye))
        solid.draw_whole_hero(game.player, game.time)


def draw_monster(monster: Monster, time: float) -> None:
    spot = spot_of(monster)
    tint = CREAM if time - monster.hit_at < FLINCH_SECONDS else monster.colour
    if monster.attack:  # it grows and leans back
        z, size, lean = 0.05, 1.15, 2 * LEAN
    elif monster.awake:
        z, size, lean = 0.14 * abs(math.sin(time * monster.speed * 3)), 1.0, LEAN
    else:
        z, size, lean = 0.0, 0.95 + 0.03 * math.sin(time * 2 + monster.posx), LEAN
    solid.draw_shadow(spot, 1.4 * monster.radius, CREAM)  # pale, to stand out in the dark
    solid.draw_shape(solid.model(monster.model, tint), spot, z, monster.angle, size, lean)
