"""Run the `sketchbook` command of this folder, as a teacher does."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASED = Path(__file__).with_name("released")  # files as they were released: never edit one


def sketchbook(*words, cwd=ROOT, env=None):
    return subprocess.run(
        [sys.executable, "-m", "classroom", *map(str, words)],
        cwd=cwd,
        env=os.environ | (env or {}) | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
