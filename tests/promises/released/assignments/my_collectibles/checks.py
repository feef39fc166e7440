"""The checks of Collectibles. There are many, so they are in several files."""

from . import collecting, drawing, moving, poses, stopping, walls  # noqa: F401 - adds their checks
