"""What there is to see in a maze, a level or a dungeon, as plain data for pictures.py to draw."""

from collections.abc import Sequence
from typing import NamedTuple

from lib.palette import Colour
from lib.search import Grid, Tile


class Sign(NamedTuple):
    """A letter on a coloured background."""

    tile: Tile
    letter: str
    colour: Colour


class Scene(NamedTuple):
    grid: Grid
    hero: Tile | None = None
    squares: Sequence[Sign] = ()  # things to go through: doors and stairs
    discs: Sequence[Sign] = ()  # things to find, such as keys
    danger: Sequence[Tile] = ()  # floor to tint red
