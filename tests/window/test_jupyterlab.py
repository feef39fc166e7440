"""A lesson's controls, moved with a real mouse in real JupyterLab."""

import json
import shutil
from pathlib import Path

from tests.window.browser import choose, open_in_lab
from tests.window.desktop import ROOT, wait_until

BYTES_OF = "async image => [...new Uint8Array(await (await fetch(image.src)).arrayBuffer())]"


def race_alone(folder):
    """Lesson 2 with only its imports and its race; and the same race, run here for comparison."""
    lesson = json.loads((ROOT / "classroom/notebooks/2-mazes.ipynb").read_text(encoding="utf-8"))
    cells = [cell for cell in lesson["cells"] if cell["cell_type"] == "code"]
    cells[1]["source"].pop()  # the line that shows another picture
    lesson["cells"] = [cells[1], cells[-1]]
    (folder / "race.ipynb").write_text(json.dumps(lesson))
    names = {}
    for cell in lesson["cells"]:
        exec("".join(cell["source"]), names)
    return folder / "race.ipynb", names["race"]


def test_the_race_can_be_played_stepped_scrubbed_and_changed(desktop, tmp_path):
    notebook, race = race_alone(tmp_path)
    with open_in_lab(notebook, desktop.env | {"PYTHONPATH": str(ROOT)}, tmp_path) as page:
        image, plain = page.locator("img.widget-image"), page.get_by_alt_text("A picture")
        play = page.locator(".widget-play button").first

        def slider(name):
            return page.locator(".widget-slider", has_text=name)

        def frame():
            return int(slider("frame").locator(".widget-readout").inner_text())

        def drag_to_the_end(name, pixels):
            slider(name).locator(".noUi-handle").hover()
            spot = slider(name).bounding_box()
            page.mouse.down()
            page.mouse.move(spot["x"] + pixels, spot["y"], steps=3)
            page.mouse.up()

        def sees(drawing):
            png = drawing.png()
            wait_until(lambda: bytes(image.evaluate(BYTES_OF)) == png, "the right picture")

        choose(page, "Run", "runmenu:run-all")
        wait_until(lambda: frame() > 2, "it to play by itself")
        assert plain.is_hidden()
        page.set_viewport_size({"width": 1366, "height": 660})  # a small laptop
        both = page.locator(".widget-hbox", has=image).bounding_box()
        assert both["height"] <= page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
        assert slider("size").locator(".noUi-base").bounding_box()["width"] >= 150

        play.click()  # which pauses it
        frames = race().frames
        drag_to_the_end("frame", 600)
        sees(frames[-1])
        page.get_by_title("One step backward").click()
        sees(frames[-2])
        page.locator(".widget-play button").nth(1).click()  # stop, which goes back to the start
        sees(frames[0])
        page.get_by_title("One step forward").click()
        sees(frames[1])
        play.click()
        wait_until(lambda: frame() > 3, "it to play again")

        page.get_by_label("seed").fill("")
        page.keyboard.press("Enter")
        page.get_by_text("the seed is empty").wait_for()
        drag_to_the_end("size", -20)
        page.get_by_label("algorithm").select_option("prim")
        page.get_by_label("seed").fill("otter")
        page.keyboard.press("Enter")
        sees(race("otter", 3, "prim").frames[-1])  # it plays to the end by itself
        assert page.get_by_text("the seed is empty").is_hidden()

        advice = page.locator(".widget-html").get_by_text("Run All Above")
        assert advice.is_hidden()
        choose(page, "Kernel", "kernelmenu:restart")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        advice.wait_for()

        choose(page, "File", "docmanager:save")
        wait_until(lambda: "<img" in notebook.read_text(), "the saving to begin")
        wait_until(lambda: notebook.read_text().endswith("\n}\n"), "the whole notebook")
        shutil.copy(notebook, tmp_path / "handed-in.ipynb")
        page.goto(page.url.replace("race.ipynb", "handed-in.ipynb?reset"))
        page.get_by_role("tab", name="handed-in.ipynb").wait_for()
        page.get_by_role("tabpanel", name="handed-in.ipynb").get_by_alt_text("A picture").wait_for()
        page.get_by_role("tabpanel", name="handed-in.ipynb").get_by_text("Run All Above").wait_for()


def test_going_on_with_shift_enter_saves_the_poster_that_was_chosen(desktop, tmp_path):
    notebook = Path(shutil.copy(ROOT / "classroom/notebooks/5-poster.ipynb", tmp_path))
    lesson = json.loads(notebook.read_text(encoding="utf-8"))
    *earlier, poster, save = [cell for cell in lesson["cells"] if cell["cell_type"] == "code"]
    poster["source"][:0] = ["".join(cell["source"]) + "\n" for cell in earlier]
    notebook.write_text(json.dumps(lesson | {"cells": [poster, save]}))
    with open_in_lab(notebook, desktop.env | {"PYTHONPATH": str(ROOT)}, tmp_path) as page:
        page.locator(".jp-Cell .jp-InputPrompt").first.click()
        page.keyboard.press("Control+Enter")
        page.get_by_label("algorithm").select_option("prim")
        page.get_by_label("seed").fill("ሰላም")
        page.keyboard.press("Enter")
        page.locator(".widget-html").get_by_text("No font was found for ሰላም").wait_for()
        page.get_by_label("seed").fill("otter")  # with no Enter of its own
        page.locator(".cm-line", has_text="panel = controls").click()
        page.keyboard.press("Shift+Enter")
        page.locator(".jp-InputPrompt", has_text="[2]").wait_for(state="attached")
        assert page.get_by_label("seed").input_value() == "otter"
        page.keyboard.press("Shift+Enter")
        page.get_by_text("Saved poster-1.png").wait_for()
    saved = (tmp_path / "poster-1.svg").read_text(encoding="utf-8")
    assert ("OTTER" in saved, "prim algorithm" in saved) == (True, True)
