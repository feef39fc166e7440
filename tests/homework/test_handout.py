"""`sketchbook handout`: what it writes, what it leaves out, and the checker that it carries."""

import ast
import io
import json
import os
import re
import runpy
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from classroom import ROOT, cli
from classroom.homework.finding import our_tasks, task_called
from classroom.homework.starters import starter, without_notes
from classroom.homework.verify import stored_proof
from classroom.setup import machine
from tests.homework.teaching import PACKAGES, PRESS_F5, check_my_work, write
from tests.setup.conftest import wait_until

EVERY_TASK = pytest.mark.parametrize("task", our_tasks(), ids=lambda task: task.name)
# Besides the model answer, the code in lib that does what each task asks for.
GIVEAWAYS = {
    "points": "points.Point points.PlayerPoint points.CollectiblePoint",
    "collecting": "motion.clamp",
    "maze": "carving.backtracker carving.prim carving.kruskal carving.wilson carving.eller "
    "carving.hunt_and_kill carving.sidewinder carving.division carving.aldous_broder "
    "carving.binary_tree carving.growing_tree",
    "search": "search.breadth_first search.path_to search.shortest_path search.a_star",
    "doors": "locks.place_doors locks.make_level",
    "quests": "quests.QuestGenerator",
    "collectibles": "search.breadth_first search.shortest_path search.a_star",
    "keymaster": "locks.place_doors locks.make_level",
    "quest": "quests.QuestGenerator",
}


def bodies(source, names=None):
    """The code inside each function, whatever its name, its docstring and its layout."""
    chosen = [n for n in ast.parse(source).body if not names or getattr(n, "name", "") in names]
    return {
        "\n".join(map(ast.unparse, node.body[bool(ast.get_docstring(node)) :]))
        for top in chosen
        for node in ast.walk(top)
        if isinstance(node, ast.FunctionDef)
    }


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    """The files of each of our hand-outs, made where no program can be started, not even Java."""
    folder = tmp_path_factory.mktemp("zips")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("subprocess.Popen", None)
        for task in our_tasks():
            assert stored_proof(task), f"Run: sketchbook verify {task.name} --quick"
            assert cli.main(["handout", task.name, str(folder / f"{task.name}.ZIP")]) == 0
    return {task: unzipped((folder / f"{task.name}.ZIP").read_bytes()) for task in our_tasks()}


def with_the_checker(files):
    inside = unzipped(files["checker.pyz"])
    return files | {f"checker/{name}": data for name, data in inside.items()}


@EVERY_TASK
def test_a_task_comes_without_its_answer(handed_out, task):
    files = with_the_checker(handed_out[task])
    assert not [name for name in files if re.search(r"solutions|/(simple|answer)\.py", name)]
    answers = bodies(task.answer_text)
    for module, name in (word.split(".") for word in GIVEAWAYS[task.name].split()):
        found = bodies((ROOT / "lib" / f"{module}.py").read_bytes(), [name])
        assert found, name
        answers |= found
    given = set().union(*(bodies(data) for name, data in files.items() if name.endswith(".py")))
    assert given & answers <= bodies(files[task.file_name])
    assert len(answers - given) > len(answers) / 2


@EVERY_TASK
def test_a_task_comes_with_its_own_checks_and_no_others(handed_out, task):
    checks = {
        each: {without_notes(c.place[0].read_text("utf-8")) for s in each.steps for c in s.checks}
        for each in our_tasks()
    }
    files = with_the_checker(handed_out[task])
    given = {data.decode() for name, data in files.items() if name.endswith(".py")}
    assert given & set().union(*checks.values()) == checks[task]


@EVERY_TASK
def test_the_sheet_is_one_file_with_the_marks_and_a_picture_of_each_step(handed_out, task):
    page = handed_out[task]["task-sheet.html"].decode()
    assert re.findall(r'"marks">(\d+)', page) == [str(step.marks) for step in task.steps]
    pictures = re.findall(r'src="(data:[^"]+)', page)
    assert len(pictures) == len(set(pictures)) == len(task.steps) * task.is_sketch
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert re.search(r"Thonny 5 or newer(?s:.*)names for itself.*gets 0 marks", page)


def test_only_the_needed_part_of_lib_is_handed_out(handed_out):
    files = handed_out[task_called("ex2")]
    assert [name for name in files if "/" in name] == ["lib/__init__.py", "lib/points.py"]


@pytest.mark.parametrize("name", ["ex1", "ex2", "ex3", "ex4", "ex5", "ex6"])
def test_an_exercise_is_checked_without_the_project(name, thonny, tmp_path):
    folder, task = tmp_path / "my work", task_called(name)
    assert cli.main(["handout", name, str(folder)]) == 0
    assert "run.py" not in (folder / task.file_name).read_text(encoding="utf-8")
    (folder / task.file_name).write_text(task.answer_text, encoding="utf-8")
    assert "checks pass. Well done!" in check_my_work(thonny, folder)


def test_on_a_python_that_is_too_old_the_checker_says_so(tmp_path, monkeypatch, capsys):
    assert cli.main(["handout", "ex2", str(tmp_path)]) == 0
    ast.parse((tmp_path / "check_my_work.py").read_bytes(), feature_version=(3, 7))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 10, 11))
        with pytest.raises(SystemExit):
            runpy.run_path(str(tmp_path / "check_my_work.py"))
    assert "too old: py5 needs 3.11" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["collectibles", "keymaster", "quest"])
def test_each_starter_adds_code_and_uses_no_name_of_a_later_step(name):
    task = task_called(name)
    starters = [starter(task, done) for done in range(len(task.steps) + 1)]
    for done, step in enumerate(task.steps):
        used = {getattr(node, "id", "") for node in ast.walk(ast.parse(starters[done]))}
        assert not used & step.adds.keys()
        assert bodies(starters[done]) != bodies(starters[done + 1])
    assert bodies(starters[-1]) == bodies(task.answer_text)


@pytest.mark.parametrize(
    ("there", "place"), [("ex2_collecting.py", "."), ("lib", "."), ("a.zip", "a.zip"), ("a", "a")]
)
def test_nothing_is_overwritten(there, place, tmp_path, capsys):
    (tmp_path / there).write_text("mine")
    assert cli.main(["handout", "ex2", str(tmp_path / place)]) == 2
    assert f"{there} already exists" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("ex7", "choose from collectibles"),
        ("ex1 --from-step 2", "has only one step"),
        ("keymaster --from-step 0", "from 1 to"),
        ("keymaster --from-step 10", "from 1 to"),
    ],
)
def test_a_mistake_gets_advice_and_writes_nothing(words, advice, tmp_path, capsys):
    assert cli.main(["handout", *words.split(), str(tmp_path / "out")]) == 2
    assert advice in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_watch_my_work_shows_the_sketch_and_stop_leaves_nothing(screen, sketchbook, thonny):
    write("temp", {".keep": ""})
    assert sketchbook("handout collectibles out")[0] == 0
    write("out", {"collectibles.py": "size(123, 100)\n"})
    env = os.environ | machine.variables_with_java(Path(sys.prefix))
    env |= {"PYTHONPATH": "", "BROWSER": "true", "TMPDIR": str(Path("temp").resolve())}
    command = [thonny, "-c", PRESS_F5.replace("check_", "watch_"), PACKAGES]
    with psutil.Popen(command, cwd="out", env=env, stdout=subprocess.PIPE, text=True) as shell:
        try:
            address = shell.stdout.readline().strip()
            assert b"<script" in urlopen(address).read()
            live = {"frame": 1, "live": None, "extra": "", "known": {}}
            while b"[123, 100]" not in (
                news := urlopen(f"{address}show", json.dumps(live).encode()).read()
            ):
                assert b'"problem": null' in news
            started = shell.children(recursive=True)
        finally:
            shell.kill()  # as Thonny's Stop does
    wait_until(lambda: all(map(has_ended, started)), "the end of every process")
    assert [file.name for file in Path("temp").iterdir()] == [".keep"]
