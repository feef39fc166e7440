"""The pictures behind Key Master's start and end menus."""

import math

from lib.locks import Level
from lib.motion import middle
from sketches.common.camera import Camera
from sketches.common.clock import minutes_and_seconds
from sketches.common.effects import draw_confetti
from sketches.common.hero import FACING_US, Hero
from sketches.common.menus import MENU_X
from sketches.common.pen import CENTRE, Pen
from sketches.common.stage import Stage
from sketches.keymaster.rules import KINDS, KeyMaster, Piece
from sketches.keymaster.scene import THEMES, draw_door, draw_key, draw_maze

GARDEN = Level.parse("""
    #######################
    #.....#.....#.....#...#
    #.###.#.###.#.###.#.#.#
    #.#...#.#.......#...#.#
    #.#.###.#.#####.#####.#
    #.#.....#.....#.....#.#
    #.#######.###.#####.#.#
    #.......#...#.#.#...#.#
    #######.###A#B#C#.###.#
    #.......#.......#.....#
    #.#####.#.......#####.#
    #.#........a@c........#
    #.#.###.#....b..#.###.#
    #...#...####.####...#.#
    ###.#.###.......###.#.#
    #######################
""")
HALL = Level.parse("""
    #######################
    #.....#.....#.....#...#
    #.###.#.###.#.###.#.#.#
    #.#...#.#.......#...#.#
    #.#.###.#.#####.#####.#
    #.#.....#.....#.....#.#
    #.#######.###.#####.#.#
    #.......#.......#...#.#
    #######...........###.#
    #.....................#
    #.#####...........###.#
    #.#.........@.........#
    #.#.###...........###.#
    #...#...#.......#...#.#
    ###.#.###.......###.aA#
    #######################
""")
PODIUM_HEIGHT = 0.5  # tiles


def pose_hero(stage: Stage, level: Level, time: float) -> Hero:
    """Put the camera close to the start, leaving room on the left for the menu."""
    hero = Hero(middle(level.start))
    hero.angle = FACING_US + 0.25 + 0.2 * math.sin(time * 0.9)
    drift = 0.12 * math.sin(time * 0.4)
    stage.begin(
        Camera(hero.posx - 1.3 + drift, hero.posy - 1.1, distance=8.5, pitch=math.radians(39))
    )
    return hero


def draw_start_scene(stage: Stage, pen: Pen, time: float) -> None:
    stage.sketch.background(*THEMES[0].sky)
    hero = pose_hero(stage, GARDEN, time)
    draw_maze(stage, GARDEN, THEMES[0])
    for tile, letter in GARDEN.doors.items():
        draw_door(stage, Piece(tile, letter))
    for letter, (dx, dy) in {"a": (-1.1, 0.2), "b": (1.1, 0.5), "c": (1.3, -1.1)}.items():
        spot, kind = (hero.posx + dx, hero.posy + dy), KINDS[letter]
        stage.shadow(spot, 0.5, kind.colour)
        draw_key(stage, kind, spot, 0.15 + 0.06 * math.sin(time * 3 + ord(letter)), FACING_US, 0.65)
    stage.hero(hero, time)
    pen.begin()
    pen.title("Key Master", MENU_X + 14, 96)
    pen.label("Find the keys. Open the doors.", MENU_X, 172, align=CENTRE)


def draw_end_scene(stage: Stage, pen: Pen, game: KeyMaster, time: float) -> None:
    stage.sketch.background(*THEMES[-1].sky)
    hero = pose_hero(stage, HALL, time)
    draw_maze(stage, HALL, THEMES[-1])
    stage.model("podium", (hero.posx, hero.posy))
    stage.hero(hero, time, z=PODIUM_HEIGHT + 0.35 * abs(math.sin(time * 4)))
    for index, kind in enumerate(KINDS.values()):
        angle = time * 0.6 + index * math.tau / len(KINDS)
        spot = hero.posx + 1.35 * math.cos(angle), hero.posy + 1.6 * math.sin(angle)
        stage.shadow(spot, 0.6, kind.colour)
        draw_key(stage, kind, spot, 0.25, FACING_US, 0.6)
    pen.begin()
    draw_confetti(pen, time)
    pen.title("You win!", MENU_X, 130)
    pen.label("Every door is open.", MENU_X, 215, align=CENTRE)
    pen.label(f"Time: {minutes_and_seconds(game.time)}", MENU_X, 258, align=CENTRE)
