"""How Collectibles is decorated. collectibles.py calls these, and they never change the game."""
