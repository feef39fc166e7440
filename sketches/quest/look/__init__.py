"""How Quest is decorated. quest.py calls these, and they never change the game."""
