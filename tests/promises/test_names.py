"""Every public name is still there, and takes the arguments that it took."""

import importlib
from inspect import Parameter, signature
from operator import attrgetter

import pytest

from lib.points import CollectiblePoint, PlayerPoint, Point

# Each name with its arguments, written as a lambda. None is for a name that is not called.
PUBLIC = {
    "lib.points": {
        "Point": lambda posx=0, posy=0, r=0, g=0, b=0: ...,
        "Point.set": lambda self, posx, posy, r, g, b: ...,
        "PlayerPoint": lambda posx=0, posy=0, r=0, g=0, b=0, finished=False: ...,
        "PlayerPoint.set": lambda self, posx, posy, r, g, b, finished=False: ...,
        "PlayerPoint.get_is_finished": lambda self: ...,
        "PlayerPoint.set_is_finished": lambda self, fin: ...,
        "CollectiblePoint": lambda posx=0, posy=0, r=0, g=0, b=0, is_visible=True: ...,
        "CollectiblePoint.set": lambda self, posx, posy, r, g, b, is_visible=True: ...,
        "CollectiblePoint.get_is_visible": lambda self: ...,
        "CollectiblePoint.set_is_visible": lambda self, vis: ...,
    },
    "lib.maze": {
        "ALGORITHMS": None,
        "generate": lambda rows, cols, algorithm="backtracker", seed=None, loops=0.0: ...,
        "carve": lambda rows, cols, algorithm="backtracker", seed=None: ...,
        "Maze": lambda grid: ...,
        "Maze.solve": lambda self, start, goal: ...,
        "Maze.distances": lambda self, start: ...,
    },
    "lib.maze_files": {"read_maze": lambda path: ...},
    "lib.search": {
        "Grid": None,
        "Tile": None,
        "breadth_first": lambda grid, start, goal=None: ...,
        "path_to": lambda came_from, goal: ...,
        "shortest_path": lambda grid, start, goal: ...,
        "distances": lambda grid, start: ...,
        "flood_fill": lambda grid, start: ...,
        "neighbours": lambda grid, tile: ...,
        "is_floor": lambda grid, tile: ...,
    },
    "lib.locks": {
        "make_level": lambda number, seed=None, algorithm="wilson": ...,
        "place_doors": lambda maze, doors, seed=None: ...,
        "Level": lambda maze, start, keys, doors: ...,
        "Level.parse": lambda text: ...,
        "zones": lambda level: ...,
    },
    "lib.solver": {"solve": lambda level: ..., "Errand": lambda key, door, path: ...},
    "lib.quests": {
        "QuestGenerator": lambda seed=None, tables=None: ...,
        "QuestGenerator.generate": lambda self: ...,
        "Quest": lambda item, attribute, reward, amount: ...,
        "Tables": lambda items, attributes, rewards=...: ...,
        "load_tables": lambda path: ...,
    },
    "lib.dungeon": {
        "make_dungeon": lambda depth, seed=None: ...,
        "Dungeon": lambda grid, rooms, stairs_up, stairs_down, lair: ...,
        "Room": lambda top, left, height, width: ...,
        "Room.tiles": lambda self: ...,
    },
    "lib.seeds": {"Seed": None, "make_rng": lambda seed, *purpose: ..., "pick_seed": lambda: ...},
    "lib.pictures": {
        "picture": lambda thing, *, path=(), tints=None, labels=None, size=480, style=...: ...,
        "shades": lambda numbers: ...,
        "gallery": lambda drawings, columns=4, style=...: ...,
    },
    "lib.drawing": {
        "Drawing": None,
        "Drawing.png": lambda self: ...,
        "Drawing.svg": lambda self: ...,
    },
    "classroom.figures": {
        "bars": lambda title, values, unit="": ...,
        "Animation": lambda drawings, per_second=10: ...,
    },
    "classroom.live": {"play": lambda name, **options: ...},
}
CALLS = [(module, name) for module in PUBLIC for name in PUBLIC[module] if PUBLIC[module][name]]


@pytest.mark.parametrize("module", PUBLIC)
def test_a_module_still_gives_every_public_name(module):
    names = {name.partition(".")[0] for name in PUBLIC[module]}
    imported = importlib.import_module(module)
    assert names <= set(imported.__all__) & set(dir(imported))


@pytest.mark.parametrize(("module", "name"), CALLS)
def test_a_call_may_only_gain_arguments_that_can_be_left_out(module, name):
    released = signature(PUBLIC[module][name]).parameters
    today = signature(attrgetter(name)(importlib.import_module(module))).parameters
    for place, old in enumerate(released.values()):
        assert old.name in today
        new = today[old.name]
        if old.kind is Parameter.KEYWORD_ONLY:
            assert new.kind in (Parameter.KEYWORD_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
        elif old.kind is not Parameter.VAR_KEYWORD:
            assert (list(today).index(old.name), new.kind) == (place, old.kind)
        if old.default is ...:  # a default that is too long to write here
            assert new.default is not Parameter.empty
        elif old.default is not Parameter.empty:
            assert new.default == old.default
    for new in today.values():
        gathers = new.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        assert new.name in released or gathers or new.default is not Parameter.empty


@pytest.mark.parametrize("kind", [Point, PlayerPoint, CollectiblePoint])
def test_every_kind_of_point_has_a_place_and_a_colour(kind):
    point = kind(1, 2, 3, 4, 5)
    assert isinstance(point, Point)
    assert (point.posx, point.posy, point.r, point.g, point.b) == (1, 2, 3, 4, 5)
