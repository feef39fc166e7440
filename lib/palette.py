"""The colours of all three games, and of the pictures in pictures.py."""

__all__ = [
    "BARK", "BLUE", "BRICK", "BRIGHTS", "CREAM", "DUSK", "GOLD", "GREEN", "ICE", "INK", "LEAF",
    "LILAC", "MIST", "NIGHT", "ORANGE", "PINE", "PINK", "RED", "SAND", "SLATE", "STONE", "VIOLET",
    "WOOD", "Colour", "mix",
]  # fmt: skip

Colour = tuple[int, int, int]

INK = (34, 27, 58)
NIGHT = (52, 43, 92)
DUSK = (92, 78, 148)
LILAC = (150, 136, 206)
MIST = (205, 197, 232)
CREAM = (255, 246, 226)
RED = (255, 84, 98)
ORANGE = (255, 148, 54)
GOLD = (255, 210, 62)
GREEN = (66, 214, 128)
BLUE = (66, 164, 255)
VIOLET = (190, 120, 255)
PINK = (255, 164, 188)
ICE = (164, 234, 246)
LEAF = (98, 182, 88)
PINE = (48, 132, 96)
SAND = (240, 210, 156)
WOOD = (186, 124, 76)
BARK = (118, 76, 60)
BRICK = (208, 92, 78)
STONE = (160, 160, 184)
SLATE = (104, 104, 134)

BRIGHTS = (RED, GOLD, GREEN, BLUE, VIOLET)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that is `share` of the way from first to second."""
    r, g, b = (round(one + (other - one) * share) for one, other in zip(first, second, strict=True))
    return r, g, b
