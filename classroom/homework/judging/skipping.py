"""Let a sketch play on after a crash, so that the steps that work still earn their marks.

Nothing is changed in a sketch until it has crashed. Then it is loaded again, with a guard round
the one statement that crashed.
"""

import ast
import re
from typing import TYPE_CHECKING

from classroom.running.advice import EndlessLoopError, places_of

if TYPE_CHECKING:
    from classroom.testing.program import Program

MOST_SKIPS = 30
GUARD = "try: pass\nexcept (Exception, SystemExit): pass"


class Skipper(ast.NodeTransformer):
    def __init__(self, program: "Program"):
        self.program = program
        self.guarded: set[int] = set()  # the first lines of statements
        self.endless: set[int] = set()
        self.lacks_global: set[tuple[int, str]] = set()  # a function's first line, and a name
        program.edit = self.visit

    def skip(self, error: BaseException | None) -> bool:
        """Return False if that would change nothing."""
        lines = (
            [line for path, line in places_of(error) if path == self.program.file] if error else []
        )
        before = len(self.guarded) + len(self.endless) + len(self.lacks_global)
        if not lines or isinstance(error, SyntaxError) or before >= MOST_SKIPS:
            return False
        tree = self.program.tree()
        running = [node for line in lines for node in statements_round(tree, line)]
        if not running:
            return False
        if isinstance(error, EndlessLoopError):
            # The loop that never ends may be in a caller of the line where it was stopped.
            loops: list[ast.stmt] = [
                n for n in running if isinstance(n, ast.While) and n.lineno not in self.endless
            ]
            loops = loops or [node for node in running if isinstance(node, ast.For)]
            self.endless.add((loops or running[-1:])[0].lineno)
        elif (missing := self.missing_global(error, running)) and missing not in self.lacks_global:
            self.lacks_global.add(missing)
        else:
            self.guarded.add(running[-1].lineno)
        self.program.forget()
        return len(self.guarded) + len(self.endless) + len(self.lacks_global) > before

    def missing_global(self, error: object, running: list[ast.stmt]) -> tuple[int, str] | None:
        """We know what the student meant by this one, so it costs no step as well."""
        name = re.search(r"'(\w+)'", str(error)) if isinstance(error, UnboundLocalError) else None
        functions = [node for node in running if isinstance(node, ast.FunctionDef)]
        if name and functions and name[1] in self.program.names:
            return functions[-1].lineno, name[1]
        return None

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, ast.FunctionDef):
            names = [name for line, name in self.lacks_global if line == node.lineno]
            node.body[:0] = [ast.Global(names)] if names else []
        elif isinstance(node, ast.While | ast.For) and node.lineno in self.endless:
            node.body.append(ast.Break())  # once round is probably what was meant
        elif isinstance(node, ast.stmt) and node.lineno in self.endless:
            return ast.copy_location(ast.Pass(), node)
        if isinstance(node, ast.stmt) and node.lineno in self.guarded:
            guard = ast.parse(GUARD).body[0]
            for part in ast.walk(guard):
                ast.copy_location(part, node)
            vars(guard)["body"] = [node]
            return guard
        return node


def statements_round(tree: ast.Module, line: int) -> list[ast.stmt]:
    """The statements that hold this line, with the outermost first."""
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    return [node for node in statements if node.lineno <= line <= (node.end_lineno or 0)]
