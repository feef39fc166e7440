"""Point out answers that are copies of each other or of the model answer. No mark is changed.

A program becomes a set of short runs of its words, with every name made the same. So other
names, comments, layout and order of functions make no difference.
"""

import ast
import hashlib
import keyword
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from classroom.homework.mark.likeness import parsed, starters_of, steps_given
from classroom.homework.task import Task

RUN = 10  # words in each run
LEAST_RUNS = 70  # of the student's own; shorter answers are often alike by chance
LEAST_SHARE = 0.85  # of the longer answer's runs
MOST_HOLDERS = 30  # that are looked at for one run, so the work grows only in step with the class
WORD = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\w+|\S""")


class Print(NamedTuple):
    """Like a fingerprint: what is compared."""

    exact: str  # the same only for the same text
    runs: NDArray[np.uint32]


class Match(NamedTuple):
    other: int  # its index among the prints
    share: float
    is_exact: bool


def print_of(text: str, task: Task) -> Print:
    own = runs_in(text) - runs_in(starters_of(task)[steps_given(text, task)])
    exact = (
        hashlib.sha256(" ".join(text.split()).encode()).hexdigest()
        if own or not parsed(text)
        else ""
    )
    return Print(exact, np.array(sorted(own), dtype=np.uint32))


def runs_in(text: str) -> set[int]:
    runs = set()
    for part in parts_of(text):
        words = [same_for_any_name(word) for word in WORD.findall(part)]
        for start in range(max(1, len(words) - RUN + 1)):
            runs.add(zlib.crc32(" ".join(words[start : start + RUN]).encode()))
    return runs


def parts_of(text: str) -> Iterator[str]:
    """Each function, class or other statement, without docstrings or annotations."""
    tree = parsed(text) or ast.Module([], [])
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]
    for node in tree.body:
        if not isinstance(node, ast.Import | ast.ImportFrom | ast.Pass):
            yield ast.unparse(node)


def same_for_any_name(word: str) -> str:
    if word[0] in "'\"":
        return "text"
    return "name" if word.isidentifier() and not keyword.iskeyword(word) else word


def nearest_copies(prints: list[Print]) -> dict[int, Match]:
    """For each answer that is very like another, the one that it is most like."""
    twins: dict[tuple[str, object], list[int]] = defaultdict(list)
    for index, each in enumerate(prints):
        if each.exact:
            twins["text", each.exact].append(index)
        if len(each.runs) >= LEAST_RUNS:
            twins["runs", hash(each.runs.tobytes())].append(index)
    # Only one of each set of twins needs comparing, so a class of copies takes no longer.
    matches = similar([group[0] for (kind, _), group in twins.items() if kind == "runs"], prints)
    for (kind, _), group in sorted(twins.items(), key=lambda item: item[0][0]):  # "text" wins
        for index in group if len(group) > 1 else []:
            matches[index] = Match(group[index == group[0]], 1, kind == "text")
    return matches


def similar(indexes: list[int], prints: list[Print]) -> dict[int, Match]:
    if not indexes:
        return {}
    runs = np.concatenate([prints[index].runs for index in indexes])
    owners = np.repeat(np.array(indexes, np.int32), [len(prints[index].runs) for index in indexes])
    order = runs.argsort()
    runs, owners, matches = runs[order], owners[order], {}
    for index in indexes:
        own = prints[index].runs
        spans = zip(runs.searchsorted(own), runs.searchsorted(own, "right"), strict=True)
        holders = (owners[a : min(b, a + MOST_HOLDERS)].tolist() for a, b in spans)
        votes = Counter(other for group in holders for other in group if other != index)
        for other, _ in reversed(votes.most_common(3)):
            theirs = prints[other].runs
            share = len(np.intersect1d(own, theirs)) / max(len(own), len(theirs))
            if share >= LEAST_SHARE:
                matches[index] = Match(other, share, False)
    return matches
