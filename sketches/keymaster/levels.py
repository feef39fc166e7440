"""Key Master's levels. Add a row to LEVELS, and the game has one more.

Level n has a maze of 5 + 3n cells a side, and n doors. So each level brings one new kind of key.
"""

from string import ascii_lowercase
from typing import NamedTuple

from lib.palette import (
    BARK,
    BLUE,
    BRICK,
    GOLD,
    GREEN,
    ICE,
    ORANGE,
    PINK,
    RED,
    SLATE,
    VIOLET,
    WOOD,
    Colour,
)
from sketches.common.draw.mote_kinds import DUST, FIREFLIES, PETALS, SNOW, SPARKS, Motes


class Kind(NamedTuple):
    """What a key and its door have in common."""

    name: str
    symbol: str  # a model in data/models.txt
    colour: Colour


class Theme(NamedTuple):
    name: str
    build: str  # "hedge" means the models [hedge wall], [hedge post] and [hedge scenery]
    motes: Motes  # the small things that move
    tint: Colour  # the colour of those three models, which are in data/maze_models.txt
    floor: Colour
    shore: Colour
    cliff: Colour
    sea: Colour
    ornament: str  # a model that stands on some of the posts
    accent: Colour = (0, 0, 0)  # its tint

    @property
    def has_torches(self) -> bool:
        """A level with torches is played at night, and they burn."""
        return self.ornament == "torch"


# The build and the motes. Then the colours of the walls, floor, shore, cliffs and sea.
GARDEN = "hedge", PETALS, (122, 200, 92), (255, 232, 184), (176, 216, 116), WOOD, (84, 190, 232)
CANYON = "rock", DUST, (198, 110, 98), (255, 232, 186), (244, 200, 142), BRICK, (58, 190, 190)
GLACIER = "ice", SNOW, (112, 196, 246), (126, 172, 228), (232, 242, 252), ICE, (38, 84, 158)
OLD_WOOD = "log", FIREFLIES, (152, 100, 68), (150, 182, 120), (58, 116, 94), BARK, (22, 56, 74)
KEEP = "castle", SPARKS, (116, 108, 166), (246, 228, 216), (110, 130, 140), SLATE, (24, 26, 66)

LEVELS = [  # each level's new key, and its look
    (Kind("red heart", "heart", RED), Theme("The Garden", *GARDEN, "flower", PINK)),
    (Kind("gold star", "star", GOLD), Theme("The Canyon", *CANYON, "cactus")),
    (Kind("green triangle", "triangle", GREEN), Theme("The Glacier", *GLACIER, "crystal", ICE)),
    (Kind("blue ring", "ring", BLUE), Theme("The Old Wood", *OLD_WOOD, "mushroom", RED)),
    (Kind("violet moon", "moon", VIOLET), Theme("The Night Keep", *KEEP, "torch", ORANGE)),
]
BUILD_PARTS = "wall", "post", "scenery"
LETTERS = ascii_lowercase[: len(LEVELS)]  # in a maze, each kind of key is known by a letter
KINDS = {LETTERS[index]: kind for index, (kind, _) in enumerate(LEVELS)}
THEMES = [theme for _, theme in LEVELS]
MODELS_NEEDED = [name for kind, theme in LEVELS for name in (kind.symbol, theme.ornament)]
MODELS_NEEDED += [f"{theme.build} {part}" for theme in THEMES for part in BUILD_PARTS]
