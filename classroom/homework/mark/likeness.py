"""Notice an answer that is our own code unchanged, or that leaves the work to our code."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from classroom import ROOT
from classroom.homework.answers import read_answer
from classroom.homework.starters import starter
from classroom.homework.task import Task

UNTOUCHED = "It is the starter, unchanged."
ANSWERS = "classroom.exercises.solutions", "sketches"  # these answer some task or other


def likeness(file: Path, task: Task) -> str:
    """A note for the teacher, or nothing. Comments and layout make no difference."""
    try:
        tree = ast.parse(read_answer(file))
        note = our_versions(task).get(bare(tree))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""  # the marking will explain what is wrong with it
    ours = tuple(f"{name}." for name in (*ANSWERS, *task.keep_out))
    borrowed = [name for name in names_from_outside(tree) if f"{name}.".startswith(ours)]
    return note or (f"It uses our own answer, {max(borrowed, key=len)}." if borrowed else "")


@cache
def our_versions(task: Task) -> dict[str, str]:
    """Each text of ours that a student might hand in, and the note that it gets."""
    notes = {
        file.read_text(encoding="utf-8"): f"It is our lib/{file.name}, unchanged."
        for file in (ROOT / "lib").glob("[a-z]*.py")
    }
    for done in range(1, len(task.steps)):
        notes[starter(task, done)] = f"It is the starter for step {done + 1}, unchanged."
    notes |= {starter(task): UNTOUCHED, task.answer_text: "It is our model answer, unchanged."}
    return {bare(ast.parse(text)): note for text, note in notes.items()}


def bare(tree: ast.Module) -> str:
    """The code without its comments, docstrings or layout."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return ast.dump(tree)


def names_from_outside(tree: ast.Module) -> Iterator[str]:
    """The full name of all that is imported, or reached through an import: "lib.maze.carve"."""
    imported: dict[str, str] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            imported |= {n.asname or n.name: f"{node.module}.{n.name}" for n in node.names}
        elif isinstance(node, ast.Import):
            imported |= {n.asname or n.name: n.name for n in node.names}
    yield from imported.values()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and (owner := ast.unparse(node.value)) in imported:
            yield f"{imported[owner]}.{node.attr}"
