"""The pictures behind Key Master's start and end menus."""

import math
from pathlib import Path

import py5

from lib.locks import Level
from lib.motion import middle
from sketches.common.draw import solid
from sketches.common.draw.camera import UPRIGHT, Camera
from sketches.common.draw.effects import draw_confetti
from sketches.common.draw.flat import CENTRE, begin_flat, draw_label, draw_title
from sketches.common.play.hero import FACING_US, Hero
from sketches.common.play.menus import MENU_X
from sketches.keymaster.levels import KINDS, THEMES, Theme
from sketches.keymaster.look.island import floor_colour
from sketches.keymaster.look.scene import KEY_LEAN, door_shape, draw_maze, key_shape
from sketches.keymaster.options import load_map

START_ROOM = load_map(Path(__file__).parents[1] / "data/start_scene.txt")
END_ROOM = load_map(Path(__file__).parents[1] / "data/end_scene.txt")
PODIUM_HEIGHT = 0.5  # tiles


def draw_room(level: Level, theme: Theme, time: float, calm: bool) -> Hero:
    """Look at the start from close by, with room on the left for the menu. Return a hero there."""
    hero = Hero(middle(level.start))
    hero.angle = FACING_US + 0.25 + 0.2 * math.sin(time * 0.9)
    drift = 0.12 * math.sin(time * 0.4)
    view = Camera(hero.posx - 2.1 + drift, hero.posy - 1.2, distance=12, pitch=math.radians(36))
    py5.background(*floor_colour(theme))
    solid.begin_solid()
    py5.camera(*view.eye, *view.target, *UPRIGHT)
    draw_maze(view, level.maze, theme, time, calm)
    return hero


def draw_start_scene(time: float, calm: bool) -> None:
    hero = draw_room(START_ROOM, THEMES[0], time, calm)
    for tile, letter in START_ROOM.doors.items():
        solid.draw_shape(door_shape(KINDS[letter]), middle(tile))
    for letter, (dx, dy) in {"a": (-1.3, -0.1), "b": (1.1, 0.3), "c": (1.7, -0.8)}.items():
        spot, kind = (hero.posx + dx, hero.posy + dy), KINDS[letter]
        solid.draw_shadow(spot, 0.5, kind.colour)
        bob = 0.06 * math.sin(time * 3 + ord(letter))
        solid.draw_shape(key_shape(kind), spot, 0.15 + bob, size=0.65, lean=KEY_LEAN)
    solid.draw_whole_hero(hero, time)
    begin_flat()
    draw_title("Key Master", MENU_X + 14, 96)
    draw_label("Find the keys. Open the doors.", MENU_X, 172, align=CENTRE)


def draw_end_scene(time: float, calm: bool) -> None:
    hero = draw_room(END_ROOM, THEMES[-1], time, calm)
    solid.draw_shape(solid.model("podium"), (hero.posx, hero.posy))
    solid.draw_whole_hero(hero, time, z=PODIUM_HEIGHT + 0.35 * abs(math.sin(time * 4)))
    for index, kind in enumerate(KINDS.values()):
        angle = time * 0.6 + index * math.tau / len(KINDS)
        spot = hero.posx + 1.35 * math.cos(angle), hero.posy + 1.6 * math.sin(angle)
        solid.draw_shadow(spot, 0.6, kind.colour)
        solid.draw_shape(key_shape(kind), spot, 0.25, size=0.6, lean=KEY_LEAN)
    begin_flat()
    draw_confetti(time)
    draw_title("You win!", MENU_X, 56)
