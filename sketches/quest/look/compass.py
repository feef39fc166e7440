"""An arrow that circles the hero, and points along the shortest way to the quest's next stop."""

import math

import py5

from lib.motion import along, bearing, middle, spot_of, tile_of
from lib.palette import GOLD, INK
from lib.search import Tile
from sketches.common.draw.camera import Camera
from sketches.quest.rules import QuestGame

LOOK_AHEAD = 4  # tiles
ORBIT = 1.15  # tiles from the hero
EASE = 0.2
ARROWHEAD = (0, 1.2), (2.3, 1), (math.pi, 0.3), (-2.3, 1)  # its corners: an angle and a reach


class Compass:
    def __init__(self) -> None:
        self.path: list[Tile] = []
        self.angle = 0.0

    def draw(self, game: QuestGame, view: Camera) -> None:
        hero, here, goal = spot_of(game.player), tile_of(game.player), game.destination()
        if self.path[1:2] == [here]:  # the rest of a shortest way is a shortest way too
            self.path = self.path[1:]
        if not self.path or self.path[0] != here or self.path[-1] != goal:
            self.path = game.area.path(here, goal)
        if len(self.path) <= 2:
            return
        wanted = bearing(hero, middle(self.path[min(LOOK_AHEAD, len(self.path) - 1)]))
        self.angle += math.remainder(wanted - self.angle, math.tau) * EASE
        for colour, size in (INK, 0.36), (GOLD, 0.24):
            centre = along(hero, self.angle, ORBIT)
            py5.fill(*colour)
            with py5.begin_shape():
                for turn, reach in ARROWHEAD:
                    x, y = along(centre, self.angle + turn, size * reach)
                    py5.vertex(*view.to_screen(x, y, z=0.5))
