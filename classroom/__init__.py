"""Tools for setting up and teaching with the games."""

__version__ = "0.1.0"
