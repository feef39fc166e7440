"""Mark a small class and a large one: python -m benchmarks.large_class [SIZE ...]"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil

from benchmarks.tables import heading, row
from classroom import ROOT

MODEL = ROOT / "classroom/exercises/solutions/ex4_search.py"
SAMPLE_SECONDS = 0.05


def answer(desk: int) -> str:
    """The model answer with a function of this desk's own. Every tenth has so little of its own
    that it counts as a copy."""
    rng = Random(desk)
    lines = [
        f"    x = x {rng.choice('+-*%')} {rng.randrange(1, 1000)}\n"
        for _ in range(30 if desk % 10 else 1)
    ]
    return f"{MODEL.read_text(encoding='utf-8')}\n\ndef desk_{desk}(x):\n{''.join(lines)}"


def mark(folder: Path) -> tuple[float, float, float]:
    """The seconds, and the most MB in use: by `mark` alone, and with all that it started."""
    command = [sys.executable, "-m", "classroom", "mark", str(folder / "answers")]
    command += ["--task", "search", "--out", str(folder / "marks")]
    start, alone, together = time.perf_counter(), 0, 0
    with psutil.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):  # a process has just ended
                alone = max(alone, own := process.memory_info().rss)
                children = process.children(recursive=True)
                together = max(together, own + sum(each.memory_info().rss for each in children))
            time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        raise SystemExit("The marking failed, so there is nothing to measure.")
    return time.perf_counter() - start, alone / 1e6, together / 1e6


def main(sizes: Sequence[int] = (30, 300)) -> None:
    heading("Answers", "Marking", "Peak memory", "With its processes", "Second run")
    for size in sizes:
        with tempfile.TemporaryDirectory() as name:
            (answers := Path(name, "answers")).mkdir()
            for desk in range(1, size + 1):
                (answers / f"desk-{desk}.py").write_text(answer(desk), encoding="utf-8")
            seconds, alone, together = mark(Path(name))
            again, _, _ = mark(Path(name))
        row(size, f"{seconds:.1f} s", f"{alone:.0f} MB", f"{together:.0f} MB", f"{again:.1f} s")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or (30, 300))
