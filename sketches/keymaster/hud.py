"""Key Master's display: the level, the doors left, the key held and the minimap."""

from lib.motion import spot_of
from lib.palette import GOLD, INK, MIST, WIDTH
from sketches.common.effects import ease_out
from sketches.common.menus import Box
from sketches.common.minimap import Minimap
from sketches.common.pen import CENTRE, LARGE, SMALL, Pen
from sketches.common.stage import Stage
from sketches.keymaster.rules import KeyMaster

BANNER_SECONDS = 2.2


def draw_status(pen: Pen, stage: Stage, game: KeyMaster) -> None:
    pen.panel(Box(10, 10, 196, 94))
    pen.text(f"Level {game.number} of {game.last}", 22, 30, colour=GOLD)
    pen.text(f"Doors left: {len(game.closed_doors())}", 22, 57)
    if game.held:
        kind = game.held.kind
        stage.icon(kind.symbol, 32, 85, 21, kind.colour)
        pen.text(f"{kind.name} key", 50, 84, SMALL)
    else:
        pen.text("No key: find one", 22, 84, SMALL, MIST)


def draw_minimap(minimap: Minimap, stage: Stage, game: KeyMaster) -> None:
    """Doors that have been seen are symbols on squares, and keys are bare symbols."""
    minimap.draw(game.level.maze.grid, game.seen, game.player)
    sketch = minimap.pen.sketch
    for piece in [*game.closed_doors(), *game.unused_keys()]:
        if game.seen[piece.home] and piece is not game.held:
            x, y = minimap.place(spot_of(piece))
            is_door = piece.home in game.doors
            sketch.fill(*(piece.kind.colour if is_door else INK))
            sketch.square(x - 6, y - 6, 12)
            stage.icon(piece.kind.symbol, x, y, 9, INK if is_door else piece.kind.colour)
    minimap.mark_hero(game.player, game.time)


def draw_banner(pen: Pen, game: KeyMaster, place: str) -> None:
    """The name of a new level slides in, and out again."""
    if game.level_time < BANNER_SECONDS:
        shown = ease_out(min(game.level_time, BANNER_SECONDS - game.level_time) / 0.35)
        pen.label(place, WIDTH / 2, -30 + 66 * shown, LARGE, GOLD, CENTRE)
