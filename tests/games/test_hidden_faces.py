"""What can never be seen is not sent to be drawn, and all that can be seen still is."""

from unittest import mock

import numpy as np
import pytest

from lib.maze import Maze, generate
from lib.palette import RED, WOOD
from sketches.common.draw import solid, terrain
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import BRIGHTNESS, join, merged, patches
from sketches.common.draw.models import Model, mesh_of
from sketches.common.draw.terrain import terrain_mesh
from sketches.keymaster.levels import THEMES
from sketches.keymaster.look import island
from sketches.keymaster.look.island import maze_mesh
from sketches.quest.look.scene import village_mesh
from tests.games.fake_py5 import py5
from tests.games.playing import start

MAZE = generate(3, 3, "wilson", seed=1)
each_theme = pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.build)


@pytest.fixture(autouse=True)
def models():
    start("keymaster")


def struck(mesh, axis, points):
    """For lines along an axis through the points: [line, face], whether it meets the face."""
    others = [each for each in range(3) if each != axis]
    low, high = mesh.corners.min(axis=1)[:, others], mesh.corners.max(axis=1)[:, others]
    return ((low < points[:, None]) & (points[:, None] < high)).all(axis=2)


def first_seen(mesh, side, points):
    """How far out the first face is on each line that comes from a side, and which way it looks."""
    axis = np.flatnonzero(side)[0]
    out = np.where(struck(mesh, axis, points), mesh.corners[:, 0] @ side, -99)
    return out.max(axis=1), mesh.facing()[out.argmax(axis=1)] @ side


def spread(wide, high):
    """Spread over a rectangle, and never on the edge of a block."""
    return (
        np.random.default_rng(0).integers(48 * np.array([wide, high]), size=(500, 2)) + 0.5
    ) / 48


def block(depth, *rows):
    return Model(12, [depth], [[row] for row in rows]).mesh(RED)


@pytest.mark.parametrize("side", BRIGHTNESS)
def test_the_order_of_a_faces_corners_tells_which_way_it_looks(side):
    mesh = mesh_of("hero", RED, [side])
    assert (mesh.facing() == side).all()
    assert (merged(mesh).facing() == side).all()
    assert (mesh.mirrored().facing() == (side[1], side[0], side[2])).all()


def test_only_the_land_loses_the_faces_that_look_away(monkeypatch):
    sketch = mock.Mock(width=750, height=500)
    opengl = sketch.get_graphics()._instance.pgl
    monkeypatch.setattr(py5, "sketch", sketch)
    monkeypatch.setattr(py5, "shape", lambda shape: opengl.chunk())
    solid.draw_land(Camera(3, 3), maze_mesh, MAZE, THEMES[0])
    first, *between, last, _ = opengl.mock_calls
    assert (first, last) == (
        mock.call.enable(opengl.CULL_FACE),
        mock.call.disable(opengl.CULL_FACE),
    )
    assert {name for name, _, _ in between} == {"chunk"}


@each_theme
def test_walls_look_whole_from_the_top_the_front_and_both_sides(theme, monkeypatch):
    grid = np.array([[1, 1, 1, 1], [0, 0, 0, 1], [0, 0, 0, 1], [0, 0, 1, 1]], dtype=bool)
    cut = join(island.wall_meshes(grid, theme))
    monkeypatch.setattr(island, "length_in_a_post", lambda wall, post: 0)
    monkeypatch.setattr(island, "open_ended", lambda theme: island.part("wall", theme))
    whole = join(island.wall_meshes(grid, theme))
    for side in island.SUNLIGHT:
        lines = spread(4, 4 if side[2] else 1)
        out, looks = first_seen(cut, side, lines)
        assert out == pytest.approx(first_seen(whole, side, lines)[0])
        assert (looks[out > -99] == 1).all()


@each_theme
def test_there_is_no_wall_floor_or_shadow_inside_a_post(theme):
    middles = np.argwhere(island.posts(MAZE.grid))[:, ::-1] + 0.5
    mesh = maze_mesh(MAZE, theme)
    below_the_top = mesh.only(mesh.corners[..., 2].max(axis=1) < island.post_height(theme) - 0.01)
    for offset in (0.1, 0.1), (-0.1, -0.1):
        assert not struck(below_the_top, 2, middles + offset).any()


def test_a_wall_is_not_cut_by_a_post_that_is_lower_thinner_or_has_a_hole():
    wall = block(4, *["*" * 12] * 2)
    assert island.length_in_a_post(wall, block(6, *["*" * 6] * 3)) == 0.25 - island.OVERLAP
    for post in block(6, "*" * 6), block(2, *["**"] * 3), block(6, "******", "**..**", "******"):
        assert island.length_in_a_post(wall, post) == 0


def test_a_wall_keeps_the_part_of_its_end_that_is_higher_than_the_next_wall():
    wall = island.open_ended(THEMES[-1])
    ends = wall.corners[(abs(wall.corners[..., 0]) == 0.5).all(axis=1)]
    assert [list(end.min(axis=0)[::2]) for end in ends] == [[-0.5, 0.5]]


def test_each_spot_of_floor_is_painted_once_as_sunny_or_shaded_as_before():
    grid = np.random.default_rng(0).random((4, 6)) < 0.3
    before = terrain_mesh(grid, np.full((4, 6, 3, 3), 200))
    after = terrain.without_covered_floor(before, grid.shape)
    spots = spread(6, 4)
    faces = struck(after, 2, spots)
    assert (faces.sum(axis=1) == 1).all()
    shadows = before.only(terrain.heights(before) == terrain.LIFT)
    shaded = (after.colours[faces.argmax(axis=1)] == shadows.colours[0]).all(axis=(1, 2))
    assert shaded.any()
    assert (shaded == struck(shadows, 2, spots).any(axis=1)).all()


def test_a_cropped_face_keeps_the_colours_that_it_had_there():
    face = patches(np.array([(0, 0, 4, 1)]), 0, np.zeros(3))
    face.colours[0, 1:3, 0] = 200
    piece = face.cropped(np.array([1, 0, 0]), np.array([2, 1, 0]))
    assert piece.colours[0, :, 0].tolist() == [50, 100, 100, 50]


def test_faces_are_merged_only_where_they_touch_and_have_one_colour():
    squares = np.array([(x, y, x + 1, y + 1) for x in (0, 1, 2, 4) for y in (0, 1)])
    red = np.where(squares[:, :1] == 2, 9, 0)
    mesh = patches(squares, 0, red)
    found = sorted(terrain.bounds_of(merged(mesh)).round().tolist())
    assert found == [[0, 0, 2, 2], [2, 0, 3, 2], [4, 0, 5, 2]]
    mesh.colours[:, 0, 0] = 99  # now the colour changes across each face
    assert len(merged(mesh).corners) == len(squares)


@pytest.mark.parametrize("grid", [[[0]], [[1]], [[0, 1, 0]], [[1, 1], [1, 1]]])
def test_a_maze_with_hardly_any_walls_or_floor_is_still_built(grid):
    assert np.isfinite(maze_mesh(Maze(grid), THEMES[-1]).colours).all()


def test_the_villages_cliff_is_brown_and_the_things_that_stand_there_are_not():
    start("quest")
    land = village_mesh()
    is_brown = (land.colours[..., :3] == WOOD).all(axis=(1, 2))
    is_upright, is_cliff = land.facing()[:, 2] == 0, land.corners[..., 2].max(axis=1) <= 0
    assert (is_brown == is_cliff)[is_upright].all()
