"""Playing a game, with no window. Begin with game.py, and then read flow.py."""
