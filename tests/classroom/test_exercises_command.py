"""`sketchbook check`, with real files and real child processes."""

import pytest

from classroom import cli
from classroom.games import ROOT
from classroom.homework.finding import tasks_answered
from classroom.homework.jobs import judge_answer
from classroom.homework.showing import show_picture
from tests.classroom.test_exercises import BY_TOPIC, EXERCISES, STARTERS, solution

CLAMP = "def collect(dot, player, threshold): return False\ndef clamp(value, low, high):\n    "


@pytest.fixture
def check(capsys):
    def run(*words):
        code = cli.main(["check", *map(str, words)])
        out, err = capsys.readouterr()
        assert "Traceback" not in out + err
        return code, out, err

    return run


@pytest.fixture
def save(tmp_path):
    def write(source, name="answer.py", encoding="utf-8"):
        (tmp_path / name).write_bytes(source.encode(encoding))
        return tmp_path / name

    return write


def test_bad_files_in_a_folder_fail_without_stopping_the_rest(check, save, tmp_path):
    save("print('hello')", "a notes.py")
    save("\0\1\2", "b binary.py")
    save("import os\nos._exit(0)\n" + solution("collecting"), "c quits.py")
    save("raise SystemExit", "random.py")  # must not be taken for Python's own
    save("import random\nprint('é')\n" + solution("collecting"), "z é.PY")
    save("", "._z.py")
    before = sorted(tmp_path.iterdir())
    code, out, _ = check(tmp_path)
    assert (code, [line[:4] for line in out.splitlines()[:6]]) == (1, ["FAIL"] * 4 + ["pass", ""])
    assert sorted(tmp_path.iterdir()) == before


def test_a_failure_shows_what_passes_the_seed_and_a_map(check):
    code, out, _ = check(BY_TOPIC["maze"].starter)
    assert code == 1
    assert "pass  each passage joins" in out
    assert "FAIL  every cell can be reached" in out
    assert "carve(2, 2, rng) with seed 1" in out
    assert "# ? # ? #" in out


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("while True: pass", "still running when its time was up"),
        ("while True: print('again')", "a lot of text"),
        ("return value +* 1", "Python cannot read your file"),
        ("return float(input('number? '))", "waits for input()"),
        ("import sys; sys.exit(0)", "ends the whole program"),
        ("return clamp(value, low, high)", "keeps calling itself"),
        ("print('got', value); return valeu", "It printed: got 5"),
        ("import py5", "does not need py5"),
    ],
)
def test_trouble_is_explained_with_its_line(check, save, body, advice):
    seconds = 0.3 if "while" in body else 60
    code, out, _ = check(save(CLAMP + body), "--seconds", seconds)
    assert code == 1
    assert advice in " ".join(out.split())
    assert f"line 3:  {body}" in out
    assert len(out) < 2000


@pytest.mark.parametrize(
    ("source", "seconds", "advice"),
    [
        (CLAMP + "return 9**9**9", 0.1, "one very long calculation"),
        (CLAMP + "row = []\n    while True: row.append(value)", 60, "fills the memory"),
        ("def clamp(value, low, high): return value", 60, "no function or class called collect"),
        ("def shortestPath(*_): pass", 60, "You wrote shortestPath: rename it to shortest_path"),
        ("def carve(*_):\n    while True: yield (0, 0), (0, 1)", 60, "The result never ends"),
    ],
    ids=["sum", "memory", "missing", "misspelt", "yield"],
)
def test_trouble_of_other_kinds_is_explained(check, save, source, seconds, advice):
    code, out, _ = check(save(source), "--seconds", seconds)
    assert code == 1
    assert advice in " ".join(out.split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_any_editor_reads_like_a_clean_one(check, save, encoding):
    source = f"# é\n{CLAMP}return {{}}['é']".replace("\n", "\r\n")
    assert "line 4:  return {}['é']" in check(save(source, encoding=encoding))[1]


def test_a_students_own_trials_are_not_run(check, save):
    assert check(save(solution("collecting") + "if __name__ == '__main__': input()"))[0] == 0


@pytest.mark.parametrize("exercise", EXERCISES, ids=list(BY_TOPIC))
def test_an_answer_is_recognised_by_its_heading_its_code_or_its_name(exercise, save):
    _, heading, code = solution(exercise.name).split('"""', 2)
    assert tasks_answered(save(f'"""{heading}"""')) == [exercise]
    assert tasks_answered(save(code + "\nbroken (")) == [exercise]
    assert tasks_answered(save("", f"Copy of {exercise.starter.name}")) == [exercise]


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["nowhere.py"], "does not exist"),
        (["."], "has no .py files"),
        ([STARTERS / "__init__.py"], "is not an answer to any exercise"),
        ([STARTERS, "--play"], "Name one file"),
        ([STARTERS, "--seconds", "nan"], "--seconds must be"),
        ([BY_TOPIC["maze"].starter, "--play", "level=9"], "from 1 to 5"),
        ([BY_TOPIC["maze"].starter, "--play", "algorithm=prim"], "would not use your code"),
    ],
)
def test_a_mistake_gets_one_line(check, words, hint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code, out, err = check(*words)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert hint in err


@pytest.mark.parametrize("answer", [BY_TOPIC["maze"].starter, ROOT / "sketches/quest/simple.py"])
def test_play_does_not_replace_a_picture_unasked(check, answer, tmp_path):
    (tmp_path / "mine.png").write_text("mine")
    code, _, err = check(answer, "--play", f"shot={tmp_path / 'mine.png'}")
    assert (code, "add the option overwrite" in err) == (2, True)


def test_with_no_file_it_lists_the_starters(check):
    code, out, _ = check()
    assert code == 0
    assert all(starter.name in out for starter in STARTERS.glob("ex*.py"))


def test_an_unfinished_answer_is_played_after_a_warning(check, save, monkeypatch):
    launched = []
    monkeypatch.setattr("classroom.launcher.launch", lambda words, _: launched.append(words) or 0)
    code, out, _ = check(save(solution("points") + CLAMP + "return value"), "--play")
    assert (code, len(launched)) == (1, 1)
    assert all(str(BY_TOPIC[name].folder) in str(launched) for name in ("points", "collecting"))
    assert out.index("Warning: your answer is not finished") < out.index("Starting the game")


@pytest.mark.parametrize("body", ["return (", "while True: pass"])
def test_an_answer_that_cannot_load_or_never_ends_starts_no_game(check, save, monkeypatch, body):
    monkeypatch.setattr("classroom.launcher.launch", pytest.fail)
    code, out, _ = check(save(CLAMP + body), "--seconds", 0.5, "--play")
    assert code == 1
    assert "The game cannot start yet" in out


def test_a_file_runs_as_python_would_run_it(check, save):
    save("#.#", "trial.txt")
    top = """# coding: cp1251
import io, sys
sys.stdout.reconfigure(encoding="utf-8")
sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
ключ = open("trial.txt").read() + "\x1b[0m"
assert ord("ж") == 0x436 and len(sys.argv) == 1
print(ключ, flush=True)
"""
    assert check(save(top + solution("collecting"), encoding="cp1251"))[0] == 0


def test_a_file_with_two_answers_is_marked_on_both(check, save, tmp_path):
    file = save("def carve(rows, cols, rng): return []\n" + solution("collecting"))
    code, out, _ = check(file)
    assert (code, out.count("Exercise 2"), out.count("Exercise 3")) == (1, 1, 1)
    code, out, _ = check(tmp_path)
    rows = [line.split()[:3] for line in out.splitlines()[:2]]
    assert rows == [["pass", file.name, "collecting"], ["FAIL", file.name, "maze"]]
    assert (code, "Files that pass: 0 of 1." in out) == (1, True)


@pytest.mark.parametrize(
    "extra",
    [
        "# Exercise 3: a maze algorithm gave me this idea.",
        "# Exercise 3: a maze algorithm",
        "# Assignment: Key Master",
        "def shortest_path(maze): pass\ndef far(): shortest_path(1)\ndef place_doors():\n\n  far()",
    ],
    ids=["mention", "heading", "assignment", "helper"],
)
def test_a_mention_or_a_helper_is_not_a_second_answer(save, extra):
    assert tasks_answered(save(f"{solution('doors')}\n{extra}")) == [BY_TOPIC["doors"]]


def test_everything_in_a_folder_is_named(check, save, tmp_path):
    (tmp_path / "desk-01.py").mkdir()
    for name in "__desk-02.py", "desk-03.ipynb", "desk-04.py.txt", "desk-05.zip", ".desk-06.py":
        save("", name)
    out = check(tmp_path)[1]
    assert [file.name for file in tmp_path.iterdir() if file.name not in out] == []


@pytest.mark.parametrize("exercise", EXERCISES, ids=list(BY_TOPIC))
def test_a_starter_earns_nothing_even_with_a_line_added(exercise, save):
    report = judge_answer(exercise, save(exercise.starter.read_text("utf-8") + "print(1)"))
    assert (report.mark, report.trouble) == (0, "")


def test_half_an_answer_earns_its_checks_and_advice_on_the_rest(check, save):
    code, out, _ = check(save(CLAMP + "return max(low, min(value, high))"))
    assert (code, out.count("  FAIL"), out.splitlines()[-1]) == (1, 2, "5 of 7")
    assert "I tried collect()" in out


def test_a_search_with_a_helper_class_called_point_is_only_a_search(check, save):
    code, out, _ = check(save(solution("search").split('"""', 2)[2] + "class Point: pass"))
    assert (code, "Exercise 1" in out) == (0, False)


@pytest.mark.parametrize(
    "name", ["ex2", "EX2", "collecting", "ex2_collecting", "ex2_collecting.py"]
)
def test_the_task_option_takes_every_name_that_handout_takes(check, save, name):
    assert check(save(""), "--task", name)[1].startswith("Exercise 2")


def test_a_picture_replaces_no_other_and_is_not_saved_twice(save, tmp_path):
    mine = save("mine", "game.gif")
    for data in b"one", b"two", b"one":
        show_picture(data, mine)
    saved = {file.name: file.read_text() for file in tmp_path.iterdir()}
    assert saved == {"game.gif": "mine", "game-2.gif": "one", "game-3.gif": "two"}
