"""Notice an answer that is our own code, or a copy of another answer. No mark is changed.

To be compared, a program becomes a set of short runs of its words, with every name made the same.
So other names, comments, layout and order of functions make no difference.
"""

import ast
import keyword
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from classroom import ROOT
from classroom.homework.mark.download import STAND_INS
from classroom.homework.starters import starter
from classroom.homework.task import Task

ANSWERS = "classroom.exercises.solutions", "sketches"  # these answer some task or other
RUN = 10  # words in each run
LEAST_RUNS = 80  # of the student's own; shorter answers are often alike by chance
LEAST_SHARE = 0.75  # of the longer answer's runs
HAS_DOCSTRING = ast.Module, ast.FunctionDef, ast.ClassDef
# A comment, a text in any kind of quotation marks, a name or a number, or one other sign.
WORD = re.compile(r"""#.*|(?s:("{3}|'{3}).*?\1)|(["'])(?:\\.|(?!\2)[^\\\n])*\2|\w+|\S""")


class Likeness(NamedTuple):
    """To our own code."""

    note: str = ""  # for the teacher
    is_a_starter: bool = False
    is_the_model: bool = False


class Match(NamedTuple):
    other: int  # its index among the texts
    share: float
    is_exact: bool


def parsed(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])  # the marking will explain what is wrong with it


@lru_cache(1000)
def parts_of(text: str) -> tuple[str, ...]:
    """Each function, class or other statement, without comments, docstrings or annotations."""
    tree = parsed(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, HAS_DOCSTRING) and ast.get_docstring(node):
            del node.body[0]
    with suppress(RecursionError, ValueError):  # a sum or a number that is far too long
        if tree.body:
            return tuple(map(ast.unparse, tree.body))
    return tuple(re.split(r"\n(?=\w)", text))  # as it was typed, since it cannot be tidied


@lru_cache(8)
def likeness(text: str, task: Task) -> Likeness:
    """Comments and layout make no difference."""
    text, ours = text.removeprefix(STAND_INS), tuple(f"{n}." for n in (*ANSWERS, *task.keep_out))
    borrowed = [name for name in names_from_outside(parsed(text)) if f"{name}.".startswith(ours)]
    note = f"It uses our own answer, {max(borrowed, key=len)}." if borrowed else ""
    return our_versions(task).get(parts_of(text), Likeness(note))


def steps_given(text: str, task: Task) -> int:
    """How many steps its starter had done, going by the starter's heading."""
    return min(text.count(" (done for you)"), len(task.steps) - 1)


@cache
def starters_of(task: Task) -> list[str]:
    return [starter(task, done) for done in range(len(task.steps))]


@cache
def our_versions(task: Task) -> dict[tuple[str, ...], Likeness]:
    """Each text of ours that a student might hand in."""
    versions = {
        file.read_text(encoding="utf-8"): Likeness(f"It is our lib/{file.name}, unchanged.")
        for file in (ROOT / "lib").glob("[a-z]*.py")
    }
    if not task.modules:  # or else all of the student's work may be in those
        for done, text in reversed(list(enumerate(starters_of(task)))):
            which = f"the starter for step {done + 1}" if done else "the starter"
            versions[text] = Likeness(f"It is {which}, unchanged.", is_a_starter=True)
        versions[task.answer_text] = Likeness("It is the model answer, unchanged.", False, True)
    return {parts_of(text): found for text, found in versions.items() if text}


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


def find_copies(texts: list[str], task: Task) -> dict[int, Match]:
    """For each text that is very like another, the one that it is most like."""
    runs = [runs_in(text) - runs_in(starter_of(text, task)) for text in texts]
    matches, twins = similar(runs), defaultdict(list)
    # A text with a syntax error cannot be tidied, so it is compared with the others as typed.
    if broken := {index for index, text in enumerate(texts) if text and not parsed(text).body}:
        rough = similar([runs_as_typed(t) - runs_as_typed(starter_of(t, task)) for t in texts])
        matches = {n: match for n, match in rough.items() if broken & {n, match.other}} | matches
    for index, text in enumerate(texts):
        if text and runs[index]:  # or else it is only the starter
            twins[" ".join(text.split())].append(index)
    for first, *others in filter(lambda group: group[1:], twins.values()):
        matches |= {index: Match(first, 1, True) for index in others}
        matches[first] = Match(others[0], 1, True)
    return matches


def starter_of(text: str, task: Task) -> str:
    return starters_of(task)[steps_given(text, task)]


def runs_in(text: str) -> set[int]:
    parts = [part for part in parts_of(text) if not part.startswith(("import ", "from "))]
    return {run for part in parts for run in runs_as_typed(part)}


@lru_cache(100)  # the starter is asked for again and again
def runs_as_typed(text: str) -> set[int]:
    return {run for run, _ in runs_and_lines(text)}


def runs_and_lines(text: str) -> Iterator[tuple[int, list[int]]]:
    """Each run of words, and the line of each of its words."""
    words, lines, line, end = [], [], 1, 0
    for found in WORD.finditer(text):
        line, end = line + text.count("\n", end, found.start()), found.start()
        if not found[0].startswith(("#", '"""', "'''")):
            words.append(same_for_any_name(found[0]))
            lines.append(line)
    for start in range(max(1, len(words) - RUN + 1)):
        yield zlib.crc32(" ".join(words[start : start + RUN]).encode()), lines[start : start + RUN]


def matching_lines(text: str, other: str, task: Task) -> list[int]:
    """The lines of the text that the other has too, and that the starter does not."""
    shared = runs_as_typed(other) - runs_as_typed(starter_of(text, task))
    return sorted({line for run, lines in runs_and_lines(text) if run in shared for line in lines})


@lru_cache(1000)
def same_for_any_name(word: str) -> str:
    if word[0] in "'\"":
        return "text"
    return "name" if word.isidentifier() and not keyword.iskeyword(word) else word


def similar(sets: list[set[int]]) -> dict[int, Match]:
    """All the runs are sorted into one list, so that who else has a run is quick to look up."""
    prints = [np.array(sorted(each), dtype=np.uint32) for each in sets]
    sizes, runs = np.array([*map(len, prints)]), np.concatenate(prints)
    owners = np.repeat(np.arange(len(prints), dtype=np.int32), sizes)[runs.argsort()]
    runs.sort()
    matches = {}
    for index, own in enumerate(prints):
        if len(own) < LEAST_RUNS:
            continue
        spans = zip(runs.searchsorted(own), runs.searchsorted(own, "right"), strict=True)
        holders = np.concatenate([owners[start:end] for start, end in spans])
        shares = np.bincount(holders, minlength=len(prints)) / np.maximum(sizes, len(own))
        shares[index] = 0
        if shares.max() >= LEAST_SHARE:
            matches[index] = Match(int(shares.argmax()), float(shares.max()), False)
    return matches
