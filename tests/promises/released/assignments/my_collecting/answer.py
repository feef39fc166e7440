"""My collecting. A model solution."""

import math

from lib.points import CollectiblePoint, PlayerPoint


def clamp(value: float, low: float, high: float) -> float:
    if value < low:
        return low
    if value > high:
        return high
    return value


def collect(dot: CollectiblePoint, player: PlayerPoint, threshold: float) -> bool:
    distance = math.hypot(dot.posx - player.posx, dot.posy - player.posy)
    if dot.get_is_visible() and distance < threshold:
        dot.set_is_visible(False)
        return True
    return False
