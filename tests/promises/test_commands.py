"""The commands, their flags and the games' options. None of these tests opens a window."""

import re
import subprocess
import sys

import pytest

from lib.locks import make_level
from tests.promises.commands import RELEASED, ROOT, sketchbook
from tests.promises.fingerprints import fingerprint

GAMES = ["collectibles", "keymaster", "quest"]
VERBS = "list play copy check maze bundle doctor new handout mark race"
FLAGS = {
    "list": "--help",
    "copy": "FOLDER",
    "check": "FILE --play --seconds",
    "maze": "--size --level --seed --algorithm --title --answer --colour --color --overwrite",
    "bundle": "FILE.zip --replace",
    "doctor": "--help",
    "new": "--3d --bot",
    "handout": "--from-step",
    "mark": "--out --task --gradebook --column",
    "race": "--explorer --seeds --out",
}
EXERCISES = "ex1_points ex2_collecting ex3_maze ex4_search ex5_doors ex6_quests"

# Each option, with the least and the most that it takes.
SHARED_OPTIONS = (
    "seed=7 seed=Abcdefghijklmnopqrstuvwx play autopilot scale=1 scale=1.5 scale=4 speed=0.1"
    " speed=100 fps=5 fps=10000 frames=1 frames=1000000000 shot=last.png report mute"
    " records=records.json"
)
OWN_OPTIONS = {
    "collectibles": "count=1 count=500",
    "keymaster": "level=5 level=1 algorithm=hunt_and_kill algorithm=Prim map=courtyard.txt",
    "quest": "quests=1 quests=1000000 tables=quests.toml descent save=save.json",
}


def missing(words, result):
    """Those of the words that a command did not print."""
    assert result.returncode == 0, result.stderr
    return set(words.split()) - set(re.findall(r"[\w-]+(?:\.\w+)?", result.stdout))


def tiles_in(text):
    return [line for line in text.splitlines() if "#" in line]


def test_the_help_names_every_command():
    assert not missing(VERBS, sketchbook("--help"))
    assert re.fullmatch(r"sketchbook \d\S*\n", sketchbook("--version").stdout)


def test_run_py_has_its_own_commands_too():
    command = [sys.executable, ROOT / "run.py", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert not missing(f"{VERBS} thonny notebooks test setup benchmark", result)


@pytest.mark.parametrize("verb", FLAGS)
def test_a_command_keeps_its_flags(verb):
    assert not missing(FLAGS[verb], sketchbook(verb, "--help"))


def test_the_games_are_listed_and_their_files_are_where_they_were():
    assert not missing(" ".join(GAMES), sketchbook("list"))
    assert all((ROOT / "sketches" / game / f"{game}.py").is_file() for game in GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_takes_every_option_that_it_took(game):
    options = f"{SHARED_OPTIONS} {OWN_OPTIONS[game]}".split()
    names = " ".join(option.partition("=")[0] for option in options)
    assert not missing(names, sketchbook("play", game, "--help"))
    # The first bad option is the one that is named, so all before it have been taken.
    result = sketchbook(game, *options, "speed=banana", cwd=RELEASED)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "speed=banana" in result.stderr


def test_a_worksheet_has_the_same_maze_and_the_same_answer():
    usual = sketchbook("maze", "--seed", "maple")
    chosen = sketchbook("maze", "--seed", 7, "--size", "5x20", "--algorithm", "eller", "--answer")
    assert fingerprint([tiles_in(usual.stdout), tiles_in(chosen.stdout)]) == "c2aa66183f8b"


def test_a_worksheet_of_a_level_is_saved_with_its_answer_key(tmp_path):
    sheet = tmp_path / "doors.txt"
    sheet.write_text("An older sheet")
    flags = ["--level", 2, "--seed", "maple", "--title", "Which door?", "--colour", "--overwrite"]
    assert sketchbook("maze", sheet, *flags).returncode == 0
    text = sheet.read_text(encoding="utf-8")
    assert "Which door?" in text
    assert str(make_level(2, "maple")).replace(".", " ") in text.replace(".", " ")
    assert (tmp_path / "doors-answer.txt").is_file()


def test_check_lists_the_exercises_and_tells_a_starter_from_a_solution():
    assert not missing(" ".join(f"{name}.py" for name in EXERCISES.split()), sketchbook("check"))
    starter = sketchbook("check", "classroom/exercises/ex1_points.py")
    solution = sketchbook("check", "classroom/exercises/solutions/ex1_points.py", "--seconds", 30)
    assert (starter.returncode, solution.returncode) == (1, 0)
