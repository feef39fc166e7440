"""Imports run one way: classroom -> sketches/<game> -> sketches/common -> lib."""

import ast
import graphlib
import importlib.util
import subprocess
import sys
from functools import cache
from itertools import accumulate
from pathlib import Path

from tests.games.playing import GAMES

ROOT = Path(__file__).resolve().parent.parent
LAYERS = ("lib", "sketches.common", "sketches", "classroom", "tests")  # the lowest first
NEED_JAVA = {"py5", "py5_tools", "jpype"}
# Not all of sketches/: a student's own sketch may import what it likes.
FOLDERS = ["lib", "classroom", "sketches/common", *(f"sketches/{game}" for game in GAMES)]
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts): file
    for folder in FOLDERS
    for file in sorted((ROOT / folder).rglob("*.py"))
    if ".ipynb_checkpoints" not in file.parts
} | {"sketches.__init__": ROOT / "sketches/__init__.py"}
PLAIN_PYTHON = [
    name
    for name in FILES
    if name.startswith("lib.")
    or (name.startswith("sketches.") and name.endswith((".rules", ".pilot")))
]


def imports(node, package, type_checking=True):
    """Every dotted name imported under this node, inside functions too."""
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield from (f"{base}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        children = children if type_checking else node.orelse
    for child in children:
        yield from imports(child, package, type_checking)


@cache
def imported_by(module, type_checking=True):
    tree = ast.parse(FILES[module].read_text(encoding="utf-8"))
    return set(imports(tree, module.rpartition(".")[0], type_checking))


def within(name, package):
    return f"{name}.".startswith(f"{package}.")


def layer(name):
    """How high a name is in LAYERS. Other people's libraries are below them all."""
    return next((height for height, top in enumerate(LAYERS) if within(name, top)), -1)


def allowed(module, name):
    if layer(module) == layer(name) == LAYERS.index("sketches"):
        return module.split(".")[:2] == name.split(".")[:2]  # the same game
    return layer(name) <= layer(module)


def everything_loaded_by(module):
    """The names that a module imports when it runs, those that they import, and so on."""
    loaded, frontier = set(), {module}
    while frontier:
        loaded.add(name := frontier.pop())
        for start in accumulate(name.split("."), "{}.{}".format):
            for ours in FILES.keys() & {start, f"{start}.__init__"}:
                frontier |= imported_by(ours, type_checking=False) - loaded
    return loaded


def file_that_holds(name):
    """The entry of FILES that an imported name comes from, or None if it is not ours."""
    while name:
        for module in name, f"{name}.__init__":
            if module in FILES:
                return module
        name = name.rpartition(".")[0]
    return None


def cycle_in(imported):
    """Files or folders that import each other in a ring, given what each file imports; or [].

    An import joins the two things that stand side by side where its two paths part.
    """
    graph = graphlib.TopologicalSorter()
    for module, names in imported.items():
        for other in filter(None, map(file_that_holds, names)):
            here, there = (accumulate(name.split("."), "{}.{}".format) for name in (module, other))
            if parting := [pair for pair in zip(here, there, strict=False) if pair[0] != pair[1]]:
                graph.add(*parting[0])
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def test_no_files_or_folders_import_each_other_in_a_ring():
    assert cycle_in({module: imported_by(module) for module in FILES}) == []


def test_a_ring_is_found_however_the_import_is_written():
    for source in (
        "import lib.maze",
        "from . import maze",
        "def f():\n    from lib.maze import Maze",
        "if TYPE_CHECKING:\n    from lib.maze import Maze",
    ):
        imported = {"lib.maze": ["lib.seeds"], "lib.seeds": imports(ast.parse(source), "lib")}
        assert set(cycle_in(imported)) == {"lib.maze", "lib.seeds"}, source


def test_a_ring_through_a_folder_is_found_though_its_files_make_none():
    imported = {
        "classroom.games": ["classroom.setup.machine"],
        "classroom.setup.doctor": ["classroom.games.names"],
    }
    assert set(cycle_in(imported)) == {"classroom.games", "classroom.setup"}


def test_imports_run_one_way():
    every_import = [(module, name) for module in FILES for name in imported_by(module)]
    assert [each for each in every_import if not allowed(*each)] == []


def test_lib_rules_and_pilots_need_no_java():
    assert [
        (module, name)
        for module in PLAIN_PYTHON
        for name in everything_loaded_by(module)
        if name.partition(".")[0] in NEED_JAVA
        and name not in imported_by("sketches.common.sound")  # only as a sound is played
    ] == []


def test_motion_brings_no_search_into_a_hand_out():
    assert not any(within(name, "lib.search") for name in everything_loaded_by("lib.motion"))


def test_no_game_draws_on_a_second_thread():
    """sketches/common/java.py says why. The crash watcher only reads the sketch's state."""
    threaded = {
        module
        for module in FILES
        for name in imported_by(module)
        if within(module, "sketches") and name.split(".")[0] in ("threading", "concurrent")
    }
    assert threaded == {
        "sketches.common.backstage.crashes",
        "sketches.keymaster.bot",  # its thread only reads from a pipe
    }


def test_run_py_needs_only_the_standard_library():
    without_packages = [sys.executable, "-S", "-E", ROOT / "run.py", "help"]
    done = subprocess.run(without_packages, capture_output=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_import_that_runs_the_wrong_way_is_told_from_one_that_does_not():
    for module, source, verdict in (
        ("lib.maze", "import numpy", True),
        ("lib.maze", "def f():\n    from sketches.common import clock", False),
        ("sketches.common.menu", "from sketches.quest.rules import Game", False),
        ("sketches.quest.rules", "from ..keymaster import rules", False),
        ("sketches.quest.rules", "from sketches import keymaster", False),
        ("sketches.quest.rules", "if TYPE_CHECKING:\n    import classroom", False),
        ("sketches.quest.pilot", "from . import rules", True),
        ("classroom.tour", "from sketches.quest import rules", True),
    ):
        (name,) = imports(ast.parse(source), module.rpartition(".")[0])
        assert allowed(module, name) == verdict, source


def test_only_quests_sketch_file_knows_of_the_descent():
    descent = "sketches.quest.descent"
    others = [each for each in FILES if within(each, "sketches") and not within(each, descent)]
    knowing = [each for each in others if any(within(name, descent) for name in imported_by(each))]
    assert knowing == ["sketches.quest.quest"]
