"""Explain a sketch's crash, with advice that fits its cause if that is one of the usual ones."""

import ast
import re
import traceback
from pathlib import Path, PureWindowsPath

from py5_tools import get_imported_mode
from py5_tools.reference import PY5_DIR_STR, PY5_DYNAMIC_VARIABLES

from classroom.running import advice
from classroom.running.spelling import suggestion
from classroom.testing.program import SketchFile

COLOURED = "fill", "stroke", "background", "tint", "color"
NO_LOOP_NEEDED = (
    "py5 calls draw() again and again by itself, so you need no loop to wait for a key or to keep "
    "the game going."
)


def explain_crash(error: BaseException, program: SketchFile) -> str:
    return advice.explain(error, program.file, hint_for(error, program))


def hint_for(error: BaseException, program: SketchFile) -> str:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = [f for f in frames if advice.is_students(Path(f.f_code.co_filename), program.file)]
    if not own:
        return ""
    frame, words = own[-1], str(error)
    inner = frames[frames.index(frame) + 1 :]  # these are in py5, or in another library
    called = inner[0].f_code.co_name if inner else ""
    if isinstance(error, advice.EndlessLoopError):
        return NO_LOOP_NEEDED
    if type(error) is NameError:
        return about_a_name(error.name or "", frame.f_globals, program)
    if found := re.search(r"Cannot call the (\w+)\(\) method here", words):
        return f"Write {found[1]}() on one line, at the very top of setup(), with size() first."
    for name in set(frame.f_locals) & set(PY5_DYNAMIC_VARIABLES) if get_imported_mode() else []:
        if "not callable" in words and frame.f_locals is not frame.f_globals:
            return f"py5 uses the name `{name}` itself. Call your parameter `my_{name}`."
    if inner and called in COLOURED:
        values = inner[0].f_locals.get("args", ())
        if any(isinstance(value, tuple | list) for value in values):
            return f"A colour cannot be given as a tuple. Put * before it, as in {called}(*RED)."
        return f'Give {called}() numbers, as in {called}(255, 0, 0), or a code such as "#FF0000".'
    if wrong := misnamed_files(program.tree(), program.file.parent):
        for name, real in wrong.items():
            if PureWindowsPath(name).name in words:
                return f'Write "{real}" in place of "{name}". On other computers it must be exact.'
    if called in PY5_DIR_STR and frame.f_code.co_name == "<module>" and "null" in words.lower():
        return f"The window is not open yet at the top of the file. Call {called}() in setup()."
    if called in PY5_DIR_STR and isinstance(error, TypeError):
        return f"Check how many values {called}() takes, and that each is of the right kind."
    return ""


def about_a_name(name: str, names: dict[str, object], program: SketchFile) -> str:
    if name == "py5" and get_imported_mode():
        return "In imported mode, leave out `py5.` before each name."
    if name in PY5_DIR_STR and not get_imported_mode():
        return f"With `import py5`, write py5.{name}. For imported mode, delete that import."
    for function in ast.walk(program.tree()):
        if isinstance(function, ast.FunctionDef) and name in local_variables(function):
            return f"It exists only inside {function.name}(). Begin that with `global {name}`."
    known = {*names, *PY5_DYNAMIC_VARIABLES} if get_imported_mode() else names
    return suggestion(name, known).strip()


def local_variables(function: ast.FunctionDef) -> set[str]:
    nodes = list(ast.walk(function))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    stored -= {name for n in nodes if isinstance(n, ast.Global | ast.Nonlocal) for name in n.names}
    return stored - {n.arg for n in nodes if isinstance(n, ast.arg)}


def misnamed_files(tree: ast.Module, folder: Path) -> dict[str, str]:
    """Each file name in the code that is wrong in its capitals or its folders, and the real one."""
    files = [*folder.glob("*.*"), *folder.glob("*/*.*")]
    real = {file.name.lower(): file.relative_to(folder).as_posix() for file in files}
    texts = [n.value for n in ast.walk(tree) if isinstance(n, ast.Constant)]
    found = {
        text: real.get(PureWindowsPath(text).name.lower())
        for text in texts
        if isinstance(text, str)
    }
    return {
        text: name for text, name in found.items() if name and name not in (text, f"data/{text}")
    }
