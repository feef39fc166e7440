"""The common slips that spoil a sketch without a word from py5, and how to mend each.

Most are only a guess, so the marker tells the student of one if mending it makes a failed check
pass. The launcher and the tests have no checks to try, and name only those that are sure.
"""

import ast
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from classroom.running.advice import local_variables, misnamed_files, quote_last
from classroom.running.spelling import nearest

ENTER, SPACE = ("\n", "ENTER"), (" ", '" "')  # the value of `key`, and how to write that
KEY_WORDS = {"enter": ENTER, "return": ENTER, "space": SPACE, "spacebar": SPACE}
CODES_OF_LETTERS = [10, 32, *range(ord("A"), ord("Z") + 1), *range(ord("a"), ord("z") + 1)]
ARROWS = {"left": 37, "up": 38, "right": 39, "down": 40}


class Slip(NamedTuple):
    node: Any  # where it is
    advice: str
    mend: Callable[[Any], object]  # changes that node, in a newly loaded program
    bars_the_way: bool = True  # if so, the later steps are marked with it mended
    name: str = ""  # a crash that mentions this may have the same cause
    is_sure: bool = False

    def told(self, file: Path) -> str:
        return self.advice + quote_last([(file, self.node.lineno)], file)

    def is_at(self, node: Any) -> bool:
        place = type(node), getattr(node, "lineno", 0), getattr(node, "col_offset", 0)
        return place == (type(self.node), self.node.lineno, self.node.col_offset)


def sure_slips(tree: ast.Module, file: Path) -> list[str]:
    """The advice for each, with its line."""
    return [slip.told(file) for slip in slips_in(tree, file.parent) if slip.is_sure]


def slips_in(tree: ast.Module, folder: Path, wiping_line: int | None = None) -> list[Slip]:
    """`wiping_line` is that of a background() that has just covered what was drawn before it."""
    slips = [*misnamed_hooks(tree), *missing_globals(tree)]
    files = misnamed_files(tree, folder)
    own = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own |= {name_of(n) for n in ast.walk(tree) if isinstance(getattr(n, "ctx", None), ast.Store)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare):
            slips += wrong_keys(node, own)
        elif isinstance(node, ast.Constant) and node.value in files:
            real = files[str(node.value)]
            advice = f'The file is called "{real}". On other computers its name must be exact.'
            slips.append(Slip(node, advice, setter(value=real), name=Path(real).stem))
        elif isinstance(node, ast.Expr) and name_of(node.value) == "no_loop":
            advice = "This no_loop() stops py5 from calling draw(), so the game freezes. Delete it."
            slips.append(Slip(node, advice, setter(value=ast.Constant(0)), bars_the_way=False))
        elif isinstance(node, ast.Expr) and node.lineno == wiping_line:
            advice = "This background() covers all that was drawn before it. Call it first instead."
            slips.append(Slip(node, advice, setter(value=ast.Constant(0)), bars_the_way=False))
    return slips


def setter(**fields: Any) -> Callable[[Any], None]:
    return lambda node: vars(node).update(fields)


def name_of(node: ast.AST) -> str:
    """The same for key, py5.key and key()."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def misnamed_hooks(tree: ast.Module) -> Iterator[Slip]:
    from py5.reference import METHODS

    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    sketches = [each for each in classes if "Sketch" in map(name_of, each.bases)]
    body = [node for each in sketches for node in each.body] or tree.body
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    for name in sorted(functions.keys() - METHODS.keys() - set(map(name_of, ast.walk(tree)))):
        if hook := nearest(name.removeprefix("on_"), METHODS.keys() - functions.keys()):
            advice = f"py5 never calls {name}(). Rename it to {hook}()."
            yield Slip(functions[name], advice, setter(name=hook), is_sure=True)


def missing_globals(tree: ast.Module) -> Iterator[Slip]:
    """A function gives a value to a name that another part of the file takes for a global."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    shared = set()
    for part in [
        *functions,
        *(n for n in tree.body if not isinstance(n, ast.FunctionDef | ast.ClassDef)),
    ]:
        names = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        if isinstance(part, ast.FunctionDef):
            names -= local_variables(part) | {
                n.arg for n in ast.walk(part) if isinstance(n, ast.arg)
            }
        shared |= names
    for function in functions:
        annotated = {name_of(n.target) for n in ast.walk(function) if isinstance(n, ast.AnnAssign)}
        for name in sorted(local_variables(function) & shared - annotated):
            advice = (
                f"{function.name}() makes its own variable `{name}`, and the global one stays as "
                f"it was. Begin the function with `global {name}`."
            )
            mend, is_sure = partial(add_global, name), is_only_set(name, function)
            yield Slip(function, advice, mend, name=f"'{name}'", is_sure=is_sure)


def is_only_set(name: str, function: ast.FunctionDef) -> bool:
    """A value that is given with = and never used was surely meant for the global variable."""
    nodes = list(ast.walk(function))
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
    targets = [each for node in nodes if isinstance(node, ast.Assign) for each in node.targets]
    return name != "_" and all(use in targets for use in uses)


def add_global(name: str, function: ast.FunctionDef) -> None:
    function.body.insert(0, ast.Global([name]))


def wrong_keys(test: ast.Compare, own: set[str]) -> Iterator[Slip]:
    """Such as key == "Enter", key == LEFT or key_code == ENTER, which are never true.

    `own` holds the names that the student has given a meaning of their own.
    """
    asked, value = name_of(test.left), test.comparators[0]
    value = value.args[0] if isinstance(value, ast.Call) and name_of(value) == "ord" else value
    given = value.value if isinstance(value, ast.Constant) else None
    word = (given if isinstance(given, str) else name_of(value)).lower()
    letter = chr(given) if isinstance(given, int) and given in CODES_OF_LETTERS else given
    cause = "py5 does not name this key in that way."
    wanted: int | str
    if word in ARROWS and (asked == "key" or (given and asked == "key_code")):
        variable, wanted, written = "key_code", ARROWS[word], word.upper()
    elif word in KEY_WORDS and (given or asked == "key_code"):
        variable, (wanted, written) = "key", KEY_WORDS[word]
    elif isinstance(letter, str) and len(letter) == 1 and asked == "key_code":
        variable, wanted = "key", letter.lower()
        written = "ENTER" if letter == "\n" else f'"{wanted}"'
        if value is not test.comparators[0] or letter != given:  # a number, as key_code is
            cause = "Except for keys such as the arrows, key_code is 0 again before draw() runs."
    else:
        return

    def mend(node: ast.Compare) -> None:
        node.comparators[0] = ast.Constant(wanted)
        left = node.left.func if isinstance(node.left, ast.Call) else node.left
        if asked in ("key", "key_code"):
            vars(left)["id" if isinstance(left, ast.Name) else "attr"] = variable

    is_py5s = ast.unparse(test.left) in (asked, f"py5.{asked}") and not own & {
        asked,
        name_of(value),
    }
    is_sure = is_py5s and word in ARROWS and isinstance(test.ops[0], ast.Eq)
    yield Slip(test, f"{cause} Ask `{variable} == {written}`.", mend, is_sure=is_sure)
