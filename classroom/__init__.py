"""Tools for setting up and teaching with the games."""
