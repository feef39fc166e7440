"""Run a sketch's file as plain Python or py5-run-sketch would, as often as we like.

The launcher, the tests and the marker all load a sketch through this file.
"""

import ast
import importlib
import io
import linecache
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import redirect_stdout, suppress
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from classroom.running.advice import WrongAnswerError, is_students, quote_last
from classroom.running.confinement import trusting
from classroom.running.screen import ComputerError
from sketches.common.backstage import py5_private
from sketches.common.backstage.py5_private import Start

NOT_STARTED = (
    "Your file has `import py5`, but does not call py5.run_sketch(), so no window opens. If you "
    "use imported mode, delete the import. If not, end the file with py5.run_sketch()."
)
NOT_FOUND = (
    "py5 does not find your setup() and draw(), so it shows only a small, empty window. Write "
    "exactly `def setup():` and `def draw():`, with nothing in the brackets and no `-> None`."
)
WRONG_PY5 = (
    "This version of py5 lacks names that we need ({}). Install one that fits, with: "
    'pip install "py5>=0.10.12a0,<0.11a0"'
)
SETS_UP_JAVA = re.compile(r"\b(add_(options|classpath|jars)|set_imported_mode)\(")
GOES_ON = re.compile(r"run_sketch\((False|[^)]*\bblock *= *False)")
OPEN_CODE_SOURCE: Any = "--add-opens=java.base/java.security=ALL-UNNAMED"  # see locate_processing
HOOKS = {"settings", "setup", "draw"}


class StartedError(BaseException):
    """Ends the file at run_sketch(), which does not return while a sketch is running."""


class SketchFile:
    def __init__(self, file: Path, args: Sequence[str]):
        self.file, self.args = file, list(args)
        self.edit: Callable[[ast.Module], object] = lambda tree: None  # before it is compiled
        self.codes: list[CodeType] = []  # two in static mode: for settings(), and for setup()
        self.texts: dict[Path, str] = {}  # to run in place of what is in these files
        self.own_file = cache(lambda name: Path(name) if is_students(Path(name), file) else None)
        self.start: Start | None = None
        self.hooks: dict[str, Callable[..., object]] = {}  # those of a start that is held
        self.names: dict[str, Any] = {}  # and its global variables
        self.module = ModuleType("__main__")
        sys.argv = [str(file), "--sketch-args", *args] if args else [str(file)]

    def start_py5(self, *java_options: Any) -> None:
        """Import py5 in the mode that the sketch is written in, which cannot change later."""
        import py5_tools

        text = self.file.read_text(encoding="utf-8-sig", errors="replace")
        self.runs_itself = runs_itself(text, self.file.parent)
        texts = [text, *own_modules(text, self.file.parent).values()]
        self.goes_on = any(map(GOES_ON.search, texts))  # after run_sketch(block=False)
        py5_tools.set_imported_mode(not self.runs_itself)
        py5_tools.add_options(*java_options, OPEN_CODE_SOURCE)
        before = set(sys.modules)
        if self.runs_itself and any(map(SETS_UP_JAVA.search, texts)):
            self.run_as_far_as_py5()
        theirs = set(sys.modules) - before
        with trusting():
            self.sketch = importlib.import_module("py5").get_current_sketch()
        if missing := py5_private.missing_names():
            raise ComputerError(WRONG_PY5.format(", ".join(missing)))
        locate_processing()
        py5_private.ignore_late_java_options()
        py5_private.compile_setup_with(self.compile)
        py5_private.run_modules_with(self.run_imported_mode_module)
        sys.path.insert(0, str(self.file.parent))
        if (self.file.parent / "lib" / "__init__.py").is_file():  # theirs takes the place of ours
            for name in [name for name in sys.modules if name.partition(".")[0] == "lib"]:
                del sys.modules[name]
        self.our_modules = set(sys.modules) - theirs

    def run_as_far_as_py5(self) -> None:
        """A file may give Java options before it imports py5. Any error will come again later."""
        sys.modules["py5"] = None  # type: ignore[assignment]
        sys.path.insert(0, str(self.file.parent))
        with suppress(Exception, SystemExit), redirect_stdout(io.StringIO()):
            exec(self.compile(self.tree(), self.file), {"__file__": str(self.file)})
        del sys.modules["py5"]

    def text(self, file: Path | None = None) -> str:
        try:
            return self.texts.get(file or self.file) or decode_source(
                (file or self.file).read_bytes()
            )
        except (UnicodeError, SyntaxError):
            raise WrongAnswerError("Python cannot read this file: save it as UTF-8.") from None

    def tree(self) -> ast.Module:
        return ast.parse(self.text(), str(self.file))

    def forget(self) -> None:
        """Read the file again at the next run."""
        self.codes = []
        linecache.clearcache()
        for file, text in self.texts.items():  # py5 and our advice read lines from there
            linecache.cache[str(file)] = len(text), None, [*io.StringIO(text)], str(file)

    def loaded_modules(self) -> dict[str, Path]:
        """Those of the student's that have been imported."""
        names = sys.modules.keys() - self.our_modules
        paths = {name: getattr(sys.modules[name], "__file__", None) or "/" for name in names}
        return {name: file for name, path in paths.items() if (file := self.own_file(path))}

    def run(self) -> None:
        """Run the file from the top, and the student's other modules too."""
        for name in self.loaded_modules():
            del sys.modules[name]
        self.start, self.codes = None, self.codes or self.compiled()
        self.module = sys.modules["__main__"] = ModuleType("__main__")
        names = vars(self.module)
        names |= {} if self.runs_itself else vars(sys.modules["py5"])
        names["__file__"] = str(self.file)
        match self.codes:
            case [settings, setup]:
                names |= {"settings": lambda: exec(settings, names)}
                names |= {"setup": lambda: exec(setup, names)}
            case [code]:
                exec(code, names)
        if not (self.start or self.runs_itself):
            exec(f"run_sketch(block=True, sketch_args={self.args or None})", names)
        if not self.start:
            raise WrongAnswerError(NOT_STARTED)

    def compiled(self) -> list[CodeType]:
        """py5 only prints the mistakes that are raised here, or says nothing at all."""
        from py5_tools import imported, parsing

        text, tree = self.text(), self.tree()
        if self.runs_itself:
            return [self.compile(tree, self.file)]
        refuse_reserved_names(text, self.file)
        texts = [text]
        if imported.is_static_mode(text):
            if functions_in(tree) & HOOKS:
                raise WrongAnswerError(NOT_FOUND)
            is_fine, parts = parsing.check_for_problems(text, self.file)
            if not is_fine:
                raise WrongAnswerError(f"py5 did not start it. {parts.splitlines()[-1]}")
            above, settings, setup = parts
            blanks = ["\n" * part.count("\n") for part in (above, settings)]  # lines keep numbers
            texts = [blanks[0] + settings, above + blanks[1] + setup]
        trees = [parsing.transform_py5_code(ast.parse(text, self.file)) for text in texts]
        return [self.compile(tree, self.file) for tree in trees]

    def run_imported_mode_module(self, module: ModuleType) -> None:
        """py5's own way adds lines at the top, so an error would be shown at the wrong line."""
        from py5_tools import parsing

        file, py5s = Path(str(module.__file__)), vars(sys.modules["py5"])
        refuse_reserved_names(text := self.text(file), file)
        tree = parsing.transform_py5_code(ast.parse(text, file))
        exec(self.compile(tree, file), names := py5s | vars(module))
        vars(module).update({name: names[name] for name in names.keys() - py5s.keys()})

    def compile(self, tree: ast.Module, filename: str | Path, mode: str = "exec") -> CodeType:
        if Path(filename) == self.file:
            self.edit(tree)
        code: CodeType = compile(ast.fix_missing_locations(tree), filename, mode, dont_inherit=True)
        return code

    def hold_every_start(self) -> None:
        """From now on run_sketch() opens no window, so that a test can call the hooks itself."""
        py5_private.catch_starts(self.hold)
        py5_private.share_one_window(self.sketch)
        kind: Any = type(self.sketch)  # or py5 would refuse to start it again
        kind.is_running, kind.is_dead = property(lambda _: bool(self.start)), False

    def hold(self, start: Start) -> None:
        py5_private.take_the_place_of(self.sketch, start.sketch)
        self.start, self.sketch, self.names = start, start.sketch, start.names
        self.hooks, self.parameters = start.hooks, start.parameters
        if start.block is not False:
            raise StartedError

    def load(self) -> None:
        """Run the file as far as run_sketch()."""
        self.hooks = {}
        with suppress(StartedError):
            if self.goes_on:
                self.run_beside_the_sketch()
            else:
                self.run()

    def run_beside_the_sketch(self) -> None:
        """After block=False the file goes on, so it becomes one of the sketch's threads."""
        ending: Future[None] = Future()

        def run() -> None:
            try:
                self.run()
                ending.set_result(None)
            except BaseException as error:  # noqa: BLE001 - it is raised again below
                ending.set_exception(error)

        self.start = None
        threading.Thread(target=run, daemon=True).start()
        while not (self.start or ending.done()):
            wait([ending], 0.01)
        if wait([ending], 1).done:  # if it only has a little more to do, that comes first
            ending.result()


def refuse_reserved_names(text: str, file: Path) -> None:
    from py5_tools import parsing

    for problem in parsing.check_reserved_words(text, ast.parse(text, file)):
        if found := re.search(r'"(\w+)" on line (\d+)', problem):
            raise WrongAnswerError(
                f"py5 uses the name `{found[1]}` itself, and will not start a sketch that "
                f"gives it a new meaning. Choose another name, such as `my_{found[1]}`."
                + quote_last([(file, int(found[2]))], file)
            )


def locate_processing() -> None:
    """Processing can load a picture or a font only if it knows where its own code is.

    JPype forgets to tell it when py5 is installed in a folder with an accent in its path.
    """
    from jpype import JClass

    processing = JClass("processing.core.PApplet").class_
    source = processing.getProtectionDomain().getCodeSource()
    if source.getLocation() is None:
        location = source.getClass().getDeclaredField("location")
        location.setAccessible(True)
        location.set(source, JClass("java.io.File")(".").toURI().toURL())  # any place will do


def runs_itself(text: str, folder: Path | None = None) -> bool:
    """Whether it is for `python FILE`. If not, it is in imported mode, for py5-run-sketch."""
    tree = tree_of(text)
    imports = list(imported_modules(tree))
    calls = {ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    if "py5" in imports or any(call.endswith(".run_sketch") for call in calls):
        return True
    if "run_sketch" in calls or functions_in(tree) & HOOKS:
        return "run_sketch" in calls and any(name.startswith("py5.") for name in imports)
    return any("run_sketch(" in each for each in own_modules(text, folder).values())


def own_modules(text: str, folder: Path | None, file: Path | None = None) -> dict[Path, str]:
    """The text of each module in the folder that this imports, that those import, and so on."""
    found: dict[Path, str] = {}
    waiting = [(text, file)]
    while folder and waiting:
        text, file = waiting.pop(0)
        for module in imported_files(text, folder, file):
            if module not in found:
                found[module] = module.read_text(encoding="utf-8-sig", errors="replace")
                waiting.append((found[module], module))
    return found


def imported_files(text: str, root: Path, file: Path | None = None) -> Iterator[Path]:
    """The files under `root` that a program imports. Give its `file` to follow `from . import`."""
    for name in imported_modules(tree_of(text)):
        dots = len(name) - len(name.lstrip("."))
        path = file.parents[min(dots, len(file.parents)) - 1] if dots and file else root
        for part in re.findall(r"\w+", name):
            path /= part
            yield from filter(Path.is_file, [path.with_suffix(".py"), path / "__init__.py"])


def tree_of(text: str) -> ast.Module:
    """A file with a syntax error is read from those of its lines that can stand alone."""
    with suppress(SyntaxError, ValueError):
        return ast.parse(text)
    lines = [line.strip() for line in text.splitlines() if "py5" in line or "run_sketch" in line]
    parts = [tree_of(line) for line in lines] if "\n" in text else []
    return ast.Module([node for part in parts for node in part.body], [])


def imported_modules(tree: ast.Module) -> Iterator[str]:
    """`from a import b` gives "a.b", and `from . import b` gives ".b"."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (f"{node.module}." if node.module else "")
            yield from (start + alias.name for alias in node.names)


def functions_in(tree: ast.Module) -> set[str]:
    return {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
