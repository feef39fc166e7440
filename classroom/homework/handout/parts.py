"""The code that a hand-out takes along, with whatever would answer its task left out."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from classroom import ROOT
from classroom.homework.answers import read_answer
from classroom.homework.task import Task
from classroom.homework.task_text import TaskError

Files = dict[str, bytes]

CHECKER = (  # these, and all that they import, make `sketchbook check`
    *("classroom.__main__", "classroom.homework.check"),
    *("classroom.running.child", "classroom.homework.judging.jobs"),
)
PACKAGES = "lib", "classroom", "sketches"
WINDOW = "classroom.testing.window", "classroom.homework.judging.skipping"  # imported later on
DATA = {"lib/quests.py": "lib/data/quests.toml", "lib/reading/tables.py": "lib/data/quests.toml"}
USES_THE_ANSWER = (
    "It imports the model answer, which students do not get. "
    "Write the results that you expect in the checks instead."
)
LEFT_OUT = """\
def {name}(*args, **options):
    raise NotImplementedError("{name} is left out, because it would answer your task.")
"""


def checker(task: Task, modules: Iterable[str]) -> Files:
    """`sketchbook check` with this one task, and these modules of ours."""
    modules = [*modules, *CHECKER, *WINDOW * task.is_sketch]
    for name in task.checks_files:
        text = read_answer(task.folder / name) if name.endswith(".py") else ""
        modules += imported_by(text, anywhere=True)
        if task.answer in [task.folder / f"{module}.py" for module in modules]:
            raise TaskError(task.folder / name, None, USES_THE_ANSWER)
    steps = "".join(f"## {step.title} ({step.marks} marks)\n" for step in task.steps)
    files = task.data_files | task.checks_files | {"task.md": f"# {task.title}\n{steps}".encode()}
    files |= {"starter.py": b""} if task.starter else {}  # so that its heading stays the same
    return gather(task, modules) | {f"task/{name}": data for name, data in files.items()}


def gather(task: Task, modules: Iterable[str]) -> Files:
    """The files of these modules of ours, and of all that they import."""
    files: Files = {}
    waiting = [name for module in modules for name in files_for(module)]
    while waiting:
        name = waiting.pop()
        if name in files or name.split("/")[0] not in PACKAGES or not (ROOT / name).is_file():
            continue
        text = (ROOT / name).read_text(encoding="utf-8")
        if name.endswith(".py"):
            text = hollowed(text, name.removesuffix(".py").replace("/", "."), task.keep_out)
            waiting += [file for module in imported_by(text) for file in files_for(module)]
            waiting += [DATA[name]] if name in DATA else []
        files[name] = text.encode()
    return dict(sorted(files.items()))


def files_for(module: str) -> list[str]:
    """The files that importing this may run. Some will not exist."""
    path = PurePosixPath(*module.split("."))
    return [f"{path}.py", *(f"{folder}/__init__.py" for folder in [path, *path.parents[:-1]])]


def imported_by(text: str, anywhere: bool = False) -> Iterator[str]:
    """The modules that the imports at the top of a program, or anywhere in it, may mean."""
    for node in ast.walk(ast.parse(text)) if anywhere else ast.parse(text).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names)
            yield from [node.module] if node.module else []


def hollowed(text: str, module: str, keep_out: list[str]) -> str:
    """Empty these functions and classes. Their names stay, so that every import still works."""
    lines = text.splitlines(keepends=True)
    definitions = [n for n in ast.parse(text).body if isinstance(n, ast.FunctionDef | ast.ClassDef)]
    for node in reversed(definitions):
        if module in keep_out or f"{module}.{node.name}" in keep_out:
            first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            lines[first - 1 : node.end_lineno] = [LEFT_OUT.format(name=node.name)]
    return "".join(lines)
