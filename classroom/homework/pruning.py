"""Take some names out of a program, and keep its comments and its layout.

Out go the definitions of those names, every statement that mentions one of them (with the comment
above it), and any block that this leaves empty. A variable that is left with no value goes in the
same way. Words in comments and strings do not count as mentions. `from library import name` stays,
because the student will need it.

There are three parts: which nodes must go, which clauses can then stay, and cutting the text.
"""

import ast
import io
import re
import tokenize
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

ALWAYS_THERE = {"setup", "draw", "__init__"}  # these are called without being mentioned

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Statement = ast.stmt | ast.match_case
Placed = ast.stmt | ast.expr | ast.pattern | ast.alias  # the nodes that know where they are


def without(text: str, names: set[str]) -> str:
    """The program with these names taken out, and all that depends on them."""
    text = text.replace("\r\n", "\n").removesuffix("\n") + "\n"
    tree = ast.parse(text)
    lost: set[str] = set()
    while True:  # each cut may leave more variables with no value
        pruner = Pruner(text, tree, names, lost)
        pruner.cut_block(tree.body)
        shorter = "".join(pruner.page.cells)
        newly_lost = lost_between(tree, ast.parse(shorter)) - lost
        if not newly_lost:
            return shorter
        lost |= newly_lost


# Which nodes must go


class Mention(NamedTuple):
    node: ast.AST
    name: str
    variable: str  # "x" is a global, "draw.x" is local to draw(), and ".x" is any object's x


def words(node: ast.AST) -> list[str]:
    """Every name in the node itself, not counting the nodes inside it."""
    if isinstance(node, ast.Constant):
        return []
    fields = [field if isinstance(field, list) else [field] for _, field in ast.iter_fields(node)]
    texts = [item for field in fields for item in field if isinstance(item, str)]
    return [word for text in texts for word in text.split(".")]


def bound_by(node: ast.AST) -> str | None:
    """The variable that the node makes, if any."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.alias():
            return node.asname or node.name.split(".")[0]
    return getattr(node, "name", None) or getattr(node, "rest", None)  # def, except, a pattern


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes inside this one, but not those that belong to an inner scope."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, Definition | ast.Lambda | ast.comprehension):
            yield from own_nodes(child)


def mentions(node: ast.AST, scope: dict[str, str], path: str = "") -> Iterator[Mention]:
    """Each name in the node, with the variable that it means. `scope` holds those not global."""
    for name in words(node):
        if isinstance(node, ast.Attribute):
            yield Mention(node, name, "." + name)
        elif name == bound_by(node) or isinstance(node, ast.Name | ast.Global | ast.Nonlocal):
            yield Mention(node, name, scope.get(name, name))
        else:
            yield Mention(node, name, "")  # no variable, like the `end` in print(end="")
    inner = dict(scope)
    if isinstance(node, Comprehension):
        targets = [part for loop in node.generators for part in ast.walk(loop.target)]
        inner |= dict.fromkeys(filter(None, map(bound_by, targets)), "")
    elif isinstance(node, Definition | ast.Lambda):
        path += getattr(node, "name", "lambda") + "."
        if isinstance(node, Function | ast.Lambda):  # a method does not see its class's variables
            inner = {name: meant for name, meant in scope.items() if not meant.startswith(".")}
        own = list(own_nodes(node))
        local = set(filter(None, map(bound_by, own)))
        local -= {name for part in own if isinstance(part, ast.Nonlocal) for name in part.names}
        inner |= {name: ("." if isinstance(node, ast.ClassDef) else path) + name for name in local}
        inner |= {name: name for part in own if isinstance(part, ast.Global) for name in part.names}
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.arguments):  # a parameter is inside, but its default is outside
            for part in ast.iter_child_nodes(child):
                yield from mentions(part, inner if isinstance(part, ast.arg) else scope, path)
        else:
            outside = isinstance(node, Definition) and child not in node.body
            yield from mentions(child, scope if outside else inner, path)


def given_values(tree: ast.AST) -> set[str]:
    """The variables that get a value. `x += 1` and `x = x + 1` need one already."""
    updates: set[ast.AST] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.AugAssign):
            updates.add(node.target)
        elif isinstance(node, ast.Assign):
            read = {part.id for part in ast.walk(node.value) if isinstance(part, ast.Name)}
            parts = [part for target in node.targets for part in ast.walk(target)]
            updates.update(part for part in parts if bound_by(part) in read)
    return {
        variable
        for node, _, variable in mentions(tree, {})
        if node not in updates
        and (bound_by(node) or isinstance(getattr(node, "ctx", None), ast.Store))
    }


def lost_between(before: ast.Module, after: ast.Module) -> set[str]:
    """The variables that had a value before the cut, and have none after it."""
    still_given = given_values(after)
    lost = given_values(before) - still_given - {""}
    # An attribute may also come from a library, so it counts only if a class that stays made it.
    classes = {node.name for node in ast.walk(after) if isinstance(node, ast.ClassDef)}
    ours = set()
    for node in ast.walk(before):
        if isinstance(node, ast.ClassDef) and node.name in classes:
            ours |= {f".{name}" for part in own_nodes(node) if (name := bound_by(part))}
            for part in ast.walk(node):
                match part:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()) if not node.bases:
                        ours.add("." + name)
    return {variable for variable in lost if variable in ours or not variable.startswith(".")}


# Clauses, and where they are in the text


class Clause(NamedTuple):
    """A line that ends in a colon, and the block under it."""

    kind: str
    header: Sequence[ast.AST | None]
    body: Sequence[Statement]


def clauses_of(node: Statement) -> list[Clause]:
    """A statement's clauses, from the top down. A simple statement has none."""
    header = [part for part in ast.iter_child_nodes(node) if not isinstance(part, Statement)]
    match node:
        case ast.If(orelse=[ast.If() as after]) if after.col_offset == node.col_offset:  # an elif
            return [Clause("if", header, node.body), *clauses_of(after)]
        case ast.If():
            clauses = [Clause("if", header, node.body)]
        case ast.Try() | ast.TryStar():
            clauses = [Clause("try", [], node.body)]
            clauses += [Clause("except", [each.type], each.body) for each in node.handlers]
        case ast.With() | ast.AsyncWith():
            clauses = [Clause("with", header, node.body)]
        case _:  # a loop, def, class, match or case
            clauses = [Clause("other", header, getattr(node, "body", getattr(node, "cases", [])))]
    clauses.append(Clause("else", [], getattr(node, "orelse", [])))
    clauses.append(Clause("finally", [], getattr(node, "finalbody", [])))
    return [clause for clause in clauses if clause.body]


class Row(NamedTuple):
    """A line as Python reads it, which may cover several in the text. Each field is a position."""

    top: int  # of the blank lines above it
    comments: int  # of the comments above it
    margin: int  # of its indent
    code: int
    bottom: int


class Page:
    """The text with a cell for each character. A cut empties cells, so no position ever moves."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.cells = list(text)
        self.lines = io.StringIO(text).readlines()
        self.starts = [0, *accumulate(map(len, self.lines))]
        self.rows: list[Row] = []
        self.last_lines: list[int] = []
        self.in_strings: set[int] = set()  # the indexes of the lines that begin inside a string
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Constant | ast.JoinedStr):
                self.in_strings.update(range(node.lineno, node.end_lineno or 0))
        top = 0
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type == tokenize.NEWLINE:
                comments = self.skip(r"([ \t\f]*\n)*", top)
                margin = self.skip(r"([ \t\f]*(#.*)?\n)*", top)
                code = self.skip(r"[ \t\f]*", margin)
                self.rows.append(Row(top, comments, margin, code, self.starts[token.start[0]]))
                self.last_lines.append(token.start[0])
                top = self.rows[-1].bottom
                if code > margin:  # a comment that ends a block belongs to the row above it
                    indent = text[margin:code]
                    top = self.skip(rf"(({indent}#.*\n)+(?!\s*^{indent}[^#\n]))?", top)
                    self.rows[-1] = self.rows[-1]._replace(bottom=top)

    def skip(self, pattern: str, start: int) -> int:
        found = re.compile(pattern, re.MULTILINE).match(self.text, start)
        return found.end() if found else start

    def position(self, line: int, column: int) -> int:
        """ast counts columns in bytes, and a letter such as é takes two."""
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def start(self, node: Placed | Statement) -> int:
        if isinstance(node, ast.match_case | Definition):  # from `case`, or the first decorator
            return self.rows[self.first_row(node)].code
        return self.position(node.lineno, node.col_offset)

    def end(self, node: Placed | Statement) -> int:
        if isinstance(node, ast.match_case):
            return self.end(node.body[-1])
        return self.position(node.end_lineno or 0, node.end_col_offset or 0)

    def first_row(self, node: Statement) -> int:
        if isinstance(node, ast.match_case):
            return bisect_left(self.last_lines, node.pattern.lineno)
        return bisect_left(self.last_lines, [*getattr(node, "decorator_list", []), node][0].lineno)

    def last_row(self, node: Statement) -> int:
        return bisect_left(self.last_lines, bisect_left(self.starts, self.end(node)))

    def header_row(self, clause: Clause) -> int:
        first = self.first_row(clause.body[0])
        return first - 1 if self.start(clause.body[0]) == self.rows[first].code else first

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
        header = self.rows[self.header_row(clause)]
        first = self.rows[self.first_row(clause.body[0])]
        if first == header:
            self.put(header.code, self.start(clause.body[0]))
            return
        self.put(header.margin if clause.kind == "try" else header.comments, header.bottom)
        indent = self.text[first.margin : first.code]
        bottom = self.rows[self.last_row(clause.body[-1])].bottom
        for index in range(self.starts.index(first.top), self.starts.index(bottom)):
            if self.lines[index].startswith(indent) and index not in self.in_strings:
                start = self.starts[index]
                self.put(start + header.code - header.margin, start + len(indent))


# Cutting


def paired(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    """Which value goes to which target in `a, b = 1, 2`."""
    if isinstance(target, ast.Tuple | ast.List) and isinstance(value, ast.Tuple | ast.List):
        starred = any(isinstance(item, ast.Starred) for item in target.elts + value.elts)
        if len(target.elts) == len(value.elts) and not starred:
            return [pair for each in map(paired, target.elts, value.elts) for pair in each]
    return [(target, value)]


def is_work(node: Statement) -> bool:
    """Whether a statement is more than a docstring or a declaration."""
    docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not docstring and not isinstance(node, ast.Global | ast.Nonlocal)


class Pruner:
    def __init__(self, text: str, tree: ast.Module, names: set[str], lost: set[str]) -> None:
        self.page = Page(text)
        self.used = set(ALWAYS_THERE)
        self.doomed: dict[ast.AST, set[str]] = {}  # the names that must go, by node
        for node, name, variable in mentions(tree, {}):
            if isinstance(node, ast.Name | ast.Attribute):
                self.used.add(name)
            if name in names or variable in lost:
                self.doomed.setdefault(node, set()).add(name)
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                self.spare(*(alias for alias in node.names if not alias.asname))
            self.trim(node)

    def goes(self, *nodes: ast.AST | None) -> bool:
        return any(part in self.doomed for node in nodes if node for part in ast.walk(node))

    def spare(self, *nodes: ast.AST) -> None:
        """Note that what had to go has been cut from these nodes."""
        for node in nodes:
            for part in ast.walk(node):
                self.doomed.pop(part, None)

    def rewrite(self, node: Placed, new: str) -> None:
        self.page.replace(node, new)
        self.spare(node)

    def left(self, items: Sequence[Placed]) -> list[str]:
        """The text of the items that stay."""
        return [self.page.code(item) for item in items if not self.goes(item)]

    def trim(self, node: ast.AST) -> None:
        """Where a node lists several things, cut those that go, so that the others can stay."""
        page = self.page
        match node:
            case ast.Global(names) | ast.Nonlocal(names) if self.goes(node):
                if left := [name for name in names if name not in self.doomed[node]]:
                    self.rewrite(node, ast.unparse(type(node)(left)))
            case ast.Import(aliases) | ast.ImportFrom(names=aliases) if node not in self.doomed:
                if wanted := [alias for alias in aliases if not self.goes(alias)]:
                    page.thin_out(aliases, wanted)
                    self.spare(node)
            case ast.Delete(targets) if self.goes(node) and (left := self.left(targets)):
                self.rewrite(node, "del " + ", ".join(left))
            case ast.MatchOr(patterns) if self.goes(node) and (left := self.left(patterns)):
                self.rewrite(node, " | ".join(left))
            case ast.Assign() if self.goes(node):
                self.trim_assignment(node)
            case ast.For(target) | ast.AsyncFor(target) | ast.comprehension(target):
                self.trim_target(target)
            case ast.ExceptHandler(errors) if errors:
                if node in self.doomed:  # only its `as NAME` has to go
                    start = page.skip(r"(#.*|[\s)])*\)", page.end(errors))
                    page.put(start, page.skip("[^:]*", start))
                listed = errors.elts if isinstance(errors, ast.Tuple) else []
                if self.goes(errors) and (left := self.left(listed)):
                    self.rewrite(errors, f"({', '.join(left)})")
            case ast.With(items) | ast.AsyncWith(items) if self.goes(*items):
                if left := [ast.unparse(item) for item in items if not self.goes(item)]:
                    last = items[-1].optional_vars or items[-1].context_expr
                    colon = page.skip(r"(#.*|[^:])*", page.end(last))
                    start = page.skip(r"(async\s+)?with", page.start(node))
                    page.put(start, colon, " " + ", ".join(left))
                    self.spare(*items)

    def trim_target(self, target: ast.expr) -> None:
        """`a, later` becomes `a, _`, because unpacking needs a place for every value."""
        if isinstance(target, ast.Tuple | ast.List):
            for item in target.elts:
                self.trim_target(item)
            if self.left(target.elts):
                for item in filter(self.goes, target.elts):
                    self.rewrite(item, "*_" if isinstance(item, ast.Starred) else "_")

    def trim_assignment(self, node: ast.Assign) -> None:
        pairs = [(target, node.value) for target in node.targets]
        if len(pairs) == 1:
            pairs = paired(*pairs[0])
        for target, _ in pairs:
            self.trim_target(target)
        if pairs := [pair for pair in pairs if not self.goes(*pair)]:
            targets, values = map(self.left, zip(*pairs, strict=True))
            sides = [", ".join(targets), ", ".join(values)]
            self.rewrite(node, " = ".join([*targets, values[0]] if node.targets[1:] else sides))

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
            header = page.rows[page.header_row(clause)]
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
                top = max(header.top, page.rows[page.first_row(node)].comments)
                page.put(top, page.rows[page.last_row(clause.body[-1])].bottom)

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
        for index, group in groupby(body, page.first_row):
            nodes = list(group)  # more than one if there are semicolons
            row, bottom = page.rows[index], page.rows[page.last_row(nodes[-1])].bottom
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
