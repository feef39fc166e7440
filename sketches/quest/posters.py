"""The pictures behind Quest's main menu and its last screen."""

import math

from lib.motion import spot_of
from lib.palette import INK, RED
from sketches.common.camera import Camera
from sketches.common.effects import draw_confetti
from sketches.common.hero import FACING_US, Hero
from sketches.common.menus import MENU_X
from sketches.common.pen import CENTRE, Pen
from sketches.common.stage import Stage
from sketches.quest.hud import draw_statistics
from sketches.quest.rules import QuestGame
from sketches.quest.scene import draw_fallen, draw_floating, draw_village

SECONDS_PER_ITEM = math.pi  # one full turn of it


def draw_square(stage: Stage, game: QuestGame, time: float, hop: float, fallen: bool) -> None:
    """The village square from close by: the giver, the hero, and each item in turn."""
    x, y = spot_of(game.giver)
    drift = 0.12 * math.sin(time * 0.4)
    stage.begin(Camera(x - 1.8 + drift, y - 0.7, distance=9.5, pitch=math.radians(36)))
    draw_village(stage, game, time)
    hero = Hero((x - 1.25, y + 0.9))
    hero.angle = FACING_US - 0.3 + 0.15 * math.sin(time)
    if fallen:
        draw_fallen(stage, hero)
        return
    stage.hero(hero, time, z=hop * abs(math.sin(time * 4)))
    items = [name for name in stage.models if name.startswith("item ")]
    item = items[int(time / SECONDS_PER_ITEM + 0.25) % len(items)]
    stage.shadow((x + 0.7, y + 1.5), 0.55)
    draw_floating(stage, item, (x + 0.7, y + 1.5), time)


def draw_start_scene(stage: Stage, pen: Pen, game: QuestGame, time: float) -> None:
    draw_square(stage, game, time, hop=0, fallen=False)
    pen.begin()
    pen.title("Quest", MENU_X, 76)
    pen.label("Odd jobs for a brave fox.", MENU_X, 146, align=CENTRE)


def draw_end_scene(stage: Stage, pen: Pen, game: QuestGame, time: float) -> None:
    draw_square(stage, game, time, hop=0.3, fallen=not game.won)
    pen.begin()
    if game.won:
        draw_confetti(pen, time)
        pen.title("You win!", MENU_X, 56)
    else:
        pen.veil(INK, 110)
        pen.label("Out of health!", 470, 390, align=CENTRE)
        pen.title("Game over", MENU_X, 56, RED)
    draw_statistics(pen, game, MENU_X, 102, width=220)
