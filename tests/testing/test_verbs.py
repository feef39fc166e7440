"""The general verbs, and what a sketch's lists mean. Each game here begins in the same process."""

import copy
import heapq
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from classroom import ROOT
from classroom.homework.judge import is_surely_the_teachers

pytestmark = pytest.mark.window

QUILT = Path(__file__).parent / "examples" / "quilt.py"
SAME_LINES = """
    before, trail = play["xs"], play["ball"].trail
    xs = play["xs"]
    xs += [9]
    play["xs"] += [4]
    play["xs"].sort(key=lambda x: -x)
    assert (before, play["xs"], play["same_xs"]) == ([1], [9, 4, 1], [9, 4, 1])
    assert play.call("grow", play["xs"]) == play["same_xs"] == [9, 4, 1, 3]
    play["xs"] = before
    mine = []
    play.call("grow", mine)
    assert (play["xs"], mine) == ([1], [0])
    rows = play["rows"]
    rows.append([0])
    rows[2][0], play["rows"][0][0], play["ages"]["a"] = 7, 5, 3
    assert (play["rows"], play["ages"]) == ([[5], [0], [7]], {"a": 3})
    old, table = play["table"], play["table"]
    table[0, 0], table[1][1] = 1, 2
    table *= 2
    assert (old.sum(), table.sum(), play["table"].tolist()) == (0, 6, [[2, 0], [0, 4]])
    play["ball"].trail.append(2)
    trail += [3]
    play["ball"].grid[1] = 8
    assert isinstance(trail, list) and trail == play["ball"].trail == [1, 2, 3]
    assert np.array_equal(play["ball"].grid + 1, [1, 9])
    assert play.wait_until(lambda: play["row"] == 5) and play.moved("ball.x", "right") == 20
"""
# These go round the methods of a list or an array.
OTHER_CHANGES = """
    import heapq, random
    play.restart()
    heapq.heappush(play["xs"], 0)
    kept = play["xs"]
    play.frames()
    heapq.heappush(kept, -1)
    del kept
    play.click(1, 1)
    assert play["same_xs"] == [-1, 1, 0]
    heapq.heappush(play["buttons"], 7)
    play.click(2, 2)
    assert play["buttons"] == [1, 7, 2]
    random.Random(1).shuffle(play["xs"])
    rows, patches = play["rows"], play["patches"]
    heapq.heappush(rows[1], -1)
    heapq.heapify(rows)
    heapq.heapify(patches)
    assert (play["xs"], play["rows"]) == ([1, 0, -1], [[-1, 0], [0]])
    assert [patch.area for patch in play["patches"]] == [1, 2, 3]
    set.add(play["tags"], 1), dict.update(play["ages"], b=2), play["queue"].appendleft(3)
    assert (play["tags"], play["ages"], list(play["queue"])) == ({1}, {"b": 2}, [3])
    table = play["table"]
    np.add(table, 1, out=table), np.fill_diagonal(table, 5)
    play["table"].T[0, 1], np.asarray(play["ball"].grid)[0] = 3, 4
    assert (play["table"].tolist(), play["ball"].grid[0]) == ([[5, 1], [3, 5]], 4)
"""
# The sketch changes each of these after it has been read.
OLD_COPIES = """
    import heapq, random
    play.restart()
    buttons, table = play["buttons"], play["table"]
    play.click(1, 1), play["table"].fill(1)
    buttons.clear()
    table[0][0] = 0
    assert (play["buttons"], play["table"].tolist()) == ([], [[0, 1], [1, 1]])
    for change in heapq.heappop, random.shuffle:
        play["buttons"] = [5, 6]
        buttons = play["buttons"]
        play.click(1, 1)
        try:
            change(buttons), play.frames()
        except ValueError as error:
            assert "Read it again" in str(error) and play["buttons"] == [5, 6, 1]
        else:
            assert False, "It was not refused."
"""


@pytest.fixture
def game(play):
    return play(QUILT)


def test_the_same_lines_pass_in_a_test_and_in_a_check(game, tmp_path):
    lines = SAME_LINES + OTHER_CHANGES + OLD_COPIES
    exec("if True:" + lines, {"play": game, "np": np})
    (tmp_path / "task.md").write_text("# Quilt\n\nSew.\n\n## Lists (10 marks)\n\nKeep lists.\n")
    head = 'import numpy as np\nfrom classroom.homework import step\n@step("Lists")\n'
    (tmp_path / "checks.py").write_text(f'{head}def lists(play):\n    """Lists."""{lines}')
    command = [sys.executable, "-m", "classroom", "check", QUILT, "--task", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert "10 of 10" in done.stdout.splitlines()[-1:], done.stdout + done.stderr


def test_a_copy_of_a_copy_is_the_tests_own(game):
    copy.copy(game["xs"]).append(2)
    copy.deepcopy(game["rows"])[0].append(2)
    game["table"].copy()[0] = np.array(game["table"])[0] = np.array(game["ball"].grid)[0] = 2
    assert game["ball"].grid.sum() == 0
    assert (game["xs"], game["rows"], game["table"].sum()) == ([1], [[0], [0]], 0)


def test_the_marker_does_not_take_a_copy_for_one_of_our_own_objects(game):
    with pytest.raises(AttributeError) as error:
        game["xs"].posx  # noqa: B018
    assert not is_surely_the_teachers(error.value)


def test_a_change_that_cannot_be_passed_on_is_refused(game):
    with pytest.raises(TypeError, match="must be list"):
        heapq.heappush(game["ball"].trail, 0)
    with pytest.raises(ValueError, match="cannot be sent to the sketch"):
        game["xs"].append(lambda: 1)


def test_waiting_ends_when_it_is_true_or_the_time_is_up(game):
    assert (game.wait_until(lambda: game["row"] == 4), game["row"]) == (True, 4)
    assert not game.wait_until(lambda: game["row"] > 12, seconds=0.5)
    assert game["frame_count"] == pytest.approx(34, abs=1)
    with pytest.raises(ValueError, match="Give wait_until a function"):
        game.wait_until(game["row"] > 12)


def test_a_picture_that_builds_up_holds_still_and_lists_all_its_shapes(game):
    assert not game.wait_until_still(seconds=0.05)
    assert game.wait_until_still(still=0.2)
    assert (len(game.shapes("square")), len(game.shapes("rect"))) == (288, 1)
    assert len(game.shapes(colour=(200, 20, 100))) == 12
    assert [each.box.width for each in game.shapes(at=(33, 10), within=3)] == [20, 10]
    assert [each.is_old for each in game.shapes()[-2:]] == [True, False]


def test_a_change_of_the_picture_is_found_where_it_is(game):
    before = game.pixels()
    assert not game.picture_changed(before)
    assert game.picture_changed(game.frames)
    assert game.picture_changed(before, (-5, 20, 10, 40))
    assert not game.picture_changed(before, game.find_text("Score").box)


def test_how_far_something_moves(game):
    assert (game.moved("ball.x", "left"), game.moved("ball.x", "right", frames=3)) == (0, 6)
    assert game.moved(lambda: (game["ball"].x, 1), "right") == (20, 0)
    assert game.moved(lambda: game.shapes("rect")[0]) == (0, 0)


def test_a_click_has_a_length_and_goes_to_the_shortest_text(game):
    game.click_text("play", frames=6)
    assert (game["shots"], game["buttons"]) == (6, [pytest.approx(192, abs=5)])
    game.press_button()
    game.frames(3)
    game.release_button()
    game.frames(3)
    assert game["shots"] == 9
    with pytest.raises(AssertionError, match="No text on the screen says Quit"):
        game.click_text("Quit")


def test_a_number_is_read_from_the_newest_text(game):
    for shown, number in (12, 12), ("-3", -3), ("2.5 s", 2.5), ("1,200", 1200), ("4/15", 4):
        game["score"] = shown
        game.frames()
        assert game.read_number("score") == game.read_number() == number
    assert game.read_number("Lives") is None


def test_what_the_code_has(game):
    assert (game.has_class(), game.has_class("Patch"), game.has_class("Dot")) == (True, True, False)
    assert [*map(game.has_call, ["square", "append", "circle", "end"])] == [1, 1, 0, 0]
    assert game.has_nested_loop()


def test_text_is_as_wide_as_in_py5(game):
    assert game["wide"] == 243
    game.restart()
    assert game["wide"] == 243


def test_a_thing_knows_the_lines_that_drew_it_only_when_that_is_asked_for(game):
    assert not game.shapes("square")[0].places
    game._window.canvas.notes_places = True
    game.frames()
    lines = QUILT.read_text().splitlines()
    places = [lines[line - 1].strip()[:6] for _, line in game.shapes("square")[-1].places]
    assert places == ["sew(co", "square"]
