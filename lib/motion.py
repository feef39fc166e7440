"""Moving a round body among square walls.

A Spot is (x, y): x grows to the east and y to the south. The Tile (row, col) covers
x from col to col + 1, and y from row to row + 1.
"""

import math
from collections.abc import Callable

from lib.points import Point

__all__ = ["Spot", "clamp", "distance", "middle", "slide", "spot_of", "tile_at", "tile_of"]

Tile = tuple[int, int]  # as in search.py, which a hand-out with this file must not need
Spot = tuple[float, float]
Blocked = Callable[[Tile], bool]  # says whether a tile is in the way

LONGEST_MOVE = 0.2  # tiles; less than any body's radius, so that no move jumps a wall
CORNER_REACH = 0.45  # tiles; a body that misses an opening by less is guided into it


def middle(tile: Tile) -> Spot:
    row, col = tile
    return col + 0.5, row + 0.5


def tile_at(x: float, y: float) -> Tile:
    return math.floor(y), math.floor(x)


def spot_of(point: Point) -> Spot:
    return point.posx, point.posy


def tile_of(point: Point) -> Tile:
    return tile_at(point.posx, point.posy)


def distance(first: Point, second: Point) -> float:
    return math.hypot(second.posx - first.posx, second.posy - first.posy)


def clamp(value: float, low: float, high: float) -> float:
    """The number from low to high that is nearest to value."""
    if value < low:
        return low
    return high if value > high else value


def nearest_spot(tile: Tile, x: float, y: float) -> Spot:
    """The spot of the tile that is nearest to (x, y)."""
    row, col = tile
    return clamp(x, col, col + 1), clamp(y, row, row + 1)


def slide(blocked: Blocked, start: Spot, dx: float, dy: float, radius: float) -> Spot:
    """Where a body ends up when it tries to move by (dx, dy), sliding along what it meets."""
    x, y = start
    moves = math.ceil(math.hypot(dx, dy) / LONGEST_MOVE)
    for _ in range(moves):
        x, y = push_out(blocked, x + dx / moves, y + dy / moves, radius)
    return x, y


def push_out(blocked: Blocked, x: float, y: float, radius: float) -> Spot:
    """Move a body straight away from every wall that it overlaps."""
    row, col = tile_at(x, y)
    near_row = row + (1 if y - row > 0.5 else -1)
    near_col = col + (1 if x - col > 0.5 else -1)
    # The diagonal tile comes last, or its corner would stop a body sliding along a flat wall.
    for tile in (row, near_col), (near_row, col), (near_row, near_col):
        if blocked(tile):
            wall_x, wall_y = nearest_spot(tile, x, y)
            gap = math.hypot(x - wall_x, y - wall_y)
            if 0 < gap < radius:
                x = wall_x + (x - wall_x) * radius / gap
                y = wall_y + (y - wall_y) * radius / gap
    return x, y


def round_corner(blocked: Blocked, spot: Spot, dx: int, dy: int, radius: float) -> Spot:
    """The direction to take for (dx, dy): bent towards an opening that would just be missed."""
    if dx and dy:
        return dx, dy
    x, y = spot
    ahead_x, ahead_y = x + dx * (radius + 0.05), y + dy * (radius + 0.05)
    for side_x, side_y in (dy, dx), (-dy, -dx):  # the two ways at right angles to (dx, dy)
        far_shoulder = tile_at(ahead_x - side_x * radius, ahead_y - side_y * radius)
        opening = tile_at(ahead_x + side_x * CORNER_REACH, ahead_y + side_y * CORNER_REACH)
        beside = tile_at(x + side_x * CORNER_REACH, y + side_y * CORNER_REACH)
        if blocked(far_shoulder) and not blocked(opening) and not blocked(beside):
            return dx + side_x, dy + side_y
    return dx, dy


def bearing(start: Spot, end: Spot) -> float:
    """The angle from start to end: radians, clockwise from east."""
    return math.atan2(end[1] - start[1], end[0] - start[0])


def along(start: Spot, angle: float, length: float) -> Spot:
    return start[0] + math.cos(angle) * length, start[1] + math.sin(angle) * length


def free_length(blocked: Blocked, start: Spot, angle: float, limit: float) -> float:
    """How far a ray gets before the first wall, going from one grid line to the next."""
    dx, dy = math.cos(angle), math.sin(angle)
    row, col = tile_at(*start)
    length = 0.0
    while length < limit and not blocked((row, col)):
        to_next_col = (col + (1 if dx > 0 else 0) - start[0]) / dx if dx else math.inf
        to_next_row = (row + (1 if dy > 0 else 0) - start[1]) / dy if dy else math.inf
        if to_next_col < to_next_row:
            col += 1 if dx > 0 else -1
        else:
            row += 1 if dy > 0 else -1
        length = min(to_next_col, to_next_row)
    return min(length, limit)


def can_see(blocked: Blocked, start: Spot, end: Spot) -> bool:
    length = math.dist(start, end)
    return free_length(blocked, start, bearing(start, end), length) >= length
