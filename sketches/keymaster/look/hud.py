"""Key Master's display: the level, the clock, the key held, and the minimap or the X-ray."""

from functools import partial

import numpy as np
import py5

from lib.locks import Level, zones
from lib.motion import Spot, middle, spot_of, tile_of
from lib.palette import CREAM, GOLD, ICE, INK, MIST, NIGHT, mix
from lib.search import Tile
from lib.solver import Errand
from sketches.common.draw import flat
from sketches.common.draw.camera import Camera
from sketches.common.draw.flat import LARGE, RIGHT, SMALL, Text
from sketches.common.draw.layout import layout
from sketches.common.draw.minimap import Colours, Minimap, explored
from sketches.common.draw.solid import draw_icon
from sketches.common.draw.xray import XRay
from sketches.common.play.clock import minutes_and_seconds
from sketches.common.play.hero import RADIUS
from sketches.common.play.menus import Box, Button
from sketches.common.session import Session
from sketches.common.window_size import WIDTH
from sketches.keymaster.levels import KINDS, Kind
from sketches.keymaster.pilot import remaining_errands, route_for
from sketches.keymaster.rules import KEY_REACH, KeyMaster, Piece

BANNER_SECONDS = 2.2
MINIMAP = Minimap(576, 10, size=164)  # level 5 has 41 tiles a side, so each gets 4 pixels
LARGE_MAP = Minimap(453, 10, size=287)  # and here 7

VIEW = 13  # tiles each way from the hero that can be in the window


def keep_pieces_in_sight(game: KeyMaster, view: Camera) -> None:
    """Panels fade over the hero, and over what it is looking for: a key, or its key's door."""
    if game.held:
        goals = [door for door in game.closed_doors() if door.kind == game.held.kind]
    else:
        goals = game.unused_keys()
    layout.keep_in_sight(view.to_screen(each.posx, each.posy) for each in [game.player, *goals])


def new_game_button(session: Session) -> Button:
    return Button("New Game", session.new_game, Box(534, 467, 98, 26))


def draw_status(game: KeyMaster) -> None:
    level = Text(f"Level {game.number} of {game.last}", 8, 14, colour=GOLD)
    doors = Text(f"Doors left: {len(game.closed_doors())}", 128, 14)
    flat.draw_card(Box(6, 6, 316, 28), level, doors)
    flat.draw_text(minutes_and_seconds(game.time), 314, 20, align=RIGHT)  # this changes often
    if game.held:
        kind = game.held.kind
        words = f"{kind.name} key"
        box = Box(6, 38, flat.width_of(words, SMALL) + 42, 28)
        if flat.draw_card(box, Text(words, 33, 14, SMALL)):
            draw_icon(kind.symbol, 23, 52, 19, kind.colour)


def draw_minimap(game: KeyMaster, large: bool) -> None:
    minimap = LARGE_MAP if large else MINIMAP
    if minimap.draw(explored(game.level.maze.grid, game.seen), game.player, fades=not large):
        pieces = [*game.closed_doors(), *game.unused_keys()]
        mark_pieces(minimap, game, [piece for piece in pieces if game.seen[piece.home]])


def mark_pieces(minimap: Minimap, game: KeyMaster, pieces: list[Piece]) -> None:
    """Doors are symbols on squares, and keys are bare symbols."""
    for piece in pieces:
        if piece is not game.held:
            x, y = minimap.place(spot_of(piece))
            is_door = piece.home in game.doors
            py5.fill(*(piece.kind.colour if is_door else INK))
            py5.square(x - 7, y - 7, 14)
            draw_icon(piece.kind.symbol, x, y, 11, INK if is_door else piece.kind.colour)
    minimap.mark_hero(game.player, game.time)


def draw_banner(game: KeyMaster, place: str) -> None:
    """The name of a new level is shown for a moment."""
    if game.level_time < BANNER_SECONDS:
        flat.add_tag(place, WIDTH / 2, 70, GOLD, LARGE)


class KeyMasterXRay:
    """Shows the zone behind each door, the solver's route, and the shapes that collide.

    It remembers its results, which are too slow to work out again in every frame.
    """

    def __init__(self) -> None:
        self.level: Level | None = None
        self.behind: dict[Tile, Kind] = {}  # for each tile behind a door, that door's kind
        self.errands: list[Errand] = []
        self.doors_left = 0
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
        if LARGE_MAP.draw(self.tints, game.player, fades=False):
            xray.outline([LARGE_MAP.place(spot) for spot in route], GOLD)
            py5.flush()  # or P3D would draw the route over the marks
            mark_pieces(LARGE_MAP, game, [*game.closed_doors(), *game.unused_keys()])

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
