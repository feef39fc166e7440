"""Tools for setting up and teaching with the games."""

from pathlib import Path

__version__ = "0.3.0"

ROOT = Path(__file__).resolve().parent.parent
