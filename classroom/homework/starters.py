"""The model answer as it stands after each step, made by cutting out the lines of the later steps.

Out go the definitions of those steps' names, every statement that mentions one of them, and any
block that this leaves empty. A variable that is left with no value goes in the same way, and so do
unused code and doubtful comments. `from library import name` stays: the student will need it.
"""

import ast
import io
import re
import tokenize
from collections.abc import Container, Iterator
from copy import copy
from functools import cache
from itertools import count, dropwhile, takewhile
from typing import Any

from classroom.homework.answers import read_answer
from classroom.homework.task import Task
from classroom.homework.task_text import TaskError
from classroom.running.sketch_file import runs_itself, tree_of

EMPTY_HOOKS = {
    "setup": "py5 calls this once, at the start. Step 1 begins here.",
    "draw": "py5 calls this for every frame, 60 times a second.",
}
BLANK = "def setup():\n    pass\n\n\ndef draw():\n    pass\n"
EVENT = re.compile(r"(key|mouse)_(\w+ed|wheel)")  # only py5 calls these, so an empty one can go
HOOK = re.compile(r"setup|settings|draw|exiting|(key|mouse|window)_\w+|\w+_(event|update)|__\w+__")
HOW_TO_RUN = "To run this file in Thonny, tick py5 > Imported mode for py5, and press F5."
HOW_TO_WATCH = "To pause and rewind it, open watch_my_work.py and press F5."
# A comment or a string with any of these may be another way to answer the task.
SIGN_OF_AN_ANSWER = re.compile(r"(?i)\b(solution|answer|teacher)s?\b")
SIGN_OF_CODE = re.compile(
    r"""  [^\W\d]\w* \]? \ * [-+*/%!<>]? [=<>] \ * [-=\w("'\[{]   # x = 1, x += y or x < 0
        | \w \ * (\+ | \*\*? | //) \ * \w                        # x + y
        | \w [(\[] (?! True\) | False\) | s\) )                  # f(x) or a[0], but not dot(s)
        | \b (def|class|if|elif|else|for|while|with|try) \b .* : \ *$
        | (^|[#:;]) \s* (return|yield|global) \b""",
    re.VERBOSE | re.MULTILINE,
)
EXAMPLE_CALL = re.compile(r"""(\w+)\((?:[-\d\s.,\[\]]|"[^"]*"|'[^']*'|True|False)*\)""")
CODE_IN_WORDS = re.compile(r"(?s)```.*?```|~~~.*?~~~|`[^`\n]+`|\w+\((?!s\))")
FINDS_BY_NAME = "getattr", "globals", "eval"
MIXED_LINE = (
    "A starter is cut by whole lines, and only a part of this one belongs to a later step. "
    "Give each statement, and each variable that gets a value, a line of its own."
)
CUT = "\0"  # stands in for a line that has gone, so that the others keep their numbers

Function = ast.FunctionDef | ast.AsyncFunctionDef
Statement = Any  # an ast.stmt, or an `except` or a `case`


def starter(task: Task, steps_done: int = 0) -> str:
    """The text that a student begins with, when the first steps are done for them."""
    if steps_done == 0 and task.starter:
        return task.starter_text
    text = BLANK * task.is_sketch if starts_blank(task) and not steps_done else task.answer_text
    code = cut(task, text, steps_done, unused(task, steps_done))
    if starts_blank(task) and not task.has_checks:  # a check might give marks for this line
        code = code.replace("    pass", "    size(400, 400)", 1)
    return f"{heading(task, steps_done)}\n\n{code}"


def starts_blank(task: Task) -> bool:
    """If students choose all of their own names, they get nothing of the model answer."""
    return not task.has_answer or (task.is_sketch and not (task.has_adds or task.fixed_names))


def starter_modules(task: Task, steps_done: int = 0, tidy: bool = True) -> dict[str, str]:
    """The answer's own modules, as they go with that starter. A step may add a whole module."""
    modules = {}
    for name, text in task.modules.items():
        later = task.names_after(steps_done) - set(re.findall(r"(?m)^(?:def |class )?(\w+)", text))
        if name in task.hand_out and not task.has_adds:
            modules[name] = text
        elif starts_blank(task) and not steps_done:
            continue
        elif later.isdisjoint(name.removesuffix(".py").split("/")):
            spare = unused(task, steps_done) if tidy and name not in task.hand_out else None
            modules[name] = cut(task, text, steps_done, spare)
    return modules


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
        *([HOW_TO_WATCH] if task.is_sketch else []),
        "To check your work, save this file, open check_my_work.py and press F5.",
    ]
    words = "\n".join(lines).replace("\\", "\\\\").replace('"""', "'''")
    return f'"""{words}\n"""'


def uses_imported_mode(task: Task) -> bool:
    text = task.starter_text if task.starter or starts_blank(task) else task.answer_text
    return task.is_sketch and not runs_itself(text)


def refuse_mixed_lines(task: Task) -> None:
    """Such a line stays in a starter. That is no harm to marking, but it must not go out."""
    files = {task.folder / name: text for name, text in task.modules.items()}
    for file, text in {task.answer: task.answer_text, **files}.items():
        for done in range(len(task.steps)):
            if lines := Cutter(text, task.names_after(done)).mixed_lines:
                raise TaskError(file, min(lines), MIXED_LINE)


def cut(task: Task, text: str, steps_done: int, spare: set[str] | None) -> str:
    """One file of the answer, without its docstring and without the work of the later steps.

    The `spare` names and all dead code go too, unless `spare` is None.
    """
    own = {re.sub(r"(/__init__)?\.py$", "", name).replace("/", ".") for name in task.modules}
    code = Cutter(text, task.names_after(steps_done) | (spare or set()), own, spare is not None)
    for node in functions_in(code.tree) if steps_done == 0 else ():
        if not task.has_adds or (
            task.is_sketch and node.name in EMPTY_HOOKS and not node.col_offset
        ):
            code.empty(node, f"# {EMPTY_HOOKS.get(node.name, 'Write this function.')}", "pass")
    if ast.get_docstring(code.tree):
        code.replace(1, last_row(code.tree.body[0]))
    return code.text()


def comments_in(text: str) -> dict[int, str]:
    """Each comment, by the number of its line."""
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    return {token.start[0]: token.string for token in tokens if token.type == tokenize.COMMENT}


def may_tell(words: str, given: set[str]) -> bool:
    """Whether a note may give the answer away. `f(1, 2)` does not, if students are `given` f."""
    words = EXAMPLE_CALL.sub(lambda call: call[1] if call[1] in given else call[0], words)
    return bool(SIGN_OF_CODE.search(words) or SIGN_OF_AN_ANSWER.search(words))


def dead_code(tree: ast.Module, given: set[str]) -> Iterator[ast.AST]:
    """What never runs: a string used as a comment, `if False:`, and all after a `return`."""
    for node in ast.walk(tree):
        match node:
            case ast.If(ast.Constant(False | 0)) | ast.While(ast.Constant(False | 0)):
                yield node.test
            case ast.Expr(ast.Constant(str(words))) if may_tell(words, given):
                yield node
        for block in blocks_of(node) if isinstance(node, ast.stmt) else []:
            for dead in [*dropwhile(lambda each: not isinstance(each, ast.Return), block)][1:]:
                yield from (n for n in ast.walk(dead) if isinstance(n, ast.stmt | ast.expr))


@cache
def unused(task: Task, steps_done: int) -> set[str]:
    """The code that this starter does not use, and that the sheet and the checks do not name.

    It may be an earlier try at a step, or a part of a later step that no `Adds:` line lists.
    """
    if task.starter:
        return set()
    whole = [task.answer_text, *task.modules.values()]
    left = [cut(task, text, steps_done, set()) for text in whole]
    # A class that students are offered keeps each method that the model answer needs.
    return unreached(task, whole, with_methods=True) | unreached(task, left, with_methods=False)


@cache
def names_asked_for(task: Task) -> set[str]:
    """What the sheet writes as code, and what the checks use. An ordinary word is not a name."""
    code = CODE_IN_WORDS.findall(task.sheet_text)
    checks = [read_answer(task.folder / name) for name in task.checks_files if name.endswith(".py")]
    statements = [each for text in checks for each in tree_of(text).body if not is_a_string(each)]
    for node in (node for each in statements for node in ast.walk(each)):
        match node:
            case ast.Attribute(attr=name) | ast.alias(name):
                code.append(name)
            case ast.Constant(str(words)):
                code += [words] if words.isidentifier() else CODE_IN_WORDS.findall(words)
    return set(re.findall(r"\w+", " ".join(code)))


def unreached(task: Task, programs: list[str], with_methods: bool) -> set[str]:
    tree = ast.parse("\n".join(programs))
    used = names_asked_for(task) | task.names_after(0)
    waiting: list[ast.AST] = [tree]
    spare: dict[str, list[ast.AST]] = {}
    for node in waiting:
        if isinstance(node, ast.Name) and node.id in FINDS_BY_NAME:
            return set()  # there is no telling what this code uses
        name = name_of(node)
        if isinstance(node, ast.alias):  # an import is no use, unless it gives a new name
            name = node.name if node.asname else ""
        used.add(name)
        waiting += spare.pop(name, [])
        # A class with a parent may have methods that only the parent calls.
        is_open = with_methods and isinstance(node, ast.ClassDef) and not node.bases
        for part in ast.iter_child_nodes(node):
            name = name_of_code(part, task.has_adds) if node is tree or is_open else ""
            (spare.setdefault(name, []) if name and name not in used else waiting).append(part)
    return set(spare)


def name_of_code(node: ast.AST, has_adds: bool) -> str:
    """The name that a statement gives to some code. With no `Adds:`, a `def` is emptied anyway."""
    match node:
        case ast.FunctionDef(name, decorator_list=[]) | ast.ClassDef(name, decorator_list=[]):
            return name if has_adds and not HOOK.fullmatch(name) else ""
        case ast.Assign([ast.Name(name)], ast.Lambda()):
            return name
        case ast.Assign([ast.Name(name)], ast.Constant(str(words))):
            return name if SIGN_OF_CODE.search(words) else ""
    return ""


def without_notes(text: str) -> str:
    """A program with no comments, and no strings used as comments. Each line keeps its number."""
    lines, tree = ["", *text.split("\n")], ast.parse(text)
    for row, comment in comments_in(text).items():
        lines[row] = lines[row].removesuffix(comment).rstrip()
    for node in filter(is_a_string, tree.body):
        if node.col_offset == 0:
            rows = slice(node.lineno, (node.end_lineno or 0) + 1)
            lines[rows] = [""] * len(lines[rows])
    return "\n".join(lines[1:])


class Cutter:
    """A program with some names taken out. Imports from its `own` modules lose them too."""

    def __init__(self, text: str, names: set[str], own: Container[str] = (), tidy: bool = True):
        self.tree, self.own, self.source = ast.parse(text), own, ["", *text.split("\n"), ""]
        self.doomed = {node for node in ast.walk(self.tree) if name_of(node) in names}
        self.given = {function.name for function in functions_in(self.tree)} - names
        self.doomed |= set(dead_code(self.tree, self.given) if tidy else ())
        self.names, (variables, setters) = set(names), variables_in(self.tree)
        while True:  # each cut may leave more variables with no value
            self.lines, self.mixed_lines = self.source.copy(), set[int]()
            self.cut_block(self.tree.body, may_be_empty=True)
            valued = {variables[node] for node in setters if self.keeps(node)}
            lost = {variables[node] for node in setters} - valued
            if not (more := {node for node in variables if variables[node] in lost} - self.doomed):
                break
            self.doomed |= more
            self.names |= {name for scope, name in lost if scope is self.tree}

    def text(self) -> str:
        """Where lines have gone, the widest of the gaps round them stays."""
        self.cut_comments()
        text = re.sub(rf"(?<=:)(\n+{CUT})+\n+(?=[ \t])", "\n", "\n".join(self.lines))
        text = re.sub(rf"(\n+{CUT})+\n+", lambda gaps: max(gaps[0].split(CUT)), text)
        return text.strip("\n") + "\n"

    def cut_comments(self) -> None:
        """Leave only plain words about code that stays, and is beside them or just below them."""
        comments = comments_in("\n".join(self.source[1:]))
        alone = {row for row, comment in comments.items() if self.source[row].lstrip() == comment}
        for first in sorted(row for row in comments if not {row - 1, row} <= alone):
            rows = [*takewhile(alone.__contains__, count(first))] or [first]  # one paragraph
            code = self.lines[rows[-1] + 1 if first in alone else first]
            has_code = code.strip() and code.startswith(indent_of(self.lines[first]))
            words = "\n".join(comments[row] for row in rows)
            if not has_code or code.startswith(CUT) or may_tell(words, self.given):
                for row in rows:
                    self.lines[row] = self.lines[row].removesuffix(comments[row]).rstrip() or CUT

    def mentions(self, *nodes: ast.AST) -> bool:
        return any(part in self.doomed for node in nodes for part in ast.walk(node))

    def goes(self, node: Statement) -> bool:
        if isinstance(node, ast.Global | ast.Import | ast.ImportFrom):
            return not self.names_left(node)
        if isinstance(node, ast.If):
            return self.branch_goes(node) and all(map(self.goes, node.orelse))
        if self.is_mixed(node):
            return False
        parts = [
            *ast.iter_child_nodes(node),
            *(each.type for each in getattr(node, "handlers", [])),
        ]
        inner = ast.stmt | ast.ExceptHandler | ast.match_case | None
        header = [part for part in parts if not isinstance(part, inner)]
        work = [each for block in blocks_of(node) for each in block if not is_idle(each)]
        is_needed = isinstance(node, Function | ast.ClassDef | ast.ExceptHandler)
        may_go = bool(work) and (not is_needed or bool(EVENT.fullmatch(name_of(node))))
        return (
            node in self.doomed or self.mentions(*header) or (may_go and all(map(self.goes, work)))
        )

    def is_mixed(self, node: Statement) -> bool:
        """Such as `x, later = 1, 2`, or `x, y = 1, later`."""
        if not isinstance(node, ast.Assign):
            return False
        targets = [item for each in node.targets for item in getattr(each, "elts", [each])]
        values = getattr(node.value, "elts", [])
        values = values if len(values) == len(targets) else [node.value] * len(targets)
        return len(set(map(self.mentions, targets, values))) > 1

    def branch_goes(self, node: ast.If) -> bool:
        return self.mentions(node.test) or all(map(self.goes, node.body))

    def names_left(self, node: ast.Global | ast.Import | ast.ImportFrom) -> list[Any]:
        if isinstance(node, ast.Global):
            return [name for name in node.names if name not in self.names]
        is_library = isinstance(node, ast.ImportFrom) and not (
            node.level or node.module in self.own
        )
        return [n for n in node.names if n not in self.doomed or (is_library and not n.asname)]

    def cut_block(self, block: list[Statement], may_be_empty: bool = False) -> None:
        work = [node for node in block if not is_idle(node)] or block
        needs_pass = not may_be_empty and all(map(self.goes, work))
        for node in block:
            if self.goes(node):
                self.put(node, *["pass"] * (needs_pass and node is work[-1]))
            elif isinstance(node, ast.Global | ast.Import | ast.ImportFrom):
                if (names := self.names_left(node)) != node.names:
                    vars(shorter := copy(node))["names"] = names
                    self.put(node, ast.unparse(shorter))
            elif isinstance(node, ast.If):
                self.cut_branches(node)
            else:
                self.mixed_lines |= {node.lineno} if self.is_mixed(node) else set()
                self.cut_block(getattr(node, "handlers", []), may_be_empty=True)
                for inner in blocks_of(node):
                    self.cut_block(inner)

    def cut_branches(self, node: ast.If) -> None:
        """An `elif` is an `if` inside the `else`. If it comes to be first, it loses its "el"."""
        middle, rest = last_row(node.body[-1]), node.orelse
        indent, deep = (indent_of(self.lines[each.lineno]) for each in (node, [*rest, node][0]))
        if not self.branch_goes(node):
            self.cut_block(node.body)
            if all(map(self.goes, rest)):
                return self.replace(middle + 1, last_row(node))
        elif not self.lines[node.lineno].startswith(f"{indent}if"):
            self.replace(node.lineno, middle)
        elif rest[0].col_offset == node.col_offset:
            self.replace(node.lineno, middle)
            self.lines[rest[0].lineno] = self.lines[rest[0].lineno].replace("elif", "if", 1)
        elif self.has_its_own_lines(rest[0]):  # only the `else` is left, so its block moves left
            self.replace(node.lineno, first_row(rest[0]) - 1)
            for row in range(middle + 1, last_row(node) + 1):
                self.lines[row] = re.sub(f"^{deep}", indent, self.lines[row])
        return self.cut_block(rest)

    def put(self, node: Statement, *new: str) -> None:
        """Put these lines in place of a statement."""
        if isinstance(node, ast.match_case) or self.has_its_own_lines(node):
            indent = indent_of(self.lines[first_row(node)])
            self.replace(first_row(node), last_row(node), *(indent + line for line in new))

    def empty(self, function: Function, *body: str) -> None:
        """Leave only the function's first line, with a new body."""
        if self.keeps(function):
            header = ast.unparse(function).splitlines()[: len(function.decorator_list) + 1]
            self.put(function, *header, *(f"    {line}" for line in body))

    def keeps(self, node: Statement) -> bool:
        """An import always counts, since its line may be written again with fewer names."""
        return isinstance(node, ast.alias) or not self.lines[node.lineno].startswith(CUT)

    def replace(self, first: int, last: int, *new: str) -> None:
        for row in range(first, last + 1):
            self.lines[row] = "\n".join([CUT, *new]) if row == first else CUT

    def has_its_own_lines(self, node: ast.stmt) -> bool:
        """If not, its line is noted as mixed."""
        before = self.source[node.lineno].encode()[: node.col_offset]  # ast counts in bytes
        after = self.source[node.end_lineno or 0].encode()[node.end_col_offset :]
        if before.strip() or after.partition(b"#")[0].strip(b"; \t"):
            self.mixed_lines.add(node.lineno)
        return node.lineno not in self.mixed_lines


def indent_of(line: str) -> str:
    return line.removesuffix(line.lstrip())


def first_row(node: Statement) -> int:
    start = node.pattern if isinstance(node, ast.match_case) else node
    return int([*getattr(node, "decorator_list", []), start][0].lineno)


def last_row(node: Statement) -> int:
    return (node.body[-1] if isinstance(node, ast.match_case) else node).end_lineno or 0


def name_of(node: ast.AST) -> str:
    """The name that a node defines or uses, if any."""
    names = (getattr(node, field, None) for field in ("id", "attr", "arg", "asname", "name"))
    return next((name for name in names if isinstance(name, str)), "")


def blocks_of(node: Statement) -> list[list[Statement]]:
    fields = "body", "cases", "orelse", "finalbody"
    return [block for field in fields if (block := getattr(node, field, []))]


def is_idle(node: Statement) -> bool:
    """A docstring or a `global` line does no work."""
    return is_a_string(node) or isinstance(node, ast.Global)


def is_a_string(node: Statement) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def functions_in(block: ast.AST) -> Iterator[Function]:
    """All but those that are inside another function."""
    for node in ast.iter_child_nodes(block):
        yield from [node] if isinstance(node, Function) else functions_in(node)


def variables_in(tree: ast.Module) -> tuple[dict[Any, tuple[ast.AST, str]], set[Any]]:
    """The scope and name of the variable that each node means, and the nodes that set one."""
    nodes = list(ast.walk(tree))
    setters: set[Any] = {
        n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    }
    setters -= {node.target for node in nodes if isinstance(node, ast.AugAssign)}
    setters |= {node for node in nodes if isinstance(node, ast.arg | ast.alias)}
    setters |= {node for node in tree.body if isinstance(node, Function | ast.ClassDef)}
    variables: dict[Any, tuple[ast.AST, str]]
    variables = {n: (tree, name_of(n)) for n in nodes if n in setters or isinstance(n, ast.Name)}
    for function in functions_in(tree):
        inside = variables.keys() & set(ast.walk(function)) - {function}
        shared = {name for n in ast.walk(function) if isinstance(n, ast.Global) for name in n.names}
        local = set(map(name_of, inside & setters)) - shared
        variables |= {n: (function, name_of(n)) for n in inside if name_of(n) in local}
    return variables, setters
