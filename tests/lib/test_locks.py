"""Generated levels keep every promise, as judged by the separate checker."""

import zlib
from statistics import median

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.locks import Level, make_level, place_doors, zones
from lib.maze import ALGORITHMS, Maze, generate
from lib.solver import solve
from tests.level_checker import around, faults, read, route_wins

NUMBERS = range(1, 6)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(derandomize=True, deadline=None, max_examples=6)
@given(seed=st.integers())
def test_every_level_keeps_its_promises_and_is_solved(algorithm, seed):
    for number in NUMBERS:
        level = make_level(number, seed, algorithm)
        assert faults(str(level), number) == []
        assert route_wins(str(level), solve(level))
        assert Level.parse(str(level)) == level


@pytest.mark.parametrize(("number", "cells"), [(1, 8), (2, 11), (3, 14), (4, 17), (5, 20)])
def test_levels_grow_and_start_at_the_middle_cell(number, cells):
    level = make_level(number, seed=7)
    assert level.maze.grid.shape == (2 * cells + 1, 2 * cells + 1)
    assert level.start == (2 * (cells // 2) + 1,) * 2


def test_a_seed_gives_the_same_levels_on_every_python():
    text = "\n".join(str(make_level(number, "maple")) for number in NUMBERS)
    assert zlib.crc32(text.encode()) == 682179260


def test_a_whole_game_is_about_a_thousand_steps_with_its_keys_in_dead_ends():
    games = [[make_level(number, seed) for number in NUMBERS] for seed in range(11)]
    steps = [sum(len(job.path) - 1 for level in game for job in solve(level)) for game in games]
    assert 900 <= median(steps) <= 1200
    for level in games[0]:
        floor = read(str(level))
        assert all(len(floor.keys() & around(key)) == 1 for key in level.keys)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    size=st.tuples(st.integers(1, 12), st.integers(1, 12)),
    algorithm=st.sampled_from(list(ALGORITHMS)),
    loops=st.sampled_from([0, 0.1, 0.5, 1]),
    doors=st.integers(1, 5),
    seed=st.integers(),
)
def test_any_maze_gets_sound_doors_or_a_clear_refusal(size, algorithm, loops, doors, seed):
    maze = generate(*size, algorithm, seed, loops)
    try:
        problems = faults(str(place_doors(maze, doors, seed)), doors)
    except ValueError as error:
        problems = [] if "too small, or has too many loops" in str(error) else [error]
    assert problems == []


@pytest.mark.parametrize("seed", range(5))
def test_a_maze_with_some_loops_still_takes_doors(seed):
    maze = generate(20, 20, "wilson", seed, loops=0.3)
    assert faults(str(place_doors(maze, 5, seed)), 5) == []


@pytest.mark.parametrize(
    ("maze", "doors", "message"),
    [
        (generate(2, 2, seed=1), 1, "too small"),
        (Maze(np.zeros((20, 20))), 1, "too many loops"),
        (Maze(np.ones((3, 3))), 1, "all wall"),
        (generate(9, 9, seed=1), 6, "doors must be from 1 to 5"),
    ],
)
def test_impossible_doors_are_refused(maze, doors, message):
    with pytest.raises(ValueError, match=message):
        place_doors(maze, doors)


@pytest.mark.parametrize("number", [0, 6])
def test_there_are_five_levels(number):
    with pytest.raises(ValueError, match="from 1 to 5"):
        make_level(number)


def test_each_door_begins_a_new_zone_and_unreachable_floor_is_zone_zero():
    numbers = zones(Level.parse(".#.B..a@Ab"))
    assert "".join(str(numbers.get((0, col), "#")) for col in range(10)) == "0#22000011"


@pytest.mark.parametrize(
    ("text", "doors", "fault"),
    [
        ("@A......a", 1, "cannot be won"),
        ("@aA.", 1, "door A is too near its key"),
        ("a.....@A", 1, "door A is not in a straight passage"),
        ("a.....@A.\n######.#.\n######...", 1, "door A can be walked around"),
        ("ab....@A.B.", 2, "no key is behind a door"),
    ],
)
def test_the_checker_notices_each_broken_promise(text, doors, fault):
    assert faults(text, doors) == [fault]
