"""How the Descent is drawn. Nothing in here changes the game."""
