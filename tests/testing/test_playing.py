"""What a test can do with a game. These share one launch, and restart it."""

import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from classroom import testing
from classroom.testing import SketchError

pytestmark = pytest.mark.window

PROBE = Path(__file__).parent / "examples" / "probe.py"


@pytest.fixture(scope="module")
def launched():
    with testing.play(PROBE, seed=7) as game:
        yield game, game["luck"]


@pytest.fixture
def game(launched):
    launched[0].restart()
    return launched[0]


def test_a_seed_is_exactly_that_of_random_numpy_and_py5(launched):
    game, luck = launched
    pythons = [random.Random(7).random(), np.random.RandomState(7).rand()]
    assert luck == [*pythons, *game.call("reseeded", 7)]


def test_a_restart_forgets_everything_but_repeats_its_chance(game):
    first = game["luck"] + game["unseeded"]
    game.press("space")
    game.restart()
    assert (game["luck"] + game["unseeded"], game["events"], game["frames_held"]) == (first, [], 0)
    game.restart(seed=2)
    assert not set(first) & set(game["luck"] + game["unseeded"])


def test_keys_clicks_and_the_wheel_arrive(game):
    game.hold("left", "w", frames=3)
    game.click(30, 40)
    game.scroll(-2)
    keys = [("down", 37), ("down", 87), ("up", 37), ("up", 87)]
    assert game["events"] == [*keys, (30, 40), ("wheel", -2)]
    assert game["frames_held"] == 3


def test_pmouse_is_where_the_mouse_was_a_frame_ago(game):
    game.drag((10, 5), (20, 5), (50, 5))
    assert game["strokes"] == [(10, 10), (10, 20), (20, 50)]


def test_escape_closes_the_sketch_unless_it_is_intercepted(game):
    game.tap("escape")
    assert game.is_open
    game["keeps_escape"] = False
    game.tap("escape")
    assert not game.is_open
    assert game["events"].count("exiting") == 1


def test_after_no_loop_only_redraw_gives_a_frame(game):
    for key, frame in ("p", 1), ("r", 2), ("l", 4):
        game.tap(key)
        assert game["frame_count"] == frame
        assert game.find_text(f"frame {frame}")


def test_time_is_counted_in_frames(game):
    game.frames(119)
    millis, seconds, span = game.call("times")
    assert [millis, seconds, span.total_seconds()] == pytest.approx([2, 2, 2], abs=0.002)


def test_threads_sleep_by_the_games_clock_and_end_at_a_restart(game):
    for _ in range(2):
        game.restart()
        game.call("start_threads")
        game.wait(1)
        again = "repeating"
        assert game["ticks"] == [again, again, "py5", "promise", "plain", again, "timer"]
        assert game["promise"].result == "promise"


def test_shapes_are_found_where_they_really_land(game):
    [box] = game.shapes("box")
    assert box.world == pytest.approx((100, 50, -60), abs=0.01)
    assert box.world_size == pytest.approx((20, 40, 20), abs=0.01)
    assert box.to_screen(box.world)[0] == pytest.approx(game["on_screen"], abs=0.01)
    (x, y), pixels = map(round, box.screen), game.pixels()
    assert (pixels.shape, pixels.dtype) == ((200, 300, 3), np.uint8)
    assert tuple(pixels[y, x]) == box.fill == (255, 0, 0)


def test_a_function_that_does_not_draw_counts_from_the_start(game):
    game.call("load_a_picture")
    game.frames(2)
    assert all(map(game.called, ["load_image", "size", "noise", "screen_x", "sqrt"]))
    assert not any(map(game.called, ["color", "random_seed", "millis"]))  # the driver calls two
    game.restart()
    assert (game.called("load_image"), game.called("noise")) == (False, True)


def test_a_drawing_function_counts_in_the_last_frame_unless_ever_is_asked_for(game):
    assert (game.called("box"), game.called("text_size")) == (True, False)
    assert (game.called("text_size", ever=True), game.called("rect", ever=True)) == (True, False)


@pytest.mark.parametrize(
    ("words", "finds", "does_not_find"),
    [
        ("score: 1", "Score: 1|Score: 1.|Score: 1/15|Score: 1, no|Score: 1.0", "Score: 10"),
        ("Score: 1", "Score: 1 0", "Score: 1.5|Score: 1,000|Score: 1.05|Score: 1.000"),
        ("Score: 1.", "Score: 1. Good", "Score: 1.5"),
        ("1", "1/15|15/1|Level-1|No.1|(1)|1st", "-1|x: -1|21|0.1|x: .1|11|2,1"),
        ("5 left", "5 left|x5 left", "15 left|2.5 left|-5 left"),
        ("-1", "x: -1", "-12|1"),
        ("Score", "Score10|2Scores", "Scor"),
    ],
)
def test_a_number_in_the_words_matches_only_a_whole_number(game, words, finds, does_not_find):
    for text in f"{finds}|{does_not_find}".split("|"):
        game["label"] = text
        game.frames()
        assert bool(game.find_text(words)) == (text in finds.split("|")), text


def test_the_sketchs_objects_can_be_read_and_changed(game):
    first, second = game["coins"]
    first.is_taken = True
    game["coins"].remove(second)
    game["scores"]["desk 1"].append(6)
    game["place"] *= 2
    game["place"].x += 1
    assert repr(game["coins"]) == "[Coin(x=1, is_taken=True)]"
    assert (first in game["coins"], second in game["coins"]) == (True, False)
    assert game["scores"] == {"desk 1": [5, 6]}
    assert list(game["place"]) == [7, 8]
    assert ("coins" in game, "gems" in game) == (True, False)


def test_what_was_read_earlier_can_be_compared_with_what_is_there_now(game):
    before = game["events"]
    game.tap("a")
    assert (before, len(game["events"])) == ([], 2)


def test_a_misspelt_name_is_an_error_and_not_a_new_variable(game):
    with pytest.raises(SketchError, match="no global variable or function called `coin`"):
        game["coin"] = 1
    with pytest.raises(AttributeError, match=r'game\["coins"\]'):
        game.coins = []
    with pytest.raises(AttributeError, match=r'To read .* game\["coins"\]'):
        len(game.coins)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda game: game.tap("rihgt"), "no key called 'rihgt'"),
        (lambda game: game.restart(seed=-1), "whole number from 0"),
        (lambda game: game.called("no_such_thing"), "'no_such_thing' is not one"),
        (lambda game: game.called("mouse_x"), "'mouse_x' is not one"),
        (lambda game: game.called("loadImage"), "load_image"),
        (lambda game: game.picture_changed(game.frames()), "Give picture_changed an earlier"),
        (lambda game: game.moved(game["frames_held"], "right"), "Give moved a name"),
        (lambda game: game.moved("coins[0].x"), "Give moved a name"),
        (lambda game: game.shapes(colour="red"), r"as \(red, green, blue\)"),
        (lambda game: game.frames(-1), "whole number of frames"),
        (lambda game: game.save_gif("never.gif"), "call record"),
    ],
)
def test_a_mistake_in_the_test_is_not_blamed_on_the_sketch(game, mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake(game)


@pytest.mark.parametrize(
    ("trouble", "line"),
    [
        ("crash", "print(coins[9])"),
        ("exit", "sys.exit()"),
        ("late smooth", "py5.smooth(8)"),
        ("thread", "py5.launch_thread(lambda: 1 / 0)"),
    ],
)
def test_a_crash_is_shown_at_the_sketchs_own_line(game, trouble, line):
    game["trouble"] = trouble
    with pytest.raises(SketchError) as error:
        game.frames(2)
    number = [each.strip() for each in PROBE.read_text().splitlines()].index(line) + 1
    assert f"line {number}:  {line}" in str(error.value)


def test_a_wrong_call_of_the_sketchs_function_does_not_speak_of_a_task(game):
    with pytest.raises(SketchError, match=r"takes 0 positional arguments but 1 was given\. *$"):
        game.call("times", 1)


def test_a_picture_and_a_gif_go_where_the_test_says(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game.record()
    game.frames(30)
    game.save_picture("last.png")
    game.save_gif("play.gif", width=150)
    assert np.array_equal(Image.open("last.png"), game.pixels())
    with Image.open("play.gif") as gif:
        assert (gif.size, gif.n_frames) == ((150, 100), 11)
