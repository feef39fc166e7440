"""Maps, villages and models that people type: they play rightly, or get one line at launch."""

from unittest import mock

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from lib.level import Level
from sketches.common.draw import models
from sketches.quest.world.village import VillageMap
from tests.games.playing import play_until, sketch_file, start

VILLAGE = sketch_file("quest").parent / "data/village.txt"


@st.composite
def crowded_maps(draw):
    doors = draw(st.text("AABC", min_size=1, max_size=6))
    others = draw(st.text("...##abc", min_size=4, max_size=20))
    tiles = "".join(draw(st.permutations("@" + doors + doors.lower() + others)))
    width = draw(st.integers(2, 7))
    return "\n".join(tiles[index : index + width] for index in range(0, len(tiles), width))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(crowded_maps())
@example("@B\naA\nAa\n.a\nba\na")
@example("b#..Bb\n..@B#.")
def test_the_autopilot_wins_every_map_that_is_accepted(tmp_path_factory, text):
    try:
        Level.parse(text)
    except ValueError:
        reject()
    path = tmp_path_factory.getbasetemp() / "crowded.txt"
    path.write_text(text)
    session = start("keymaster", "autopilot", f"map={path}")
    assert play_until(session, lambda: session.game.won, 60)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "Our village, by class 7B\n" + text,
        lambda text: "\n".join(" ".join(row) for row in text.splitlines()),
    ],
)
def test_a_village_may_have_a_title_or_be_spaced_out(tmp_path, retype):
    (tmp_path / "map.txt").write_text(retype(VILLAGE.read_text()))
    assert (VillageMap(tmp_path / "map.txt").symbols == VillageMap(VILLAGE).symbols).all()


def test_a_short_row_of_the_village_is_filled_with_wall(tmp_path):
    (tmp_path / "map.txt").write_text(VILLAGE.read_text().replace("TT\n", "\n", 1))
    assert "".join(VillageMap(tmp_path / "map.txt").symbols[0, -3:]) == "T##"


@pytest.mark.parametrize("top", ["one] 2: 1\nr", "one 2: 1 1\nr g", "r.\n.r"])
def test_a_first_model_with_a_bad_heading_is_not_taken_for_a_title(tmp_path, top):
    (tmp_path / "models.txt").write_text(f"{top}\n[two] 1: 1\nr")
    with pytest.raises(ValueError, match="write a heading"):
        models.read_models(tmp_path / "models.txt")


@pytest.mark.parametrize("game", ["keymaster", "quest"])
def test_every_model_of_a_game_is_looked_for_at_launch(game):
    with mock.patch.object(models, "model_called", wraps=models.model_called) as asked:
        start(game)
    own = sketch_file(game).parent.rglob("data/*models.txt")
    names = {name for path in own for name in models.read_models(path)}
    names = {name for name in names if not name.startswith("item ")}  # a chest stands in for these
    assert names | {"hero", "foot"} <= {call.args[0] for call in asked.call_args_list}


def test_a_misspelt_model_gets_one_line_at_launch(capsys, monkeypatch):
    read = models.read_text
    with monkeypatch.context() as patch:
        patch.setattr(models, "read_text", lambda *args: read(*args).replace("[boss]", "[Boss]"))
        with pytest.raises(SystemExit, match="2"):
            start("quest")
    (line,) = capsys.readouterr().err.splitlines()
    assert "[boss]" in line
    assert "[Boss]" in line


def test_a_second_file_adds_models_and_models_txt_has_the_last_word(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/more_models.txt").write_text("[one] 1: 1\nr\n[two] 1: 1\nr")
    (tmp_path / "data/models.txt").write_text("[two] 1: 1\ng")
    (tmp_path / "game.py").write_text("model('one')  # model('three')")
    with mock.patch.dict(models.MODELS):
        models.load_models(tmp_path / "game.py")
        assert (models.MODELS["one"].rows, models.MODELS["two"].rows) == ([["r"]], [["g"]])
