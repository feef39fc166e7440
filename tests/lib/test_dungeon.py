"""Dungeons are connected, have loops, and keep the lair far from the entrance."""

import zlib
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lib.dungeon import Room, make_dungeon
from lib.search import distances, flood_fill

# Half are shallow, because only those differ in size.
depths = st.integers(1, 10) | st.integers(1, 100)
every_dungeon = given(dungeon=st.builds(make_dungeon, depths, st.integers()))
quickly = settings(max_examples=40)


def tiles_where(table):
    return {(row, col) for row, col in np.argwhere(table).tolist()}


def with_walls(room):
    return set(Room(room.top - 1, room.left - 1, room.height + 2, room.width + 2).tiles())


@quickly
@every_dungeon
def test_all_the_floor_is_connected_inside_a_solid_border(dungeon):
    assert flood_fill(dungeon.grid, dungeon.stairs_up) == tiles_where(~dungeon.grid)
    assert dungeon.grid[[0, -1]].all()
    assert dungeon.grid[:, [0, -1]].all()


@quickly
@every_dungeon
def test_something_two_tiles_wide_can_reach_every_room(dungeon):
    grid = dungeon.grid
    blocked = grid[:-1, :-1] | grid[1:, :-1] | grid[:-1, 1:] | grid[1:, 1:]
    assert flood_fill(blocked, dungeon.stairs_up) >= {room.centre for room in dungeon.rooms}


@quickly
@every_dungeon
def test_there_is_a_loop_round_an_island_of_rock(dungeon):
    assert flood_fill(~dungeon.grid, (0, 0)) < tiles_where(dungeon.grid)


@quickly
@every_dungeon
def test_rooms_are_open_floor_of_the_right_size_and_never_touch(dungeon):
    assert len(dungeon.rooms) >= 6
    for room in dungeon.rooms:
        sides = range(9, 11) if room == dungeon.lair else range(5, 9)
        assert {room.height, room.width} <= set(sides)
        assert not any(dungeon.grid[tile] for tile in room.tiles())
    for room, other in combinations(dungeon.rooms, 2):
        assert with_walls(room).isdisjoint(other.tiles())


@quickly
@every_dungeon
def test_the_stairs_and_the_lair_have_a_room_each(dungeon):
    places = {dungeon.stairs_up, dungeon.stairs_down, dungeon.lair.centre}
    assert len(places) == 3
    assert places <= {room.centre for room in dungeon.rooms}


@quickly
@every_dungeon
def test_the_entrance_is_the_room_farthest_from_the_lair(dungeon):
    steps = distances(dungeon.grid, dungeon.lair.centre)
    assert steps[dungeon.stairs_up] == max(steps[room.centre] for room in dungeon.rooms) >= 25


@quickly
@every_dungeon
def test_the_stairs_down_are_not_next_door_to_the_stairs_up(dungeon):
    up, down = np.array([dungeon.stairs_up, dungeon.stairs_down]) // 11
    assert abs(up - down).sum() > 1


def test_levels_grow_with_depth_up_to_the_stated_size():
    shapes = [make_dungeon(depth, 7).grid.shape for depth in (1, 3, 5, 7, 9, 10**9)]
    assert shapes == [(34, 34), (34, 45), (45, 45), (45, 56), (56, 56), (56, 56)]


def test_a_seed_gives_the_same_dungeon_on_every_python():
    assert zlib.crc32(str(make_dungeon(3, "maple")).encode()) == 3691274225


def test_the_layout_depends_on_the_seed_and_the_depth_alone():
    dungeon = make_dungeon(1, "maple")
    assert {dungeon} == {make_dungeon(np.int64(1), "maple")}
    assert dungeon not in (make_dungeon(2, "maple"), make_dungeon(1, "fox"), make_dungeon(1), None)


def test_the_picture_shows_walls_and_stairs():
    dungeon = make_dungeon(1, 7)
    picture = np.array([list(line) for line in str(dungeon).splitlines()])
    assert np.array_equal(picture == "#", dungeon.grid)
    assert tiles_where(picture == "<") == {dungeon.stairs_up}
    assert tiles_where(picture == ">") == {dungeon.stairs_down}


def test_the_grid_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        make_dungeon(1, 7).grid[0, 0] = False


@pytest.mark.parametrize(
    ("depth", "error"), [(0, ValueError), (1.5, TypeError), ("3", TypeError), (True, TypeError)]
)
def test_a_bad_depth_is_explained(depth, error):
    with pytest.raises(error, match="depth must be"):
        make_dungeon(depth)
