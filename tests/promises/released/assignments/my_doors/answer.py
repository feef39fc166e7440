"""My doors. A model solution, with every door on the longest route."""

from random import Random

from lib.maze import Maze
from lib.search import Tile, flood_fill


def place_doors(maze: Maze, start: Tile, count: int, rng: Random) -> list[tuple[Tile, Tile]]:
    steps = maze.distances(start)
    route = maze.solve(start, max(steps, key=lambda tile: steps[tile]))
    gap = (len(route) - 2) // count  # so that the route's last tile is behind the last door
    doors = [route[gap * number] for number in range(1, count + 1)]

    grid = maze.grid.copy()
    for door in doors:
        grid[door] = True  # a closed door counts as a wall

    pairs = []
    used = {start}  # the tiles that are too early for the next key
    for door in doors:
        reachable = flood_fill(grid, start)
        key = rng.choice(sorted(reachable - used))
        pairs.append((key, door))
        used = reachable | {door}
        grid[door] = False
    return pairs
