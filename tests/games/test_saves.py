import json
import os
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lib.backstage import storage
from lib.backstage.storage import whole_file, write_whole
from lib.motion import middle
from sketches.common.play.flow import Screen
from sketches.common.play.inputs import menu_of
from sketches.quest.descent import saves
from sketches.quest.descent.monsters import Boss
from tests.games.playing import (
    click,
    close,
    load_sketch,
    messages,
    play_until,
    stand,
    start,
    tap,
    wait,
)
from tests.games.staging import BEFORE_GIVER, VILLAGE_STAIRS

SAMPLE = (Path(__file__).parent / "saves" / "version-1.json").read_text()


@pytest.fixture
def saved(own_save):
    own_save.parent.mkdir()
    own_save.write_text(SAMPLE)
    return own_save


def continued(*options):
    session = load_sketch("quest", *options)["session"]
    click(session, "Continue")
    return session


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_continue_opens_a_version_1_save_whole(saved, encoding):
    saved.write_text(SAMPLE, encoding=encoding, newline="\r\n")
    game = continued().game
    assert saves.describe(game) == json.loads(SAMPLE)
    assert any(isinstance(monster, Boss) for monster in game.level.monsters)


def test_progress_is_saved_on_a_change_of_level_a_reward_and_quitting(own_save):
    session = start("quest", "descent", "play")
    stand(session, middle(BEFORE_GIVER))
    session.game.carrying = True
    wait(session, 0.1)
    assert saves.read_save(own_save)["hero"]["quests"] == 1
    stand(session, middle(VILLAGE_STAIRS))
    tap(session, "space")
    wait(session, 0.4)
    tap(session, "space")
    assert saves.read_save(own_save)["depth"] == 1
    close(session)
    assert saves.describe(continued().game) == saves.describe(session.game)
    assert {file.name for file in own_save.parent.iterdir()} == {
        "descent.json",
        ".descent.json.lock",
    }


def test_a_crash_while_saving_leaves_the_old_save(saved, monkeypatch):
    session = continued()
    session.game.player.gold = 99
    monkeypatch.setattr(os, "fsync", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        close(session)
    assert saved.read_text() == SAMPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE[:90], "damaged"),
        ("", "damaged"),
        ("[" * 9000, "damaged"),
        (SAMPLE.replace('"health": 41', '"health": 410'), "health should be"),
        (SAMPLE.replace('"version": 1', '"version": 2'), "newer version"),
    ],
    ids=["cut short", "empty", "nested", "impossible", "newer"],
)
def test_a_damaged_or_newer_save_is_reported_and_kept(saved, text, cause, capsys):
    saved.write_text(text)
    session = start("quest", "descent", "play")
    assert messages(stand(session, middle(VILLAGE_STAIRS))) == [saves.UNFIT_WARNING, "Level 1"]
    wait(session, 0.1)
    close(session)
    (line,) = capsys.readouterr().err.splitlines()
    assert (cause in line, str(saved) in line, saved.read_text()) == (True, True, text)
    assert session.game.depth == 1


ANY_JSON = st.one_of(st.none(), st.booleans(), st.integers(), st.floats(), st.text(), st.just([]))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data(), ANY_JSON)
def test_any_changed_value_is_either_refused_or_loaded_as_it_stands(saved, data, value):
    contents = json.loads(SAMPLE)
    table = data.draw(st.sampled_from([contents, contents["hero"], contents["quest"]]))
    table[data.draw(st.sampled_from(sorted(table)))] = value
    saved.write_text(json.dumps(contents))
    file = saves.SaveFile(saved)
    assert file.unfit or saves.describe(saves.restore(file.contents, None, None)) == contents


def test_a_new_game_asks_before_replacing_a_save(saved):
    session = start("quest", "descent", "play")  # with another seed than the save's
    assert session.screen is Screen.START
    click(session, "New Descent")
    tap(session, "enter")
    close(session)
    assert saved.read_text() == SAMPLE
    click(session, "New Descent")
    click(session, "Yes")
    close(session)
    assert saves.read_save(saved)["seed"] == "1"


def test_the_plain_game_leaves_the_save_alone(saved):
    session = continued()
    tap(session, "escape")
    click(session, "Main Menu")
    before = saved.read_text()
    click(session, "Play")
    tap(session, "space")
    close(session)
    assert saved.read_text() == before


@pytest.mark.parametrize("by_tab", [False, True])
def test_a_players_own_game_is_saved_whoever_steers_but_a_demonstration_is_not(saved, by_tab):
    session = continued() if by_tab else start("quest", "descent", "autopilot")
    tap(session, *["tab"] * by_tab)
    bosses = session.game.bosses
    assert play_until(session, lambda: session.game.bosses > bosses, 600)
    close(session)
    assert saves.read_save(saved) == (
        saves.describe(session.game) if by_tab else json.loads(SAMPLE)
    )


def test_save_names_another_file(saved, tmp_path):
    close(start("quest", "descent", "play", f"save={tmp_path / 'mine.json'}"))
    assert saves.read_save(tmp_path / "mine.json")["seed"] == "1"
    assert saved.read_text() == SAMPLE


def test_a_folder_that_cannot_be_written_gives_a_warning_and_play_goes_on(saved):
    session = start("quest", "descent", "play", f"save={saved / 'inside a file.json'}")
    assert "Cannot save" in messages(stand(session, middle(VILLAGE_STAIRS)))[-1]
    assert (session.running, session.game.depth) == (True, 1)


def test_a_save_that_another_window_wrote_meanwhile_is_kept(own_save):
    session = start("quest", "descent", "play")
    own_save.parent.mkdir()
    own_save.write_text(SAMPLE)
    close(session)
    assert own_save.read_text() == SAMPLE
    assert "Another game" in messages(session.events)[0]


def test_new_game_asks_even_when_the_autopilot_was_given_the_save(saved):
    session = start("quest", "descent", "autopilot", "seed=maple", f"save={saved}")
    tap(session, "escape")
    click(session, "New Game")
    assert menu_of(session).title == "Replace your save?"


def test_new_game_for_the_autopilot_first_saves_the_players_game(saved):
    session = continued()
    tap(session, "space", "escape", "tab")
    click(session, "New Game")
    close(session)
    assert saves.read_save(saved)["hero"]["ammo"] == 11


HUGE = st.sampled_from([1, 10**9 - 1, 10**9 + 1, saves.LARGEST])


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(HUGE, HUGE, HUGE, st.booleans())
def test_what_is_read_can_be_played_and_what_is_written_can_be_read(
    saved, deep, rich, strong, down
):
    contents = json.loads(SAMPLE) | {"deepest": deep, "depth": deep * down, "weapon": strong}
    contents["hero"] |= {"gold": rich, "quests": rich, "max_health": strong, "health": strong}
    contents["quest"] |= {"amount": rich, "stage": "carried"}
    saved.write_text(json.dumps(contents))
    session = continued()
    if down:
        stand(session, middle(session.game.level.dungeon.stairs_down))
        session.game.go_home()
    stand(session, middle(BEFORE_GIVER))  # which pays, and gives a quest near the deepest level
    close(session)
    assert continued().game.player.gold == min(2 * rich, saves.LARGEST)


def test_a_game_that_could_not_be_read_back_leaves_the_old_save(saved):
    session = continued()
    session.game.player.gold = -5
    close(session)
    assert saved.read_text() == SAMPLE
    assert "not saved, because gold should be" in messages(session.events)[-1]


def test_drafts_left_by_a_kill_are_cleared_away_but_not_one_that_is_being_written(saved):
    for name in ".descent.json.123.tmp", ".descent.json.mine.tmp":
        saved.with_name(name).write_text("{")
        os.utime(saved.with_name(name), (0, 0))
    with whole_file(saved) as slow_writer:
        start("quest")
        write_whole(saved, b"quick")
        slow_writer.write(b"slow")
    assert saved.read_text() == "slow"
    assert {file.name for file in saved.parent.iterdir()} == {saved.name, ".descent.json.mine.tmp"}


def test_a_game_is_not_saved_while_another_window_has_its_turn(saved, monkeypatch):
    monkeypatch.setattr(storage, "my_turn", partial(storage.my_turn, seconds=0))
    session = continued()
    session.game.player.gold += 1
    before = saved.read_text()
    with storage.my_turn(saved):
        close(session)
    assert saved.read_text() == before
    assert "another program is using" in messages(session.events)[-1]
