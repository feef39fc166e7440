"""Read a student's sketch as py5 would, and run its file from the top as often as we like."""

import ast
import symtable
import sys
from pathlib import Path
from typing import Any

from py5_tools import import_hook, parsing, reference

from classroom.homework.checker.advice import quote
from classroom.homework.checker.checks.tools import WrongAnswerError
from classroom.homework.checker.loading import read_and_remember
from classroom.homework.marker.crashes import Crashes

HOOKS = "setup", "draw", "key_pressed", "key_released", "mouse_pressed", "mouse_clicked"
SETTINGS = "size", "full_screen", "smooth", "no_smooth", "pixel_density"
GUARD = """
try:
    if __crashes__.begin({line}):
        pass
except BaseException:
    __crashes__.note({line})
"""


class Program:
    def __init__(self, file: Path, py5: Any, crashes: Crashes):
        self.file, self.py5, self.crashes = file, py5, crashes
        text = read_and_remember(file)
        tree = ast.parse(text, str(file))
        self.game_lines = game_lines(tree, own_names(text, file))
        self.is_imported_mode = not runs_itself(tree)
        if self.is_imported_mode:
            refuse_reserved_names(tree, file)
            tree = parsing.transform_py5_code(tree)
            import_hook.activate_py5_import_hook()
        add_settings(tree)
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and node.name in HOOKS:
                node.body = [guarded(statement) for statement in node.body]
        tree.body = [guarded(statement) for statement in tree.body]
        self.code = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
        sys.path.insert(0, str(file.parent))
        if (file.parent / "lib" / "__init__.py").is_file():  # theirs takes the place of ours
            for name in [name for name in sys.modules if name.partition(".")[0] == "lib"]:
                del sys.modules[name]
        self.our_modules = set(sys.modules)

    def run(self) -> dict[str, Any]:
        """Run the file, and the student's other modules too. Return the names that it made."""
        for name in set(sys.modules) - self.our_modules:
            path = Path(getattr(sys.modules[name], "__file__", None) or sys.prefix)
            if path.is_relative_to(self.file.parent) and not path.is_relative_to(sys.prefix):
                del sys.modules[name]
        names: dict[str, Any] = {"__name__": "__main__"}
        if self.is_imported_mode:
            sketch = self.py5.get_current_sketch()
            changing = reference.PY5_DYNAMIC_VARIABLES
            names = vars(self.py5) | {name: getattr(sketch, f"_get_{name}") for name in changing}
        names |= {"__file__": str(self.file), "__crashes__": self.crashes}
        exec(self.code, names)
        self.crashes.end()
        return names


def runs_itself(tree: ast.Module) -> bool:
    """Whether the file is in module mode, and so needs no py5-run-sketch."""
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    names = [(type(node), alias.name) for node in imports for alias in node.names]
    return (ast.Import, "py5") in names or (ast.ImportFrom, "run_sketch") in names


def own_names(text: str, file: Path) -> set[str]:
    """The global variables, functions and classes that the file makes or imports, but not py5's."""
    symbols = symtable.symtable(text, str(file), "exec").get_symbols()
    names = {each.get_name() for each in symbols if each.is_local() or each.is_declared_global()}
    return names - {"py5", *reference.PY5_DIR_STR}


def game_lines(tree: ast.Module, names: set[str]) -> set[int]:
    """Where the statements begin that may be part of a step: they import, or use these names."""
    return {
        statement.lineno
        for statement in ast.walk(tree)
        if isinstance(statement, ast.stmt)
        for node in ast.walk(statement)
        if isinstance(node, ast.alias) or (isinstance(node, ast.Name) and node.id in names)
    }


def refuse_reserved_names(tree: ast.Module, file: Path) -> None:
    reserved = set(reference.PY5_DIR_STR)
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store() | ast.Del()):
                if name in reserved:
                    raise WrongAnswerError(
                        f"py5 uses the name `{name}` itself, and will not start a sketch that "
                        f"gives it a new meaning. Choose another name, such as `my_{name}`."
                        + quote(file, node.lineno)
                    )
            case ast.arg(arg=name) if name in reference.PY5_DYNAMIC_VARIABLES:
                raise WrongAnswerError(
                    f"py5 puts its own value in the place of `{name}`, so a parameter cannot "
                    f"have that name. Choose another, such as `my_{name}`."
                    + quote(file, node.lineno)
                )


def add_settings(tree: ast.Module) -> None:
    """Move size() from the top of setup() into settings(), as py5 does."""
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    if "settings" in functions or "setup" not in functions:
        return
    settings: Any = ast.parse("def settings(): pass").body[0]
    setup = functions["setup"]
    for index, statement in enumerate(setup.body):
        match statement:
            case ast.Global() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name))) if name in SETTINGS:
                settings.body.append(statement)
                setup.body[index] = ast.copy_location(ast.Pass(), statement)
            case _:
                break
    tree.body.append(settings)


def guarded(statement: ast.stmt) -> ast.stmt:
    """The same statement, but a crash in it is noted, and the sketch carries on."""
    if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
        return statement
    guard: Any = ast.parse(GUARD.format(line=statement.lineno)).body[0]
    for node in ast.walk(guard):
        ast.copy_location(node, statement)
    guard.body[0].body = [statement]
    return ast.copy_location(guard, statement)  # type: ignore[no-any-return]
