"""Time each command on a small input, and on one ten times as large.

A command that opens a page is timed until it prints its address. `bundle` needs the internet
and a conda tool. `play` and `doctor` need a screen: with none, use xvfb-run.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import PIPE, STDOUT

from benchmarks.large_class import answer
from benchmarks.tables import heading, row
from classroom import ROOT
from lib.maze import generate

BOT = ROOT / "sketches/keymaster/bots/explorer.py"
SKETCH = "def setup():\n    frame_rate(1000)\ndef draw():\n    rect(0, 0, 9, 9)\n"
CHECK = '@step("S{0}")\ndef c{0}(answer):\n    "It adds."\n    assert answer.f{0}(9) == 9 + {0}\n'
ADDRESS = "http://127.0.0.1"  # of a page of ours
MARK = "mark answers --task search --out marks"
SKETCHBOOK = sys.executable, "-m", "classroom"
# Each command, and what its larger input has ten times as much of.
COMMANDS = {
    "list": "",
    "copy copied": "",
    "new mine": "",
    "doctor": "",
    "play dots.py frames={frames}": "frames",
    "watch dots.py --no-browser": "",
    "maze made.png --size {side}": "cells",
    "maze solved.png --from maze.txt": "cells",
    "verify task": "steps",
    "handout task handed-out": "steps",
    "check task/answer.py --task task": "steps",
    MARK: "answers",
    "review marks --no-browser": "answers",
    "gallery sketches --out shown": "sketches",
    "race bots --seeds oak": "bots",
    "bundle games.zip": "",
}


def write_inputs(folder: Path, times: int, side: int) -> None:
    steps = range(1, 2 * times + 1)
    files = {
        "dots.py": SKETCH,
        "maze.txt": str(generate(side, side, seed=1)),
        "task/task.md": "# Sums\n" + "".join(f"\n## S{n} (1 mark)\nAdds: f{n}\n" for n in steps),
        "task/answer.py": "".join(f"def f{n}(x):\n    return x + {n}\n\n\n" for n in steps),
        "task/checks.py": "from classroom.homework import step\n"
        + "".join(map(CHECK.format, steps)),
        **{f"answers/desk-{n}.py": answer(n) for n in range(1, 3 * times + 1)},
        **{f"sketches/desk-{n}.py": f"{SKETCH}desk = {n}\n" for n in range(times)},
        **{f"bots/desk-{n}.py": BOT.read_text(encoding="utf-8") for n in range(2 * times)},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def seconds_for(command: str, times: int) -> float:
    side = round(19 * times**0.5)
    words = command.format(frames=100 * times, side=side).split()
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder), times, side)
        if words[0] == "review":
            subprocess.check_output([*SKETCHBOOK, *MARK.split()], cwd=folder)
        start, program = time.perf_counter(), [*SKETCHBOOK, *words]
        with subprocess.Popen(program, cwd=folder, stdout=PIPE, stderr=STDOUT, text=True) as child:
            said = ""
            while child.stdout and ADDRESS not in said and (line := child.stdout.readline()):
                said += line
            seconds = time.perf_counter() - start
            if ADDRESS in said:
                child.terminate()
            elif child.wait():
                raise SystemExit(f"{command} failed:\n{said}")
    return seconds


def main() -> None:
    heading("Command", "Small", "Ten times as many", "Large")
    for command, what in COMMANDS.items():
        small = f"{seconds_for(command, 1):.1f} s"
        row(f"`{command}`", small, what, f"{seconds_for(command, 10):.1f} s" if what else "")


if __name__ == "__main__":
    main()
