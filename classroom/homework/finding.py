"""Find a task by its name, and decide which tasks a file answers."""

import re
from functools import cache
from pathlib import Path

from classroom import ROOT
from classroom.homework.answers import read_answer
from classroom.homework.task import Task, read_task
from classroom.running.spelling import plain
from lib.reading.textfile import typed_path

OUR_FOLDER = ROOT / "classroom" / "assignments"
SKETCH = re.compile(r"^def +(setup|draw) *\(|^[^#\n]*run_sketch\(", re.MULTILINE)
QUOTES = '"""', "'''"
LEAST_SHARE = 0.6  # of a sketch's fixed names, to count as an answer without a heading


@cache
def our_tasks() -> list[Task]:
    """The sketches first, and then the exercises in their order."""
    tasks = [read_task(file.parent) for file in OUR_FOLDER.glob("*/task.md")]
    return sorted(tasks, key=lambda task: (not task.is_sketch, task.file_name))


def task_called(name: str) -> Task:
    """`name` is the path of a task's folder, or a name of one of ours: maze, ex3 or ex3_maze."""
    path = typed_path(name)
    folder = path.parent if path.name == "task.md" else path
    if (folder / "task.md").is_file():
        return read_task(folder)
    for task in our_tasks():
        stem = task.file_name.removesuffix(".py")
        if name.lower() in (task.name, task.file_name, stem, stem.partition("_")[0]):
            return task
    choices = ", ".join(task.name for task in our_tasks())
    problem = f"{folder} has no task.md" if folder.is_dir() else f"There is no task called {name!r}"
    raise ValueError(f"{problem}: name the folder of your own task, or choose from {choices}.")


def tasks_answered(file: Path, given: Task | None = None) -> list[Task]:
    """There may be none. If the task that was `given` fits, it is the only one."""
    text, tasks = read_answer(file), [*([given] if given else []), *our_tasks()]
    sketches = [task for task in tasks if task.is_sketch]
    exercises = [task for task in tasks if not task.is_sketch]
    found = [task for task in sketches if has_heading(text, task, QUOTES)][:1]
    if not found and SKETCH.search(text):
        # Names prove little: any game may have a clamp(), or a file called quest.py.
        exercises = [task for task in exercises if task is given or has_heading(text, task)]
        found = sketch_answered(text, file, [given] if given and given.is_sketch else sketches)
    found = found or exercises_answered(text, file, exercises)
    return [given] if given and given in found else found


def sketch_answered(text: str, file: Path, tasks: list[Task]) -> list[Task]:
    """With no docstring from a starter, go by the file's name, the names in it, or a comment."""
    stem = "_".join(re.findall(r"[^\W\d_]+", file.stem.lower()))  # question2 is not quest
    for task in sorted(tasks, key=lambda task: -len(task.name)):
        if re.search(rf"(^|_){'_?'.join(plain(task.name))}(_|$)", stem):
            return [task]
    words = set(re.findall(r"\w+", text))

    def likelihood(task: Task) -> tuple[float, int]:
        names = task.fixed_names
        return len(names & words) / max(len(names), 1), len(names)

    likeliest = max(tasks, key=likelihood, default=None)
    if likeliest and likelihood(likeliest)[0] >= LEAST_SHARE:
        return [likeliest]
    return [task for task in tasks if has_heading(text, task)][:1]


def exercises_answered(text: str, file: Path, tasks: list[Task]) -> list[Task]:
    """Go by the starter's heading and by what the file defines, or else by its name."""
    code = definitions(text)
    wanted = {task: set(map(plain, task.fixed_names)) for task in tasks}
    begun = [task for task in tasks if wanted[task] & code.keys()]
    whole = [task for task in begun if wanted[task] <= code.keys()]
    # An answer may have a helper with the name of another task, such as its own shortest_path.
    helpers = {name for task in begun for name in called_by(wanted[task], code)}
    answered = [
        task
        for task in tasks
        if (task in begun and has_heading(text, task, QUOTES))
        or (task in whole and (has_heading(text, task) or wanted[task] - helpers))
    ]
    headed = [task for task in tasks if has_heading(text, task)]
    named = [task for task in tasks if plain(task.file_name[:-3]) in plain(file.stem)]
    return answered or (whole or begun or headed or named)[:1]


def has_heading(text: str, task: Task, starts: tuple[str, ...] = ("",)) -> bool:
    """Does a line begin with the heading? A sentence that only mentions it does not count."""
    pattern = rf"""^[ #"']*{re.escape(task.heading)} *([.("']|$)"""
    return any(line.startswith(starts) for line in (m[0] for m in re.finditer(pattern, text, re.M)))


def definitions(text: str) -> dict[str, str]:
    """The text of each function and class, by its plain name."""
    # A pattern, not Python's parser, since the file may have a syntax error.
    found = re.findall(r"^(?:def|class) +(\w+)(.*(?:\n+[ \t#)].*)*)", text, re.MULTILINE)
    code: dict[str, str] = {}
    for name, body in found:  # a name may be defined twice
        code[plain(name)] = code.get(plain(name), "") + body
    return code


def called_by(names: set[str], code: dict[str, str]) -> set[str]:
    """The other definitions that these ones call, those that they call, and so on."""
    reached = list(names & code.keys())
    for name in reached:
        calls = set(map(plain, re.findall(r"(?<![.\w])(\w+)\(", code[name])))
        reached.extend((calls & code.keys()) - set(reached))
    return set(reached) - names
