"""All that depends on py5's private names, which may change in any new version of py5.

Importing this does not start Java. Most of its functions are for after `import py5`.
"""

import importlib
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

NAMES = {  # for each of py5's modules or objects: the private names that we use
    "py5": "inspect",
    "py5.sketch": "_Sketch",
    "py5.bridge": "handle_exception",
    "py5_tools.import_hook": "Py5ImportedModeLoader",
    "py5_tools.jvm": "_check_jvm_running",
    "py5_tools.split_setup": "transform",
    "the sketch": "_instance _py5_bridge _run_sketch _terminate_sketch _add_pre_hook _shutdown",
}


@dataclass
class Start:
    """A sketch that has called run_sketch(), and has no window yet."""

    sketch: Any
    hooks: dict[str, Callable[..., object]]  # setup, draw, key_pressed and so on
    parameters: dict[str, int]  # how many each hook has
    block: bool | None
    options: dict[str, Any]
    really_start: Callable[..., None]

    @property
    def names(self) -> dict[str, Any]:
        """The global variables of the file that called run_sketch()."""
        names: dict[str, Any] = self.options["_caller_globals"]
        return names

    def go(self) -> None:
        self.really_start(self.sketch, self.hooks, self.parameters, self.block, **self.options)


def missing_names() -> list[str]:
    """Those of our NAMES that this version of py5 does not have."""
    sketch = importlib.import_module("py5").get_current_sketch()
    return [
        name
        for owner, names in NAMES.items()
        for name in names.split()
        if not hasattr(sketch if owner == "the sketch" else sys.modules.get(owner), name)
    ]


def java_of(thing: Any) -> Any:
    """The Java object behind a sketch, an image or a layer."""
    return thing._instance


def before(sketch: Any, hook: str, function: Callable[[Any], None]) -> None:
    """Have py5 call function(sketch) just before a hook such as "setup"."""
    sketch._add_pre_hook(hook, "sketchbook", function)


def call_hook(sketch: Any, hook: str) -> None:
    """Call a hook as Java does, so that py5 knows which one is running."""
    sketch._py5_bridge.run_method(hook, [])


def has_shut_down(sketch: Any) -> bool:
    return hasattr(sketch, "_shutdown_complete")


def as_written(function_name: str) -> str:
    """py5 cuts setup() in two, and renames the halves."""
    return "setup" if function_name.startswith("_py5_faux_") else function_name


def catch_starts(catch: Callable[[Start], None]) -> None:
    """Every way of starting a sketch now calls this function, and opens no window by itself."""
    kind = sys.modules["py5"].Sketch
    real = kind._run_sketch

    def start(sketch: Any, hooks: Any, parameters: Any, block: Any, **options: Any) -> None:
        catch(Start(sketch, hooks, parameters, block, options, real))

    def short_stack() -> list[Any]:  # all that run_sketch() wants of the slow inspect.stack()
        return [None, SimpleNamespace(frame=sys._getframe(2))]

    kind._run_sketch = start
    vars(sys.modules["py5"])["inspect"] = SimpleNamespace(stack=short_stack)


def catch_errors(catch: Callable[[BaseException | None], None]) -> None:
    """An error that would end the sketch, as in one of its threads, now goes to this function."""
    vars(sys.modules["py5.bridge"])["handle_exception"] = lambda *args: None
    sys.modules["py5"].Sketch._terminate_sketch = lambda _: catch(sys.exception())


def compile_setup_with(compiler: Callable[..., Any]) -> None:
    """py5 compiles setup() again from its text, to take size() out of it."""
    vars(sys.modules["py5_tools.split_setup"])["compile"] = compiler


def run_modules_with(run: Callable[[Any], None]) -> None:
    """For each module that begins with `# PY5 IMPORTED MODE CODE`."""
    sys.modules["py5_tools.import_hook"].Py5ImportedModeLoader.exec_module = staticmethod(run)


def ignore_late_java_options() -> None:
    vars(sys.modules["py5_tools.jvm"])["_check_jvm_running"] = lambda: None


def share_one_window(first: Any) -> None:
    """From now on, every new Sketch draws in the window of this one."""
    module = vars(sys.modules["py5.sketch"])
    java_class = module["_Sketch"]

    class SameApplet:
        def __call__(self) -> Any:
            return first._instance

        def __getattr__(self, name: str) -> Any:
            return getattr(java_class, name)

    module["_Sketch"] = SameApplet()


def take_the_place_of(old: Any, new: Any) -> None:
    new._py5_bridge = old._py5_bridge
