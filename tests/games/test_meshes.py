import numpy as np
import pytest

from lib.palette import RED
from sketches.common.draw.camera import Camera
from sketches.common.draw.mesh import UP
from sketches.common.draw.models import read_models
from sketches.common.draw.terrain import cut_into_chunks, terrain_mesh


def model(tmp_path, text, encoding="utf-8"):
    (tmp_path / "models.txt").write_text(text, encoding=encoding)
    return read_models(tmp_path / "models.txt")["thing"]


def test_faces_between_blocks_and_underneath_are_dropped(tmp_path):
    assert len(model(tmp_path, "[thing] 1: 1\nr").mesh(RED).corners) == 5
    assert len(model(tmp_path, "[thing] 1: 1\nrg").mesh(RED).corners) == 8


def test_a_model_stands_on_the_origin_at_the_size_in_its_heading(tmp_path):
    corners = model(tmp_path, "[thing] 2: 1 3\n** rr\n** rr").mesh(RED).corners.reshape(-1, 3)
    assert (list(corners.min(axis=0)), list(corners.max(axis=0))) == ([-0.5, -1, 0], [0.5, 1, 1])


def test_a_star_takes_the_tint(tmp_path):
    assert model(tmp_path, "[thing] 1: 1\n*").mesh(RED, [UP]).colours[0, 0].tolist() == [*RED, 255]


def test_a_models_file_saved_by_notepad_reads_like_a_clean_one(tmp_path):
    untidy = model(tmp_path, "My models\r\n\r\n[thing]  1:1\r\n\trg \r\n", "utf-16")
    assert untidy == model(tmp_path, "[thing] 1: 1\nrg")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[thing]\nr", "line 1: write a heading"),
        ("[thing] 1: 1 1\nr", "line 2: the heading has 2 slices"),
        ("[thing] 1: 1\nr\nrr", "line 3: make every word 1"),
        ("[thing] 1: 1\nz", "line 2: 'z' is not a colour"),
        ("[thing] 1: 1\n" + "r" * 33, "within 32 blocks"),
        ("[thing] 1: 1", "has no picture"),
        ("[thing] 1: 1\n..", "has no picture"),
    ],
)
def test_a_mistake_in_a_model_is_explained(tmp_path, text, fault):
    with pytest.raises(ValueError, match=fault):
        model(tmp_path, text)


def test_chunks_hold_every_face_once_and_each_box_holds_its_chunk():
    walls = np.random.default_rng(0).random((20, 31)) < 0.5
    mesh = terrain_mesh(walls, np.full((20, 31, 3, 3), 200))
    chunks, boxes = cut_into_chunks(mesh)
    assert len(chunks) > 12
    assert sorted(np.concatenate(chunks)) == list(range(len(mesh.corners)))
    for faces, box in zip(chunks, boxes, strict=True):
        assert (mesh.corners[faces].clip(box[0], box[-1]) == mesh.corners[faces]).all()


def test_the_camera_turns_a_screen_place_back_into_the_spot_seen_there():
    camera = Camera(10, 20)
    assert camera.to_ground(*camera.to_screen(13, 17)) == pytest.approx((13, 17))
