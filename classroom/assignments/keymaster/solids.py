"""Find the walls and the things in the maze, whatever the camera, axes and scale.

Walls can be built in many ways. If the boxes form no clear pattern, no plan of them is found, and
the checks give the student the benefit of the doubt.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from classroom.homework import WrongAnswerError
from classroom.testing.drawn import Bounds, Drawn
from classroom.testing.playing import Play
from lib.motion import middle, spot_of, tile_of
from lib.search import Grid, Tile

from .moves import Piece, colour_of, piece_tiles, pieces_of, put_beside, put_player, tile_before

Points = NDArray[np.float64]  # one to a row
Colour = tuple[int, int, int]
ODD_COLOUR = 251, 3, 249  # one that nothing else in the sketch is likely to have

FEWEST_WALLS = 15  # a smaller pattern may fit a maze by chance
TURNS = [  # the eight ways to turn a pattern round, or over
    np.diag(signs)[order] for signs in product((1, -1), repeat=2) for order in ([0, 1], [1, 0])
]

MOST_PARTS_ALIKE = 12  # any more boxes of one size and colour are walls or floor
TURN_FRAMES = 20  # for a creature that turns gradually

SETTLE_FRAMES = 15  # for a key that shrinks or follows gradually


def solids(play: Play) -> list[Drawn]:
    return play.shapes("box", "sphere")


def coloured(play: Play, colour: Colour) -> list[Drawn]:
    return [solid for solid in solids(play) if solid.fill == colour]


def plain_boxes(play: Play) -> list[Drawn]:
    """The boxes that have the colour of no door, key or creature."""
    taken = set(map(colour_of, [*pieces_of(play), play["player"]])) | {ODD_COLOUR}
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
    if not (body := find_body(play)):
        raise WrongAnswerError("No box or sphere is filled with the player's colour, r, g and b.")
    return body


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


class Lattice(NamedTuple):
    """The rows and columns in which some boxes stand."""

    sample: Drawn  # one of the boxes
    axes: Points  # 2×3: turns a move in the world into a move in tiles
    layers: list[Points]  # the tiles, counted from the sample's, that are filled at each height


class Plan(NamedTuple):
    """One way in which the boxes match the maze."""

    sample: Drawn
    axes: Points
    spot: Points  # the sample's (x, y) in the maze
    walls: set[tuple[int, int]]  # the tiles that have a box

    def spot_of(self, thing: Drawn) -> Points:
        """The (x, y) in the maze at which a thing is drawn."""
        return np.asarray(self.spot + self.axes @ np.subtract(thing.world, self.sample.world))

    def is_upright(self, play: Play) -> bool:
        """Whether x goes to the right on the screen, and y goes down it or towards us."""
        view = self.sample.view[:, :3] @ np.linalg.pinv(self.axes)
        right, down = view[:2] - np.outer([play.width / 2, play.height / 2], view[3])
        return bool(right[0] > abs(right[1]) / 2 and (down[1] > 1 or view[3, 1] < -1e-3))


def typical_box(play: Play, boxes: list[Drawn]) -> Drawn | None:
    """One of middling size. Those that look larger count for more, in case there is a small map."""
    seen = [box for box in boxes if is_in_window(play, box)]
    seen.sort(key=lambda box: sorted(sides_of(box))[1])
    areas = np.cumsum([min(box.box.width * box.box.height, 10_000) for box in seen])
    return seen[np.searchsorted(areas, areas[-1] / 2)] if seen else None


def find_lattice(play: Play) -> Lattice | None:
    boxes = plain_boxes(play)
    sample = typical_box(play, boxes)
    if not sample or abs(np.linalg.det(sample.matrix)) < 1e-9:
        return None
    # Measure along the sample's own sides, and then put the height last.
    axes = np.linalg.inv(sample.matrix[:3, :3])
    corners = np.array([box.world_corners for box in boxes if (box.view == sample.view).all()])
    corners = (corners - sample.world) @ axes.T
    order = np.argsort(-np.median(abs(corners.mean(axis=1)), axis=0))
    middles, sides = corners.mean(axis=1)[:, order], np.ptp(corners, axis=1)[:, order]
    side = np.ptp(sample.outline, axis=0)[order[:2]].min()
    is_wall = (sides[:, :2].max(axis=1) > 0.6 * side) & (sides[:, :2].min(axis=1) < 6 * side)
    middles, sides = middles[is_wall], sides[is_wall]
    gaps = [gap[gap > side / 2] for gap in np.diff(np.sort(middles[:, :2].T))]
    if min(map(len, gaps)) < 4:
        return None
    pitch = np.array([*map(np.median, gaps), 1])
    middles, sides = middles / pitch, sides / pitch
    if np.mean(abs(middles - middles.round())[:, :2] < 0.1) < 0.9:
        return None
    heights = np.quantile(middles[:, 2], [0.1, 0.3, 0.5, 0.7, 0.9], method="nearest")
    cuts = {tuple(abs(middles[:, 2] - height) < sides[:, 2] * 0.49) for height in heights}
    layers = [tiles_under(middles[list(cut), :2], sides[list(cut), :2]) for cut in sorted(cuts)]
    return Lattice(sample, (axes[order].T / pitch).T[:2], [*filter(is_like_a_maze, layers)])


def tiles_under(middles: Points, sides: Points) -> Points:
    """One long box may stand for a whole row of walls."""
    reach = (sides / 2 - 0.45).clip(0)
    firsts, lasts = ((middles + way * reach).round().astype(int) for way in (-1, 1))
    tiles = {
        tile
        for first, last in zip(firsts, lasts, strict=True)
        for tile in product(*map(range, first, last + 1))
    }
    return np.array(sorted(tiles))


def as_grid(tiles: Points) -> Grid:
    grid = np.zeros(np.ptp(tiles, axis=0).astype(int) + 1, bool)
    grid[tuple((tiles - tiles.min(axis=0)).T)] = True
    return grid


def is_like_a_maze(tiles: Points) -> bool:
    """Walls join up in both directions, and are one tile thick."""
    if len(tiles) < FEWEST_WALLS:
        return False
    grid = as_grid(tiles)
    down, across = grid[1:] & grid[:-1], grid[:, 1:] & grid[:, :-1]
    blocks = down[:, 1:] & down[:, :-1]
    return bool(min(down.sum(), across.sum()) > len(tiles) / 6 > 2 * blocks.sum())


def fits(lattice: Lattice, tiles: Points, is_empty: Grid) -> Iterator[Plan]:
    """Each way to lay these tiles on the maze, so that hardly any is on an empty one."""
    for turn in TURNS:
        turned = tiles @ turn.T
        pattern = as_grid(turned)
        if max(pattern.shape) <= len(is_empty):
            clashes = (sliding_window_view(is_empty, pattern.shape) & pattern).sum(axis=(2, 3))
            for shift in np.argwhere(clashes <= len(tiles) // 50) - turned.min(axis=0):
                walls = {(row, col) for row, col in (turned + shift).tolist()}
                yield Plan(lattice.sample, (turn @ lattice.axes)[::-1], shift[::-1] + 0.5, walls)


def find_plans(play: Play) -> list[Plan] | None:
    """Every way in which the walls match the maze. None means that we cannot tell."""
    lattice, grid = find_lattice(play), play["maze"].grid
    if not lattice:
        return None
    is_empty = ~grid
    for row, col in [*piece_tiles(play), tile_of(play["player"])]:
        is_empty[row % len(grid), col % len(grid)] = False  # a door's frame, or a hat, is no wall
    layers = [tiles for tiles in lattice.layers if np.ptp(tiles, axis=0).max() < len(grid)]
    for tiles in sorted(layers, key=len, reverse=True):
        if plans := list(fits(lattice, tiles, is_empty)):
            return plans
    others = len(plain_boxes(play)) - max(map(len, layers), default=0)
    if others > 2 * FEWEST_WALLS:  # then these may be the floor, and the others the walls
        layers = [tiles for tiles in layers if not any(fits(lattice, tiles, grid))]
    return [] if layers else None


def upright_plans(play: Play) -> list[Plan]:
    """Wrong walls lose their marks in one check. No other check measures from them."""
    return [plan for plan in find_plans(play) or [] if plan.is_upright(play)]


def slip_of(plans: list[Plan], parts: list[Drawn], spot: ArrayLike) -> Points:
    """How far in x and y a thing's nearest part, or its middle, is drawn from its spot."""
    slips: list[Points] = []
    for plan in plans:
        each = [plan.spot_of(part) - np.asarray(spot) for part in parts]
        near = [slip for slip in each if abs(slip).max() < 0.9]
        slips += [*each, np.mean(near, axis=0)] if near else each
    return min(slips, key=lambda slip: slip @ slip, default=np.zeros(2))


def is_small(slip: Points) -> bool:
    """A door may stand at one edge of its tile, but not on its corner."""
    return bool(abs(slip).min() < 0.4 and abs(slip).max() < 0.75)


def is_centred(plan: Plan, parts: list[Drawn], spot: Points) -> bool:
    """Whether the middle of one part, or of all the parts together, is on the spot."""
    corners = np.array([part.world_corners for part in parts]) - plan.sample.world
    slips = plan.spot + corners @ plan.axes.T - spot
    gaps = abs(slips.mean(axis=1)).max(axis=1)
    near = slips[gaps < 1.5].reshape(-1, 2)  # the others are the door's
    return bool(gaps.min() < 0.1 or (near.size and abs(near.min(0) + near.max(0)).max() / 2 < 0.4))


def slip_of_creature(play: Play, plans: list[Plan]) -> Points:
    return slip_of(plans, coloured(play, colour_of(play["player"])), spot_of(play["player"]))


def shift_of_walls(play: Play, plans: list[Plan]) -> Points:
    """If the creature and a door miss their places alike, it is the walls that are out of place."""
    slip = slip_of_creature(play, plans)
    for door in play["doors"]:
        parts = coloured(play, colour_of(door))
        if parts and abs(slip_of(plans, parts, spot_of(door) + slip)).max() < 0.25:
            return -slip
    return np.zeros(2)


def parts_of(play: Play, door: Piece) -> list[float]:
    """The lengths of what is drawn in a door's colour, on its tile."""
    parts = coloured(play, colour_of(door))
    plans = upright_plans(play) if parts else []
    near = [part for part in parts if plans and is_small(slip_of(plans, [part], spot_of(door)))]
    return sorted(round(length(part), 2) for part in near)


def look_from(play: Play, tile: Tile, key: Piece) -> list[float]:
    """The lengths of all that is drawn in a key's colour, the longest first."""
    put_player(play, tile)
    play.frames(SETTLE_FRAMES)
    return sorted(map(length, coloured(play, colour_of(key))), reverse=True)


def can_see_creature(play: Play, arrow: str) -> bool:
    """Give it another colour, and see whether the picture changes."""
    put_player(play, tile_before(play, arrow, is_wall=False))
    play.frames()
    before, body = play.pixels(), body_of_creature(play)
    if body.fill != ODD_COLOUR or (body.stroke and body.name == "sphere"):
        return True  # we cannot tell: a sphere's outlines may cover all of its colour
    return has_changed(before, play.pixels(), coloured(play, ODD_COLOUR))


def can_see_piece(play: Play, piece: Piece) -> bool:
    """Move it for one frame, and see whether the picture changes where it was."""
    home = row, col = tile_of(piece)
    put_beside(play, piece)
    parts = coloured(play, colour_of(piece))
    before = play.pixels()
    piece.home = row, col + (3 if col < len(play["maze"].grid) / 2 else -3)
    piece.posx, piece.posy = middle(piece.home)
    play.frames()
    now = [part.world for part in coloured(play, colour_of(piece))]
    moved = [part for part in parts if part.world not in now]
    piece.home, (piece.posx, piece.posy) = home, middle(home)
    if not moved:  # it may be drawn from a list that load_level() made
        return len(parts) > 1
    return has_changed(before, play.pixels(), moved)


def parts_while_walking(
    play: Play, arrow: str
) -> tuple[Drawn, dict[tuple[Colour | None, int], Points]]:
    """The body, and where each small solid near it is, measured from the body's middle."""
    tile = tile_before(play, arrow, is_wall=False)
    put_player(play, tile)
    play.press(arrow)
    for _ in range(TURN_FRAMES):
        play.frames()
        put_player(play, tile)  # so that it never comes to a wall
    body = body_of_creature(play)
    everything, reach = solids(play), 2 * length(body)
    alike = Counter((solid.fill, solid.args) for solid in everything)
    seen: Counter[Colour | None] = Counter()
    parts = {}
    for solid in everything:
        is_rare = alike[solid.fill, solid.args] <= MOST_PARTS_ALIKE
        if is_rare and math.dist(solid.world, body.world) < reach:
            seen[solid.fill] += 1
            parts[solid.fill, seen[solid.fill]] = np.subtract(solid.world, body.world)
    play.release(arrow)
    return body, parts


def on_screen(body: Drawn, direction: Points) -> Points:
    """How a direction in the world looks from the camera: (right, down), in pixels."""
    start, end = body.to_screen([body.world, body.world + direction])
    return np.asarray(end - start)


def comes_towards_us(body: Drawn, swing: Points, forward: Points) -> bool:
    is_square = abs(swing @ forward) < 0.5 * math.hypot(*swing) * math.hypot(*forward)
    is_lower, is_nearer = on_screen(body, forward)[1] > 0, body.view[3, :3] @ forward < -1e-3
    return bool(
        is_square and math.hypot(*forward) > math.hypot(*swing) / 5 and (is_lower or is_nearer)
    )
