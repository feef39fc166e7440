"""Find things among the boxes and spheres on the screen, whatever the camera, axes and scale."""

import numpy as np
from numpy.typing import NDArray

from classroom.homework import expect
from classroom.testing.drawn import Bounds, Colour, Drawn
from classroom.testing.outlines import Points
from classroom.testing.playing import Play

from .moves import Piece, colour_of

ODD_COLOUR = 251, 3, 249  # one that nothing else in the sketch is likely to have


def solids(play: Play) -> list[Drawn]:
    return play.shapes("box", "sphere")


def coloured(play: Play, colour: Colour) -> list[Drawn]:
    return [solid for solid in solids(play) if solid.fill == colour]


def plain_boxes(play: Play) -> list[Drawn]:
    """The boxes that have the colour of no door, key or creature."""
    taken = set(map(colour_of, [*play["doors"], *play["keys"], play["player"]])) | {ODD_COLOUR}
    return [box for box in play.shapes("box") if box.fill not in taken]


def sides_of(solid: Drawn) -> Points:
    """Its sides in the world, however it is turned."""
    return np.asarray(np.linalg.norm(solid.matrix[:3, :3], axis=0) * np.ptp(solid.outline, axis=0))


def length(solid: Drawn) -> float:
    return float(max(sides_of(solid)))


def has_fat_outlines(solid: Drawn) -> bool:
    """scale() makes outlines wider too."""
    pixels = solid.weight * np.cbrt(abs(np.linalg.det(solid.matrix)))
    return bool(solid.stroke and pixels > max(10, solid.box.width / 2))


def is_in_window(play: Play, thing: Drawn, margin: float = 0) -> bool:
    return Bounds(0, 0, play.width, play.height).contains(*thing.screen, margin)


def pixels_of(thing: Drawn) -> tuple[slice, slice]:
    left, top, right, bottom = (max(0, round(edge)) for edge in thing.box)
    return slice(top, bottom + 1), slice(left, right + 1)


def has_changed(before: NDArray[np.uint8], after: NDArray[np.uint8], things: list[Drawn]) -> bool:
    """Whether two pictures differ where one of these things is."""
    parts = map(pixels_of, things)
    return any((abs(before[part].astype(int) - after[part]) > 8).sum() > 3 for part in parts)


def is_blank(play: Play) -> bool:
    """Whether the window is all one colour, apart from buttons, doors, keys and the creature."""
    is_maze, walls = np.ones((play.height, play.width), bool), set(plain_boxes(play))
    for thing in play.drawn if walls else []:
        if thing not in walls and thing.box.width * thing.box.height < is_maze.size / 4:
            is_maze[pixels_of(thing)] = False
    colours = play.pixels()[::3, ::3][is_maze[::3, ::3]]
    return bool((abs(colours - np.median(colours, axis=0)) > 8).any(axis=1).mean() < 0.005)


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
