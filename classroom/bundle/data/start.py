"""Run the game that a .bat file names. Its window stays open only after a failing exit code."""

import sys
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent


def main(name: str, *options: str) -> None:
    sketch = ROOT / "sketches" / name / f"{name}.py"
    if not sketch.is_file():
        sys.exit(f"There is no {sketch}: give the launcher the name of a game in sketches.")
    sys.path[0] = str(ROOT)
    from classroom import launcher  # only now is ROOT on the path

    launcher.run(sketch, list(options))


if __name__ == "__main__":
    main(*sys.argv[1:])
