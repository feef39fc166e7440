"""What the Descent adds to the X-ray: the stairs' triggers, and monsters' sight and paths."""

import math

from lib.motion import Spot, along, distance, free_length, middle, spot_of
from lib.palette import GOLD, GREEN, ICE
from sketches.common.draw.camera import Camera
from sketches.common.draw.xray import LegendRow
from sketches.quest.descent.monsters import SIGHT, Monster
from sketches.quest.descent.rules import STEP_ON, Descent
from sketches.quest.look.xray import LEGEND, draw_outlines

RAYS = 48
MONSTER_LEGEND: list[LegendRow] = [
    ("circle", GREEN, "What a sleeping monster sees"),
    ("line", GOLD, "A hunting monster's path"),
]


def draw_dungeon_xray(game: Descent, view: Camera) -> None:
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
