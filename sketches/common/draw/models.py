"""Models drawn as text. common/data/models.txt explains the format and holds the hero."""

import ast
import re
import sys
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lib import palette
from lib.palette import Colour
from lib.reading.textfile import read_text
from sketches.common.draw.mesh import BRIGHTNESS, Direction, Mesh, mesh_blocks

MAX_BYTES = 200_000
MAX_BLOCKS = 32  # along any side of a model
ALL_SIDES = tuple(BRIGHTNESS)
EMPTY, TINTED = ".", "*"
PAINTS = {
    "k": palette.INK,
    "w": palette.CREAM,
    "r": palette.RED,
    "o": palette.ORANGE,
    "y": palette.GOLD,
    "g": palette.GREEN,
    "b": palette.BLUE,
    "v": palette.VIOLET,
    "p": palette.PINK,
    "i": palette.ICE,
    "l": palette.LEAF,
    "f": palette.PINE,
    "s": palette.SAND,
    "d": palette.WOOD,
    "n": palette.BARK,
    "c": palette.BRICK,
    "e": palette.STONE,
    "a": palette.SLATE,
}
HEADING = re.compile(r"\[(.+)\]\s*([1-9]\d{0,2})\s*:((?:\s*\b[1-9]\d{0,2})+)")
BROKEN_HEADING = re.compile(r".*\]\s*\d+\s*:[\d\s]+|\D+\d+\s*:( ?\d\b){2,}")

TAKE_A_MODEL = {"model", "mesh_of", "copies", "draw_icon", "draw_floating"}  # as the first argument


class Model(NamedTuple):
    blocks_per_tile: int
    depths: list[int]  # how thick each slice is, from the front
    rows: list[list[str]]  # from the top; in each, one word for each slice

    def mesh(self, tint: Colour, sides: Sequence[Direction] = ALL_SIDES) -> Mesh:
        """The model standing on (0, 0, 0) and facing south, with its stars painted `tint`."""
        letters = np.array([[list(word) for word in row] for row in self.rows])
        letters = letters[::-1, ::-1].T  # from [top, front, west] to [x, y, z]
        sizes = [np.ones(letters.shape[0]), np.array(self.depths[::-1]), np.ones(len(self.rows))]
        edges = [np.cumsum([0, *size]) / self.blocks_per_tile for size in sizes]
        for axis in range(3):  # a layer that repeats the one before only makes it thicker
            layers = np.moveaxis(letters, axis, 0)
            is_new = np.append(True, (layers[1:] != layers[:-1]).any(axis=(1, 2)))
            letters = letters.compress(is_new, axis)
            edges[axis] = edges[axis][np.append(is_new, True)]
        colours = np.zeros((*letters.shape, 3))
        for letter, colour in (PAINTS | {TINTED: tint}).items():
            colours[letters == letter] = colour
        mesh = mesh_blocks(letters != EMPTY, colours, edges, sides)
        return mesh.moved(-edges[0][-1] / 2, -edges[1][-1] / 2)


MODELS: dict[str, Model] = {}  # by name; load_models() fills it


def load_models(sketch_file: str, needed: Iterable[str] = ()) -> None:
    """Read the models that all games share, and then those in this sketch's folder.

    A missing model is noticed now, and not in the middle of a game. Names written in a call,
    as in model("hero"), are found for you. `needed` is for names that are kept in a table.
    """
    MODELS.clear()
    kept_mesh.cache_clear()
    for folder in [Path(__file__).parents[1], Path(sketch_file).parent]:
        # models.txt is read last, so its pictures replace those of a file like more_models.txt.
        for pattern in "data/*_models.txt", "data/models.txt":
            for path in sorted(folder.rglob(pattern)):
                MODELS.update(read_models(path))
    for name in [*needed, *models_named_in(sketch_file)]:
        model_called(name)


def model_called(name: str) -> Model:
    if name not in MODELS:
        advice = "draw one in data/models.txt"
        for alike in get_close_matches(name, MODELS, n=1, cutoff=0.7):
            advice += f", or correct the heading [{alike}] if that is meant to be it"
        raise ValueError(f"There is no model called [{name}]: {advice}.")
    return MODELS[name]


def mesh_of(name: str, tint: Colour, sides: Sequence[Direction] = ALL_SIDES) -> Mesh:
    """The mesh of a model. It is kept for the next caller, so do not change its arrays."""
    return kept_mesh(name, tuple(tint), tuple(sides))


@lru_cache(256)
def kept_mesh(name: str, tint: Colour, sides: tuple[Direction, ...]) -> Mesh:
    return model_called(name).mesh(tint, sides)


def read_models(path: Path) -> dict[str, Model]:
    models: dict[str, Model] = {}
    model = None
    above: list[str] = []  # the words of the line before
    for number, line in enumerate(read_text(path, MAX_BYTES).splitlines(), start=1):
        words = line.partition("#")[0].split()
        if heading := HEADING.fullmatch(" ".join(words)):
            model = Model(int(heading[2]), [int(depth) for depth in heading[3].split()], [])
            models[heading[1]] = model
        elif words and (model or not is_title(words, above)):
            if fault := fault_in_row(words, model):
                raise ValueError(f"{path}, line {number}: {fault}")
            assert model
            model.rows.append(words)
        above = words
    for name, model in models.items():
        if not "".join(map("".join, model.rows)).strip(EMPTY):
            raise ValueError(f"{path}: [{name}] has no picture; draw one below its heading")
    return models


def is_title(words: list[str], above: list[str]) -> bool:
    """Text before the first heading is a title, unless it is a mistyped heading or a picture."""
    same_shape = list(map(len, words)) == list(map(len, above))
    is_picture = same_shape and set("".join(words + above)) <= {*PAINTS, EMPTY, TINTED}
    return not (words[0].startswith("[") or BROKEN_HEADING.fullmatch(" ".join(words)) or is_picture)


def fault_in_row(words: list[str], model: Model | None) -> str:
    if model is None or words[0].startswith("["):
        return "write a heading like [hero] 13: 1 5 1"
    if len(words) != len(model.depths):
        return f"the heading has {len(model.depths)} slices, so write as many words here"
    width = len(model.rows[0][0] if model.rows else words[0])
    if any(len(word) != width for word in words):
        return f"make every word {width} letters long, like the model's first"
    if max(width, len(words), len(model.rows) + 1) > MAX_BLOCKS:
        return f"keep a model within {MAX_BLOCKS} blocks each way"
    if unknown := sorted(set("".join(words)) - {*PAINTS, EMPTY, TINTED}):
        return f"{unknown[0]!r} is not a colour; use {EMPTY}, {TINTED} or one of {''.join(PAINTS)}"
    return ""


def models_named_in(sketch_file: str) -> list[str]:
    """Look for model("hero") in a sketch, and in what it imports from its folder and from here."""
    sketch = Path(sketch_file).resolve()
    folders = {sketch.parent, Path(__file__).resolve().parent}
    files = [sketch]
    for name, module in list(sys.modules.items()):
        if name.startswith("sketches.") and module.__file__:
            file = Path(module.__file__).resolve()
            if folders & set(file.parents):
                files.append(file)
    return [name for file in files for name in models_in(file.read_bytes())]


@cache  # a notebook may start a game many times
def models_in(code: bytes) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Call(
                func=ast.Name(id=function) | ast.Attribute(attr=function),
                args=[ast.Constant(value=str(name)), *_],
            ) if function in TAKE_A_MODEL:
                names.append(name)
    return names
