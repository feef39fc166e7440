"""Measure the games: python run.py benchmark [PART ...]

With no part named, it runs frames and generators. Close other programs first.
"""

import importlib
import sys

PARTS = {
    "frames": "benchmarks.frames",
    "generators": "benchmarks.generators",
    "balance": "benchmarks.balance",
    "rules": "benchmarks.soak.rules",
    "monkeys": "benchmarks.soak.monkeys",
    "files": "benchmarks.soak.files",
    "windows": "benchmarks.soak.windows",
    "launches": "benchmarks.soak.launches",
    "marker": "benchmarks.soak.marker",
    "watch": "benchmarks.watch",
    "commands": "benchmarks.commands",
    "class": "benchmarks.large_class",
}


def main(parts: list[str]) -> int:
    if unknown := [part for part in parts if part not in PARTS]:
        print(f"There is no part {unknown[0]!r}: choose from {', '.join(PARTS)}.", file=sys.stderr)
        return 2
    for part in parts or ["frames", "generators"]:
        importlib.import_module(PARTS[part]).main()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
