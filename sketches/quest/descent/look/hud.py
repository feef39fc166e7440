"""What the Descent adds to the display: the minimap, the depth, and monsters' health."""

import py5

from lib.motion import Spot, middle, spot_of, tile_of
from lib.palette import CREAM, GOLD, INK, MIST, RED, VIOLET, mix
from sketches.common.draw.camera import Camera
from sketches.common.draw.flat import CENTRE, RIGHT, SMALL, draw_label, draw_panel, draw_text
from sketches.common.draw.minimap import Minimap, explored
from sketches.common.play.menus import Box
from sketches.quest.descent.boss import Boss
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.look.scene import theme_at
from sketches.quest.descent.rules import Descent
from sketches.quest.look import hud

BOSS_BAR = Box(235, 38, 280, 26)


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
    where = f"Level {game.depth}: {theme_at(game.depth).name}" if level else "Village"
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
