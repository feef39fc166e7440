"""The code that a hand-out takes along, with whatever would answer its task left out."""

import ast
from collections.abc import Iterable
from pathlib import Path

from classroom import ROOT
from classroom.homework.task import Files, Task, imported_files, read_program
from classroom.homework.task_text import TaskError

CHECKER = (  # these, and all that they import, make `sketchbook check`
    *("classroom.__main__", "classroom.homework.check"),
    *("classroom.running.runner", "classroom.homework.jobs"),
)
PACKAGES = "lib", "classroom", "sketches"
WINDOW = ("classroom.testing.window",)  # imported later on
DATA = {"lib/quests.py": "lib/data/quests.toml", "lib/reading/tables.py": "lib/data/quests.toml"}
USES_THE_ANSWER = (
    "It imports the model answer, which students do not get. "
    "Write the results that you expect in the checks instead."
)
LEFT_OUT = """\
def {name}(*args, **options):
    raise NotImplementedError("{name} is left out, because it would answer your task.")
"""


def checker(task: Task, programs: list[str]) -> Files:
    """`sketchbook check` with this one task, and the modules of ours that these programs import."""
    programs = [*programs, *(f"import {name}" for name in (*CHECKER, *WINDOW * task.is_sketch))]
    for file in (task.folder / name for name in task.checks_files if name.endswith(".py")):
        programs.append(read_program(file))
        if task.answer in imported_files(ast.walk(ast.parse(programs[-1])), file, task.folder):
            raise TaskError(file, None, USES_THE_ANSWER)
    steps = "".join(f"## {step.title} ({step.marks} marks)\n" for step in task.steps)
    files = task.data_files | task.checks_files | {"task.md": f"# {task.title}\n{steps}".encode()}
    files |= {"starter.py": b""} if task.starter else {}  # so that its heading stays the same
    return gather(task, programs) | {f"task/{name}": data for name, data in files.items()}


def gather(task: Task, programs: Iterable[str]) -> Files:
    """The modules of ours that these programs import, and all that those import at their top."""
    files: Files = {}
    nodes = [node for text in programs for node in ast.walk(ast.parse(text))]
    waiting: list[Path] = [
        *imported_files([n for n in nodes if not getattr(n, "level", 0)], ROOT, ROOT)
    ]
    for file in waiting:
        name = file.relative_to(ROOT).as_posix()
        if name in files or name.split("/")[0] not in PACKAGES or not file.is_file():
            continue
        text = file.read_text(encoding="utf-8")
        if name.endswith(".py"):
            text = hollowed(text, name.removesuffix(".py").replace("/", "."), task.keep_out)
            waiting += imported_files(ast.parse(text).body, file, ROOT)
            waiting += [ROOT / DATA[name]] if name in DATA else []
        files[name] = text.encode()
    return dict(sorted(files.items()))


def hollowed(text: str, module: str, keep_out: list[str]) -> str:
    """Empty these functions and classes. Their names stay, so that every import still works."""
    lines = text.splitlines(keepends=True)
    definitions = [n for n in ast.parse(text).body if isinstance(n, ast.FunctionDef | ast.ClassDef)]
    for node in reversed(definitions):
        if module in keep_out or f"{module}.{node.name}" in keep_out:
            first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            lines[first - 1 : node.end_lineno] = [LEFT_OUT.format(name=node.name)]
    return "".join(lines)
