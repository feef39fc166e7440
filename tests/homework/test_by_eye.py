"""Open-ended tasks, for which the checks and the model answer are optional."""

import re
from pathlib import Path

import pytest

from tests.homework.teaching import check_my_work, edit, write

FACE = "# Face\n\nDraw a face.\n\n## The face (10 marks)\n"
STATIC = "size(200, 200)\nbackground(0, 90, 200)\ncircle(100, 100, 150)\n"
SKETCH = "def setup():\n    size(200, 200)\n\ndef draw():\n    circle(100, 100, 50)\n"


def pictures_on_the_sheet(folder):
    return re.findall(r'src="(data:[^"]+)', Path(folder, "task-sheet.html").read_text("utf-8"))


@pytest.fixture
def face(sketchbook):
    write("face", {"task.md": FACE})


def test_a_task_alone_is_verified_and_handed_out_with_no_java(face, sketchbook, monkeypatch):
    monkeypatch.setattr("subprocess.Popen", None)
    code, said = sketchbook("verify face")
    assert (code, said.splitlines()[-1]) == (0, "Face is ready to hand out.")
    assert sketchbook("handout face out")[0] == 0
    assert re.findall(r"def (\w+)", Path("out/face.py").read_text("utf-8")) == ["setup", "draw"]
    assert "    size(400, 400)\n" in Path("out/face.py").read_text("utf-8")
    assert "loses" not in Path("out/task-sheet.html").read_text("utf-8")


def test_with_no_checks_the_checker_says_whether_it_runs(face, screen, sketchbook, thonny):
    sketchbook("handout face out")
    write("out", {"face.py": SKETCH + "\ndef keyPressed():\n    background(0)\n"})
    said = check_my_work(thonny, "out")
    assert said.endswith("\nYour sketch runs. Your teacher gives the marks.\n")
    assert "Rename it to key_pressed()" in said

    write("class", {"a.py": SKETCH + "    1 / (frame_count - 20)\n", "b.py": "size(200, 200\n"})
    code, said = sketchbook("check class --task face")
    assert (code, re.findall(r"face +it (.*)", said)) == (1, ["crashes", "does not start"])


def test_a_model_answer_gives_one_picture_and_no_code(face, screen, sketchbook):
    write("face", {"answer.py": STATIC, "task.md": FACE + "## Colours (5 marks)\n"})
    assert sketchbook("handout face out")[0] == 0
    assert len(pictures_on_the_sheet("out")) == 1
    assert "circle" not in Path("out/face.py").read_text("utf-8")


def test_the_art_example_passes_its_checks_and_shows_no_picture(screen, sketchbook):
    assert sketchbook("new tiles --assignment --art")[0] == 0
    code, said = sketchbook("handout tiles out")
    assert (code, re.findall(r"gets (\d+) of 50", said)) == (0, ["50", "0"])
    assert pictures_on_the_sheet("out") == []
    assert "COLOURS" not in Path("out/tiles.py").read_text("utf-8")


def test_in_the_art_example_a_picture_that_moves_by_itself_has_no_click(screen, sketchbook):
    sketchbook("new tiles --assignment --art")
    moving = SKETCH.replace("circle(100,", "background(255)\n    circle(frame_count % 200,")
    following = SKETCH.replace("circle(100,", "circle(mouse_x,")
    clicked = moving + "\ndef mouse_pressed():\n    fill(0)\n"
    write("class", {"a.py": moving, "b.py": following, "c.py": clicked})
    said = sketchbook("check class --task tiles")[1]
    assert re.findall(r"(\d+) of 50", said) == ["0", "0", "10"], said


def test_checks_need_no_model_answer_but_adds_lines_do(sketchbook):
    check = "@step('The face')\ndef eyes(answer):\n    assert getattr(answer, 'eyes', 0) == 2\n"
    write("face", {"task.md": FACE, "checks.py": f"from classroom.homework import step\n{check}"})
    code, said = sketchbook("verify face")
    assert (code, "nothing shows that the checks can be passed" in said) == (0, True)
    write("class", {"desk-01.py": "eyes = 2\n"})
    assert sketchbook("check class/desk-01.py --task face")[1].endswith("\n10 of 10\n")
    edit("face/task.md", "marks)\n", "marks)\nAdds: eyes\n")
    assert "`Adds:` needs a model answer" in sketchbook("verify face")[1]
