"""The bot to beat. It explores until it can reach both a key and its door, and then opens it."""

from collections import deque

DIRECTIONS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}

plan = []  # the answers that it will give next
planned_for = None  # what it knew when it made the plan


def choose(view):
    global plan, planned_for
    known = len(view.floor), len(view.walls), view.holding
    if not plan or known != planned_for:
        plan, planned_for = make_plan(view), known
    return plan.pop(0)


def make_plan(view):
    routes = routes_from_hero(view)
    doors = {tile: view.doors[tile] for tile in routes if tile in view.doors}
    for tile, letter in doors.items():  # first choice: open a door with the key that it holds
        if letter == view.holding:
            return routes[tile]
    for tile in routes:  # second choice: fetch the key of a door that it can reach
        if view.keys.get(tile) in doors.values():
            if view.holding:
                return ["drop"]
            return routes[tile] or view.moves[:1]  # if it stands on the key, it must step off
    for tile in routes:  # third choice: go to the nearest tile that it has not seen
        if tile not in view.floor:
            return routes[tile]
    return ["drop"]  # there is nowhere left to go, so the key that it holds is of no use


def routes_from_hero(view):
    """A breadth-first search: the directions that lead to each tile, the nearest tile first."""
    routes = {view.tile: []}
    frontier = deque([view.tile])
    while frontier:
        row, col = frontier.popleft()
        for direction, (down, right) in DIRECTIONS.items():
            beside = row + down, col + right
            if beside not in view.walls and beside not in routes:
                routes[beside] = routes[row, col] + [direction]
                if beside in view.floor and beside not in view.doors:
                    frontier.append(beside)
    return routes
