"""Notice an answer that is our own code unchanged, or that leaves the work to our code."""

import ast
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from classroom import ROOT
from classroom.homework.mark.notebooks import STAND_INS
from classroom.homework.starters import starter
from classroom.homework.task import Task

ANSWERS = "classroom.exercises.solutions", "sketches"  # these answer some task or other


class Likeness(NamedTuple):
    note: str = ""  # for the teacher
    is_a_starter: bool = False


def parsed(text: str) -> ast.Module | None:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # the marking will explain what is wrong with it


@lru_cache(8)
def likeness(text: str, task: Task) -> Likeness:
    """Comments and layout make no difference."""
    if not (tree := parsed(text.removeprefix(STAND_INS))):
        return Likeness()
    ours = tuple(f"{name}." for name in (*ANSWERS, *task.keep_out))
    borrowed = [name for name in names_from_outside(tree) if f"{name}.".startswith(ours)]
    note = f"It uses our own answer, {max(borrowed, key=len)}." if borrowed else ""
    return our_versions(task).get(bare(tree), Likeness(note))


def steps_given(text: str, task: Task) -> int:
    """How many steps its starter had done, going by the starter's heading."""
    return min(text.count(" (done for you)"), len(task.steps) - 1)


@cache
def starters_of(task: Task) -> list[str]:
    return [starter(task, done) for done in range(len(task.steps))]


@cache
def our_versions(task: Task) -> dict[str, Likeness]:
    """Each text of ours that a student might hand in."""
    versions = {
        file.read_text(encoding="utf-8"): Likeness(f"It is our lib/{file.name}, unchanged.")
        for file in (ROOT / "lib").glob("[a-z]*.py")
    }
    for done, text in reversed(list(enumerate(starters_of(task)))):
        which = f"the starter for step {done + 1}" if done else "the starter"
        versions[text] = Likeness(f"It is {which}, unchanged.", is_a_starter=True)
    versions[task.answer_text] = Likeness("It is the model answer, unchanged.")
    return {bare(ast.parse(text)): found for text, found in versions.items()}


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
