"""Decide which statements and clauses can stay, and cut the others."""

import ast
from collections.abc import Sequence
from itertools import groupby

from classroom.homework.pruning.clauses import Clause, Statement, clauses_of
from classroom.homework.pruning.trimming import Trimmer
from classroom.homework.pruning.variables import Definition, words

ALWAYS_THERE = {"setup", "draw", "__init__"}  # these are called without being mentioned


def is_work(node: Statement) -> bool:
    """Whether a statement is more than a docstring or a declaration."""
    docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not docstring and not isinstance(node, ast.Global | ast.Nonlocal)


class Cutter:
    def __init__(self, trimmer: Trimmer, tree: ast.Module) -> None:
        self.page, self.doomed, self.goes = trimmer.page, trimmer.doomed, trimmer.goes
        uses = [node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Attribute)]
        self.used = ALWAYS_THERE.union(*map(words, uses))

    def stays(self, node: Statement) -> bool:
        return any(self.plan(node)) if clauses_of(node) else not self.goes(node)

    def plan(self, node: Statement) -> tuple[list[Clause], list[Clause]]:
        """The clauses that stay whole, and those whose blocks stay without their headers."""
        clauses = clauses_of(node)
        first = clauses[0]
        if isinstance(node, Definition):
            wanted = node.name in self.used or not self.is_emptied(node.body)
            stays = wanted and node not in self.doomed and not self.goes(*first.header)
            return clauses if stays else [], []
        busy = [clause for clause in clauses if any(map(self.stays, clause.body))]
        kept = [
            clause
            for clause in clauses
            if not self.goes(*clause.header) and (clause in busy or self.matters_empty(clause))
        ]
        kinds = {clause.kind for clause in kept}
        if first not in kept and "if" not in kinds:  # nothing is left for the others to hang on
            return [], [clause for clause in busy if clause.kind in ("with", "else", "finally")]
        if "try" in kinds and "except" not in kinds and kinds != {"try", "finally"}:
            return [], kept
        return kept, []

    def matters_empty(self, clause: Clause) -> bool:
        """Even with nothing under it, `except` stops an error and `:=` sets a variable."""
        parts = [part for node in clause.header if node for part in ast.walk(node)]
        sets_variable = any(isinstance(part, ast.NamedExpr) for part in parts)
        return clause.kind == "except" or (sets_variable and isinstance(clause.body[0], ast.stmt))

    def is_emptied(self, body: Sequence[Statement]) -> bool:
        """Whether the cut leaves a function or a class with nothing to do."""
        work = list(filter(is_work, body)) or body
        return not any(map(self.stays, work))

    def cut_statement(self, node: Statement) -> None:
        page = self.page
        kept, lifted = self.plan(node)
        for clause in clauses_of(node):
            header = page.header_row(clause)
            if clause in lifted:
                self.cut_block(clause.body)
                page.lift(clause)
            elif clause in kept:
                needs_pass = not any(map(self.stays, clause.body))
                needs_pass |= isinstance(node, Definition) and self.is_emptied(clause.body)
                self.cut_block(clause.body, needs_pass)
                if clause == kept[0] and page.text.startswith("elif", header.code):
                    page.put(header.code, header.code + len("el"))
            else:
                top = max(header.top, page.first_row(node).comments)
                page.put(top, page.bottom(clause.body[-1]))

    def cut_block(self, body: Sequence[Statement], needs_pass: bool = False) -> None:
        page = self.page
        kept = list(filter(self.stays, body))
        for node in filter(clauses_of, kept):
            self.cut_statement(node)
        stub = [node for node in body if node not in kept][-1] if needs_pass else None
        if stub:
            page.replace(stub, "pass")
            kept.append(stub)
        gap, begun = "", False  # the blank lines above a row that goes are handed on to the next
        for row, group in groupby(body, page.first_row):
            nodes = list(group)  # more than one if there are semicolons
            bottom = page.bottom(nodes[-1])
            left = [node for node in nodes if node in kept]
            if nodes[0] is not body[0]:
                gap = max(page.text[row.top : row.comments], gap, key=len)
                page.put(row.top, row.comments)
            if not left:
                page.put(row.comments, bottom)
                continue
            page.thin_out(nodes, left)
            if left == [stub] and page.start(nodes[0]) == row.code:  # its comments go too
                page.put(row.comments, row.margin)
                page.put(page.end(nodes[-1]), bottom - 1)
            elif begun:
                page.cells[row.top - 1] += gap
            gap, begun = "", True
