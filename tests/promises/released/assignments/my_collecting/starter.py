"""My collecting (easy)

Write the two main rules of Collectibles.

clamp(value, low, high)
    Return value if it is from low to high, and otherwise whichever of the two is nearer.
    low is never more than high. This is what keeps a distant dot on the window's border.

collect(dot, player, threshold)
    If the dot is visible, and its straight-line distance from the player is less than the
    threshold, make it invisible and return True. Otherwise change nothing and return False.
    Both have the fields posx and posy. The dot has get_is_visible() and set_is_visible(vis).

"""

from lib.points import CollectiblePoint, PlayerPoint


def clamp(value: float, low: float, high: float) -> float:
    return value  # right only when the value is in range already


def collect(dot: CollectiblePoint, player: PlayerPoint, threshold: float) -> bool:
    return False  # right only when there is nothing to collect
