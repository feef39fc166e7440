"""Is the marker quick, and does it always give the same marks?"""

import multiprocessing
import os
import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks.soak import soak
from benchmarks.tables import heading, row
from classroom.homework.finding import our_tasks, task_called
from classroom.homework.jobs import judge_answer, judge_text
from classroom.homework.starters import starter
from classroom.homework.verify import problem_with
from tests.window.desktop import Desktop

NAMES = [task.name for task in our_tasks() if task.is_sketch]
REPEATS = 10
STRAY_LINES = "print(scoer)", "while True: pass"
EMPTY = """
def setup():
    size(750, 500, {renderer})

def draw():
    background(0)
    if frame_count == 2:
        exit_sketch()
"""


def marks_of(name: str, text: str) -> list[int]:
    return [part.mark or 0 for part in judge_text(task_called(name), text).parts]


def model_of(name: str) -> str:
    return task_called(name).answer_text


def first_steps(name: str, steps_done: int) -> list[str]:
    task = task_called(name)
    problem = problem_with(judge_text(task, starter(task, steps_done)), steps_done)
    return [problem] if problem else []


def full_marks(name: str, _: int) -> list[str]:
    marks = marks_of(name, model_of(name))
    return [] if sum(marks) == 100 else [f"got {marks}"]


def stray_line(name: str, index: int) -> list[str]:
    text = model_of(name).replace("def draw():", f"def draw():\n    {STRAY_LINES[index]}")
    mark = judge_text(task_called(name), text).mark
    return [] if mark == 90 else [f"got {mark} when draw() begins with {STRAY_LINES[index]}"]


def seconds_for(work: Callable[[], object]) -> float:
    """The middle of three timings."""
    timings = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        timings.append(time.perf_counter() - start)
    return statistics.median(timings)


def measure_speed(desktop: Desktop) -> None:
    heading("Task", "Marking", "An empty sketch", "Ratio")
    for name in NAMES:
        task = task_called(name)
        renderer = "P3D" if "P3D" in task.answer_text else "JAVA2D"
        empty = desktop.folder / "empty.py"
        empty.write_text(EMPTY.format(renderer=renderer), encoding="utf-8")
        launch = seconds_for(partial(desktop.run, empty))
        marking = seconds_for(partial(judge_answer, task, task.answer))
        row(task.title, f"{marking:.1f} s", f"{launch:.1f} s", f"{marking / launch:.2f}×")


def keep_a_core_busy() -> None:
    while True:
        pass


def repeat_under_load() -> None:
    cores = range(os.cpu_count() or 1)
    burners = [multiprocessing.Process(target=keep_a_core_busy, daemon=True) for _ in cores]
    for burner in burners:
        burner.start()
    for name in NAMES:
        soak(f"{name}: 100 marks, with every core busy", partial(full_marks, name), REPEATS)
    for burner in burners:
        burner.terminate()


def main() -> None:
    with Desktop() as desktop:
        os.environ.update(desktop.env)
        measure_speed(desktop)
        heading("Trial", "Runs", "Failed")
        for name in NAMES:
            stages = len(task_called(name).steps) + 1
            soak(f"{name}: each starter earns its steps' marks", partial(first_steps, name), stages)
            soak(f"{name}: a crash costs 10 marks", partial(stray_line, name), len(STRAY_LINES))
            soak(f"{name}: 100 marks", partial(full_marks, name), REPEATS)
        repeat_under_load()
