"""`sketchbook handout`: what it writes, what it leaves out, and the checker that it carries."""

import ast
import io
import os
import re
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from classroom import cli
from classroom.games import ROOT
from classroom.homework.assignments.assignment import NAMES, assignment_called
from classroom.homework.checker.catalogue import EXERCISES
from classroom.homework.handout import pictures, sheet
from classroom.homework.handout.command import files_for
from classroom.homework.handout.pruning import mentions
from classroom.homework.handout.stages import stage

EVERY_EXERCISE = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda each: each.topic)
EVERY_ASSIGNMENT = pytest.mark.parametrize("name", NAMES)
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
    "collectibles": "",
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


def assert_holds_no_answer(task, starter, model_answer):
    files = files_for(task, 1)
    with zipfile.ZipFile(io.BytesIO(files["checker.pyz"])) as checker:
        files |= {f"checker/{name}": checker.read(name) for name in checker.namelist()}
    assert not [name for name in files if "solutions" in name or name.endswith("/simple.py")]
    answers = bodies(model_answer.read_bytes())
    for module, name in (word.split(".") for word in GIVEAWAYS[task].split()):
        found = bodies((ROOT / "lib" / f"{module}.py").read_bytes(), [name])
        assert found, name
        answers |= found
    given = set().union(*(bodies(data) for name, data in files.items() if name.endswith(".py")))
    assert given & answers <= bodies(files[starter])
    assert len(answers - given) > len(answers) / 2


def check_my_work(folder, tmp_path, env=os.environ):
    """Run it with a Python that has py5 and what py5 brings, but not this project or psutil."""
    packages = tmp_path / "python" / "lib" / f"python3.{sys.version_info.minor}" / "site-packages"
    if not packages.exists():
        subprocess.run(
            [sys.executable, "-m", "venv", "--without-pip", tmp_path / "python"], check=True
        )
        for package in ROOT.joinpath(sysconfig.get_path("purelib")).iterdir():
            if not re.search("sketchbook|psutil|platformdirs|packaging", package.name):
                (packages / package.name).symlink_to(package)
    command = [tmp_path / "python" / "bin" / "python", folder / "check_my_work.py"]
    env = {name: value for name, value in env.items() if name != "PYTHONPATH"}
    return subprocess.check_output(command, cwd=tmp_path, env=env, text=True, timeout=300)


@EVERY_EXERCISE
def test_an_exercise_comes_without_its_answer(exercise):
    name = exercise.starter.name
    assert_holds_no_answer(exercise.topic, name, exercise.starter.parent / "solutions" / name)


@EVERY_ASSIGNMENT
def test_an_assignment_comes_without_its_answer(name):
    assert_holds_no_answer(name, f"{name}.py", assignment_called(name).model_answer)


@pytest.mark.skipif(sys.platform == "win32", reason="it makes symbolic links")
@EVERY_EXERCISE
def test_an_exercise_is_checked_without_the_project(exercise, tmp_path):
    folder, name = tmp_path / "my work", exercise.starter.name
    assert cli.main(["handout", f"ex{exercise.number}", str(folder)]) == 0
    assert "run.py" not in (folder / name).read_text(encoding="utf-8")
    if exercise.topic == "search":
        assert "FAIL" in check_my_work(folder, tmp_path)
    (folder / name).write_bytes((exercise.starter.parent / "solutions" / name).read_bytes())
    assert "checks pass. Well done!" in check_my_work(folder, tmp_path)


def test_an_assignment_is_checked_without_the_project(desktop, tmp_path):
    folder = tmp_path / "my work"
    assert cli.main(["handout", "collectibles", str(folder), "--from-step", "3"]) == 0
    marks = sum(step.marks for step in assignment_called("collectibles").steps[:2])
    assert check_my_work(folder, tmp_path, desktop.env).endswith(f"\n{marks} of 100\n")


@EVERY_ASSIGNMENT
def test_each_stage_adds_code_and_uses_no_name_of_a_later_step(name):
    assignment = assignment_called(name)
    stages = [stage(assignment, done) for done in range(len(assignment.steps) + 1)]
    for done, step in enumerate(assignment.steps):
        assert not set(step.adds.split()) & set(mentions(ast.parse(stages[done])))
        assert bodies(stages[done]) != bodies(stages[done + 1])
    assert stages[-1].endswith(assignment.model_answer.read_text("utf-8").split('"""', 2)[2])


@EVERY_ASSIGNMENT
def test_the_pictures_were_made_from_todays_code(name):
    stale = pictures.out_of_date(assignment_called(name))
    assert not stale, f"Record them again: python -m {pictures.__name__}"


def test_a_change_to_a_pose_outdates_its_picture():
    assignment = assignment_called("keymaster")
    first, *others = assignment.steps
    changed = assignment._replace(steps=[first._replace(pose=bodies), *others])
    assert pictures.out_of_date(changed) == [1]


@EVERY_ASSIGNMENT
def test_the_sheet_is_one_file_with_a_picture_and_the_marks_of_each_step(name):
    steps, page = assignment_called(name).steps, files_for(name, 1)["task-sheet.html"].decode()
    assert re.findall(r'"marks">(\d+)', page) == [str(step.marks) for step in steps]
    assert len(set(re.findall(r'src="(data:[^"]+)', page))) == len(steps)
    assert not re.search(r'(src|href)="(?!data:)', page)


def test_a_task_is_shown_as_text():
    html = sheet.paragraphs("If `a < b`:\n- <b>one\n  line\n- two\n\nEnd")
    assert html.split("\n") == [
        *("<p>If <code>a &lt; b</code>:</p>", "<ul>", "<li>&lt;b&gt;one", "  line", "<li>two"),
        *("</ul>", "<p>End</p>"),
    ]


def test_from_step_3_has_two_steps_done(tmp_path):
    assert cli.main(["handout", "keymaster", str(tmp_path), "--from-step", "3"]) == 0
    starter = (tmp_path / "keymaster.py").read_text(encoding="utf-8")
    assert starter == stage(assignment_called("keymaster"), 2)
    assert (tmp_path / "task-sheet.html").read_text("utf-8").count("done for you") == 2


def test_a_zip_holds_the_same_files_and_only_the_needed_part_of_lib(tmp_path):
    assert cli.main(["handout", "ex2", str(tmp_path / "new" / "task.ZIP")]) == 0
    with zipfile.ZipFile(tmp_path / "new" / "task.ZIP") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == files_for("collecting", 1)
    assert [name for name in files if "/" in name] == ["lib/__init__.py", "lib/points.py"]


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
        ("ex7", "choose collectibles"),
        ("ex1 --from-step 2", "has no steps"),
        ("keymaster --from-step 0", "from 1 to"),
        ("keymaster --from-step 10", "from 1 to"),
    ],
)
def test_a_mistake_gets_advice_and_writes_nothing(words, advice, tmp_path, capsys):
    assert cli.main(["handout", *words.split(), str(tmp_path / "out")]) == 2
    assert advice in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
