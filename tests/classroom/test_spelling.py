"""Which names are taken for a slip of the pen."""

import pytest

from classroom.running.spelling import nearest


@pytest.mark.parametrize(
    ("wanted", "written"),
    [("bucket_x", "BUCKET_Y"), ("drop_x", "drop_y"), ("score1", "score2"), ("ball_x", "BALL_R")],
)
def test_the_name_of_another_thing_is_no_slip(wanted, written):
    assert nearest(wanted, [written]) is None


@pytest.mark.parametrize("written", ["bucketX", "BUCKET_X", "buckt_x", "Bukcet_x", "bucket"])
def test_a_slip_is_found_beside_the_name_of_another_thing(written):
    assert nearest("bucket_x", [written, "bucket_y"]) == written
