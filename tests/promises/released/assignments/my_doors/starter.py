"""My doors (hard)

Turn a maze into a level that can always be won. A tile is (row, col). The hero begins on the
tile `start`. A door is as solid as a wall until the hero brings its key.

place_doors(maze, start, count, rng)
    Return a list of `count` pairs (key, door) of tiles, in the order in which they are opened.
    - Keys and doors are on floor. No two share a tile, and none is on the start.
    - When its turn comes, the hero can reach each key, and then its door.
    - Each key except the first is out of reach until the door before it has been opened.
    - Each door, the last one too, opens the way to at least one tile besides its own.
    - Make every random choice with rng, as in rng.choice(tiles), so that a seed always gives
      the same level. Different seeds give different levels.

count is from 1 to 5. The maze has exactly one route between any two tiles, and some tile is
at least 4 * count steps from the start. These will help:

    maze.grid[row][col]       True for a wall; maze.grid.copy() is a grid that you may change
    maze.distances(start)     a dict of the steps to every floor tile
    maze.solve(start, goal)   the list of tiles from start to goal
    flood_fill(grid, start)   the set of tiles that can be reached; import it from lib.search

Hint: place the doors first, all along one long route. Then find the tiles behind each door.

"""

from random import Random

from lib.maze import Maze
from lib.search import Tile


def place_doors(maze: Maze, start: Tile, count: int, rng: Random) -> list[tuple[Tile, Tile]]:
    # This chooses tiles at random, so a key may end up behind its own door.
    floor = [tile for tile in maze.distances(start) if tile != start]
    tiles = rng.sample(floor, 2 * count)
    return [(tiles.pop(), tiles.pop()) for _ in range(count)]
