"""How the autopilots turn a route into presses of the arrow keys."""

import math

from lib.motion import Spot, spot_of
from lib.points import Point


def follow(point: Point, route: list[Spot], slack: float) -> tuple[int, int]:
    """The dx and dy towards the first spot of the route, removing the spots already reached."""
    while route and math.dist(spot_of(point), route[0]) < 3 * slack:
        del route[0]
    x, y = route[0] if route else spot_of(point)
    return arrow(x - point.posx, slack), arrow(y - point.posy, slack)


def arrow(gap: float, slack: float) -> int:
    if abs(gap) <= slack:
        return 0
    return 1 if gap > 0 else -1
