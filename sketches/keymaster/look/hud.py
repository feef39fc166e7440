"""Key Master's display: the level, the doors left, the clock, the key held and the minimap."""

import py5

from lib.motion import spot_of
from lib.palette import GOLD, INK
from sketches.common.draw import flat
from sketches.common.draw.camera import Camera
from sketches.common.draw.flat import LARGE, RIGHT, SMALL, Text
from sketches.common.draw.layout import layout
from sketches.common.draw.minimap import Minimap, explored
from sketches.common.draw.solid import draw_icon
from sketches.common.play.clock import minutes_and_seconds
from sketches.common.play.menus import Box, Button
from sketches.common.play.session import Session
from sketches.common.window_size import WIDTH
from sketches.keymaster.rules import KeyMaster, Piece

BANNER_SECONDS = 2.2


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


def draw_minimap(minimap: Minimap, game: KeyMaster) -> None:
    if minimap.draw(explored(game.level.maze.grid, game.seen), game.player):
        pieces = [*game.closed_doors(), *game.unused_keys()]
        mark_pieces(minimap, game, [piece for piece in pieces if game.seen[piece.home]])


def mark_pieces(minimap: Minimap, game: KeyMaster, pieces: list[Piece]) -> None:
    """Doors are symbols on squares, and keys are bare symbols."""
    for piece in pieces:
        if piece is not game.held:
            x, y = minimap.place(spot_of(piece))
            is_door = piece.home in game.doors
            py5.fill(*(piece.kind.colour if is_door else INK))
            py5.square(x - 6, y - 6, 12)
            draw_icon(piece.kind.symbol, x, y, 9, INK if is_door else piece.kind.colour)
    minimap.mark_hero(game.player, game.time)


def draw_banner(game: KeyMaster, place: str) -> None:
    """The name of a new level is shown for a moment."""
    if game.level_time < BANNER_SECONDS:
        flat.add_tag(place, WIDTH / 2, 70, GOLD, LARGE)
