"""A sketch that a student writes in a notebook's cells, with the mistakes that students make."""

import tempfile

import pytest

from tests.window.desktop import ROOT, wait_until
from tests.window.kernel import CellError, start_kernel

FIRST_CELL = """
from classroom.sketchpad import close, run, start_java
start_java()
import py5
pressed = []
def setup():
    py5.size(200, 150)
    py5.background(255, 0, 0)
def draw():
    py5.background(0, 0, 255)
def key_pressed():
    pressed.append(py5.key)
"""


@pytest.fixture(scope="module")
def kernel(desktop, tmp_path_factory):
    with start_kernel(desktop, ROOT, tmp_path_factory.mktemp("kernel")) as kernel:
        kernel.run(FIRST_CELL)
        yield kernel
        kernel.run(FIRST_CELL + "run(setup, draw)")
        exit_code, terminal = kernel.shut_down()
        assert exit_code == 0, f"A window that was left open crashed the kernel:\n{terminal}"


@pytest.fixture(autouse=True)
def fresh_functions(kernel):
    kernel.run(FIRST_CELL)


def test_each_run_replaces_the_last_and_uses_only_the_functions_given(kernel):
    assert kernel.value("run(setup, draw).getpixel((199, 149))") == "(0, 0, 255)"
    assert kernel.value("run(setup).getpixel((199, 149))") == "(255, 0, 0)"


def test_the_window_takes_keys_until_it_is_closed(kernel, desktop):
    kernel.run("run(setup, draw, key_pressed)")

    def a_key_arrives():
        desktop.xdotool("key", "k")
        return "k" in kernel.value("pressed")

    wait_until(a_key_arrives, "the key")
    assert kernel.value("close(); close(); py5.is_dead") == "True"


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("def draw():\n    py5.circle(x, 0, 9)\nrun(setup, draw)", "NameError: name 'x'"),
        ("def setup():\n    py5.size(200, 150)\n    1 / 0\nrun(setup)", "ZeroDivisionError"),
        ("def setup():\n    py5.size(200)\nrun(setup)", "TypeError"),
        ("def setup():\n    py5.fill(0)\n    py5.size(200, 150)\nrun(setup)", "start of setup"),
        ("def draw(x):\n    pass\nrun(setup, draw)", "no arguments"),
        ("def keyPressed():\n    pass\nrun(setup, keyPressed)", "key_pressed"),
        ("run(draw)", "needs a function called setup"),
        ("run(None)", "no brackets"),
        ("py5.circle(1, 2, 3)", "inside setup"),
        ("assert 1 + 1 == 3", "1 == 3. The left side is 2, and the right side is 3."),
        ("assert not run", "This is not true: not run."),
    ],
)
def test_a_mistake_shows_in_its_cell_and_the_next_sketch_runs(kernel, cell, message):
    with pytest.raises(CellError, match=message):
        kernel.run(cell)
    assert kernel.value(FIRST_CELL + "run(setup).size") == "(200, 150)"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("py5.cirle(1, 2, 3)", 'Did you mean "circle"?'),
        ('py5.fill("reddish")', "as in fill(255, 0, 0)"),
        ('py5.stroke_weight("2")', "stroke_weight() cannot take (str)"),
    ],
)
def test_a_mistake_shows_only_the_students_line_and_one_sentence(kernel, line, advice):
    cell = f"def setup():\n    py5.size(200, 150)\n    {line}\nrun(setup)"
    place, code, sentence = kernel.error_of(cell)
    assert (place, code.strip()) == ("Line 3, in setup():", line)
    assert advice in sentence


def test_brackets_after_setup_are_named_as_the_mistake(kernel):
    _, code, sentence = kernel.error_of("run(setup())")
    assert code.strip() == "run(setup())"
    assert "no brackets" in sentence


def test_a_crash_of_java_would_leave_its_log_away_from_the_lessons(kernel):
    kernel.run("from java.lang.management import ManagementFactory as java")
    options = kernel.value("str(java.getRuntimeMXBean().getInputArguments())")
    assert f"-XX:ErrorFile={tempfile.gettempdir()}" in options


@pytest.mark.parametrize("ending", ["py5.no_loop()", "1 / 0", "py5.exit_sketch()"])
def test_the_next_sketch_has_the_only_window_however_the_last_ended(kernel, desktop, ending):
    draw = f"def draw():\n    if py5.frame_count == 3:\n        pressed.append(1); {ending}\n"
    kernel.run(draw + "run(setup, draw)")
    wait_until(lambda: kernel.value("pressed") == "[1]", "the third frame")
    assert kernel.value("run(setup).size") == "(200, 150)"
    visible = "search", "--onlyvisible", "--name", "^Sketch$"
    wait_until(lambda: len(desktop.xdotool(*visible, check=False).split()) == 1, "one window")
