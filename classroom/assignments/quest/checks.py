"""The checks of Quest. There are many, so they are in several files."""

from . import bars, lasers, menus, pads, quests  # noqa: F401 - importing adds their checks
