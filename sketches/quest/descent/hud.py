"""What the Descent adds to the display: the minimap, the depth, and monsters' health."""

from lib.motion import middle, spot_of, tile_of
from lib.palette import GOLD, INK, MIST, NIGHT, RED, VIOLET, WIDTH
from sketches.common.menus import Box
from sketches.common.minimap import Minimap
from sketches.common.overlays import BOTTOM_LINE
from sketches.common.pen import CENTRE, RIGHT, SMALL, Pen
from sketches.common.stage import Stage
from sketches.quest.descent.boss import Boss
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.rules import Descent
from sketches.quest.descent.scene import theme_at
from sketches.quest.hud import draw_meter

BOSS_BAR = Box(215, 412, 320, 44)


def draw_dungeon_hud(minimap: Minimap, stage: Stage, game: Descent, saving: bool) -> None:
    pen, level = minimap.pen, game.level
    where = f"Level {game.depth}: {theme_at(game.depth).name}" if level else "Village"
    caption = where if saving else f"{where} (not saved)"
    pen.label(caption, WIDTH - 92, BOTTOM_LINE, SMALL, MIST, RIGHT)
    if level is None:
        return
    for monster in level.monsters:
        if isinstance(monster, Boss):
            if monster.awake:
                draw_boss_bar(pen, monster)
        elif monster.health < monster.max_health:
            place = stage.camera.to_screen(*spot_of(monster), z=1.2 + monster.radius)
            draw_meter(pen, place, monster.health / monster.max_health, RED)
    draw_map(minimap, game, level)


def draw_boss_bar(pen: Pen, boss: Boss) -> None:
    x, y, width, _ = BOSS_BAR
    pen.panel(BOSS_BAR)
    pen.text(boss.name, x + width / 2, y + 13, SMALL, GOLD, CENTRE)
    for colour, share in (NIGHT, 1), (RED, boss.health / boss.max_health):
        pen.sketch.fill(*colour)
        pen.sketch.rect(x + 10, y + 26, (width - 20) * share, 10)


def draw_map(minimap: Minimap, game: Descent, level: DungeonLevel) -> None:
    """Stairs are triangles that point up or down. The item and the portal are squares."""
    sketch, seen = minimap.pen.sketch, game.seen[game.depth]
    minimap.draw(level.walls, seen, game.player)
    for tile, tip in zip(level.stairs, (-5, 5), strict=True):
        if seen[tile]:
            x, y = minimap.place(middle(tile))
            sketch.fill(*INK)
            sketch.triangle(x - 5, y - tip, x + 5, y - tip, x, y + tip)
    marks = [(level.portal, VIOLET)] if game.portal_is_open else []
    marks += [(tile_of(game.item), GOLD)] if game.item.get_is_visible() else []
    for tile, colour in marks:
        if seen[tile]:
            x, y = minimap.place(middle(tile))
            for paint, half in (INK, 5), (colour, 3):
                sketch.fill(*paint)
                sketch.square(x - half, y - half, 2 * half)
    minimap.mark_hero(game.player, game.time)
