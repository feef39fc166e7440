"""My points (easy)

Finish one parent class and two children.

Point(posx, posy, r, g, b)
    Keeps its five values in fields with those names. Each is 0 if it is left out.
    set(posx, posy, r, g, b) changes all five.

PlayerPoint(posx, posy, r, g, b, finished)
    A Point that also knows whether it has finished the game: False if that is left out.
    get_is_finished() returns the flag, and set_is_finished(fin) changes it.
    set(posx, posy, r, g, b, finished) changes all six.

CollectiblePoint(posx, posy, r, g, b, is_visible)
    A Point that also knows whether it can be seen: True if that is left out.
    get_is_visible() returns the flag, and set_is_visible(vis) changes it.
    set(posx, posy, r, g, b, is_visible) changes all six.

Both children inherit from Point, and their five Point values may be left out too.
Each child's set() must call its parent's set(), and not do the same work again.
Keep each flag private, by starting the name of its field with underscores.
Hint: super().__init__(...) and super().set(...) let the parent do its share of the work.

"""


class Point:
    """A place and a colour."""

    def __init__(self, posx: float = 0, posy: float = 0, r: int = 0, g: int = 0, b: int = 0):
        self.posx = posx
        self.posy = posy
        # The colour is not kept yet, and there is no set().


class PlayerPoint:
    """A Point that also knows whether it has finished the game."""


class CollectiblePoint:
    """A Point that can be seen until it is collected."""
