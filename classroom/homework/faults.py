"""Plant one small fault at a time in a program, to see whether a teacher's checks notice it."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

# These set up the window or talk to the programmer, so they are no part of how a game plays.
LEFT_ALONE = {"size", "full_screen", "smooth", "no_smooth", "pixel_density", "run_sketch", "print"}
PAIRS = [("<", ">="), (">", "<="), ("==", "!="), ("in", "not in"), ("is", "is not")]
PAIRS += [("+", "-"), ("+=", "-=")]
OPPOSITES = dict(PAIRS) | {second: first for first, second in PAIRS}
LONGEST_QUOTE = 60  # characters


class Fault(NamedTuple):
    line: int
    what: str  # such as "`<` became `>=`"
    text: str  # the whole program, with the fault in it


class Edit(NamedTuple):
    start: int  # in bytes, as ast counts
    end: int
    new: bytes
    what: str


def planted_faults(text: str) -> list[Fault]:
    """The program once for each fault, sorted by line. Every line keeps its number."""
    source = Source(text)
    edits = sorted(edit for node in playing_parts(ast.parse(text)) for edit in source.edits(node))
    labels = [(source.line_of(edit.start), edit.what) for edit in edits]
    totals = Counter(labels)
    seen: Counter[tuple[int, str]] = Counter()
    faults = []
    for edit, (line, what) in zip(edits, labels, strict=True):
        seen[line, what] += 1
        if totals[line, what] > 1:
            what += f" ({seen[line, what]} of {totals[line, what]} on the line)"
        faulty = source.data[: edit.start] + edit.new + source.data[edit.end :]
        faults.append(Fault(line, what, faulty.decode()))
    return [fault for fault in faults if compiles(fault.text)]


def compiles(text: str) -> bool:
    """A rare fault does not: `case {-1: a, 1: b}` without its minus has the same key twice."""
    try:
        compile(text, "<fault>", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True


def playing_parts(node: ast.AST) -> Iterator[ast.AST]:
    """Every node in which a fault may be planted."""
    if is_left_alone(node):
        return
    yield node
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from playing_parts(child)


def is_left_alone(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value) | ast.Await(value):
            return is_left_alone(value)
        case ast.Call(ast.Attribute(ast.Call(ast.Name("super")), "__init__")):
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name in LEFT_ALONE
        case ast.If(test):
            return ast.unparse(test) in ("__name__ == '__main__'", "'__main__' == __name__")
    return False


class Source:
    def __init__(self, text: str) -> None:
        self.data = text.encode()
        self.starts = [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def start(self, node: ast.expr | ast.stmt) -> int:
        return self.starts[node.lineno - 1] + node.col_offset

    def end(self, node: ast.expr | ast.stmt) -> int:
        return self.starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)

    def line_of(self, position: int) -> int:
        return sum(start <= position for start in self.starts)

    def quote(self, node: ast.expr) -> str:
        code = self.data[self.start(node) : self.end(node)].decode()
        if "\n" in code:
            code = ast.unparse(node)
        return f"`{code}`" if len(code) <= LONGEST_QUOTE else f"`{code[:LONGEST_QUOTE]}...`"

    def edits(self, node: ast.AST) -> Iterator[Edit]:
        match node:
            case ast.Compare(left, _, others):
                for before, after in zip([left, *others], others, strict=False):
                    yield from self.flipped(before, after)
            case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
                yield from self.flipped(left, right)
            case ast.UnaryOp(ast.USub()):
                start = self.start(node)
                new = b" " if self.data[start - 1 : start].isalpha() else b""  # as in `return-x`
                yield Edit(start, start + 1, new, f"{self.quote(node)} lost its minus")
            case ast.Expr(ast.Call() as call) | ast.Expr(ast.Await(ast.Call() as call)):
                start, end = self.start(node), self.end(node)
                breaks = re.findall(rb"\r\n|\r|\n", self.data[start:end])
                # A statement after a semicolon must stay joined on to this one.
                joint = b" \\" if re.match(rb"[ \t]*[;\\]", self.data[end:]) else b""
                new = b"pass" + b"".join(joint + each for each in breaks)
                yield Edit(start, end, new, f"{self.quote(call)} was left out")

    def flipped(self, left: ast.expr, right: ast.expr) -> Iterator[Edit]:
        """The edit that turns the operator between two operands into its opposite, if any."""
        start = self.end(left)
        between = self.data[start : self.start(right)]
        found = re.finditer(rb"#[^\r\n]*|([^\s()\\#]+)", between)  # comments are passed over
        words = [word for word in found if word[1]]
        old = b" ".join(word[1] for word in words).decode()
        if old in OPPOSITES:
            first, last = words[0].start(), words[-1].end()
            inside = between[words[0].end() : words[-1].start()]  # `not in` may cover two lines
            new = OPPOSITES[old].encode() + (inside if inside.strip(b" \t") else b"")
            yield Edit(start + first, start + last, new, f"`{old}` became `{OPPOSITES[old]}`")
