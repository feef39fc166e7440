"""The checks of Key Master. There are many, so they are in several files."""

from . import creature, locks, placing, poses, scenes  # noqa: F401 - importing adds their checks
