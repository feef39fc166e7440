"""The maze algorithms beside mazelib's, and how they grow with the maze."""

import importlib
import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks.tables import heading, ratio, row
from lib.locks import DEFAULT_ALGORITHM, make_level
from lib.maze import ALGORITHMS, Maze, generate

SIDE = 100  # cells
ELLER_SIDE = 16  # mazelib counts its sets in 8 bits, and overflows on a large maze
GROWING_SIDES = 100, 316, 1000  # each has ten times the cells of the one before
REPEATS = 9
ENOUGH_SECONDS = 6  # a slow pair is repeated only three times
MAZELIB = {  # our name: theirs
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "hunt_and_kill": "HuntAndKill",
    "eller": "Ellers",
    "sidewinder": "Sidewinder",
    "division": "Division",
    "aldous_broder": "AldousBroder",
    "binary_tree": "BinaryTree",
    "growing_tree": "GrowingTree",
}

Job = Callable[[int], object]  # is given a seed


def side_by_side(*jobs: Job, repeats: int = REPEATS) -> list[float]:
    """The median milliseconds of each job. They take turns, with a new seed in each round."""
    times: list[list[float]] = [[] for _ in jobs]
    for seed in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job(seed)
            taken.append(time.perf_counter() - start)
        if seed >= 2 and sum(map(sum, times)) > ENOUGH_SECONDS:
            break
    return [1000 * statistics.median(taken) for taken in times]


def from_mazelib(kind: str, name: str) -> Any:
    return getattr(importlib.import_module(f"mazelib.{kind}.{name}"), name)


def their_maze(name: str, side: int, seed: int) -> object:
    importlib.import_module("mazelib").Maze.set_seed(seed)
    return from_mazelib("generate", name)(side, side).generate()


def compare(name: str, ours: Job, theirs: Job) -> None:
    our_time, their_time = side_by_side(ours, theirs)
    ratio(f"{name} | {our_time:.1f} ms | {their_time:,.1f} ms", their_time / our_time)


def against_mazelib() -> None:
    heading(f"{SIDE}×{SIDE} cells", "Ours", "mazelib", "Speed")
    for name, theirs in MAZELIB.items():
        side = ELLER_SIDE if name == "eller" else SIDE
        label = f"`{name}`" if side == SIDE else f"`{name}`, {side}×{side}"
        compare(label, partial(generate, side, side, name), partial(their_maze, theirs, side))
    mazes = [generate(SIDE, SIDE, "wilson", seed) for seed in range(REPEATS)]
    ends = (1, 1), (2 * SIDE - 1, 2 * SIDE - 1)
    solver = from_mazelib("solve", "ShortestPath")()
    compare(
        "`solve`",
        lambda seed: mazes[seed].solve(*ends),
        lambda seed: solver.solve(mazes[seed].grid.astype("int8"), *ends),
    )


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job(0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth() -> None:
    steps = "100 to 316", "316 to 1000"
    heading("Ten times the cells", *(f"Time, {step}" for step in steps), "Memory")
    for name in ALGORITHMS:
        if name == "aldous_broder":  # it refuses mazes as large as these
            continue
        jobs: list[Job] = [partial(generate, side, side, name) for side in GROWING_SIDES]
        small, middle, large = side_by_side(*jobs)
        memory = peak_bytes(jobs[2]) / peak_bytes(jobs[1])
        row(f"`{name}`", *(f"{each:.1f}×" for each in (middle / small, large / middle, memory)))


def levels() -> None:
    def maze_alone(seed: int) -> Maze:
        return generate(cells, cells, DEFAULT_ALGORITHM, seed)

    cells = len(make_level(5).maze.grid) // 2
    level, maze = side_by_side(partial(make_level, 5), maze_alone, repeats=200)
    heading("Measure", "Result")
    ratio(f"`make_level(5, seed)`, {level:.1f} ms, to its maze alone", level / maze)


def main() -> None:
    against_mazelib()
    growth()
    levels()
