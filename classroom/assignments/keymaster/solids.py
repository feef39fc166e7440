"""Find things among the boxes and spheres on the screen, whatever the camera, axes and scale."""

import numpy as np

from classroom.homework import expect
from classroom.testing.drawn import Box, Colour, Drawn
from classroom.testing.playing import Play

from .moves import Piece, colour_of

ODD_COLOUR = 251, 3, 249  # one that nothing else in the sketch is likely to have


def solids(play: Play) -> list[Drawn]:
    return play.shapes("box", "sphere")


def coloured(play: Play, colour: Colour) -> list[Drawn]:
    return [solid for solid in solids(play) if solid.fill == colour]


def length(solid: Drawn) -> float:
    """Its longest side in the world, however it is turned."""
    stretch = np.linalg.norm(solid.matrix[:3, :3], axis=0)
    return float(max(stretch * np.ptp(solid.outline, axis=0)))


def is_in_window(play: Play, thing: Drawn) -> bool:
    return Box(0, 0, play.width, play.height).contains(*thing.screen)


def find_body(play: Play) -> Drawn | None:
    """Run a frame with the player in an odd colour, and return the largest solid that has it."""
    player = play["player"]
    own = colour_of(player)
    player.r, player.g, player.b = ODD_COLOUR
    play.frames()
    player.r, player.g, player.b = own
    return max(coloured(play, ODD_COLOUR) or coloured(play, own), key=length, default=None)


def body_of_creature(play: Play) -> Drawn:
    body = find_body(play)
    expect(body, "No box or sphere is filled with the player's colour: its r, g and b.")
    assert body
    return body


def lengths_in_colour_of(play: Play, piece: Piece) -> list[float]:
    return sorted(map(length, coloured(play, colour_of(piece))), reverse=True)


def change_of_size(before: list[float], after: list[float]) -> float:
    """By what factor a key grew. The lengths include those of its door, which stay the same."""
    unmatched, factors = after.copy(), []
    for old in before:
        same = [new for new in unmatched if 0.9 < new / old < 1.1]
        choices, wanted = (same, old) if same else (unmatched, old / 2)
        new = min(choices, key=lambda new: abs(new - wanted), default=0)
        if choices:
            unmatched.remove(new)
        if not same:
            factors.append(new / old)
    return float(np.median(factors or [1]))
