"""Find where the maze's tiles lie among the boxes, whatever the camera, axes and scale.

Walls can be built in many ways. If the boxes form no clear pattern, nothing is found, and the
checks give the student the benefit of the doubt.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from classroom.testing.drawn import Drawn
from classroom.testing.outlines import Points
from classroom.testing.playing import Play
from lib.motion import tile_of
from lib.search import Grid

from .moves import piece_tiles
from .solids import is_in_window, plain_boxes, sides_of

FEWEST_WALLS = 15  # a smaller pattern may fit a maze by chance
TURNS = [  # the eight ways to turn a pattern round, or over
    np.diag(signs)[order] for signs in product((1, -1), repeat=2) for order in ([0, 1], [1, 0])
]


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
