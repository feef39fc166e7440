"""Where each node is in a program's text, and how to cut the text there."""

import ast
import io
import re
import tokenize
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from classroom.homework.pruning.clauses import Clause, Statement
from classroom.homework.pruning.variables import Definition

Placed = ast.stmt | ast.expr | ast.pattern | ast.alias  # the nodes that know where they are


class CodeRow(NamedTuple):
    """A line as Python reads it, which may cover several in the text. Each field is a position."""

    top: int  # of the blank lines above it
    comments: int  # of the comments above it
    margin: int  # of its indent
    code: int
    bottom: int


class CodePage:
    """The text with a cell for each character. A cut empties cells, so no position ever moves."""

    def __init__(self, text: str, tree: ast.Module) -> None:
        self.text = text
        self.cells = list(text)
        self.lines = io.StringIO(text).readlines()
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.rows: list[CodeRow] = []
        self.in_strings: set[int] = set()  # the indexes of the lines that begin inside a string
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant | ast.JoinedStr):
                self.in_strings.update(range(node.lineno, node.end_lineno or 0))
        top = 0
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type == tokenize.NEWLINE:
                comments = self.skip(r"([ \t\f]*\n)*", top)
                margin = self.skip(r"([ \t\f]*(#.*)?\n)*", top)
                code = self.skip(r"[ \t\f]*", margin)
                bottom = self.starts[token.start[0]]
                if indent := text[margin:code]:  # a comment that ends a block belongs to this row
                    bottom = self.skip(rf"(({indent}#.*\n)+(?!\s*^{indent}[^#\n]))?", bottom)
                self.rows.append(CodeRow(top, comments, margin, code, bottom))
                top = bottom

    def skip(self, pattern: str, start: int) -> int:
        found = re.compile(pattern, re.MULTILINE).match(self.text, start)
        return found.end() if found else start

    def position(self, line: int, column: int) -> int:
        """ast counts columns in bytes, and a letter such as é takes two."""
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def start(self, node: Placed | Statement) -> int:
        if isinstance(node, ast.match_case):  # from the word `case`
            return self.first_row(node.pattern).code
        if isinstance(node, Definition) and node.decorator_list:
            return self.first_row(node.decorator_list[0]).code
        return self.position(node.lineno, node.col_offset)

    def end(self, node: Placed | Statement) -> int:
        if isinstance(node, ast.match_case):
            return self.end(node.body[-1])
        return self.position(node.end_lineno or 0, node.end_col_offset or 0)

    def row_at(self, position: int) -> CodeRow:
        return self.rows[bisect(self.rows, position, key=lambda row: row.top) - 1]

    def first_row(self, node: Placed | Statement) -> CodeRow:
        return self.row_at(self.start(node))

    def bottom(self, node: Statement) -> int:
        return self.row_at(self.end(node)).bottom

    def header_row(self, clause: Clause) -> CodeRow:
        first = self.first_row(clause.body[0])
        return self.row_at(first.top - 1) if self.start(clause.body[0]) == first.code else first

    def put(self, start: int, end: int, new: str = "") -> None:
        if start < end:
            self.cells[start:end] = [new] + [""] * (end - start - 1)

    def replace(self, node: Placed | Statement, new: str) -> None:
        self.put(self.start(node), self.end(node), new)

    def code(self, node: Placed) -> str:
        """A node's text as it now stands, in brackets if it may need them."""
        code = "".join(self.cells[self.start(node) : self.end(node)])
        loose = isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.MatchAs)
        return f"({code})" if loose or "\n" in code else code

    def thin_out(self, items: Sequence[Placed | Statement], kept: Sequence[ast.AST]) -> None:
        """Cut all but the kept items from a list, along with their commas or semicolons."""
        last = max(index for index, item in enumerate(items) if item in kept)
        for index, item in enumerate(items[:last]):
            if item not in kept:
                self.put(self.start(item), self.start(items[index + 1]))
        self.put(self.end(items[last]), self.end(items[-1]))

    def lift(self, clause: Clause) -> None:
        """Cut a clause's header, and move its block left to where the header was."""
        header = self.header_row(clause)
        first = self.first_row(clause.body[0])
        if first == header:
            self.put(header.code, self.start(clause.body[0]))
            return
        self.put(header.margin if clause.kind == "try" else header.comments, header.bottom)
        indent = self.text[first.margin : first.code]
        bottom = self.bottom(clause.body[-1])
        for index in range(self.starts.index(first.top), self.starts.index(bottom)):
            if self.lines[index].startswith(indent) and index not in self.in_strings:
                start = self.starts[index]
                self.put(start + header.code - header.margin, start + len(indent))
