"""Let a sketch play on after a crash, so that the steps that work still earn their marks.

Nothing is changed in a sketch until it has crashed. Then it is loaded again, with a guard round
the one statement that crashed, or with the slip behind the crash mended.
"""

import ast

from classroom.running.advice import EndlessLoopError, places_of, quote_last
from classroom.running.sketch_file import SketchFile
from classroom.running.slips import Slip, slips_in

MOST_SKIPS = 30
GUARD = "try: pass\nexcept (Exception, SystemExit): pass"
TOO_SLOW = "It is so slow that it had to be stopped, but it may be right."


class Skipper(ast.NodeTransformer):
    def __init__(self, program: SketchFile):
        self.program = program
        self.guarded: set[int] = set()  # the first lines of statements
        self.endless: set[int] = set()
        self.mended: list[Slip] = []
        program.edit = self.visit

    def suspects(self, wiping_line: int | None = None) -> list[Slip]:
        slips = slips_in(self.program.tree(), self.program.file.parent, wiping_line)
        known = [(slip.node.lineno, slip.advice) for slip in self.mended]
        return [slip for slip in slips if (slip.node.lineno, slip.advice) not in known]

    def mend(self, slips: list[Slip]) -> None:
        """These take the place of all that were mended before."""
        self.mended = slips
        self.program.forget()

    def skip(self, error: BaseException) -> bool:
        """Return False if that would change nothing."""
        file, before = self.program.file, self.count()
        lines = [line for path, line in places_of(error) if path == file]
        if not lines or isinstance(error, SyntaxError) or before >= MOST_SKIPS:
            return False
        tree = self.program.tree()
        running = [node for line in lines for node in statements_round(tree, line)]
        causes = [s for s in self.suspects() if s.name and s.name.lower() in str(error).lower()]
        if isinstance(error, UnboundLocalError):
            causes = [slip for slip in causes if any(map(slip.is_at, running))]
        if isinstance(error, EndlessLoopError):
            # The loop that never ends may be in a caller of the line where it was stopped.
            loops = {node.lineno for node in running if isinstance(node, ast.While)} - self.endless
            if not loops:
                raise TimeoutError(TOO_SLOW + quote_last(places_of(error), file))
            self.endless.add(next(node.lineno for node in running if node.lineno in loops))
        elif causes and not isinstance(error, AttributeError | KeyError):
            self.mended.append(causes[0])
        elif running:
            self.guarded.add(running[-1].lineno)
        self.program.forget()
        return self.count() > before

    def count(self) -> int:
        return len(self.guarded) + len(self.endless) + len(self.mended)

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        for slip in self.mended:
            if slip.is_at(node):
                slip.mend(node)
        if isinstance(node, ast.While) and node.lineno in self.endless:
            once = ast.For(ast.Name("_", ast.Store()), ast.Constant("1"), node.body, [])
            node = ast.copy_location(ast.If(node.test, [once], []), node)  # probably what was meant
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
