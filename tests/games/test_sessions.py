"""What holds for every game: options, keys, menus and the clock."""

import ast
import re

import pytest
from py5_tools import reference

from sketches.common.play.flow import Screen
from sketches.common.play.game import STEP
from sketches.common.play.inputs import menu_of, point_at
from sketches.common.sound import TUNES, samples
from tests.games.playing import (
    GAMES,
    SKETCHES,
    advance,
    click,
    hold,
    play_until,
    press,
    sketch_file,
    start,
    tap,
    wait,
)

every_game = pytest.mark.parametrize("game", GAMES)


@every_game
def test_py5_run_sketch_will_accept_the_sketch_file(game):
    code = sketch_file(game).read_text(encoding="utf-8")
    assert re.search(r"^def settings\(\):", code, re.MULTILINE)
    nodes = list(ast.walk(ast.parse(code)))
    names = {
        node.id
        for node in nodes
        if isinstance(getattr(node, "ctx", 0), ast.Store) and hasattr(node, "id")
    }
    names |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    assert not names & set(reference.PY5_DIR_STR)


@every_game
@pytest.mark.parametrize(
    ("word", "mend"),
    [
        ("sede=1", "seed="),
        ("speed=nan", "0.1 to 100"),
        ("scale=99", "1 to 4"),
        ("frames", "frames=VALUE"),
        ("frames=1.5", "whole number"),
        ("mute=no", "just mute"),
        ("seed=", "a word"),
        ("shot=notes.txt", ".png"),
    ],
)
def test_a_bad_option_gets_one_line_and_exit_code_2(game, word, mend, capsys):
    with pytest.raises(SystemExit, match="2"):
        start(game, word)
    (line,) = capsys.readouterr().err.splitlines()
    assert word in line
    assert mend in line


@every_game
def test_shot_replaces_a_file_only_with_the_option_overwrite(game, tmp_path, capsys):
    (shot := tmp_path / "mine.png").write_text("mine")
    with pytest.raises(SystemExit, match="2"):
        start(game, f"shot={shot}")
    assert "add the option overwrite" in capsys.readouterr().err
    assert start(game, f"shot={shot}", "overwrite").options.shot == shot


@every_game
def test_the_frame_rate_does_not_change_the_game(game):
    reports = []
    for fps in 5, 30, 60, 240:
        session = start(game, "autopilot")
        for _ in range(4 * fps):
            advance(session, 1 / fps)
        reports.append(session.report())
    assert reports[1:] == reports[:-1]


@every_game
def test_a_long_stall_is_not_caught_up(game):
    session = start(game, "play")
    advance(session, 60)
    assert session.game.time == pytest.approx(0.25)


@every_game
@pytest.mark.parametrize("key", ["p", "h", "escape"])
def test_pause_help_and_menu_stop_the_game_until_pressed_again(game, key):
    session = start(game, "play")
    tap(session, key)
    wait(session, 1)
    assert session.game.time == 0
    tap(session, key)
    assert session.game.time == pytest.approx(STEP)


@every_game
def test_a_tap_between_two_frames_still_moves(game):
    session = start(game, "play")
    before = session.report()["player"]
    hold(session, "left", 0)
    wait(session, 0.5)
    assert before[0] - 5 < session.report()["player"][0] < before[0]


@every_game
def test_an_arrow_takes_over_from_the_autopilot(game):
    session = start(game, "autopilot")
    tap(session, "left")
    assert not session.switches.autopilot


@every_game
def test_a_repeating_key_flips_its_switch_once(game):
    session = start(game, "play")
    for _ in range(4):
        press(session, "m")
    assert not session.switches.sound


@every_game
def test_arrows_and_enter_reach_every_switch(game):
    session = start(game, "play")
    before = dict(vars(session.switches))
    tap(session, "escape", "up", "up", "up", "enter")
    labels = [button.label for button in menu_of(session).buttons]
    for label in labels:
        if label.endswith((": on", ": off")):
            tap(session, "enter")
        tap(session, "down")
    tap(session, *["down"] * labels.index("Pause and close the menu"), "enter")
    tap(session, "escape", "up", "up", "enter")  # Help
    assert vars(session.switches) == {switch: not on for switch, on in before.items()}


@every_game
def test_the_mouse_works_the_menus(game):
    session = start(game, "play")
    click(session, "Menu")
    click(session, "Main Menu")
    assert session.screen is Screen.START
    point_at(session, *menu_of(session).buttons[-1].box.centre)
    tap(session, "enter")
    assert session.quitting


def test_every_sound_that_the_games_ask_for_can_be_heard():
    files = [file for folder in ["common", *GAMES] for file in (SKETCHES / folder).rglob("*.py")]
    code = "".join(file.read_text(encoding="utf-8") for file in files)
    assert set(re.findall(r'(?:announce|Event)\(\s*"(\w+)"', code)) == set(TUNES)
    assert all(1000 < abs(samples(*TUNES[name])).max() < 32767 for name in TUNES)


def test_an_unknown_sound_is_refused_with_the_list_of_sounds():
    with pytest.raises(ValueError, match="no sound called 'caught': choose from tick, choose"):
        start("collectibles").game.announce("caught")


def test_the_reference_lists_every_sound():
    page = (SKETCHES.parent / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in TUNES if f"`{name}`" not in page] == []


@every_game
def test_a_sketch_file_has_at_most_three_imports_from_common_and_the_first_is_above_py5(game):
    imports = re.findall(r"(?m)^(?:from|import) ([\w.]+)", sketch_file(game).read_text("utf-8"))
    assert sum(name.startswith("sketches.common") for name in imports) <= 3
    assert imports.index("sketches.common.session") < imports.index("py5")


@pytest.mark.parametrize(
    ("frames", "held"),
    [
        ("in press out", False),
        ("in out press out", False),  # the press was still on its way when the focus went
        ("in out press in", False),
        ("in out in press in", True),
        ("out press out in", True),  # a new window that has not yet heard of its focus
    ],
)
def test_no_key_stays_held_after_the_window_loses_focus(frames, held):
    session = start("quest", "play")
    for word in frames.split():
        if word == "press":
            press(session, "left")
        else:
            session.keyboard.watch_focus(word == "in")
    assert ("left" in session.keyboard.held) == held


@every_game
def test_new_game_asks_first_when_there_is_progress_to_lose(game):
    session = start(game, "autopilot")
    before = session.game
    assert play_until(session, lambda: before.has_progress, 60)
    tap(session, "escape")
    click(session, "New Game")
    tap(session, "enter")  # the first answer is No
    assert session.game is before
    click(session, "New Game")
    click(session, "Yes")
    assert (session.running, session.game.has_progress) == (True, False)


@pytest.mark.parametrize(
    ("game", "buttons"),
    [
        ("collectibles", ["New Game"]),
        ("keymaster", ["Restart Level"]),
        ("keymaster", ["Main Menu", "Play"]),
        ("quest", ["Main Menu", "The Descent", "New Descent"]),
        ("quest descent", ["Main Menu", "Continue Descent"]),
    ],
)
def test_the_autopilot_is_off_when_a_game_is_started_or_continued_from_a_menu(game, buttons):
    session = start(*game.split(), "play")
    tap(session, "tab", "escape")
    for label in buttons:
        click(session, label)
    assert (session.running, session.switches.autopilot) == (True, False)


@pytest.mark.parametrize("label", ["Timed Run", "Daily Run"])
def test_a_run_from_the_main_menu_asks_before_it_ends_the_waiting_game(label):
    session = start("quest", "play")
    session.game.carrying = True
    tap(session, "escape")
    for each in "Main Menu", label, "No", "Play":
        click(session, each)
    assert (session.running, session.game.carrying) == (True, True)


@every_game
def test_pausing_from_the_options_closes_the_menus_and_leaves_the_game_paused(game):
    session = start(game, "play")
    for label in "Menu", "Options", "Pause":
        click(session, label)
    assert (menu_of(session), session.switches.paused, session.running) == (None, True, False)
