"""The places' things stand out of the way, dungeons stay readable, and danger shows to any eyes."""

import numpy as np
import pytest

from lib.dungeon import make_dungeon
from sketches.common.draw.camera import Camera
from sketches.common.draw.terrain import WALL_HEIGHT
from sketches.quest.descent.look import land
from sketches.quest.look import places
from sketches.quest.look.places import tiles_of
from sketches.quest.world.village import LASER_ANGLES, LOCATION_NAMES, OPEN, VillageMap, village_map
from tests.games.playing import start

# isort: split
from sketches.quest.descent.levels import DungeonLevel
from sketches.quest.descent.look import scene as danger
from sketches.quest.look import scene

# How linear red, green and blue look with one kind of cone missing (Machado and others, 2009).
EYES = {
    "usual": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
CRAMPED = "#########\n#1,2,3,4#\n#,,,I,,,#\n#5,6,7,8#\n#..G.@..#\n#.......#\n#########"
FACE_HEIGHT = 0.6  # tiles; the hero's face, an item, a supply and an emitter all reach this high


@pytest.fixture(scope="module", autouse=True)
def models():
    start("quest")


@pytest.fixture(params=["as it comes", "upside down", "mirrored", "cramped"])
def village(request, tmp_path):
    symbols = village_map().symbols
    changed = {"as it comes": symbols, "upside down": symbols[::-1], "mirrored": symbols[:, ::-1]}
    rows = changed.get(request.param, CRAMPED.split())
    (tmp_path / "village.txt").write_text("\n".join(map("".join, rows)))
    return VillageMap(tmp_path / "village.txt")


def things_in(village):
    return [thing for number in LOCATION_NAMES for thing in places.furnish(village, number).items()]


def brightness(colours, eyes="usual"):
    """Luminance plus 0.05, so that one divided by another is WCAG's contrast ratio."""
    seen = ((np.asarray(colours)[..., :3] / 255) ** 2.2 @ np.transpose(EYES[eyes])).clip(0, 1)
    return seen @ [0.2126, 0.7152, 0.0722] + 0.05


def tile_colours(depth, height):
    """The colours at the corners of the whole tiles at this height in a dungeon."""
    mesh = land.dungeon_mesh(make_dungeon(depth, 1), land.decor_at(depth), ())
    level = np.isclose(mesh.corners[..., 2], height).all(axis=1)
    return mesh.colours[level & (np.ptp(mesh.corners[..., :2], axis=1) >= 1).all(axis=1)]


def test_every_place_has_its_own_landmark_and_furniture():
    for number, place in places.PLACES.items():
        assert {place.landmark, place.furniture} <= {
            *places.furnish(village_map(), number).values()
        }
    assert len({place.landmark for place in places.PLACES.values()}) == len(LOCATION_NAMES)


def test_things_stand_only_on_walls_and_pillars_and_the_rest_is_flat(village):
    assert {village.symbols[tile] for tile, _ in things_in(village)} == {"#", "I"}
    for number in LOCATION_NAMES:
        assert all(
            (mesh.corners[..., 2] < 0.02).all() for mesh in places.flat_meshes(village, number)
        )


def test_a_changed_village_is_built(village, monkeypatch):
    monkeypatch.setattr(scene, "village_map", lambda: village)
    assert scene.village_mesh().corners[..., 0].max() >= village.symbols.shape[1]


def test_nothing_hides_an_emitter_or_what_is_on_an_open_tile(village):
    in_view = np.isin(village.symbols, [*OPEN, *LASER_ANGLES])
    spots = np.array([(x + 0.5, y + 0.5, 0) for y, x in tiles_of(in_view)])
    eye, face = np.array(Camera(distance=scene.VIEW_DISTANCE).eye), np.array([0, 0, FACE_HEIGHT])
    sight_lines = spots[:, None] + face + np.linspace(0, 0.25, 25)[:, None] * (eye - face)
    for tile, name in things_in(village):
        corners = places.standing_mesh(name, tile).corners
        near = sight_lines[np.abs(spots[:, 1::-1] - tile).max(axis=1) < 5].reshape(-1, 1, 3)
        roofs = corners[np.ptp(corners[..., 2], axis=1) == 0]
        low, high = roofs.min(axis=1) - (0, 0, 0.3), roofs.max(axis=1)
        assert not ((low < near) & (near < high)).all(axis=2).any(), (name, tile)


@pytest.mark.parametrize("depth", range(1, len(land.DECORS) + 1))
def test_a_dungeon_is_dim_with_pools_of_light_and_its_floor_is_paler_than_its_walls(depth):
    floor, tops = brightness(tile_colours(depth, 0)), brightness(tile_colours(depth, WALL_HEIGHT))
    dim, bright = np.percentile(floor, [20, 95])
    assert dim < 0.2
    assert bright > 2.5 * dim
    assert dim > 1.5 * np.percentile(tops, 20)


@pytest.mark.parametrize("depth", range(1, len(land.DECORS) + 1))
def test_danger_has_a_contrast_of_three_with_every_floor_to_any_eyes(depth):
    floor = tile_colours(depth, 0).reshape(-1, 4)
    for eyes in EYES:
        for mark in danger.blow_mesh(), danger.arrow_mesh(), danger.halo_mesh():
            lines, ground = brightness(mark.colours, eyes), brightness(floor, eyes)
            assert np.maximum(lines.max() / ground, ground / lines.min()).min() >= 3, eyes


@pytest.mark.parametrize("depth", [1, 8])
def test_no_lamp_or_ornament_stands_on_an_emitter(depth):
    level = DungeonLevel(1, depth)
    emitters = land.emitter_tiles(level.lasers)
    corners = land.dungeon_mesh(level.dungeon, land.decor_at(depth), emitters).corners
    on_the_walls = corners[corners[..., 2] > WALL_HEIGHT + 0.01][:, :2]
    for laser in level.lasers:
        assert np.hypot(*(on_the_walls - (laser.posx, laser.posy)).T).min() > 0.8
