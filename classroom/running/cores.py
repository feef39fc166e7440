"""Run several children at once."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from classroom.running import runner

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

CORES = min(os.cpu_count() or 1, 8)  # each sketch takes about 500 MB


def on_every_core(
    do: Callable[[Job], Outcome], jobs: Iterable[Job], in_order: bool = False
) -> Iterator[Outcome]:
    """Yield each outcome as soon as it is ready. Threads will do, as each job starts a process."""
    with ThreadPoolExecutor(CORES) as pool:
        waiting = [pool.submit(do, job) for job in jobs]
        try:
            for future in [*waiting] if in_order else as_completed(waiting):
                outcome = future.result()
                waiting.remove(future)
                yield outcome
        finally:  # after Ctrl-C, which only this thread hears, or after an error
            pool.shutdown(wait=False, cancel_futures=True)
            while not all(future.done() for future in waiting):
                for child in [*runner.alive]:
                    child.kill()
                time.sleep(0.02)
