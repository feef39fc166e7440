"""`sketchbook check FILE --play` in a real window."""

import sys

from classroom.games import ROOT
from tests.classroom.test_exercises import solution
from tests.window.desktop import Window, report

SPY = """
unwatched = {name}
def {name}(*arguments):
    print("their code ran")
    return unwatched(*arguments)
"""


def test_the_autopilot_wins_with_a_students_code(desktop, tmp_path):
    file = tmp_path / "my answer.py"
    file.write_text(solution("collecting") + SPY.format(name="collect"), encoding="utf-16")
    options = "seed=2", "autopilot", "speed=40", "frames=20000", "report"
    command = [sys.executable, "-m", "classroom", "check", str(file), "--play", *options]
    desktop.windows.append(Window(desktop, command, ROOT))
    ended = desktop.windows[-1].wait(120)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert "their code ran" in ended.stdout.partition("with your code.")[2]
    assert report(ended)["won"]
