"""The checks of Key Master. There are many, so they are in several files."""

# Importing a file adds its checks, and a student reads them in this order.
from . import scenes, drawing, creature, placing, pieces, locks, opening, levels, poses  # noqa: F401, I001
