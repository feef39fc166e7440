"""See every kind of statement in the same way: as a list of clauses."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

Statement = ast.stmt | ast.match_case


class Clause(NamedTuple):
    """A line that ends in a colon, and the block under it."""

    kind: str  # such as "if", "try" or "else". An elif counts as an "if".
    header: Sequence[ast.AST | None]
    body: Sequence[Statement]


def clauses_of(node: Statement) -> list[Clause]:
    """A statement's clauses, from the top down. A simple statement has none."""
    header = [part for part in ast.iter_child_nodes(node) if not isinstance(part, Statement)]
    body, after = getattr(node, "body", getattr(node, "cases", [])), getattr(node, "orelse", [])
    if isinstance(node, ast.If) and after and after[0].col_offset == node.col_offset:  # an elif
        return [Clause("if", header, body), *clauses_of(after[0])]
    kind = type(node).__name__.lower().removeprefix("async").removesuffix("star")
    clauses = [
        Clause(kind, [] if kind == "try" else header, body),
        *(Clause("except", [each.type], each.body) for each in getattr(node, "handlers", [])),
        Clause("else", [], after),
        Clause("finally", [], getattr(node, "finalbody", [])),
    ]
    return [clause for clause in clauses if clause.body]
