"""Load a sketch with py5's own loader, as often as we like, and catch it as it starts.

This is the one file that depends on how py5 starts a sketch, which is private to py5.
"""

import ast
import linecache
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType, SimpleNamespace
from typing import Any
from unittest.mock import Mock, patch

import py5
from py5_tools import imported, parsing, split_setup

from classroom.running.advice import WrongAnswerError, is_students, quote_last
from classroom.running.inside import printed

NOT_STARTED = (
    "Your file has `import py5`, but does not call py5.run_sketch(), so no window opens. If you "
    "use imported mode, delete the import. If not, end the file with py5.run_sketch()."
)
NOT_FOUND = (
    "py5 does not find your setup() and draw(), so it shows only a small, empty window. Write "
    "exactly `def setup():` and `def draw():`, with nothing in the brackets and no `-> None`."
)


class StartedError(BaseException):
    """Ends the file at run_sketch(), which does not return while a sketch is running."""


class SketchFile:
    def __init__(self, file: Path, args: Sequence[str]):
        self.file, self.args = file, list(args)
        self.edit: Callable[[ast.Module], object] = lambda tree: None  # before it is compiled
        self.code: CodeType | None = None
        self.sketch: Any = py5.get_current_sketch()
        self.hooks: dict[str, Callable[..., object]] = {}
        self.parameters: dict[str, int] = {}  # how many each hook has
        self.names: dict[str, Any] = {}
        self.really_start: Any = py5.Sketch._run_sketch
        vars(py5)["inspect"] = SimpleNamespace(stack=short_stack)
        vars(split_setup)["compile"] = vars(imported)["compile"] = self.compile
        vars(imported)["exec"] = self.execute
        sys.argv = [str(file), "--sketch-args", *args] if args else [str(file)]
        sys.path.insert(0, str(file.parent))
        if (file.parent / "lib" / "__init__.py").is_file():  # theirs takes the place of ours
            for name in [name for name in sys.modules if name.partition(".")[0] == "lib"]:
                del sys.modules[name]
        self.our_modules = set(sys.modules)

    def forget(self) -> None:
        """Read the file again at the next load."""
        self.code = None
        linecache.clearcache()

    def load(self) -> None:
        """Run the file from the top, and the student's other modules too."""
        for name in set(sys.modules) - self.our_modules:
            if is_students(Path(getattr(sys.modules[name], "__file__", None) or "/"), self.file):
                del sys.modules[name]
        self.hooks, self.has_started = {}, False
        # A sketch that is a class makes a new Java sketch. It gets the one that we have instead.
        same_applet = Mock(return_value=self.sketch._instance)
        with (
            patch.object(py5.Sketch, "_run_sketch", lambda *a, **k: self.catch(*a, **k)),
            patch.multiple(py5.Sketch, is_running=False, is_dead=False, _cls=py5.Sketch._cls),
            patch.object(sys.modules["py5.sketch"], "_Sketch", same_applet),
        ):
            try:
                self.run_file()
            except StartedError:
                return
        if not self.has_started:
            raise WrongAnswerError(NOT_STARTED)

    def run_file(self) -> None:
        if not imported.get_imported_mode():
            self.code = self.code or self.compile(self.tree(), self.file)
            exec(self.code, {"__name__": "__main__", "__file__": str(self.file)})
        elif self.code:
            self.execute(self.code, vars(py5) | {"__file__": str(self.file)})
        else:
            self.refuse_as_py5_does()
            with patch.object(py5, "is_running", lambda: False):  # or it refuses a second time
                imported.run_code(self.file, sketch_args=self.args or None)
            raise WrongAnswerError(f"py5 did not start it. {printed.take().strip()}")

    def tree(self) -> ast.Module:
        return ast.parse(self.file.read_bytes(), str(self.file))

    def refuse_as_py5_does(self) -> None:
        """py5 only prints these mistakes, or says nothing at all."""
        tree, text = self.tree(), self.file.read_text(encoding="utf-8")
        for problem in parsing.check_reserved_words(text, tree):
            if found := re.search(r'"(\w+)" on line (\d+)', problem):
                raise WrongAnswerError(
                    f"py5 uses the name `{found[1]}` itself, and will not start a sketch that "
                    f"gives it a new meaning. Choose another name, such as `my_{found[1]}`."
                    + quote_last([(self.file, int(found[2]))], self.file)
                )
        functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
        if imported.is_static_mode(text) and functions & {"setup", "draw"}:
            raise WrongAnswerError(NOT_FOUND)

    def compile(self, tree: ast.Module, filename: str | Path, mode: str = "exec") -> CodeType:
        # py5 cuts a sketch with no draw() into temporary files, and keeps its line numbers.
        if Path(filename) == self.file or "_PY5_STATIC_SET" in str(filename):
            filename = self.file
            self.edit(tree)
        code: CodeType = compile(ast.fix_missing_locations(tree), filename, mode, dont_inherit=True)
        return code

    def execute(self, code: CodeType, names: dict[str, Any]) -> None:
        self.code = code
        if "_PY5_STATIC" in code.co_filename:
            names["compile"] = self.compile
        exec(code, names)

    def catch(self, sketch: Any, hooks: Any, parameters: Any, block: Any, **options: Any) -> None:
        sketch._py5_bridge = self.sketch._py5_bridge
        self.sketch, self.hooks, self.parameters = sketch, hooks, parameters
        self.names = options["_caller_globals"].get("_PY5_NS_", options["_caller_globals"])
        self.options, self.has_started = options, True
        if block is not False:
            raise StartedError


def short_stack() -> list[Any]:
    """All that run_sketch() wants from inspect.stack(), which is slow."""
    return [None, SimpleNamespace(frame=sys._getframe(2))]
