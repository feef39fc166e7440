"""How Key Master is decorated. keymaster.py calls these, and they never change the game."""
