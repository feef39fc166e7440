"""The X-ray of Key Master: the zone behind each door, the solver's route, and collision shapes."""

from functools import partial

import numpy as np
import py5

from lib.locks import Level, zones
from lib.motion import Spot, middle, spot_of, tile_of
from lib.palette import CREAM, GOLD, ICE, INK, MIST, NIGHT, mix
from lib.search import Tile
from lib.solver import Errand
from sketches.common.draw.camera import Camera
from sketches.common.draw.minimap import Colours, Minimap
from sketches.common.draw.solid import draw_icon
from sketches.common.draw.xray import XRay
from sketches.common.play.hero import RADIUS
from sketches.keymaster.levels import KINDS, Kind
from sketches.keymaster.look.hud import mark_pieces
from sketches.keymaster.pilot import remaining_errands, route_for
from sketches.keymaster.rules import KEY_REACH, KeyMaster

VIEW = 13  # tiles each way from the hero that can be in the window


class KeyMasterXRay:
    """Remembers its results, which are too slow to work out again in every frame."""

    def __init__(self) -> None:
        self.level: Level | None = None
        self.behind: dict[Tile, Kind] = {}  # for each tile behind a door, that door's kind
        self.errands: list[Errand] = []
        self.doors_left = 0
        self.whole_maze = Minimap(453, 10, size=287)
        self.tints: Colours = np.zeros(0, np.uint8)

    def draw(self, game: KeyMaster, view: Camera) -> None:
        if (game.level, len(game.closed_doors())) != (self.level, self.doors_left):
            self.level, self.doors_left = game.level, len(game.closed_doors())
            self.behind, self.errands = kinds_of_zones(game.level), remaining_errands(game)
            self.tints = tints_of(game.level, self.behind)
        xray = XRay(partial(view.to_screen, z=0.1))
        self.draw_zones(game, view, xray)
        route = self.route(game)
        xray.line(route, GOLD)
        for tile in filter(game.is_blocked, tiles_around(tile_of(game.player), 1)):
            xray.square(tile, CREAM)
        xray.circle(spot_of(game.player), RADIUS, CREAM)
        for key in game.unused_keys():
            xray.circle(middle(key.home), KEY_REACH, ICE)
        xray.legend(
            [
                ("square", MIST, "Coloured: behind that symbol's door"),
                ("line", GOLD, "The solver's route"),
                ("square", CREAM, "A wall that stops the hero"),
                ("circle", ICE, "Picks up a key"),
            ]
        )
        self.draw_whole_maze(game, xray, route)

    def draw_zones(self, game: KeyMaster, view: Camera, xray: XRay) -> None:
        near = [tile for tile in tiles_around(tile_of(game.player), VIEW) if tile in self.behind]
        tiles = [tile for tile in near if view.sees(*middle(tile), margin=70)]
        for tile in tiles:  # with no symbol between them, P3D draws all of these in one go
            xray.shade(tile, self.behind[tile].colour)
        for tile in tiles:
            if tile[0] % 2 and tile[1] % 2:
                draw_icon(self.behind[tile].symbol, *xray.to_screen(*middle(tile)), 15, INK)

    def draw_whole_maze(self, game: KeyMaster, xray: XRay, route: list[Spot]) -> None:
        if self.whole_maze.draw(self.tints, game.player, fades=False):
            xray.outline([self.whole_maze.place(spot) for spot in route], GOLD)
            py5.flush()  # or P3D would draw the route over the marks
            mark_pieces(self.whole_maze, game, [*game.closed_doors(), *game.unused_keys()])

    def route(self, game: KeyMaster) -> list[Spot]:
        """From the hero to the next key, and on to its door."""
        if not self.errands:
            return []
        errand = self.errands[0]
        if game.held and game.held.home == errand.key:
            return route_for(game, errand.door)
        onwards = errand.path[errand.path.index(errand.key) :]
        return route_for(game, errand.key) + [middle(tile) for tile in onwards]


def kinds_of_zones(level: Level) -> dict[Tile, Kind]:
    zone_of = zones(level)
    kinds = {zone_of[door]: KINDS[letter] for door, letter in level.doors.items()}
    return {tile: kinds[zone] for tile, zone in zone_of.items() if zone and zone in kinds}


def tints_of(level: Level, behind: dict[Tile, Kind]) -> Colours:
    """The colour of each tile on the map of the whole maze."""
    tints = np.where(level.maze.grid[..., None], INK, mix(MIST, NIGHT, 0.55)).astype(np.uint8)
    for tile, kind in behind.items():
        tints[tile] = mix(kind.colour, INK, 0.4)
    return tints


def tiles_around(tile: Tile, reach: int) -> list[Tile]:
    steps = range(-reach, reach + 1)
    return [(tile[0] + down, tile[1] + across) for down in steps for across in steps]
