from unittest import mock

import pytest

from lib.points import CollectiblePoint, PlayerPoint, Point


def fields(point):
    return point.posx, point.posy, point.r, point.g, point.b


@pytest.mark.parametrize("kind", [Point, PlayerPoint, CollectiblePoint])
def test_a_point_is_built_with_no_arguments_or_with_those_of_set(kind):
    assert fields(kind()) == (0, 0, 0, 0, 0)
    assert fields(kind(1, 2.5, 3, 4, 5)) == (1, 2.5, 3, 4, 5)


def test_a_player_keeps_its_finished_flag():
    player = PlayerPoint()
    assert not player.get_is_finished()
    player.set(1, 2, 3, 4, 5, True)
    assert (fields(player), player.get_is_finished()) == ((1, 2, 3, 4, 5), True)
    player.set_is_finished(False)
    assert not player.get_is_finished()
    assert PlayerPoint(1, 2, 3, 4, 5, True).get_is_finished()


def test_a_collectible_keeps_its_visible_flag():
    dot = CollectiblePoint()
    assert dot.get_is_visible()
    dot.set(1, 2, 3, 4, 5, False)
    assert (fields(dot), dot.get_is_visible()) == ((1, 2, 3, 4, 5), False)
    dot.set_is_visible(True)
    assert dot.get_is_visible()
    assert not CollectiblePoint(1, 2, 3, 4, 5, False).get_is_visible()


@pytest.mark.parametrize("kind", [PlayerPoint, CollectiblePoint])
def test_a_childs_set_calls_the_parents_and_its_flag_is_private(kind):
    child = kind()
    with mock.patch.object(Point, "set") as parents_set:
        child.set(1, 2, 3, 4, 5, True)
    parents_set.assert_called_once_with(1, 2, 3, 4, 5)
    assert {name for name in vars(child) if name[0] != "_"} == {"posx", "posy", "r", "g", "b"}
