"""Key Master's walls, gates and big moments, and the camera and the sun that all 3D games share."""

import math
from itertools import product
from unittest import mock

import numpy as np
import pytest

from lib.maze import Maze
from lib.motion import middle, spot_of
from lib.palette import ORANGE
from sketches.common.draw import terrain
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import Mesh, join, patches
from sketches.common.draw.models import mesh_of
from sketches.common.draw.solid import HIP_HEIGHT, LEAN
from sketches.common.play.hero import FACING_US, RADIUS
from sketches.common.window_size import HEIGHT, WIDTH
from sketches.keymaster.levels import KINDS, THEMES
from sketches.keymaster.look import scene
from sketches.keymaster.look.island import SHORE, ground_colours, maze_mesh
from sketches.keymaster.rules import CARRY_PLACE, CARRY_SIZE, CHEER_SECONDS
from tests.games.playing import drawn, placed, play_until, press, release, start, wait

MAP = "#########\n#a..#...#\n#.#A#.#.#\n#.@.B..b#\n#.#####.#\n#.......#\n#########"
HALL = "########\n#@.a.A.#\n########"


def play(tmp_path, text):
    (tmp_path / "map.txt").write_text(text)
    return start("keymaster", "play", f"map={tmp_path / 'map.txt'}")


def turned(mesh, angle):
    cos, sin = math.cos(angle), math.sin(angle)
    return Mesh(mesh.corners @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]], mesh.colours)


def hides(mesh, eye, point):
    """Whether one of the mesh's rectangles lies between the eye and the point."""
    first = mesh.corners[:, 0]
    along, across = mesh.corners[:, 1] - first, mesh.corners[:, 3] - first
    normal, ray = np.cross(along, across), np.subtract(eye, point)
    share = ((first - point) * normal).sum(axis=1) / (normal @ ray + 1e-12)
    hit = point + share[:, None] * ray - first
    u, v = ((hit * side).sum(axis=1) / (side * side).sum(axis=1) for side in (along, across))
    return ((share > 0) & (share < 1) & (abs(u - 0.5) <= 0.5) & (abs(v - 0.5) <= 0.5)).any()


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.build)
def test_nothing_hides_the_heros_head_or_a_carried_key(tmp_path, theme):
    game = play(tmp_path, MAP).game
    grid, hero = game.level.maze.grid, game.player
    with mock.patch.object(scene, "shape_of", lambda mesh: mesh):
        gate = scene.door_shape.__wrapped__(KINDS["a"])
    gates = [turned(gate, scene.gate_angle(grid, tile)).moved(*middle(tile)) for tile in game.doors]
    world = join([maze_mesh(game.level.maze, theme), *gates])
    world = world.only(world.corners[..., 2].max(axis=1) > 0.5)  # nothing lower can be in the way
    body = mesh_of("hero", ORANGE)
    chin = HIP_HEIGHT + 0.45 * body.corners[..., 2].max()
    symbol = CARRY_SIZE * scene.KEY_SIZE * (scene.BLADE_HEIGHT + 0.25)
    room = 0.5 - RADIUS
    free = [tile for tile in np.ndindex(grid.shape) if not game.is_blocked(tile)]
    for index, (tile, dx, dy) in enumerate(product(free, (-room, room), (-room, room))):
        hero.posx, hero.posy = np.add(middle(tile), (dx, dy))
        hero.angle = index % 8 * math.tau / 8 + index // 8
        view = Camera(-99, -99, scene.VIEW_DISTANCE)
        view.follow(spot_of(hero), grid, 1)
        head = hero.posx, hero.posy - (chin - HIP_HEIGHT) * math.sin(LEAN), chin
        assert not hides(world, view.eye, np.array(head)), spot_of(hero)
        x, y = hero.beside(*CARRY_PLACE)
        lean = scene.KEY_LEAN
        key = np.array(
            [x, y - symbol * math.sin(lean), scene.CARRY_HEIGHT + symbol * math.cos(lean)]
        )
        fox = turned(body, hero.angle - FACING_US).leaning(LEAN).moved(*spot_of(hero), HIP_HEIGHT)
        assert not hides(world, view.eye, key), spot_of(hero)
        assert not hides(fox, view.eye, key), hero.angle


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.build)
def test_a_wall_is_seen_on_every_wall_tile_and_on_no_other(tmp_path, theme):
    maze = play(tmp_path, MAP).game.level.maze
    mesh = maze_mesh(maze, theme)
    for tile in np.ndindex(maze.grid.shape):
        x, y = np.add(middle(tile), 0.1)
        assert hides(mesh, (x, y, 9), np.array([x, y, 0.3])) == maze.grid[tile], tile


def test_floor_at_the_edge_of_a_maze_has_the_colour_of_floor():
    edge = ground_colours(Maze([[0, 1, 1], [0, 0, 1], [1, 1, 1]]), THEMES[0])[SHORE, SHORE, 1]
    assert edge == pytest.approx(THEMES[0].floor, rel=0.06)


@pytest.mark.parametrize("way", [(1, 0), (0, -1)])
def test_an_arrow_moves_the_hero_within_fifteen_degrees_of_the_way_that_it_points(way):
    x, y = Camera(0, 0).to_screen(*way, z=0)
    seen = math.atan2(y - HEIGHT / 2, x - WIDTH / 2)
    assert abs(seen - math.atan2(way[1], way[0])) < math.radians(15)


@pytest.mark.parametrize(("rows", "cols"), [(17, 17), (41, 41), (3, 201), (201, 3)])
def test_the_overview_sees_every_corner_of_the_grid(rows, cols):
    view = Camera.overview(np.zeros((rows, cols), dtype=bool))
    assert all(view.sees(x, y, margin=0) for x, y in product((0, cols), (0, rows)))


def test_a_box_is_drawn_if_it_is_in_the_window_and_left_out_if_it_is_far_outside():
    view = Camera(20, 20)
    tiles = np.argwhere(np.ones((40, 40)))
    boxes = tiles[:, None] @ np.eye(2, 3) + list(product((0, 1), repeat=3))
    for (x, y), shown in zip(tiles, view.sees_boxes(boxes, WIDTH, HEIGHT), strict=True):
        assert view.sees(x, y, margin=0) <= shown <= view.sees(x, y, margin=160)


def test_a_shadow_falls_to_the_south_east_and_only_on_the_floor():
    roof = patches(np.array([(1, 1, 2, 2)]), 1, np.zeros(3))
    floor = np.ones((4, 4), dtype=bool)
    floor[1, 1] = False
    shadow = terrain.cast_shadows(roof, np.full((4, 4, 3), 200), floor)
    assert shadow.corners.max(axis=(0, 1))[:2] == pytest.approx(
        2 + terrain.SLANT, abs=1 / terrain.CELLS
    )
    assert {(int(x), int(y)) for x, y, _ in shadow.corners.mean(axis=1)} == {(2, 1), (1, 2), (2, 2)}


def test_the_rectangles_of_a_shadow_cover_each_dark_cell_once():
    dark = np.random.default_rng(0).random((2 * terrain.CELLS, 3 * terrain.CELLS)) < 0.8
    covered = np.zeros(dark.shape)
    for west, north, east, south in terrain.rectangles(dark):
        covered[north:south, west:east] += 1
    assert (covered == dark).all()


def test_a_gate_stands_across_its_passage(tmp_path):
    session = play(tmp_path, MAP)
    grid = session.game.level.maze.grid
    assert (scene.gate_angle(grid, (2, 3)), scene.gate_angle(grid, (3, 4))) == (0, scene.SIDEWAYS)
    assert [mark.turn for mark in placed(session, scene.door_shape(KINDS["b"]))] == [scene.SIDEWAYS]


def open_the_gate(tmp_path):
    session = play(tmp_path, HALL)
    press(session, "right")
    assert play_until(session, lambda: not session.game.closed_doors(), 3)
    release(session, "right")
    return session


def test_the_key_flies_to_the_lock_and_the_gate_sinks(tmp_path):
    session = open_the_gate(tmp_path)
    key, gate = scene.key_shape(KINDS["a"]), scene.door_shape(KINDS["a"])
    assert (placed(session, key)[0].at[0] < 5, placed(session, gate)[0].at[2]) == (True, 0)
    wait(session, 0.4)
    assert placed(session, key)[0].at[0] == pytest.approx(5.5)
    assert placed(session, gate)[0].at[2] < -0.5
    wait(session, 0.3)
    assert placed(session, key) == placed(session, gate) == []


@pytest.mark.parametrize("calm", [False, True])
def test_the_camera_pulls_back_over_the_route_and_only_cuts_when_calm(tmp_path, calm):
    session = open_the_gate(tmp_path)
    session.switches.calm = calm
    eyes = []
    session.sketch["camera"] = lambda *numbers: eyes.append(numbers[:3])
    while session.game.cheered < CHEER_SECONDS - 0.2:
        drawn(session)
        wait(session, 0.1)
    assert eyes[-1] == pytest.approx(Camera.overview(session.game.level.maze.grid).eye)
    assert (len({round(z, 3) for _, _, z in eyes}) == 2) == calm
    assert placed(session, scene.route_shape(frozenset((1, col) for col in range(1, 5))))
