"""A student's bot in Key Master."""

import sys
import time
from types import SimpleNamespace

import pytest

from classroom.race import bot_run, contest
from classroom.race.bot_run import level_for
from lib.locks import Level
from lib.motion import tile_of
from sketches.common.backstage.options import parse_options
from sketches.common.play.flow import Flow
from sketches.common.play.game import STEP, Mode
from sketches.keymaster import bot as support
from sketches.keymaster.bot import let_bot_play, view_of
from sketches.keymaster.options import Options
from sketches.keymaster.pilot import Pilot, race_for
from sketches.keymaster.rules import KeyMaster, KeyMasterControls
from tests.games.playing import start, written

BOTS = support.EXAMPLES


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(support, "PATIENCE", 60)  # so that a busy computer changes no test


def play(file, seed, last):
    return list(bot_run.play(file, seed, last))[-1]


def cleared(run):
    return sum(level.mark for level in run.parts)


def game_on(text):
    return KeyMaster(lambda number: Level.parse(text), 1, 1)


def session_with(bot, text, tmp_path):
    options = parse_options(Options, [f"bot={bot}", f"records={tmp_path / 'records.json'}"])
    mode = Mode("", lambda seed: game_on(text), Pilot, KeyMasterControls, race_for(options))
    session = Flow(mode, [], options)
    let_bot_play(session, options.bot)
    return session


def run_for(session, steps):
    for _ in range(steps):
        for controls in session.steps_due(STEP):
            session.game.step(controls)


def test_a_bot_is_told_only_what_the_hero_has_seen():
    view = view_of(game_on("a@A.......b#\n##########B#"), "down")
    assert view.floor == {(0, col) for col in range(8)}
    assert (view.keys, view.doors, view.moves) == ({(0, 0): "a"}, {(0, 2): "a"}, ["left"])
    assert {(0, -1), (-1, 1), (1, 7)} <= view.walls
    assert (1, 8) not in view.walls


def test_the_screen_says_which_bot_is_playing():
    assert "Bot: explorer.py" in written(start("keymaster", "bot=explorer"))


def test_the_explorer_beats_the_wall_follower():
    runs = [play(BOTS / name, "maple", last=2) for name in ("explorer.py", "wall_follower.py")]
    assert [cleared(run) for run in runs] == [2, 2]
    assert runs[0].parts[0].route[0] == level_for(1, "maple").start
    assert len(runs[0].parts[1].route) < len(runs[1].parts[1].route)


def test_a_bot_drops_a_key_survives_a_rewind_and_sets_no_record(tmp_path):
    session = session_with("explorer", "#a.b@.A.B.#", tmp_path)
    run_for(session, 40)
    session.switches.paused = True
    session.step_by_hand(-17)
    session.switches.paused = False
    run_for(session, 500)
    assert session.game.won
    assert not session.referee.result.saved


def test_a_mistake_pauses_the_game_which_goes_on_with_the_corrected_file(tmp_path, capsys):
    bot = tmp_path / "mine.py"
    bot.write_text("def choose(view):\n    return rihgt\n")
    session = session_with(bot, "#@aA#", tmp_path)
    run_for(session, 5)
    message = "mine.py, line 2: NameError: name 'rihgt' is not defined"
    assert " ".join(session.menus.pages[-1]().notes) == message
    assert capsys.readouterr().err == message + "\n"
    session.menus.close()
    assert (session.switches.paused, tile_of(session.game.player)) == (True, (0, 1))
    bot.write_text("def choose(view):\r\n    return 'right'\r\n", encoding="utf-8-sig")
    session.switches.paused = False
    run_for(session, 200)
    assert session.game.won


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("def choose(view)\n", "line 1: SyntaxError"),
        ("\nimport nothing_here", "line 2: ModuleNotFoundError"),
        ("def chose(view): pass", "needs a function that begins with def choose(view)"),
        ("def choose(view):\n    return ['up']\n    return 'up'", "line 2: choose returned ['up']"),
        ("def choose(view):\n    raise SystemExit", "line 2: A bot cannot use exit()"),
        ("def choose(view):\n    return input('Way?')", "line 2: A bot cannot use input()"),
        ("def choose(view):\n    return 'drop'", "did not clear the level in 1270 steps"),
    ],
)
def test_each_kind_of_mistake_is_explained(code, reason, tmp_path):
    (tmp_path / "bot.py").write_text(code)
    run = play(tmp_path / "bot.py", "maple", last=1)
    assert reason in run.note
    assert cleared(run) == 0


@pytest.mark.parametrize(
    ("line", "limit", "reason"),
    [
        ("while True: pass", 1, "bötchen.py, line 3: It gave no answer"),
        ("sum(range(10**12))", 1, "bötchen.py, line 3: It gave no answer"),
        ("time.sleep(1e6)", 1, "bötchen.py, line 3: It gave no answer"),
        ("os._exit(0)", None, "bötchen.py: Python itself stopped"),
    ],
)
def test_the_game_goes_on_while_a_bot_is_stuck_and_then_says_why(
    line, limit, reason, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(support, "PATIENCE", 0)
    if limit:
        monkeypatch.setattr(support, "STUCK_SECONDS", limit)
    (bot := tmp_path / "bötchen.py").write_text(f"import os, time\ndef choose(view):\n    {line}")
    session = session_with(bot, "#@aA#", tmp_path)
    run_for(session, 1)
    assert not (limit and session.switches.paused)
    deadline = time.monotonic() + 60
    while not session.switches.paused and time.monotonic() < deadline:
        time.sleep(0.01)
        run_for(session, 1)
    (said,) = capsys.readouterr().err.splitlines()
    assert said.startswith(reason)
    monkeypatch.undo()
    monkeypatch.setattr(support, "PATIENCE", 60)
    bot.write_text("def choose(view):\n    return 'right'")
    session.menus.close()
    session.switches.paused = False
    run_for(session, 200)
    assert session.game.won


def test_a_bot_can_print_and_the_files_that_it_imports_are_run_once(tmp_path, capfd):
    (tmp_path / "helper.py").write_text("print('helper')")
    (tmp_path / "bot.py").write_text("import helper\nprint(end='top ')\nchoose = lambda view: 'up'")
    session = session_with(tmp_path / "bot.py", "#@aA#", tmp_path)
    for _ in range(2):
        run_for(session, 3)
        session.flip("autopilot")
        session.flip("autopilot")
    assert capfd.readouterr().out == "helper\ntop top "


def test_a_mistake_in_a_helper_file_names_that_file(tmp_path):
    (tmp_path / "bot.py").write_text("import broken_helper")
    (tmp_path / "broken_helper.py").write_text("\n\n1 / 0")
    assert play(tmp_path / "bot.py", "maple", 1).note.startswith("broken_helper.py, line 3")


def test_in_a_race_an_endless_loop_is_named_and_costs_only_that_seed(tmp_path):
    (tmp_path / "bot.py").write_text("def choose(view):\n    while True: view = 1")
    run = contest.run_bot(contest.copy_of(tmp_path / "bot.py"), "maple")
    assert run.note.startswith("bot.py, line 2: It gave no answer in 2 seconds")
    assert not contest.was_stuck(run)


def test_a_bot_that_uses_up_its_time_keeps_the_levels_that_it_cleared(monkeypatch):
    clock = SimpleNamespace(process_time=lambda: 0)
    monkeypatch.setattr(bot_run, "time", clock)
    for run in bot_run.play(BOTS / "explorer.py", "maple"):
        if cleared(run):
            clock.process_time = lambda: bot_run.SECONDS + 1
    assert (cleared(run), "used up" in run.note) == (1, True)
