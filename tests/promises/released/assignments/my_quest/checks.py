"""The checks of Quest. There are many, so they are in several files."""

from . import bars, lasers, menus, pads, quests, shooting  # noqa: F401 - this adds their checks
