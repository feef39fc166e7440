"""Find the nodes that must go, and cut those that are only one item in a statement's list."""

import ast
from collections.abc import Container, Sequence

from classroom.homework.pruning.page import CodePage, Placed
from classroom.homework.pruning.variables import mentions


def paired(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    """Which value goes to which target in `a, b = 1, 2`."""
    if isinstance(target, ast.Tuple | ast.List) and isinstance(value, ast.Tuple | ast.List):
        starred = any(isinstance(item, ast.Starred) for item in target.elts + value.elts)
        if len(target.elts) == len(value.elts) and not starred:
            return [pair for each in map(paired, target.elts, value.elts) for pair in each]
    return [(target, value)]


class Trimmer:
    def __init__(
        self, page: CodePage, tree: ast.Module, names: set[str], lost: set[str], own: Container[str]
    ) -> None:
        self.page = page
        self.doomed: dict[ast.AST, set[str]] = {}  # the names that must go, by node
        for node, name, variable in mentions(tree, {}):
            if name in names or variable in lost:
                self.doomed.setdefault(node, set()).add(name)
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and not (node.level or node.module in own):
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
