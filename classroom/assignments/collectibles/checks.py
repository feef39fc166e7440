"""The checks of Collectibles. There are many, so they are in several files."""

from . import collecting, drawing, moving, poses  # noqa: F401 - importing adds their checks
