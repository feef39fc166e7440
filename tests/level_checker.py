"""Judge a Key Master level from its text alone.

This shares no code with lib, and uses the slow and obvious method wherever lib uses a clever
one, so that a mistake there is unlikely to be repeated here.
"""

from collections.abc import Iterable

Tile = tuple[int, int]
Tiles = dict[Tile, str]

KEYS, DOORS = "abcde", "ABCDE"
FEW_STEPS = 5


def read(text: str) -> Tiles:
    """Return the symbol on every tile that is not a wall."""
    return {
        (row, col): symbol
        for row, line in enumerate(text.splitlines())
        for col, symbol in enumerate(line)
        if symbol != "#"
    }


def find(tiles: Tiles, symbols: str) -> list[Tile]:
    return [tile for tile, symbol in tiles.items() if symbol in symbols]


def around(tile: Tile) -> list[Tile]:
    row, col = tile
    return [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]


def reach(tiles: Tiles, start: Tile, blocked: Iterable[Tile] = ()) -> set[Tile]:
    """Return where one can walk from start without entering a blocked tile."""
    allowed = tiles.keys() - blocked
    found, frontier = {start}, [start]
    while frontier:
        for tile in around(frontier.pop()):
            if tile in allowed and tile not in found:
                found.add(tile)
                frontier.append(tile)
    return found


def winnable(text: str) -> bool:
    """Can every door be opened? Tries every key on every door, in every order."""
    tiles = read(text)
    [start] = find(tiles, "@")
    frontier = [(frozenset(find(tiles, KEYS)), frozenset(find(tiles, DOORS)))]
    seen = set(frontier)
    while frontier:
        keys, doors = frontier.pop()
        if not doors:
            return True
        area = reach(tiles, start, doors)
        for key in keys & area:
            for door in doors:
                state = (keys - {key}, doors - {door})
                fits = tiles[key].upper() == tiles[door]
                if fits and area.intersection(around(door)) and state not in seen:
                    seen.add(state)
                    frontier.append(state)
    return False


def faults(text: str, doors: int) -> list[str]:
    """Return every promise that a generated level with this many doors breaks."""
    tiles = read(text)
    pieces = sorted(symbol for symbol in tiles.values() if symbol != ".")
    if pieces != sorted("@" + KEYS[:doors] + DOORS[:doors]):
        return [f"wrong pieces: {pieces}"]
    [start] = find(tiles, "@")
    found = [] if winnable(text) else ["cannot be won"]
    for door in find(tiles, DOORS):
        name = tiles[door]
        sides = [tile for tile in around(door) if tile in tiles]
        if sides not in (around(door)[:2], around(door)[2:]):
            found.append(f"door {name} is not in a straight passage")
        elif sides[1] in reach(tiles, sides[0], [door]):
            found.append(f"door {name} can be walked around")
        [key] = find(tiles, name.lower())
        if abs(key[0] - door[0]) + abs(key[1] - door[1]) <= FEW_STEPS:
            found.append(f"door {name} is too near its key")
    if doors > 1 and reach(tiles, start, find(tiles, DOORS)).issuperset(find(tiles, KEYS)):
        found.append("no key is behind a door")
    return found


def route_wins(text: str, errands: Iterable[tuple[Tile, Tile, list[Tile]]]) -> bool:
    """Walk each (key, door, path) step by step: is all of it legal, and is every door open?"""
    tiles = read(text)
    [here] = find(tiles, "@")
    for key, door, path in errands:
        if path[0] != here or path[-1] != door or key not in path:
            return False
        if tiles[key] not in KEYS or tiles[key].upper() != tiles[door]:
            return False
        for tile in path[1:]:
            if tile not in around(here) or tile not in tiles:
                return False
            here = tile
        if any(tiles[tile] in DOORS for tile in path[:-1]):
            return False
        tiles[key] = tiles[door] = "."
    return not find(tiles, DOORS)
