"""Win a Key Master level: carry one key at a time, and use each key up on one door.

With one key for each door, any door that can be opened is a good one to open. But a typed
map may have two A doors and only one key in reach, and then the wrong door loses the game.
So before each errand the solver looks ahead, on a small plan of rooms instead of on tiles.
"""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from lib.maze import Maze
from lib.search import Grid, Tile, breadth_first, flood_fill, neighbours, path_to

__all__ = ["Errand", "solve"]


class Puzzle(Protocol):
    """The parts of a Level that are needed here. (Level imports this file to check maps.)"""

    @property
    def maze(self) -> Maze: ...
    @property
    def start(self) -> Tile: ...
    @property
    def keys(self) -> dict[Tile, str]: ...
    @property
    def doors(self) -> dict[Tile, str]: ...


class Errand(NamedTuple):
    """Fetch one key and take it to its door."""

    key: Tile
    door: Tile
    path: list[Tile]  # from where the last errand ended, via the key, onto the door


def solve(level: Puzzle) -> list[Errand]:
    """Return errands that open every door, always going for the nearest useful key."""
    if not hasattr(level, "doors"):
        raise TypeError("solve needs a Level: for a Maze, use maze.solve(start, goal)")
    plan = RoomPlan(level)
    if fault := plan.fault():
        door, reason = fault
        raise ValueError(f"door {level.doors[door].upper()} at {door} {reason}")
    errands: list[Errand] = []
    here, keys = level.start, dict(level.keys)
    opened: frozenset[Tile] = frozenset()
    while closed := level.doors.keys() - opened:
        safe = [door for door in plan.openable(opened) if plan.can_win(opened | {door})]
        letters = {level.doors[door] for door in safe}
        useful = {key for key in keys if keys[key] in letters}
        to_key = _path_to_nearest(with_walls(level.maze, closed), here, useful)
        letter = keys.pop(to_key[-1])
        matching = {door for door in safe if level.doors[door] == letter}
        to_door = _path_to_nearest(with_walls(level.maze, closed - matching), to_key[-1], matching)
        here = to_door[-1]
        opened |= {here}
        errands.append(Errand(key=to_key[-1], door=here, path=to_key + to_door[1:]))
    return errands


class RoomPlan:
    """A level simplified to rooms, which are the areas that its doors separate."""

    def __init__(self, level: Puzzle) -> None:
        self.doors = level.doors
        grid = with_walls(level.maze, level.doors)
        sides = {door: neighbours(level.maze.grid, door) for door in level.doors}
        # A room is named after one of its tiles. Each doorway is a tiny room of its own.
        room_of = {door: door for door in level.doors}
        for tile in [level.start, *(side for door in sides for side in sides[door])]:
            if tile not in room_of:
                room_of.update(dict.fromkeys(flood_fill(grid, tile), tile))
        self.first_room = room_of[level.start]
        self.rooms_at = {door: {door, *(room_of[side] for side in sides[door])} for door in sides}
        self.letters_in = dict.fromkeys(room_of.values(), "")
        for key, letter in level.keys.items():
            if key in room_of:  # otherwise it is walled in
                self.letters_in[room_of[key]] += letter
        self.verdicts: dict[frozenset[Tile], bool] = {frozenset(level.doors): True}

    def rooms(self, opened: frozenset[Tile]) -> set[Tile]:
        """Return the rooms that the hero can enter once these doors are open."""
        touched = {self.first_room}.union(*(self.rooms_at[door] for door in opened))
        return touched - (self.doors.keys() - opened)  # one door may stand against another

    def openable(self, opened: frozenset[Tile]) -> list[Tile]:
        """Return the closed doors that are in reach and have an unused key in reach."""
        rooms = self.rooms(opened)
        found = "".join(self.letters_in[room] for room in rooms)
        used = [self.doors[door] for door in opened]
        return [
            door
            for door, letter in self.doors.items()
            if door not in opened
            and self.rooms_at[door] & rooms
            and found.count(letter) > used.count(letter)
        ]

    def can_win(self, opened: frozenset[Tile]) -> bool:
        """Can all the other doors be opened after these?"""
        if opened not in self.verdicts:  # many orders lead to the same set of open doors
            choices = self.openable(opened)
            self.verdicts[opened] = any(self.can_win(opened | {door}) for door in choices)
        return self.verdicts[opened]

    def fault(self) -> tuple[Tile, str] | None:
        """Return a door that stops the level from being won, and why; or None if none does."""
        if self.can_win(frozenset()):
            return None
        best_try = max((tried for tried, wins in self.verdicts.items() if not wins), key=len)
        closed = [door for door in self.doors if door not in best_try]
        for door in closed:
            if self.rooms_at[door] & self.rooms(best_try):
                advice = f"put a key '{self.doors[door]}' where the hero can fetch it first"
                return door, f"cannot be opened: {advice}"
        return closed[0], "cannot be reached: open a way to it from the start"


def with_walls(maze: Maze, tiles: Iterable[Tile]) -> Grid:
    """Return the maze's grid with these tiles, such as closed doors, turned into walls."""
    grid = maze.grid.copy()
    for tile in tiles:
        grid[tile] = True
    return grid


def _path_to_nearest(grid: Grid, start: Tile, goals: set[Tile]) -> list[Tile]:
    """Return a shortest path to whichever of the goals is nearest."""
    came_from = breadth_first(grid, start)
    return path_to(came_from, next(tile for tile in came_from if tile in goals))
