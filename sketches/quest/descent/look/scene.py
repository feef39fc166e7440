"""How the dungeon and its monsters look, and the marks that show where an attack will land.

Each mark has a pale line beside a dark one, so it shows on any floor, even without colour.
"""

import math
from collections.abc import Iterator

import numpy as np
import py5

from lib.motion import Spot, along, bearing, distance, free_length, middle, spot_of
from lib.palette import CREAM, INK, RED, VIOLET, Colour
from lib.seeds import Seed
from sketches.common.backstage.window import remembered
from sketches.common.draw import solid
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import Array, Mesh, join
from sketches.common.draw.motes import draw_flames, draw_motes
from sketches.common.draw.solid import LEAN, draw_shadow, draw_shape, kept_shape, model
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.look import land
from sketches.quest.descent.monsters import SIGHT, Attack, Bolt, Monster
from sketches.quest.descent.rules import Descent
from sketches.quest.descent.shop import entrances
from sketches.quest.look import scene
from sketches.quest.world.village import village_map

DUNGEON_DISTANCE = 20  # tiles; the camera stands back below ground, to show what is coming
COVERING = 2  # tiles; a boss this near could hide the hero
NEAR_A_WAY_OUT = 6  # tiles
FLINCH_SECONDS = 0.12

SIGNAL_LENGTH = 2.6  # tiles of a bolt's path that are shown before it flies
ARROW_GAP = 0.55  # tiles between the arrows along that path
MARK_HEIGHT = 0.03  # tiles above the floor
LAYER = 0.004  # tiles between two colours that lie one on the other
BOLT_HEIGHT = 0.3  # tiles
PIECES = 24  # in a ring
STRIPES = 7  # across a blow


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
    level, decor = game.level, land.decor_at(game.depth)
    get_next_level_ready(game)
    if level is None:
        scene.draw_village(game, view, calm)
        draw_shape(model("stairs down"), middle(entrances().stairs))
        draw_shape(model("shop"), middle(entrances().shop))
        return
    py5.background(*decor.theme.sky)
    emitters = land.emitter_tiles(level.lasers)
    solid.draw_land(view, land.dungeon_mesh, level.dungeon, decor, emitters)
    draw_motes(view, decor.motes, game.time, calm)
    if decor.burns:
        draw_flames(land.flame_places(level.dungeon, emitters), game.time, calm)
    draw_shape(model("stairs up"), middle(level.dungeon.stairs_up))
    draw_shape(model("stairs down"), middle(level.dungeon.stairs_down))
    for monster in level.monsters:
        if monster.attack:
            draw_signal(level, monster, monster.attack)
    if game.portal_is_open:
        draw_shadow(middle(level.portal), 1.4 + 0.2 * math.sin(game.time * 4), VIOLET)
        draw_shape(model("portal", VIOLET), middle(level.portal), lean=LEAN)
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


def get_next_level_ready(game: Descent) -> None:
    """As the hero nears a way out, each frame builds a little of what lies beyond it."""
    scene.village_mesh()  # it takes too long for one frame of play, so the first frame makes it
    beyond = [game.depth - 1, game.depth + 1, 0] if game.level else [game.nearest_depth_to_quest()]
    gaps = [math.dist(spot_of(game.player), middle(tile)) for tile in game.doorways()]
    gap, depth = min(zip(gaps, beyond, strict=False))
    if gap < NEAR_A_WAY_OUT or game.player.health == 0:
        next(building(game.seed, depth if game.player.health else 0, game.depth), None)


@remembered(1)
def building(seed: Seed, depth: int, came_from: int) -> Iterator[None]:
    """Each yield ends one frame's share of the work."""
    if depth == 0:
        ahead, walls = solid.land_of(scene.village_mesh), village_map().symbols
        arrival = entrances().stairs
    else:
        level = DungeonLevel(seed, depth)
        yield
        emitters = land.emitter_tiles(level.lasers)
        ahead = solid.land_of(land.dungeon_mesh, level.dungeon, land.decor_at(depth), emitters)
        walls, arrival = level.walls, level.stairs[came_from > depth]
    yield
    view = Camera.following(middle(arrival), walls, DUNGEON_DISTANCE)
    yield from solid.prepare(ahead.shapes_in(view))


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
    draw_shadow(spot, 1.4 * monster.radius, CREAM)  # pale, to stand out in the dark
    draw_shape(model(monster.model, tint), spot, z, monster.angle, size, lean)


def flat(quads: Array, colour: Colour, layer: int = 0) -> Mesh:
    """Level faces of one colour. Each quad is four (x, y) corners."""
    corners = np.insert(quads.astype(float), 2, layer * LAYER, axis=-1)
    return Mesh(corners, np.tile([*colour, 255], (len(quads), 4, 1)))


def ring(inner: float, outer: float, colour: Colour, layer: int = 2) -> Mesh:
    angles = (np.arange(PIECES)[:, None] + [0, 1, 1, 0]) * math.tau / PIECES
    reach = np.array([inner, inner, outer, outer])
    return flat(np.stack([np.cos(angles) * reach, np.sin(angles) * reach], axis=-1), colour, layer)


def stripes(below: float, above: float, colour: Colour) -> Mesh:
    """Slanting bands that fill a circle. Each reaches from `below` to `above` its middle line."""
    y = np.linspace(-0.8, 0.8, STRIPES)[:, None] + np.array([below, below, above, above])
    x = np.sqrt(0.9**2 - y**2) * [-1, 1, 1, -1]
    return flat(np.stack([x + y, y - x], axis=-1) / math.sqrt(2), colour)


def blow_mesh() -> Mesh:
    """A striped circle of radius 1, with a pale rim between two dark ones."""
    rim = ring(0.85, 0.89, INK), ring(0.89, 0.96, CREAM), ring(0.96, 1, INK)
    return join([stripes(-0.05, 0.03, RED), stripes(0.03, 0.055, CREAM), *rim])


def arrow_mesh() -> Mesh:
    """A pale and red arrowhead with a dark edge. Like a model, it points south."""
    edge = np.array([(0, 0.24), (0.25, -0.01), (0.25, -0.36), (0, -0.12)])
    band = np.array([(0, 0.17), (0.2, -0.03), (0.2, -0.14), (0, 0.06)])
    mirror = np.array([[(1, 1)], [(-1, 1)]])
    bands = flat(band * mirror, CREAM, layer=1), flat(band * mirror - (0, 0.11), RED, layer=1)
    return join([flat(edge * mirror, INK), *bands])


def halo_mesh() -> Mesh:
    """Two rings of radius 1: a pale one inside a dark one."""
    return join([ring(0.66, 0.86, CREAM, layer=3), ring(0.86, 1, INK, layer=3)])


def countdown_mesh() -> Mesh:
    return join([ring(0.8, 0.94, RED, layer=1), ring(0.94, 1, CREAM, layer=1)])


def draw_signal(level: DungeonLevel, monster: Monster, attack: Attack) -> None:
    """Mark where the attack will land. The ring and the arrows grow as the moment nears."""
    progress = 1 - max(0, monster.busy_for) / monster.wind_up
    if attack.radius:
        draw_shape(kept_shape(blow_mesh), attack.centre, MARK_HEIGHT, size=attack.radius)
        draw_shape(
            kept_shape(countdown_mesh), attack.centre, MARK_HEIGHT, size=attack.radius * progress
        )
    for angle in attack.bolts:
        length = free_length(level.is_blocked, attack.centre, angle, SIGNAL_LENGTH)
        for gap in np.arange(length, monster.radius, -ARROW_GAP).tolist():
            size = 1.1 if gap < length * progress else 0.75
            draw_shape(
                kept_shape(arrow_mesh), along(attack.centre, angle, gap), MARK_HEIGHT, angle, size
            )


def draw_bolt(bolt: Bolt, time: float) -> None:
    draw_shape(kept_shape(halo_mesh), spot_of(bolt), BOLT_HEIGHT + 0.1, size=0.36)
    draw_shape(model("bolt", RED), spot_of(bolt), BOLT_HEIGHT, angle=time * 9)
