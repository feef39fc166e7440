"""The model answer as it stands after each step, made by taking the later steps out."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from classroom.homework.answers import read_answer
from classroom.homework.pruning import without
from classroom.homework.task import Task
from classroom.running.sketch_file import runs_itself

EMPTY_HOOKS = {
    "setup": "py5 calls this once, at the start. Step 1 begins here.",
    "draw": "py5 calls this for every frame, 60 times a second.",
}
HOW_TO_RUN = "To run this file in Thonny, tick py5 > Imported mode for py5, and press F5."
CODE_IN_A_COMMENT = re.compile(
    r"""[#\s]* (?: [\w ]+:\s+ )? (?:                      # there may be a word first, as in "Or: "
          (def|class|if|elif|else|for|while|with)\b [^#]* :\s*(\#|$)
        | (def\ \w+\( | return\b | global\ \w+(,|$))
        | [^\W\d][\w.\[\]]* (,\ *[\w.]+)* \ *[-+*/]?=\s*\S
        | [\w.]+ \( .* \) \s*(\#|$)
    )""",
    re.VERBOSE,
)

Function = ast.FunctionDef | ast.AsyncFunctionDef


def starter(task: Task, steps_done: int = 0) -> str:
    """The text that a student begins with, when the first steps are done for them."""
    if steps_done == 0 and task.starter:
        return read_answer(task.starter)
    return f"{heading(task, steps_done)}\n\n{cut(task, task.answer_text, steps_done)}"


def starter_modules(task: Task, steps_done: int = 0) -> dict[str, str]:
    """The answer's own modules, as they go with that starter."""
    later = later_names(task, steps_done)
    return {
        name: text if name in task.hand_out and not task.has_adds else cut(task, text, steps_done)
        for name, text in task.modules.items()
        if not any(
            re.search(rf"(^|/){re.escape(word)}(/|\.py)", name) for word in later - defined(text)
        )
    }


def defined(text: str) -> set[str]:
    return set(re.findall(r"(?m)^(?:def |class )?(\w+)", text))


def later_names(task: Task, steps_done: int) -> set[str]:
    return {name for step in task.steps[steps_done:] for name in step.adds}


def cut(task: Task, text: str, steps_done: int) -> str:
    """One file of the answer, without its docstring and without the work of the later steps."""
    own = {re.sub(r"(/__init__)?\.py$", "", name).replace("/", ".") for name in task.modules}
    lines = without(without_old_code(text), later_names(task, steps_done), own).splitlines()
    tree = ast.parse("\n".join(lines))
    for node in reversed(list(functions_in(tree))):  # so that the line numbers stay true
        is_hook = task.is_sketch and node.name in EMPTY_HOOKS and not node.col_offset
        if steps_done == 0 and (is_hook or not task.has_adds):
            empty(node, lines)
    if ast.get_docstring(tree):
        del lines[: tree.body[0].end_lineno]
    return "\n".join(lines).lstrip("\n") + "\n"


def without_old_code(text: str) -> str:
    """Code that was turned into a comment may be another way to answer the task."""
    lines = text.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(text).readline))):
        if token.type == tokenize.COMMENT and CODE_IN_A_COMMENT.match(token.string):
            code = token.line[: token.start[1]].rstrip()
            lines[token.start[0] - 1 : token.start[0]] = [code] if code else []
    return "\n".join(lines)


def functions_in(block: ast.AST) -> Iterator[Function]:
    """All but those that are inside another function."""
    for node in ast.iter_child_nodes(block):
        yield from [node] if isinstance(node, Function) else functions_in(node)


def empty(function: Function, lines: list[str]) -> None:
    """Leave only the function's first line."""
    indent, end = lines[function.lineno - 1][: function.col_offset], function.end_lineno or 0
    below = re.match(rf"(\s*^{indent}[ \t]+#.*\n)*", "\n".join([*lines[end:], ""]), re.MULTILINE)
    end += below[0].count("\n") if below else 0  # the comments that end it
    comment = EMPTY_HOOKS.get(function.name, "Write this function.")
    function.body, function.decorator_list = [ast.Pass()], []
    header, nothing = ast.unparse(function).splitlines()
    emptied = [header, f"    # {comment}", nothing]
    lines[function.lineno - 1 : end] = [indent + line for line in emptied]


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
