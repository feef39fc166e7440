"""Mazes are perfect, repeatable and any shape."""

import zlib
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.carving import FOLLOW_A_SHAPE
from lib.maze import ALGORITHMS, Maze, carve, generate
from tests.level_checker import around, reach, read

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)

CHECKSUMS = {
    "backtracker": 401090615,
    "prim": 365161638,
    "kruskal": 1190728964,
    "wilson": 1616869298,
    "hunt_and_kill": 2457521572,
    "eller": 1771924943,
    "sidewinder": 2279285737,
    "division": 4034494731,
    "aldous_broder": 1800932036,
    "binary_tree": 1167717469,
    "growing_tree": 3650158826,
}


def assert_perfect(maze, rows, cols):
    """A maze is perfect if it is all joined up by one passage fewer than it has cells."""
    floor = read(str(maze))
    assert maze.grid.shape == (2 * rows + 1, 2 * cols + 1)
    assert maze.grid[[0, -1]].all()
    assert maze.grid[:, [0, -1]].all()
    assert not maze.grid[1::2, 1::2].any()
    assert len(reach(floor, (1, 1))) == len(floor) == 2 * rows * cols - 1


def count_dead_ends(maze):
    floor = read(str(maze))
    return sum(len(floor.keys() & around(tile)) == 1 for tile in floor)


@every_algorithm
@settings(derandomize=True, deadline=None, max_examples=25)
@given(rows=st.integers(1, 12), cols=st.integers(1, 12), seed=st.integers())
def test_every_maze_is_perfect(algorithm, rows, cols, seed):
    assert_perfect(generate(rows, cols, algorithm, seed), rows, cols)


@every_algorithm
@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 1000), (1000, 1), (60, 60)])
def test_tiny_thin_and_deep_mazes_are_perfect_too(algorithm, rows, cols):
    if algorithm == "aldous_broder":  # it takes a second to walk the longest corridor
        rows, cols = min(rows, 200), min(cols, 200)
    assert_perfect(generate(rows, cols, algorithm, seed=1), rows, cols)


@every_algorithm
def test_a_seed_gives_the_same_maze_on_every_python(algorithm):
    maze = generate(9, 12, algorithm, seed="maple")
    assert zlib.crc32(str(maze).encode()) == CHECKSUMS[algorithm]
    assert maze != generate(9, 12, algorithm, seed="acorn")


@every_algorithm
def test_the_animation_opens_each_passage_of_the_same_maze_once(algorithm):
    steps = list(carve(4, 6, algorithm, seed=7))
    assert len(steps) == 4 * 6 - 1
    assert generate(4, 6, lambda rows, cols, rng: iter(steps)) == generate(4, 6, algorithm, 7)


def test_wilson_makes_every_maze_equally_often():
    possible, each = 192, 40  # a grid of 3 x 3 cells has 192 perfect mazes
    counts = Counter(generate(3, 3, "wilson", seed) for seed in range(possible * each))
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert len(counts) == possible
    assert chi_squared < 257  # a fair generator passes this 999 times in 1000


@every_algorithm
@pytest.mark.parametrize("loops", [0.25, 0.5, 1])
def test_loops_open_that_share_of_dead_ends(algorithm, loops):
    perfect, braided = generate(12, 12, algorithm, 7), generate(12, 12, algorithm, 7, loops)
    assert count_dead_ends(braided) == pytest.approx(count_dead_ends(perfect) * (1 - loops), abs=2)
    assert not (braided.grid & ~perfect.grid).any()
    assert braided.grid[[0, -1]].all()
    assert braided.grid[:, [0, -1]].all()


@pytest.mark.parametrize("algorithm", FOLLOW_A_SHAPE)
@pytest.mark.parametrize("seed", range(4))
def test_a_shaped_maze_is_perfect_and_stays_in_its_shape(algorithm, seed):
    ring = np.ones((7, 9), dtype=bool)
    ring[2:5, 3:6] = ring[0, :2] = False
    maze, braided = (generate(7, 9, algorithm, seed, loops, mask=ring) for loops in (0, 1))
    floor = read(str(maze))
    assert np.array_equal(~maze.grid[1::2, 1::2], ring)
    assert len(reach(floor, (13, 1))) == len(floor) == 2 * ring.sum() - 1
    assert braided.grid[4:11, 6:13].all()


@pytest.mark.parametrize("algorithm", ["wilson", "aldous_broder"])
def test_a_random_walk_refuses_a_long_thin_shape_before_it_starts(algorithm):
    snake = np.zeros((101, 100), dtype=bool)
    snake[::2] = snake[1::4, -1] = snake[3::4, 0] = True
    with pytest.raises(ValueError, match=f"{algorithm} would be too slow.*choose backtracker"):
        carve(101, 100, algorithm, mask=snake)
    assert len(list(carve(101, 100, "backtracker", mask=snake))) == snake.sum() - 1
    assert next(carve(200, 200, algorithm, seed=1, mask=np.ones((200, 200))))


def test_a_single_corridor_has_no_room_for_loops():
    assert generate(1, 5, loops=1) == generate(1, 5)


def test_a_maze_keeps_a_read_only_copy_of_any_grid():
    grid = np.array([[1, 0, 0], [1, 1, 0]])
    maze = Maze(grid)
    grid[:] = 1
    assert str(maze) == "#..\n##."
    assert maze.solve((0, 1), (1, 2)) == [(0, 1), (0, 2), (1, 2)]
    assert maze.distances((0, 1))[1, 2] == 2
    with pytest.raises(ValueError, match="read-only"):
        maze.grid[0, 0] = False


@pytest.mark.parametrize("grid", [[], [1, 0], [[1, 0], [1]], [["#", "."]], "##", None])
def test_a_grid_is_a_rectangle_of_numbers_or_bools(grid):
    with pytest.raises((ValueError, TypeError), match="maze's grid"):
        Maze(grid)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"rows": 0}, ValueError, "rows must be from 1 to 1000"),
        ({"cols": 1001}, ValueError, "cols must be from 1 to 1000"),
        ({"rows": 2.5}, TypeError, "rows must be a whole number"),
        ({"algorithm": "prims"}, ValueError, "'prims': choose backtracker, prim"),
        ({"algorithm": "aldous_broder", "rows": 201, "cols": 200}, ValueError, "40,000 cells"),
        ({"algorithm": "eller", "mask": np.ones((3, 3))}, ValueError, "shape: choose backtracker"),
        ({"mask": np.ones((3, 4))}, ValueError, "3 rows and 3 columns"),
        ({"mask": np.zeros((3, 3))}, ValueError, "mask is empty"),
        ({"mask": np.eye(3)}, ValueError, "separate pieces"),
        ({"mask": "Ada"}, TypeError, "rows of True or False"),
        ({"loops": 2}, ValueError, "from 0 to 1"),
        ({"loops": "many"}, TypeError, "from 0 to 1"),
        ({"algorithm": lambda *_: [((0, 0), (1, 1))]}, ValueError, "not neighbours"),
        ({"algorithm": lambda *_: [((0, 0), (0, -1))]}, ValueError, "not neighbours"),
    ],
)
def test_a_bad_argument_says_what_is_allowed(arguments, error, message):
    with pytest.raises(error, match=message):
        generate(**{"rows": 3, "cols": 3} | arguments)
