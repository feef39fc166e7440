"""The model answer as it stands after each step, made by taking the later steps out."""

import ast
from collections.abc import Iterator

from classroom.homework.answers import read_answer
from classroom.homework.pruning import without
from classroom.homework.task import Task
from classroom.testing.opening import runs_itself

EMPTY_HOOKS = {
    "setup": "py5 calls this once, at the start. Step 1 begins here.",
    "draw": "py5 calls this for every frame, 60 times a second.",
}
HOW_TO_RUN = "To run this file in Thonny, tick py5 > Imported mode for py5, and press F5."


def starter(task: Task, steps_done: int = 0) -> str:
    """The text that a student begins with, when the first steps are done for them."""
    if steps_done == 0 and task.starter:
        return read_answer(task.starter)
    later = {name for step in task.steps[steps_done:] for name in step.adds}
    lines = without(task.answer_text, later).splitlines()
    tree = ast.parse("\n".join(lines))
    for node in reversed(list(functions_in(tree))):  # so that the line numbers stay true
        if steps_done == 0 and (not task.has_adds or (task.is_sketch and node.name in EMPTY_HOOKS)):
            empty(node, lines)
    if ast.get_docstring(tree):  # the model answer's own
        del lines[: tree.body[0].end_lineno]
    return "\n".join([heading(task, steps_done), "", "\n".join(lines).lstrip("\n"), ""])


def functions_in(block: ast.Module | ast.ClassDef) -> Iterator[ast.FunctionDef]:
    for node in block.body:
        if isinstance(node, ast.ClassDef):
            yield from functions_in(node)
        elif isinstance(node, ast.FunctionDef):
            yield node


def empty(function: ast.FunctionDef, lines: list[str]) -> None:
    """Leave only the function's first line."""
    indent = lines[function.lineno - 1][: function.col_offset]
    comment = EMPTY_HOOKS.get(function.name, "Write this function.")
    function.body, function.decorator_list = [ast.Pass()], []
    header, nothing = ast.unparse(function).splitlines()
    emptied = [header, f"    # {comment}", nothing]
    lines[function.lineno - 1 : function.end_lineno] = [indent + line for line in emptied]


def heading(task: Task, steps_done: int) -> str:
    steps = [
        f"  {number}. {step.title}{' (done for you)' if number <= steps_done else ''}"
        for number, step in enumerate(task.steps, 1)
    ]
    lines = [
        task.heading,
        "",
        "Open task-sheet.html in a browser, and do its steps in order:",
        *steps,
        "",
        *([HOW_TO_RUN] if uses_imported_mode(task) else []),
        "To see your marks, save this file, open check_my_work.py and press F5.",
    ]
    words = "\n".join(lines).replace("\\", "\\\\").replace('"""', "'''")
    return f'"""{words}\n"""'


def uses_imported_mode(task: Task) -> bool:
    return task.is_sketch and not runs_itself(task.answer_text)
