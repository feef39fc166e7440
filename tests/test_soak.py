"""Short, seeded forms of the long runs in benchmarks/soak."""

import pytest

from benchmarks.soak import files, monkeys, rules
from sketches.common.play.hero import Hero


def test_every_algorithm_makes_every_level_winnable():
    assert [fault for seed in range(200) for fault in rules.judge_level(seed)] == []


@pytest.mark.parametrize("game", ["collectibles", "keymaster"])
def test_the_autopilot_always_wins(game):
    assert [fault for seed in range(5) for fault in rules.let_the_pilot_play(game, seed)] == []


@pytest.mark.parametrize("mode", monkeys.MODES)
def test_random_controls_break_no_rule_and_leave_the_game_winnable(mode):
    assert monkeys.sitting(mode, seed=0, steps=4000) == []


@pytest.mark.parametrize("mode", ["Key Master", "Quest"])
def test_the_monkey_notices_a_hero_that_walks_through_walls(mode, monkeypatch):
    walk = Hero.walk
    monkeypatch.setattr(Hero, "walk", lambda hero, keys, _: walk(hero, keys, lambda tile: False))
    (fault,) = monkeys.sitting(mode, seed=0)
    assert "the hero is clear of walls" in fault


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_during_saving_loses_no_save(seed):
    assert files.kill_while_saving(seed) == []


@pytest.mark.parametrize("kind", files.READERS)
def test_a_strange_file_loads_rightly_or_gets_one_line(kind):
    assert [fault for seed in range(400) for fault in files.read_a_strange_file(kind, seed)] == []


def test_everything_past_a_limit_is_refused(tmp_path):
    for attempt in files.past_the_limits(tmp_path).values():
        with pytest.raises(ValueError, match=r"too large|at most|from 1 to"):
            attempt()
