"""Every lesson runs from top to bottom in a student's copy, and shows its pictures."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from classroom.setup.student_copy import copy_to
from tests.window.desktop import ROOT
from tests.window.kernel import start_kernel

FOLDER = Path("classroom", "notebooks")
LESSONS = [
    "0-first-sketch",
    "1-inheritance",
    "2-mazes",
    "3-locks-and-keys",
    "4-quests-and-dungeons",
    "5-poster",
    "6-testing",
]
NOTEBOOKS = [ROOT / FOLDER / f"{lesson}.ipynb" for lesson in LESSONS]

every_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda file: file.stem)
in_ci_only = pytest.mark.skipif(not os.environ.get("CI"), reason="your own notebooks may differ")


def cells_of(notebook, kind):
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    return [cell for cell in cells if cell["cell_type"] == kind]


@in_ci_only
def test_no_notebook_is_left_out():
    assert sorted((ROOT / FOLDER).glob("*.ipynb")) == NOTEBOOKS


@every_notebook
def test_a_lesson_ends_with_things_to_try(notebook):
    assert cells_of(notebook, "markdown")[-1]["source"][0] == "## Things to try\n"


@in_ci_only
@every_notebook
def test_a_lesson_is_stored_without_outputs(notebook):
    ran = [
        cell for cell in cells_of(notebook, "code") if cell["outputs"] or cell["execution_count"]
    ]
    assert not ran, "in JupyterLab: Edit > Clear Outputs of All Cells, and save"


@pytest.mark.parametrize("notebook", NOTEBOOKS[:6], ids=lambda file: file.stem)
def test_a_lesson_runs_with_the_code_of_the_copy_that_it_lies_in(desktop, tmp_path, notebook):
    copy = tmp_path.resolve() / "my games"
    copy_to(copy)
    with start_kernel(desktop, copy / FOLDER, tmp_path) as kernel:
        cells = cells_of(copy / FOLDER / notebook.name, "code")
        shown = [kernel.run("".join(cell["source"])) for cell in cells]
        origins = kernel.run("import classroom, lib, sketches\nprint(classroom, lib, sketches)")
        exit_code, terminal = kernel.shut_down()
    assert origins["stdout"].count(str(copy)) == 3
    assert "".join(each["stderr"] for each in shown) == ""
    assert sum("image/png" in each or "<img" in each.get("text/html", "") for each in shown) >= 5
    assert exit_code == 0, terminal


def test_a_poster_is_saved_as_png_and_svg_and_never_over_an_earlier_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "poster-1.svg").write_text("mine")
    names = {"Path": Path}
    for cell in cells_of(NOTEBOOKS[5], "code")[1:]:
        exec("".join(cell["source"]), names)
    assert (tmp_path / "poster-1.svg").read_text() == "mine"
    with Image.open(tmp_path / "poster-2.png") as png:
        assert png.size == (1800, 2544)
    assert "MAPLE" in ElementTree.parse(tmp_path / "poster-2.svg").getroot().itertext()
    for algorithm in names["ROUND"]:
        assert "&lt;B&gt; &amp;" in names["poster"]("<b> &", 4, algorithm).svg()


def test_the_testing_lesson_fails_then_passes_and_keeps_the_students_files(desktop, tmp_path):
    copy_to(tmp_path / "my games")
    folder = tmp_path / "my games" / FOLDER
    (folder / "coins-1.gif").write_text("mine")
    cells = ["".join(cell["source"]) for cell in cells_of(NOTEBOOKS[6], "code")]
    with start_kernel(desktop, folder, tmp_path) as kernel:
        shown = [kernel.run(cell) for cell in cells]
        (folder / "coins.py").write_text("mine")
        again = kernel.run(cells[1])  # the cell that writes the game, as after a restart
        for mistake, advice in ("game.x", 'game["x"]'), ("game.tap('rihgt')", "rihgt"):
            lines = kernel.error_of(f"with play('coins_mended.py') as game:\n    {mistake}")
            assert (len(lines), advice in lines[-1]) == (3, True), lines
    assert "Make your changes in that file" in again["stdout"]
    results = [each["stdout"].partition(":")[0] for each in shown if "test_" in each["stdout"]]
    assert results == ["FAILED", "PASSED"]
    assert "".join(each["stderr"] for each in shown) == ""
    assert "image/gif" in shown[-1]
    with Image.open(folder / "coins-2.gif") as gif:
        assert gif.n_frames > 20
    assert (folder / "coins.py").read_text() == (folder / "coins-1.gif").read_text() == "mine"
