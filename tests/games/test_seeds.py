"""One word gives the whole class the same world. These values hold on every system and Python."""

import hashlib

import pytest

from lib.motion import spot_of
from sketches.quest.descent.levels import DungeonLevel
from tests.games.playing import play_until, start, wait


def fingerprint(world):
    return hashlib.sha256(str(world).encode()).hexdigest()[:12]


def world_of(mode, seed):
    if mode == "dungeon":
        level = DungeonLevel(seed, 3)
        return str(level.dungeon), [spot_of(monster) for monster in level.monsters]
    session = start(mode, f"seed={seed}", "autopilot")
    game = session.game
    if mode == "quest":
        play_until(session, lambda: game.quest, 10)
        return str(game.quest), game.location
    return str(game.level) if mode == "keymaster" else [spot_of(dot) for dot in game.dots]


@pytest.mark.parametrize("seed", ["maple", "Maple"])
@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("collectibles", "30335a044ec3"),
        ("keymaster", "022c1fc5bb91"),
        ("quest", "998d65a48df8"),
        ("dungeon", "cedad34e3401"),
    ],
)
def test_one_word_gives_everyone_the_same_world(mode, seed, expected):
    assert fingerprint(world_of(mode, seed)) == expected
    assert fingerprint(world_of(mode, "birch")) != expected


@pytest.mark.parametrize("options", [["play"], ["play", "descent"]])
def test_waiting_changes_neither_the_quests_nor_their_places(options):
    worlds = []
    for seconds in 0, 6, 20:
        session, quests = start("quest", *options), []
        for _ in range(3):
            wait(session, seconds)
            session.game.give_quest()
            quests.append(session.game.directions())
        worlds.append(quests)
    assert worlds[0] == worlds[1] == worlds[2]
