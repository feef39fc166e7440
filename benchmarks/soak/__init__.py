"""Long runs that look for faults. tests/test_soak.py runs short forms of them.

A trial takes a seed, and returns what went wrong: an empty list if nothing did.
"""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

from benchmarks.tables import row

Trial = Callable[[int], list[str]]


def soak(name: str, trial: Trial, seeds: int) -> None:
    """Run a trial with many seeds, on every core, and stop the program if any of them failed."""
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(trial, range(seeds), chunksize=1 + seeds // 200))
    failed = {seed: faults for seed, faults in enumerate(results) if faults}
    for seed in list(failed)[:5]:
        print(f"{name}, seed {seed}: {'; '.join(failed[seed])}", file=sys.stderr)
    row(name, f"{seeds:,}", len(failed))
    if failed:
        sys.exit(1)
