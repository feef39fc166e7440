"""A bot that keeps its right hand on the wall. Can you make it better?

It ignores the keys and doors that it has seen, so it walks much too far.
"""

CLOCKWISE = ["up", "right", "down", "left"]


def choose(view):
    ahead = CLOCKWISE.index(view.facing)
    for turn in 1, 0, -1, 2:  # to its right, straight on, to its left, and back
        direction = CLOCKWISE[(ahead + turn) % 4]
        if direction in view.moves:
            return direction
    return "drop"
