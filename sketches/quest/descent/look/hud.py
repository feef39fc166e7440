"""What the Descent adds to the display: the minimap, the depth, monsters' health and the X-ray."""

import math

import py5

from lib.motion import Spot, along, distance, free_length, middle, spot_of, tile_of
from lib.palette import CREAM, GOLD, GREEN, ICE, INK, MIST, RED, VIOLET, mix
from sketches.common.draw.camera import Camera
from sketches.common.draw.flat import CENTRE, RIGHT, SMALL, draw_label, draw_panel, draw_text
from sketches.common.draw.minimap import Minimap, explored
from sketches.common.draw.xray import LegendRow
from sketches.common.play.menus import Box
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.look.land import decor_at
from sketches.quest.descent.monsters import SIGHT, Boss, Monster
from sketches.quest.descent.rules import STEP_ON, Descent
from sketches.quest.look import hud
from sketches.quest.look.xray import LEGEND, draw_outlines

BOSS_BAR = Box(235, 38, 280, 26)

RAYS = 48
MONSTER_LEGEND: list[LegendRow] = [
    ("circle", GREEN, "What a sleeping monster sees"),
    ("line", GOLD, "A hunting monster's path"),
]


def things_to_see(game: Descent) -> list[tuple[Spot, float]]:
    """As in the village, and also the monsters, their attacks and the portal."""
    things = hud.things_to_see(game)
    if level := game.level:
        things += [(spot_of(monster), monster.radius) for monster in level.monsters]
        attacks = [monster.attack for monster in level.monsters if monster.attack]
        things += [(attack.centre, attack.radius) for attack in attacks]
        things += [(spot_of(bolt), 0.2) for bolt in level.bolts]
        things += [(middle(level.portal), 0.6)] if game.portal_is_open else []
    return things


def draw_dungeon_hud(game: Descent, view: Camera, minimap: Minimap, saving: bool) -> None:
    level = game.level
    where = f"Level {game.depth}: {decor_at(game.depth).theme.name}" if level else "Village"
    caption = where if saving else f"{where} (not saved)"
    draw_label(caption, 700, 336 if level else 450, SMALL, MIST, RIGHT)
    if level is None:
        return
    for monster in level.monsters:
        if isinstance(monster, Boss):
            if monster.awake:
                draw_boss_bar(monster)
        elif monster.health < monster.max_health:
            place = view.to_screen(*spot_of(monster), z=1.2 + monster.radius)
            hud.draw_meter(place, monster.health / monster.max_health, RED)
    draw_map(minimap, game, level)


def draw_boss_bar(boss: Boss) -> None:
    x, y, width, height = BOSS_BAR
    strength = draw_panel(BOSS_BAR)
    py5.fill(*mix(RED, INK, 0.25), 255 * strength)
    py5.rect(x + 4, y + 3, (width - 8) * boss.health / boss.max_health, height - 6)
    draw_text(boss.name, *BOSS_BAR.centre, SMALL, CREAM, CENTRE)


def draw_map(minimap: Minimap, game: Descent, level: DungeonLevel) -> None:
    """Stairs are triangles that point up or down. The item and the portal are squares."""
    seen = game.seen[game.depth]
    if not minimap.draw(explored(level.walls, seen), game.player):
        return
    for tile, tip in zip(level.stairs, (-5, 5), strict=True):
        if seen[tile]:
            x, y = minimap.place(middle(tile))
            py5.fill(*INK)
            py5.triangle(x - 5, y - tip, x + 5, y - tip, x, y + tip)
    marks = [(level.portal, VIOLET)] if game.portal_is_open else []
    marks += [(tile_of(game.item), GOLD)] if game.item.get_is_visible() else []
    for tile, colour in marks:
        if seen[tile]:
            x, y = minimap.place(middle(tile))
            for paint, half in (INK, 5), (colour, 3):
                py5.fill(*paint)
                py5.square(x - half, y - half, 2 * half)
    minimap.mark_hero(game.player, game.time)


def draw_dungeon_xray(game: Descent, view: Camera) -> None:
    """As in the village, and also the stairs' triggers, and monsters' sight and paths."""
    xray = draw_outlines(game, view)
    for tile in game.doorways():
        xray.circle(middle(tile), STEP_ON, ICE)
    for monster in game.level.monsters if game.level else []:
        if distance(monster, game.player) < 1.5 * SIGHT:
            spot = spot_of(monster)
            if monster.awake:
                xray.line([spot, *(monster.route or [spot_of(game.player)])], GOLD)
            else:
                xray.line(field_of_view(game, spot), GREEN)
            xray.note(doing(monster), (monster.posx, monster.posy - 1), GOLD)
    xray.legend(LEGEND + MONSTER_LEGEND)


def field_of_view(game: Descent, spot: Spot) -> list[Spot]:
    """The outline of all that can be seen from the spot."""
    angles = [math.tau * ray / RAYS for ray in range(RAYS + 1)]
    return [
        along(spot, angle, free_length(game.area.is_blocked, spot, angle, SIGHT))
        for angle in angles
    ]


def doing(monster: Monster) -> str:
    if monster.busy_for > 0:
        return f"{'attacks in' if monster.attack else 'rests'} {monster.busy_for:.1f} s"
    return "hunts" if monster.awake else "sleeps"
