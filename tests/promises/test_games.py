"""What the games do with a seed, with their options, and with files kept from the release."""

import json

import pytest

from lib.locks import make_level
from tests.promises.commands import RELEASED
from tests.promises.fingerprints import fingerprint

SAVED = json.loads((RELEASED / "save.json").read_text(encoding="utf-8"))
REPORT = {"seed", "won", "player", "frame_ms"}
HERO_REPORT = {"gold", "health", "max_health", "ammo", "max_ammo", "quests"}
SWITCH_REPORT = {"paused", "quest_shown", "help_shown", "lasers_visible", "laser_damage"}


def pick(thing, names):
    return [thing[name] for name in names.split()]


def places(points):
    return [[round(float(each), 3) for each in pick(point, "posx posy")] for point in points]


# Seeds


def test_a_seed_scatters_the_same_dots(tour):
    assert fingerprint(places(tour["collectibles"]["first"]["dots"])) == "99f52231f5af"
    assert fingerprint(places(tour["five frames"]["last"]["dots"])) == "9d6191e87c44"


def test_key_master_plays_the_level_that_lib_makes_from_the_seed(tour):
    game, level = tour["keymaster"]["first"], make_level(3, "maple", "prim")
    assert game["level"]["maze"]["grid"] == level.maze.grid.tolist()
    assert (
        fingerprint(places([game["player"], *game["keys"], *game["doors"].values()]))
        == "795b1bcd2619"
    )


def test_a_seed_gives_the_same_quests_in_the_same_locations(tour):
    games = tour["quest"]["quests"]
    assert games[0]["location"] == "the Damp Library"
    quests = [[*pick(game["quest"], "prize pay"), game["location"]] for game in games]
    assert fingerprint([quests, places(game["item"] for game in games)]) == "7c20684338c5"


def test_a_seed_gives_the_same_dungeon_with_the_same_monsters(tour):
    level = tour["descent"]["first"]["level"]
    things = [places(level[name]) for name in ("monsters", "lasers", "pads")]
    assert (
        fingerprint([pick(level, "walls stairs portal"), things, level["boss"]["name"]])
        == "c4d75ada7e29"
    )


# Options and the report


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("collectibles", {"collected", "total"}),
        ("keymaster", {"level", "doors_left"}),
        ("quest", HERO_REPORT | SWITCH_REPORT),
        ("descent", HERO_REPORT | SWITCH_REPORT | {"depth", "deepest", "bosses"}),
    ],
)
def test_the_report_has_every_key_that_it_had(tour, game, keys):
    report = tour[game]["report"]
    assert report.keys() >= REPORT | keys
    assert pick(report, "seed won") == ["maple", False]
    assert [report["player"]] == places([tour[game]["last"]["player"]])
    assert report["frame_ms"] >= 0


def test_the_report_counts_what_it_did(tour):
    assert pick(tour["collectibles"]["report"], "collected total") == [0, 15]
    assert pick(tour["keymaster"]["report"], "level doors_left") == [3, 3]
    assert pick(tour["quest"]["report"], "gold health max_health max_ammo") == [999, 50, 50, 20]
    assert pick(tour["descent"]["report"], "depth deepest bosses") == [3, 4, 2]


def test_the_report_tells_how_quests_switches_stand(tour):
    names = "paused quest_shown help_shown lasers_visible laser_damage"
    assert pick(tour["one quest"]["report"], names) == [False, True, False, False, True]
    assert pick(tour["quest"]["report"], names) == [True, True, True, True, False]


def test_frames_ends_a_game_and_shot_saves_its_window_at_the_scale_asked_for(tour):
    assert tour["five frames"]["shot"] == ["PNG", [900, 600]]


def test_without_play_a_game_waits_with_the_seed_and_count_asked_for(tour):
    assert tour["five frames"]["last"]["time"] == 0
    assert pick(tour["five frames"]["report"], "seed total") == ["7", 40]


def test_the_autopilot_wins_the_number_of_quests_asked_for_and_the_tables_pay(tour):
    assert pick(tour["one quest"]["report"], "won quests gold") == [True, 1, 77]


# Files


def test_a_typed_map_is_played_to_its_end(tour):
    assert pick(tour["map"]["report"], "won level doors_left") == [True, 1, 0]
    assert fingerprint(pick(tour["map"]["last"]["level"], "start keys doors")) == "7a00d6276927"


def test_records_of_version_1_keep_all_else_when_a_setting_changes(tour):
    records = tour["keymaster"]["records"]
    assert records["settings"] == {"sound": True, "calm": True}  # the tour turns the sound on
    assert records["best_tenths"] == {"Key Master, wilson, seed maple": 2874}


def test_a_typed_village_opens_whole(tour):
    game = tour["quest"]["first"]
    village = game["village"]
    assert village["walls"][23][3]  # the tree that conftest.py plants
    things = [game["player"], game["giver"], *village["lasers"], *village["pads"]]
    assert fingerprint([village["walls"], village["signs"], places(things)]) == "187b5045f19c"
    assert fingerprint(pick(tour["no quest"]["first"]["village"], "walls signs")) == "1cc4517e654e"


def test_typed_models_are_drawn(tour):
    assert tour["map"]["violet pixels"] > 200  # the hero, as conftest.py paints it


@pytest.mark.parametrize(
    ("title", "depth"), [("descent", 3), ("unguarded", 3), ("carried", 1), ("no quest", 0)]
)
def test_a_save_of_version_1_gives_back_the_hero_and_the_progress(tour, title, depth):
    game = tour[title]["first"]
    assert pick(game, "seed depth deepest bosses weapon") == ["maple", depth, 4, 2, 2]
    assert {name: game["player"][name] for name in SAVED["hero"]} == SAVED["hero"]


@pytest.mark.parametrize(
    ("title", "guarded", "carrying", "item_lies_there"),
    [
        ("descent", True, False, True),
        ("unguarded", False, False, True),
        ("carried", False, True, False),
    ],
)
def test_a_save_of_version_1_gives_back_the_quest_at_its_stage(
    tour, title, guarded, carrying, item_lies_there
):
    game = tour[title]["first"]
    assert pick(game["quest"], "item attribute reward amount") == ["teapot", "glory", "gold", 24]
    assert pick(game, "quest_depth guarded carrying") == [3, guarded, carrying]
    assert game["item"]["get_is_visible"] == item_lies_there


def test_a_save_of_version_1_goes_on_with_the_same_quests(tour):
    assert tour["no quest"]["first"]["quest"] is None
    games = tour["no quest"]["quests"]
    quests = [[*pick(game["quest"], "prize pay"), game["quest_depth"]] for game in games]
    assert fingerprint(quests) == "f236c5dee4eb"
