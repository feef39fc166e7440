import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib.maze import generate
from lib.motion import can_see, clamp, free_length, nearest_spot, slide, tile_at
from lib.search import is_floor

RADIUS = 0.34
moves = st.floats(-30, 30)


def test_clamp_leaves_a_value_inside_and_stops_one_outside_at_the_end():
    assert [clamp(value, 0, 10) for value in (-1, 0, 4, 10, 99)] == [0, 0, 4, 10, 10]


def test_a_body_slides_along_a_flat_wall_at_full_speed():
    assert slide(lambda tile: tile[0] < 1, (0.5, 1.5), 5, -5, RADIUS) == pytest.approx((5.5, 1.34))


def test_one_long_move_does_not_jump_a_wall():
    assert slide(lambda tile: tile[1] == 3, (0.5, 0.5), 50, 0, RADIUS) == pytest.approx((2.66, 0.5))


@given(st.integers(0, 20), st.lists(st.tuples(moves, moves), max_size=8))
def test_a_body_never_overlaps_a_wall(seed, pushes):
    grid = generate(4, 4, seed=seed, loops=0.5).grid
    spot = 1.5, 1.5
    for dx, dy in pushes:
        spot = slide(lambda tile: not is_floor(grid, tile), spot, dx, dy, RADIUS)
        row, col = tile_at(*spot)
        around = [(row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        walls = [tile for tile in around if not is_floor(grid, tile)]
        assert all(math.dist(spot, nearest_spot(tile, *spot)) > RADIUS - 1e-6 for tile in walls)


def test_a_ray_ends_on_the_first_wall_or_at_its_limit():
    def blocked(tile):
        return tile[1] == 4

    assert free_length(blocked, (0.5, 0.5), 0, 99) == 3.5
    assert free_length(blocked, (0.5, 0.5), math.pi / 4, 99) == pytest.approx(3.5 * math.sqrt(2))
    assert free_length(blocked, (0.5, 0.5), math.pi, 7) == 7


def test_a_wall_between_two_spots_hides_them_from_each_other():
    assert not can_see(lambda tile: tile == (1, 1), (0.5, 0.6), (2.5, 2.5))
    assert can_see(lambda tile: tile == (1, 1), (0.5, 0.9), (2.5, 0.9))
