"""The clock, the medals, the daily run, and the file of best times and settings."""

import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from types import SimpleNamespace

import pytest

from lib.backstage import storage
from lib.motion import along, spot_of
from sketches.collectibles.options import Options
from sketches.common.backstage.options import parse_options
from sketches.common.play import medals
from sketches.common.play.flow import Screen
from sketches.common.play.medals import Result, stopwatch
from tests.games.playing import (
    GAMES,
    click,
    drawn,
    hold,
    play_until,
    stand,
    start,
    tap,
    wait,
    written,
)

VERSION_1 = """{
  "version": 1,
  "settings": {"sound": false, "calm": true},
  "best_tenths": {"Collectibles, 2 dots, threshold 4, seed 1": 5}
}"""


@pytest.fixture
def file(own_save):
    own_save.parent.mkdir()
    return own_save.with_name("records.json")


@pytest.fixture
def today(monkeypatch):
    """A day that does not end in the middle of a test."""
    monkeypatch.setattr("lib.seeds.date", SimpleNamespace(today=lambda: date(2030, 1, 31)))
    return "2030-01-31"


def times_in(file):
    return json.loads(file.read_text())["best_tenths"] if file.exists() else {}


def two_dots(*options):
    return start("collectibles", "count=2", "play", *options)


def win(session, dawdle=0):
    """Play as well as the autopilot does, but as a person. Return the words of the end screen."""
    wait(session, dawdle)
    session.next_controls = lambda: session.pilot.controls(session.game)
    assert play_until(session, lambda: session.game.won, 600)
    del session.next_controls
    return " ".join(written(session))


def test_collectibles_shows_a_clock_that_stops_in_a_pause():
    session = two_dots()
    wait(session, 2.5)
    tap(session, "p")
    wait(session, 2)
    assert "0:02" in written(session)


@pytest.mark.parametrize("game", GAMES)
def test_a_good_daily_run_earns_gold_and_sets_a_record(game, file, today):
    session = start(game)
    click(session, "Daily Run")
    assert session.seed == today
    session.start(session.mode, "maple")
    words = win(session)
    (best,) = times_in(file).values()
    assert "Gold medal" in words
    assert f"New best time: {stopwatch(best)}" in words
    assert session.game.time < session.referee.result.par < 1.6 * session.game.time


@pytest.mark.parametrize(
    ("time", "medal", "corners", "needs"),
    [
        (200, "Gold", 10, "Gold needs 0:20."),
        (201, "Silver", 6, "Gold needs 0:20."),
        (500, "Bronze", 3, "Silver needs 0:30."),
        (501, "No", 0, "Bronze needs 0:50."),
    ],
)
def test_each_medal_has_its_own_word_and_shape_and_says_what_is_next(time, medal, corners, needs):
    session = two_dots()
    win(session)
    session.referee.result = Result(time, 19.2, None, "", saved=True)
    assert {f"{medal} medal", needs} <= set(written(session))
    assert sum(mark.call == "vertex" for mark in drawn(session)) == 2 * corners  # with its shadow


def test_only_a_quicker_run_of_the_same_seed_replaces_the_best_time(file):
    session = start("collectibles", "count=2", "play", "seed=Maple")
    win(session, dawdle=2)
    (first,) = times_in(file).values()
    session.start(session.mode, "MAPLE")
    assert f"Best time: {stopwatch(first)}" in win(session, dawdle=3)
    click(session, "Same Seed Again")
    assert session.seed == "MAPLE"
    assert f"Old best time: {stopwatch(first)}" in win(session, dawdle=1)
    assert list(times_in(file).values()) == [first - 10]
    win(two_dots("count=3", "seed=maple"))
    assert len(times_in(file)) == 2


@pytest.mark.parametrize(
    ("game", "option", "keys", "reason"),
    [
        ("collectibles", "count=2", "tab tab", "the autopilot played"),
        ("collectibles", "count=2", "p x x p", "the X-ray was on"),
        ("collectibles", "count=2", "p , p", "time was rewound"),
        ("collectibles", "count=2", "p . p", "it was played step by step"),
        ("collectibles", "speed=0.9", "", "the speed was changed"),
        ("keymaster", "level=5", "", "the game began at level 5"),
        ("quest", "quests=1", "d d", "laser damage was off"),
        ("quest", "quests=1", "l l", "the beams were shown"),
    ],
)
def test_an_unfair_run_sets_no_record_and_says_why(game, option, keys, reason, file):
    session = start(game, option, "play")
    wait(session, 0.1)
    tap(session, *keys.split())
    words = win(session)
    assert f"No record, because {reason}." in words
    assert "No medal" in words
    assert not file.exists()


def test_restarting_a_level_does_not_make_a_run_fair_but_a_new_game_does():
    session = start("keymaster", "play")
    tap(session, "x", "x", "escape")
    click(session, "Restart Level")
    assert session.referee.unfair
    click(session, "New Game")
    click(session, "Yes")
    assert not session.referee.unfair


def test_a_timed_run_is_five_quests_at_the_same_places_however_it_is_played():
    places = []
    for dawdle in 0, 20:
        session = start("quest")
        click(session, "Timed Run")
        win(session, dawdle)
        places.append(session.game.places)
    assert places[0] == places[1]
    assert len(places[0]) == session.game.player.quests == 5


def test_a_lost_timed_run_sets_no_record(file):
    session = start("quest")
    click(session, "Timed Run")
    session.game.hurt(50)
    wait(session, 0.1)
    assert session.screen is Screen.END
    assert not file.exists()


def test_daily_is_the_date_and_cannot_go_with_another_seed(today):
    assert parse_options(Options, ["daily"]).seed == today
    with pytest.raises(ValueError, match="leave out either"):
        parse_options(Options, ["daily", "seed=maple"])


def test_a_file_of_version_1_gives_its_settings_and_its_best_time(file):
    file.write_text(VERSION_1, encoding="utf-8-sig", newline="\r\n")
    session = two_dots()
    assert (session.switches.sound, session.switches.calm) == (False, True)
    assert "Best time: 0:00.5" in win(session)


def test_sound_is_remembered_by_every_game_but_mute_is_not():
    two_dots("mute").flip("calm")
    session = start("keymaster")
    assert session.switches.sound
    assert session.switches.calm
    tap(session, "m")
    assert not start("quest").switches.sound


def test_a_game_started_with_autopilot_never_writes(file):
    session = two_dots("autopilot")
    tap(session, "m")
    win(session)
    click(session, "New Game")
    assert "Not saved" in win(session)
    assert not file.exists()


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (VERSION_1[:40], "damaged"),
        ("[]", "damaged"),
        (VERSION_1.replace("false", '"no"'), "sound should be true or false"),
        (VERSION_1.replace(": 5", ": NaN"), "whole number"),
        (VERSION_1.replace("best_tenths", "best"), "best_tenths should be"),
        (VERSION_1 + " " * medals.MAX_BYTES, "damaged"),
        (VERSION_1.replace('"version": 1', '"version": 2'), "newer version"),
    ],
    ids=range(7),
)
def test_an_unfit_file_is_reported_once_and_kept(text, says, file, capsys):
    file.write_text(text)
    session = two_dots()
    tap(session, "m")
    assert "Not saved" in win(session)
    assert file.read_text() == text
    (line,) = capsys.readouterr().err.splitlines()
    assert says in line


def test_a_full_disk_is_reported_and_the_old_file_is_kept(file, monkeypatch, capsys):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text(VERSION_1)
    monkeypatch.setattr("os.fsync", no_room)
    assert "Not saved" in win(two_dots("seed=2"))
    assert file.read_text() == VERSION_1
    assert "No space left" in capsys.readouterr().err


def test_two_windows_keep_each_others_times_and_settings(file):
    one, other = two_dots(), two_dots("seed=2")
    tap(one, "m")
    win(one)
    other.flip("calm")
    win(other)
    assert len(times_in(file)) == 2
    assert json.loads(file.read_text())["settings"] == {"sound": False, "calm": True}


def test_windows_that_save_at_the_same_moment_lose_nothing(file):
    def keep(number):
        return medals.RecordsFile(Options()).keep_time(f"race {number}", 5)

    with ThreadPoolExecutor(2) as windows:
        assert all(windows.map(keep, range(30)))
    assert len(times_in(file)) == 30


def test_a_time_is_saved_though_windows_refuses_at_first(file, monkeypatch):
    def refuse_once(draft, path):
        monkeypatch.setattr(os, "replace", replace)
        raise PermissionError(errno.EACCES, "Access is denied")

    replace = os.replace
    monkeypatch.setattr(os, "replace", refuse_once)
    win(two_dots())
    assert len(times_in(file)) == 1


def test_years_of_best_times_are_all_kept(file):
    old = {f"{n:040}": 99 for n in range(10_000)}
    storage.write_stored(file, json.loads(VERSION_1) | {"best_tenths": old})
    win(two_dots())
    assert times_in(file).keys() > old.keys()


def test_a_full_file_says_so_and_forgets_nothing(file, monkeypatch, capsys):
    file.write_text(VERSION_1)
    monkeypatch.setattr(medals, "MAX_BYTES", len(VERSION_1) + 30)
    assert "Not saved" in win(two_dots("seed=2"))
    assert file.read_text() == VERSION_1
    assert "is full" in capsys.readouterr().err


@pytest.mark.parametrize("eighth", range(8))
def test_the_giver_notices_a_player_two_tiles_away_on_any_side(eighth):
    session = start("quest", "play")
    stand(session, along(spot_of(session.game.giver), eighth * 0.785, 2.3))
    assert session.game.quest


def test_walking_straight_up_the_road_from_the_start_is_near_enough_to_the_giver():
    session = start("quest", "play")
    wait(session, 0.1)
    assert not session.game.quest
    hold(session, "up", 1)
    assert session.game.quest
