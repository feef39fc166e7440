"""`sketchbook check` on a sketch. test_every_verdict.py tries every fault in faults_*.py."""

import ast
import importlib
import re
from pathlib import Path

import pytest
from PIL import Image

from classroom import ROOT
from classroom.homework.finding import our_tasks, task_called, tasks_answered
from classroom.homework.starters import starter
from tests.homework.teaching import write

EVERY_GAME = pytest.mark.parametrize("name", ["collectibles", "keymaster", "quest"])


def faults_of(name):
    return importlib.import_module(f"tests.homework.faults_{name}").FAULTS


def failed_steps(said):
    return [int(number) for number in re.findall(r"FAIL .* Step (\d+)", said)]


def test_a_crash_costs_ten_marks_and_a_fault_gets_advice_and_a_replay(screen, sketchbook):
    assert sketchbook("new catch --assignment")[0] == 0
    text = Path("catch/answer.py").read_text("utf-8").replace("score += 1", "score += 2")
    write(".", {"mine.py": text.replace("def draw():", "def draw():\n    print(scoer)")})
    code, said = sketchbook("check mine.py --task catch")
    assert (code, failed_steps(said), said.splitlines()[-1]) == (1, [3], "50 of 100")
    assert ":  print(scoer)" in said
    assert "do not see Score: 1" in " ".join(said.split())
    with Image.open("check-pictures/mine-step-3.gif") as replay:
        assert len(replay.convert("RGB").getcolors()) > 1


def test_a_copy_of_collectibles_gives_a_very_different_right_answer_100(screen, sketchbook):
    assert sketchbook("new dots --assignment --from collectibles")[0] == 0
    write(".", {"a.py": (Path(__file__).parent / "answers/collectibles_4.py").read_text("utf-8")})
    code, said = sketchbook("check a.py --task dots")
    assert (code, said.splitlines()[-1]) == (0, "100 of 100")
    assert said.startswith("Assignment: Dots")


def imports_in(folder):
    """Each module of the project that a file in the folder imports, with a name that it takes."""
    for file in Path(folder).glob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            for each in node.names if isinstance(node, ast.Import | ast.ImportFrom) else []:
                module = getattr(node, "module", None) or each.name
                if module.partition(".")[0] in ("classroom", "lib", "sketches"):
                    yield module, each.name


@pytest.mark.parametrize("name", [task.name for task in our_tasks()])
def test_a_copy_of_our_task_imports_only_what_the_manual_shows(name, sketchbook):
    assert sketchbook(f"new mine --assignment --from {name}")[0] == 0
    pages = [ROOT / "docs" / f"{page}.md" for page in ("reference", "testing", "assignments")]
    code = re.findall(r"(?s)(`+)(.+?)\1", "".join(page.read_text("utf-8") for page in pages))
    shown = {word for _, text in code for word in re.findall(r"\w[\w.]*", text)}
    imports = set(imports_in("mine"))
    assert imports
    assert {each for each in imports if not shown.issuperset(each)} == set()


@EVERY_GAME
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_assignment_is_known_by_its_heading_or_its_names_and_not_a_comment(
    name, encoding, tmp_path
):
    task, file = task_called(name), tmp_path / "homework.py"
    for text in starter(task), task.answer_text:
        file.write_text(text + "# Assignment: Collectibles (I used this)\n", encoding=encoding)
        assert tasks_answered(file) == [task]


@EVERY_GAME
def test_every_step_has_faults_and_each_changes_the_answer(name):
    task = task_called(name)
    assert {step for *_, step in faults_of(name)} == set(range(1, len(task.steps) + 1))
    for what, old, new, _ in faults_of(name):
        assert old in task.answer_text, what
        ast.parse(task.answer_text.replace(old, new))


MOVED = """
def setup():
    size(200, 200, P3D)

def draw():
    global x
    background(0)
    translate(10, 0)
    with push_matrix():
        translate(20, 0)
        square(0, 0, 10)
        x = screen_x(0, 0, 0) if frame_count > 5 else 0
    square(0, 50, 10)
"""
WHERE = """
from classroom.homework import expect, step

@step("Moves")
def is_in_place(play):
    for frames in 2, 4:
        play.frames(frames)
        places = [round(square.box.left) for square in play.shapes("square")]
        expect(places == [30, 10], f"They are at {places}.")
    play.restart()
    play.frames(5)
    expect(round(play["x"]) == 30, f"x is {play['x']}.")
"""


def test_the_marker_and_the_sketch_both_know_where_the_origin_has_moved(screen, sketchbook):
    write("moves", {"task.md": "# Moves\n\n## Moves (1 mark)\n\nMove.\n", "checks.py": WHERE})
    write(".", {"mine.py": MOVED})
    code, said = sketchbook("check mine.py --task moves")
    assert (code, said.splitlines()[-1]) == (0, "1 of 1"), said
